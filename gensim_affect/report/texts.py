"""Gathers what the page about a rater's texts shows."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..corpus.texts import index_of, listed
from ..rater import TextRater
from ..sentiment.rules import FAINT

SHOWN_TEXTS = 5
SHOWN_WORDS = 20
SHOWN_REASONS = 5
FAINTEST_SHARE = 0.01
USUAL_COUNT = 3  # rarer words are shown only if there are too few others
STEPS = 10  # of the histogram, from 0 to 1


class Example(NamedTuple):
    row: Hashable
    rating: float
    label: Hashable
    highlighted: str  # HTML, in which the text is escaped
    reasons: list[tuple[str, float, str]]


class RatedTexts:
    """The texts that are not missing, with their ratings. They are numbered from 0."""

    def __init__(self, rater: TextRater, texts: Any) -> None:
        given = listed(texts)
        present = [row for row, text in enumerate(given) if text is not None]
        if not present:
            raise ValueError("there are no texts to report on")
        index = index_of(texts)
        self.rater = rater
        self.texts: list[Any] = [given[row] for row in present]
        self.rows = present if index is None else index[present].tolist()
        self.missing = len(given) - len(present)
        self.ratings = rater.rate(self.texts)

    def examples(self, order: pd.Index, dimension: str) -> list[Example]:
        """The first few different texts in this order, explained."""
        chosen: list[int] = []
        for number in order:
            if all(self.texts[number] != self.texts[other] for other in chosen):
                chosen.append(number)
            if len(chosen) == SHOWN_TEXTS:
                break
        return [self._example(number, dimension) for number in chosen]

    def least_certain(self, dimension: str) -> pd.Index:
        """By the lead of the likeliest label over the next. Numbers have none, so they go by the rating's size."""
        if hasattr(self.rater, "predict_proba"):
            probabilities = np.sort(self.rater.predict_proba(self.texts), axis=1)
            leads = pd.Series(probabilities[:, -1] - probabilities[:, -2])
        else:
            leads = self.ratings[dimension].abs()
        return leads.sort_values(kind="stable").index

    def label_counts(self) -> pd.Series:
        labels = self.ratings["label"]
        if hasattr(self.rater, "classes_"):
            return labels.value_counts()
        return pd.cut(labels, min(labels.nunique(), 5), precision=2).value_counts(sort=False).rename(_range_name)

    def _example(self, number: int, dimension: str) -> Example:
        explanation = self.rater.explain(self.texts[number], dimension)
        telling = explanation[explanation["share"].abs() >= FAINTEST_SHARE]
        reasons = list(telling.head(SHOWN_REASONS).itertuples(index=False))
        label = self.ratings["label"][number]
        label = label if hasattr(self.rater, "classes_") else f"{label:.3g}"
        return Example(self.rows[number], self.ratings[dimension][number], label, explanation.highlighted, reasons)


def about_texts(rater: TextRater, texts: Any) -> dict[str, Any]:
    rated = RatedTexts(rater, texts)
    words = rater.rate_words()
    names = rater.model_.dimensions
    main = names[rater.model_.main]
    return {
        "count": len(rated.texts),
        "missing": rated.missing,
        "summary": rater.summary(),
        "labels": rated.label_counts(),
        "dimensions": [_about_dimension(rated, words, name) for name in names],
        "uncertain": rated.examples(rated.least_certain(main), main),
    }


def _about_dimension(rated: RatedTexts, words: pd.DataFrame, name: str) -> dict[str, Any]:
    ratings = rated.ratings[name]
    is_signed = name == "valence" or bool((ratings < 0).any())
    steps = range(-STEPS if is_signed else 0, STEPS + 1)
    bars = (ratings * STEPS).round().astype(int).value_counts().reindex(steps, fill_value=0)
    ranked = ratings.sort_values(ascending=False, kind="stable")
    return {
        "name": name,
        "is_signed": is_signed,
        "mean": ratings.mean(),
        "bars": bars.rename(lambda step: step / STEPS),
        "high_words": _strongest(words[name], words["count"]),
        "low_words": _strongest(-words[name], words["count"]),
        "high_texts": rated.examples(ranked.index[ranked > 0], name),
        "low_texts": rated.examples(ranked.index[ranked < 0][::-1], name),
    }


def _strongest(ratings: pd.Series, counts: pd.Series) -> pd.Series:
    """The counts of the words that are rated highest."""
    is_shown = ratings >= FAINT
    if (is_shown & (counts >= USUAL_COUNT)).sum() >= SHOWN_WORDS:
        is_shown &= counts >= USUAL_COUNT
    return counts[is_shown].iloc[np.argsort(-ratings[is_shown].to_numpy(), kind="stable")[:SHOWN_WORDS]]


def _range_name(interval: pd.Interval) -> str:
    return f"{interval.left:g} to {interval.right:g}"
