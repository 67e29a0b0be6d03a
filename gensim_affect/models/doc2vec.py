"""Paragraph vectors, with gensim's interface."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np
from gensim.matutils import argsort
from gensim.models import Doc2Vec as GensimDoc2Vec
from gensim.models import KeyedVectors
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from ..kernels.kept import Sampler
from ..kernels.rows import Rows
from ..kernels.targets import NegativeSampling
from ..kernels.windows import WindowKernel
from ..objectives import Network, Objective
from ..training.epoch import Reader
from ..training.files import CorpusFile, FilePath, FileReader, count_lines
from ..training.iterables import IterableReader, TrimRule
from ..training.ngrams import RunIndex, add_runs, count_runs
from ..training.threads import Workers, worker_count
from ..training.trainer import Trainer
from .arrays import KEEP_ALWAYS, noise_frequencies
from .checks import WIDEST_LAYER, check_settings
from .tags import TagCounts, add_numbered_rows, known_rows
from .text_rating import TextRating
from .vocabulary import copy_keys

LONGEST_NGRAM = 10
COSINE_SCALE = 6


class Doc2Vec(TextRating, GensimDoc2Vec):
    """gensim's Doc2Vec, faster, with affect, word order and n-grams.

    Every argument of :class:`gensim.models.doc2vec.Doc2Vec` keeps its position and meaning.
    `lexicon`, `objective`, `affect_weight`, `relations`, `progress` and `checkpoint` are as in :class:`Word2Vec`.

    Parameters
    ----------
    dm_ordered
        PV-DM predicts a word from three parts: the two words before it, the rest of the left
        window, and the document.
    ngrams
        DBOW also predicts frequent runs of up to this many words.
    cosine_scale
        DBOW scores by this multiple of a cosine, or by a dot product if it is 0. The default is 6 with
        `ngrams` and without `dbow_words`, and otherwise 0.
    """

    __module__ = "gensim_affect"  # saved models name the public path, so that modules can move
    _stock_class = GensimDoc2Vec
    _added_attributes = (
        "dm_ordered", "ngrams", "cosine_scale", "ngram_keys", "ngram_counts", "syn1ngram", "_word_scores",
        "_has_every_score", "_document_overwritten",
    )  # fmt: skip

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
        callbacks: Sequence[CallbackAny2Vec] = (),
        window: int = 5,
        epochs: int = 10,
        shrink_windows: bool = True,
        *,
        lexicon: Any = "auto",
        objective: str = "propagate",
        affect_weight: float | None = None,
        relations: Any = "auto",
        progress: bool | None = None,
        checkpoint: FilePath | None = None,
        dm_ordered: bool = False,
        ngrams: int = 1,
        cosine_scale: float | None = None,
        **kwargs: Any,
    ) -> None:
        check_settings({"vector_size": vector_size, "window": window, **kwargs})
        if dm and dm_concat and not 0 < (dm_tag_count + 2 * window) * vector_size <= WIDEST_LAYER:
            raise ValueError(f"with dm_concat, (dm_tag_count + 2 * window) * vector_size is at most {WIDEST_LAYER:,}")
        # gensim's constructor trains, so everything else comes first.
        self.sg, self.dbow_words, self.dm_concat, self.window = (1 + dm) % 2, dbow_words, dm_concat, window
        self.negative, self.vector_size = kwargs.get("negative", 5), vector_size
        self._set_extensions(bool(dm_ordered), ngrams, cosine_scale)
        self._set_added(lexicon, objective, affect_weight, relations, progress)
        self._set_checkpoint(checkpoint)
        if dm_ordered:
            self.layer1_size = 3 * vector_size
        if dm_mean is not None:
            kwargs["cbow_mean"] = dm_mean  # gensim overwrites dm_mean with this
        if "workers" in kwargs:
            kwargs["workers"] = worker_count(kwargs["workers"])
        super().__init__(
            documents, corpus_file, vector_size, dm_mean, dm, dbow_words, dm_concat, dm_tag_count, dv, dv_mapfile,
            comment, trim_rule, callbacks, window, epochs, shrink_windows, **kwargs,
        )  # fmt: skip

    def _set_extensions(self, dm_ordered: bool = False, ngrams: int = 1, cosine_scale: float | None = None) -> None:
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
        self.dm_ordered, self.ngrams, self.cosine_scale = dm_ordered, int(ngrams), cosine_scale
        self._forget_ngrams()

    def _forget_ngrams(self) -> None:
        self.ngram_keys, self.ngram_counts = np.empty(0, np.uint64), np.empty(0, np.int64)
        self.syn1ngram = np.empty((0, self.vector_size), np.float32)

    def _adopt(self) -> None:
        self._set_extensions()
        super()._adopt()

    def scan_vocab(
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        progress_per: int = 100_000,
        trim_rule: TrimRule | None = None,
    ) -> tuple[int, int]:
        """Count words into `raw_vocab`, add new tags to `dv`, and return the numbers of words and documents."""
        tags = TagCounts()
        scan = self._count_words(tags.texts_of(corpus_iterable), corpus_file, trim_rule, progress_per, "'words'")
        documents = scan.texts
        if corpus_file is not None:
            documents = count_lines(corpus_file)
            if self.dv.key_to_index:
                raise ValueError("corpus_file tags each line with its number, but this model has named tags")
            add_numbered_rows(self.dv, documents)
        tags.add_to(self.dv)
        return scan.words, documents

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
        """As in gensim. With `update=True`, new tags get new rows. Each length of n-gram takes another pass."""
        self._check_corpus_sanity(corpus_iterable, corpus_file, passes=self.ngrams)
        if not update:
            self.dv.index_to_key, self.dv.key_to_index, self.dv.expandos = [], {}, {}
            self._forget_ngrams()
        super().build_vocab(corpus_iterable, corpus_file, update, progress_per, keep_raw_vocab, trim_rule, **kwargs)
        if self.ngrams > 1:
            self._count_ngrams(corpus_iterable, corpus_file)

    def _count_ngrams(self, corpus_iterable: Any, corpus_file: CorpusFile | None) -> None:
        keys, counts = self.ngram_keys, self.ngram_counts
        with (
            closing(self._reader(corpus_iterable, corpus_file, self.ngrams - 1)) as reader,
            Workers(self.workers) as pool,
        ):
            for length in range(2, self.ngrams + 1):
                found = count_runs(reader.batches(pool), keys, length)
                keys, counts = add_runs(keys, counts, *found, min_count=max(self.min_count, 2))
        self._set_ngrams(keys, counts)

    def _set_ngrams(self, keys: NDArray[np.uint64], counts: NDArray[np.int64]) -> None:
        self.ngram_keys, self.ngram_counts = keys, counts
        self.syn1ngram = np.pad(self.syn1ngram, [(0, len(keys) - len(self.syn1ngram)), (0, 0)])

    def prepare_weights(self, update: bool = False) -> None:
        super().prepare_weights(update=update)
        self.dv.resize_vectors(seed=self.seed + 7919)  # as gensim seeds them; it forgets to on an update

    def reset_from(self, other_model: GensimDoc2Vec) -> None:
        """Take a copy of another model's vocabulary, tags and n-grams, and start from untrained vectors."""
        if self.ngrams > 1 and getattr(other_model, "ngrams", 1) != self.ngrams:
            raise ValueError(f"the other model has not counted n-grams with ngrams={self.ngrams}")
        self.dv = copy_keys(other_model.dv, self.vector_size)
        self._forget_ngrams()
        if self.ngrams > 1:
            self._set_ngrams(other_model.ngram_keys, other_model.ngram_counts)
        super().reset_from(other_model)

    def predict_output_word(self, context_words_list: Sequence[Any], topn: int = 10) -> Any:
        """As in gensim. An ordered model takes the words that come before, nearest last, and no document."""
        if not self.dm_ordered:
            return super().predict_output_word(context_words_list, topn)
        if not self.negative:
            raise RuntimeError("predict_output_word needs negative sampling")
        known = [self.wv.get_index(word) for word in context_words_list if word in self.wv]
        rows = self._corpus_vectors()[known[-self.window :]]
        if not len(rows):
            return None
        hidden = np.concatenate([rows[-2:].sum(axis=0), rows[:-2].sum(axis=0)])
        scores = self.syn1neg[:, : len(hidden)] @ hidden
        chances = np.exp(scores - scores.max())
        return [(self.wv.index_to_key[at], chances[at] / chances.sum()) for at in argsort(chances, topn, reverse=True)]

    def score(self, *args: Any, **kwargs: Any) -> Any:
        if self.layer1_size != self.vector_size:
            raise RuntimeError("score does not apply with dm_concat or dm_ordered")  # gensim would read out of bounds
        return super().score(*args, **kwargs)

    def to_gensim(self) -> Any:
        """An independent copy as gensim's own class, if that can represent this model."""
        if self.dm_ordered or self.ngrams > 1 or self.cosine_scale:
            raise ValueError(
                "gensim cannot infer as a model with dm_ordered, ngrams or cosine_scale does. "
                "Save model.dv and model.wv, which are its own KeyedVectors"
            )
        stock = super().to_gensim()
        # gensim infers no rating, and its trained vectors must be like its inferred ones.
        stock.dv.vectors = self._corpus_document_vectors().copy()
        stock.dv.norms = None
        return stock

    def _layout(self) -> str:
        if not self.sg and (self.dm_concat or self.dm_ordered):
            return "concat" if self.dm_concat else "ordered"
        return super()._layout()

    def _network(self) -> Network:
        one_width = bool(self.sg or not (self.dm_concat or self.dm_ordered))
        is_joint = bool(self.sg and self.dbow_words)
        return Network(self.negative > 0, is_joint or not self.sg, one_width, words_near_documents=is_joint)

    def _reader(self, corpus_iterable: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        if corpus_file is not None:
            return FileReader(corpus_file, self.wv.index_to_key, passes, tag_lines=True)
        return IterableReader(corpus_iterable, self.wv.key_to_index, self.batch_words, partial(known_rows, self.dv))

    def _matrices(self, frozen: bool) -> dict[str, tuple[Any, tuple[int, int]]]:
        matrices = super()._matrices(frozen)
        if not frozen:
            matrices["dv.vectors"] = self.dv.vectors, (len(self.dv), self.vector_size)
        if len(self.ngram_keys):
            matrices["syn1ngram"] = self.syn1ngram, (len(self.ngram_keys), self.vector_size)
        return matrices

    def _trainer(self, objective: Objective | None, compute_loss: bool, frozen: bool = False) -> Trainer:
        sources, keep, runs = self._sources(objective), self._keep(), None
        if len(self.ngram_keys):
            noise = NegativeSampling(
                self.syn1ngram, noise_frequencies(self.ngram_counts, self.ns_exponent), self.negative
            )
            noise.first, noise.gain = len(self.wv), self._corpus_weight()
            sources.append(("ngrams", noise))
            keep = np.concatenate([keep, np.full(len(self.ngram_keys), KEEP_ALWAYS)])
            runs = RunIndex(self.ngram_keys, self.ngrams, len(self.wv))
        for term, targets in sources:
            if term in ("corpus", "ngrams"):
                targets.cosine_scale = self.cosine_scale
        layout = self._layout()
        window = 0 if self.sg and (frozen or not self.dbow_words) else self.window
        kernel = WindowKernel(
            Rows(self.wv.vectors, self.wv.vectors_lockf),
            Sampler(keep, len(self.wv), window=window, shrink=self.shrink_windows and self._network().one_width),
            [targets for _, targets in sources],
            layout,
            pad=self.wv.key_to_index["\0"] if layout == "concat" else 0,
            compute_loss=compute_loss,
            frozen=frozen,
        )
        tags = None if frozen else Rows(self.dv.vectors, self.dv.vectors_lockf)
        return Trainer(kernel, [term for term, _ in sources], tags, runs)
