"""The labelled sentences of the first paper's downstream tasks."""

import csv
import re
from pathlib import Path

import pandas as pd
from corpora import tokenise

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
    """From a UTF-8 CSV file with a header. An empty score leaves its text out."""
    table = pd.read_csv(path, sep=None, engine="python", encoding="utf-8-sig", dtype=str, keep_default_na=False)
    table.columns = table.columns.str.strip().str.lower()
    if missing := [name for name in (text_column, *score_columns) if name.lower() not in table]:
        raise ValueError(f"{path} has no column {missing[0]!r}; its first row names {list(table)}")
    tones = {}
    for name in score_columns:
        rated = table[table[name.lower()].str.strip() != ""]
        scores = pd.to_numeric(rated[name.lower()].str.replace(",", "."))
        if len(scores) < 20 or scores.nunique() < 2:
            raise ValueError(f"the column {name!r} of {path} needs at least 20 scores, and they must vary")
        tones[f"{path.stem} {name}"] = _labelled(rated[text_column.lower()], scores)
    return tones


def _labelled(texts: pd.Series, scores: pd.Series) -> Labelled:
    return [tokenise(str(text)) for text in texts], scores.tolist()
