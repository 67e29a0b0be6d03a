"""Measures for any ``KeyedVectors``. Each returns a DataFrame."""

from .affect import polarity_flips, rating_accuracy
from .change import moved_most, neighbours
from .clusters import outliers
from .similarity import word_similarity

__all__ = ["moved_most", "neighbours", "outliers", "polarity_flips", "rating_accuracy", "word_similarity"]
