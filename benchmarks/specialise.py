"""The time and memory that `specialise` takes on a million random 300-dimensional vectors.

    python benchmarks/specialise.py

Their words are all of VADER's and WordNet's, and then made-up ones.
"""

from time import perf_counter

import numpy as np
from gensim.models import KeyedVectors
from measure import in_fresh_process, peak_megabytes

from gensim_affect import Lexicon, specialise
from gensim_affect.lexicon.wordnet import WordNet

WORDS, SIZE = 1_000_000, 300


def run(options: dict[str, str | None]) -> str:
    vectors, real = KeyedVectors(SIZE), list(dict.fromkeys([*Lexicon.read("vader"), *WordNet().words]))
    vectors.index_to_key = real + [f"word{number}" for number in range(WORDS - len(real))]
    vectors.key_to_index = {word: row for row, word in enumerate(vectors.index_to_key)}
    vectors.vectors = np.random.default_rng(0).standard_normal((WORDS, SIZE), dtype=np.float32)
    start = perf_counter()
    specialise(vectors, "vader", **options)
    share = peak_megabytes() * 2**20 / vectors.vectors.nbytes
    return f"{perf_counter() - start:.0f} s, and the whole process peaked at {share:.2f} times the vectors' size"


if __name__ == "__main__":
    for options in ({"relations": "wordnet"}, {"relations": None}, {"method": "append"}):
        print(options, in_fresh_process(run, options), flush=True)
