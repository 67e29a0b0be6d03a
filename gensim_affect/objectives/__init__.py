"""The ways in which a lexicon acts on training."""

from .base import Layers, Network, Objective
from .polarity import Polarity
from .strength import Strength
from .synonyms import Synonyms

# The first is the default. If it cannot act, a lexicon that the user gave gets the next that can.
OBJECTIVES: dict[str, type[Objective]] = {"strength": Strength, "polarity": Polarity, "synonyms": Synonyms}

__all__ = ["OBJECTIVES", "Layers", "Network", "Objective"]
