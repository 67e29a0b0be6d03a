"""gensim's `train`, on this package's readers, threads and kernels."""

import copy
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import AbstractContextManager, closing, contextmanager
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..kernels.targets import NegativeSampling, Targets
from ..objectives import Layers, Objective
from ..training.epoch import Reader, Schedule, Tally, check_not_diverged, run_epoch
from ..training.files import CorpusFile
from ..training.progress import Progress
from ..training.threads import Workers
from ..training.trainer import Trainer
from .arrays import KEEP_ALWAYS, check_tree, checked, noise_frequencies, path_vectors, tree_targets
from .checks import ONE_PASS_ADVICE, check_corpus, check_settings
from .runs import Callbacks, Resumable, sort_corpus
from .vocabulary import Vocabulary

Model = TypeVar("Model", bound="Training")
Pass = Callable[[Objective | None, Schedule, int, Progress], Tally]  # trains one epoch in place, from a seed


class Training(Resumable, Vocabulary):
    """What Word2Vec and Doc2Vec share. Each supplies its network, reader and trainer."""

    alpha: float
    min_alpha: float

    def _reader(self, corpus_iterable: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        raise NotImplementedError

    def _training_reader(self, corpus_iterable: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        return self._reader(corpus_iterable, corpus_file, passes)

    def _trainer(self, objective: Objective | None, compute_loss: bool) -> Trainer:
        raise NotImplementedError

    def _adopt(self) -> None:
        self._set_added(lexicon=None, objective="propagate", affect_weight=None, relations=None, progress=None)
        self.compute_loss: bool = getattr(self, "compute_loss", False)  # gensim's oldest files lack it

    def prepare_weights(self, update: bool = False) -> None:
        super().prepare_weights(update=update)
        self._run = None
        self._settle_affect()

    def train(
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        total_examples: int | None = None,
        total_words: int | None = None,
        epochs: int | None = None,
        start_alpha: float | None = None,
        end_alpha: float | None = None,
        word_count: int = 0,
        queue_factor: int = 2,
        report_delay: float = 1.0,
        compute_loss: bool | None = None,
        callbacks: Callbacks = (),
    ) -> tuple[int, int]:
        """Train as gensim's `train` does, and return the words trained on and the words read.

        `compute_loss` defaults to the constructor's. `word_count` has no effect, as in gensim.
        Raises FloatingPointError if training diverges.
        """
        alpha = self.alpha if start_alpha is None else start_alpha
        min_alpha = self.min_alpha if end_alpha is None else end_alpha
        check_settings(vars(self) | {"alpha": alpha, "min_alpha": min_alpha})
        self._check_corpus_sanity(corpus_iterable, corpus_file, passes=epochs or 1)
        self.alpha, self.min_alpha = alpha, min_alpha
        self._check_training_sanity(epochs=epochs, total_examples=total_examples, total_words=total_words)
        assert epochs is not None
        self._weights()
        self._start_run(epochs, total_examples, total_words, compute_loss)
        passes = self._local_passes(corpus_iterable, corpus_file, queue_factor)
        return self._continue_run(passes, report_delay, callbacks)

    def resume(
        self: Model, corpus_iterable: Any = None, corpus_file: CorpusFile | None = None, *, callbacks: Callbacks = ()
    ) -> Model:
        """Finish a stopped run on the same corpus, from its last whole epoch, and return the model.

        Callbacks are not saved, so pass them again. A finished run stays as it is.
        """
        corpus_iterable, corpus_file = sort_corpus(corpus_iterable, corpus_file)
        if epochs := self._epochs_left():
            check_settings(vars(self))
            self._check_corpus_sanity(corpus_iterable, corpus_file, passes=epochs)
            self._weights()
            self._continue_run(self._local_passes(corpus_iterable, corpus_file), 1.0, callbacks)
        return self

    def _start_run(self, epochs: int, texts: int | None, words: int | None, compute_loss: bool | None) -> None:
        compute_loss = self.compute_loss if compute_loss is None else compute_loss
        self._run = {"done": 0, "epochs": epochs, "texts": texts, "words": words, "compute_loss": compute_loss}
        self.epochs, self.running_training_loss = epochs, 0.0
        self.add_lifecycle_event("train", msg=f"{self} with {self.workers} workers, lexicon={self.lexicon}")

    def _continue_run(
        self, passes: AbstractContextManager[Pass], report_delay: float, callbacks: Callbacks
    ) -> tuple[int, int]:
        run, objective = self._run, self._begin(callbacks)
        assert run is not None
        started, tallies = perf_counter(), list[Tally]()
        with passes as one_pass, closing(Progress(self.progress, report_delay, done=self._share_done())) as progress:

            def train(epoch: int) -> None:
                # Read afresh, because callbacks may change the learning rate.
                schedule = Schedule(epoch, run["epochs"], self.alpha, self.min_alpha, run["texts"], run["words"])
                tallies.append(self._run_epoch(one_pass, objective, schedule, progress))

            self._each_epoch(train, objective, callbacks)

        total = sum(tallies, Tally())
        self._log_train_end(total.words, total.kept_words, perf_counter() - started, total.batches)
        for callback in callbacks:
            callback.on_train_end(self)
        return total.kept_words, total.words

    @contextmanager
    def _local_passes(self, texts: Any, corpus_file: CorpusFile | None, queue_factor: int = 2) -> Iterator[Pass]:
        with (
            closing(self._training_reader(texts, corpus_file, self._epochs_left())) as reader,
            Workers(self.workers, queue_factor) as workers,
        ):

            def one_pass(objective: Objective | None, schedule: Schedule, seed: int, progress: Progress) -> Tally:
                weights = list(self._weights().values())  # afresh, because callbacks may replace an array
                trainer = self._trainer(objective, self._computes_loss())
                tally = run_epoch(trainer, weights, reader.batches(workers), schedule, seed, workers, progress)
                if not tally.texts and (schedule.total_texts or schedule.total_words) and _may_be_spent(texts):
                    raise TypeError(f"the corpus gave no text in epoch {schedule.epoch + 1}. {ONE_PASS_ADVICE}")
                if corpus_file is not None:
                    self._check_same_file(tally.words)
                return tally

            yield one_pass

    def predict_output_word(self, context_words_list: Sequence[Any], topn: int = 10) -> Any:
        """As in gensim."""
        return super(Training, self._as_trained()).predict_output_word(context_words_list, topn)

    def score(self, *args: Any, **kwargs: Any) -> Any:
        """As in gensim."""
        check_not_diverged(self._weights(frozen=True).values())  # gensim's kernel takes the arrays on trust
        if self.hs:
            check_tree(self.wv)
        return super(Training, self._as_trained()).score(*args, **kwargs)

    def _as_trained(self: Model) -> Model:
        """A shallow copy whose word vectors fit the output layer."""
        model = copy.copy(self)
        model.wv = copy.copy(self.wv)
        model.wv.vectors, model._overwritten = self._corpus_vectors(), None
        return model

    def _other_views(self) -> list[NDArray[np.float32]]:
        network = self._network()
        if not network.has_output_vectors:
            return [] if network.trains_words else [path_vectors(self.syn1, self.wv.expandos)]
        return [self.syn1neg] if network.one_width else []

    def _run_epoch(self, one_pass: Pass, objective: Objective | None, schedule: Schedule, progress: Progress) -> Tally:
        started = perf_counter()
        try:
            tally = one_pass(objective, schedule, int.from_bytes(self.random.bytes(8), "big"), progress)
        finally:
            self._clear_post_train()  # the vectors have moved, so cached norms are stale
        seconds = perf_counter() - started
        self.total_train_time += seconds
        self.min_alpha_yet_reached = float(schedule.alpha(schedule.share(tally.texts, tally.words)))
        totals = (tally.texts, schedule.total_texts, tally.words, schedule.total_words)
        self._log_epoch_end(schedule.epoch, *totals, tally.kept_words, seconds, is_corpus_file_mode=False)
        if self._computes_loss():
            self._record_losses(tally.terms, np.broadcast_to(tally.losses, (len(tally.terms), 2)))
        return tally

    def _record_losses(self, terms: Sequence[str], rows: NDArray[np.float64]) -> None:
        means = dict.fromkeys(terms, 0.0)
        for term, (total, count) in zip(terms, rows.tolist(), strict=True):
            means[term] += total / max(count, 1)
            if term == "corpus":
                self.running_training_loss += total
        self.losses.append(means)

    def _check_corpus_sanity(self, corpus_iterable: Any = None, corpus_file: Any = None, passes: int = 1) -> None:
        check_corpus(corpus_iterable, corpus_file, passes)
        self._check_checkpoint(corpus_file)

    def _matrices(self, frozen: bool) -> dict[str, tuple[Any, tuple[int, int]]]:
        """Each matrix that the kernel uses, with the shape that it should have."""
        outputs = [name for name, used in (("syn1", self.hs), ("syn1neg", self.negative)) if used]
        matrices = {name: (getattr(self, name, None), (len(self.wv), self.layer1_size)) for name in outputs}
        return {"wv.vectors": (self.wv.vectors, (len(self.wv), self.vector_size)), **matrices}

    def _weights(self, frozen: bool = False) -> dict[str, NDArray[np.float32]]:
        return {name: checked(matrix, name, shape, frozen) for name, (matrix, shape) in self._matrices(frozen).items()}

    def _layout(self) -> str:
        return "apart" if self.sg else "mean" if self.cbow_mean else "sum"

    def _keep(self) -> NDArray[np.uint32]:
        return np.asarray(self.wv.expandos["sample_int"]) if self.sample else np.full(len(self.wv), KEEP_ALWAYS)

    def _sources(self, objective: Objective | None) -> list[tuple[str, Targets]]:
        """What each word trains against, with the name of its term."""
        sources = []
        if self.hs:
            sources.append(("corpus", tree_targets(self.syn1, self.wv.expandos)))
        if self.negative:
            frequencies = noise_frequencies(self.wv.expandos["count"], self.ns_exponent)
            sources.append(("corpus", noise := NegativeSampling(self.syn1neg, frequencies, self.negative)))
        for _, targets in sources:
            targets.gain = self._corpus_weight()
        if objective and self.negative:
            locks = np.require(self.wv.vectors_lockf, np.float32, ["C", "A"])
            layers = Layers(self._network(), self.wv.vectors, locks, self.syn1neg, noise)
            if own_targets := objective.targets(layers, self.affect_weight):
                sources.append((objective.name, own_targets))
        return sources


def _may_be_spent(corpus: Any) -> bool:
    return corpus is not None and not isinstance(corpus, Sized)
