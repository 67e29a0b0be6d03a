"""What a model needs of an objective, and what it tells one about itself."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernels.targets import Targets
from ..lexicon import Lexicon
from ..lexicon.relations import Relations


class Network(NamedTuple):
    """The traits of an architecture that decide whether an objective can act on it."""

    has_output_vectors: bool  # one for each word, which hierarchical softmax lacks


class Objective(ABC):
    """An objective indexed for one vocabulary."""

    name: ClassVar[str]
    default_weight: ClassVar[float]
    needs_relations: ClassVar[bool] = False

    @abstractmethod
    def __init__(self, lexicon: Lexicon, relations: Relations | None, words: Sequence[Hashable]) -> None: ...

    @staticmethod
    @abstractmethod
    def obstacle(network: Network) -> str | None:
        """Why the objective cannot act on this network and what to change, or None if it can."""

    @staticmethod
    @abstractmethod
    def check_weight(weight: float) -> None:
        """Raise ValueError for a weight outside the objective's range."""

    @abstractmethod
    def targets(self, output_vectors: NDArray[np.float32], weight: float) -> Targets:
        """The objective's step inside the kernel."""
