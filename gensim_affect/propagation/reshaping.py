"""Moves finished vectors: towards their relatives, away from their antonyms, and along an axis for each rating."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..lexicon.links import Links, matrix
from ..lexicon.relations import KINDS
from .prediction import summed
from .space import Floats, Rows, Space, chunks, inverse, mean_weights, row_lengths, unit

# How much of each group's mean direction a word takes on.
PULLS = {("synonym", "similar"): 0.7, ("lemma", "form", "derived"): 0.5, ("defined_by",): 0.7, ("broader",): 0.3}
SWEEPS = 4
SYNONYM_COSINE, SYNONYM_RATE = 0.7, 0.3
ANTONYM_COSINE, ANTONYM_RATE = 0.2, 0.7
AXIS_LENGTH = 0.35
AXIS_STEEPNESS = 4

# What `put_back` needs. Plain arrays, since models save it.
Overwritten = dict[str, NDArray[Any]]


def axis_count(size: int, dimensions: int) -> int:
    """How many of the last coordinates hold ratings."""
    return min(dimensions, size // 2)


def reshape(space: Space, links: Links, ratings: Floats, locks: Floats, weight: float) -> Overwritten:
    """Change the space's vectors in place. `locks` scale each row's change."""
    vectors, width = space.vectors, space.width
    shares = np.resize(locks, len(vectors)).clip(0, 1) * (space.centre_share > 0)
    pulls: Any = sum(pull * mean_weights(summed(links, kinds, len(space))) for kinds, pull in PULLS.items())
    is_linked = np.diff(summed(links, ["antonym"], len(space)).indptr) + np.diff(pulls.indptr) > 0
    rows = np.flatnonzero(is_linked)
    moves = shares[rows] * np.float32(min(weight, 1))
    directions = np.empty((len(rows), width), dtype=np.float32)
    for part in chunks(len(rows)):
        pulled = space.mix(pulls[rows[part]]) * moves[part, None]
        directions[part] = unit(space.directions(rows[part]) * space.trust[rows[part], None] + pulled)
    synonyms, antonyms = (mean_weights(summed(links, [kind], len(space))[rows][:, rows]) for kind in KINDS)
    # Antonyms have relatives in common, which must not leave them nearer than the corpus did.
    pairs = antonyms.tocoo()
    ceilings = np.minimum(space.cosines(rows[pairs.row], rows[pairs.col]), ANTONYM_COSINE)
    for _ in range(SWEEPS):
        sweep(directions, synonyms, SYNONYM_COSINE, SYNONYM_RATE * moves)
        sweep(directions, antonyms, ceilings, -ANTONYM_RATE * moves)

    for part in chunks(len(rows)):
        before, after = vectors[rows[part], :width], space.vectors_along(rows[part], directions[part])
        vectors[rows[part], :width] = np.where(moves[part, None] > 0, after, before)
        directions[part] = before  # the buffer now keeps what was overwritten
    axes = vectors[:, width:]
    overwritten: Overwritten = {"rows": rows, "vectors": directions, "axes": axes.copy()}
    lengths = space.lengths * space.spreads * AXIS_LENGTH * weight / np.sqrt(max(axes.shape[1], 1))
    wanted = np.tanh(AXIS_STEEPNESS * ratings[:, : axes.shape[1]]) * lengths[:, None]
    axes += shares[:, None] * (wanted - min(weight, 1) * axes)
    return overwritten | {"checksums": _checksums(vectors)}


def sweep(directions: Floats, weights: Any, target: Floats | float, rates: Floats) -> None:
    """Step each row towards partners whose cosine is below `target`; or at a negative rate, from those above it."""
    targets = np.broadcast_to(target, weights.nnz)
    for part in chunks(len(directions)):
        cells, own = weights[part].tocoo(), directions[part]
        gaps = np.empty(cells.nnz, dtype=np.float32)
        for some in chunks(cells.nnz):
            differences = own[cells.row[some]] - directions[cells.col[some]]
            distances, rate = row_lengths(differences), rates[part][cells.row[some]]
            shortfalls = targets[weights.indptr[part.start] :][: cells.nnz][some] - (1 - np.square(distances) / 2)
            # Along the pair's difference, since the gradient of a cosine vanishes where they are most alike.
            gaps[some] = np.sign(rate) * np.maximum(rate * shortfalls, 0) * inverse(distances, floor=1e-6)
        steps = matrix(cells.row, cells.col, cells.data * gaps, cells.shape)
        directions[part] = unit(own + steps @ directions - steps.sum(axis=1)[:, None] * own)


def put_back(vectors: Floats, overwritten: Overwritten, locks: Floats) -> None:
    """Undo `reshape`, exactly. A row that has since been edited or locked stays as it is."""
    checksums, rows, before = overwritten["checksums"], overwritten["rows"], overwritten["vectors"]
    width = before.shape[1]
    if len(vectors) < len(checksums) or vectors.shape[1] != width + overwritten["axes"].shape[1]:
        return
    old = vectors[: len(checksums)]
    is_ours = (_checksums(old) == checksums) & (np.resize(locks, len(old)) != 0)
    np.copyto(old[:, width:], overwritten["axes"], where=is_ours[:, None])
    for part in chunks(len(rows)):
        ours: Rows = np.flatnonzero(is_ours[rows[part]])
        old[rows[part][ours], :width] = before[part][ours]


def _checksums(vectors: Floats) -> NDArray[np.uint32]:
    return np.asarray(vectors.view(np.uint32).sum(axis=1, dtype=np.uint32))
