"""GloVe, in gensim's idiom."""

import logging
import math
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from gensim.utils import SaveLoad
from numpy.typing import NDArray

from ..affect.config import AffectConfig
from ..affect.objectives import Objective, ObjectiveName
from ..corpus.files import CorpusFile, FilePath
from ..corpus.iterables import Texts, TrimRule
from ..glove.counting import Budget
from ..glove.factors import CellBackend, CellTrainer, Factors, Fitting, aligned, new_factors
from ..glove.matrices import Counted
from ..lexicon.ratings import LexiconLike
from ..lexicon.relations import RelationsLike
from ..progress import Progress
from ..threads import Workers, worker_count
from ..training.network import Architecture
from ..training.run import TrainingRun
from .base import Callbacks, Model
from .checks import check_corpus, check_settings, checked_matrix, checked_per_word, corpus_and_file
from .cooccurrences import MEMORY_MB, Cooccurrences, check_window, count_pairs, frequent_words
from .fine_tuning import Pretrained, PretrainedLike
from .rows import moved_rows
from .transaction import Transaction
from .vocabulary import count_words

logger = logging.getLogger(__name__)

FINE_TUNING_RATE = 0.6  # AdaGrad starts with long steps, which cost pretrained vectors more than word2vec's do


class GloVe(Model, SaveLoad):
    """GloVe (Pennington, Socher & Manning 2014), with vectors that know affect.

    It minimises the sum of f(x_ij) (w_i . c_j + b_i + b_j - log x_ij)^2 over the co-occurrences x, by AdaGrad.

    Parameters
    ----------
    sentences : iterable of token lists, optional
        The corpus, which is read twice. Without a corpus or `cooccurrences`, call `build_vocab` and `train`.
    corpus_file : path or binary file, optional
        In place of `sentences`, and faster: UTF-8, with a text on each line and white space between tokens.
    vector_size : int, default=100
        Coordinates of a vector, at most 10,000.
    window : int, default=10
        Words of context on each side, at most 10,000.
    min_count : int, default=5
        Rarer words are left out.
    epochs : int, default=15
        Passes over the co-occurrences.
    workers : int, default=3
        Threads, or -1 for every core.
    seed : int, default=1
        With one worker, a seed repeats its vectors exactly.
    x_max : float, default=10
        A cell with the count x has the weight ``f(x) = min(x / x_max, 1) ** power``.
    alpha : float, default=0.05
        AdaGrad's learning rate.
    power : float, default=0.75
        See `x_max`.
    max_final_vocab : int, optional
        Only this many of the commonest words are kept.
    trim_rule : callable, optional
        ``trim_rule(word, count, min_count)`` gives gensim's ``RULE_KEEP``, ``RULE_DISCARD`` or ``RULE_DEFAULT``.
    memory_mb : float, default=2048
        What counting and the counts may take. Past it they go to temporary files.
    cooccurrences : Cooccurrences, optional
        Counts to train on in place of a corpus. They bring their own window and vocabulary.
    compute_loss : bool, default=True
        Whether to fill `losses`.
    callbacks : list of CallbackAny2Vec, optional
        Called around training and around each epoch.
    lexicon : str, path, dict, DataFrame, Lexicon or None, default="auto"
        "auto" is the default lexicon if the vocabulary is English, and otherwise none. None trains plain vectors.
    objective : {"propagate", "strength", "polarity", "synonyms"}, default="propagate"
        How the lexicon acts. All but the default come from the papers.
    affect_weight : float, optional
        The objective's weight. Unless given, it is 1 for "propagate", 0.12 for "polarity", and otherwise 2.
    relations : str, list of pairs, dict, WordNet reader or None, default="auto"
        Synonyms and antonyms. "auto" is "wordnet" if the vocabulary is English.
    progress : bool, optional
        Whether to show a progress bar. By default it shows on a terminal or in a notebook.
    checkpoint : path, optional
        Where to save the model after each epoch. ``GloVe.load(path).resume(corpus)`` finishes a run that was killed.
    pretrained : KeyedVectors or path, optional
        Vectors to start from and fine-tune, or their file. Unless `vector_size` is given, the model takes theirs.
    keep_pretrained : bool, default=False
        Whether the vocabulary also has the pretrained words that the corpus lacks.

    Attributes
    ----------
    wv : KeyedVectors
        Word and context vectors summed, in gensim's own class.
    losses : list of dict
        With `compute_loss`, the mean of each term of the loss in each epoch.

    Examples
    --------
    >>> GloVe([["good", "film"], ["awful", "film"]], min_count=1).wv["film"].shape
    (100,)
    """

    _stock_class = SaveLoad
    _progress_unit = "cells"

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
        lexicon: LexiconLike | None = "auto",
        objective: ObjectiveName = "propagate",
        affect_weight: float | None = None,
        relations: RelationsLike | None = "auto",
        progress: bool | None = None,
        checkpoint: FilePath | None = None,
        pretrained: PretrainedLike | None = None,
        keep_pretrained: bool = False,
    ) -> None:
        start, vector_size = Pretrained.with_size(pretrained, keep_pretrained, vector_size)
        self.vector_size = vector_size
        self.window = window
        self.min_count = min_count
        self.epochs = epochs
        self.workers = worker_count(workers)
        self.seed = seed
        self.x_max = x_max
        self.alpha = alpha
        self.power = power
        self.max_final_vocab = max_final_vocab
        self.memory_mb = memory_mb
        self.compute_loss = compute_loss
        _check_settings(vars(self))
        self._own(AffectConfig.of(lexicon, objective, affect_weight, relations), progress, checkpoint, start)
        self.corpus_count = 0
        self.corpus_total_words = 0
        self._forget_words()
        if sentences is not None or corpus_file is not None or cooccurrences is not None:
            _check_source(sentences, corpus_file, cooccurrences, passes=2)
            self.build_vocab(sentences, corpus_file, trim_rule=trim_rule, cooccurrences=cooccurrences)
            self.train(sentences, corpus_file, callbacks=callbacks, cooccurrences=cooccurrences)

    @property
    def word_vectors(self) -> NDArray[np.float32]:
        """The plain vectors w, a row for each word."""
        self._align_rows()
        return self.factors[:, 0, 0, : self.vector_size]

    @property
    def context_vectors(self) -> NDArray[np.float32]:
        """The plain vectors c, a row for each word."""
        self._align_rows()
        return self.factors[:, 1, 0, : self.vector_size]

    @property
    def architecture(self) -> Architecture:
        """The traits that decide which objectives can act on the model."""
        return Architecture(has_output_vectors=True)

    def word_counts(self) -> dict[Any, int]:
        """Each word's count.

        Returns
        -------
        dict
            In the order of `wv`.
        """
        if not len(self.wv):
            return {}
        self._align_rows()
        return dict(zip(self.wv.index_to_key, checked_per_word(self.wv, "count").tolist(), strict=True))

    def build_vocab(
        self,
        corpus_iterable: Texts | None = None,
        corpus_file: CorpusFile | None = None,
        update: bool = False,
        trim_rule: TrimRule | None = None,
        *,
        cooccurrences: Cooccurrences | None = None,
    ) -> None:
        """Count a corpus's words, and make a vector for each.

        Parameters
        ----------
        corpus_iterable : iterable of token lists, optional
        corpus_file : path or binary file, optional
        update : bool, default=False
            Whether to add the new words and keep what is trained.
        trim_rule : callable, optional
            As in the constructor.
        cooccurrences : Cooccurrences, optional
            In place of a corpus. All their words are taken, whatever `min_count` is.

        Examples
        --------
        >>> model = GloVe(min_count=1)
        >>> model.build_vocab([["good", "film"], ["awful", "film"]])
        >>> len(model.wv)
        3
        """
        _check_source(corpus_iterable, corpus_file, cooccurrences, passes=1)
        if cooccurrences is None:
            counts, words, texts = count_words(corpus_iterable, corpus_file, self.workers)
            self._take_words(counts, words, texts, update, self.min_count, trim_rule)
        else:
            counts = cooccurrences.word_counts
            self._take_words(counts, sum(counts.values()), 0, update, 0, trim_rule)

    def build_vocab_from_freq(
        self,
        word_freq: Mapping[Any, int],
        *,
        corpus_count: int | None = None,
        trim_rule: TrimRule | None = None,
        update: bool = False,
    ) -> None:
        """Make a vector for each word that is already counted.

        Parameters
        ----------
        word_freq : dict of word to count
        corpus_count : int, optional
            The corpus's number of texts, which is only recorded.
        trim_rule, update
            As in `build_vocab`.

        Examples
        --------
        >>> GloVe().build_vocab_from_freq({"good": 12, "film": 30})
        """
        self._take_words(word_freq, sum(word_freq.values()), corpus_count or 0, update, self.min_count, trim_rule)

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
        """Count a corpus's co-occurrences, unless they are given, and train on them.

        Parameters
        ----------
        corpus_iterable : iterable of token lists, optional
        corpus_file : path or binary file, optional
        total_examples, total_words : int, optional
            They are not needed, and are taken so that a call written for Word2Vec works.
        epochs : int, optional
            By default, the model's.
        cooccurrences : Cooccurrences, optional
            In place of a corpus.
        compute_loss : bool, optional
            By default, as the constructor was told.
        callbacks : list of CallbackAny2Vec, optional
            Called around training and around each epoch.

        Raises
        ------
        FloatingPointError
            If training diverges. `wv` then keeps the last sound epoch's vectors.

        Examples
        --------
        >>> texts = [["good", "film"], ["awful", "film"]]
        >>> GloVe(texts, min_count=1).train(texts, epochs=2)
        """
        epochs = self.epochs if epochs is None else epochs
        _check_settings(vars(self) | {"epochs": epochs})
        if not len(self.wv):
            raise RuntimeError("you must first build vocabulary before training the model")
        _check_source(corpus_iterable, corpus_file, cooccurrences, passes=1)
        run = TrainingRun(epochs, self.compute_loss if compute_loss is None else compute_loss)
        run.check_file(corpus_file)
        self.train_on(self._threads(corpus_iterable, corpus_file, cooccurrences), run, callbacks)

    def resume(
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        *,
        cooccurrences: Cooccurrences | None = None,
        callbacks: Callbacks = (),
    ) -> "GloVe":
        """Finish a stopped run from its last whole epoch. A finished run stays as it is.

        Parameters
        ----------
        corpus_iterable : iterable, path or Cooccurrences, optional
        corpus_file : path or binary file, optional
            The run's own corpus, which is counted again. A file that has changed is refused.
        cooccurrences : Cooccurrences, optional
            In place of the corpus.
        callbacks : list of CallbackAny2Vec, optional
            They are not saved, so pass them again.

        Returns
        -------
        GloVe
            This model.

        Examples
        --------
        >>> model = GloVe.load("run.model").resume("reviews.txt")
        """
        if isinstance(corpus_iterable, Cooccurrences) and cooccurrences is None:
            cooccurrences = corpus_iterable
            corpus_iterable = None
        corpus_iterable, corpus_file = corpus_and_file(corpus_iterable, corpus_file)
        run = self._run_to_resume(corpus_file)
        if run.epochs_left:
            _check_settings(vars(self))
            _check_source(corpus_iterable, corpus_file, cooccurrences, passes=1)
            self.train_on(self._threads(corpus_iterable, corpus_file, cooccurrences), run, callbacks)
        return self

    def to_gensim(self) -> Any:
        """Raise ValueError, because gensim has no GloVe model. `wv` is its own ``KeyedVectors``."""
        raise ValueError("gensim has no GloVe model. Save model.wv, which is its own KeyedVectors")

    def __str__(self) -> str:
        return f"GloVe<vocab={len(self.wv)}, vector_size={self.vector_size}, alpha={self.alpha}>"

    @classmethod
    def _can_open(cls, model: Any) -> bool:
        return isinstance(model, GloVe)

    def _take_words(
        self, counts: Mapping[Any, int], words: int, texts: int, update: bool, min_count: int, rule: TrimRule | None
    ) -> None:
        known = self.word_counts() if update else {}
        new = frequent_words({word: count for word, count in counts.items() if word not in known}, min_count, rule)
        room = len(new) if self.max_final_vocab is None else max(self.max_final_vocab - len(known), 0)
        totals = {word: count + counts.get(word, 0) for word, count in known.items()}
        totals.update(list(new.items())[:room])
        if not totals:
            raise ValueError(f"the vocabulary is empty: none of the corpus's {words} words occurs min_count times")
        with Transaction(self):
            if not update:
                self._forget_words()
            self.corpus_count = texts
            self.corpus_total_words = words
            self._grow(totals)
            self._take_vocabulary()

    def _forget_words(self) -> None:
        self.wv = KeyedVectors(self.vector_size)
        self.wv.vectors_lockf = np.ones(1, dtype=np.float32)
        self.factors, self.biases = new_factors(0, self.vector_size, self._random())
        self.losses = []
        self.epochs_done = 0
        self.train_count = 0
        self.retrofit = None
        self.row_order = None

    def _grow(self, counts: dict[Any, int]) -> None:
        """Take these counts, of which the known words' come first."""
        wv = self.wv
        added = len(counts) - len(wv)
        factors, biases = new_factors(added, self.vector_size, self._random(len(wv)))
        self.factors = np.concatenate([self.factors, factors])
        self.biases = np.concatenate([self.biases, biases])
        wv.vectors = np.concatenate([wv.vectors, factors[:, :, 0, : self.vector_size].sum(axis=1)])
        wv.norms = None
        wv.index_to_key = list(counts)
        wv.key_to_index = {word: row for row, word in enumerate(counts)}
        wv.expandos = wv.expandos | {"count": np.fromiter(counts.values(), np.int64)}
        wv.allocate_vecattrs()

    def _move_rows(self, sources: NDArray[np.intp], count: int) -> None:
        if len(self.factors) == count:
            factors, biases = new_factors(int((sources < 0).sum()), self.vector_size, self._random(count))
            self.factors = moved_rows(self.factors, sources, factors)
            self.biases = moved_rows(self.biases, sources, biases)

    def _start_from(self, start: Pretrained) -> None:
        super()._start_from(start)
        self.wv.expandos["pretrained"] *= FINE_TUNING_RATE

    def _random(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed % 2**64, len(purpose), *purpose])

    @contextmanager
    def _threads(self, texts: Any, corpus_file: Any, cooccurrences: Cooccurrences | None) -> Iterator[CellTrainer]:
        self.check_checkpoint(corpus_file)
        self._checked_factors()
        with ExitStack() as stack:
            if cooccurrences is None:
                budget = Budget.of(self.memory_mb)
                words = self.word_counts()
                counted = count_pairs(texts, corpus_file, words, self.window, budget, self.workers, self.progress)
                stack.callback(counted.cells.close)
            else:
                counted = cooccurrences.counted
            workers = stack.enter_context(Workers(self.workers))
            yield CellTrainer(counted.cells, counted.mirrored, self._rows_of(counted), workers, corpus_file is not None)

    def _rows_of(self, counted: Counted) -> NDArray[np.int32] | None:
        """The model's row for each counted word, or None if they are the same."""
        if not len(counted.cells):
            raise ValueError("the co-occurrence matrix has no count above 0, so there is nothing to train on")
        if counted.words == self.wv.index_to_key:
            return None
        rows = np.array([self.wv.key_to_index.get(word, -1) for word in counted.words], dtype=np.int32)
        if not any(((rows[block["row"]] >= 0) & (rows[block["column"]] >= 0)).any() for block in counted.cells):
            raise ValueError("the co-occurrences hold no pair of this model's words: use build_vocab(update=True)")
        return rows

    def _checked_factors(self) -> Factors:
        checked_matrix(self.wv.vectors, "wv.vectors", (len(self.wv), self.vector_size))
        if len(self.factors) != len(self.wv):
            raise ValueError("the model's factors are not those of the words in wv")
        if not (self.factors.flags.writeable and self.biases.flags.writeable):
            raise ValueError("the model is read-only, as after load(path, mmap='r'). To train, load without mmap")
        self.factors = aligned(self.factors)
        self.biases = np.require(self.biases, requirements="A")
        return Factors(self.factors, self.biases, self._input_locks(), self.vector_size)

    def _run_epoch(
        self, backend: CellBackend, objective: Objective | None, run: TrainingRun, progress: Progress
    ) -> None:
        _check_settings(vars(self))  # callbacks may change them
        if backend.reads_files:
            run.check_size(backend.cell_count)
        factors = self._checked_factors()
        random = self._random(self.epochs_done, 0)
        losses = {"corpus": 0.0}

        def advance(cells: int, share: float) -> None:
            progress.advance(cells, (run.done + share) / run.epochs)

        def sweep() -> None:
            assert objective
            losses[objective.name] = objective.sweep(factors, self.affect_weight, self.alpha, random)

        progress.begin()
        factors.move_sums_to(self.wv.vectors)  # the user may have edited them
        fitting = Fitting(self.x_max, self.power, self.alpha * self.affect.corpus_weight)
        halfway = sweep if objective and objective.sweeps else None
        losses["corpus"] = backend.train_epoch(factors, fitting, random, advance, halfway)
        np.copyto(self.wv.vectors, factors.sums(), where=factors.locks[:, None] != 0)
        self.wv.norms = None
        self.epochs_done += 1
        logger.info("epoch %i of %i: mean losses %s", run.done + 1, run.epochs, losses)
        if run.compute_loss:
            self.losses.append(losses)


def _check_settings(settings: Mapping[str, Any]) -> None:
    check_settings(settings)
    check_window(settings["window"])
    Budget.of(settings["memory_mb"])
    if settings["epochs"] < 1:
        raise ValueError(f"epochs must be at least 1, not {settings['epochs']}")
    if not (0 < settings["x_max"] < math.inf and 0 <= settings["power"] < math.inf):
        raise ValueError("x_max must be above 0, power must be at least 0, and both must be finite")


def _check_source(sentences: Any, corpus_file: Any, cooccurrences: Any, passes: int) -> None:
    if isinstance(sentences, Cooccurrences) or hasattr(sentences, "tocoo"):
        raise TypeError("pass counts as cooccurrences=, and a matrix through Cooccurrences.from_matrix")
    if cooccurrences is None:
        check_corpus(sentences, corpus_file, passes)
    elif sentences is not None or corpus_file is not None or not isinstance(cooccurrences, Cooccurrences):
        raise TypeError("cooccurrences must be a Cooccurrences object, given in place of a corpus")
