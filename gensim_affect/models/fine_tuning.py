"""Starts a model from pretrained vectors, and keeps training from wrecking what they know.

The rest of a new network fits them so badly that its first gradients would. So they are locked for the first epoch. The
expando "pretrained" holds the share of the learning rate that each has after it, and 0 for a word of the corpus alone.
"""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import FastTextKeyedVectors

from ..affect.space import Floats, row_lengths
from ..corpus.files import FilePath
from ..lexicon.matching import Matcher
from ..vector_files import load_word2vec
from .checks import check_no_nan

PretrainedLike: TypeAlias = KeyedVectors | str | os.PathLike[str]

DEFAULT_SIZE = 100
TYPICAL_LENGTH = 3.0  # of word2vec's own vectors; shorter ones turn further at the same rate
OUTPUT_LENGTH = 2.0  # about that of trained output vectors


@dataclass(frozen=True)
class Pretrained:
    vectors: KeyedVectors
    keeps_all: bool

    @classmethod
    def with_size(cls, given: PretrainedLike | None, keeps_all: bool, size: int) -> tuple["Pretrained | None", int]:
        """From a model's arguments, with the `vector_size` that it is to have."""
        if given is None:
            if keeps_all:
                raise ValueError("keep_pretrained needs pretrained=")
            return None, size
        if isinstance(given, str | os.PathLike):
            from .files import load_any

            given = load_any(Path(given))
        vectors = getattr(given, "wv", given)
        if not isinstance(vectors, KeyedVectors) or not len(vectors):
            raise TypeError(f"pretrained must be KeyedVectors with some words, or their file, not {given!r:.80}")
        if size not in (DEFAULT_SIZE, vectors.vector_size):
            raise ValueError(f"vector_size is {size}, but the pretrained vectors' is {vectors.vector_size}")
        check_no_nan(vectors)
        return cls(vectors, keeps_all), vectors.vector_size

    @property
    def rate(self) -> float:
        lengths = row_lengths(self.vectors.vectors[:: len(self.vectors) // 10_000 + 1].astype(np.float32))
        return min(1.0, max(float(lengths.mean()) / TYPICAL_LENGTH, 0.01) ** 2)

    def copy_into(self, wv: KeyedVectors) -> None:
        """Overwrite the vectors of the words that both have, in any letter case, and add the others if asked."""
        given = self.vectors
        sources = Matcher(given.index_to_key).rows(wv.index_to_key)
        is_given = sources >= 0
        wv.vectors[is_given] = given.vectors[sources[is_given]]
        if isinstance(given, FastTextKeyedVectors) and given.bucket:
            for row in np.flatnonzero(~is_given).tolist():
                wv.vectors[row] = given[str(wv.index_to_key[row])]
        elif not is_given.any():
            raise ValueError(
                f"the pretrained vectors have no word of the vocabulary: they start {given.index_to_key[:3]}, "
                f"and it starts {wv.index_to_key[:3]}"
            )

        if self.keeps_all:
            rows = [row for row, word in enumerate(given.index_to_key) if word not in wv.key_to_index]
            added = [given.index_to_key[row] for row in rows]
            wv.key_to_index.update({word: row for row, word in enumerate(added, start=len(wv))})
            wv.index_to_key.extend(added)
            wv.vectors = np.concatenate([wv.vectors, given.vectors[rows]], dtype=np.float32)
            wv.allocate_vecattrs()
            is_given = np.pad(is_given, (0, len(added)), constant_values=True)
        wv.expandos["pretrained"] = is_given * np.float32(self.rate)
        wv.norms = None


def pretrained_locks(wv: KeyedVectors, is_warming_up: bool) -> Floats:
    rates = np.resize(wv.expandos["pretrained"], len(wv))
    shares = np.where(rates > 0, 0 if is_warming_up else rates, 1)
    return np.asarray(np.resize(wv.vectors_lockf, len(wv)) * shares, dtype=np.float32)


def as_output_vectors(wv: KeyedVectors) -> Floats:
    """For DBOW, which has no use for input vectors. A document's vector then lies near its words' from the start."""
    is_given = wv.expandos["pretrained"][:, None] > 0
    if not is_given.any():
        is_given = ~is_given
    centred = (wv.vectors - wv.vectors.mean(axis=0, where=is_given)) * is_given
    return np.asarray(centred * (OUTPUT_LENGTH / (row_lengths(centred)[is_given[:, 0]].mean() + 1e-9)), np.float32)


def intersect(wv: KeyedVectors, path: FilePath, lock: float, binary: bool) -> None:
    """Give the words that a word2vec file has too their vectors from it, and this lock."""
    given = load_word2vec(path, binary)
    if given.vector_size != wv.vector_size:
        raise ValueError(f"{path} has vectors of size {given.vector_size}, and the model of {wv.vector_size}")
    words = [word for word in wv.index_to_key if word in given.key_to_index]
    rows = [wv.key_to_index[word] for word in words]
    wv.vectors[rows] = given.vectors[[given.key_to_index[word] for word in words]]
    wv.vectors_lockf = np.resize(wv.vectors_lockf, len(wv))
    wv.vectors_lockf[rows] = lock
    wv.norms = None
