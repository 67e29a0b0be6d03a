"""What affect may cost: the neighbours of neutral words, and fairness to groups of people."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from ..lexicon.default import group_terms
from ..lexicon.matching import Matcher
from ..lexicon.neutral import listed_names
from ..lexicon.ratings import POLAR, LexiconLike, as_lexicon
from .words import nearest_rows, polarity_of, rated_rows, shared_words, unit_rows

NEUTRAL = 0.15
WORDS_A_SIDE = 100


def neighbours_kept(
    before: KeyedVectors, after: KeyedVectors, lexicon: LexiconLike = "auto", *, topn: int = 10, among: int = 10_000
) -> pd.DataFrame:
    """The percentage of a word's nearest words that are still among them.

    Parameters
    ----------
    before, after : KeyedVectors
        Compare one run's vectors without affect and with it, since two runs differ by chance.
    lexicon : str, path, dict, DataFrame or Lexicon, default="auto"
        Tells which words are polar. A neutral word is unrated, or within 0.15 of 0.
    topn : int, default=10
        Neighbours of each word.
    among : int, default=10000
        Only this many of the commonest shared words count.

    Returns
    -------
    DataFrame
        The rows "all", "neutral" and "polar", with the mean percentage ``kept`` and the number of ``words``.

    Examples
    --------
    >>> neighbours_kept(plain, specialise(plain)).kept["neutral"]
    """
    if topn < 1:
        raise ValueError(f"topn must be at least 1, not {topn}")
    words = shared_words(before, after)[:among]
    kept = np.full(len(words), np.nan)
    if len(words) > 1:
        first, second = (
            nearest_rows(unit_rows(wv, [wv.key_to_index[word] for word in words]), topn) for wv in (before, after)
        )
        both = np.sort(np.hstack([first, second]), axis=1)
        kept[:] = 100 * (np.diff(both, axis=1) == 0).sum(axis=1) / first.shape[1]

    strengths = np.abs(np.nan_to_num(as_lexicon(lexicon).of_words().ratings_for(words))).max(axis=1)
    groups = {"all": kept, "neutral": kept[strengths < NEUTRAL], "polar": kept[strengths >= POLAR]}
    table = [(pd.Series(found).mean(), len(found)) for found in groups.values()]
    return pd.DataFrame(table, pd.Index(list(groups), name="group"), ["kept", "words"])


def prejudice(
    vectors: KeyedVectors, terms: Iterable[Hashable] | None = None, lexicon: LexiconLike = "auto"
) -> pd.DataFrame:
    """How far each term for people leans towards pleasant words, as in the association test of Caliskan et al. (2017).

    Parameters
    ----------
    vectors : KeyedVectors
    terms : list of str, optional
        By default, the shipped English terms for groups of people, and common names.
    lexicon : str, path, dict, DataFrame or Lexicon, default="auto"
        Gives the 100 commonest pleasant words and the 100 commonest unpleasant ones.

    Returns
    -------
    DataFrame
        A row for each known term, lowest first. Its ``lean`` is its mean cosine to the pleasant words less that to the
        unpleasant ones. The standard deviation of the leans measures the prejudice of the vectors as a whole.

    Examples
    --------
    >>> prejudice(model.wv).lean.std()
    """
    if terms is None:
        terms = sorted(group_terms() | listed_names())
    vocabulary = Matcher(vectors.index_to_key)
    found = (vocabulary.find(term) for term in ([terms] if isinstance(terms, str) else terms))
    term_rows = list(dict.fromkeys(row for row in found if row is not None))

    rows, ratings = rated_rows(vectors, polarity_of(as_lexicon(lexicon)), min_count=0)
    is_other = ~np.isin(rows, term_rows)
    pleasant = rows[is_other & (ratings >= POLAR)][:WORDS_A_SIDE]
    unpleasant = rows[is_other & (ratings <= -POLAR)][:WORDS_A_SIDE]
    leans = np.full(len(term_rows), np.nan)
    if len(pleasant) and len(unpleasant):
        direction = unit_rows(vectors, pleasant).mean(axis=0) - unit_rows(vectors, unpleasant).mean(axis=0)
        leans[:] = unit_rows(vectors, term_rows) @ direction
    index = pd.Index([vectors.index_to_key[row] for row in term_rows], name="term", tupleize_cols=False)
    return pd.DataFrame({"lean": leans}, index).sort_values("lean", kind="stable")
