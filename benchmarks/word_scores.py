"""Word similarity and polarity flips of a set of vectors."""

import re
import zlib
from collections.abc import Container
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from scipy.stats import spearmanr

SIMILARITY_SETS = {
    "SimLex": "simlex999",
    "SimLex apart": "simlex_apart",
    "MEN": "men3000",
    "WS-353": "wordsim353",
    "RW": "rw2034",
}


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


def flips(vectors: KeyedVectors, ratings: dict[str, float], rated: Container[str]) -> dict[str, float]:
    """The percentage of a polar word's ten nearest polar words that have the other sign."""
    polar = [w for w, r in ratings.items() if abs(r) >= 0.25 and w in vectors and vectors.get_vecattr(w, "count") >= 20]
    unit = vectors.vectors_for_all(polar).get_normed_vectors()
    nearest = np.argsort(-unit @ unit.T, axis=1)[:, 1:11]
    positive = np.array([ratings[word] > 0 for word in polar])
    rates = 100 * (positive[nearest] != positive[:, None]).mean(axis=1)
    seen = np.array([word in rated for word in polar])
    return {"flips seen": rates[seen].mean(), "flips unseen": rates[~seen].mean()}


def similarities(vectors: KeyedVectors, data: Path) -> dict[str, float]:
    return {name: similarity(vectors, data / f"wordsim/{file}.tsv") for name, file in SIMILARITY_SETS.items()}


def sentence_accuracy(vectors: KeyedVectors, data: Path) -> dict[str, float]:
    """Binary SST accuracy from mean word vectors: with every label, and the mean of 20 draws of 100."""
    from sklearn.linear_model import LogisticRegression

    def sentences(split: str) -> tuple[np.ndarray, np.ndarray]:
        lines = (data / f"sst/{split}.txt").read_text(encoding="utf-8").lower().splitlines()
        polar = [(re.findall(r" ([^ ()]+)\)", line), int(line[1])) for line in lines if line[1] != "2"]
        return np.array([vectors.get_mean_vector(words) for words, _ in polar]), np.array([n > 2 for _, n in polar])

    (features, labels), test = sentences("train"), sentences("test")
    draws = np.random.default_rng(0).permutation(len(labels))[:2000].reshape(20, 100)
    few = LogisticRegression(C=10, class_weight="balanced")
    return {
        "SST": 100 * LogisticRegression(C=30, max_iter=500).fit(features, labels).score(*test),
        "SST 100": 100 * np.mean([few.fit(features[draw], labels[draw]).score(*test) for draw in draws]),
    }


def scores(vectors: KeyedVectors, data: Path) -> dict[str, float]:
    ratings = warriner(data)
    return similarities(vectors, data) | flips(vectors, ratings, four_fifths(ratings))
