"""fastText, with gensim's interface."""

import os
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gensim.models import FastText as GensimFastText
from gensim.models import Word2Vec as GensimWord2Vec
from gensim.models import fasttext as gensim_fasttext
from gensim.models.fasttext import FastTextKeyedVectors
from gensim.models.keyedvectors import prep_vectors
from gensim.utils import call_on_class_only
from numpy.typing import NDArray

from ..affect.config import AffectConfig
from ..affect.objectives import Objective, ObjectiveName, Polarity
from ..affect.ratings import ratings_of_words
from ..affect.retrofit import Lifted, signatures_of
from ..affect.space import Floats
from ..affect.subwords import SubwordRetrofit
from ..corpus.files import CorpusFile, FilePath
from ..corpus.iterables import Texts, TrimRule
from ..divergence import check_not_diverged
from ..lexicon.ratings import LexiconLike
from ..lexicon.relations import RelationsLike
from ..progress import Progress
from ..subwords import Spellings, check_table_fits, empty_vectors, has_subwords, new_table
from ..threads import worker_count
from ..training.backend import Backend
from ..training.epoch import EpochStatistics
from ..training.network import Architecture
from ..training.run import TrainingRun
from .base import Callbacks
from .checks import check_no_nan, check_settings, checked_matrix
from .fine_tuning import Pretrained, PretrainedLike
from .rows import grown_locks, moved_rows
from .short_calls import Touched
from .transaction import Transaction
from .word2vec import Word2Vec

if TYPE_CHECKING:
    import pandas as pd

POLARITY_SWEEPS = 5  # in each epoch, which gives a word about as many steps as a few hundred occurrences would
EDIT_TOLERANCE = 1e-4  # of a row's signature; another order of summing changes it far less


class FastText(Word2Vec, GensimFastText):
    """gensim's FastText, several times faster, and with affect that reaches words which it has never seen.

    Every argument of gensim's class keeps its position and meaning. Those from `compute_loss` on are added.

    Parameters
    ----------
    sentences, corpus_file, sg, hs, vector_size, alpha, window, min_count, max_vocab_size
        As in :class:`Word2Vec`.
    word_ngrams : {1}, default=1
        As in gensim, there is no other value.
    sample, seed, workers, min_alpha, negative, ns_exponent, cbow_mean, hashfxn, epochs, null_word
        As in :class:`Word2Vec`.
    min_n, max_n : int, default=3 and 6
        The shortest and longest character n-grams. If `max_n` is below `min_n`, as 0 is, there are none.
    sorted_vocab
        As in :class:`Word2Vec`.
    bucket : int, default=2000000
        The rows of the table into which n-grams are hashed. Each takes four bytes for each coordinate.
    trim_rule, batch_words, callbacks, max_final_vocab, shrink_windows
        As in :class:`Word2Vec`.
    compute_loss, lexicon, objective, affect_weight, relations, progress, checkpoint, keep_pretrained
        As in :class:`Word2Vec`.
    pretrained : KeyedVectors or path, optional
        As in :class:`Word2Vec`. If they have subwords, the model takes their table, `min_n`, `max_n` and `bucket`.

    Attributes
    ----------
    wv : FastTextKeyedVectors
        The vectors, in gensim's own class. It has one for any string.

    Examples
    --------
    >>> model = FastText([["good", "film"], ["terrible", "film"]], min_count=1, bucket=10_000)
    >>> bool(model.wv["goooood"][-1] > 0 > model.wv["terrrible"][-1])
    True
    """

    _stock_class = GensimFastText

    def __init__(
        self,
        sentences: Texts | None = None,
        corpus_file: CorpusFile | None = None,
        sg: int = 0,
        hs: int = 0,
        vector_size: int = 100,
        alpha: float = 0.025,
        window: int = 5,
        min_count: int = 5,
        max_vocab_size: int | None = None,
        word_ngrams: int = 1,
        sample: float = 1e-3,
        seed: int = 1,
        workers: int = 3,
        min_alpha: float = 0.0001,
        negative: int = 5,
        ns_exponent: float = 0.75,
        cbow_mean: int = 1,
        hashfxn: Callable[[Any], int] = hash,
        epochs: int = 5,
        null_word: int = 0,
        min_n: int = 3,
        max_n: int = 6,
        sorted_vocab: int = 1,
        bucket: int = 2_000_000,
        trim_rule: TrimRule | None = None,
        batch_words: int = 10_000,
        callbacks: Callbacks = (),
        max_final_vocab: int | None = None,
        shrink_windows: bool = True,
        *,
        compute_loss: bool = False,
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
        check_settings(locals())
        if word_ngrams != 1:
            raise NotImplementedError("as in gensim, word_ngrams must be 1")
        if start and has_subwords(start.vectors):
            min_n = start.vectors.min_n
            max_n = start.vectors.max_n
            bucket = start.vectors.bucket
        if max_n < max(min_n, 1):
            bucket = 0
        check_table_fits(bucket, vector_size)

        self.negative = negative
        self.word_ngrams = word_ngrams
        self.callbacks = ()
        self.load_fasttext_format = call_on_class_only
        self.wv = empty_vectors(vector_size, min_n, max_n, bucket)
        self.subword_retrofit: SubwordRetrofit | None = None
        self.derived: Floats | None = None  # the signatures of `wv.vectors` as they were derived, which show edits
        self._own(AffectConfig.of(lexicon, objective, affect_weight, relations), progress, checkpoint, start)
        GensimWord2Vec.__init__(
            self, sentences, corpus_file, vector_size, alpha, window, min_count, max_vocab_size, sample, seed,
            worker_count(workers), min_alpha, sg, hs, negative, ns_exponent, cbow_mean, hashfxn, epochs, null_word,
            trim_rule, sorted_vocab, batch_words, compute_loss, callbacks, None, max_final_vocab, shrink_windows,
        )  # fmt: skip

    def rate_words(self, words: Sequence[Hashable] | None = None) -> "pd.DataFrame":
        """Rate every word of the vocabulary, or any words.

        Parameters
        ----------
        words : list of str, optional
            They need not be in the vocabulary. Their table has no accuracy.

        Returns
        -------
        DataFrame
            As from :meth:`Word2Vec.rate_words`.

        Examples
        --------
        >>> model.rate_words(["terrrible", "goooood"]).valence
        """
        if words is None:
            return super().rate_words()
        return ratings_of_words(self.wv, words, self._lexicon_to_rate_with(), self.relations)

    def init_weights(self) -> None:
        """Make the matrices for a new vocabulary. As in gensim, rows that there are already keep their values."""
        if self.subword_retrofit:
            self.subword_retrofit.undo(self.wv)
            self.subword_retrofit = None
        self._resize()
        for name, is_used in (("syn1", self.hs), ("syn1neg", self.negative)):
            if is_used:
                setattr(self, name, np.zeros((len(self.wv), self.layer1_size), dtype=np.float32))

    def update_weights(self) -> None:
        """Add rows for the words that an update added."""
        if not len(self.wv.vectors):
            raise RuntimeError("there is no vocabulary to update: call build_vocab without update=True first")
        added = len(self.wv) - len(self.wv.vectors)
        self._resize()
        for name, is_used in (("syn1", self.hs), ("syn1neg", self.negative)):
            if is_used:
                setattr(self, name, np.pad(getattr(self, name), [(0, added), (0, 0)]))

    def save(self, fname_or_handle: Any, *args: Any, **kwargs: Any) -> None:
        """Save the whole model, as :meth:`Word2Vec.save` does.

        Parameters
        ----------
        fname_or_handle : path, address or binary file
        """
        self._take_edits()
        super().save(fname_or_handle, *args, **kwargs)

    @property
    def architecture(self) -> Architecture:
        """The traits that decide which objectives can act on the model."""
        return Architecture(has_output_vectors=self.negative > 0, has_subwords=has_subwords(self.wv))

    @classmethod
    def _from_stock(cls, model: Any) -> "FastText":
        adopted: FastText = super()._from_stock(model)
        adopted._note_derived()
        return adopted

    @staticmethod
    def _blank() -> Word2Vec:
        return FastText(lexicon=None, bucket=0)

    def _with_keys_of(self, other: Any) -> FastTextKeyedVectors:
        keys = super()._with_keys_of(other)
        vectors = empty_vectors(self.vector_size, self.wv.min_n, self.wv.max_n, self.wv.bucket)
        for name in ("index_to_key", "key_to_index", "expandos", "vectors_lockf"):
            setattr(vectors, name, getattr(keys, name))
        self.subword_retrofit = None
        return vectors

    def _scan(
        self, texts: Any, corpus_file: CorpusFile | None, update: bool, progress_per: int, trim_rule: TrimRule | None
    ) -> tuple[int, int]:
        self._take_edits()
        return super()._scan(texts, corpus_file, update, progress_per, trim_rule)

    def _resize(self) -> None:
        """What gensim's ``resize_vectors`` does with loops in Python."""
        wv = self.wv
        wv.vectors_vocab = prep_vectors((len(wv), self.vector_size), wv.vectors_vocab[: len(wv)], self.seed)
        if self.start and has_subwords(self.start.vectors):
            wv.vectors_ngrams = np.array(self.start.vectors.vectors_ngrams, dtype=np.float32, order="C")
        elif getattr(wv.vectors_ngrams, "shape", None) != (wv.bucket, self.vector_size):
            check_table_fits(wv.bucket, self.vector_size)
            wv.vectors_ngrams = new_table(wv.bucket, self.vector_size, self.seed, self.workers)
        if len(wv.vectors_vocab_lockf) > 1:
            wv.vectors_vocab_lockf = grown_locks(wv.vectors_vocab_lockf, len(wv))
        wv.allocate_vecattrs()
        spellings = self._spellings()
        wv.buckets_word = spellings.by_word()
        self._derive(spellings)

    def _spellings(self) -> Spellings:
        shape = self.wv.bucket, self.vector_size
        checked_matrix(self.wv.vectors_ngrams, "wv.vectors_ngrams", shape, frozen=True)
        return Spellings(self.wv, self.wv.index_to_key)

    def _derive(self, spellings: Spellings) -> None:
        """Make ``wv.vectors`` from the two matrices."""
        self.wv.vectors = spellings.composed() if has_subwords(self.wv) else self.wv.vectors_vocab
        self._note_derived()

    def _absorb(self, spellings: Spellings, is_kept: Any = True) -> None:
        """Make ``vectors_vocab`` give what these rows of ``wv.vectors`` are now, and derive all of them afresh."""
        wv = self.wv
        rows = is_kept & (spellings.composed() != wv.vectors).any(axis=1)
        if rows.any():
            own = spellings.own_rows_for(wv.vectors)
            np.copyto(own, wv.vectors_vocab, where=~rows[:, None])
            wv.vectors_vocab = own
        self._derive(spellings)

    def _note_derived(self) -> None:
        self.wv.norms = None
        self.derived = signatures_of(self.wv.vectors)

    def _take_edits(self) -> None:
        """Keep what a user has written to ``wv.vectors``, which gensim loses when it next derives them."""
        self._align_rows()
        wv = self.wv
        if self.derived is None or not len(self.derived) == len(wv.vectors) == len(wv):
            return
        is_edited = _differ(signatures_of(wv.vectors), self.derived)
        if is_edited.any():
            check_no_nan(wv)
            self._absorb(self._spellings(), is_edited)

    def _start_from(self, start: Pretrained) -> None:
        plain = self.wv.vectors.copy()
        super()._start_from(start)
        spellings = self._spellings()
        if has_subwords(self.wv) and not has_subwords(start.vectors):
            plain = np.pad(plain, [(0, len(self.wv) - len(plain)), (0, 0)])
            SubwordRetrofit.apply(self.wv, plain.__getitem__, None)
        self._absorb(spellings)

    def _input_locks(self) -> Floats:
        count = len(self.wv)
        locks = np.resize(super()._input_locks(), count) * np.resize(self.wv.vectors_vocab_lockf, count)
        return np.asarray(locks, dtype=np.float32)

    def _network_fields(self, frozen: bool) -> dict[str, Any]:
        fields = super()._network_fields(frozen)
        wv = self.wv
        if frozen:
            return fields
        fields["matrices"]["input"] = checked_matrix(wv.vectors_vocab, "wv.vectors_vocab", wv.vectors.shape)
        if has_subwords(wv):
            checked_matrix(wv.vectors_ngrams, "wv.vectors_ngrams", (wv.bucket, self.vector_size))
            locks = np.asarray(wv.vectors_ngrams_lockf)
            if "pretrained" in wv.expandos:
                locks = locks * (0 if self._is_warming_up() else wv.expandos["pretrained"].max())
            fields["subwords"] = self._spellings().kernel(locks)
        return fields

    def _run_epoch(
        self, backend: Backend, objective: Objective | None, run: TrainingRun, progress: Progress
    ) -> EpochStatistics:
        self._take_edits()  # a callback's
        try:
            statistics = super()._run_epoch(backend, objective, run, progress)
        finally:
            spellings = self._spellings()
            # A locked word must not drift with the n-grams that it shares.
            is_locked = np.resize(self.wv.vectors_lockf, len(self.wv)) == 0
            if "pretrained" in self.wv.expandos:
                is_locked |= (self.wv.expandos["pretrained"] > 0) & (self.wv.expandos["count"] == 0)
            if is_locked.any():
                self._absorb(spellings, is_locked)
            else:
                self._derive(spellings)
        check_not_diverged([self.wv.vectors])
        if isinstance(objective, Polarity) and has_subwords(self.wv):
            loss = self._sweep(objective, spellings)
            if run.compute_loss:
                self.losses[-1][objective.name] = loss
        return statistics

    def _sweep(self, objective: Polarity, spellings: Spellings) -> float:
        """The polarity regulariser's steps for one epoch, which move the words' own rows."""
        locks = self._input_locks()
        for seed in self.random.randint(2**31, size=POLARITY_SWEEPS).tolist():
            loss = objective.sweep_vectors(self.wv.vectors, locks, self.affect_weight, self.alpha / 2, seed)
        self._absorb(spellings)
        return loss

    def _clear_post_train(self) -> None:
        """gensim's own would derive the vectors with a loop in Python."""
        self.wv.norms = None

    def _few_touched_rows(self, texts: Any, epochs: int) -> None:
        """Through its n-grams, a word touches most others."""

    def _apply_affect(self, objective: Objective | None, lifted: Lifted | None = None) -> None:
        wv = self.wv
        locks = wv.vectors_lockf
        wv.vectors_lockf = np.resize(locks, len(wv)) * np.resize(wv.vectors_vocab_lockf, len(wv))
        try:
            super()._apply_affect(objective)
        finally:
            wv.vectors_lockf = locks
        if self.retrofit and has_subwords(wv):
            self.subword_retrofit = SubwordRetrofit.apply(
                wv, self._plain_rows, self.lexicon, self.retrofit.axes.shape[1], self.affect_weight
            )
            self._absorb(self._spellings())
        self._note_derived()

    def _undo_affect(self, transaction: Transaction, touched: Touched | None = None) -> None:
        wv = self.wv
        checked_matrix(wv.vectors_vocab, "wv.vectors_vocab", (len(wv), self.vector_size))
        self._take_edits()
        spellings = self._spellings()
        if self.derived is None or _differ(signatures_of(spellings.composed()), signatures_of(wv.vectors)).any():
            self._derive(spellings)  # the user has edited one of the two matrices
        if not has_subwords(wv):
            wv.vectors = wv.vectors_vocab
        retrofitted = set(self.retrofit.keys if self.retrofit else ())
        super()._undo_affect(transaction)
        if self.subword_retrofit:
            checked_matrix(wv.vectors_ngrams, "wv.vectors_ngrams", (wv.bucket, self.vector_size))
            for part in self.subword_retrofit.changed_parts(wv):
                transaction.keep(wv.vectors_ngrams, part)
            self.subword_retrofit.undo(wv)
            self.subword_retrofit = None
            # A word that an update has brought since has its plain row already. One that the user added has no count.
            was_there = np.fromiter(map(retrofitted.__contains__, wv.index_to_key), bool, len(wv))
            self._absorb(spellings, was_there | (wv.expandos["count"] == 0))
        self._note_derived()

    def _align_rows(self) -> None:
        if self.row_order and not self.row_order.is_current(self.wv):
            check_no_nan(self.wv)  # before it becomes part of a row of the model
        super()._align_rows()

    def _move_rows(self, sources: NDArray[np.intp], count: int) -> None:
        super()._move_rows(sources, count)
        wv = self.wv
        if len(wv.vectors_vocab) == count:
            wv.vectors_vocab = moved_rows(wv.vectors_vocab, sources)
        if 1 < len(wv.vectors_vocab_lockf) == count:
            wv.vectors_vocab_lockf = moved_rows(wv.vectors_vocab_lockf, sources, 1)
        spellings = self._spellings()
        wv.buckets_word = spellings.by_word()
        self._absorb(spellings)  # which gives added words their rows


def _differ(signatures: Floats, others: Floats) -> NDArray[np.bool_]:
    return np.asarray(~np.isclose(signatures, others, EDIT_TOLERANCE, EDIT_TOLERANCE).all(axis=1))


def load_facebook_model(
    path: FilePath,
    encoding: str = "utf-8",
    *,
    lexicon: LexiconLike | None = "auto",
    objective: ObjectiveName = "propagate",
    affect_weight: float | None = None,
    relations: RelationsLike | None = "auto",
    progress: bool | None = None,
) -> FastText:
    """Open a ``.bin`` file of Facebook's fastText. Its vectors stay as they are until ``reapply`` or ``train``.

    Parameters
    ----------
    path : path or address
    encoding : str, default="utf-8"
    lexicon, objective, affect_weight, relations, progress
        As in :class:`FastText`.

    Returns
    -------
    FastText

    Examples
    --------
    >>> model = load_facebook_model("cc.en.300.bin")
    >>> model.reapply()
    """
    affect = AffectConfig.of(lexicon, objective, affect_weight, relations)
    try:
        model = FastText._from_stock(gensim_fasttext.load_facebook_model(os.fspath(path), encoding))
    except NotImplementedError as error:  # a supervised or quantised model
        raise ValueError(f"{path} cannot be opened: {error}") from error
    if model.hs:
        model.negative = 0  # the file has one output matrix, and gensim would train it as both
    model.affect = affect.for_vocabulary(model.wv)
    model.affect.check_compatible(model.architecture)
    model.progress = progress
    model.train_count = 1
    return model
