"""The ways in which a lexicon acts on training."""

from typing import Literal

from .base import Objective
from .polarity import Polarity
from .propagate import Propagate
from .strength import Strength
from .synonyms import Synonyms

ObjectiveName = Literal["propagate", "strength", "polarity", "synonyms"]
OBJECTIVES: dict[str, type[Objective]] = {kind.name: kind for kind in (Propagate, Strength, Polarity, Synonyms)}

__all__ = ["OBJECTIVES", "Objective", "ObjectiveName", "Polarity", "Propagate"]
