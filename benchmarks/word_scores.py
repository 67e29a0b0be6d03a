"""Word similarity and polarity flips of a set of vectors."""

import zlib
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from scipy.stats import spearmanr

SIMILARITY_SETS = {"SimLex": "simlex999", "MEN": "men3000", "RW": "rw2034"}


def warriner(data: Path) -> dict[str, float]:
    from gensim_affect import Lexicon  # here, so that gensim's own runs do not pay for the import

    return dict(Lexicon.read(data / "lexica/BRM-emot-submit.csv"))


def four_fifths(ratings: dict[str, float]) -> dict[str, float]:
    """A fixed part to train with, which leaves the other words unseen."""
    return {word: rating for word, rating in ratings.items() if zlib.crc32(word.encode()) % 5}


def similarity(vectors: KeyedVectors, path: Path) -> float:
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").lower().splitlines()]
    known = [(vectors.similarity(a, b), float(gold)) for a, b, gold in rows if a in vectors and b in vectors]
    return float(spearmanr(known).statistic)


def flips(vectors: KeyedVectors, ratings: dict[str, float]) -> dict[str, float]:
    """The percentage of a polar word's ten nearest polar words that have the other sign."""
    polar = [w for w, r in ratings.items() if abs(r) >= 0.25 and w in vectors and vectors.get_vecattr(w, "count") >= 20]
    unit = vectors.vectors_for_all(polar).get_normed_vectors()
    nearest = np.argsort(-unit @ unit.T, axis=1)[:, 1:11]
    positive = np.array([ratings[word] > 0 for word in polar])
    rates = 100 * (positive[nearest] != positive[:, None]).mean(axis=1)
    seen = np.isin(polar, list(four_fifths(ratings)))
    return {"flips seen": rates[seen].mean(), "flips unseen": rates[~seen].mean()}


def scores(vectors: KeyedVectors, data: Path) -> dict[str, float]:
    similarities = {name: similarity(vectors, data / f"wordsim/{file}.tsv") for name, file in SIMILARITY_SETS.items()}
    return similarities | flips(vectors, warriner(data))
