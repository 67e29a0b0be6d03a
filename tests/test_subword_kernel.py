import numpy as np
import pytest
import reference
from gensim.models.fasttext import ft_ngram_hashes
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect.kernels.kept import Sampler
from gensim_affect.kernels.rows import Rows
from gensim_affect.kernels.subwords import Subwords, ngram_buckets
from gensim_affect.kernels.targets import NegativeSampling, WeightedRows
from gensim_affect.kernels.windows import WindowKernel

WORDS, BUCKETS = 13, 29
KEEP = np.full(WORDS, 2**32 - 1, dtype=np.uint32)


class Twins:
    """One matrix holds the words' own rows and then the table. The reference has float64 copies."""

    def __init__(self, size, layout, window, ngrams=None):
        self.rng = rng = np.random.default_rng(size)
        self.layout, self.window = layout, window
        self.matrices = [rng.normal(0, 0.4, (rows, size)).astype(np.float32) for rows in (WORDS + BUCKETS, WORDS)]
        self.copies = [matrix.astype(float) for matrix in self.matrices]
        self.locks = np.ones(WORDS + BUCKETS, np.float32)
        self.lists = [rng.integers(0, BUCKETS, ngrams or rng.integers(0, 6)) for _ in range(WORDS)]
        self.word_rows = [[word, *(WORDS + rows)] for word, rows in enumerate(self.lists)]
        related = WeightedRows(
            self.matrices[1], range(WORDS + 1), rng.permutation(WORDS), [0.5] * WORDS, own_vector=True
        )
        self.sources = [
            reference.Source(NegativeSampling(self.matrices[1], np.ones(WORDS), 3), self.copies[1]),
            reference.Source(related, self.copies[1], own_vector=True),
        ]

    def run(self, texts, alpha, shrink):
        vectors = self.matrices[0]
        starts = np.cumsum([0, *map(len, self.lists)])
        subwords = Subwords(Rows(vectors[WORDS:], self.locks[WORDS:]), starts, np.concatenate(self.lists))
        sampler = Sampler(KEEP, WORDS, window=self.window, shrink=shrink)
        targets = [source.targets for source in self.sources]
        words = Rows(vectors[:WORDS], self.locks[:WORDS])
        kernel = WindowKernel(words, sampler, targets, self.layout, compute_loss=True, subwords=subwords)
        streams = self.rng.integers(0, 2**63, len(texts), dtype=np.uint64)
        tokens = np.array([word for text in texts for word in text], dtype=np.int32)
        ends = np.cumsum([len(text) for text in texts], dtype=np.int32)
        _, losses = kernel.train(tokens, ends, np.full(len(texts), alpha, np.float32), streams)
        settings = KEEP, self.sources, self.layout, self.window, shrink
        steps = reference.steps(texts, [[]] * len(texts), [alpha] * len(texts), streams.tolist(), *settings, 0, True)
        return losses[:, 0], list(steps)


@pytest.mark.parametrize("layout", ["apart", "mean", "sum"])
@pytest.mark.parametrize(("size", "window"), [(1, 1), (7, 4), (37, 2)])
def test_training_matches_reference(instruction_set, layout, size, window):
    twins = Twins(size, layout, window)
    twins.locks[:] = twins.rng.choice([0, 0.5, 1, 1], len(twins.locks))
    losses, steps = twins.run([twins.rng.integers(-1, WORDS, n).tolist() for n in (30, 0, 1, 9)], 0.01, shrink=True)
    network = twins.copies[0], twins.locks, twins.word_rows, twins.sources
    np.testing.assert_allclose(losses, reference.train_subwords(*network, steps, layout, window), rtol=1e-4)
    for matrix, copy in zip(twins.matrices, twins.copies, strict=True):
        np.testing.assert_allclose(matrix, copy, atol=1e-4)


# As in fastText, each of n rows that are averaged gets the whole error, and so n times its gradient.
@pytest.mark.parametrize(("layout", "scale"), [("apart", 4), ("mean", 8), ("sum", 1 / 8)])
def test_update_is_the_gradient_by_finite_differences(instruction_set, layout, scale):
    alpha = 4e-5 if layout != "sum" else 2e-4
    twins = Twins(5, layout, window=2, ngrams=3)
    _, steps = twins.run([[0, 1, 2], [6, 0, 7]], alpha, shrink=False)

    def loss():
        sums = np.array([twins.copies[0][twins.word_rows[step.word]].sum(axis=0) for step in steps])
        numbered = [step._replace(word=position) for position, step in enumerate(steps)]
        return reference.total_loss(sums if layout == "sum" else sums / 4, twins.sources, numbered, layout)

    for matrix, copy, factor in zip(twins.matrices, twins.copies, (scale, 1), strict=True):
        update = (copy - matrix) / alpha
        for direction in [update, *twins.rng.normal(size=(3, *copy.shape))]:
            unit = direction / np.linalg.norm(direction)
            copy += 1e-5 * unit
            above = loss()
            copy -= 2e-5 * unit
            slope = (above - loss()) / 2e-5
            copy += 1e-5 * unit
            assert np.vdot(update, unit) == pytest.approx(factor * slope, rel=0.02, abs=0.01)
        assert np.linalg.norm(update) > 0.3


@given(
    st.lists(st.text("ab é€😀", max_size=9), max_size=4), st.integers(1, 4), st.integers(0, 7), st.integers(1, 2**31)
)
def test_ngrams_hash_as_gensims_do(words, min_n, max_n, bucket):
    starts, buckets = ngram_buckets(words, min_n, max_n, bucket)
    found = [rows.tolist() for rows in np.split(buckets, starts[1:])[:-1]]
    assert found == [ft_ngram_hashes(word, min_n, max_n, bucket) for word in words]


def test_fitting_solves_the_ridge_regression_and_can_be_undone():
    rng = np.random.default_rng(0)
    table, targets = rng.normal(size=(2, 9, 3)).astype(np.float32)
    before = table.copy()
    buckets = rng.integers(0, 9, (6, 4))
    subwords = Subwords(Rows(table), range(0, 25, 4), buckets.ravel())
    changes = np.zeros((6, 3), np.uint16)
    subwords.fit(targets, np.arange(6), changes, np.full(6, 0.5, np.float32), np.tile(np.arange(6), 99))
    A = (buckets[:, :, None] == np.arange(9)).sum(axis=1)
    expected = np.linalg.solve(A @ A.T / 4 + 0.5 * np.eye(6), targets[:6] - A @ before / 4)
    np.testing.assert_allclose(subwords.sums(), A @ (before + A.T @ expected), atol=0.05)  # a change has 8 bits
    subwords.add(changes, -1)
    np.testing.assert_allclose(table, before, atol=1e-4)


@pytest.mark.parametrize(("starts", "buckets"), [([0, 1], [5]), ([0, 2], [0]), ([0, 2, 1], [0]), ([1, 1], [0])])
def test_ngrams_that_would_leave_the_table_are_refused(starts, buckets):
    with pytest.raises(ValueError, match="n-gram"):
        Subwords(Rows(np.zeros((5, 1), np.float32)), starts, buckets)
