"""The one loop over epochs, with its callbacks and checkpoints, and how to take it up again."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from gensim.models.callbacks import CallbackAny2Vec

from ..atomic import check_writable
from ..objectives import Objective
from .rating import Rating
from .saving import Saving, absolute

Callbacks = Sequence[CallbackAny2Vec]


class Resumable(Saving, Rating):
    # The latest call of `train`: its settings, "epochs", and how many of them are "done".
    _run: dict[str, Any] | None = None

    def _set_checkpoint(self, checkpoint: str | os.PathLike[str] | None) -> None:
        self.checkpoint = None if checkpoint is None else absolute(checkpoint)
        self._check_checkpoint()

    def _check_checkpoint(self, corpus_file: Any = None) -> None:
        if self.checkpoint is not None:
            check_writable(self.checkpoint)
            if isinstance(corpus_file, str | os.PathLike) and absolute(corpus_file) == absolute(self.checkpoint):
                raise ValueError(f"the checkpoint would overwrite the corpus, {corpus_file}")

    def _epochs_left(self) -> int:
        if self._run is None:
            raise RuntimeError("there is no run to resume: this model has not trained since its vocabulary was built")
        return int(self._run["epochs"] - self._run["done"])

    def _check_same_file(self, size: int) -> None:
        """`size` is a count of what the corpus file gave. Only an iterable may differ from epoch to epoch."""
        if self._run and self._run.setdefault("file_size", size) != size:
            raise ValueError("the corpus file is not the one that this run began with, or it has changed")

    def _share_done(self) -> float:
        return float(self._run["done"] / self._run["epochs"]) if self._run else 0

    def _computes_loss(self) -> bool:
        return bool(self._run and self._run["compute_loss"])

    def _begin(self, callbacks: Callbacks) -> Objective | None:
        self._unfinish()
        for callback in callbacks:
            callback.on_train_begin(self)
        return self._index_objective()

    def _each_epoch(self, train: Callable[[int], None], objective: Objective | None, callbacks: Callbacks) -> None:
        run = self._run
        assert run is not None
        for epoch in range(run["done"], run["epochs"]):
            for callback in callbacks:
                callback.on_epoch_begin(self)
            train(epoch)
            if is_last := epoch + 1 == run["epochs"]:
                self._finish(objective)
                self.train_count += 1
            run["done"] = epoch + 1
            try:
                for callback in callbacks:
                    callback.on_epoch_end(self)
            finally:  # after the callbacks, which may change the model or raise to stop early
                if self.checkpoint is not None:
                    self._save(self.checkpoint, not is_last)


def sort_corpus(corpus: Any, corpus_file: Any) -> tuple[Any, Any]:
    """`resume` takes a path in either place."""
    return (None, corpus) if isinstance(corpus, str | os.PathLike) and corpus_file is None else (corpus, corpus_file)
