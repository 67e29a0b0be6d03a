"""Rates texts with no labels, from their rated words and their document vectors."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from ..training.batches import Batch
from ..training.epoch import Reader
from ..training.threads import Workers
from .prediction import neutral_coverage
from .space import Floats, unit

COMMON_SHARE = 3e-4  # a word commoner than this counts for less: "like" and "well" are seldom praise
MOST_TEXTS = 30_000
FEWEST_TEXTS_PER_COORDINATE = 5
FARTHEST_NEUTRAL = 0.7  # deviations from the corpus's mean; word counts are too noisy for it to be farther
SHRINKAGE = 0.2
ROUNDS = 60
WORDS_WEIGHT = 0.35  # beside camps
VECTOR_WEIGHT = 3  # without them
LEAST_AGREEMENT = 0.5
LEAST_GAP = 0.5
LEAST_RELIABILITY = 0.1
NEUTRAL_MARGIN = 0.15


def word_weights(ratings: Floats, counts: NDArray[Any]) -> Floats:
    """A row for each word, and a last row of zeros for unknown words."""
    damping = np.sqrt(np.minimum(1, COMMON_SHARE * counts.sum() / np.maximum(counts, 1)))
    return np.pad(np.nan_to_num(ratings * np.abs(ratings)) * damping[:, None], [(0, 1), (0, 0)]).astype(np.float32)


def word_scores(batch: Batch, weights: Floats) -> Floats:
    """Each text's summed weights, over what that sum would be by chance."""
    scores = np.zeros((len(batch.ends), weights.shape[1]), dtype=np.float32)
    for column, of_word in zip(scores.T, weights.T, strict=True):
        values = of_word[batch.tokens]
        rated = np.flatnonzero(values)
        texts, values = batch.ends.searchsorted(rated, side="right"), values[rated]
        column[:] = np.bincount(texts, values, len(column)) / np.sqrt(np.bincount(texts, values**2, len(column)) + 1e-3)
    return scores


class ScoringReader:
    """Passes batches on, and in its first pass notes the word score of each tag's text."""

    def __init__(self, reader: Reader, weights: Floats, scores: Floats) -> None:
        self.reader, self.weights, self.scores = reader, weights, scores
        self.is_done = False

    def batches(self, workers: Workers) -> Iterator[Batch]:
        is_first, self.is_done = not self.is_done, True
        uses = np.zeros(len(self.scores), dtype=np.int64)
        for batch in self.reader.batches(workers):
            if is_first and batch.tag_spans is not None and batch.tag_rows is not None:
                starts, stops = batch.tag_spans.T
                pieces = np.arange(len(starts)).repeat(stops - starts)
                rows = batch.tag_rows[starts[pieces] + np.arange(len(pieces)) - pieces.searchsorted(pieces)]
                with suppress(IndexError):  # a file with more lines than tags, which the kernel refuses in better words
                    self.scores[rows] = word_scores(batch, self.weights)[pieces]
                    np.add.at(uses, rows, 1)
            yield batch
        self.scores[uses > 1] = np.nan  # a label or an author, whose vector is no text's

    def close(self) -> None:
        self.reader.close()


class Scale(NamedTuple):
    """Log odds that a text is positive: vector @ direction + words_weight * (word score - neutral) + offset."""

    direction: NDArray[np.float64]
    offset: float = 0
    words_weight: float = 1
    neutral: float = 0

    def rate(self, vectors: Floats, scores: Floats) -> NDArray[np.float64]:
        # Summed row by row: a matrix product may round a row differently in another batch.
        from_vector = (unit(vectors) * self.direction).sum(axis=1) + self.offset
        from_words = self.words_weight * (scores - self.neutral)
        return np.asarray(np.tanh((from_vector * vectors.any(axis=1) + from_words * (scores != 0)) / 4))


def fit_scale(vectors: Floats, scores: Floats, ratings: Floats, may_have_camps: bool) -> Scale:
    """From the training texts' vectors and word scores (NaN where unknown), and the known words' ratings."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(scores)))[:MOST_TEXTS]
    size = vectors.shape[1]
    if len(rows) < FEWEST_TEXTS_PER_COORDINATE * size or not (deviation := float(scores[rows].std())):
        return Scale(np.zeros(size))
    texts, mean = unit(vectors[rows]).astype(np.float64), float(scores[rows].mean())
    centre, standard = texts.mean(axis=0), (scores[rows] - mean) / deviation
    texts -= centre
    covariance = texts.T @ texts / len(rows)
    whiten = np.linalg.inv(covariance + (SHRINKAGE * np.trace(covariance) / size + 1e-9) * np.eye(size)) / len(rows)
    regression = whiten @ (standard @ texts)
    # Ratings of every sort of word make all text positive, so only a list of polar words tells where 0 is.
    is_zero_known = neutral_coverage(ratings[~np.isnan(ratings)]) < 0.5
    zero = -mean / deviation if is_zero_known else 0

    camps = _find_camps(texts, standard, whiten) if may_have_camps else None
    # Camps may form by topic instead, and then the word scores do not bear them out.
    if camps and camps.high - camps.low >= LEAST_GAP:
        agreement = np.corrcoef(texts @ camps.direction, texts @ regression)[0, 1]
        if agreement >= LEAST_AGREEMENT and camps.low - NEUTRAL_MARGIN < zero < camps.high + NEUTRAL_MARGIN:
            offset, neutral = camps.offset - centre @ camps.direction, mean + deviation * (camps.low + camps.high) / 2
            return Scale(camps.direction, offset, WORDS_WEIGHT / deviation, neutral)
    zero = float(np.clip(zero, -FARTHEST_NEUTRAL, FARTHEST_NEUTRAL))
    # A vector that knows nothing must say nothing, rather than give the corpus's own leaning.
    reliability = min(1, 2 * float((texts @ regression).var()))
    if reliability < LEAST_RELIABILITY:
        regression, reliability = np.zeros(size), 0
    offset = -VECTOR_WEIGHT * (centre @ regression + reliability * zero)
    return Scale(VECTOR_WEIGHT * regression, offset, 1 / deviation, mean + deviation * zero)


class Camps(NamedTuple):
    direction: NDArray[np.float64]
    offset: float
    low: float  # each camp's mean word score
    high: float


def _find_camps(texts: NDArray[np.float64], scores: Floats, whiten: NDArray[np.float64]) -> Camps | None:
    """Fit two Gaussians of any sizes, starting from the word scores. Their midpoint does not depend on the sizes."""
    along = texts @ (scores @ texts)
    if not along.std() > 0:
        return None
    chances = expit(2 * along / along.std() + WORDS_WEIGHT * scores)
    for _ in range(ROUNDS):
        direction = whiten @ (chances @ texts)
        along = texts @ direction
        for _ in range(3):  # these steps are cheap, and the camps' sizes settle slowly
            share = chances.mean()
            if not 0.05 < share < 0.95:
                return None
            camps = np.array([(1 - chances) / (1 - share), chances / share]) / len(chances)
            (below, above), (low, high) = camps @ along, camps @ scores
            slope = (above - below) / (along.var() - share * (1 - share) * (above - below) ** 2 + 1e-9)
            offset = -slope * (above + below) / 2
            chances = expit(slope * along + offset + logit(share) + WORDS_WEIGHT * (scores - (low + high) / 2))
    return Camps(slope * direction, offset, low, high)
