"""Affect ratings and word relations. Nothing here knows how vectors are trained."""

from .ratings import Coverage, Lexicon

__all__ = ["Coverage", "Lexicon"]
