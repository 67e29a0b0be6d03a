"""The benchmark corpora, as files with one tokenised text a line. docs/performance.rst describes the data folder."""

import argparse
import lzma
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|[.,!?;:()\"]")


def folders_parser(description: str) -> argparse.ArgumentParser:
    """Takes the data folder, and one for the benchmark's own files."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    return parser


def tokenise(text: str) -> list[str]:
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


def imdb(data: Path) -> Iterator[list[str]]:
    return (tokenise(review.text) for review in reviews(data))


def wikipedia(data: Path) -> Iterator[list[str]]:
    return filter(None, map(tokenise, read_lines(data / "wikipedia/paragraphs.txt.xz")))


def fifth(data: Path) -> Iterator[list[str]]:
    return (tokenise(review.text) for review in reviews(data)[:20_000])


def fifth_in_tens(data: Path) -> Iterator[list[str]]:
    return (text[start : start + 10] for text in fifth(data) for start in range(0, len(text), 10))


def large_vocabulary(data: Path) -> Iterator[list[str]]:
    """A tenth of IMDB, then made-up words, five of each, up to a vocabulary of about 500,000."""
    yield from (tokenise(review.text) for review in reviews(data)[:10_000])
    for numbers in np.random.default_rng(0).permutation(np.arange(480_000).repeat(5)).reshape(-1, 100):
        yield [f"w{number}" for number in numbers]


CORPORA = {corpus.__name__: corpus for corpus in (imdb, wikipedia, fifth, fifth_in_tens, large_vocabulary)}


def corpus_file(name: str, data: Path, work: Path) -> Path:
    path = work / f"{name}.txt"
    if not path.exists():
        path.write_text("".join(" ".join(tokens) + "\n" for tokens in CORPORA[name](data)), encoding="utf-8")
    return path
