"""Skip-gram and CBOW, with gensim's interface."""

from collections.abc import Callable, Sequence
from typing import Any

from gensim.models import Word2Vec as GensimWord2Vec
from gensim.models.callbacks import CallbackAny2Vec

from ..kernels.kept import Sampler
from ..kernels.rows import Rows
from ..kernels.windows import WindowKernel
from ..objectives import Network, Objective
from ..training.epoch import Reader
from ..training.files import CorpusFile, FilePath, FileReader
from ..training.iterables import IterableReader, Texts, TrimRule
from ..training.threads import worker_count
from ..training.trainer import Trainer
from .checks import check_settings
from .training import Training


class Word2Vec(Training):
    """gensim's Word2Vec, faster, and with vectors that know affect.

    Every argument of :class:`gensim.models.word2vec.Word2Vec` keeps its position and meaning.
    ``workers=-1`` uses every core. These are added:

    Parameters
    ----------
    lexicon
        "auto" is the default lexicon if the vocabulary is English, else none. None trains gensim's plain objective.
        Or "vader", "warriner", "hu-liu", a path, a dict, a DataFrame or a :class:`Lexicon`.
    objective
        How the lexicon acts. "propagate" (the default), or the papers' "strength", "polarity" or "synonyms".
    affect_weight
        The objective's weight: unless given, 1 for "propagate", 0.12 for "polarity" and otherwise 2.
    relations
        Synonyms and antonyms. "auto" is WordNet if the vocabulary is English. Or "wordnet",
        "wordnet-all", an NLTK WordNet reader, your own pairs, or None.
    progress
        Whether to show a progress bar. By default it shows on a terminal or in a notebook.
    checkpoint
        A path to save the model to after each epoch. ``Word2Vec.load(path).resume(corpus)`` finishes the run.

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
        callbacks: Sequence[CallbackAny2Vec] = (),
        comment: str | None = None,
        max_final_vocab: int | None = None,
        shrink_windows: bool = True,
        *,
        lexicon: Any = "auto",
        objective: str = "propagate",
        affect_weight: float | None = None,
        relations: Any = "auto",
        progress: bool | None = None,
        checkpoint: FilePath | None = None,
    ) -> None:
        check_settings(locals())
        # gensim's constructor trains, so everything else comes first.
        self.negative = negative
        self._set_added(lexicon, objective, affect_weight, relations, progress)
        self._set_checkpoint(checkpoint)
        super().__init__(
            sentences, corpus_file, vector_size, alpha, window, min_count, max_vocab_size, sample, seed,
            worker_count(workers), min_alpha, sg, hs, negative, ns_exponent, cbow_mean, hashfxn, epochs, null_word,
            trim_rule, sorted_vocab, batch_words, compute_loss, callbacks, comment, max_final_vocab, shrink_windows,
        )  # fmt: skip

    def scan_vocab(
        self,
        corpus_iterable: Any = None,
        corpus_file: CorpusFile | None = None,
        progress_per: int = 10_000,
        workers: int | None = None,
        trim_rule: TrimRule | None = None,
    ) -> tuple[int, int]:
        """Count words into `raw_vocab`, and return the numbers of words and texts. `workers` is unused."""
        scan = self._count_words(corpus_iterable, corpus_file, trim_rule, progress_per, "'sentences' item")
        return scan.words, scan.texts

    def _network(self) -> Network:
        return Network(has_output_vectors=self.negative > 0)

    def _reader(self, corpus_iterable: Any, corpus_file: CorpusFile | None, passes: int) -> Reader:
        if corpus_file is not None:
            return FileReader(corpus_file, self.wv.index_to_key, passes)
        return IterableReader(corpus_iterable, self.wv.key_to_index, self.batch_words)

    def _trainer(self, objective: Objective | None, compute_loss: bool) -> Trainer:
        sources = self._sources(objective)
        kernel = WindowKernel(
            Rows(self.wv.vectors, self.wv.vectors_lockf),
            Sampler(self._keep(), len(self.wv), window=self.window, shrink=self.shrink_windows),
            [targets for _, targets in sources],
            self._layout(),
            compute_loss=compute_loss,
        )
        return Trainer(kernel, [term for term, _ in sources])
