"""Paragraph vectors, with gensim's interface."""

import copy
from collections.abc import Hashable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from gensim.models import Doc2Vec as GensimDoc2Vec
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..affect.config import AffectConfig
from ..affect.documents import DocumentRetrofit
from ..affect.objectives import Objective, ObjectiveName, Propagate
from ..affect.retrofit import Lifted
from ..affect.space import Floats
from ..corpus.batches import Reader
from ..corpus.files import CorpusFile, FilePath, FileReader, Fingerprint
from ..corpus.iterables import IterableReader, TrimRule
from ..corpus.ngrams import add_ngrams, count_ngrams, renumbered
from ..corpus.texts import batches_of, index_of
from ..lexicon.ratings import LexiconLike
from ..lexicon.relations import RelationsLike
from ..sentiment.document_rater import DocumentRater
from ..sentiment.tags import BatchScorer, ScoringReader, TagScores
from ..threads import Workers, worker_count
from ..training.inference import Inference, text_batches
from ..training.network import Architecture
from .base import Callbacks
from .checks import WIDEST_LAYER, check_settings, checked_matrix
from .fine_tuning import Pretrained, PretrainedLike, as_output_vectors
from .inference import FrozenNetwork
from .short_calls import Touched
from .tags import TagCounts, known_rows, tag_lines
from .transaction import Transaction
from .vocabulary import copy_keys, count_words, with_vectors
from .word2vec import Word2Vec

if TYPE_CHECKING:
    import pandas as pd

LONGEST_NGRAM = 10
COSINE_SCALE = 6  # it beat 4 and 9 on held-out IMDB training reviews
DOCUMENT_SEED_OFFSET = 7919  # gensim's


class Doc2Vec(Word2Vec, GensimDoc2Vec):
    """gensim's Doc2Vec, several times faster, with affect, word order and n-grams.

    Every argument of gensim's class keeps its position and meaning. Those from `lexicon` to `cosine_scale` are added.

    Parameters
    ----------
    documents : iterable of TaggedDocument, optional
        The corpus. Without one, call `build_vocab` and `train`.
    corpus_file : path or binary file, optional
        In place of `documents`, and faster: UTF-8, with white space between tokens. Line n is the text of tag n.
    vector_size : int, default=100
        Coordinates of a vector, at most 10,000.
    dm_mean : {0, 1}, optional
        Whether PV-DM averages its context, as it does by default, or sums it.
    dm : {0, 1}, default=1
        1 for PV-DM, and 0 for DBOW, which classifies better.
    dbow_words : {0, 1}, default=0
        Whether DBOW also trains word vectors, by skip-gram.
    dm_concat : {0, 1}, default=0
        Whether PV-DM joins its context side by side.
    dm_tag_count : int, default=1
        With `dm_concat`, the tags that every document has.
    dv : KeyedVectors, optional
        Holds the document vectors.
    dv_mapfile : str, optional
        It has no effect, as in gensim.
    comment : str, optional
        A note that is kept with the model.
    trim_rule : callable, optional
        ``trim_rule(word, count, min_count)`` gives gensim's ``RULE_KEEP``, ``RULE_DISCARD`` or ``RULE_DEFAULT``.
    callbacks : list of CallbackAny2Vec, optional
        Called around training and around each epoch.
    window : int, default=5
        The most words of context on each side. DBOW alone has no use for it.
    epochs : int, default=10
        Passes over the corpus, and over a text whose vector is inferred.
    shrink_windows : bool, default=True
        Whether each word's window is drawn evenly from 1 to `window`.
    lexicon : str, path, dict, DataFrame, Lexicon or None, default="auto"
        "auto" is the default lexicon if the vocabulary is English, and otherwise none. None trains plain vectors.
    objective : {"propagate", "strength", "polarity", "synonyms"}, default="propagate"
        How the lexicon acts. The default puts a text's rating into its vector's last coordinate.
    affect_weight : float, optional
        The objective's weight. Unless given, it is 1 for "propagate", 0.12 for "polarity", and otherwise 2.
    relations : str, list of pairs, dict, WordNet reader or None, default="auto"
        Synonyms and antonyms. "auto" is "wordnet" if the vocabulary is English.
    progress : bool, optional
        Whether to show a progress bar. By default it shows on a terminal or in a notebook.
    checkpoint : path, optional
        Where to save the model after each epoch. ``Doc2Vec.load(path).resume(corpus)`` finishes a run that was killed.
    pretrained : KeyedVectors or path, optional
        Vectors to start from and fine-tune, or their file. Unless `vector_size` is given, the model takes theirs.
    keep_pretrained : bool, default=False
        Whether the vocabulary also has the pretrained words that the corpus lacks.
    dm_ordered : bool, default=False
        Whether PV-DM predicts a word from three parts: the two words before it, the rest of the left window, and the
        document.
    ngrams : int, default=1
        DBOW also predicts the frequent n-grams of up to this many words, at most 10.
    cosine_scale : float, optional
        DBOW scores by this multiple of a cosine, or by a dot product if it is 0. The default is 6 with `ngrams` and
        without `dbow_words`, and otherwise 0.
    **kwargs
        The other arguments of :class:`Word2Vec`: `alpha`, `min_alpha`, `min_count`, `max_vocab_size`, `sample`,
        `seed`, `workers`, `hs`, `negative`, `ns_exponent`, `sorted_vocab`, `batch_words`, `max_final_vocab` and
        `compute_loss`.

    Attributes
    ----------
    dv, wv : KeyedVectors
        The vectors of tags and of words, in gensim's own class.

    Examples
    --------
    >>> from gensim.models.doc2vec import TaggedDocument
    >>> documents = [TaggedDocument(["good", "film"], [0]), TaggedDocument(["awful", "film"], [1])]
    >>> model = Doc2Vec(documents, dm=0, min_count=1)
    >>> bool(model.dv[0][-1] > 0 > model.dv[1][-1])
    True
    """

    _stock_class = GensimDoc2Vec
    # These are made when first needed, and never saved.
    _frozen: FrozenNetwork | None = None
    _rater: DocumentRater | None = None

    def __init__(
        self,
        documents: Iterable[Any] | None = None,
        corpus_file: CorpusFile | None = None,
        vector_size: int = 100,
        dm_mean: int | None = None,
        dm: int = 1,
        dbow_words: int = 0,
        dm_concat: int = 0,
        dm_tag_count: int = 1,
        dv: KeyedVectors | None = None,
        dv_mapfile: str | None = None,
        comment: str | None = None,
        trim_rule: TrimRule | None = None,
        callbacks: Callbacks = (),
        window: int = 5,
        epochs: int = 10,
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
        dm_ordered: bool = False,
        ngrams: int = 1,
        cosine_scale: float | None = None,
        **kwargs: Any,
    ) -> None:
        start, vector_size = Pretrained.with_size(pretrained, keep_pretrained, vector_size)
        self.sg = (1 + dm) % 2
        self.dbow_words = dbow_words
        self.dm_concat = dm_concat
        self.window = window
        self.vector_size = vector_size
        self.negative = kwargs.get("negative", 5)
        check_settings(kwargs)
        self._check_settings()
        if dm and dm_concat and not 0 < (dm_tag_count + 2 * window) * vector_size <= WIDEST_LAYER:
            raise ValueError(f"with dm_concat, (dm_tag_count + 2 * window) * vector_size is at most {WIDEST_LAYER:,}")
        self._set_extensions(bool(dm_ordered), ngrams, cosine_scale)
        self._own(AffectConfig.of(lexicon, objective, affect_weight, relations), progress, checkpoint, start)
        self.tag_scores: TagScores | None = None
        self.document_retrofit: DocumentRetrofit | None = None
        self.tagged_file: Fingerprint | None = None  # of the lines that are tags

        if dm_ordered:
            self.layer1_size = 3 * vector_size
        if dm_mean is not None:
            kwargs["cbow_mean"] = dm_mean  # gensim overwrites dm_mean with this
        if "workers" in kwargs:
            kwargs["workers"] = worker_count(kwargs["workers"])
        GensimDoc2Vec.__init__(
            self, documents, corpus_file, vector_size, dm_mean, dm, dbow_words, dm_concat, dm_tag_count, dv, dv_mapfile,
            comment, trim_rule, callbacks, window, epochs, shrink_windows, **kwargs,
        )  # fmt: skip

    def train(  # type: ignore[override]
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
        callbacks: Callbacks = (),
        *,
        shuffle: bool = True,
        **kwargs: Any,
    ) -> tuple[int, int]:
        """Train on a corpus. A call that fails before it has trained anything leaves the model as it was.

        Parameters
        ----------
        corpus_iterable : iterable of TaggedDocument, optional
        corpus_file : path or binary file, optional
            Give one of the two. Line n of a file trains tag n.
        total_examples, total_words, epochs, start_alpha, end_alpha, word_count, queue_factor, report_delay, callbacks
            As in :meth:`Word2Vec.train`.
        shuffle : bool, default=True
            Whether to train on the documents in a random order. In their own order, a corpus that is sorted by label or
            topic gives worse vectors.
        **kwargs
            ``compute_loss``, which by default is as the constructor was told.

        Returns
        -------
        tuple of int
            The words that trained, and the words that were read.

        Examples
        --------
        >>> model.train(documents, total_examples=model.corpus_count, epochs=model.epochs)
        """
        return super().train(
            corpus_iterable, corpus_file, total_examples, total_words, epochs, start_alpha, end_alpha, word_count,
            queue_factor, report_delay, callbacks=callbacks, shuffle=shuffle, **kwargs,
        )  # fmt: skip

    def infer_vector(
        self,
        doc_words: Sequence[Hashable],
        alpha: float | None = None,
        min_alpha: float | None = None,
        epochs: int | None = None,
    ) -> Floats:
        """A vector for a new text. It is the same every time, and zeros if the model knows none of the words.

        Parameters
        ----------
        doc_words : list of str
        alpha, min_alpha : float, optional
            The first and last learning rates. None or 0 means the model's own.
        epochs : int, optional
            Passes over the text. None or 0 means the model's own.

        Returns
        -------
        ndarray

        Examples
        --------
        >>> model.dv.most_similar([model.infer_vector(["good", "film"])])
        """
        vector: Floats = self.infer_vectors([doc_words], alpha, min_alpha, epochs, workers=1)[0]
        return vector

    def infer_vectors(
        self,
        texts: Iterable[Sequence[Hashable]],
        alpha: float | None = None,
        min_alpha: float | None = None,
        epochs: int | None = None,
        workers: int | None = None,
    ) -> Floats:
        """Vectors for many texts at once. Each is identical to what `infer_vector` gives.

        Parameters
        ----------
        texts : iterable of token lists
        alpha, min_alpha, epochs : optional
            As in `infer_vector`.
        workers : int, optional
            Threads, or -1 for every core. By default, the model's.

        Returns
        -------
        ndarray
            A row for each text.

        Examples
        --------
        >>> X = model.infer_vectors([["good", "film"], ["awful", "film"]])
        """
        return self._infer(texts, alpha, min_alpha, epochs, workers, with_affect=True)

    def rate_documents(self, texts: Any) -> "pd.DataFrame":
        """Rate texts with no labels, by the rules of :class:`TextRater` and by their inferred vectors.

        Parameters
        ----------
        texts : iterable of str or of token lists

        Returns
        -------
        DataFrame
            A row for each text and a column for each dimension, in [-1, 1]. Above 0 is positive, and a missing text
            is NaN. A text's rating depends on nothing else in `texts`.

        Examples
        --------
        >>> model.rate_documents(["Not bad at all.", "It broke in a week."]).valence
        """
        import pandas as pd

        lexicon = self._lexicon_to_rate_with()
        self._align_rows()
        rater = self._rater
        if rater is None or not rater.is_for(lexicon, self.wv, self.dv, self.tag_scores):
            rater = DocumentRater(lexicon, self.wv, self.dv, self._plain_document_vectors(), self.tag_scores)
            self._rater = rater
        infer = partial(self._infer, with_affect=False)
        ratings = np.concatenate([rater.rate(batch, infer) for batch in batches_of(texts)])
        return pd.DataFrame(ratings, index=index_of(texts), columns=list(lexicon.trained_dimensions))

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
        """Count a corpus's words, tags and n-grams, and make a vector for each. Each length of n-gram takes a pass.

        Parameters
        ----------
        corpus_iterable : iterable of TaggedDocument, optional
        corpus_file : path or binary file, optional
            Give one of the two.
        update : bool, default=False
            Whether to add the new words and tags and keep what is trained. A file must then begin with the lines that
            are tags already.
        progress_per, keep_raw_vocab, trim_rule, **kwargs
            As in :meth:`Word2Vec.build_vocab`.

        Examples
        --------
        >>> model.build_vocab(new_documents, update=True)
        """
        self._check_corpus_sanity(corpus_iterable, corpus_file, passes=self.ngrams)
        super().build_vocab(corpus_iterable, corpus_file, update, progress_per, keep_raw_vocab, trim_rule, **kwargs)
        if self.ngrams > 1:
            self._count_ngrams(corpus_iterable, corpus_file)

    def scan_vocab(  # type: ignore[override]
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        progress_per: int = 100_000,
        trim_rule: TrimRule | None = None,
    ) -> tuple[int, int]:
        """The first step of `build_vocab`, which counts words into ``raw_vocab`` and adds new tags to `dv`.

        Parameters
        ----------
        corpus_iterable, corpus_file, progress_per, trim_rule
            As in `build_vocab`.

        Returns
        -------
        tuple of int
            The numbers of words and of documents.
        """
        tags = TagCounts()
        texts = tags.texts_of(corpus_iterable)
        scan = count_words(texts, corpus_file, self.workers, self.max_vocab_size, trim_rule, progress_per, "'words'")
        self.raw_vocab = scan.counts
        if corpus_file is None:
            tags.add_to(self.dv)
            return scan.words, scan.texts
        self.tagged_file = tag_lines(self.dv, corpus_file, self.tagged_file)
        return scan.words, len(self.dv)

    def prepare_weights(self, update: bool = False) -> None:
        """The last step of `build_vocab`, which makes the matrices.

        Parameters
        ----------
        update : bool, default=False
            Whether to add rows and keep those that there are.
        """
        super().prepare_weights(update=update)
        self.dv.resize_vectors(seed=self.seed + DOCUMENT_SEED_OFFSET)  # gensim forgets to on an update

    def make_cum_table(self, domain: int = 2**31 - 1) -> None:
        """Take up edits of the words' counts, by which inference draws its noise.

        Parameters
        ----------
        domain : int, default=2**31 - 1
            As in :meth:`Word2Vec.make_cum_table`.
        """
        super().make_cum_table(domain)
        if self._frozen:
            del self._frozen

    def reset_from(self, other_model: GensimDoc2Vec) -> None:
        """Start from untrained vectors, with a copy of another model's vocabulary, tags and n-grams.

        Parameters
        ----------
        other_model : Doc2Vec
            Ours or gensim's. It is not changed.
        """
        if self.ngrams > 1 and getattr(other_model, "ngrams", 1) != self.ngrams:
            raise ValueError(f"the other model has not counted n-grams with ngrams={self.ngrams}")
        self.dv = copy_keys(other_model.dv, self.vector_size)
        self._forget_documents()
        self.tagged_file = getattr(other_model, "tagged_file", None)
        if self.ngrams > 1:
            self._set_ngrams(other_model.ngram_keys, other_model.ngram_counts)
        super().reset_from(other_model)

    def to_gensim(self) -> Any:
        """An independent copy in gensim's own class, which infers as well as this model does without affect.

        gensim infers no rating, so the copy has the plain document vectors. PV-DM infers from word vectors, so it has
        the plain ones of those too. A model with `dm_ordered`, `ngrams` or `cosine_scale` is refused.

        Returns
        -------
        gensim.models.Doc2Vec

        Examples
        --------
        >>> model.to_gensim().save("stock.model")
        """
        if self.dm_ordered or self.ngrams > 1 or self.cosine_scale:
            raise ValueError(
                "gensim cannot infer as a model with dm_ordered, ngrams or cosine_scale does. "
                "Save model.dv and model.wv, which are its own KeyedVectors"
            )
        self._align_rows()
        model = copy.copy(self)
        model.dv = with_vectors(self.dv, self._plain_document_vectors())
        if not self.sg:
            model.wv = with_vectors(self.wv, self._plain_vectors())
        return Word2Vec.to_gensim(model)

    def without_documents(self) -> "Doc2Vec":
        """A shallow copy that infers as this model does, and is smaller to send, since it has no document vectors.

        Returns
        -------
        Doc2Vec
        """
        self._align_rows()
        model = copy.copy(self)
        model.dv = KeyedVectors(self.vector_size)
        model.tag_scores = None
        if self.document_retrofit:
            model.document_retrofit = replace(self.document_retrofit, trained=None)
        return model

    @property
    def architecture(self) -> Architecture:
        """The traits that decide which objectives can act on the model."""
        one_width = bool(self.sg or not (self.dm_concat or self.dm_ordered))
        is_joint = bool(self.sg and self.dbow_words)
        return Architecture(self.negative > 0, is_joint or not self.sg, one_width, words_near_documents=is_joint)

    @staticmethod
    def _blank() -> Word2Vec:
        return Doc2Vec(lexicon=None)

    def _set_extensions(self, dm_ordered: bool, ngrams: int, cosine_scale: float | None) -> None:
        if dm_ordered and (self.sg or self.dm_concat or self.window < 3):
            raise ValueError("dm_ordered needs dm=1, dm_concat=0 and a window of at least 3")
        if ngrams not in range(1, LONGEST_NGRAM + 1):
            raise ValueError(f"ngrams must be a whole number from 1 to {LONGEST_NGRAM}, not {ngrams!r}")
        if ngrams > 1 and not (self.sg and self.negative):
            raise ValueError("ngrams needs DBOW with negative sampling: set dm=0, and negative above 0")
        if cosine_scale is None:
            cosine_scale = COSINE_SCALE if ngrams > 1 and not self.dbow_words else 0
        if cosine_scale and not (self.sg and 0 < cosine_scale <= 16):
            raise ValueError("cosine_scale must be from 0 to 16, and needs dm=0")
        self.dm_ordered = dm_ordered
        self.ngrams = int(ngrams)
        self.cosine_scale = cosine_scale
        self._forget_ngrams()

    def _check_settings(self) -> None:
        has_no_window = self.sg and not self.dbow_words and self.window == 0
        check_settings(vars(self) | {"window": 1} if has_no_window else vars(self))

    def _scan(
        self, texts: Any, corpus_file: CorpusFile | None, update: bool, progress_per: int, trim_rule: TrimRule | None
    ) -> tuple[int, int]:
        if not update:
            self.dv.vectors = self._plain_document_vectors()  # gensim starts from the rows that there are
            self.dv.index_to_key = []
            self.dv.key_to_index = {}
            self.dv.expandos = {}
            self._forget_documents()
        return self.scan_vocab(texts, corpus_file, progress_per, trim_rule)

    def _start_from(self, start: Pretrained) -> None:
        if not (self.architecture.trains_words or self.negative):
            raise ValueError("DBOW alone uses pretrained vectors as output vectors, so negative must be above 0")
        super()._start_from(start)
        if not self.architecture.trains_words:
            self.syn1neg = as_output_vectors(self.wv)

    def _context_vector(self, vectors: Floats) -> Floats:
        """With `dm_ordered`, the context is the words before the gap, nearest last."""
        if not self.dm_ordered:
            return super()._context_vector(vectors)
        vectors = vectors[-self.window :]
        return np.concatenate([vectors[-2:].sum(axis=0), vectors[:-2].sum(axis=0)])

    def _forget_documents(self) -> None:
        self.tag_scores = None
        self.document_retrofit = None
        self.tagged_file = None
        self._forget_ngrams()

    def _forget_ngrams(self) -> None:
        self.ngram_keys = np.empty(0, np.uint64)
        self.ngram_counts = np.empty(0, np.int64)
        self.syn1ngram = np.empty((0, self.vector_size), np.float32)

    def _count_ngrams(self, texts: Any, corpus_file: CorpusFile | None) -> None:
        keys = self.ngram_keys
        counts = self.ngram_counts
        reader = self._reader(texts, corpus_file, passes=self.ngrams - 1)
        with closing(reader), Workers(self.workers) as workers:
            for length in range(2, self.ngrams + 1):
                found = count_ngrams(reader.batches(workers), keys, length)
                keys, counts = add_ngrams(keys, counts, *found, min_count=max(self.min_count, 2))
        self._set_ngrams(keys, counts)

    def _set_ngrams(self, keys: NDArray[np.uint64], counts: NDArray[np.int64]) -> None:
        self.ngram_keys = keys
        self.ngram_counts = counts
        self.syn1ngram = np.pad(self.syn1ngram, [(0, len(keys) - len(self.syn1ngram)), (0, 0)])

    def _move_rows(self, sources: NDArray[np.intp], count: int) -> None:
        super()._move_rows(sources, count)
        self.ngram_keys = renumbered(self.ngram_keys, sources, count)

    def _reader(self, texts: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        if corpus_file is not None:
            return FileReader(corpus_file, self.wv.index_to_key, passes, tag_lines=True)
        return IterableReader(texts, self.wv.key_to_index, self.batch_words, partial(known_rows, self.dv), passes)

    def _training_reader(self, texts: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        """The model keeps no texts, so each one's score is noted as it passes."""
        reader = self._reader(texts, corpus_file, passes)
        if self.lexicon is None:
            return reader
        earlier = self.tag_scores if self.tag_scores and self.tag_scores.is_complete else None
        self.tag_scores = TagScores(self.lexicon, TagScores.of_rows(earlier, self.lexicon, len(self.dv)))
        return ScoringReader(reader, BatchScorer(self.lexicon, self.wv.index_to_key), self.tag_scores.scores)

    def _network_fields(self, frozen: bool) -> dict[str, Any]:
        fields = super()._network_fields(frozen)
        size = self.vector_size
        if not frozen:
            fields["matrices"]["document"] = checked_matrix(self.dv.vectors, "dv.vectors", (len(self.dv), size))
            fields["document_locks"] = self.dv.vectors_lockf
        if len(self.ngram_keys):
            fields["matrices"]["ngram"] = checked_matrix(
                self.syn1ngram, "syn1ngram", (len(self.ngram_keys), size), frozen
            )
            fields |= {"longest_ngram": self.ngrams, "ngram_keys": self.ngram_keys, "ngram_counts": self.ngram_counts}
        if self.sg and not self.dbow_words:
            fields["window"] = 0
        elif not self.sg and self.dm_concat:
            fields |= {"layout": "concat", "shrink_windows": False, "pad_row": self.wv.key_to_index.get("\0", -1)}
        elif self.dm_ordered:
            fields |= {"layout": "ordered", "shrink_windows": False}
        return fields | {"cosine_scale": self.cosine_scale}

    def _apply_affect(self, objective: Objective | None, lifted: Lifted | None = None) -> None:
        super()._apply_affect(objective, lifted)
        scores = self.tag_scores
        if not (isinstance(objective, Propagate) and self.affect_weight and scores and scores.is_complete):
            return
        if scores.lexicon == objective.lexicon:
            rows = TagScores.of_rows(scores, scores.lexicon, len(self.dv))
            self.document_retrofit = DocumentRetrofit.apply(self.dv, rows, scores.lexicon, self.affect_weight)

    def _undo_affect(self, transaction: Transaction, touched: Touched | None = None) -> Lifted | None:
        checked_matrix(self.dv.vectors, "dv.vectors", (len(self.dv), self.vector_size))
        lifted = super()._undo_affect(transaction, touched)
        if self.document_retrofit and self.document_retrofit.trained:
            transaction.keep(self.dv.vectors)
            self.document_retrofit.trained.undo(self.dv)
        self.document_retrofit = None
        return lifted

    def _plain_document_vectors(self) -> Floats:
        """``dv.vectors`` as the corpus left them."""
        vectors: Floats = self.dv.vectors
        if self.document_retrofit and self.document_retrofit.trained:
            return self.document_retrofit.trained.plain_vectors(self.dv)
        return vectors

    def _infer(
        self,
        texts: Iterable[Sequence[Hashable]],
        alpha: float | None = None,
        min_alpha: float | None = None,
        epochs: int | None = None,
        workers: int | None = None,
        *,
        with_affect: bool,
    ) -> Floats:
        alpha = alpha or self.alpha
        min_alpha = min_alpha or self.min_alpha
        epochs = epochs or self.epochs
        check_settings({"alpha": alpha, "min_alpha": min_alpha})
        if epochs < 1:
            raise ValueError(f"epochs must be at least 1, not {epochs}")
        if not len(self.wv.vectors):
            raise RuntimeError("build the vocabulary and train the model before inferring vectors")

        network = self.network(frozen=True)
        frozen = self._frozen
        if frozen is None or not frozen.is_for(network, self.wv, self.retrofit, self.document_retrofit):
            frozen = FrozenNetwork(network, self.wv, self.retrofit, self.document_retrofit)
            self._frozen = frozen
        # The middle of each epoch's rates in training, so that inferred and trained vectors are alike.
        alphas = [alpha + (min_alpha - alpha) * (epoch + 0.5) / epochs for epoch in range(epochs)]
        tags_each = self.dm_tag_count if network.layout == "concat" else 1
        finish = frozen.write_ratings if with_affect else None
        inference = Inference(frozen.trainer, self.vector_size, tags_each, self.seed, alphas, finish)
        batches = frozen.up_to_date(text_batches(texts, self.wv.key_to_index))
        return inference.vectors(batches, worker_count(self.workers if workers is None else workers))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name not in ("_frozen", "_rater")}
