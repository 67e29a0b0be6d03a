"""scikit-learn transformers that turn texts into vectors."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from math import sqrt
from sys import intern
from typing import Any, TypeVar

import numpy as np
from gensim.models.doc2vec import TaggedDocument
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .affect.objectives import ObjectiveName
from .affect.space import unit
from .corpus.texts import Text, each_text
from .lexicon.ratings import LexiconLike
from .lexicon.relations import RelationsLike
from .models import Doc2Vec, Word2Vec
from .text import tokenise
from .training.inference import text_batches
from .writing_systems import check_segmented

Tokens = Sequence[Hashable]
Tokenizer = Callable[[str], Iterable[str]]
Transformer = TypeVar("Transformer", bound="_TextTransformer")

# These were chosen with benchmarks/transformer_epochs.py, on the training rows of seven sets of 3,000 to 630,000 words.
# Accuracy levelled off at about 300 epochs for 3,000 words, 80 for 50,000 and 30 for 600,000, which is close to
# EPOCHS_SCALE / sqrt(words). Keeping rare words gained up to 9 points on 3,000 words, and nothing from 50,000 on.
EPOCHS_SCALE = 20_000
MOST_EPOCHS = 300
SMALL_CORPUS_WORDS = 50_000
USUAL_MIN_COUNT = 5


class _TextTransformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    tokenizer: Tokenizer | None
    seed: int
    _fewest_epochs: int  # the model's own default, which suits a large corpus

    def fit(self: Transformer, X: Any, y: Any = None) -> Transformer:
        """Train the model.

        Parameters
        ----------
        X : iterable of str or of token lists
        y : ignored

        Returns
        -------
        transformer
            This one.
        """
        texts = self._token_lists(X)
        if self.tokenizer is None:
            check_segmented(chain.from_iterable(texts))
        options = self._options(words=sum(map(len, texts)))
        model = self._model(options)
        corpus = self._corpus(texts)
        model.build_vocab(corpus)
        if not len(model.wv):
            raise ValueError(f"no word of these {len(texts)} texts occurs min_count={options['min_count']} times")
        model.train(corpus, total_examples=len(corpus), epochs=model.epochs, shuffle=True)  # texts often come sorted
        self.model_ = model
        return self

    def fit_transform(self, X: Any, y: Any = None) -> NDArray[np.float32]:
        """As `fit` and then `transform`, but `X` is read once, so it may be a generator.

        Parameters
        ----------
        X : iterable of str or of token lists
        y : ignored

        Returns
        -------
        ndarray
        """
        texts = self._token_lists(X)
        return self.fit(texts)._vectors(texts)

    def transform(self, X: Any) -> NDArray[np.float32]:
        """Turn texts into vectors.

        Parameters
        ----------
        X : iterable of str or of token lists

        Returns
        -------
        ndarray
            A row for each text, of zeros if the model knows none of its words.
        """
        check_is_fitted(self)
        return self._vectors(self._token_lists(X))

    @property
    def _n_features_out(self) -> int:
        return int(self.model_.vector_size)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _options(self, words: int) -> dict[str, Any]:
        """The model's arguments, for a corpus of so many words."""
        options: dict[str, Any] = self.get_params(deep=False)
        del options["tokenizer"]
        if options["epochs"] is None:
            epochs = round(EPOCHS_SCALE / sqrt(max(words, 1)))
            options["epochs"] = min(max(epochs, self._fewest_epochs), MOST_EPOCHS)
        if options["min_count"] is None:
            options["min_count"] = 1 if words < SMALL_CORPUS_WORDS else USUAL_MIN_COUNT
        return options

    def _model(self, options: dict[str, Any]) -> Any:
        raise NotImplementedError

    def _corpus(self, texts: list[Tokens]) -> list[Any]:
        return texts

    def _vectors(self, texts: list[Tokens]) -> NDArray[np.float32]:
        raise NotImplementedError

    def _token_lists(self, texts: Any) -> list[Tokens]:
        return [self._tokens(text, row) for row, text in enumerate(each_text(texts))]

    def _tokens(self, text: Text | None, row: int) -> Tokens:
        if text is None:
            raise ValueError(f"text {row} is missing, not a string or a list of tokens")
        if isinstance(text, str):
            return [intern(str(token)) for token in (self.tokenizer or tokenise)(text)]
        return text


class Word2VecTransformer(_TextTransformer):
    """A text's vector is the mean of its words' vectors.

    Parameters
    ----------
    vector_size, sg, window, max_final_vocab, alpha, min_alpha, sample, hs, negative, ns_exponent, seed
        As in :class:`Word2Vec`.
    lexicon, objective, affect_weight, relations
        As in :class:`Word2Vec`.
    min_count, epochs : int, optional
        Unless given, they follow the corpus's size. A corpus of n words gets 20,000 / sqrt(n) epochs, but no more than
        300 and no fewer than the model's default. Below 50,000 words `min_count` is 1, and from there on 5.
    workers : int, default=1
        Threads. With one, results repeat exactly.
    progress : bool, default=False
        Whether to show a progress bar.
    tokenizer : callable, optional
        Splits a string. By default it is ``gensim_affect.text.tokenise``.

    Attributes
    ----------
    model_ : Word2Vec
        The fitted model.

    Examples
    --------
    >>> Word2VecTransformer(vector_size=20).fit_transform(["A good film.", "An awful film."]).shape
    (2, 20)
    """

    _fewest_epochs = 5

    def __init__(
        self,
        *,
        vector_size: int = 100,
        sg: int = 0,
        window: int = 5,
        min_count: int | None = None,
        max_final_vocab: int | None = None,
        epochs: int | None = None,
        alpha: float = 0.025,
        min_alpha: float = 0.0001,
        sample: float = 1e-3,
        hs: int = 0,
        negative: int = 5,
        ns_exponent: float = 0.75,
        seed: int = 1,
        workers: int = 1,
        lexicon: LexiconLike | None = "auto",
        objective: ObjectiveName = "propagate",
        affect_weight: float | None = None,
        relations: RelationsLike | None = "auto",
        progress: bool | None = False,
        tokenizer: Tokenizer | None = None,
    ) -> None:
        _keep_arguments(locals())

    def _model(self, options: dict[str, Any]) -> Word2Vec:
        return Word2Vec(**options)

    def _vectors(self, texts: list[Tokens]) -> NDArray[np.float32]:
        wv = self.model_.wv
        means = []
        for batch in text_batches(texts, wv.key_to_index):
            known = np.flatnonzero(batch.tokens >= 0)
            starts = known.searchsorted(np.concatenate([[0], batch.ends]))
            lengths = np.diff(starts)
            shares = (1 / lengths.repeat(lengths)).astype(np.float32)
            means.append(csr_array((shares, batch.tokens[known], starts), shape=(len(lengths), len(wv))) @ wv.vectors)
        return np.concatenate(means)


class Doc2VecTransformer(_TextTransformer):
    """A text's vector is inferred, for the training texts too, and has length 1.

    Parameters
    ----------
    dm : {0, 1}, optional
        Unless given, the model is DBOW, which classifies best, or PV-DM if `dm_ordered` or `dm_concat` asks for it.
    vector_size, dm_ordered, dm_concat, dm_mean, dbow_words, ngrams, cosine_scale, window, max_final_vocab
        As in :class:`Doc2Vec`.
    alpha, min_alpha, sample, hs, negative, ns_exponent, seed, lexicon, objective, affect_weight, relations
        As in :class:`Doc2Vec`.
    min_count, epochs : int, optional
        Unless given, they follow the corpus's size. A corpus of n words gets 20,000 / sqrt(n) epochs, but no more than
        300 and no fewer than the model's default. Below 50,000 words `min_count` is 1, and from there on 5.
    workers : int, default=1
        Threads. With one, results repeat exactly.
    progress : bool, default=False
        Whether to show a progress bar.
    tokenizer : callable, optional
        Splits a string. By default it is ``gensim_affect.text.tokenise``.

    Attributes
    ----------
    model_ : Doc2Vec
        The fitted model.

    Examples
    --------
    >>> Doc2VecTransformer(vector_size=20).fit_transform(["A good film.", "An awful film."]).shape
    (2, 20)
    """

    _fewest_epochs = 10

    def __init__(
        self,
        *,
        vector_size: int = 100,
        dm: int | None = None,
        dm_ordered: bool = False,
        dm_concat: int = 0,
        dm_mean: int | None = None,
        dbow_words: int = 0,
        ngrams: int = 1,
        cosine_scale: float | None = None,
        window: int = 5,
        min_count: int | None = None,
        max_final_vocab: int | None = None,
        epochs: int | None = None,
        alpha: float = 0.025,
        min_alpha: float = 0.0001,
        sample: float = 1e-3,
        hs: int = 0,
        negative: int = 5,
        ns_exponent: float = 0.75,
        seed: int = 1,
        workers: int = 1,
        lexicon: LexiconLike | None = "auto",
        objective: ObjectiveName = "propagate",
        affect_weight: float | None = None,
        relations: RelationsLike | None = "auto",
        progress: bool | None = False,
        tokenizer: Tokenizer | None = None,
    ) -> None:
        _keep_arguments(locals())

    def _model(self, options: dict[str, Any]) -> Doc2Vec:
        if options["dm"] is None:
            options["dm"] = int(options["dm_ordered"] or options["dm_concat"])
        return Doc2Vec(**options)

    def _corpus(self, texts: list[Tokens]) -> list[Any]:
        return [TaggedDocument(text, [number]) for number, text in enumerate(texts)]

    def _vectors(self, texts: list[Tokens]) -> NDArray[np.float32]:
        return unit(self.model_.infer_vectors(texts))


def _keep_arguments(arguments: dict[str, Any]) -> None:
    """scikit-learn reads each of a constructor's arguments back from the attribute of its name."""
    vars(arguments["self"]).update({name: value for name, value in arguments.items() if name != "self"})
