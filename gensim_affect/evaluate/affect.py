"""How well vectors know affect, judged by a lexicon."""

import os
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from ..lexicon.matching import Matcher
from ..lexicon.ratings import POLAR, LexiconLike, as_lexicon
from .words import nearest_rows, polarity_of, rated_rows, unit_rows

FOLDS = 5
MOST_CHECKED = 10_000  # polar words, each of which is compared with all the others


def polarity_flips(
    vectors: KeyedVectors, gold: LexiconLike, seen: Any = None, *, neighbours: int = 10, min_count: int = 20
) -> pd.DataFrame:
    """The percentage of a polar word's nearest polar words that have the other sign.

    Parameters
    ----------
    vectors : KeyedVectors
    gold : str, path, dict, DataFrame or Lexicon
        A word is polar if this rates it past ±0.25.
    seen : lexicon or list of str, optional
        What training was given.
    neighbours : int, default=10
    min_count : int, default=20
        Rarer words are left out.

    Returns
    -------
    DataFrame
        The mean ``flips`` and the number of ``words``. The row "all" covers every polar word, and given `seen`, the
        rows "seen" and "unseen" split them. Past 10,000 polar words, an even sample of them is checked.

    Examples
    --------
    >>> polarity_flips(model.wv, "vader", seen=model.lexicon.of_words())
    """
    if neighbours < 1:
        raise ValueError(f"neighbours must be at least 1, not {neighbours}")
    rows, ratings = rated_rows(vectors, polarity_of(as_lexicon(gold)), min_count)
    rows = rows[np.abs(ratings) >= POLAR]
    signs = np.sign(ratings[np.abs(ratings) >= POLAR])
    checked = np.arange(0, len(rows), len(rows) // (MOST_CHECKED + 1) + 1)
    flips = np.full(len(checked), np.nan)
    if len(rows) > 1:
        others = nearest_rows(unit_rows(vectors, rows), neighbours, checked)
        flips[:] = 100 * (signs[others] != signs[checked, None]).mean(axis=1)
    groups = {"all": flips}
    if seen is not None:
        is_seen = _is_among([vectors.index_to_key[row] for row in rows[checked]], seen)
        groups |= {"seen": flips[is_seen], "unseen": flips[~is_seen]}
    table = [(pd.Series(found).mean(), len(found)) for found in groups.values()]
    return pd.DataFrame(table, pd.Index(list(groups), name="group"), ["flips", "words"])


def rating_accuracy(
    vectors: KeyedVectors, gold: LexiconLike, seen: Any = None, predicted: Any = None, *, min_count: int = 20
) -> pd.DataFrame:
    """How well ratings are predicted for words that training did not have.

    Parameters
    ----------
    vectors : KeyedVectors
    gold : str, path, dict, DataFrame or Lexicon
        The true ratings.
    seen : lexicon or list of str, optional
        What training was given. These words are not tested.
    predicted : DataFrame or dict, optional
        Such as ``rate_words()`` gives. Without it, a ridge regression on the vectors predicts each fifth of the tested
        words from all the other rated ones.
    min_count : int, default=20
        Rarer words are left out.

    Returns
    -------
    DataFrame
        A row for each dimension of `gold`, with ``correlation``, ``mean_error``, ``sign_agreement`` and ``words``.

    Examples
    --------
    >>> model.reapply(lexicon="hu-liu")
    >>> rating_accuracy(model.wv, "vader", seen="hu-liu", predicted=model.rate_words(), min_count=1)
    """
    gold = as_lexicon(gold)
    table = []
    for dimension in gold.trained_dimensions:
        rows, ratings = rated_rows(vectors, gold.select(dimension), min_count)
        words = [vectors.index_to_key[row] for row in rows]
        is_tested = ~_is_among(words, () if seen is None else seen)
        if predicted is None:
            guesses = _ridge_guesses(unit_rows(vectors, rows), ratings, is_tested)
        else:
            given = predicted[dimension] if isinstance(predicted, pd.DataFrame) else predicted
            guesses = np.array([given.get(word, np.nan) for word in words], dtype=float)
        pairs = pd.DataFrame({"true": ratings, "guess": guesses})[is_tested].dropna()
        polar = pairs[pairs.true.abs() >= POLAR]
        error = (pairs.true - pairs.guess).abs().mean()
        agreement = (polar.true * polar.guess > 0).mean()
        table.append((pairs.corr().iloc[0, 1], error, agreement, len(pairs)))
    columns = ["correlation", "mean_error", "sign_agreement", "words"]
    return pd.DataFrame(table, pd.Index(gold.trained_dimensions, name="dimension"), columns)


def _is_among(words: Sequence[Hashable], seen: Any) -> NDArray[np.bool_]:
    listed = Matcher(as_lexicon(seen) if isinstance(seen, str | os.PathLike | pd.DataFrame | pd.Series) else seen)
    return np.array([listed.find(word) is not None for word in words], dtype=bool)


def _ridge_guesses(features: NDArray[Any], ratings: NDArray[Any], is_tested: NDArray[np.bool_]) -> NDArray[np.float64]:
    from sklearn.linear_model import Ridge

    folds = np.where(is_tested, np.random.default_rng(0).permutation(len(ratings)) % FOLDS, -1)
    guesses = np.full(len(ratings), np.nan)
    for fold in range(FOLDS):
        is_hidden = folds == fold
        if is_hidden.any() and not is_hidden.all():
            ridge = Ridge(alpha=1).fit(features[~is_hidden].astype(np.float64), ratings[~is_hidden])
            guesses[is_hidden] = ridge.predict(features[is_hidden])
    return guesses
