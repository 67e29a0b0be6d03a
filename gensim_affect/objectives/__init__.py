"""The ways in which a lexicon acts on training."""

from .base import Layers, Network, Objective
from .polarity import Polarity
from .propagate import Propagate
from .strength import Strength
from .synonyms import Synonyms

OBJECTIVES: dict[str, type[Objective]] = {kind.name: kind for kind in (Propagate, Strength, Polarity, Synonyms)}

__all__ = ["OBJECTIVES", "Layers", "Network", "Objective"]
