"""The ways in which a lexicon acts on training."""

from .base import Network, Objective
from .strength import Strength

OBJECTIVES: dict[str, type[Objective]] = {"strength": Strength}

__all__ = ["OBJECTIVES", "Network", "Objective"]
