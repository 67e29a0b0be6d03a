"""Skip-gram and CBOW, with gensim's interface."""

import copy
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence, Sized
from contextlib import closing, contextmanager
from itertools import islice
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from gensim.models import Word2Vec as GensimWord2Vec
from numpy.typing import NDArray

from ..affect.config import AffectConfig
from ..affect.objectives import Objective, ObjectiveName
from ..affect.space import Floats
from ..corpus.batches import Reader
from ..corpus.files import CorpusFile, FilePath, FileReader
from ..corpus.iterables import IterableReader, Texts, TrimRule, is_fixed
from ..corpus.shuffling import ShuffledReader
from ..lexicon.ratings import LexiconLike
from ..lexicon.relations import RelationsLike
from ..progress import Progress
from ..threads import Workers, worker_count
from ..training.backend import Backend, Epoch, Threads
from ..training.epoch import EpochStatistics, Schedule
from ..training.network import Architecture, NetworkSpec
from ..training.run import TrainingRun
from .base import Callbacks, Model
from .checks import check_corpus, check_settings, checked_matrix, checked_per_word, corpus_and_file
from .fine_tuning import Pretrained, PretrainedLike
from .huffman import huffman_paths
from .rows import moved_rows
from .scoring import likeliest_words, log_probabilities
from .short_calls import Touched, touched_by
from .small_corpora import warn_if_undertrained
from .vocabulary import admit_added_words, copy_keys, count_words, cumulative_noise, fill_vocabulary

AnyWord2Vec = TypeVar("AnyWord2Vec", bound="Word2Vec")


class Word2Vec(Model, GensimWord2Vec):
    """gensim's Word2Vec, several times faster, and with vectors that know affect.

    Every argument of gensim's class keeps its position and meaning. Those from `lexicon` on are added.

    Parameters
    ----------
    sentences : iterable of token lists, optional
        The corpus, which is read once for the vocabulary and once an epoch. Without a corpus, call `build_vocab` and
        `train`.
    corpus_file : path or binary file, optional
        In place of `sentences`, and faster: UTF-8, with a text on each line and white space between tokens.
    vector_size : int, default=100
        Coordinates of a vector, at most 10,000.
    alpha : float, default=0.025
        The first learning rate.
    window : int, default=5
        The most words of context on each side.
    min_count : int, default=5
        Rarer words are left out.
    max_vocab_size : int, optional
        While counting, the rarest words are dropped whenever there are more than this.
    sample : float, default=0.001
        Words that are commoner than this share of the corpus are thinned out. 0 keeps them all.
    seed : int, default=1
        With one worker, a seed repeats its vectors exactly.
    workers : int, default=3
        Threads, or -1 for every core.
    min_alpha : float, default=0.0001
        The last learning rate, to which it falls in a straight line.
    sg : {0, 1}, default=0
        1 for skip-gram, and 0 for CBOW.
    hs : {0, 1}, default=0
        Whether to train by hierarchical softmax.
    negative : int, default=5
        Noise words for each word in negative sampling, or 0 for none.
    ns_exponent : float, default=0.75
        Noise words are drawn by their counts to this power.
    cbow_mean : {0, 1}, default=1
        Whether CBOW averages its context or sums it.
    hashfxn : callable, default=hash
        It has no effect on training, as in gensim.
    epochs : int, default=5
        Passes over the corpus.
    null_word : {0, 1}, default=0
        Whether to add the padding word ``"\\\\0"``.
    trim_rule : callable, optional
        ``trim_rule(word, count, min_count)`` gives gensim's ``RULE_KEEP``, ``RULE_DISCARD`` or ``RULE_DEFAULT``.
    sorted_vocab : {0, 1}, default=1
        Whether the commonest words come first.
    batch_words : int, default=10000
        The fewest tokens that a thread is given at a time. It does not change the result.
    compute_loss : bool, default=False
        Whether to fill `losses`.
    callbacks : list of CallbackAny2Vec, optional
        Called around training and around each epoch.
    comment : str, optional
        A note that is kept with the model.
    max_final_vocab : int, optional
        `min_count` rises until there are at most this many words.
    shrink_windows : bool, default=True
        Whether each word's window is drawn evenly from 1 to `window`.
    lexicon : str, path, dict, DataFrame, Lexicon or None, default="auto"
        "auto" is the default lexicon if the vocabulary is English, and otherwise none. None trains gensim's plain
        objective. The other names are "vader", "warriner" and "hu-liu".
    objective : {"propagate", "strength", "polarity", "synonyms"}, default="propagate"
        How the lexicon acts. All but the default come from the papers.
    affect_weight : float, optional
        The objective's weight. Unless given, it is 1 for "propagate", 0.12 for "polarity", and otherwise 2.
    relations : str, list of pairs, dict, WordNet reader or None, default="auto"
        Synonyms and antonyms. "auto" is "wordnet" if the vocabulary is English. "wordnet-all" moves neutral words too.
    progress : bool, optional
        Whether to show a progress bar. By default it shows on a terminal or in a notebook.
    checkpoint : path, optional
        Where to save the model after each epoch. ``Word2Vec.load(path).resume(corpus)`` finishes a run that was killed.
    pretrained : KeyedVectors or path, optional
        Vectors to start from and fine-tune, or their file. Unless `vector_size` is given, the model takes theirs.
    keep_pretrained : bool, default=False
        Whether the vocabulary also has the pretrained words that the corpus lacks.

    Attributes
    ----------
    wv : KeyedVectors
        The vectors, in gensim's own class.
    losses : list of dict
        With `compute_loss`, the mean of each term of the loss in each epoch.

    Examples
    --------
    >>> model = Word2Vec([["good", "film"], ["awful", "film"]], min_count=1)
    >>> bool(model.wv["good"][-1] > 0 > model.wv["awful"][-1])
    True
    """

    _stock_class = GensimWord2Vec

    def __init__(
        self,
        sentences: Texts | None = None,
        corpus_file: CorpusFile | None = None,
        vector_size: int = 100,
        alpha: float = 0.025,
        window: int = 5,
        min_count: int = 5,
        max_vocab_size: int | None = None,
        sample: float = 1e-3,
        seed: int = 1,
        workers: int = 3,
        min_alpha: float = 0.0001,
        sg: int = 0,
        hs: int = 0,
        negative: int = 5,
        ns_exponent: float = 0.75,
        cbow_mean: int = 1,
        hashfxn: Callable[[Any], int] = hash,
        epochs: int = 5,
        null_word: int = 0,
        trim_rule: TrimRule | None = None,
        sorted_vocab: int = 1,
        batch_words: int = 10_000,
        compute_loss: bool = False,
        callbacks: Callbacks = (),
        comment: str | None = None,
        max_final_vocab: int | None = None,
        shrink_windows: bool = True,
        *,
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
        self.negative = negative
        self._own(AffectConfig.of(lexicon, objective, affect_weight, relations), progress, checkpoint, start)
        super().__init__(
            sentences, corpus_file, vector_size, alpha, window, min_count, max_vocab_size, sample, seed,
            worker_count(workers), min_alpha, sg, hs, negative, ns_exponent, cbow_mean, hashfxn, epochs, null_word,
            trim_rule, sorted_vocab, batch_words, compute_loss, callbacks, comment, max_final_vocab, shrink_windows,
        )  # fmt: skip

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
        *,
        shuffle: bool = False,
        **kwargs: Any,
    ) -> tuple[int, int]:
        """Train on a corpus. A call that fails before it has trained anything leaves the model as it was.

        Parameters
        ----------
        corpus_iterable : iterable of token lists, optional
        corpus_file : path or binary file, optional
            Give one of the two.
        total_examples, total_words : int, optional
            The corpus's texts or its words, by which the learning rate falls. Give one, such as ``model.corpus_count``.
        epochs : int
            Passes over the corpus, such as ``model.epochs``.
        start_alpha, end_alpha : float, optional
            The first and last learning rates, which then stay the model's. A `start_alpha` of 0 means the model's own.
        word_count : int, default=0
            It has no effect, as in gensim.
        queue_factor : int, default=2
            Batches that wait for each thread.
        report_delay : float, default=1.0
            Seconds between lines in the log.
        compute_loss : bool, optional
            By default, as the constructor was told.
        callbacks : list of CallbackAny2Vec, optional
            Called around training and around each epoch.
        shuffle : bool, default=False
            Whether to train on the texts in a random order, which suits a corpus that is sorted by label or topic.
        **kwargs
            They have no effect, as in gensim.

        Returns
        -------
        tuple of int
            The words that trained, and the words that were read.

        Raises
        ------
        FloatingPointError
            If training diverges.

        Examples
        --------
        >>> texts = [["good", "film"], ["awful", "film"]]
        >>> model = Word2Vec(texts, min_count=1, sample=0)
        >>> model.train(texts, total_examples=len(texts), epochs=2)
        (8, 8)
        """
        with self._transaction() as transaction:
            self.alpha: float = start_alpha or self.alpha
            self.min_alpha: float = self.min_alpha if end_alpha is None else end_alpha
            self._check_corpus_sanity(corpus_iterable, corpus_file, passes=epochs or 1)
            self._check_settings()
            self._check_training_sanity(epochs=epochs, total_examples=total_examples, total_words=total_words)
            assert epochs is not None
            self.network()

            compute_loss = self.compute_loss if compute_loss is None else compute_loss
            run = TrainingRun(epochs, compute_loss, total_examples, total_words, shuffle=shuffle)
            run.check_file(corpus_file)
            started = perf_counter()
            backend = self._threads(corpus_iterable, corpus_file, run, callbacks, queue_factor)
            touched = None if callbacks else self._few_touched_rows(corpus_iterable, epochs)
            results = self._run_epochs(backend, run, callbacks, transaction, report_delay, touched)
        total = sum(results, EpochStatistics())
        self._log_train_end(total.words, total.kept_words, perf_counter() - started, total.batches)
        if self.train_count == 1 and self.architecture.trains_words:
            warn_if_undertrained(self.wv, total.words // max(epochs, 1), epochs)
        return total.kept_words, total.words

    def resume(
        self: AnyWord2Vec,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        *,
        callbacks: Callbacks = (),
    ) -> AnyWord2Vec:
        """Finish a stopped run from its last whole epoch. A finished run stays as it is.

        Parameters
        ----------
        corpus_iterable : iterable or path, optional
        corpus_file : path or binary file, optional
            The run's own corpus, in either place. A file that has changed is refused.
        callbacks : list of CallbackAny2Vec, optional
            They are not saved, so pass them again.

        Returns
        -------
        model
            This model.

        Examples
        --------
        >>> model = Word2Vec.load("run.model").resume("reviews.txt")
        """
        corpus_iterable, corpus_file = corpus_and_file(corpus_iterable, corpus_file)
        run = self._run_to_resume(corpus_file)
        if run.epochs_left:
            self._check_corpus_sanity(corpus_iterable, corpus_file, passes=run.epochs_left)
            self._check_settings()
            self.network()
            self.train_on(self._threads(corpus_iterable, corpus_file, run, callbacks), run, callbacks)
        return self

    def build_vocab(
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        update: bool = False,
        progress_per: int = 10_000,
        keep_raw_vocab: bool = False,
        trim_rule: TrimRule | None = None,
        **kwargs: Any,
    ) -> None:
        """Count a corpus's words, and make a vector for each.

        Parameters
        ----------
        corpus_iterable : iterable of token lists, optional
        corpus_file : path or binary file, optional
            Give one of the two.
        update : bool, default=False
            Whether to add the new words and keep what is trained.
        progress_per : int, default=10000
            Texts between lines in the log.
        keep_raw_vocab : bool, default=False
            Whether ``raw_vocab`` keeps the counts of all words, rare ones too.
        trim_rule : callable, optional
            As in the constructor.
        **kwargs
            Passed to `prepare_vocab`.

        Examples
        --------
        >>> model = Word2Vec(min_count=1)
        >>> model.build_vocab([["good", "film"], ["awful", "film"]])
        >>> len(model.wv)
        3
        """
        with self._transaction() as transaction:
            self._check_corpus_sanity(corpus_iterable, corpus_file)
            totals = self._scan(corpus_iterable, corpus_file, update, progress_per, trim_rule)
            self.corpus_total_words, self.corpus_count = totals
            if update:
                transaction.commit()  # from here on gensim changes the vocabulary in place
            else:
                self.wv.vectors = self._plain_vectors()  # gensim starts from the rows that there are
                self.wv.expandos = {name: values.copy() for name, values in self.wv.expandos.items()}
                self.wv.expandos.pop("pretrained", None)
                self.retrofit = None
            self.prepare_vocab(update=update, keep_raw_vocab=keep_raw_vocab, trim_rule=trim_rule, **kwargs)
            self.prepare_weights(update=update)
        self.add_lifecycle_event("build_vocab", update=update, trim_rule=str(trim_rule))

    def scan_vocab(
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        progress_per: int = 10_000,
        workers: int | None = None,
        trim_rule: TrimRule | None = None,
    ) -> tuple[int, int]:
        """The first step of `build_vocab`, which counts words into ``raw_vocab``.

        Parameters
        ----------
        corpus_iterable, corpus_file, progress_per, trim_rule
            As in `build_vocab`.
        workers : int, optional
            It has no effect, as in gensim.

        Returns
        -------
        tuple of int
            The numbers of words and of texts.
        """
        scan = count_words(corpus_iterable, corpus_file, self.workers, self.max_vocab_size, trim_rule, progress_per)
        self.raw_vocab = scan.counts
        return scan.words, scan.texts

    def prepare_vocab(
        self,
        update: bool = False,
        keep_raw_vocab: bool = False,
        trim_rule: TrimRule | None = None,
        min_count: int | None = None,
        sample: float | None = None,
        dry_run: bool = False,
    ) -> Any:
        """The second step of `build_vocab`, which chooses the words from ``raw_vocab``.

        Parameters
        ----------
        update, keep_raw_vocab, trim_rule
            As in `build_vocab`.
        min_count, sample : optional
            In place of the model's own.
        dry_run : bool, default=False
            Whether only to report.

        Returns
        -------
        dict
            gensim's report of the words that are kept and thinned out.
        """
        self._align_rows()
        is_usual = not (update or trim_rule or min_count or sample or dry_run or self.null_word or self.wv.expandos)
        report = None
        if is_usual and self.max_final_vocab is None:
            report = fill_vocabulary(self.wv, self.raw_vocab, self.min_count, self.sample or 0)
        if report is None:
            report = super().prepare_vocab(update, keep_raw_vocab, trim_rule, min_count, sample, dry_run)
        else:
            self.effective_min_count = self.min_count
            self.raw_vocab = self.raw_vocab if keep_raw_vocab else defaultdict(int)
            self.add_lifecycle_event("prepare_vocab", msg=f"min_count keeps {len(self.wv)} words")
            if self.sorted_vocab:
                self.wv.sort_by_descending_frequency()
            self._make_tables()
        if not dry_run:
            self.row_order = None  # until there are weights for these words
        return report

    def prepare_weights(self, update: bool = False) -> None:
        """The last step of `build_vocab`, which makes the matrices.

        Parameters
        ----------
        update : bool, default=False
            Whether to add rows and keep those that there are.
        """
        super().prepare_weights(update=update)
        self._take_vocabulary()

    def make_cum_table(self, domain: int = 2**31 - 1) -> None:
        """Make ``cum_table``, which only gensim's own kernels read. Ours draw noise by the words' counts.

        Parameters
        ----------
        domain : int, default=2**31 - 1
            The table's last value.
        """
        self.cum_table = cumulative_noise(self.wv, self.ns_exponent, domain)

    def create_binary_tree(self) -> None:
        """Make the Huffman tree of hierarchical softmax from the words' counts."""
        if len(self.wv):
            self.wv.allocate_vecattrs()
            self.wv.expandos["point"], self.wv.expandos["code"] = huffman_paths(self.wv.expandos["count"])

    def add_null_word(self) -> None:
        """Add the padding word, unless it is there. gensim adds another, untrained, at every update."""
        if "\0" not in self.wv.key_to_index:
            super().add_null_word()

    def reset_from(self, other_model: GensimWord2Vec) -> None:
        """Start from untrained vectors, with a copy of another model's vocabulary.

        Parameters
        ----------
        other_model : Word2Vec
            Ours or gensim's. It is not changed.
        """
        self.wv = self._with_keys_of(other_model.wv)
        self.corpus_count = other_model.corpus_count
        self.corpus_total_words = other_model.corpus_total_words
        self.min_alpha_yet_reached = self.alpha
        self.losses = []
        self.retrofit = None
        if self.null_word:
            self.add_null_word()
            self.wv.allocate_vecattrs()
        self._make_tables()
        self.prepare_weights()

    def predict_output_word(self, context_words_list: Sequence[Hashable], topn: int = 10) -> Any:
        """The likeliest words in a context, by the plain vectors. It needs negative sampling.

        Parameters
        ----------
        context_words_list : list of str
            For Doc2Vec with `dm_ordered`, the words before the gap, nearest last.
        topn : int, default=10

        Returns
        -------
        list of (str, float) or None
            Words with their probabilities, or None if no word of the context is known.

        Examples
        --------
        >>> len(Word2Vec([["good", "film"]], min_count=1).predict_output_word(["good"]))
        2
        """
        if not self.negative:
            raise RuntimeError("predict_output_word needs negative sampling")
        if not hasattr(self, "syn1neg"):
            raise RuntimeError("predict_output_word needs output vectors, and this model has none until it trains")
        self._align_rows()
        rows = [self.wv.get_index(word) for word in context_words_list if self.wv.has_index_for(word)]
        if not rows:
            return None
        hidden = self._context_vector(self._plain_rows(np.array(rows)))
        return likeliest_words(hidden, self.syn1neg, self.wv.index_to_key, topn)

    def score(
        self,
        sentences: Texts,
        total_sentences: int = 1_000_000,
        chunksize: int = 100,
        queue_factor: int = 2,
        report_delay: float = 1,
    ) -> Any:
        """The log probability of each text, by the plain vectors. It needs ``hs=1``.

        Parameters
        ----------
        sentences : iterable of token lists
        total_sentences : int, default=1000000
            The most texts to score.
        chunksize : int, default=100
            The fewest texts in a thread's batch.
        queue_factor, report_delay
            They have no effect.

        Returns
        -------
        ndarray

        Examples
        --------
        >>> texts = [["good", "film"], ["awful", "film"]]
        >>> Word2Vec(texts, min_count=1, hs=1, negative=0).score(texts).shape
        (2,)
        """
        if not self.hs:
            raise RuntimeError("score needs hierarchical softmax: train with hs=1")
        if not len(self.wv):
            raise RuntimeError("build the vocabulary and train the model before scoring texts")
        if self.layer1_size != self.vector_size:
            raise RuntimeError("score does not apply with dm_concat or dm_ordered")
        network = self.network(frozen=True)
        texts = islice(sentences, total_sentences)
        return log_probabilities(network, self.wv.key_to_index, self._plain_rows, texts, chunksize, self.workers)

    def to_gensim(self) -> Any:
        """An independent copy in gensim's own class, which opens without this package and trains without a lexicon.

        Returns
        -------
        gensim.models.Word2Vec

        Examples
        --------
        >>> type(Word2Vec([["good", "film"]], min_count=1).to_gensim()).__module__
        'gensim.models.word2vec'
        """
        self._align_rows()
        stock = self._stock_class()
        added = vars(self._blank()).keys() - vars(stock).keys()
        vars(stock).clear()
        vars(stock).update(copy.deepcopy({name: value for name, value in vars(self).items() if name not in added}))
        return stock

    def network(self, frozen: bool = False) -> NetworkSpec:
        """The model's matrices and settings as a back end needs them, after checking that the kernels can use them.

        Parameters
        ----------
        frozen : bool, default=False
            Whether the matrices will only be read.

        Returns
        -------
        NetworkSpec
        """
        self._align_rows()
        return NetworkSpec(**self._network_fields(frozen))

    @property
    def architecture(self) -> Architecture:
        """The traits that decide which objectives can act on the model."""
        return Architecture(has_output_vectors=self.negative > 0)

    @staticmethod
    def _blank() -> Model:
        return Word2Vec(lexicon=None)

    def _network_fields(self, frozen: bool) -> dict[str, Any]:
        wv = self.wv
        matrices = {"input": checked_matrix(wv.vectors, "wv.vectors", (len(wv), self.vector_size), frozen)}
        for role, name, is_used in (("tree", "syn1", self.hs), ("output", "syn1neg", self.negative)):
            if is_used:
                matrices[role] = checked_matrix(getattr(self, name, None), name, (len(wv), self.layer1_size), frozen)
        layout = "mean" if self.cbow_mean else "sum"
        return {
            "matrices": matrices,
            "architecture": self.architecture,
            "layout": "apart" if self.sg else layout,
            "window": self.window,
            "shrink_windows": self.shrink_windows,
            "negative": self.negative,
            "ns_exponent": self.ns_exponent,
            "counts": checked_per_word(wv, "count"),
            "thresholds": checked_per_word(wv, "sample_int") if self.sample else None,
            "input_locks": wv.vectors_lockf if frozen else self._input_locks(),
            "points": checked_per_word(wv, "point") if self.hs else None,
            "codes": checked_per_word(wv, "code") if self.hs else None,
            "corpus_weight": self.affect.corpus_weight,
            "affect_weight": self.affect_weight,
        }

    def _scan(
        self, texts: Any, corpus_file: CorpusFile | None, update: bool, progress_per: int, trim_rule: TrimRule | None
    ) -> tuple[int, int]:
        return self.scan_vocab(texts, corpus_file, progress_per=progress_per, trim_rule=trim_rule)

    def _with_keys_of(self, other: Any) -> Any:
        keys = copy_keys(other, self.vector_size)
        keys.expandos.pop("pretrained", None)
        return keys

    def _make_tables(self) -> None:
        if self.hs:
            self.create_binary_tree()
        if self.negative:
            self.make_cum_table()

    def _check_settings(self) -> None:
        check_settings(vars(self))

    def _check_corpus_sanity(self, corpus_iterable: Any = None, corpus_file: Any = None, passes: int = 1) -> None:
        """gensim's constructor calls this too."""
        check_corpus(corpus_iterable, corpus_file, passes)
        self.check_checkpoint(corpus_file)

    def _reader(self, texts: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        if corpus_file is not None:
            return FileReader(corpus_file, self.wv.index_to_key, passes)
        return IterableReader(texts, self.wv.key_to_index, self.batch_words, passes=passes)

    def _few_touched_rows(self, texts: Any, epochs: int) -> Touched | None:
        """The rows that a call will train, if it is too short to be worth fitting affect afresh."""
        if not self.retrofit or self.fitted_with != self.affect or self.checkpoint is not None:
            return None
        return touched_by(texts, epochs, self.wv, self.retrofit, self.words_since_fit)

    def _training_reader(self, texts: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        return self._reader(texts, corpus_file, passes)

    @contextmanager
    def _threads(
        self, texts: Any, corpus_file: CorpusFile | None, run: TrainingRun, callbacks: Callbacks, queue_factor: int = 2
    ) -> Iterator[Threads]:
        may_be_spent = texts is not None and not isinstance(texts, Sized)
        may_be_edited = texts is not None and bool(callbacks)  # a callback may shuffle or refill even a list
        reader = self._training_reader(texts, corpus_file, 1 if may_be_edited or run.shuffle else run.epochs_left)
        if run.shuffle:
            is_read_once = texts is None or (is_fixed(texts) and not may_be_edited)
            # An error in the next pass must not cost this epoch its callbacks or its checkpoint.
            passes_ahead = 0 if callbacks or self.checkpoint else run.epochs_left - 1
            reader = ShuffledReader(reader, self.seed, self.batch_words, is_read_once, passes_ahead)
        with closing(reader), Workers(self.workers, queue_factor) as workers:
            yield Threads(reader, workers, corpus_file is not None, may_be_spent, is_undisturbed=not callbacks)

    def _start_run(self, run: TrainingRun) -> None:
        super()._start_run(run)
        self.running_training_loss = 0.0

    def _run_epoch(
        self, backend: Backend, objective: Objective | None, run: TrainingRun, progress: Progress
    ) -> EpochStatistics:
        # All of this is read afresh, because callbacks may change the learning rate or replace an array.
        schedule = Schedule(run.done, run.epochs, self.alpha, self.min_alpha, run.total_texts, run.total_words)
        seed = int.from_bytes(self.random.bytes(8), "big")
        is_first = not (self.train_count or run.done)
        epoch = Epoch(self.network(), objective, schedule, seed, run.compute_loss, is_first)
        started = perf_counter()
        try:
            statistics = backend.train_epoch(epoch, progress)
        finally:
            self._clear_post_train()  # the vectors have moved, so cached norms are stale
        seconds = perf_counter() - started
        if backend.reads_files:
            run.check_size(statistics.words)

        self.total_train_time += seconds
        self.min_alpha_yet_reached = float(schedule.alpha(schedule.share(statistics.texts, statistics.words)))
        totals = statistics.texts, run.total_texts, statistics.words, run.total_words
        self._log_epoch_end(run.done, *totals, statistics.kept_words, seconds, is_corpus_file_mode=False)
        if run.compute_loss:
            self.losses.append(statistics.mean_losses())
            for total in statistics.corpus_losses():
                self.running_training_loss += total
        return statistics

    def _output_views(self) -> list[Floats]:
        return self.network(frozen=True).output_views()

    def _move_rows(self, sources: NDArray[np.intp], count: int) -> None:
        admit_added_words(self.wv, np.flatnonzero(sources < 0))
        if self.negative and len(self.syn1neg) == count:
            self.syn1neg: Floats = moved_rows(self.syn1neg, sources)
        if self.hs and len(self.syn1) == count < len(sources):  # its rows are nodes, and paths follow their words
            self.syn1: Floats = np.pad(self.syn1, [(0, len(sources) - count), (0, 0)])
        if self.negative and "count" in self.wv.expandos:
            self.make_cum_table()

    def _context_vector(self, vectors: Floats) -> Floats:
        """What the output layer meets, for a context of these word vectors."""
        if self.layer1_size != self.vector_size:
            raise ValueError("predict_output_word does not apply with dm_concat")
        return np.asarray(vectors.mean(axis=0) if self.cbow_mean else vectors.sum(axis=0))
