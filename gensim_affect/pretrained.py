"""Affect for vectors that are already trained."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import FastTextKeyedVectors

from .affect.config import AffectConfig
from .affect.objectives import Propagate
from .affect.ratings import ratings_of_words, ratings_table
from .affect.space import Floats, chunks, row_lengths, unit
from .affect.subwords import SubwordRetrofit
from .divergence import LARGEST_WEIGHT
from .lexicon import Lexicon
from .lexicon.ratings import LexiconLike
from .lexicon.relations import Relations, RelationsLike
from .models.checks import check_settings
from .models.vocabulary import copy_keys
from .subwords import Spellings, empty_vectors, has_subwords

if TYPE_CHECKING:
    import pandas as pd


def specialise(
    vectors: KeyedVectors,
    lexicon: LexiconLike = "auto",
    method: Literal["propagate", "append"] = "propagate",
    *,
    affect_weight: float | None = None,
    relations: RelationsLike | None = "auto",
) -> KeyedVectors:
    """Give affect to vectors that are already trained.

    Parameters
    ----------
    vectors : KeyedVectors
        They are not changed.
    lexicon : str, path, dict, DataFrame or Lexicon, default="auto"
        "auto" is the default lexicon, and needs English words.
    method : {"propagate", "append"}, default="propagate"
        "propagate" does what the models' default objective does, and keeps the size. "append" is the first paper's
        baseline, which adds a coordinate for each dimension and takes neither of the keywords below.
    affect_weight : float, optional
        From 0 to 100, and 1 unless given.
    relations : str, list of pairs, dict, WordNet reader or None, default="auto"
        Synonyms and antonyms. "auto" is "wordnet" if the words are English. "wordnet-all" moves neutral words too.

    Returns
    -------
    KeyedVectors
        fastText's keep their class and their subwords, which get affect too.

    Examples
    --------
    >>> from gensim_affect import Word2Vec
    >>> plain = Word2Vec([["good", "film"], ["awful", "film"]], min_count=1, lexicon=None).wv
    >>> bool(specialise(plain)["awful"][-1] < 0)
    True
    """
    if method not in ("propagate", "append"):
        raise ValueError(f"method must be 'propagate' or 'append', not {method!r}")
    if method == "append":
        if affect_weight is not None or not (isinstance(relations, str) and relations == "auto"):
            raise ValueError("method='append' takes neither affect_weight nor relations")
        return _appended(vectors, _resolved(vectors, lexicon, None, None)[0])

    lexicon, found, weight = _resolved(vectors, lexicon, affect_weight, relations)
    result = _with_keys(np.array(vectors.vectors, dtype=np.float32, order="C"), vectors)
    retrofit = Propagate(lexicon, found, vectors.index_to_key).finish(result, [], weight)
    if not has_subwords(vectors):
        return result
    result = _with_table(result, vectors, np.array(vectors.vectors_ngrams, np.float32, order="C"))
    if retrofit:
        SubwordRetrofit.apply(result, vectors.vectors.__getitem__, lexicon, retrofit.axes.shape[1], weight)
    return _with_own_rows(result)


def rate_words(
    vectors: KeyedVectors,
    lexicon: LexiconLike = "auto",
    *,
    relations: RelationsLike | None = "auto",
    words: Sequence[Hashable] | None = None,
) -> "pd.DataFrame":
    """Rate every word of any vectors.

    Parameters
    ----------
    vectors : KeyedVectors
    lexicon, relations
        As in `specialise`.
    words : list of str, optional
        Only these are rated. With fastText's vectors, they need not be in the vocabulary.

    Returns
    -------
    DataFrame
        As from a model's ``rate_words``. It gives no accuracy, since the vectors may have seen the ratings.

    Examples
    --------
    >>> from gensim_affect import Word2Vec
    >>> plain = Word2Vec([["good", "film"], ["awful", "film"]], min_count=1, lexicon=None).wv
    >>> rate_words(plain).valence.idxmin()
    'awful'
    """
    lexicon, found, _ = _resolved(vectors, lexicon, None, relations)
    if words is not None:
        return ratings_of_words(vectors, words, lexicon, found)
    views = [np.asarray(vectors.vectors, dtype=np.float32)]
    return ratings_table(vectors, views, lexicon, found, with_accuracy=False)


def _resolved(
    vectors: KeyedVectors, lexicon: LexiconLike, weight: float | None, relations: RelationsLike | None
) -> tuple[Lexicon, Relations | None, float]:
    """The lexicon, relations and weight for these vectors, once all of them are checked."""
    if not isinstance(vectors, KeyedVectors):
        raise TypeError(f"the vectors must be KeyedVectors, such as model.wv, not {type(vectors).__name__}")
    check_settings({"vector_size": vectors.vector_size})
    if not len(vectors):
        raise ValueError("the lexicon matches no word, because the vectors have none")
    config = AffectConfig.of(lexicon, Propagate.name, weight, relations).for_vocabulary(vectors, needs_lexicon=True)
    if config.lexicon is None:
        raise TypeError("these vectors need a lexicon, not None")
    if not -LARGEST_WEIGHT < vectors.vectors.min().item() <= vectors.vectors.max().item() < LARGEST_WEIGHT:
        raise ValueError(f"the vectors hold NaN, or values past {LARGEST_WEIGHT:,.0f}")
    return config.lexicon, config.relations, config.weight


def _appended(vectors: KeyedVectors, lexicon: Lexicon) -> KeyedVectors:
    """Unit vectors joined to unit ratings on the scale of 1 to 9, with each column then standardised."""
    ratings = 5 + 4 * np.nan_to_num(lexicon.ratings_for(vectors.index_to_key))
    if ratings.shape[1] > 1:  # alone, a rating would always become 1
        ratings = unit(ratings)
    joined = np.empty((len(ratings), vectors.vector_size + ratings.shape[1]), dtype=np.float32)
    for part in chunks(len(joined)):
        joined[part] = np.hstack([unit(vectors.vectors[part].astype(np.float32)), ratings[part]])
    means = joined.mean(axis=0, dtype=np.float64)
    joined -= means
    deviations = np.sqrt(np.einsum("ij,ij->j", joined, joined, dtype=np.float64) / len(joined))
    deviations = np.where(deviations > 1e-6, deviations, np.inf)
    joined /= deviations
    result = _with_keys(joined, vectors)
    if not has_subwords(vectors):
        return result

    def as_joined(rows: Floats) -> Floats:
        """The same steps, as far as they are linear. The ratings are left to be fitted."""
        rows = np.pad(rows / np.float32(row_lengths(vectors.vectors).mean()), [(0, 0), (0, ratings.shape[1])])
        rows[:, : vectors.vector_size] -= means[: vectors.vector_size]
        rows /= deviations
        return rows

    result = _with_table(result, vectors, as_joined(vectors.vectors_ngrams))
    SubwordRetrofit.apply(result, as_joined(vectors.vectors).__getitem__, lexicon, ratings.shape[1])
    return _with_own_rows(result)


def _with_table(words: KeyedVectors, source: Any, table: Floats) -> FastTextKeyedVectors:
    result = empty_vectors(words.vector_size, source.min_n, source.max_n, source.bucket)
    vars(result).update(vars(words))
    result.vectors_ngrams = table
    return result


def _with_own_rows(result: FastTextKeyedVectors) -> FastTextKeyedVectors:
    """gensim derives the vectors afresh whenever it opens them, so each word's own row must give its vector."""
    spellings = Spellings(result, result.index_to_key)
    result.vectors_vocab = spellings.own_rows_for(result.vectors)
    result.vectors = spellings.composed()
    result.buckets_word = spellings.by_word()
    return result


def _with_keys(matrix: Floats, source: KeyedVectors) -> KeyedVectors:
    result = copy_keys(source, matrix.shape[1])
    result.vectors = matrix
    result.next_index = source.next_index
    return result
