"""What Doc2Vec keeps ready between calls of ``infer_vector``, since building a kernel takes longer than a text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gensim.models import KeyedVectors

from ..affect.documents import DocumentRetrofit
from ..affect.retrofit import Retrofit
from ..affect.space import Floats
from ..corpus.batches import Batch
from ..kernels.rows import Hashes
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
            self.hashes = Hashes(wv.vectors)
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
            if self.plain is not None and self.retrofit and self.hashes.any_changed(batch.tokens, self.network.pad_row):
                self.plain[:] = self.retrofit.plain_vectors(self.wv)
                self.hashes = Hashes(self.wv.vectors)
            yield batch

    def write_ratings(self, batch: Batch, vectors: Floats) -> None:
        """Give a batch's inferred vectors the affect that the trained ones have."""
        if self.documents and self.scorer:
            self.documents.write_ratings(vectors, self.scorer(batch))
