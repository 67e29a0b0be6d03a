"""The benchmark corpora, as files with one tokenised text a line. docs/performance.rst describes the data folder."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np


def folders_parser(description: str) -> argparse.ArgumentParser:
    """Takes the data folder, and one for the benchmark's own files."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    return parser


def imdb(data: Path, count: int | None = None) -> Iterator[list[str]]:
    from gensim_affect.corpus import datasets  # here, so that gensim's own runs do not pay for the import

    return (datasets.tokenise(review.text) for review in datasets.reviews(data)[:count])


def wikipedia(data: Path) -> Iterator[list[str]]:
    from gensim_affect.corpus import datasets

    return datasets.wikipedia(data)


def fifth(data: Path) -> Iterator[list[str]]:
    return imdb(data, 20_000)


def ninth(data: Path) -> Iterator[list[str]]:
    return imdb(data, 10_800)


def fifth_in_tens(data: Path) -> Iterator[list[str]]:
    return (text[start : start + 10] for text in fifth(data) for start in range(0, len(text), 10))


def large_vocabulary(data: Path) -> Iterator[list[str]]:
    """A tenth of IMDB, then made-up words, five of each, up to a vocabulary of about 500,000."""
    yield from imdb(data, 10_000)
    for numbers in np.random.default_rng(0).permutation(np.arange(480_000).repeat(5)).reshape(-1, 100):
        yield [f"w{number}" for number in numbers]


CORPORA = {corpus.__name__: corpus for corpus in (imdb, wikipedia, ninth, fifth, fifth_in_tens, large_vocabulary)}


def corpus_file(name: str, data: Path, work: Path) -> Path:
    path = work / f"{name}.txt"
    if not path.exists():
        path.write_text("".join(" ".join(tokens) + "\n" for tokens in CORPORA[name](data)), encoding="utf-8")
    return path
