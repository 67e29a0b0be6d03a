"""Affect for vectors that are already trained."""

from typing import TYPE_CHECKING, Any

import numpy as np
from gensim.models import KeyedVectors

from .affect.space import Floats, chunks, unit
from .lexicon import Lexicon
from .lexicon.english import ENGLISH_SHARE, vocabulary_english_share
from .lexicon.ratings import as_lexicon
from .lexicon.relations import Relations, as_relations
from .models.affect import is_auto
from .models.checks import check_settings
from .models.rating import ratings_table
from .models.vocabulary import copy_keys
from .objectives.propagate import Propagate
from .training.epoch import LARGEST_WEIGHT

if TYPE_CHECKING:
    import pandas as pd


def specialise(
    vectors: KeyedVectors,
    lexicon: Any = "auto",
    method: str = "propagate",
    *,
    affect_weight: float | None = None,
    relations: Any = "auto",
) -> KeyedVectors:
    """New ``KeyedVectors`` that know affect, from pretrained ones, which are not changed.

    "propagate" does what the models' default objective does, and keeps the size. "append" is the
    baseline of the first paper, and adds a coordinate for each dimension. The other arguments are
    as in :class:`Word2Vec`; "append" takes neither keyword.
    """
    if method not in ("propagate", "append"):
        raise ValueError(f"method must be 'propagate' or 'append', not {method!r}")
    if method == "append" and not (is_auto(relations) and affect_weight is None):
        raise ValueError("method='append' takes neither affect_weight nor relations")
    weight = Propagate.default_weight if affect_weight is None else float(affect_weight)
    Propagate.check_weight(weight)
    _check(vectors, lexicon := as_lexicon(lexicon))
    if method == "append":
        return _with_keys(_appended(vectors, lexicon), vectors)

    objective = Propagate(lexicon, _relations_for(vectors, relations), vectors.index_to_key)
    result = _with_keys(np.array(vectors.vectors, dtype=np.float32, order="C"), vectors)
    objective.finish(result, [], weight)
    return result


def rate_words(vectors: KeyedVectors, lexicon: Any = "auto", *, relations: Any = "auto") -> "pd.DataFrame":
    """As a model's `rate_words`, from vectors alone. It gives no accuracy, since they may have seen the ratings."""
    _check(vectors, lexicon := as_lexicon(lexicon))
    views = [np.asarray(vectors.vectors, dtype=np.float32)]
    return ratings_table(vectors, views, lexicon, _relations_for(vectors, relations), with_accuracy=False)


def _check(vectors: KeyedVectors, lexicon: Lexicon) -> None:
    if not isinstance(vectors, KeyedVectors):
        raise TypeError(f"the vectors must be KeyedVectors, such as model.wv, not {type(vectors).__name__}")
    check_settings({"vector_size": vectors.vector_size})
    lexicon.check_matches(vectors)
    if not -LARGEST_WEIGHT < vectors.vectors.min().item() <= vectors.vectors.max().item() < LARGEST_WEIGHT:
        raise ValueError(f"the vectors hold NaN, or values past {LARGEST_WEIGHT:,.0f}")


def _relations_for(vectors: KeyedVectors, relations: Any) -> Relations | None:
    if is_auto(relations):
        return "wordnet" if vocabulary_english_share(vectors) >= ENGLISH_SHARE else None
    return None if relations is None else as_relations(relations)


def _appended(vectors: KeyedVectors, lexicon: Lexicon) -> Floats:
    """Unit vectors joined to unit ratings on the scale of 1 to 9, with each column then standardised."""
    ratings = 5 + 4 * np.nan_to_num(lexicon.ratings_for(vectors.index_to_key))
    if ratings.shape[1] > 1:  # alone, a rating would always become 1
        ratings = unit(ratings)
    joined = np.empty((len(ratings), vectors.vector_size + ratings.shape[1]), dtype=np.float32)
    for part in chunks(len(joined)):
        joined[part] = np.hstack([unit(vectors.vectors[part].astype(np.float32)), ratings[part]])
    joined -= joined.mean(axis=0, dtype=np.float64)
    deviations = np.sqrt(np.einsum("ij,ij->j", joined, joined, dtype=np.float64) / len(joined))
    joined /= np.where(deviations > 1e-6, deviations, np.inf)
    return joined


def _with_keys(matrix: Floats, source: KeyedVectors) -> KeyedVectors:
    result = copy_keys(source, matrix.shape[1])
    result.vectors, result.next_index = matrix, source.next_index
    return result
