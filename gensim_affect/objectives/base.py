"""What a model needs of an objective, and what it tells one about itself."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..affect.retrofit import Overwritten
from ..kernels.targets import Targets
from ..lexicon import Lexicon
from ..lexicon.relations import Relations
from ..training.factors import Factors


class Network(NamedTuple):
    """The traits of an architecture that decide whether an objective can act on it."""

    has_output_vectors: bool  # one for each word, which hierarchical softmax lacks
    trains_words: bool = True  # DBOW alone leaves the input vectors of words untrained
    one_width: bool = True  # output vectors are as wide as input vectors
    words_near_documents: bool = False  # users search one kind of vector with the other, as Top2Vec does


class Layers(NamedTuple):
    """What an objective's step may train."""

    network: Network
    inputs: NDArray[np.float32]
    locks: NDArray[np.float32]
    outputs: NDArray[np.float32]
    noise: Targets  # the step's negative samples


NO_OUTPUT_VECTORS = "it needs an output vector for each word, which hierarchical softmax lacks; set negative above 0"


class Objective(ABC):
    """An objective indexed for one vocabulary."""

    name: ClassVar[str]
    default_weight: ClassVar[float]
    needs_lexicon: ClassVar[bool] = True
    uses_relations: ClassVar[bool] = False
    needs_relations: ClassVar[bool] = False
    shows_ratings: ClassVar[bool] = True  # to the vectors while they train
    sweeps: ClassVar[bool] = True  # has steps to take in an epoch of GloVe

    @abstractmethod
    def __init__(self, lexicon: Lexicon | None, relations: Relations | None, words: Sequence[Hashable]) -> None: ...

    @staticmethod
    @abstractmethod
    def obstacle(network: Network) -> str | None:
        """Why the objective cannot act on this network and what to change, or None if it can."""

    @staticmethod
    @abstractmethod
    def check_weight(weight: float) -> None:
        """Raise ValueError for a weight outside the objective's range."""

    @staticmethod
    def corpus_weight(weight: float) -> float:
        """What multiplies the corpus's own loss."""
        return 1

    def targets(self, layers: Layers, weight: float) -> Targets | None:
        """The objective's step inside the kernel of Word2Vec and Doc2Vec, if it has one."""
        return None

    def sweep(self, factors: Factors, weight: float, alpha: float, random: np.random.Generator) -> float:
        """Take the objective's steps for one epoch of GloVe, and return their mean loss."""
        raise NotImplementedError

    def finish(
        self, wv: KeyedVectors, other_views: Sequence[NDArray[np.float32]], weight: float, near_documents: bool = False
    ) -> Overwritten | None:
        """Change the trained vectors, if the objective does so, and return what undoes that.

        With `near_documents`, words must stay near the documents that they share a space with.
        """
        return None
