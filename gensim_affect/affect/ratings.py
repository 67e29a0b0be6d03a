"""A rating for every word of a vocabulary, as a table."""

import logging
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from gensim.matutils import argsort
from gensim.models import KeyedVectors
from scipy.special import softmax

from ..corpus.texts import word_index
from ..lexicon import Lexicon
from ..lexicon.counts import word_counts
from ..lexicon.relations import Relations
from ..subwords import Spellings, has_subwords
from .graph import lexical_graph
from .prediction import rate_all
from .retrofit import axis_count
from .space import Floats, Space, unit
from .validation import cross_validate

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

NEAREST_WORDS = 5  # that rate a word which only subwords know
SHARPNESS = 20  # of their weights, for each unit of cosine


def spaces_of(views: Sequence[Floats], wv: KeyedVectors, lexicon: Lexicon) -> list[Space]:
    """Without the coordinates that hold ratings, so that no prediction can read its answer there."""
    size = views[0].shape[1]
    width = size - axis_count(size, len(lexicon.trained_dimensions))
    counts = word_counts(wv)
    return [Space(view, counts, width) for view in views]


def ratings_table(
    wv: KeyedVectors, views: Sequence[Floats], lexicon: Lexicon, relations: Relations | None, with_accuracy: bool
) -> "pd.DataFrame":
    """`views` are matrices with a row for each word of `wv`."""
    import pandas as pd

    dimensions = lexicon.trained_dimensions
    spaces = spaces_of(views, wv, lexicon)
    graph = lexical_graph(lexicon, relations, wv, spaces[0])
    words = word_index(wv.index_to_key)
    table = pd.DataFrame(rate_all(spaces, graph).astype(np.float64), index=words, columns=list(dimensions))
    table["rated"] = ~np.isnan(graph.known).all(axis=1)
    if "count" in wv.expandos:
        counts = wv.expandos["count"][: len(wv)]
        table["count"] = np.pad(counts, (0, len(wv) - len(counts)))
    table.attrs["accuracy"] = None
    if with_accuracy:
        table.attrs["accuracy"] = dict(zip(dimensions, cross_validate(spaces, graph), strict=True))
        logger.info("cross-validated accuracy of predicted ratings: %s", table.attrs["accuracy"])
    return table


def ratings_of_words(
    wv: KeyedVectors, words: Sequence[Hashable], lexicon: Lexicon, relations: Relations | None
) -> "pd.DataFrame":
    """A row for each of these words. Subwords give a vector to one that `wv` lacks; without them it has NaN."""
    if isinstance(words, str):
        raise TypeError("words must be a list, not a single string")
    unseen = [word for word in dict.fromkeys(words) if word not in wv.key_to_index] if has_subwords(wv) else []
    wider = KeyedVectors(wv.vector_size)
    wider.index_to_key = [*wv.index_to_key, *unseen]
    wider.vectors = np.asarray(wv.vectors, dtype=np.float32)
    if unseen:
        wider.vectors = np.concatenate([wider.vectors, Spellings(wv, unseen).means()])
    wider.expandos = {name: values for name, values in wv.expandos.items() if name == "count"}
    table = ratings_table(wider, [wider.vectors], lexicon, relations, with_accuracy=False)

    # Such a vector is too rough for the regression, but it lies near the word that it misspells.
    columns = list(lexicon.trained_dimensions)
    ratings = table[columns].to_numpy(copy=True)
    known = unit(wider.vectors[: len(wv)]) if unseen else wider.vectors
    for row in np.flatnonzero(~table["rated"].to_numpy()[len(wv) :]) + len(wv):
        cosines = known @ unit(wider.vectors[row, None])[0]
        nearest = argsort(cosines, NEAREST_WORDS, reverse=True)
        ratings[row] = softmax(SHARPNESS * cosines[nearest]) @ ratings[nearest]
    table[columns] = ratings
    table = table.reindex(list(words))
    return table.assign(rated=table["rated"].eq(True))
