"""Refuses settings, corpora and arrays that cannot train, before any work is done."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..corpus.iterables import ONE_PASS_ADVICE, TOKENISE_ADVICE

LARGEST_NEGATIVE = 1_000_000
LARGEST_VECTOR = 10_000
WIDEST_LAYER = 1_000_000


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
        if not (is_path or _is_seekable_binary(corpus_file)):
            raise TypeError(
                f"corpus_file must be the path of a file, or a binary file that can seek, not {corpus_file!r:.200}"
            )
    elif isinstance(corpus_iterable, str | os.PathLike):
        raise TypeError("the corpus must be an iterable of texts; pass a path as corpus_file=")
    elif hasattr(corpus_iterable, "columns"):  # a table would give its headings
        raise TypeError(f"the corpus must be token lists, not a whole {kind}: {TOKENISE_ADVICE}")
    elif not isinstance(corpus_iterable, Iterable):
        raise TypeError(f"the corpus must be an iterable of texts, not {kind}")
    elif passes > 1 and _is_one_shot(corpus_iterable):
        raise TypeError(f"the corpus is a {kind}, but it must be read {passes} times. {ONE_PASS_ADVICE}")


def corpus_and_file(corpus: Any, corpus_file: Any) -> tuple[Any, Any]:
    """``resume`` takes a path in either place."""
    if isinstance(corpus, str | os.PathLike) and corpus_file is None:
        return None, corpus
    return corpus, corpus_file


def checked_matrix(matrix: Any, name: str, shape: tuple[int, int], frozen: bool = False) -> NDArray[np.float32]:
    """The matrix, if a kernel can use it in place. A `frozen` kernel only reads it."""
    if not isinstance(matrix, np.ndarray) or matrix.shape != shape:
        found = f"has shape {matrix.shape}" if isinstance(matrix, np.ndarray) else "is missing"
        raise ValueError(f"{name} {found}, but the model needs {shape}. Did a setting change after build_vocab?")
    if not (frozen or matrix.flags.writeable):
        raise ValueError(f"{name} is read-only, as after load(path, mmap='r'). To train, load without mmap")
    if matrix.dtype != np.float32 or not matrix.flags.c_contiguous or not matrix.flags.aligned:
        raise ValueError(f"{name} must be contiguous float32: use np.ascontiguousarray({name}, dtype=np.float32)")
    return matrix


def check_no_nan(wv: Any) -> None:
    """One such row would spread to every word, through the vectors' centre."""
    if np.isnan(wv.vectors.max(initial=0)):
        word = wv.index_to_key[np.isnan(wv.vectors).any(axis=1).argmax()]
        raise ValueError(
            f"the vector of {word!r} holds NaN, as a row of zeros does once it is normalised: set it again"
        )


def checked_per_word(wv: Any, name: str) -> NDArray[Any]:
    """One of the attributes that gensim keeps for each word."""
    values = wv.expandos.get(name)
    if not isinstance(values, np.ndarray) or values.shape != (len(wv),):
        raise ValueError(f"wv has no {name!r} for each of its words. Did a setting change after build_vocab?")
    return values


def _is_seekable_binary(file: Any) -> bool:
    """By what it does, since temporary and remote files are of no one class."""
    try:
        file.seek(0)
        return isinstance(file.read(0), bytes)
    except (AttributeError, OSError, ValueError):
        return False


def _is_one_shot(corpus: Any) -> bool:
    # An iterator with its own __iter__ written in Python may rewind itself there.
    return isinstance(corpus, Iterator) and not isinstance(type(corpus).__iter__, FunctionType)
