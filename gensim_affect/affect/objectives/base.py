"""What a model needs of an objective, and what it tells one about itself."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import ClassVar

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ...glove.factors import Factors
from ...kernels.targets import Targets
from ...lexicon import Lexicon
from ...lexicon.relations import Relations
from ...training.network import Architecture, Layers
from ..retrofit import Retrofit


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

    @classmethod
    def check_compatible(cls, architecture: Architecture) -> None:
        """Raise ValueError, saying what to change, if the objective cannot act on this architecture."""
        if not architecture.has_output_vectors:
            raise ValueError(
                f"objective={cls.name!r} cannot act: it needs an output vector for each word, which hierarchical "
                "softmax lacks; set negative above 0"
            )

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
    ) -> Retrofit | None:
        """Change the trained vectors, if the objective does so, and return what undoes that.

        With `near_documents`, words must stay near the documents that they share a space with.
        """
        return None
