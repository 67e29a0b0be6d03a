"""Refuses settings and corpora that cannot train, before any work is done."""

import io
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import FunctionType
from typing import Any

LARGEST_NEGATIVE = 1_000_000
LARGEST_VECTOR = 10_000
WIDEST_LAYER = 1_000_000

ONE_PASS_ADVICE = (
    "An iterator or generator is spent after one pass: use a list, an object whose __iter__ starts afresh, "
    "or corpus_file"
)


def check_settings(settings: Mapping[str, Any]) -> None:
    """Check those of gensim's settings that are present."""
    for name in ("alpha", "min_alpha"):
        if not 0 <= settings.get(name, 0) < math.inf:
            raise ValueError(f"{name} is a learning rate, so it must be finite and not negative, not {settings[name]}")
    for name in ("vector_size", "window"):
        if not 1 <= settings.get(name, 1) < math.inf:
            raise ValueError(f"{name} must be at least 1, and finite, not {settings[name]}")
    if settings.get("vector_size", 1) > LARGEST_VECTOR:
        raise ValueError(f"vector_size must be at most {LARGEST_VECTOR:,}, not {settings['vector_size']}")
    if not 0 <= settings.get("negative", 0) <= LARGEST_NEGATIVE:
        raise ValueError(f"negative must be from 0 to {LARGEST_NEGATIVE:,}, not {settings['negative']}")


def check_corpus(corpus_iterable: Any, corpus_file: Any, passes: int) -> None:
    if (corpus_iterable is None) == (corpus_file is None):
        raise TypeError("give either an iterable of texts or corpus_file, and not both")
    kind = type(corpus_iterable).__name__
    if corpus_file is not None:
        is_path = isinstance(corpus_file, str | os.PathLike) and Path(corpus_file).is_file()
        if not (is_path or (isinstance(corpus_file, io.BufferedIOBase) and corpus_file.seekable())):
            raise TypeError(f"corpus_file must be the path of a file, not {corpus_file!r:.200}")
    elif isinstance(corpus_iterable, str | os.PathLike):
        raise TypeError("the corpus must be an iterable of texts; pass a path as corpus_file=")
    elif not isinstance(corpus_iterable, Iterable):
        raise TypeError(f"the corpus must be an iterable of texts, not {kind}")
    elif passes > 1 and _is_one_shot(corpus_iterable):
        raise TypeError(f"the corpus is a {kind}, but it must be read {passes} times. {ONE_PASS_ADVICE}")


def _is_one_shot(corpus: Any) -> bool:
    # An iterator with its own __iter__ written in Python may rewind itself there.
    return isinstance(corpus, Iterator) and not isinstance(type(corpus).__iter__, FunctionType)
