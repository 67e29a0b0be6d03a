"""What differs between two sets of vectors."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from ..affect.space import inverse, unit
from ..corpus.texts import word_index
from ..lexicon.matching import Matcher
from ..subwords import Spellings, has_subwords
from .words import shared_words, unit_rows


def neighbours(vectors: KeyedVectors, words: Iterable[Hashable], topn: int = 10) -> pd.DataFrame:
    """The words that are nearest to some words.

    Parameters
    ----------
    vectors : KeyedVectors
    words : list of str
        Unknown ones are left out, unless the vectors have subwords.
    topn : int, default=10

    Returns
    -------
    DataFrame
        A row for each neighbour of each word: ``word``, ``rank``, ``neighbour`` and ``cosine``.

    Examples
    --------
    >>> neighbours(model.wv, ["good", "bad"])
    """
    vocabulary = Matcher(vectors.index_to_key)
    table = []
    scales = inverse(np.linalg.norm(vectors.vectors, axis=1).astype(np.float32))
    for word in [words] if isinstance(words, str) else words:
        if (row := vocabulary.find(word)) is not None:
            cosines = pd.Series(vectors.vectors @ unit_rows(vectors, [row])[0] * scales).drop(row)
        elif has_subwords(vectors):
            cosines = pd.Series(vectors.vectors @ unit(Spellings(vectors, [word]).means())[0] * scales)
        else:
            continue
        ranked = enumerate(cosines.nlargest(topn).items(), start=1)
        table += [(word, rank, vectors.index_to_key[other], cosine) for rank, (other, cosine) in ranked]
    columns = ["word", "rank", "neighbour", "cosine"]
    return pd.DataFrame(table, columns=columns, dtype=object).astype({"rank": int, "cosine": float})


def moved_most(before: KeyedVectors, after: KeyedVectors, topn: int = 20, among: int = 5000) -> pd.DataFrame:
    """The words whose cosines to the other words changed most.

    Parameters
    ----------
    before, after : KeyedVectors
        They may differ in size and rotation.
    topn : int, default=20
    among : int, default=5000
        Only this many of the commonest shared words count.

    Returns
    -------
    DataFrame
        A row for each word. Its ``change`` is 1 minus the correlation of its cosines before and after.

    Examples
    --------
    >>> moved_most(plain, specialise(plain))
    """
    words = shared_words(before, after)[:among]
    if not words:
        raise ValueError("the two sets of vectors have no word in common")
    first, second = (unit_rows(wv, [wv.key_to_index[word] for word in words]).astype(float) for wv in (before, after))

    def covariances(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Of each word's cosines in `left` with its cosines in `right`, multiplied in the cheaper order."""
        product = np.linalg.multi_dot([left, (left - left.mean(axis=0)).T, right - right.mean(axis=0)])
        return np.asarray((product * right).sum(axis=1))

    spreads = np.sqrt(np.maximum(covariances(first, first) * covariances(second, second), 0))
    change = 1 - np.divide(covariances(first, second), spreads, where=spreads > 0, out=np.ones(len(words)))
    return pd.DataFrame({"change": change}, word_index(words)).nlargest(topn, "change")
