"""GloVe, in gensim's idiom."""

import logging
import math
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

import numpy as np
from gensim.utils import SaveLoad
from numpy.typing import NDArray

from ..objectives import Network, Objective
from ..training.counting import Budget
from ..training.factors import CellPass, CellTrainer, Factors, Fitting, aligned
from ..training.files import CorpusFile, FilePath
from ..training.iterables import Texts, TrimRule
from ..training.matrices import Counted
from ..training.progress import Progress
from ..training.threads import Workers, worker_count
from .arrays import checked
from .checks import check_settings
from .cooccurrences import MEMORY_MB, Cooccurrences, check_window, count_pairs
from .glove_vocabulary import GloVeVocabulary, check_source
from .runs import Callbacks, sort_corpus

logger = logging.getLogger(__name__)


class GloVe(GloVeVocabulary, SaveLoad):
    """Pennington, Socher and Manning's GloVe, with vectors that know affect.

    Give `sentences`, `corpus_file` or `cooccurrences` to train at once; or call `build_vocab` and
    `train`. Arguments that :class:`Word2Vec` also has mean the same.

    Parameters
    ----------
    x_max, power
        A cell with count x has the weight ``min(x / x_max, 1) ** power``.
    alpha
        AdaGrad's learning rate.
    cooccurrences
        :class:`Cooccurrences` to train on in place of a corpus. They bring their own window and vocabulary.
    memory_mb
        What counting and the counts may take. Past it they go to temporary files.

    Attributes
    ----------
    wv
        Word and context vectors summed, as gensim's own ``KeyedVectors``.
    """

    __module__ = "gensim_affect"  # saved models name the public path, so that modules can move
    _stock_class = SaveLoad

    def __init__(
        self,
        sentences: Texts | None = None,
        corpus_file: CorpusFile | None = None,
        vector_size: int = 100,
        window: int = 10,
        min_count: int = 5,
        epochs: int = 15,
        workers: int = 3,
        seed: int = 1,
        x_max: float = 10,
        *,
        alpha: float = 0.05,
        power: float = 0.75,
        max_final_vocab: int | None = None,
        trim_rule: TrimRule | None = None,
        memory_mb: float = MEMORY_MB,
        cooccurrences: Cooccurrences | None = None,
        compute_loss: bool = True,
        callbacks: Callbacks = (),
        lexicon: Any = "auto",
        objective: str = "propagate",
        affect_weight: float | None = None,
        relations: Any = "auto",
        progress: bool | None = None,
        checkpoint: FilePath | None = None,
    ) -> None:
        self.vector_size, self.window, self.min_count, self.epochs = vector_size, window, min_count, epochs
        self.workers, self.seed, self.x_max, self.alpha, self.power = worker_count(workers), seed, x_max, alpha, power
        self.max_final_vocab, self.memory_mb, self.compute_loss = max_final_vocab, memory_mb, compute_loss
        _check(vars(self))
        self._set_added(lexicon, objective, affect_weight, relations, progress)
        self._set_checkpoint(checkpoint)
        self.corpus_count = self.corpus_total_words = 0
        self._forget_words()
        if sentences is not None or corpus_file is not None or cooccurrences is not None:
            check_source(sentences, corpus_file, cooccurrences, passes=2)
            self.build_vocab(sentences, corpus_file, trim_rule=trim_rule, cooccurrences=cooccurrences)
            self.train(sentences, corpus_file, callbacks=callbacks, cooccurrences=cooccurrences)

    @property
    def word_vectors(self) -> NDArray[np.float32]:
        return self.factors[:, 0, 0, : self.vector_size]

    @property
    def context_vectors(self) -> NDArray[np.float32]:
        return self.factors[:, 1, 0, : self.vector_size]

    def train(
        self,
        corpus_iterable: Texts | None = None,
        corpus_file: CorpusFile | None = None,
        total_examples: int | None = None,
        total_words: int | None = None,
        epochs: int | None = None,
        *,
        cooccurrences: Cooccurrences | None = None,
        compute_loss: bool | None = None,
        callbacks: Callbacks = (),
    ) -> None:
        """Count the corpus's co-occurrences, unless they are given, and train on them.

        `epochs` and `compute_loss` default to the constructor's. The totals are gensim's, and are not needed.
        Raises FloatingPointError if training diverges; `wv` then keeps the last sound epoch's vectors.
        """
        epochs = self.epochs if epochs is None else epochs
        _check(vars(self) | {"epochs": epochs})
        if not len(self.wv):
            raise RuntimeError("you must first build vocabulary before training the model")
        with self._local_pass(corpus_iterable, corpus_file, cooccurrences) as one_pass:
            self._start_run(epochs, compute_loss)
            if corpus_file is not None:
                self._check_same_file(len(one_pass.cells))
            self._continue_run(one_pass, callbacks)

    def resume(
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        *,
        cooccurrences: Cooccurrences | None = None,
        callbacks: Callbacks = (),
    ) -> "GloVe":
        """As in Word2Vec. The corpus is counted again, unless its `cooccurrences` are given."""
        if isinstance(corpus_iterable, Cooccurrences) and cooccurrences is None:
            corpus_iterable, cooccurrences = None, corpus_iterable
        if self._epochs_left():
            _check(vars(self))
            corpus_iterable, corpus_file = sort_corpus(corpus_iterable, corpus_file)
            with self._local_pass(corpus_iterable, corpus_file, cooccurrences) as one_pass:
                if corpus_file is not None:
                    self._check_same_file(len(one_pass.cells))
                self._continue_run(one_pass, callbacks)
        return self

    @contextmanager
    def _local_pass(self, texts: Any, corpus_file: Any, cooccurrences: Cooccurrences | None) -> Iterator[CellTrainer]:
        check_source(texts, corpus_file, cooccurrences, passes=1)
        self._check_checkpoint(corpus_file)
        self._factors()
        with ExitStack() as stack:
            if cooccurrences is None:
                budget, words = Budget.of(self.memory_mb), self._word_counts()
                counted = count_pairs(texts, corpus_file, words, self.window, budget, self.workers, self.progress)
                stack.callback(counted.cells.close)
            else:
                counted = cooccurrences._counted
            workers = stack.enter_context(Workers(self.workers))
            yield CellTrainer(counted.cells, counted.mirrored, self._rows_of(counted), workers)

    def _start_run(self, epochs: int, compute_loss: bool | None) -> None:
        compute_loss = self.compute_loss if compute_loss is None else compute_loss
        self._run, self.epochs = {"done": 0, "epochs": epochs, "compute_loss": compute_loss}, epochs
        self.add_lifecycle_event("train", msg=f"{self} for {epochs} epochs, lexicon={self.lexicon}")

    def _continue_run(self, one_pass: CellPass, callbacks: Callbacks) -> None:
        objective = self._begin(callbacks)
        with closing(Progress(self.progress, 1, unit="cells", done=self._share_done())) as progress:
            self._each_epoch(partial(self._run_epoch, one_pass, objective, progress), objective, callbacks)
        for callback in callbacks:
            callback.on_train_end(self)

    def to_gensim(self) -> Any:
        raise ValueError("gensim has no GloVe model. Save model.wv, which is its own KeyedVectors")

    def __str__(self) -> str:
        return f"GloVe<vocab={len(self.wv)}, vector_size={self.vector_size}, alpha={self.alpha}>"

    def _network(self) -> Network:
        return Network(has_output_vectors=True)

    def _rows_of(self, counted: Counted) -> NDArray[np.int32] | None:
        if not len(counted.cells):
            raise ValueError("the co-occurrence matrix has no count above 0, so there is nothing to train on")
        if counted.words == self.wv.index_to_key:
            return None
        rows = np.array([self.wv.key_to_index.get(word, -1) for word in counted.words], dtype=np.int32)
        if not any(((rows[block["row"]] >= 0) & (rows[block["column"]] >= 0)).any() for block in counted.cells):
            raise ValueError("the co-occurrences hold no pair of this model's words: use build_vocab(update=True)")
        return rows

    def _factors(self) -> Factors:
        checked(self.wv.vectors, "wv.vectors", (len(self.wv), self.vector_size), frozen=False)
        if len(self.factors) != len(self.wv):
            raise ValueError("wv has gained or lost words: add words with build_vocab(update=True)")
        if not (self.factors.flags.writeable and self.biases.flags.writeable):
            raise ValueError("the model is read-only, as after load(path, mmap='r'). To train, load without mmap")
        self.factors, self.biases = aligned(self.factors), np.require(self.biases, requirements="A")
        return Factors(self.factors, self.biases, self.wv.vectors_lockf, self.vector_size)

    def _run_epoch(self, one_pass: CellPass, objective: Objective | None, progress: Progress, epoch: int) -> None:
        _check(vars(self))  # callbacks may change settings
        factors, random = self._factors(), self._random(self.epochs_done, 0)
        factors.move_sums_to(self.wv.vectors)  # the user may have edited them
        losses = {"corpus": 0.0}

        def advance(cells: int, share: float) -> None:
            progress.advance(cells, (epoch + share) / self.epochs)

        def sweep() -> None:
            assert objective
            losses[objective.name] = objective.sweep(factors, self.affect_weight, self.alpha, random)

        fitting = Fitting(self.x_max, self.power, self.alpha * self._corpus_weight())
        halfway = sweep if objective and objective.sweeps else None
        losses["corpus"] = one_pass(factors, fitting, random, advance, halfway)
        np.copyto(self.wv.vectors, factors.sums(), where=factors.locks[:, None] != 0)
        self.wv.norms = None
        self.epochs_done += 1
        logger.info("epoch %i of %i: mean losses %s", epoch + 1, self.epochs, losses)
        if self._computes_loss():
            self.losses.append(losses)


def _check(settings: Mapping[str, Any]) -> None:
    check_settings(settings)
    check_window(settings["window"])
    Budget.of(settings["memory_mb"])
    if settings["epochs"] < 1:
        raise ValueError(f"epochs must be at least 1, not {settings['epochs']}")
    if not (0 < settings["x_max"] < math.inf and 0 <= settings["power"] < math.inf):
        raise ValueError("x_max must be above 0, power must be at least 0, and both must be finite")
