"""Reads the two corpora of the examples and benchmarks. docs/performance.rst describes their data folder."""

import lzma
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|[.,!?;:()\"]")


def tokenise(text: str) -> list[str]:
    """Fixed, so that published figures do not move with the package's own tokeniser."""
    return TOKEN.findall(text.lower().replace("<br />", " "))


def read_lines(path: Path) -> list[str]:
    return lzma.decompress(path.read_bytes()).decode().removesuffix("\n").split("\n")


class Review(NamedTuple):
    split: str
    number: int  # within its split and label; reviews of one film are neighbours
    label: str
    text: str


def reviews(data: Path) -> list[Review]:
    """The 100,000 IMDB reviews. Shuffled, because the files are sorted by label."""
    rows = []
    for split in ("train", "test", "unsup"):
        cells = (line.split("\t") for line in read_lines(data / f"imdb/{split}.tsv.xz")[1:])
        rows += [Review(split, int(re.findall(r"\d+", name)[0]), label, text) for name, label, _, text in cells]
    random.Random(0).shuffle(rows)
    return rows


def wikipedia(data: Path) -> Iterator[list[str]]:
    """The sample's paragraphs, as tokens."""
    return filter(None, map(tokenise, read_lines(data / "wikipedia/paragraphs.txt.xz")))
