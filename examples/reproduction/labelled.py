"""The labelled sentences of the first paper's downstream tasks."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from gensim_affect.corpus.datasets import tokenise
from gensim_affect.lexicon.columns import column_scores, rating_positions, word_position
from gensim_affect.lexicon.sources import file_table

Labelled = tuple[list[list[str]], list[float]]


def treebank(data: Path, binary: bool) -> list[Labelled]:
    """The training, development and test sentences."""
    splits = []
    for name in ("train", "dev", "test"):
        trees = (data / f"sst/{name}.txt").read_text(encoding="utf-8").splitlines()
        kept = [tree for tree in trees if not (binary and tree[1] == "2")]
        texts = [tokenise(" ".join(re.findall(r" ([^ ()]+)\)", tree))) for tree in kept]
        splits.append((texts, [int(int(tree[1]) > 2) if binary else int(tree[1]) for tree in kept]))
    return splits


def published_tones(data: Path) -> dict[str, Labelled]:
    formality = pd.read_csv(data / "tone/formality_email.tsv", sep="\t", header=None, quoting=csv.QUOTE_NONE)
    politeness = pd.read_csv(data / "tone/politeness_wikipedia.csv")
    return {
        "formality": _labelled(formality[3], formality[0]),
        "politeness": _labelled(politeness["Request"], politeness["Normalized Score"]),
    }


def own_tones(path: Path, text_column: str, score_columns: list[str]) -> dict[str, Labelled]:
    """From a table with a header, saved as a lexicon may be. An empty score leaves its text out."""
    table = file_table(path)
    text_at = word_position(table, text_column)
    tones = {}
    for name, at in rating_positions(table, {name: name for name in score_columns}, text_at).items():
        rated = column_scores(table, text_at, at, name)
        scores = pd.Series(rated.values, rated.rows, dtype=float)
        if len(scores) < 20 or scores.nunique() < 2:
            raise ValueError(f"the column {name!r} of {path} needs at least 20 scores, and they must vary")
        tones[f"{path.stem} {name}"] = _labelled(rated.words, scores)
    return tones


def _labelled(texts: Iterable[str], scores: pd.Series) -> Labelled:
    return [tokenise(str(text)) for text in texts], scores.tolist()
