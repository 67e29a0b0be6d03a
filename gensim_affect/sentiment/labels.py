"""The user's labels: whether they are classes or numbers, and whether they are about sentiment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from ..corpus.cells import name_key
from ..lexicon.names import LABELS
from .features import Floats
from .trust import correlation

SENTIMENT_CLASSES = ("negative", "neutral", "positive")
MOST_CODED_CLASSES = 3  # whole numbers with so few values, such as 0 and 1, stand for classes
MOST_CLASSES = 100
LEAST_CORRELATION = 0.5  # with the scores that need no labels, for labels to count as sentiment

# Chosen for the best macro-F1 on the training rows of five sets that have neutral texts.
NEUTRAL_BAND = 0.28  # a score nearer to 0 than this is neutral
LOGIT_SLOPE = 2.5


@dataclass
class Classes:
    names: NDArray[Any]
    polarities: Floats  # of each class, from -1 to 1; all 0 if the classes are not about sentiment

    @classmethod
    def of_sentiment(cls) -> "Classes":
        return cls(np.array(SENTIMENT_CLASSES, dtype=object), np.array([-1.0, 0.0, 1.0]))

    @classmethod
    def of_dimensions(cls, dimensions: Sequence[str]) -> "Classes":
        """For a lexicon that has no valence: a text's label is its strongest dimension, or "neutral"."""
        names = sorted({*dimensions, "neutral"})
        return cls(np.array(names, dtype=object), np.zeros(len(names)))

    def without_polarity(self) -> "Classes":
        return replace(self, polarities=np.zeros(len(self.names)))

    def prior(self) -> tuple[Floats, Floats]:
        """Before any label is seen, the classes' logits are slopes * score + intercepts."""
        slopes = LOGIT_SLOPE * self.polarities
        return slopes, -NEUTRAL_BAND * np.abs(slopes)

    def targets(self, y: NDArray[Any]) -> Floats:
        return np.asarray(y[:, None] == self.names, dtype=np.float64)

    def polarities_of(self, targets: Floats) -> Floats:
        return np.asarray(targets @ self.polarities)

    def labels(self, logits: Floats) -> NDArray[Any]:
        return np.asarray(self.names[logits.argmax(axis=1)])

    def probabilities(self, logits: Floats) -> Floats:
        return np.asarray(softmax(logits, axis=1))

    def shares(self, contributions: Floats, intercepts: Floats) -> tuple[Floats, float]:
        """The parts of the winning class's logit, less the mean logit: one for each row, and the intercepts'."""
        winner = (contributions.sum(axis=0) + intercepts).argmax()
        return contributions[:, winner] - contributions.mean(axis=1), intercepts[winner] - intercepts.mean()

    def valence_weights(self) -> Floats:
        """What turns logits into a score. It undoes `prior`, so scores keep their scale."""
        centred = self.polarities - self.polarities.mean()
        return np.asarray(centred / (LOGIT_SLOPE * (centred @ centred) or 1))


@dataclass
class Numbers:
    """Models predict a number's place between the lowest label, -1, and the highest, 1."""

    low: float
    high: float
    polarity: float  # 1 if high numbers are positive, -1 if they are negative, and 0 if they are not about sentiment

    def without_polarity(self) -> "Numbers":
        return replace(self, polarity=0.0)

    def prior(self) -> tuple[Floats, Floats]:
        return np.array([self.polarity / 2]), np.zeros(1)

    def targets(self, y: NDArray[Any]) -> Floats:
        return np.interp(y.astype(np.float64), (self.low, self.high), (-1, 1))[:, None]

    def polarities_of(self, targets: Floats) -> Floats:
        return targets[:, 0] * self.polarity

    def labels(self, outputs: Floats) -> NDArray[Any]:
        return np.asarray(np.interp(outputs[:, 0], (-1, 1), (self.low, self.high)))

    def shares(self, contributions: Floats, intercepts: Floats) -> tuple[Floats, float]:
        """The parts of the predicted number: one for each row, and the rest."""
        shares = contributions[:, 0] * (self.high - self.low) / 2
        (number,) = self.labels(contributions.sum(axis=0, keepdims=True) + intercepts)
        return shares, number - shares.sum()

    def valence_weights(self) -> Floats:
        return np.array([2 * self.polarity])


def known_labels(labels: Any, count: int) -> tuple[NDArray[np.intp], NDArray[Any], bool]:
    """The rows that have a label, their labels, and whether those are classes. `count` is the number of texts."""
    import pandas as pd

    if isinstance(labels, str):
        raise ValueError("labels must be a list with a label or None for each text, not a single string")
    if getattr(labels, "ndim", 1) == 2 and labels.shape[1] == 1:
        labels = np.asarray(labels)[:, 0]
    values = pd.Series([None] * count if labels is None else list(labels), dtype=object)
    if len(values) != count:
        raise ValueError(f"there are {count} texts but {len(values)} labels: give None for a text that has no label")
    is_blank = values.map(lambda label: isinstance(label, str) and not label.strip()).astype(bool)
    values = values[values.notna() & ~is_blank]
    if any(not pd.api.types.is_scalar(label) for label in values):
        raise ValueError("each text takes one label, a class or a number")
    rows = values.index.to_numpy(np.intp)
    if not all(isinstance(label, Real | np.bool_) for label in values):
        return rows, spelt_alike(values.tolist()), True

    numbers = np.array(values.tolist())
    if not np.isfinite(numbers).all():
        raise ValueError("a label is infinite")
    distinct = np.unique(numbers).astype(np.float64)
    is_coded = len(distinct) <= MOST_CODED_CLASSES and bool((distinct == distinct.round()).all())
    return rows, numbers, is_coded or isinstance(getattr(labels, "dtype", None), pd.CategoricalDtype)


def spelt_alike(labels: Sequence[Any], known: Sequence[Any] = ()) -> NDArray[np.object_]:
    """Labels that differ only in letter case or spaces are one class, spelt as in `known` or else as it first was."""
    keys = {label: name_key(str(label)) for label in dict.fromkeys([*known, *labels])}
    first_spellings = {key: label for label, key in reversed(keys.items())}
    return np.array([first_spellings[keys[label]] for label in labels], dtype=object)


def describe(y: NDArray[Any], is_classes: bool, scores: Floats) -> Classes | Numbers:
    """`scores` are the labelled texts' own, from no labels."""
    distinct = set(y.tolist())
    if len(distinct) < 2:
        raise ValueError(f"every label is {distinct.pop()!r}: label some texts of another kind too, or give no labels")
    if not is_classes:
        agreement = correlation(y.astype(np.float64), scores)
        return Numbers(
            float(y.min()), float(y.max()), float(np.sign(agreement) * (abs(agreement) >= LEAST_CORRELATION))
        )
    if len(distinct) > MOST_CLASSES:
        raise ValueError(f"the labels have {len(distinct):,} classes, and the limit is {MOST_CLASSES}")

    names = np.array(sorted(distinct, key=lambda name: (isinstance(name, str), name)), dtype=y.dtype)
    if all(str(name).strip().lower() in LABELS for name in names):
        return Classes(names, np.array([LABELS[str(name).strip().lower()] for name in names], dtype=np.float64))
    codes = (y[:, None] == names).argmax(axis=1)
    means = np.bincount(codes, scores) / np.bincount(codes)
    if correlation(means[codes], scores) < LEAST_CORRELATION:
        return Classes(names, np.zeros(len(names)))
    # The most negative class gets -1 and the most positive 1. A few labels tell the others only to the nearest step.
    return Classes(names, np.interp(means, (means.min(), means.max()), (-1, 1)).round())
