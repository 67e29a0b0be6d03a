"""Moves finished vectors: towards their relatives, away from their antonyms, and along an axis for each rating.

The first step is retrofitting (Faruqui et al. 2015), and the second is like counter-fitting (Mrkšić et al. 2016).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..lexicon.links import Links, matrix
from ..lexicon.relations import KINDS
from .prediction import summed
from .retrofit import unlocked_shares, write_axes
from .space import Floats, Rows, Space, chunks, inverse, mean_weights, row_lengths, unit

# These were chosen with skip-gram on Wikipedia and IMDB, for the fewest opposite neighbours and the best SimLex at
# which neutral words keep 70% of their neighbours. PULLS is how much of each group's mean direction a word takes on.
PULLS = {("synonym", "similar"): 0.8, ("lemma", "form", "derived"): 0.4, ("defined_by",): 0.4, ("broader",): 0.5}
SWEEPS = 4
SYNONYM_COSINE = 0.8
SYNONYM_RATE = 0.3
ANTONYM_COSINE = 0.2
ANTONYM_RATE = 0.7
MOVING_RATINGS = (0.12, 0.45)  # between which a word goes from staying to following its links in full
FAINT_RATING = 0.12
AXIS_STEEPNESS = 4
AXIS_LENGTH = 0.5  # of a word's distance from the centre
JOINT_AXIS_LENGTH = 0.22  # where words must stay near their documents


def move_words(
    space: Space,
    links: Links,
    ratings: Floats,
    sides: Floats,
    is_anchored: NDArray[np.bool_] | None,
    locks: Floats,
    weight: float,
    axis_length: float,
) -> tuple[Rows, Floats, Floats]:
    """Change the space's vectors in place. `locks` scale each row's change.

    It returns what it overwrote: the rows that followed links, their other coordinates, and all rows' last ones.

    A word follows its links as far as it has affect, unless it is anchored. If `is_anchored` is None, the links are
    meant for all words. `sides` are the ratings, centred so that opposites have opposite signs.
    """
    vectors = space.vectors
    width = space.width
    shares = unlocked_shares(locks, len(vectors)) * (space.centre_share > 0)
    moves = shares * np.float32(min(weight, 1))
    if is_anchored is not None:
        moves[is_anchored] = 0
        moves *= np.interp(np.abs(ratings).max(axis=1), MOVING_RATINGS, (0, 1)).astype(np.float32)
    rows, directions = _follow_links(space, links, moves, None if is_anchored is None else sides)

    for part in chunks(len(rows)):
        before = vectors[rows[part], :width]
        after = space.vectors_along(rows[part], directions[part])
        vectors[rows[part], :width] = np.where(moves[rows[part], None] > 0, after, before)
        directions[part] = before  # the buffer now keeps what was overwritten
    axes = vectors[:, width:]
    plain_axes = axes.copy()
    lengths = space.lengths * space.spreads * axis_length * weight / np.sqrt(max(axes.shape[1], 1))
    targets = axis_values(ratings[:, : axes.shape[1]]) * lengths[:, None]
    write_axes(axes, targets, weight, shares[:, None])
    return rows, directions, plain_axes


def axis_values(ratings: Floats) -> Floats:
    """From -1 to 1. A faint rating counts for far less than its size, since it is mostly noise."""
    squashed = np.tanh(AXIS_STEEPNESS * ratings)
    return np.asarray(squashed * ratings**2 / (ratings**2 + FAINT_RATING**2))


def _follow_links(space: Space, links: Links, moves: Floats, ratings: Floats | None) -> tuple[Rows, Floats]:
    """The rows that move or that others move against, and their new directions.

    Given `ratings`, antonyms part only if those are opposite.
    """
    pulls: Any = sum(pull * mean_weights(summed(links, kinds, len(space))) for kinds, pull in PULLS.items())
    partners = summed(links, KINDS, len(space))
    is_moved = (moves > 0) & (np.diff(pulls.indptr) + np.diff(partners.indptr) > 0)
    rows = np.flatnonzero(is_moved | (is_moved @ partners > 0))
    moves = moves[rows]

    directions = np.empty((len(rows), space.width), dtype=np.float32)
    for part in chunks(len(rows)):
        pulled = space.mix(pulls[rows[part]]) * moves[part, None]
        own = space.directions(rows[part]) * space.trust[rows[part], None]
        directions[part] = unit(own + pulled)

    synonyms, antonyms = (mean_weights(summed(links, [kind], len(space))[rows][:, rows]) for kind in KINDS)
    pairs = antonyms.tocoo()
    first = rows[pairs.row]
    second = rows[pairs.col]
    # Antonyms have relatives in common, which must not leave them nearer than the corpus did.
    ceilings = space.cosines(first, second)
    is_opposite = True if ratings is None else _are_opposite(ratings[first], ratings[second])
    np.minimum(ceilings, ANTONYM_COSINE, out=ceilings, where=is_opposite)
    for _ in range(SWEEPS):
        sweep(directions, synonyms, SYNONYM_COSINE, SYNONYM_RATE * moves)
        sweep(directions, antonyms, ceilings, -ANTONYM_RATE * moves)
    return rows, directions


def _are_opposite(first: Floats, second: Floats) -> NDArray[np.bool_]:
    """Whether each pair of rows has opposite signs on some dimension, with neither rating faint."""
    is_clear = np.minimum(np.abs(first), np.abs(second)) >= FAINT_RATING
    return np.asarray((is_clear & (first * second < 0)).any(axis=1))


def sweep(directions: Floats, weights: Any, target: Floats | float, rates: Floats) -> None:
    """Step each row towards partners whose cosine is below `target`; or at a negative rate, from those above it.

    A step is weight * rate * (target - cosine), along the pair's difference, since the gradient of a cosine vanishes
    where two words are most alike.
    """
    targets = np.broadcast_to(target, weights.nnz)
    for part in chunks(len(directions)):
        pairs = weights[part].tocoo()
        own = directions[part]
        own_targets = targets[weights.indptr[part.start] :][: pairs.nnz]
        sizes = np.empty(pairs.nnz, dtype=np.float32)
        for some in chunks(pairs.nnz):
            distances = row_lengths(own[pairs.row[some]] - directions[pairs.col[some]])
            cosines = 1 - np.square(distances) / 2
            rate = rates[part][pairs.row[some]]
            shortfalls = np.maximum(rate * (own_targets[some] - cosines), 0)
            sizes[some] = np.sign(rate) * shortfalls * inverse(distances, floor=1e-6)
        steps = matrix(pairs.row, pairs.col, pairs.data * sizes, pairs.shape)
        directions[part] = unit(own + steps @ directions - steps.sum(axis=1)[:, None] * own)
