"""Carries what affect did to fastText's words into its table of n-grams, so that it reaches words never seen."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from gensim.models.fasttext import FastTextKeyedVectors
from numpy.typing import NDArray

from ..lexicon import Lexicon
from ..lexicon.counts import commonest_first
from ..lexicon.ratings import POLAR
from ..subwords import Spellings
from .moves import axis_values
from .retrofit import unlocked_shares
from .space import Floats, Rows, chunks, row_lengths

# Chosen on IMDB, with six kinds of misspelling, of which three are not fitted.
MOST_WORDS = 100_000  # the commonest
MISSPELT_WORDS = 10_000
MISSPELT_ENTRIES = 3000  # of the lexicon, that the vocabulary lacks
LEAST_CHANGE = 0.34  # of a vector's distance from the centre, for its word to be misspelt
RATING_GAIN = 1.5  # a rating counts for this much more than a move of its length
WORD_PENALTY = 2.0
MISSPELLING_PENALTY = 1.0  # for the rarest of them
PASSES = 3
LAST_PASSES = 6
COMMONEST_WORDS = 300
BUCKETS_PER_WORD = 100  # a smaller table has no room for so many misspellings
STRETCHES = (3, 5)
STRETCHED = re.compile(r"([aeiouyr])\1*|(.)\2*$")


@dataclass(frozen=True)
class SubwordRetrofit:
    """Each of `words` added its row of `changes` to those of its n-grams, which would take more room to keep."""

    words: list[Hashable]
    changes: NDArray[np.uint16]  # bfloat16
    locks: Floats
    axes: Floats  # what was taken from the table's last coordinates, to make room for ratings

    @classmethod
    def apply(
        cls,
        wv: FastTextKeyedVectors,
        plain_rows: Callable[[Rows], Floats],
        lexicon: Lexicon | None,
        axes: int = 0,
        weight: float = 1,
    ) -> "SubwordRetrofit":
        """Move a word's n-grams as its vector has moved from its plain one, and bring its misspellings near it.

        The last `axes` coordinates hold ratings. Without a lexicon there is no affect, and nothing is misspelt.
        """
        rows = commonest_first(wv)[:MOST_WORDS]
        words = [wv.index_to_key[row] for row in rows]
        width = wv.vector_size - axes
        targets = Spellings(wv, words).means()
        for part in chunks(len(rows)):
            targets[part] -= plain_rows(rows[part])
            targets[part, width:] = 0
            targets[part] += wv.vectors[rows[part]]
        changed = []
        if lexicon is not None and axes:
            changed = _most_changed(wv.vectors, plain_rows, rows, width)
            targets[changed] = wv.vectors[rows[changed]]
            unseen, their_targets = _unseen_entries(wv, lexicon, axes)
            changed += range(len(words), len(words) + min(len(unseen), MISSPELT_ENTRIES))
            words += unseen
            targets = np.concatenate([targets, their_targets])
        meant, penalties = _with_misspellings(words, changed[: wv.bucket // BUCKETS_PER_WORD])

        locks = np.array(wv.vectors_ngrams_lockf, dtype=np.float32)
        taken = wv.vectors_ngrams[:, width:] * unlocked_shares(locks * min(weight, 1), wv.bucket)[:, None]
        fitted = cls(list(meant), np.zeros((len(meant), wv.vector_size), dtype=np.uint16), locks, taken)
        random = np.random.default_rng(0)
        # The commonest words' misspellings have the last say over the n-grams that they share with others.
        commonest = np.flatnonzero(penalties < MISSPELLING_PENALTY * (COMMONEST_WORDS / MISSPELT_WORDS) ** 0.5)
        passes = [np.arange(len(meant))] * PASSES + [commonest] * LAST_PASSES
        order = np.concatenate(list(map(random.permutation, passes))).astype(np.int64)
        kernel = Spellings(wv, meant).kernel(locks)
        wv.vectors_ngrams[:, width:] -= taken
        try:
            kernel.fit(targets, np.fromiter(meant.values(), np.int64), fitted.changes, penalties, order)
        except BaseException:  # Ctrl-C arrives as the call returns
            fitted.undo(wv)
            raise
        return fitted

    def changed_parts(self, wv: FastTextKeyedVectors) -> list[Any]:
        """Indices into the table, which cover all that `undo` writes."""
        return [np.unique(Spellings(wv, self.words).buckets), np.s_[:, wv.vector_size - self.axes.shape[1] :]]

    def undo(self, wv: FastTextKeyedVectors) -> None:
        """To within rounding."""
        Spellings(wv, self.words).kernel(self.locks).add(np.ascontiguousarray(self.changes), -1)
        wv.vectors_ngrams[:, wv.vector_size - self.axes.shape[1] :] += self.axes


def _with_misspellings(words: list[Hashable], changed: list[int]) -> tuple[dict[Hashable, int], Floats]:
    """The word that each spelling stands for, and the spelling's penalty.

    A misspelling belongs to the commonest word that has it, and counts more the commoner that is.
    """
    meant = {word: row for row, word in enumerate(words)}
    penalties = [WORD_PENALTY] * len(meant)
    for rank, row in enumerate(changed[:MISSPELT_WORDS]):
        variants = [word for word in misspellings(str(words[row])) if word not in meant]
        meant.update(dict.fromkeys(variants, row))
        penalties += [MISSPELLING_PENALTY * (rank / MISSPELT_WORDS) ** 0.5] * len(variants)
    return meant, np.array(penalties, dtype=np.float32)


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


def _most_changed(vectors: Floats, plain_rows: Callable[[Rows], Floats], rows: Rows, width: int) -> list[int]:
    """The places in `rows` of those that have moved far, or have a clear rating."""
    centre = sum(plain_rows(rows[part]).sum(axis=0) for part in chunks(len(rows))) / len(rows)
    is_changed = np.zeros(len(rows), dtype=bool)
    for part in chunks(len(rows)):
        finished = vectors[rows[part]]
        plain = plain_rows(rows[part])
        moves = row_lengths((finished - plain)[:, :width])
        ratings = RATING_GAIN * row_lengths(finished[:, width:])
        is_changed[part] = np.maximum(moves, ratings) > LEAST_CHANGE * row_lengths(plain - centre)
    places: list[int] = np.flatnonzero(is_changed).tolist()
    return places


def _unseen_entries(wv: FastTextKeyedVectors, lexicon: Lexicon, axes: int) -> tuple[list[Hashable], Floats]:
    """The polar words of the lexicon that the vocabulary lacks, strongest first, and their vectors with ratings."""
    lexicon = lexicon.of_words()
    words = [word for word in lexicon if isinstance(word, str) and word.isalpha() and word not in wv.key_to_index]
    ratings = np.nan_to_num(lexicon.ratings_for(words)[:, :axes])
    strengths = np.abs(ratings).max(axis=1)
    rows = np.argsort(-strengths, kind="stable")[: min(np.count_nonzero(strengths >= POLAR), wv.bucket // 20)]
    unseen: list[Hashable] = [words[row] for row in rows]
    targets = Spellings(wv, unseen).means()
    targets[:, -axes:] = axis_values(ratings[rows]) * np.quantile(np.abs(wv.vectors[:, -axes:]), 0.98)
    return unseen, targets
