"""The labelled sentences of the first paper's downstream tasks."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from gensim_affect.corpus.datasets import tokenise
from gensim_affect.lexicon.columns import Layout, is_empty, number
from gensim_affect.lexicon.files import file_table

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
    table = file_table(path, encoding=None)
    layout = Layout(table.source, table.header, [cells for _, cells in table.rows])
    text_at, tones = layout.word_position(text_column), {}
    for name, at in layout.rating_positions({name: name for name in score_columns}, text_at).items():
        rated = [(row, cells) for row, cells in table.rows if max(at, text_at) < len(cells) and not is_empty(cells[at])]
        scores = pd.Series([number(cells[at]) for _, cells in rated], [row for row, _ in rated], dtype=float)
        if len(wrong := scores.index[~np.isfinite(scores)]):
            raise ValueError(f"{path}, {wrong[0]}: the {name} score is not a number")
        if len(scores) < 20 or scores.nunique() < 2:
            raise ValueError(f"the column {name!r} of {path} needs at least 20 scores, and they must vary")
        tones[f"{path.stem} {name}"] = _labelled([cells[text_at] for _, cells in rated], scores)
    return tones


def _labelled(texts: Iterable[str], scores: pd.Series) -> Labelled:
    return [tokenise(str(text)) for text in texts], scores.tolist()
