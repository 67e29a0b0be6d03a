"""Skip-gram and CBOW, with gensim's interface."""

import copy
import logging
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gensim.models import Word2Vec as GensimWord2Vec
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from ..kernels.targets import NegativeSampling
from ..kernels.windows import WindowKernel
from ..objectives import Network, Objective
from ..training.epoch import Kernel, Reader
from ..training.files import FilePath, FileReader, count_file, file_texts
from ..training.iterables import IterableReader, Texts, TrimRule, count_texts
from ..training.threads import Workers, worker_count
from .corpus_training import CorpusTraining, check_settings
from .outputs import noise_frequencies, trainable, tree_targets
from .saving import Saving

logger = logging.getLogger(__name__)


class Word2Vec(Saving, CorpusTraining):
    """gensim's Word2Vec, faster, and with vectors that know affect.

    Every argument of :class:`gensim.models.word2vec.Word2Vec` keeps its position and meaning.
    ``workers=-1`` uses every core. These are added:

    Parameters
    ----------
    lexicon
        "auto" is VADER if the vocabulary is English, else none. None trains gensim's plain objective.
        Or "vader", "warriner", "hu-liu", a path, a dict, a DataFrame or a :class:`Lexicon`.
    objective
        How the lexicon acts. "strength", the default, needs ``negative`` above 0.
    affect_weight
        The objective's weight: 2 for "strength" unless given.
    relations
        Synonyms and antonyms. "auto" is WordNet if the vocabulary is English. Or "wordnet", an NLTK
        WordNet reader, your own pairs, or None.
    progress
        Whether to show a progress bar. By default it shows on a terminal or in a notebook.

    Attributes
    ----------
    wv
        The vectors, as gensim's own ``KeyedVectors``.
    lexicon
        The :class:`Lexicon` in use, or None.
    losses
        With ``compute_loss=True``, a dict for each epoch: the mean loss of each term.
    """

    __module__ = "gensim_affect"  # saved models name the public path, so that modules can move
    _stock_class = GensimWord2Vec

    def __init__(
        self,
        sentences: Texts | None = None,
        corpus_file: FilePath | None = None,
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
        callbacks: Sequence[CallbackAny2Vec] = (),
        comment: str | None = None,
        max_final_vocab: int | None = None,
        shrink_windows: bool = True,
        *,
        lexicon: Any = "auto",
        objective: str | None = None,
        affect_weight: float | None = None,
        relations: Any = "auto",
        progress: bool | None = None,
    ) -> None:
        check_settings(alpha, min_alpha, vector_size, window, negative)
        # gensim's constructor trains, so everything else comes first.
        self.negative = negative
        self._set_affect(self._network(), lexicon, objective, affect_weight, relations)
        self.progress = progress
        self.losses = []
        super().__init__(
            sentences, corpus_file, vector_size, alpha, window, min_count, max_vocab_size, sample, seed,
            worker_count(workers), min_alpha, sg, hs, negative, ns_exponent, cbow_mean, hashfxn, epochs, null_word,
            trim_rule, sorted_vocab, batch_words, compute_loss, callbacks, comment, max_final_vocab, shrink_windows,
        )  # fmt: skip

    def scan_vocab(
        self,
        corpus_iterable: Texts | None = None,
        corpus_file: FilePath | None = None,
        progress_per: int = 10_000,
        workers: int | None = None,
        trim_rule: TrimRule | None = None,
    ) -> tuple[int, int]:
        """Count the corpus's words into `raw_vocab`, and return its numbers of words and of texts."""
        if corpus_file is not None and not self.max_vocab_size:
            with Workers(workers or self.workers) as pool:
                scan = count_file(corpus_file, pool)
        else:
            # Pruning to max_vocab_size depends on the order of texts, so it cannot be shared out.
            texts = corpus_iterable if corpus_file is None else file_texts(corpus_file)
            scan = count_texts(texts if texts is not None else (), self.max_vocab_size, trim_rule, progress_per)
        self.raw_vocab = scan.counts
        logger.info("counted %i distinct words among %i, in %i texts", len(scan.counts), scan.words, scan.texts)
        return scan.words, scan.texts

    def reset_from(self, other_model: GensimWord2Vec) -> None:
        """Take a copy of another model's vocabulary, and start from untrained vectors."""
        super().reset_from(other_model)
        # gensim shares these, so that updating one model's vocabulary breaks the other.
        for name in ("index_to_key", "key_to_index"):
            setattr(self.wv, name, copy.copy(getattr(self.wv, name)))
        self.wv.expandos = {name: values.copy() for name, values in self.wv.expandos.items()}
        self.wv.vectors_lockf = np.ones(1, dtype=np.float32)
        self.corpus_total_words = other_model.corpus_total_words
        self.min_alpha_yet_reached = self.alpha
        self.losses = []
        if self.hs:
            self.create_binary_tree()
        if self.negative:
            self.make_cum_table()

    def _adopt(self) -> None:
        self._set_affect(self._network(), lexicon=None, objective=None, affect_weight=None, relations=None)
        self.compute_loss = getattr(self, "compute_loss", False)  # gensim's oldest files lack it
        self.progress = None
        self.losses = []

    def _network(self) -> Network:
        return Network(has_output_vectors=self.negative > 0)

    def _reader(self, corpus_iterable: Any, corpus_file: FilePath | None) -> Reader:
        if corpus_file is not None:
            return FileReader(corpus_file, self.wv.index_to_key, self.epochs)
        return IterableReader(corpus_iterable, self.wv.key_to_index, self.batch_words)

    def _weights(self) -> dict[str, NDArray[np.float32]]:
        outputs = [name for name, used in (("syn1", self.hs), ("syn1neg", self.negative)) if used]
        matrices = {"wv.vectors": self.wv.vectors} | {name: getattr(self, name, None) for name in outputs}
        return {name: trainable(matrix, name, (len(self.wv), self.vector_size)) for name, matrix in matrices.items()}

    def _kernel(self, objective: Objective | None, compute_loss: bool) -> tuple[Kernel, list[str]]:
        sources = []
        if self.hs:
            sources.append(("corpus", tree_targets(self.syn1, self.wv.expandos)))
        if self.negative:
            frequencies = noise_frequencies(self.wv, self.ns_exponent)
            sources.append(("corpus", NegativeSampling(self.syn1neg, frequencies, self.negative)))
        if objective:
            sources.append((objective.name, objective.targets(self.syn1neg, self.affect_weight)))
        keep = self.wv.expandos["sample_int"] if self.sample else np.full(len(self.wv), 2**32 - 1)
        kernel = WindowKernel(
            self.wv.vectors,
            np.ascontiguousarray(self.wv.vectors_lockf, dtype=np.float32),
            np.ascontiguousarray(keep, dtype=np.uint32),
            [targets for _, targets in sources],
            window=self.window,
            skipgram=bool(self.sg),
            mean=bool(self.cbow_mean),
            shrink=self.shrink_windows,
            compute_loss=compute_loss,
        )
        return kernel, [term for term, _ in sources]
