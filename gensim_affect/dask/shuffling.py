"""Deals Doc2Vec's documents among the parts at random, so that no shard has only one end of a sorted corpus."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..corpus.shuffling import Ragged
from .cluster import Cluster, Future
from .corpus import Encoded, EncodedCorpus

MOST_MIXED_PARTS = 16  # tasks grow with the square of this


def shuffled(cluster: Cluster, corpus: EncodedCorpus, seed: int) -> tuple[EncodedCorpus, NDArray[np.intp]]:
    """The new corpus, and for each of its lines the line that it was.

    The parts that exchange their documents are spaced evenly, so each new part is a sample of the whole corpus.
    """
    random = np.random.default_rng(seed)
    group_count = math.ceil(len(corpus.parts) / MOST_MIXED_PARTS)
    parts: list[Future] = []
    origins = []
    for group in range(group_count):
        members = range(group, len(corpus.parts), group_count)
        lines = [np.arange(corpus.first_lines[member], corpus.first_lines[member + 1]) for member in members]
        bounds = np.cumsum([0, *map(len, lines)]).tolist()
        places = random.permutation(bounds[-1])  # of each line, in the group's new order
        origins.append(np.concatenate(lines)[places.argsort()])
        sent = [cluster.send(places[start:end]) for start, end in pairwise(bounds)]
        for start, end in pairwise(bounds):
            shares = [
                cluster.run(_share_of, corpus.parts[member], own_places, start, end)
                for member, own_places in zip(members, sent, strict=True)
            ]
            home = cluster.home(len(parts) * cluster.shards // len(corpus.parts))
            parts.append(cluster.run(_joined, *shares, on=home))
    return EncodedCorpus(cluster, parts), np.concatenate(origins)


def _share_of(part: Encoded, places: NDArray[np.int64], start: int, end: int) -> Encoded:
    """The part's texts whose places are from `start` to `end`, with lines that are counted from `start`."""
    new_lines = places[part.lines] - start
    is_wanted = (new_lines >= 0) & (new_lines < end - start)
    return _pieces_of([part], new_lines, np.flatnonzero(is_wanted), end - start)


def _joined(*shares: Encoded) -> Encoded:
    lines = np.concatenate([np.asarray(share.lines) for share in shares])
    return _pieces_of(list(shares), lines, lines.argsort(kind="stable"), shares[0].line_count)


def _pieces_of(parts: list[Encoded], lines: NDArray[np.integer], pieces: NDArray[np.int64], line_count: int) -> Encoded:
    lengths = [np.diff(part.ends, prepend=0).astype(np.int32) for part in parts]
    # A lone part is only read from, so it is not copied for each of its shares.
    values = np.asarray(parts[0].tokens) if len(parts) == 1 else np.concatenate([part.tokens for part in parts])
    texts = Ragged.of(values, lengths)
    tokens, _ = texts.take(pieces)
    return Encoded(tokens, texts.lengths[pieces].cumsum(dtype=np.int64), lines[pieces].astype(np.int32), line_count)
