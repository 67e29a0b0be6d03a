import os
import subprocess
import sys

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect.kernels import simd
from gensim_affect.kernels.kept import Sampler
from gensim_affect.kernels.polarity import PolarityPairs
from gensim_affect.kernels.rows import Rows
from gensim_affect.kernels.targets import NegativeSampling, WeightedRows, alias_table
from gensim_affect.kernels.windows import WindowKernel

WORDS, TAGS, PAD = 23, 4, 11
KEEP_ALL = np.full(WORDS, 2**32 - 1, dtype=np.uint32)
ARCHITECTURES = {
    "skip-gram": {"layout": "apart", "tags": 0},
    "cbow-mean": {"layout": "mean", "tags": 0},
    "cbow-sum": {"layout": "sum", "tags": 0},
    "dbow": {"layout": "apart", "tags": 1, "windowed": False},
    "dbow-cosine": {"layout": "apart", "tags": 2, "windowed": False, "cosine_scale": 3},
    "dbow-words": {"layout": "apart", "tags": 2},
    "dm-mean": {"layout": "mean", "tags": 1},
    "dm-sum": {"layout": "sum", "tags": 2},
    "dm-concat": {"layout": "concat", "tags": 2},
    "dm-ordered": {"layout": "ordered", "tags": 2},
}


class Twins:
    """A random network for the kernel, and float64 copies of it for the reference."""

    def __init__(self, size, window, negative, gain, layout, tags, windowed=True, cosine_scale=0, frozen=False):
        self.rng = rng = np.random.default_rng(size)
        self.layout, self.tags, self.window, self.frozen = layout, tags, window * windowed, frozen
        width = size * {"concat": tags + 2 * window, "ordered": 3}.get(layout, 1)
        shapes = [(WORDS + TAGS, size), (WORDS, width), (WORDS, width)]
        self.matrices = [rng.normal(0, 0.7 / width**0.25, shape).astype(np.float32) for shape in shapes]
        self.copies = [matrix.astype(float) for matrix in self.matrices]
        self.locks = np.ones(WORDS + TAGS, np.float32)
        vectors, tree, outputs = self.matrices
        noise = NegativeSampling(outputs, rng.integers(1, 4, WORDS), negative)
        noise.cosine_scale = cosine_scale
        self.sources = [
            reference.Source(WeightedRows(tree, *self.lists(9)), self.copies[1]),
            reference.Source(noise, self.copies[2]),
        ]
        if not frozen:
            strength = WeightedRows(outputs, *self.lists(5), most=3, gain=gain, own_vector=True)
            ratings = rng.choice([np.nan, -1, -0.2, 0.5], (WORDS, 2)).astype(np.float32)
            polarity = PolarityPairs(vectors[:WORDS], self.locks[:WORDS], ratings, noise, gain=0.4)
            self.sources += [
                reference.Source(strength, self.copies[2], own_vector=True),
                reference.Source(polarity, self.copies[0], polarity_locks=self.locks),
            ]

    def lists(self, longest):
        lengths = self.rng.integers(0, longest + 1, WORDS)
        count = lengths.sum()
        return np.cumsum([0, *lengths]), self.rng.integers(0, WORDS, count), self.rng.uniform(-1, 1, count)

    def run(self, texts, alphas, keep, shrink):
        """Runs the kernel. Returns its result, and the steps that the reference should take."""
        vectors, shrink = self.matrices[0], shrink and self.layout not in ("concat", "ordered")
        tags = np.array([self.rng.permutation(TAGS)[: self.tags] for _ in texts], dtype=np.int32)
        streams = self.rng.integers(0, 2**63, len(texts), dtype=np.uint64)
        sampler = Sampler(keep, WORDS, window=self.window, shrink=shrink)
        targets = [source.targets for source in self.sources]
        words = Rows(vectors[:WORDS], self.locks[:WORDS])
        kernel = WindowKernel(words, sampler, targets, self.layout, pad=PAD, compute_loss=True, frozen=self.frozen)
        spans = (self.tags * (np.arange(len(texts))[:, None] + [0, 1])).astype(np.int32)
        result = kernel.train(
            np.array([word for text in texts for word in text], dtype=np.int32),
            np.cumsum([len(text) for text in texts], dtype=np.int32),
            np.array(alphas, dtype=np.float32),
            streams,
            *((Rows(vectors[WORDS:], self.locks[WORDS:]), tags.ravel(), spans) if self.tags else ()),
        )
        settings = (keep, self.sources, self.layout, self.window, shrink, PAD)
        return result, list(reference.steps(texts, (WORDS + tags).tolist(), alphas, streams.tolist(), *settings))


def assert_matches_reference(twins):
    twins.locks[:] = twins.rng.choice([0, 0.5, 1, 1], WORDS + TAGS)
    keep = twins.rng.integers(2**31, 2**32, WORDS, dtype=np.uint32)
    texts = [twins.rng.integers(-1, WORDS, length).tolist() for length in (35, 0, 1, 2, 60, 9)]
    alphas = [0.011, 0.02, 0.02, 0.2, 0.004, 0.07]
    (kept, losses), steps = twins.run(texts, alphas, keep, shrink=twins.window != 11)
    locks = twins.locks * (np.arange(WORDS + TAGS) >= WORDS) if twins.frozen else twins.locks
    expected = reference.train(twins.copies[0], locks, twins.sources, steps, twins.layout, twins.frozen)
    assert kept == len(steps)
    np.testing.assert_allclose(losses[:, 0], expected, rtol=1e-4)
    for matrix, copy in zip(twins.matrices, twins.copies, strict=True):
        np.testing.assert_allclose(matrix, copy, atol=1e-4)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize(
    ("size", "window", "negative", "gain"),
    [(1, 2, 1, 2), (3, 1, 2, 0), (7, 5, 5, 2), (16, 11, 3, 2), (17, 3, 6, 40), (33, 12, 15, 2), (101, 4, 4, 0.5)],
)
def test_training_matches_reference(instruction_set, architecture, size, window, negative, gain):
    assert_matches_reference(Twins(size, window, negative, gain, **ARCHITECTURES[architecture]))


@pytest.mark.parametrize("architecture", ["dbow", "dbow-cosine", "dm-mean", "dm-sum", "dm-concat", "dm-ordered"])
@pytest.mark.parametrize(("size", "negative"), [(3, 2), (37, 9)])
def test_inference_matches_reference(instruction_set, architecture, size, negative):
    assert_matches_reference(Twins(size, 4, negative, 0, frozen=True, **ARCHITECTURES[architecture]))


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_update_is_the_gradient_by_finite_differences(instruction_set, architecture):
    alpha, texts = 6e-5, [[0, 1, 2], [6, 0, 7]] if architecture != "dm-ordered" else [[0, 1, 2, 6, 0, 7]]
    twins = Twins(5, 2 if architecture != "dm-ordered" else 4, 7, 2, **ARCHITECTURES[architecture])
    if twins.layout in ("mean", "sum"):
        del twins.sources[-1]  # its gradient is not scaled as below
    _, steps = twins.run(texts, [alpha] * len(texts), KEEP_ALL, shrink=False)
    # gensim gives n inputs n times the gradient for a mean, and an nth of it for a sum.
    inputs = 2 + twins.tags
    scales = [{"mean": inputs, "sum": 1 / inputs}.get(twins.layout, 1), 1, 1]
    for matrix, copy, scale in zip(twins.matrices, twins.copies, scales, strict=True):
        update = (copy - matrix) / alpha
        for direction in [update, *twins.rng.normal(size=(4, *copy.shape))]:
            slope, unit = 0, direction / np.linalg.norm(direction)
            for shift, sign in ((1e-5, 1), (-2e-5, -1)):
                copy += shift * unit
                slope += sign * reference.total_loss(twins.copies[0], twins.sources, steps, twins.layout) / 2e-5
            copy += 1e-5 * unit
            assert np.vdot(update, unit) == pytest.approx(scale * slope, rel=0.015, abs=0.005)
        assert np.linalg.norm(update) > 0.3


def test_polarity_pairs_a_word_with_its_own_rated_negatives():
    ratings = np.array([[1, np.nan], [0.5, 1], [np.nan, np.nan], [-1, 0], [np.nan, 1]], dtype=np.float32)
    noise = NegativeSampling(np.zeros((5, 3), np.float32), np.ones(5), 30)
    pairs = PolarityPairs(np.zeros((5, 2), np.float32), np.ones(1, np.float32), ratings, noise, gain=1)
    for word, wanted in ((0, {1: 0.5, 3: -1}), (1, {0: 0.5, 3: -0.25, 4: 1}), (2, {})):
        rows, cosines = pairs.draw(word, 7)
        assert rows[1:].tolist() == [row for row in noise.draw(word, 7)[0][1:] if row in wanted]
        assert cosines[1:].tolist() == [wanted[row] for row in rows[1:]]


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=40).filter(any))
def test_alias_table_gives_each_row_its_share(frequencies):
    thresholds, aliases = alias_table(frequencies).T
    own = thresholds / 2**32
    shares = own + np.bincount(aliases, 1 - own, len(own))
    np.testing.assert_allclose(shares / len(own), np.divide(frequencies, sum(frequencies)), atol=1e-8)


def test_noise_follows_the_frequencies_and_skips_the_word_itself():
    frequencies = np.array([7, 50, 9, 9, 9, 0, 0, 3, 1, 1, 1, 1, 1, 9], dtype=float)
    rows, weights = NegativeSampling(np.zeros((14, 2), np.float32), frequencies, 400_000).draw(0, 1)
    assert (rows[0], weights[0]) == (0, 1)
    assert (weights[1:] == -1).all()
    expected = 400_000 * frequencies / frequencies.sum()
    expected[0] = 0
    assert (np.abs(np.bincount(rows[1:], minlength=14) - expected) <= 4 * np.sqrt(expected)).all()


def test_sampled_lists_are_unbiased():
    weights = np.linspace(-1, 1, 10)
    targets = WeightedRows(np.zeros((10, 1), np.float32), [0, 10], range(10), weights, most=3)
    total = np.zeros(10)
    for state in range(20_000):
        rows, drawn = targets.draw(0, state)
        total[rows] += drawn
    np.testing.assert_allclose(total / 20_000, weights, atol=0.04)


@pytest.mark.parametrize(("starts", "indices"), [([0, 1], [5]), ([0, 1], [-1]), ([0, 2], [0]), ([0, 2, 1], [0])])
def test_lists_that_would_leave_the_matrix_are_refused(starts, indices):
    with pytest.raises(ValueError, match="list"):
        WeightedRows(np.zeros((5, 1), np.float32), starts, indices, [1])


@pytest.mark.parametrize(
    ("value", "expected"), [("baseline", "baseline"), ("", simd.supported()[-1]), ("sve", "runs only baseline")]
)
def test_environment_chooses_the_instruction_set(value, expected):
    program = "from gensim_affect.kernels import simd; print(simd.active())"
    environment = os.environ | {simd.VARIABLE: value}
    result = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert expected in (result.stdout or result.stderr)
