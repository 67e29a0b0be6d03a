"""Agreement with people's judgements of word similarity."""

import math
import os
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from ..lexicon.matching import Matcher
from ..lexicon.sources import file_table
from ..lexicon.tables import number
from .words import unit_rows

GENSIMS_SETS = {"SimLex-999": "simlex999.txt", "WordSim-353": "wordsim353.tsv"}

Pair = tuple[str, str, float]


def word_similarity(vectors: KeyedVectors, sets: Any = None) -> pd.DataFrame:
    """The correlation of cosines with people's judgements of similarity.

    Parameters
    ----------
    vectors : KeyedVectors
    sets : path, list of paths or dict, optional
        A dict gives each name a path, or (word, word, score) triples. The default is SimLex-999 and WordSim-353, which
        come with gensim.

    Returns
    -------
    DataFrame
        A row for each set, with ``spearman``, ``pearson``, the number of known ``pairs`` and their share, ``coverage``.

    Examples
    --------
    >>> word_similarity(model.wv).spearman
    """
    if sets is None:
        sets = {name: str(files("gensim") / "test/test_data" / file) for name, file in GENSIMS_SETS.items()}
    elif not isinstance(sets, Mapping):
        paths = [sets] if isinstance(sets, str | os.PathLike) else list(sets)
        stems = [Path(path).stem for path in paths]
        sets = dict(zip(stems if len(set(stems)) == len(stems) else map(str, paths), paths, strict=True))
    vocabulary = Matcher(vectors.index_to_key)
    rows = [
        _score(vectors, vocabulary, read_pairs(pairs) if isinstance(pairs, str | os.PathLike) else pairs)
        for pairs in sets.values()
    ]
    return pd.DataFrame(rows, pd.Index(list(sets), name="set"), ["spearman", "pearson", "pairs", "coverage"])


def read_pairs(path: str | os.PathLike[str]) -> list[Pair]:
    """gensim's reader takes only tabs, and silently skips the rows that it cannot read."""
    if not Path(path).is_file():
        raise FileNotFoundError(f"there is no file of word pairs at {path}")
    pairs = []
    for label, cells in file_table(path).rows:
        filled = [cell for cell in cells if cell]
        if len(filled) != 3 or not math.isfinite(score := number(filled[2])):
            raise ValueError(f"{path}, {label}: a row must hold two words and a score, not {filled}")
        pairs.append((filled[0], filled[1], score))
    return pairs


def _score(vectors: KeyedVectors, vocabulary: Matcher, pairs: Iterable[Pair]) -> tuple[float, float, int, float]:
    found = [(vocabulary.find(first), vocabulary.find(second), score) for first, second, score in pairs]
    known = np.array([pair for pair in found if None not in pair], dtype=float).reshape(-1, 3)
    first, second = (unit_rows(vectors, rows) for rows in known[:, :2].T.astype(np.intp))
    table = pd.DataFrame({"cosine": (first * second).sum(axis=1), "score": known[:, 2]})
    spearman, pearson = (table.corr(method).iloc[0, 1] for method in ("spearman", "pearson"))
    return spearman, pearson, len(known), len(known) / max(len(found), 1)
