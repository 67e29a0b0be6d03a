"""Carries what affect did to fastText's words into its table of n-grams, so that it reaches words never seen."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from gensim.models.fasttext import FastTextKeyedVectors

from ..lexicon.counts import commonest_first
from ..subwords import Spellings
from .space import Floats, Rows, inverse, row_lengths

# Chosen on IMDB, with six kinds of misspelling, of which three are not fitted.
MOST_WORDS = 100_000  # the commonest
MISSPELT_WORDS = 10_000
LEAST_CHANGE = 0.38  # of a vector's distance from the centre, for its word to be misspelt
WORD_PENALTY = 2.0
MISSPELLING_PENALTY = 1.0  # for the rarest of them
PASSES = 3
STRETCHES = (3, 5)
STRETCHED = re.compile(r"([aeiouyr])\1*|(.)\2*$")


@dataclass(frozen=True)
class SubwordRetrofit:
    """Each of `words` added its row of `changes` to those of its n-grams, which would take more room to keep."""

    words: list[Hashable]
    changes: Floats
    locks: Floats

    @classmethod
    def apply(cls, wv: FastTextKeyedVectors, plain: Floats, with_misspellings: bool = True) -> "SubwordRetrofit":
        """Move a word's n-grams as its vector has moved from `plain`, and bring its misspellings near it."""
        rows = commonest_first(wv)[:MOST_WORDS]
        words = [wv.index_to_key[row] for row in rows]
        targets = Spellings(wv, words).means()
        targets += wv.vectors[rows]
        targets -= plain[rows]
        penalties = [WORD_PENALTY] * len(rows)
        meant = {word: row for row, word in enumerate(words)}
        # A misspelling belongs to the commonest word that has it, and counts more the commoner that is.
        for rank, row in enumerate(_most_changed(wv.vectors, plain, rows) if with_misspellings else ()):
            targets[row] = wv.vectors[rows[row]]
            variants = [word for word in misspellings(str(words[row])) if word not in meant]
            meant.update(dict.fromkeys(variants, row))
            penalties += [MISSPELLING_PENALTY * (rank / MISSPELT_WORDS) ** 0.5] * len(variants)
        words = list(meant)
        target_rows = list(meant.values())

        locks = np.array(wv.vectors_ngrams_lockf, dtype=np.float32)
        fitted = cls(words, np.zeros((len(words), wv.vector_size), dtype=np.float32), locks)
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(words)) for _ in range(PASSES)]).astype(np.int64)
        kernel = Spellings(wv, words).kernel(locks)
        try:
            kernel.fit(targets, np.array(target_rows, np.int64), fitted.changes, np.array(penalties, np.float32), order)
        except BaseException:  # Ctrl-C arrives as the call returns
            kernel.add(fitted.changes, -1)
            raise
        return fitted

    def rows(self, wv: FastTextKeyedVectors) -> Rows:
        """Those of the table that it changed."""
        return np.unique(Spellings(wv, self.words).buckets).astype(np.intp)

    def undo(self, wv: FastTextKeyedVectors) -> None:
        """To within rounding."""
        Spellings(wv, self.words).kernel(self.locks).add(np.ascontiguousarray(self.changes), -1)


def misspellings(word: str) -> list[str]:
    """The word with a letter left out or two swapped, and stretched as in "goooood"."""
    dropped = [word[:at] + word[at + 1 :] for at in range(1, len(word))] if len(word) > 4 else []
    swapped = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1)]
    stretched = [
        word[: run.start()] + run[0][0] * length + word[run.end() :]
        for run in STRETCHED.finditer(word)
        for length in STRETCHES
    ]
    return list(dict.fromkeys([*dropped, *swapped, *stretched]))


def _most_changed(vectors: Floats, plain: Floats, rows: Rows) -> list[int]:
    """Places in `rows`."""
    shares = row_lengths(vectors[rows] - plain[rows]) * inverse(row_lengths(plain[rows] - plain.mean(axis=0)))
    places: list[int] = np.flatnonzero(shares >= LEAST_CHANGE)[:MISSPELT_WORDS].tolist()
    return places
