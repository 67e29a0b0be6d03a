"""A rating for every word of a vocabulary, as a table."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from gensim.models import KeyedVectors

from ..lexicon import Lexicon
from ..lexicon.counts import word_counts
from ..lexicon.relations import Relations
from .graph import lexical_graph
from .prediction import rate_all
from .retrofit import axis_count
from .space import Floats, Space
from .validation import cross_validate

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)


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
    words = pd.Index(wv.index_to_key, name="word", tupleize_cols=False)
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
