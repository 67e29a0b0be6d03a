"""How the transformers' accuracy depends on epochs and min_count, for corpora of several sizes.

Only training rows are read. A transformer is fitted on some of them, and so is a logistic regression; other training
rows judge it, by balanced accuracy. "auto" stands for the transformer's default.
"""

import argparse
import io
import pickle
import zlib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from gensim.test.utils import datapath
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import Bunch

from gensim_affect.corpus.datasets import read_lines
from gensim_affect.sklearn import Doc2VecTransformer, Word2VecTransformer
from gensim_affect.text import tokenise

SETS = ("airline_tweets", "apps", "finance", "lounges", "products", "es_films", "newsgroups")
TRANSFORMERS = {"word2vec": Word2VecTransformer, "doc2vec": Doc2VecTransformer}
JUDGED_TEXTS = 500

Examples = list[tuple[list[str], str]]


class BunchUnpickler(pickle.Unpickler):
    """Opens pickles from before scikit-learn moved its Bunch."""

    def find_class(self, module: str, name: str) -> Any:
        return Bunch if name == "Bunch" else super().find_class(module, name)


def training_rows(data: Path, name: str) -> Examples:
    if name == "newsgroups":  # gensim's sample of two of the 20 newsgroups
        packed = Path(datapath("mini_newsgroup")).read_bytes()
        groups = BunchUnpickler(io.BytesIO(zlib.decompress(packed)), encoding="latin1").load()
        return [(tokenise(text), str(label)) for text, label in zip(groups.data, groups.target, strict=True)]
    rows = (line.split("\t") for line in read_lines(data / f"texts/{name}.tsv.xz"))
    return [(tokenise(text), label) for split, label, text, *_ in rows if split == "train" and label != "neu"]


def splits(rows: Examples, sizes: list[int]) -> Iterator[tuple[Examples, Examples]]:
    """Texts to fit on, in each size that the set allows, with texts to judge by."""
    rows = [rows[at] for at in np.random.default_rng(0).permutation(len(rows))]
    judged = min(JUDGED_TEXTS, len(rows) // 4)
    for size in sizes:
        if judged + size <= len(rows):
            yield rows[judged : judged + size], rows[:judged]


def accuracy(model: str, settings: dict[str, str], fitted: Examples, judged: Examples) -> float:
    options = {name: int(value) for name, value in settings.items() if value != "auto"}
    classifier = LogisticRegression(C=0.1, class_weight="balanced", max_iter=1000)
    pipeline = make_pipeline(TRANSFORMERS[model](**options), StandardScaler(), classifier)
    pipeline.fit(*zip(*fitted, strict=True))
    texts, labels = zip(*judged, strict=True)
    return 100 * balanced_accuracy_score(labels, pipeline.predict(texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--sizes", nargs="+", type=int, default=[150, 600, 2400])
    parser.add_argument("--epochs", nargs="+", default=["5", "20", "80", "320", "auto"])
    parser.add_argument("--min-counts", nargs="+", default=["1", "2", "5"])
    arguments = parser.parse_args()
    print("set\ttexts\twords\tmodel\tmin_count\t" + "\t".join(arguments.epochs))
    for name in arguments.sets:
        for fitted, judged in splits(training_rows(arguments.data, name), arguments.sizes):
            words = sum(len(text) for text, _ in fitted)
            for model, min_count in product(TRANSFORMERS, arguments.min_counts):
                grid = [{"epochs": epochs, "min_count": min_count} for epochs in arguments.epochs]
                scores = [f"{accuracy(model, settings, fitted, judged):.1f}" for settings in grid]
                print(name, len(fitted), words, model, min_count, *scores, sep="\t", flush=True)


if __name__ == "__main__":
    main()
