"""GloVe beside its peers on IMDB, from text to vectors: time, quality, and whether the counts agree.

    python benchmarks/glove.py DATA WORK [--stanford FOLDER] [--glove-python PYTHON]

FOLDER holds Stanford's four programs. PYTHON is an interpreter that has glove-python-binary.
Our runs come before and after the peers', and ratios use their mean.
"""

import hashlib
import json
import subprocess
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from corpora import corpus_file, folders_parser
from gensim.models import KeyedVectors
from measure import in_fresh_process, peak_megabytes
from scipy import sparse
from word_scores import similarities

from gensim_affect import Cooccurrences, GloVe

# Both peers' weighting and learning rate, so that all three do the same job.
OPTIONS = {"vector_size": 100, "window": 10, "epochs": 5, "workers": 2, "x_max": 100, "lexicon": None}
SAMPLE_TEXTS = 5000

GLOVE_PYTHON = """
import collections, json, sys, time, glove, numpy, scipy.sparse
corpus, out, epochs = sys.argv[1], sys.argv[2], int(sys.argv[3])
start = time.perf_counter()
counts = collections.Counter(word for line in open(corpus, encoding="utf-8") for word in line.split())
counted = glove.Corpus()
counted.fit(([w for w in line.split() if counts[w] >= 5] for line in open(corpus, encoding="utf-8")), window=10)
model = glove.Glove(no_components=100)
model.fit(counted.matrix, epochs=epochs, no_threads=2)
json.dump([time.perf_counter() - start, counted.dictionary], open(out + ".json", "w"))
numpy.save(out + ".npy", model.word_vectors)
if not epochs:
    scipy.sparse.save_npz(out + ".npz", counted.matrix)
"""


def ours(corpus: Path) -> tuple[float, KeyedVectors]:
    start = perf_counter()
    model = GloVe(corpus_file=corpus, **OPTIONS)
    return perf_counter() - start, model.wv


def stanford(programs: Path, corpus: Path, work: Path) -> tuple[float, KeyedVectors]:
    def run(program: str, options: str, source: Path, result: str) -> None:
        with source.open("rb") as given, (work / result).open("wb") as written:
            command = [programs.resolve() / program, "-verbose", "0", *options.split()]
            subprocess.run(command, stdin=given, stdout=written, stderr=subprocess.DEVNULL, cwd=work, check=True)

    start = perf_counter()
    run("vocab_count", "-min-count 5", corpus, "vocab.txt")
    run("cooccur", "-vocab-file vocab.txt -window-size 10 -memory 4", corpus, "cells.bin")
    run("shuffle", "-memory 4 -seed 1", work / "cells.bin", "shuffled.bin")
    training = "-vector-size 100 -iter 5 -threads 2 -x-max 100 -binary 0 -write-header 1 -save-file stanford"
    run("glove", f"-vocab-file vocab.txt -input-file shuffled.bin {training}", corpus, "glove.log")
    return perf_counter() - start, KeyedVectors.load_word2vec_format(str(work / "stanford.txt"))


def glove_python(python: Path, corpus: Path, work: Path, epochs: int) -> tuple[float, KeyedVectors]:
    subprocess.run([python, "-Ic", GLOVE_PYTHON, corpus, work / "peer", str(epochs)], check=True)
    seconds, dictionary = json.loads((work / "peer.json").read_text())
    vectors = KeyedVectors(100)
    vectors.add_vectors(sorted(dictionary, key=dictionary.get), np.load(work / "peer.npy"))
    return seconds, vectors


def compare(name: str, mine: Cooccurrences, theirs: Cooccurrences, diagonal: bool) -> None:
    rows = {word: row for row, word in enumerate(theirs.word_counts)}
    order = [rows[word] for word in mine.word_counts]
    left, right = mine.to_matrix(), theirs.to_matrix()[order][:, order]
    if not diagonal:
        left = sparse.csr_array(sparse.triu(left, 1) + sparse.tril(left, -1))
    error = abs(left - right).multiply(left.power(-1)).max()
    print(f"counts against {name}: {left.nnz:,} and {right.nnz:,} cells, largest relative difference {error:.1e}")


def within_budget(corpus: Path, megabytes: float) -> tuple[str, int, int]:
    """A digest of the counts, the peak memory, and the peak before counting."""
    before, digest = peak_megabytes(), hashlib.sha256()
    with Cooccurrences(corpus_file=corpus, workers=2, memory_mb=megabytes) as counts:
        GloVe(cooccurrences=counts, **OPTIONS | {"epochs": 1})
        peak, matrix = peak_megabytes(), counts.to_matrix()
    matrix.sort_indices()
    for array in (matrix.indptr, matrix.indices, matrix.data):
        digest.update(array.tobytes())
    return digest.hexdigest()[:12], round(peak), round(before)


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--stanford", type=Path, metavar="FOLDER")
    parser.add_argument("--glove-python", type=Path, metavar="PYTHON")
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    work.mkdir(parents=True, exist_ok=True)
    corpus = corpus_file("imdb", data, work)

    runs: dict[str, Any] = {"ours, before": in_fresh_process(ours, corpus)}
    if arguments.stanford:
        runs["Stanford"] = stanford(arguments.stanford, corpus, work)
    if arguments.glove_python:
        runs["glove-python"] = glove_python(arguments.glove_python, corpus, work, epochs=5)
    runs["ours, after"] = in_fresh_process(ours, corpus)
    mean = (runs["ours, before"][0] + runs["ours, after"][0]) / 2
    for name, (seconds, vectors) in runs.items():
        quality = ", ".join(f"{test} {score:.3f}" for test, score in similarities(vectors, data).items())
        print(f"{name:14}{seconds:6.1f} s ({seconds / mean:4.1f}x ours)  {quality}", flush=True)

    for megabytes in (500, 100_000):
        digest, peak, before = in_fresh_process(within_budget, corpus, megabytes)
        print(f"memory_mb={megabytes}: counts {digest}, peak {peak} MB, of which {before} MB is Python's imports")
    if arguments.stanford:
        theirs = Cooccurrences.read_stanford(work / "vocab.txt", work / "cells.bin")
        compare("Stanford", Cooccurrences(corpus_file=corpus), theirs, diagonal=True)
    if arguments.glove_python:
        with corpus.open("rb") as lines:
            (sample := work / "sample.txt").write_bytes(b"".join(islice(lines, SAMPLE_TEXTS)))
        dictionary = glove_python(arguments.glove_python, sample, work, epochs=0)[1].key_to_index
        theirs = Cooccurrences.from_matrix(sparse.load_npz(work / "peer.npz"), dictionary)
        compare("glove-python", Cooccurrences(corpus_file=sample), theirs, diagonal=False)


if __name__ == "__main__":
    main()
