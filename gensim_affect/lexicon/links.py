"""A vocabulary's relations, as a weighted sparse matrix for each kind."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from .relations import KINDS, Group, related_pairs
from .wordnet import WordNet

Links = dict[str, Any]  # by kind; [i, j] is how much word j tells about word i


def matrix(rows: NDArray[Any], columns: NDArray[Any], weights: Any, shape: tuple[int, int]) -> Any:
    values = np.ascontiguousarray(np.broadcast_to(weights, len(rows)), dtype=np.float32)
    return csr_array((values, (np.asarray(rows, np.int32), np.asarray(columns, np.int32))), shape=shape)


def pair_links(groups: list[Group], words: Sequence[Hashable]) -> Links:
    pairs = {kind: related_pairs(groups, words, [kind]).T for kind in KINDS if groups}
    return {kind: matrix(rows, columns, 1, (len(words), len(words))) for kind, (rows, columns) in pairs.items()}


def wordnet_links(wordnet: WordNet, words: Sequence[Hashable]) -> Links:
    """A word's rarer senses weigh less."""
    arrays = wordnet.arrays
    entries = len(wordnet.words)
    numbers = np.fromiter(map(wordnet.content_number, words), np.int32, len(words))
    known = np.flatnonzero(numbers >= 0)
    entry_of = matrix(known, numbers[known], 1, (len(words), entries))
    # A vocabulary has a small part of WordNet, so the rest is left out before any matrix is made.
    has_entry = np.zeros(entries, dtype=bool)
    has_entry[numbers[known]] = True
    count = int(arrays["members"][0].max()) + 1
    senses, members, ranks = arrays["members"][:, has_entry[arrays["members"][1]]]
    has_sense = np.zeros(count, dtype=bool)
    has_sense[senses] = True
    sense_of = entry_of @ matrix(members, senses, 1 / (1 + ranks), (entries, count))

    def pairs(name: str, has_first: NDArray[np.bool_], has_second: NDArray[np.bool_]) -> NDArray[np.int32]:
        table = arrays[name]
        return np.asarray(table[:, has_first[table[0]] & has_second[table[1]]])

    def between_senses(name: str) -> Any:
        first, second = pairs(name, has_sense, has_sense)
        return sense_of @ matrix(first, second, 1, (count, count)) @ sense_of.T

    def between_words(name: str) -> Any:
        first, second, rank = pairs(name, has_entry, has_entry)
        one_way = entry_of @ matrix(first, second, 1 / (1 + rank), (entries, entries)) @ entry_of.T
        return one_way + one_way.T

    def by_definition() -> Any:
        lengths = np.bincount(arrays["definitions"][0])
        defined, defining, signs = pairs("definitions", has_sense, has_entry)
        weights = signs.astype(np.float32) / np.sqrt(lengths[defined], dtype=np.float32)
        return sense_of @ (matrix(defined, defining, weights, (count, entries)) @ entry_of.T)

    defined_by = _without_diagonal(by_definition())
    similar = _without_diagonal(between_senses("similar"))
    broader = _without_diagonal(between_senses("broader"))
    return {
        "synonym": _without_diagonal(sense_of @ sense_of.T),
        "antonym": _without_diagonal(between_words("antonyms")),
        "derived": _without_diagonal(between_words("derived")),
        "similar": similar + similar.T,
        "broader": broader,
        "narrower": broader.T.tocsr(),
        "defined_by": defined_by,
        "defines": defined_by.T.tocsr(),
    }


def _without_diagonal(link: Any) -> Any:
    cells = coo_array(link)
    kept = (cells.row != cells.col) & (cells.data != 0)
    return matrix(cells.row[kept], cells.col[kept], cells.data[kept], cells.shape)
