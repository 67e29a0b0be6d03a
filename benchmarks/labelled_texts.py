"""The labelled sets that judge a rater of texts, and the measures. docs/performance.rst describes the data folder."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import f1_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

ENGLISH = ["imdb", "apps", "lounges", "products", "airline_tweets", "tweets", "emotions", "finance", "editorials"]
CLASSES = {"neg": "negative", "neu": "neutral", "pos": "positive"}
IMDB_ROWS = {"train": 15_000, "test": 5_000}


def read_set(data: Path, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training rows and the test rows, with `text` and `label`."""
    parts = []
    for split, imdb_rows in IMDB_ROWS.items():
        path = data / f"imdb/{split}.tsv.xz" if name == "imdb" else next(data.glob(f"texts/{name}.tsv*"))
        rows = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
        rows = rows.sample(imdb_rows, random_state=0) if name == "imdb" else rows[rows.split == split]
        parts.append(rows.assign(label=rows.label.map(CLASSES)).reset_index(drop=True))
    train, test = parts
    if name == "lounges":  # its three stars are mixed feelings, and not neutral
        test = polar(test)
    return train, test


def polar(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.label != "neutral"]


def balanced_accuracy(rows: pd.DataFrame, ratings: ArrayLike) -> float:
    """Of the ratings' signs, on the positive and negative rows. A rating of 0 is half right."""
    mean_signs = pd.Series(np.sign(np.asarray(ratings)), rows.index).groupby(rows.label).mean()
    return 50 + 25 * (mean_signs["positive"] - mean_signs["negative"])


def macro_f1(rows: pd.DataFrame, predicted: ArrayLike) -> float:
    return 100 * f1_score(rows.label.tolist(), list(predicted), labels=rows.label.unique().tolist(), average="macro")


def vader_ratings(texts: pd.Series) -> np.ndarray:
    vader = SentimentIntensityAnalyzer()
    return np.array([vader.polarity_scores(text)["compound"] for text in texts])
