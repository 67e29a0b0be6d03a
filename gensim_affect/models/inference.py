"""What Doc2Vec keeps ready between calls of ``infer_vector``, since building a kernel takes longer than a text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..affect.documents import DocumentRetrofit
from ..affect.retrofit import Retrofit
from ..affect.space import Floats, chunks
from ..corpus.batches import Batch
from ..sentiment.tags import BatchScorer
from ..training.network import NetworkSpec


class FrozenNetwork:
    """A kernel that changes nothing in the model, and sees every edit of its vectors.

    It reads the model's own arrays. Only where affect has moved word vectors that it needs does it hold a plain copy.
    """

    def __init__(
        self, network: NetworkSpec, wv: KeyedVectors, retrofit: Retrofit | None, documents: DocumentRetrofit | None
    ) -> None:
        self.network = network
        self.wv = wv
        self.words = wv.index_to_key
        self.retrofit = retrofit
        self.documents = documents
        self.scorer = BatchScorer(documents.lexicon, wv.index_to_key) if documents else None
        self.plain = None
        if retrofit and network.layout != "apart":
            self.multipliers = np.random.default_rng(0).integers(2**63, size=wv.vectors.shape[1], dtype=np.uint64)
            self.hashes = self._hashes_of_all()
            self.plain = retrofit.plain_vectors(wv)
            network = replace(network, matrices=network.matrices | {"input": self.plain})
        self.trainer = network.trainer(frozen=True)

    def is_for(
        self, network: NetworkSpec, wv: KeyedVectors, retrofit: Retrofit | None, documents: DocumentRetrofit | None
    ) -> bool:
        has_same_words = wv is self.wv and wv.index_to_key is self.words
        has_same_affect = retrofit is self.retrofit and documents is self.documents
        return has_same_words and has_same_affect and network.is_same(self.network)

    def up_to_date(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """The batches. Before each, the plain copy is made afresh if one of its words has been edited."""
        for batch in batches:
            if self.plain is not None and self.retrofit:
                rows = np.append(batch.tokens, self.network.pad_row)
                rows = rows[(rows >= 0) & (rows < len(self.plain))]
                if len(rows) > len(self.plain):
                    rows = np.unique(rows)
                if (self._hashes(self.wv.vectors[rows]) != self.hashes[rows]).any():
                    self.plain[:] = self.retrofit.plain_vectors(self.wv)
                    self.hashes = self._hashes_of_all()
            yield batch

    def write_ratings(self, batch: Batch, vectors: Floats) -> None:
        """Give a batch's inferred vectors the affect that the trained ones have."""
        if self.documents and self.scorer:
            self.documents.write_ratings(vectors, self.scorer(batch))

    def _hashes(self, vectors: Floats) -> NDArray[np.uint64]:
        return np.asarray(vectors.view(np.uint32) @ self.multipliers)

    def _hashes_of_all(self) -> NDArray[np.uint64]:
        return np.concatenate([self._hashes(self.wv.vectors[part]) for part in chunks(len(self.wv))])
