"""Puts the objective's last step around training, and rates the vocabulary."""

import logging
from typing import TYPE_CHECKING, Any

import numpy as np
from gensim.models import KeyedVectors

from ..affect.graph import lexical_graph
from ..affect.prediction import rate_all
from ..affect.retrofit import Overwritten, undo
from ..affect.space import Floats
from ..affect.validation import cross_validate
from ..lexicon import Lexicon
from ..lexicon.ratings import as_lexicon
from ..lexicon.relations import Relations
from ..objectives import OBJECTIVES, Objective
from ..objectives.propagate import Propagate, spaces_of
from .affect import AffectSettings
from .arrays import checked

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)


class Rating(AffectSettings):
    train_count: int
    _overwritten: Overwritten | None = None

    def rate_words(self) -> "pd.DataFrame":
        """A rating in [-1, 1] for every word, on each dimension that the model trains.

        ``rated`` is true where the lexicon gave the ratings, for the word or for its lemma; the rest
        are predicted. ``attrs["accuracy"]`` has each dimension's cross-validated accuracy, or is
        None if the objective showed the ratings to the vectors.
        """
        lexicon, with_accuracy = self._lexicon_to_rate_with(), not OBJECTIVES[self.objective].shows_ratings
        views = [self._corpus_vectors()] if self._network().trains_words else []
        table = ratings_table(self.wv, views + self._other_views(), lexicon, self.relations, with_accuracy)
        return table.drop("\0") if getattr(self, "null_word", False) else table

    def reapply(self, *, affect_weight: float | None = None, lexicon: Any = None) -> None:
        """Apply "propagate" to `wv` afresh, without training: with another weight or lexicon, or after Ctrl-C."""
        if self.objective != Propagate.name or self.lexicon is None:
            raise ValueError("reapply needs a model with a lexicon and objective='propagate'; see also specialise")
        weight = self.affect_weight if affect_weight is None else float(affect_weight)
        lexicon = self.lexicon if lexicon is None else as_lexicon(lexicon)
        Propagate.check_weight(weight)
        lexicon.check_matches(self.wv)
        checked(self.wv.vectors, "wv.vectors", (len(self.wv), self.wv.vector_size), frozen=False)
        self.lexicon, self.affect_weight = lexicon, weight
        self._unfinish()
        self._finish(self._index_objective())

    def _lexicon_to_rate_with(self) -> Lexicon:
        if not (self.train_count or self._overwritten):
            raise RuntimeError("train the model before asking it for ratings")
        if self.lexicon is None:
            raise ValueError("this model has no lexicon to rate with: train it with lexicon= in the corpus's language")
        return self.lexicon

    def _other_views(self) -> list[Floats]:
        """What describes each word besides `wv`."""
        return []

    def _corpus_vectors(self) -> Floats:
        """`wv.vectors` as the corpus left them, which is how they fit the rest of the network."""
        vectors: Floats = self.wv.vectors
        if self._overwritten:
            vectors = np.array(vectors, dtype=np.float32, order="C")
            undo(vectors, self._overwritten, np.ones(1, np.float32))
        return vectors

    def _unfinish(self) -> None:
        if self._overwritten:
            undo(self.wv.vectors, self._overwritten, self.wv.vectors_lockf)
            self._overwritten = self.wv.norms = None

    def _finish(self, objective: Objective | None) -> None:
        network = self._network()
        if objective and network.trains_words:
            views = self._other_views()
            self._overwritten = objective.finish(self.wv, views, self.affect_weight, network.words_near_documents)


def ratings_table(
    wv: KeyedVectors, views: list[Floats], lexicon: Lexicon, relations: Relations | None, with_accuracy: bool
) -> "pd.DataFrame":
    """`views` are matrices with a row for each word of `wv`."""
    import pandas as pd

    dimensions, counts = lexicon.trained_dimensions, wv.expandos.get("count")
    spaces = spaces_of(views, counts, lexicon)
    graph = lexical_graph(lexicon, relations, wv, spaces[0])
    words = pd.Index(wv.index_to_key, name="word", tupleize_cols=False)
    table = pd.DataFrame(rate_all(spaces, graph).astype(np.float64), index=words, columns=list(dimensions))
    table["rated"] = ~np.isnan(graph.known).all(axis=1)
    if counts is not None:
        table["count"] = counts
    table.attrs["accuracy"] = None
    if with_accuracy:
        table.attrs["accuracy"] = dict(zip(dimensions, cross_validate(spaces, graph), strict=True))
        logger.info("cross-validated accuracy of predicted ratings: %s", table.attrs["accuracy"])
    return table
