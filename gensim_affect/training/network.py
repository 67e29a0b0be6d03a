"""A model's matrices and settings as the kernels need them. It is all that a back end knows of a model."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..corpus.ngrams import NgramIndex
from ..kernels.kept import Sampler
from ..kernels.rows import Rows, address_of
from ..kernels.subwords import Subwords
from ..kernels.targets import NegativeSampling, Targets, WeightedRows
from ..kernels.windows import WindowKernel
from .trainer import Trainer

KEEP_ALWAYS = np.uint32(2**32 - 1)

Floats = NDArray[np.float32]


class Architecture(NamedTuple):
    """The traits of a model that decide whether an objective can act on it, and how."""

    has_output_vectors: bool  # one for each word, which hierarchical softmax lacks
    trains_words: bool = True  # DBOW alone leaves the input vectors of words untrained
    one_width: bool = True  # output vectors are as wide as input vectors
    words_near_documents: bool = False  # users search one kind of vector with the other, as Top2Vec does
    has_subwords: bool = False  # a word's input is made of many rows


class Layers(NamedTuple):
    """What an objective's step may train."""

    architecture: Architecture
    inputs: Floats
    locks: Floats
    outputs: Floats
    noise: Targets  # the step's negative samples


class Term(Protocol):
    """A term of the loss beside the corpus's own."""

    name: ClassVar[str]

    def targets(self, layers: Layers, weight: float) -> Targets | None: ...


@dataclass(slots=True)
class NetworkSpec:
    """It refers to a model's arrays and copies none, so it is quick to make.

    `matrices` are named by role: "input" has the words' vectors, "tree" the nodes of hierarchical softmax, "output" the
    words' output vectors for negative sampling, "document" the tags' vectors, and "ngram" the n-grams' output vectors.
    """

    matrices: dict[str, Floats]
    architecture: Architecture
    layout: str  # see WindowKernel
    window: int
    shrink_windows: bool
    negative: int
    ns_exponent: float
    counts: NDArray[Any]
    thresholds: NDArray[Any] | None  # of subsampling, as Sampler takes them; None keeps every word
    input_locks: NDArray[Any]
    points: NDArray[Any] | None  # each word's nodes in the Huffman tree
    codes: NDArray[Any] | None  # and the branch that it takes at each
    corpus_weight: float
    affect_weight: float
    document_locks: NDArray[Any] | None = None
    pad_row: int = 0
    cosine_scale: float = 0
    longest_ngram: int = 1
    ngram_keys: NDArray[np.uint64] | None = None
    ngram_counts: NDArray[np.int64] | None = None
    subwords: Subwords | None = None
    addresses: list[Any] = field(init=False)

    def __post_init__(self) -> None:
        # An array that is resized in place moves, and stays the same object.
        self.addresses = [(address_of(matrix), matrix.shape) for matrix in self.matrices.values()]

    def is_same(self, other: "NetworkSpec") -> bool:
        """Whether a trainer that was made from the other one does for this one too."""
        for ours, theirs in zip(compared_fields(self), compared_fields(other), strict=True):
            if ours is not theirs and (
                isinstance(ours, np.ndarray) or isinstance(theirs, np.ndarray) or ours != theirs
            ):
                return False
        return True

    def keep_thresholds(self) -> NDArray[Any]:
        if self.thresholds is None:
            return np.full(len(self.counts), KEEP_ALWAYS)
        return self.thresholds

    def path_matrix(self) -> Any:
        """Sparse, with a row for each word and a column for each node of the tree."""
        return csr_array(self._paths(), shape=(len(self.counts), len(self.counts)))

    def output_views(self) -> list[Floats]:
        """The matrices besides "input" that describe each word as a vector."""
        if self.architecture.has_output_vectors:
            return [self.matrices["output"]] if self.architecture.one_width else []
        if self.architecture.trains_words:
            return []
        # In place of an output vector, the direction that makes the word likelier.
        return [np.asarray(self.path_matrix() @ self.matrices["tree"])]

    def trainer(self, term: Term | None = None, compute_loss: bool = False, frozen: bool = False) -> Trainer:
        """A `frozen` one changes no matrix, and trains the document vectors that it is given."""
        inputs = self.matrices["input"]
        sources = self._word_sources(term)
        thresholds = self.keep_thresholds()
        ngrams = None
        if "ngram" in self.matrices:
            assert self.ngram_keys is not None
            assert self.ngram_counts is not None
            noise = self._noise(self.matrices["ngram"], self.ngram_counts)
            noise.first = len(inputs)
            sources.append(("ngrams", noise))
            thresholds = np.concatenate([thresholds, np.full(len(self.ngram_keys), KEEP_ALWAYS)])
            ngrams = NgramIndex(self.ngram_keys, self.longest_ngram, len(inputs))

        window = 0 if frozen and self.layout == "apart" else self.window
        kernel = WindowKernel(
            Rows(inputs, self.input_locks),
            Sampler(thresholds, len(inputs), window=window, shrink=self.shrink_windows),
            [targets for _, targets in sources],
            self.layout,
            pad=self.pad_row,
            compute_loss=compute_loss,
            frozen=frozen,
            subwords=self.subwords,
        )
        tags = None if self.document_locks is None else Rows(self.matrices["document"], self.document_locks)
        return Trainer(kernel, [name for name, _ in sources], tags, ngrams)

    def _word_sources(self, term: Term | None) -> list[tuple[str, Targets]]:
        """What each word trains against, with the name of its term of the loss."""
        sources: list[tuple[str, Targets]] = []
        if "tree" in self.matrices:
            signs, points, starts = self._paths()
            tree = WeightedRows(self.matrices["tree"], starts, points, signs, gain=self.corpus_weight)
            tree.busiest_last = True  # the root
            tree.cosine_scale = self.cosine_scale
            sources.append(("corpus", tree))
        if "output" not in self.matrices:
            return sources

        noise = self._noise(self.matrices["output"], self.counts)
        sources.append(("corpus", noise))
        if term:
            locks = np.require(self.input_locks, np.float32, ["C", "A"])
            layers = Layers(self.architecture, self.matrices["input"], locks, self.matrices["output"], noise)
            if targets := term.targets(layers, self.affect_weight):
                sources.append((term.name, targets))
        return sources

    def _noise(self, outputs: Floats, counts: NDArray[Any]) -> NegativeSampling:
        # Words that a user has added come last and have no count, so they must not change the draws.
        counted = 1 + np.flatnonzero(counts).max(initial=0)
        noise = NegativeSampling(outputs, noise_frequencies(counts[:counted], self.ns_exponent), self.negative)
        noise.gain = self.corpus_weight
        noise.cosine_scale = self.cosine_scale
        return noise

    def _paths(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Each word's path through gensim's Huffman tree, as in a CSR matrix. Code 0 is the positive class."""
        assert self.points is not None
        assert self.codes is not None
        signs = 1 - 2 * np.concatenate(self.codes).astype(np.float32)
        return signs, np.concatenate(self.points), np.cumsum([0, *map(len, self.points)])


# `addresses` stand for the matrices.
compared_fields = attrgetter(*(one.name for one in fields(NetworkSpec) if one.name != "matrices"))


def noise_frequencies(counts: NDArray[Any], exponent: float) -> NDArray[np.float64]:
    """Each word's count to this power. A word never seen is never noise, even for a negative power."""
    return np.asarray(np.power(counts, float(exponent), where=counts > 0, out=np.zeros(len(counts))))
