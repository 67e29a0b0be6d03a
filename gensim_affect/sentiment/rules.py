"""Scores texts by their rated words and the cues around them, with no corpus."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.contexts import Context, Rules
from .vocabulary import Encoded, Vocabulary

Floats = NDArray[np.float64]

# These constants maximise the mean balanced accuracy on the training rows of ten labelled sets, by coordinate
# ascent, and are rounded. Each pair is what a context multiplies praise by, and blame.
FACTORS = {
    Context.NEGATED: (-1.0, -1.0),
    Context.LOOSELY_NEGATED: (1.0, 0.0),  # "no reply to my complaint" is no praise
    Context.INTENSIFIED: (1.8, 1.8),
    Context.SOFTENED: (0.7, 0.7),
    Context.IMAGINED: (0.3, 0.8),
    Context.CONCEDED: (0.4, 0.4),
    Context.BEFORE_CONTRAST: (0.33, 0.33),
    Context.AFTER_CONTRAST: (1.25, 1.25),
    Context.EXCLAIMED: (1.3, 1.3),
    Context.ASKED: (0.5, 1.2),
    Context.EMPHASISED: (1.3, 1.3),
    Context.MODIFIER: (0.0, 0.0),  # "fucking" in "fucking great" is no blame
}
NEGATOR_REACH = 4  # terms
CLOSE_REACH = 3
MODIFIER_REACH = 2
HYPOTHETICAL_REACH = 8
FAINT = 0.15  # cues pass over a word that is rated nearer to 0 than this
LONE_NEGATOR_RATING = -0.28  # "it didn't arrive" is a complaint
NEGATED_PRAISE = 0.35  # at least: "I don't like it" says more than "like" does
NEGATED_BLAME = 0.4  # "not terrible" is no more praise than "not bad"
MILD = 0.3  # milder blame counts for nothing when negated: "I can't log in anymore"
SMOOTHING = 1.0  # keeps one faint word from giving a full score


def _factor_table() -> Floats:
    """A row for praise and one for blame, with a column for each combination of Context flags."""
    combinations = np.arange(2 * max(Context))
    table = np.ones((2, len(combinations)))
    is_negated = combinations & Context.NEGATED > 0
    for flag, factors in FACTORS.items():
        columns = np.tile(np.array(factors)[:, None], len(combinations))
        if flag not in (Context.NEGATED, Context.LOOSELY_NEGATED):
            # Negated praise is blame, and is hedged as blame is: "I would never recommend it".
            columns = np.where(is_negated, columns[::-1], columns)
        table *= np.where(combinations & flag > 0, columns, 1)
    return table


RULES = Rules(
    (NEGATOR_REACH, CLOSE_REACH, MODIFIER_REACH, HYPOTHETICAL_REACH),
    _factor_table(),
    faint=FAINT,
    lone_negator=LONE_NEGATOR_RATING,
    negated_praise=NEGATED_PRAISE,
    negated_blame=NEGATED_BLAME,
    mild=MILD,
    smoothing=SMOOTHING,
)


class Evidence(NamedTuple):
    """What the rules find in some texts, on one dimension."""

    contexts: NDArray[np.uint16]  # the Context flags of each term
    shares: Floats  # each term's share of its text's score
    scores: Floats  # of each text

    def has(self, context: Context) -> NDArray[np.bool_]:
        return self.contexts & np.uint16(context) > 0


def apply_rules(texts: Encoded, vocabulary: Vocabulary, dimensions: Sequence[str]) -> list[Evidence]:
    """The evidence on each dimension, which name the columns of the vocabulary's ratings.

    score = sum(v) / sqrt(sum(v^2) + SMOOTHING), where v is a term's rating times the factors of its context. The
    divisor is how large the sum would be if the signs were random, so long and short texts share one scale.
    """
    evidence = []
    for column, name in enumerate(dimensions):
        lexicon = vocabulary.roles, vocabulary.ratings[:, column]
        kind = name == "valence", name in vocabulary.intensities
        evidence.append(Evidence(*RULES.apply(texts.terms, texts.ends, texts.is_emphasised, *lexicon, *kind)))
    return evidence


def as_ratings(scores: NDArray[Any], vocabulary: Vocabulary, dimensions: Sequence[str]) -> Floats:
    """The tanh of each dimension's scores. Evidence against an intensity leaves it at none."""
    floors = [0 if name in vocabulary.intensities else -1 for name in dimensions]
    return np.asarray(np.maximum(np.tanh(scores), floors))
