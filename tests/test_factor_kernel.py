"""GloVe's kernel against NumPy and finite differences."""

import numpy as np
import pytest

from gensim_affect.glove.factors import aligned, new_factors
from gensim_affect.kernels.factors import FactorKernel

WORDS = 6


def start(size, seed=0):
    rng = np.random.default_rng(seed)
    factors, biases = new_factors(WORDS, size, rng)
    factors[:, :, 0, :size] = rng.normal(0, size**-0.5, (WORDS, 2, size))
    return factors, biases


def ints(values):
    return np.array(values, np.int32)


def floats(values):
    return np.array(values, np.float32)


def reference_step(factors, biases, locks, row, column, log_count, weight, alpha):
    word, context = factors[row, 0].copy(), factors[column, 1].copy()
    error = word[0] @ context[0] + biases[row, 0, 0] + biases[column, 1, 0] - log_count
    for number, side, other in ((row, 0, context), (column, 1, word)):
        step = alpha * weight * error * other[0]
        factors[number, side] += [-locks[number] * step / np.sqrt(factors[number, side, 1]), step**2]
        biases[number, side] += [-weight * error / np.sqrt(biases[number, side, 1]), (weight * error) ** 2]
    return weight * error**2 / 2


def gradient(loss, values):
    found = np.zeros_like(values)
    for at in np.ndindex(values.shape):
        nudge = np.zeros_like(values)
        nudge[at] = 1e-5
        found[at] = (loss(values + nudge) - loss(values - nudge)) / 2e-5
    return found


@pytest.mark.parametrize("size", [1, 7, 16, 50])
@pytest.mark.parametrize("mirrored", [False, True])
def test_steps_follow_the_reference(instruction_set, size, mirrored):
    rng = np.random.default_rng(1)
    factors, biases = start(size)
    locks = floats([1, 1, 0, 0.5, 1, 1])
    expected = factors.astype(float), biases.astype(float)
    cells = *ints(rng.integers(0, WORDS, (2, 40))), floats(rng.normal(1, 1, 40)), floats(rng.uniform(0, 1, 40))
    losses = [
        reference_step(*expected, locks, *pair, log_count, weight, 0.1)
        for row, column, log_count, weight in zip(*cells, strict=True)
        for pair in dict.fromkeys([(row, column), (column, row)][: 1 + mirrored])
    ]
    loss, steps = FactorKernel(factors, biases, locks).fit(*cells, 0.1, mirrored)
    assert (loss, steps) == (pytest.approx(sum(losses), rel=1e-3), len(losses))
    assert factors == pytest.approx(expected[0], abs=1e-3)
    assert biases == pytest.approx(expected[1], rel=1e-3, abs=1e-3)
    assert not factors[:, :, 0, size:].any()


def test_a_first_step_descends_the_gradient(instruction_set):
    factors, biases = start(5)
    before = factors[:, :, 0].astype(float)
    offset = biases[1, 0, 0] + biases[2, 1, 0] - 2.0
    FactorKernel(factors, biases, floats([1] * WORDS)).fit(ints([1]), ints([2]), floats([2]), floats([0.6]), 0.1, False)
    expected = gradient(lambda values: 0.6 * (values[1, 0] @ values[2, 1] + offset) ** 2 / 2, before)
    assert factors[:, :, 0] - before == pytest.approx(-0.1 * expected, abs=1e-4)


@pytest.mark.parametrize(("strength", "margin"), [(0.7, 4), (-0.7, 4), (-0.7, 0.01)])
def test_related_pairs_descend_the_gradient(instruction_set, strength, margin):
    def loss(values):
        square = np.square(values[1, 0] - values[2, 1]).sum()
        return abs(strength) * (square if strength > 0 else max(margin**2 - square, 0)) / 2

    factors, biases = start(5)
    before = factors[:, :, 0].astype(float)
    kernel = FactorKernel(factors, biases, floats([1] * WORDS))
    assert kernel.relate(ints([1]), ints([2]), floats([strength]), 0.1, margin) == pytest.approx(loss(before), rel=1e-5)
    assert factors[:, :, 0] - before == pytest.approx(-0.1 * gradient(loss, before), abs=1e-5)


@pytest.mark.parametrize(("strength", "distance"), [(1, 0), (-1, 4)])
def test_no_rate_overshoots(strength, distance):
    factors, biases = start(5)
    FactorKernel(factors, biases, floats([1] * WORDS)).relate(ints([1]), ints([2]), floats([strength]), 1e6, 4)
    assert np.linalg.norm(factors[1, 0, 0] - factors[2, 1, 0]) == pytest.approx(distance, abs=1e-4)


@pytest.mark.parametrize("row", [-1, WORDS])
def test_a_row_outside_the_model_is_refused(row):
    kernel = FactorKernel(*start(5), floats([1] * WORDS))
    with pytest.raises(ValueError, match="lacks"):
        kernel.fit(ints([row]), ints([0]), floats([0]), floats([1]), 0.1, False)


def test_aligned_keeps_the_values():
    values = np.arange(100, dtype=np.float32)
    for skip in range(17):
        moved = aligned(values[skip:])
        assert moved.ctypes.data % 64 == 0
        assert np.array_equal(moved, values[skip:])
