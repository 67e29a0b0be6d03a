"""The one mixin: what every model adds to gensim's interface, and the loop over epochs."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from threading import Lock
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from ..affect.config import AffectConfig
from ..affect.objectives import Objective, ObjectiveName, Propagate
from ..affect.ratings import ratings_table
from ..affect.retrofit import Lifted, Retrofit
from ..affect.space import Floats, Rows
from ..atomic import check_writable
from ..corpus.files import FilePath
from ..lexicon import Lexicon
from ..lexicon.ratings import LexiconLike
from ..lexicon.relations import Relations, RelationsLike
from ..progress import Progress
from ..state import from_builtins, reduce_by_public_name, to_builtins
from ..training.network import Architecture
from ..training.run import TrainingRun
from . import saving
from .checks import check_no_nan, checked_matrix
from .fine_tuning import Pretrained, intersect, pretrained_locks
from .rows import RowOrder, grown_locks, moved_rows
from .short_calls import Touched
from .transaction import Transaction

if TYPE_CHECKING:
    import pandas as pd

Callbacks = Sequence[CallbackAny2Vec]
AnyModel = TypeVar("AnyModel", bound="Model")

ALIGNING = Lock()  # several threads may infer at once, and only one may move the rows


class Model:
    """Comes before gensim's class among a model's bases.

    A model owns its settings (`affect`), its latest call of ``train`` (`run`), what affect overwrote (`retrofit`) and
    the order of its rows (`row_order`). A subclass supplies the methods at the end of this class.
    """

    _stock_class: ClassVar[Any]  # gensim's own
    _progress_unit: ClassVar[str] = "words"
    wv: KeyedVectors
    epochs: int
    train_count: int
    start: Pretrained | None = None  # until the vocabulary is built
    fitted_with: AffectConfig | None = None  # the settings that gave `retrofit`
    words_since_fit = 0

    def _own(
        self, affect: AffectConfig, progress: bool | None, checkpoint: FilePath | None, start: Pretrained | None
    ) -> None:
        """Make the added attributes. A constructor calls this first, because gensim's goes on to train."""
        affect.check_compatible(self.architecture)
        self.affect = affect
        self.start = start
        self.run: TrainingRun | None = None
        self.retrofit: Retrofit | None = None
        self.fitted_with = None
        self.words_since_fit = 0
        self.row_order: RowOrder | None = None
        self.losses: list[dict[str, float]] = []
        self.progress = progress
        self.checkpoint = None if checkpoint is None else saving.absolute(checkpoint)
        self.check_checkpoint()

    @property
    def lexicon(self) -> Lexicon | None:
        """The lexicon in use, or None. A new one rates words at once, and moves vectors at `reapply` or ``train``."""
        return self.affect.lexicon

    @lexicon.setter
    def lexicon(self, lexicon: LexiconLike | None) -> None:
        self.affect = self.affect.with_lexicon(lexicon).for_vocabulary(self.wv)

    @property
    def relations(self) -> Relations | None:
        """The synonyms and antonyms in use, or None."""
        return self.affect.relations

    @relations.setter
    def relations(self, relations: RelationsLike | None) -> None:
        self.affect = self.affect.with_relations(relations).for_vocabulary(self.wv)

    @property
    def objective(self) -> str:
        """How the lexicon acts."""
        return self.affect.objective

    @objective.setter
    def objective(self, objective: ObjectiveName) -> None:
        self.affect = self.affect.with_objective(objective)

    @property
    def affect_weight(self) -> float:
        """The objective's weight."""
        return self.affect.weight

    @affect_weight.setter
    def affect_weight(self, weight: float) -> None:
        self.affect = replace(self.affect, weight=float(weight))

    def rate_words(self) -> "pd.DataFrame":
        """Rate every word of the vocabulary.

        Returns
        -------
        DataFrame
            A row for each word, with a column in [-1, 1] for each dimension that the model trains, then ``rated`` and
            ``count``. ``rated`` is true where the lexicon gave the rating, for the word or its lemma, and the other
            ratings are predicted. ``attrs["accuracy"]`` has each dimension's cross-validated accuracy, or is None if
            the objective showed the ratings to the vectors.

        Examples
        --------
        >>> from gensim_affect import Word2Vec
        >>> model = Word2Vec([["good", "film"], ["awful", "film"]], min_count=1)
        >>> model.rate_words().valence.idxmin()
        'awful'
        """
        lexicon = self._lexicon_to_rate_with()
        self._align_rows()
        check_no_nan(self.wv)
        views = [self._plain_vectors()] if self.architecture.trains_words else []
        views += self._output_views()
        table = ratings_table(self.wv, views, lexicon, self.relations, not self.affect.kind.shows_ratings)
        return table.drop("\0") if getattr(self, "null_word", False) else table

    def reapply(self, *, affect_weight: float | None = None, lexicon: LexiconLike | None = None) -> None:
        """Apply the objective "propagate" afresh, without training. If it fails, the model stays as it was.

        It also finishes a model that was stopped. Doc2Vec keeps no texts, so its document vectors are plain under any
        lexicon but the one that it last trained with.

        Parameters
        ----------
        affect_weight : float, optional
            From 0, which gives the plain vectors, to 100. By default it stays as it is.
        lexicon : str, path, dict, DataFrame or Lexicon, optional
            By default it stays as it is.

        Examples
        --------
        >>> from gensim_affect import Word2Vec
        >>> model = Word2Vec([["good", "film"], ["awful", "film"]], min_count=1)
        >>> model.reapply(affect_weight=2, lexicon="vader")
        """
        with self._transaction(undone_by=BaseException) as transaction:
            if affect_weight is not None:
                self.affect_weight = affect_weight
            if lexicon is not None:
                self.affect = self.affect.with_lexicon(lexicon).for_vocabulary(self.wv, needs_lexicon=True)
            if self.objective != Propagate.name or self.lexicon is None:
                raise ValueError("reapply needs a model with a lexicon and objective='propagate'; see also specialise")
            if not len(self.wv):
                raise RuntimeError("build the vocabulary and train the model before reapplying its lexicon")
            objective = self._checked_objective()
            self._undo_affect(transaction)
            self._apply_affect(objective)

    def intersect_word2vec_format(self, fname: FilePath, lockf: float = 0.0, binary: bool = False) -> None:
        """Give the vocabulary's words their vectors from a file, as gensim's method of ``wv`` does.

        That method works on text files too. On binary ones it needs a NumPy older than 2.3, and this one does not.

        Parameters
        ----------
        fname : path
            Vectors in word2vec's format, of the model's size.
        lockf : float, default=0
            What scales those words' changes in training. 0 keeps them as they are, and 1 trains them in full.
        binary : bool, default=False

        Examples
        --------
        >>> model.intersect_word2vec_format("GoogleNews.bin.gz", lockf=1, binary=True)
        """
        self._align_rows()
        intersect(self.wv, fname, lockf, binary)

    def train_on(self, backend: AbstractContextManager[Any], run: TrainingRun, callbacks: Callbacks = ()) -> None:
        """Train the epochs that a run has left on another back end, as ``gensim_affect.dask.fit`` does.

        Parameters
        ----------
        backend : context manager
            It gives a ``training.backend.Backend``, or for GloVe a ``glove.factors.CellBackend``.
        run : TrainingRun
            A new one, or the model's own `run` to finish that.
        callbacks : list of CallbackAny2Vec, optional
            As in ``train``.
        """
        with self._transaction() as transaction:
            self._run_epochs(backend, run, callbacks, transaction)

    def check_checkpoint(self, corpus_file: Any = None) -> None:
        """Raise now whatever saving the checkpoint would raise after an epoch.

        Parameters
        ----------
        corpus_file : path, optional
            A file that the checkpoint must not overwrite.
        """
        if self.checkpoint is None:
            return
        check_writable(self.checkpoint)
        is_path = isinstance(corpus_file, str | os.PathLike)
        if is_path and saving.absolute(corpus_file) == saving.absolute(self.checkpoint):
            raise ValueError(f"the checkpoint would overwrite the corpus, {corpus_file}")

    def save(self, fname_or_handle: Any, *args: Any, **kwargs: Any) -> None:
        """Save the whole model. A failure leaves the earlier files as they were.

        The file needs this package to open. ``wv.save`` and ``to_gensim`` give ones that do not.

        Parameters
        ----------
        fname_or_handle : path, address or binary file
            Large arrays go to side files beside a path.
        *args, **kwargs
            gensim's ``separately``, ``sep_limit``, ``ignore`` and ``pickle_protocol``.

        Examples
        --------
        >>> model.save("reviews.model")
        """
        saving.save_model(self, fname_or_handle, False, *args, **kwargs)

    @classmethod
    def load(cls: type[AnyModel], fname: Any, *args: Any, **kwargs: Any) -> AnyModel:
        """Open a model that this package or gensim saved. It is a pickle, so open only files that you trust.

        Parameters
        ----------
        fname : path or address
        *args, **kwargs
            gensim's ``mmap``. With "r", large arrays are mapped read-only, and the model cannot train.

        Returns
        -------
        model
            Of this class. One that gensim saved has no lexicon.

        Examples
        --------
        >>> model = Word2Vec.load("reviews.model")
        """
        model = saving.load_saved(fname, *args, loader=cls._stock_class, **kwargs)
        if type(model) is cls._stock_class:
            model = cls._from_stock(model)
        if not cls._can_open(model):
            raise ValueError(f"{fname} holds a {type(model).__name__}, not a {cls.__name__}")
        opened: AnyModel = model
        return opened

    @classmethod
    def _from_stock(cls, model: Any) -> Any:
        """Make one of gensim's models into ours, with no lexicon."""
        model.__class__ = cls
        vars(model).update(vars(cls._blank()) | vars(model))
        model.row_order = saving.trained_row_order(model)
        return model

    def _transaction(self, undone_by: type[BaseException] = Exception) -> Transaction:
        """The rows are aligned first, so that a failure cannot undo half of that."""
        self._align_rows()
        return Transaction(self, undone_by)

    def _run_epochs(
        self,
        backend: AbstractContextManager[Any],
        run: TrainingRun,
        callbacks: Callbacks,
        transaction: Transaction,
        report_delay: float = 1.0,
        touched: Touched | None = None,
    ) -> list[Any]:
        """Train, and return what each epoch gave. The transaction is committed once a matrix begins to change.

        If the rows that will be `touched` are given, affect is lifted from those alone, and then laid on as it was.
        """
        if run is not self.run:
            self._start_run(run)
        results = []
        with backend as opened:
            lifted = self._undo_affect(transaction, touched)
            for callback in callbacks:
                callback.on_train_begin(self)
            objective = self._checked_objective()

            share_done = run.done / run.epochs
            progress = Progress(self.progress, report_delay, unit=self._progress_unit, done=share_done)
            progress.on_begin = transaction.commit
            with closing(progress):
                while run.epochs_left:
                    for callback in callbacks:
                        callback.on_epoch_begin(self)
                    self._align_rows()
                    results.append(self._run_epoch(opened, objective, run, progress))
                    transaction.commit()
                    self._end_epoch(objective, run, callbacks, lifted)
        for callback in callbacks:
            callback.on_train_end(self)
        return results

    def _start_run(self, run: TrainingRun) -> None:
        self.run = run
        self.epochs = run.epochs
        self.add_lifecycle_event("train", msg=f"{self} for {run.epochs} epochs, with {self.lexicon}")  # type: ignore[attr-defined]

    def _end_epoch(
        self, objective: Objective | None, run: TrainingRun, callbacks: Callbacks, lifted: Lifted | None
    ) -> None:
        is_last = run.epochs_left == 1
        if is_last:
            self._apply_affect(objective, lifted)
            self.train_count += 1
        run.done += 1
        try:
            for callback in callbacks:
                callback.on_epoch_end(self)
        finally:  # after the callbacks, which may change the model or raise to stop early
            if self.checkpoint is not None:
                saving.save_model(self, self.checkpoint, not is_last)

    def _run_to_resume(self, corpus_file: Any) -> TrainingRun:
        if self.run is None:
            raise RuntimeError("there is no run to resume: this model has not trained since its vocabulary was built")
        self.run.check_file(corpus_file)
        return self.run

    def _take_vocabulary(self) -> None:
        """Note a vocabulary that was just built or updated."""
        self.run = None
        self.row_order = RowOrder.of(self.wv)
        # gensim's `intersect_word2vec_format` needs a lock for each word, and gensim makes only one.
        self.wv.vectors_lockf = grown_locks(self.wv.vectors_lockf, len(self.wv))
        if self.start and len(self.wv):
            self._start_from(self.start)
            self.start = None
        self.affect = self.affect.for_vocabulary(self.wv)
        if len(self.wv):
            self.affect.check_relations()

    def _start_from(self, start: Pretrained) -> None:
        start.copy_into(self.wv)
        self._align_rows()

    def _input_locks(self) -> Floats:
        """What scales each word's change in this epoch."""
        locks = np.asarray(self.wv.vectors_lockf)
        if "pretrained" in self.wv.expandos:
            return pretrained_locks(self.wv, self._is_warming_up())
        return locks

    def _is_warming_up(self) -> bool:
        """Whether this is the first of several epochs, in which the rest of the network learns to fit given vectors."""
        return not self.train_count and self.run is not None and self.run.done == 0 < self.run.epochs - 1

    def _checked_objective(self) -> Objective | None:
        self.affect = self.affect.for_vocabulary(self.wv)
        if self.affect.is_active:
            self.affect.check_compatible(self.architecture)
            self.affect.check_relations()
        return self.affect.objective_for(self.wv)

    def _lexicon_to_rate_with(self) -> Lexicon:
        if not (self.train_count or self.retrofit):
            raise RuntimeError("train the model before asking it for ratings")
        if self.lexicon is None:
            raise ValueError("this model has no lexicon to rate with: train it with one in the corpus's language")
        return self.lexicon

    def _plain_vectors(self) -> Floats:
        """``wv.vectors`` as the corpus left them."""
        vectors: Floats = self.wv.vectors
        return self.retrofit.plain_vectors(self.wv) if self.retrofit else vectors

    def _plain_rows(self, rows: Rows) -> Floats:
        return self.retrofit.plain_rows(self.wv, rows) if self.retrofit else np.asarray(self.wv.vectors[rows])

    def _apply_affect(self, objective: Objective | None, lifted: Lifted | None = None) -> None:
        architecture = self.architecture
        if lifted and self.retrofit:
            self.retrofit = self.retrofit.lay_on(self.wv, lifted)
        elif objective and architecture.trains_words:
            views = self._output_views()
            self.retrofit = objective.finish(self.wv, views, self.affect_weight, architecture.words_near_documents)
            self.words_since_fit = 0
        self.fitted_with = self.affect

    def _undo_affect(self, transaction: Transaction, touched: Touched | None = None) -> Lifted | None:
        checked_matrix(self.wv.vectors, "wv.vectors", (len(self.wv), self.wv.vector_size))
        self.fitted_with = None  # until the run ends
        if touched and self.retrofit and (lifted := self.retrofit.liftable(self.wv, touched.rows)):
            transaction.keep(self.wv.vectors, touched.rows)
            self.wv.vectors[lifted.rows] = lifted.plain
            self.words_since_fit += touched.words
            return lifted
        check_no_nan(self.wv)
        if self.retrofit:
            transaction.keep(self.wv.vectors)
            self.retrofit.undo(self.wv)
            self.retrofit = None
        return None

    def _align_rows(self) -> None:
        """Give the model's other matrices the rows that ``wv`` has now, if a user has added to it or sorted it."""
        if self.row_order is None or self.row_order.is_current(self.wv) or len(self.wv.vectors) != len(self.wv):
            return
        with ALIGNING:
            order = self.row_order
            if order.is_current(self.wv):
                return
            self.wv.allocate_vecattrs()
            sources = order.sources(self.wv)
            locks = getattr(self.wv, "vectors_lockf", np.ones(1, np.float32))
            self.wv.vectors_lockf = moved_rows(locks, sources, 1) if 1 < len(locks) == order.count else locks
            self._move_rows(sources, order.count)
            self.row_order = RowOrder.of(self.wv)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduce_by_public_name(self, self.__getstate__())

    def __getstate__(self) -> dict[str, Any]:
        state = {name: to_builtins(value, saving.SAVED_KINDS) for name, value in vars(self).items()}
        if isinstance(random := state.get("random"), np.random.RandomState):
            state["random"] = random.get_state()  # NumPy 1 cannot open the object as NumPy 2 pickles it
        # Without the checkpoint's path, or training a copy would overwrite a file that its user never named.
        return state | {"format_version": saving.FORMAT_VERSION, "checkpoint": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in saving.upgraded(state).items():
            vars(self)[name] = from_builtins(value, saving.SAVED_KINDS)
        if isinstance(random := state.get("random"), tuple):
            self.random = np.random.RandomState()
            self.random.set_state(random)
        saving.finish_upgrade(self)

    def _load_specials(self, *args: Any, **kwargs: Any) -> None:
        """gensim reads the side files here."""
        super()._load_specials(*args, **kwargs)  # type: ignore[misc]
        saving.finish_upgrade(self)

    # What each model supplies.

    @property
    def architecture(self) -> Architecture:
        """The traits that decide which objectives can act on the model."""
        raise NotImplementedError

    @staticmethod
    def _blank() -> "Model":
        """A new model, whose attributes tell which ones gensim's class lacks."""
        raise NotImplementedError

    @classmethod
    def _can_open(cls, model: Any) -> bool:
        """Whether this class's `load` may return the model."""
        return isinstance(model, cls._stock_class)

    def _output_views(self) -> list[Floats]:
        """The matrices besides ``wv`` that describe each word as a vector."""
        return []

    def _move_rows(self, sources: NDArray[np.intp], count: int) -> None:
        """Make row i of each matrix of `count` rows what row ``sources[i]`` was, or a new row where that is -1."""
        raise NotImplementedError

    def _run_epoch(self, backend: Any, objective: Objective | None, run: TrainingRun, progress: Progress) -> Any:
        raise NotImplementedError
