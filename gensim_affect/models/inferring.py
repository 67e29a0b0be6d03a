"""Doc2Vec's vectors for new texts."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..affect.documents import write_ratings
from ..objectives import Objective
from ..sentiment.tags import BatchScorer
from ..training.batches import Batch
from ..training.inference import Inference, text_batches
from ..training.threads import worker_count
from ..training.trainer import Trainer
from .checks import check_settings
from .document_affect import DocumentAffect

KERNEL_SETTINGS = ("sample", "window", "shrink_windows", "negative", "ns_exponent", "cbow_mean", "cosine_scale")

# Building a kernel takes longer than inferring a text. It is kept outside the model, which inference must not change.
_frozen_trainers: "WeakKeyDictionary[Inferring, tuple[Any, Any, Any]]" = WeakKeyDictionary()


class Inferring(DocumentAffect):
    def _trainer(self, objective: Objective | None, compute_loss: bool, frozen: bool = False) -> Trainer:
        raise NotImplementedError

    def prepare_weights(self, update: bool = False) -> None:
        _frozen_trainers.pop(self, None)  # an update changes the counts in place
        super().prepare_weights(update=update)

    def infer_vector(
        self,
        doc_words: Sequence[Hashable],
        alpha: float | None = None,
        min_alpha: float | None = None,
        epochs: int | None = None,
    ) -> NDArray[np.float32]:
        """A vector for a new text: the same every time, and zeros if the model knows none of its words."""
        vector: NDArray[np.float32] = self.infer_vectors([doc_words], alpha, min_alpha, epochs, workers=1)[0]
        return vector

    def infer_vectors(
        self,
        texts: Iterable[Sequence[Hashable]],
        alpha: float | None = None,
        min_alpha: float | None = None,
        epochs: int | None = None,
        workers: int | None = None,
    ) -> NDArray[np.float32]:
        """A row for each token list, identical to `infer_vector` of it. Arguments default to the model's."""
        return self._infer(texts, alpha, min_alpha, epochs, workers, with_affect=True)

    def _infer(
        self,
        texts: Iterable[Sequence[Hashable]],
        alpha: float | None = None,
        min_alpha: float | None = None,
        epochs: int | None = None,
        workers: int | None = None,
        *,
        with_affect: bool,
    ) -> NDArray[np.float32]:
        alpha = self.alpha if alpha is None else alpha
        min_alpha = self.min_alpha if min_alpha is None else min_alpha
        epochs = self.epochs if epochs is None else epochs
        check_settings({"alpha": alpha, "min_alpha": min_alpha})
        if epochs < 1:
            raise ValueError(f"epochs must be at least 1, not {epochs}")
        if not len(self.wv.vectors):
            raise RuntimeError("build the vocabulary and train the model before inferring vectors")
        # The middle of each epoch's rates in training, so that inferred and trained vectors are alike.
        alphas = [alpha + (min_alpha - alpha) * (epoch + 0.5) / epochs for epoch in range(epochs)]
        tags_each = self.dm_tag_count if self._layout() == "concat" else 1
        trainer, scorer = self._frozen_trainer()
        fitted = self._document_overwritten

        def finish(batch: Batch, vectors: NDArray[np.float32]) -> None:
            if with_affect and scorer and fitted:
                write_ratings(vectors, scorer(batch), fitted)

        inference = Inference(trainer, self.vector_size, tags_each, self.seed, alphas, finish)
        threads = worker_count(self.workers if workers is None else workers)
        return inference.vectors(text_batches(texts, self.wv.key_to_index), threads)

    def _frozen_trainer(self) -> tuple[Trainer, BatchScorer | None]:
        weights = self._weights(frozen=True).values()
        arrays = [*weights, self._overwritten, self._document_overwritten]
        places = [(matrix.ctypes.data, matrix.shape) for matrix in weights]  # resizing moves an array and keeps its id
        settings = [getattr(self, name) for name in KERNEL_SETTINGS]
        state = (list(map(id, arrays)), places, self._corpus_weight(), settings)
        cached = _frozen_trainers.get(self)
        if cached is None or cached[0] != state:
            trainer = self._as_trained()._trainer(None, compute_loss=False, frozen=True)
            scorer = None
            if self._document_overwritten and self.lexicon is not None:
                scorer = BatchScorer(self.lexicon, self.wv.index_to_key)
            cached = (state, (trainer, scorer), arrays)  # the arrays are held, so that their ids are not reused
            _frozen_trainers[self] = cached
        return cached[1]
