import os
import subprocess
import sys

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect.kernels import simd
from gensim_affect.kernels.targets import NegativeSampling, WeightedRows, alias_table
from gensim_affect.kernels.windows import WindowKernel

WORDS = 23
KEEP_ALL = np.full(WORDS, 2**32 - 1, dtype=np.uint32)
ARCHITECTURES = pytest.mark.parametrize(
    ("skipgram", "mean"), [(True, True), (False, True), (False, False)], ids=["skipgram", "cbow-mean", "cbow-sum"]
)


def random_lists(rng, longest):
    lengths = rng.integers(0, longest + 1, WORDS)
    return np.cumsum([0, *lengths]), rng.integers(0, WORDS, lengths.sum()), rng.uniform(-1, 1, lengths.sum())


def network(rng, size, negative, gain):
    """Vectors and three sources for the kernel, and float64 copies for the reference."""
    vectors, tree, noise = (rng.normal(0, 0.7 / size**0.25, (WORDS, size)).astype(np.float32) for _ in range(3))
    targets = [
        WeightedRows(tree, *random_lists(rng, 9)),
        NegativeSampling(noise, rng.integers(1, 4, WORDS), negative),
        WeightedRows(noise, *random_lists(rng, 5), most=3, gain=gain, own_vector=True),
    ]
    copies = [matrix.astype(float) for matrix in (vectors, tree, noise)]
    sources = [
        reference.Source(targets[0], copies[1]),
        reference.Source(targets[1], copies[2]),
        reference.Source(targets[2], copies[2], gain, own_vector=True),
    ]
    return [vectors, tree, noise], targets, copies, sources


def run(kernel, texts, alphas, first_token):
    tokens = np.array([word for text in texts for word in text], dtype=np.int32)
    ends = np.cumsum([len(text) for text in texts], dtype=np.int32)
    return kernel.train(tokens, ends, np.array(alphas, dtype=np.float32), first_token)


@ARCHITECTURES
@pytest.mark.parametrize(
    ("size", "window", "negative", "gain"),
    [(1, 2, 1, 2), (3, 1, 2, 0), (7, 5, 5, 2), (16, 11, 3, 2), (17, 3, 6, 40), (33, 12, 15, 2), (101, 4, 4, 0.5)],
)
def test_kernel_matches_reference(instruction_set, skipgram, mean, size, window, negative, gain):
    rng = np.random.default_rng(size)
    matrices, targets, copies, sources = network(rng, size, negative, gain)
    locks = rng.choice([0, 0.5, 1], WORDS).astype(np.float32)
    keep = rng.integers(2**31, 2**32, WORDS, dtype=np.uint32)
    texts = [rng.integers(-1, WORDS, length).tolist() for length in (45, 0, 1, 2, 70, 9)]
    alphas = [0.011, 0.02, 0.02, 0.2, 0.004, 0.07]
    shrink = size != 16
    options = {"window": window, "skipgram": skipgram, "mean": mean, "shrink": shrink, "compute_loss": True}

    kept, losses = run(WindowKernel(matrices[0], locks, keep, targets, **options), texts, alphas, 99)

    steps = list(reference.steps(texts, alphas, 99, keep, sources, window, shrink))
    expected = reference.train(copies[0], locks, sources, steps, skipgram, mean)
    assert kept == len(steps)
    np.testing.assert_allclose(losses[:, 0], expected, rtol=1e-4)
    for matrix, copy in zip(matrices, copies, strict=True):
        np.testing.assert_allclose(matrix, copy, atol=1e-4)


@ARCHITECTURES
def test_update_is_the_gradient_by_finite_differences(instruction_set, skipgram, mean):
    alpha, texts = 2e-4, [[0, 1, 2], [3, 4, 5], [6, 0, 7]]
    matrices, targets, copies, sources = network(np.random.default_rng(0), size=5, negative=7, gain=2)
    options = {"window": 2, "skipgram": skipgram, "mean": mean, "shrink": False, "compute_loss": False}
    run(WindowKernel(matrices[0], np.ones(1, np.float32), KEEP_ALL, targets, **options), texts, [alpha] * 3, 5)

    steps = list(reference.steps(texts, [alpha] * 3, 5, KEEP_ALL, sources, 2, shrink=False))
    # Every context has two words. gensim's CBOW gives them twice the gradient for a mean, and half for a sum.
    scales = [1 if skipgram else 2 if mean else 0.5, 1, 1]
    for matrix, copy, scale in zip(matrices, copies, scales, strict=True):
        gradient = np.zeros_like(copy)
        for entry in np.ndindex(copy.shape):
            original = copy[entry]
            for sign in (1, -1):
                copy[entry] = original + sign * 1e-5
                gradient[entry] += sign * reference.total_loss(copies[0], sources, steps, skipgram, mean) / 2e-5
            copy[entry] = original
        assert np.abs(gradient).max() > 0.1
        np.testing.assert_allclose((copy - matrix) / alpha, scale * gradient, atol=0.01, rtol=0.01)


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=40).filter(any))
def test_alias_table_gives_each_row_its_share(frequencies):
    thresholds, aliases = alias_table(frequencies).T
    own = thresholds / 2**32
    shares = own + np.bincount(aliases, 1 - own, len(own))
    np.testing.assert_allclose(shares / len(own), np.divide(frequencies, sum(frequencies)), atol=1e-8)


def test_noise_follows_the_frequencies_and_skips_the_word_itself():
    frequencies = np.array([7, 50, 9, 9, 9, 0, 0, 3, 1, 1, 1, 1, 1, 9], dtype=float)
    rows, weights, _ = NegativeSampling(np.zeros((14, 2), np.float32), frequencies, 400_000).draw(0, 1)
    assert (rows[0], weights[0]) == (0, 1)
    assert (weights[1:] == -1).all()
    expected = 400_000 * frequencies / frequencies.sum()
    expected[0] = 0
    assert (np.abs(np.bincount(rows[1:], minlength=14) - expected) <= 4 * np.sqrt(expected)).all()


def test_sampled_lists_are_unbiased():
    weights = np.linspace(-1, 1, 10)
    targets = WeightedRows(np.zeros((10, 1), np.float32), [0, 10], range(10), weights, most=3)
    total, state = np.zeros(10), 0
    for _ in range(20_000):
        rows, drawn, state = targets.draw(0, state)
        total[rows] += drawn
    np.testing.assert_allclose(total / 20_000, weights, atol=0.04)


@pytest.mark.parametrize(("starts", "indices"), [([0, 1], [5]), ([0, 1], [-1]), ([0, 2], [0]), ([0, 2, 1], [0])])
def test_lists_that_would_leave_the_matrix_are_refused(starts, indices):
    with pytest.raises(ValueError, match="list"):
        WeightedRows(np.zeros((5, 1), np.float32), starts, indices, [1])


@pytest.mark.parametrize(
    ("value", "expected"), [("baseline", "baseline"), ("", simd.supported()[-1]), ("neon", "runs only baseline")]
)
def test_environment_chooses_the_instruction_set(value, expected):
    program = "from gensim_affect.kernels import simd; print(simd.active())"
    environment = os.environ | {simd.VARIABLE: value}
    result = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert expected in (result.stdout or result.stderr)
