"""Measures for any ``KeyedVectors``. Each returns a DataFrame."""

from .affect import polarity_flips, rating_accuracy
from .analogy import analogies
from .change import moved_most, neighbours
from .clusters import outliers
from .harm import neighbours_kept, prejudice
from .similarity import word_similarity

__all__ = [
    "analogies",
    "moved_most",
    "neighbours",
    "neighbours_kept",
    "outliers",
    "polarity_flips",
    "prejudice",
    "rating_accuracy",
    "word_similarity",
]
