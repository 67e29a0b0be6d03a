"""Word similarity and polarity flips of a set of vectors."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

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


def flips(vectors: KeyedVectors, ratings: dict[str, float], rated: Iterable[str]) -> dict[str, float]:
    from gensim_affect.evaluate import polarity_flips

    table = polarity_flips(vectors, ratings, seen=rated)
    return {f"flips {group}": table.flips[group] for group in ("seen", "unseen")}


def similarities(vectors: KeyedVectors, data: Path) -> dict[str, float]:
    from gensim_affect.evaluate import word_similarity

    sets = {name: data / f"wordsim/{file}.tsv" for name, file in SIMILARITY_SETS.items()}
    return word_similarity(vectors, sets).spearman.to_dict()


def harm(plain: KeyedVectors, vectors: KeyedVectors, data: Path) -> dict[str, float]:
    """What affect costs. Parting opposites is the aim, so their section of the analogies is left out."""
    from gensim_affect import evaluate

    sections = evaluate.analogies(vectors, among=15_000).drop(["gram2-opposite", "all"]).dropna()
    return {
        "analogies": np.average(sections.accuracy, weights=sections.questions),
        "family": sections.accuracy["family"],
        "kept": evaluate.neighbours_kept(plain, vectors, warriner(data)).kept["neutral"],
        "outliers": evaluate.outliers(vectors, data / "outlier888").accuracy["all"],
        "prejudice": evaluate.prejudice(vectors).lean.std() / evaluate.prejudice(plain).lean.std(),
    }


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
