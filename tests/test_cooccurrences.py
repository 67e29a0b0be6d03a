import errno
import tempfile
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from gensim_affect import Cooccurrences, GloVe
from gensim_affect.glove import counting
from gensim_affect.glove.cells import EXACT_CELL
from gensim_affect.glove.counting import Budget

TEXTS = [["a", "b", "a", "c"], ["b", "a"]]
WORDS = {"a": 0, "b": 1, "c": 2}


def naive(texts, window, min_count=1):
    counts, cells = Counter(word for text in texts for word in text), Counter()
    for text in texts:
        kept = [word for word in text if counts[word] >= min_count]
        for at, word in enumerate(kept):
            for distance, other in enumerate(kept[at + 1 : at + 1 + window], start=1):
                cells[word, other] += 1 / distance
                cells[other, word] += 1 / distance
    return dict(cells)


def by_word(counts):
    words, matrix = list(counts.word_counts), counts.to_matrix().tocoo()
    return {(words[i], words[j]): count for i, j, count in zip(matrix.row, matrix.col, matrix.data, strict=True)}


def squeeze(patch, stretch_tokens):
    """A budget far below the smallest that users may set."""
    patch.setattr(Budget, "of", lambda megabytes: Budget(stretch_tokens, 0, 10**9))


@given(
    st.lists(st.lists(st.sampled_from("abcdefg"), max_size=30), max_size=8),
    st.integers(1, 12),
    st.integers(1, 4),
    st.sampled_from([1, 7, 1000]),
)
def test_counts_equal_a_naive_count_under_any_budget(texts, window, min_count, stretch_tokens):
    texts = [*texts, ["a"] * 4]
    with pytest.MonkeyPatch.context() as patch:
        squeeze(patch, stretch_tokens)
        patch.setattr(counting, "BLOCK_CELLS", 4)
        counted = Cooccurrences(texts, window=window, min_count=min_count, workers=2)
    assert by_word(counted) == pytest.approx(naive(texts, window, min_count))


def test_files_lists_workers_and_budgets_give_identical_counts(news, news_file, monkeypatch):
    expected = Cooccurrences(news, workers=1).to_matrix()
    assert (Cooccurrences(corpus_file=news_file).to_matrix() != expected).nnz == 0
    squeeze(monkeypatch, 5000)
    assert (Cooccurrences(corpus_file=news_file).to_matrix() != expected).nnz == 0


def test_windows_cross_the_pieces_of_a_long_text(write):
    texts = [np.random.default_rng(0).choice(list("abc"), 250_000).tolist(), ["a", "b"]]
    path = write("\n\n".join(map(" ".join, texts)))
    for counted in (Cooccurrences(texts, window=2), Cooccurrences(corpus_file=path, window=2)):
        assert by_word(counted) == pytest.approx(naive(texts, 2), abs=0.01)


def test_a_count_grows_past_where_float32_stalls():
    counted = Cooccurrences([["a"] * 3_000_000], window=20)
    assert by_word(counted)["a", "a"] == pytest.approx(2 * sum((3e6 - gap) / gap for gap in range(1, 21)), rel=1e-6)


def test_spilled_counts_leave_no_file_and_train_the_same(news, tmp_path, monkeypatch):
    options = {"vector_size": 8, "epochs": 1, "workers": 1, "lexicon": None}
    expected = GloVe(news, **options).wv.vectors
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    squeeze(monkeypatch, 20_000)
    with Cooccurrences(news) as counted:
        assert np.array_equal(GloVe(cooccurrences=counted, **options).wv.vectors, expected)
        assert not list(tmp_path.iterdir())
    with pytest.raises(ValueError, match="closed"):
        counted.to_matrix()


def test_a_full_disk_is_a_clear_error(news, monkeypatch):
    class FullFile:
        closed = False

        def tell(self):
            return 0

        def writelines(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

        def close(self):
            self.closed = True

    file = FullFile()
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: file)
    squeeze(monkeypatch, 20_000)
    with pytest.raises(OSError, match=r"No space.*TMPDIR"):
        GloVe(news)
    assert file.closed


@pytest.mark.parametrize("name", ["counts", "counts.gz"])
def test_saved_counts_open_whole(news, tmp_path, name):
    counted = Cooccurrences(news)
    counted.save(tmp_path / name)
    loaded = Cooccurrences.load(tmp_path / name)
    assert (loaded.word_counts, by_word(loaded)) == (counted.word_counts, by_word(counted))


def test_a_damaged_file_is_refused(tmp_path, write):
    Cooccurrences(TEXTS, min_count=1).save(tmp_path / "counts")
    with pytest.raises(ValueError, match="cut short"):
        Cooccurrences.load(write((tmp_path / "counts").read_bytes()[:-1]))
    with pytest.raises(ValueError, match="did not write"):
        Cooccurrences.load(write("a b c"))


@pytest.mark.parametrize("form", [sparse.coo_matrix, sparse.csc_array, sparse.triu, sparse.tril, np.array])
def test_a_symmetric_matrix_may_come_as_either_triangle(form):
    matrix = np.array([[0, 1, 0], [1, 4, 2.5], [0, 2.5, 0]])
    counted = Cooccurrences.from_matrix(form(matrix), WORDS)
    assert by_word(counted) == {("a", "b"): 1, ("b", "a"): 1, ("b", "b"): 4, ("b", "c"): 2.5, ("c", "b"): 2.5}
    assert list(counted.word_counts) == ["b", "c", "a"]


def test_a_matrix_keeps_its_asymmetry_sums_repeats_and_drops_zeros():
    matrix = sparse.coo_array(([1.0, 2, 5, 0], ([0, 0, 1, 2], [1, 1, 0, 2])), shape=(3, 3))
    counted = Cooccurrences.from_matrix(matrix, WORDS, counts={"a": 1, "b": 7, "c": 3})
    assert by_word(counted) == {("a", "b"): 3, ("b", "a"): 5}
    assert list(counted.word_counts.items()) == [("b", 7), ("c", 3), ("a", 1)]
    assert matrix.nnz == 4
    assert np.isfinite(GloVe(cooccurrences=counted, lexicon=None).wv.vectors).all()


@pytest.mark.parametrize("count", [-1, np.nan, np.inf, 1e300])
def test_a_count_that_cannot_be_one_is_named(count):
    with pytest.raises(ValueError, match="'a' with 'c'"):
        Cooccurrences.from_matrix(sparse.csr_array([[0, 1, count], [0, 0, 0], [0, 0, 0]]), WORDS)


@pytest.mark.parametrize("dictionary", [{"a": 0, "b": 1}, {"a": 1, "b": 2, "c": 3}, {"a": 0, "b": 0, "c": 2}])
def test_a_dictionary_must_name_each_row(dictionary):
    with pytest.raises(ValueError, match="dictionary"):
        Cooccurrences.from_matrix(np.ones((3, 3)), dictionary)


RECORDS = np.array([(1, 2, 1.5), (2, 1, 1.5), (2, 2, 0), (1, 1, 4)], EXACT_CELL).tobytes()


@pytest.mark.parametrize("vocabulary", ["a 9\n\xa0é 5\n", "\ufeffa\t9\r\n\r\n\xa0é  5 "])
def test_stanfords_files(write, vocabulary):
    counted = Cooccurrences.read_stanford(write(vocabulary), write(RECORDS, "cells.bin"))
    assert counted.word_counts == {"a": 9, "\xa0é": 5}
    assert by_word(counted) == {("a", "\xa0é"): 1.5, ("\xa0é", "a"): 1.5, ("a", "a"): 4}


@pytest.mark.parametrize(
    ("vocabulary", "records", "message"),
    [
        ("a 9\nb 5", RECORDS[:-3], "cut short"),
        ("a 9", RECORDS, "not of this vocabulary"),
        ("a 0.1 0.2\nb 0.3 0.4", RECORDS, "a count on each line"),
        ("a 9\na 5", RECORDS, "a new word"),
    ],
)
def test_stanford_files_that_do_not_fit(write, vocabulary, records, message):
    with pytest.raises(ValueError, match=message):
        Cooccurrences.read_stanford(write(vocabulary), write(records, "cells.bin"))
