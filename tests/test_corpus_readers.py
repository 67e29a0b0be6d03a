import bz2
import gzip
import lzma
import sys
import tempfile
import tracemalloc
from collections import Counter
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from gensim.models.doc2vec import TaggedDocument, TaggedLineDocument
from gensim.models.word2vec import LineSentence
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import Doc2Vec, Word2Vec
from gensim_affect.corpus import batches, files, iterables, scratch, shuffling
from gensim_affect.kernels.tokens import WordTable
from gensim_affect.threads import Workers

SPACES = [chr(code) for code in range(sys.maxunicode) if chr(code).isspace()]
AWKWARD = [
    "a",
    "b",
    "abcdefgh",
    "\0",
    "é",
    "\u2010",
    "\u200b",
    "\u3001",
    "\xa1",
    "😀",
    "\n",
    "\r\n",
    "\r",
    " ",
    " ",
    *SPACES,
]


def pieces_of(reader):
    with Workers(2) as workers:
        found = list(reader.batches(workers))
    assert [batch.words_before for batch in found] == np.cumsum([0] + [len(b.tokens) for b in found[:-1]]).tolist()
    return [piece.tolist() for batch in found for piece in np.split(batch.tokens, batch.ends)[:-1]], found


@given(st.lists(st.sampled_from(AWKWARD), max_size=200).map("".join), st.integers(1, 40))
def test_a_file_splits_as_python_splits_it_at_any_block_size(tmp_path_factory, text, block_bytes):
    path = tmp_path_factory.mktemp("corpus") / "text"
    path.write_bytes(text.encode())
    with_line_feeds = path.with_name("for gensim")
    with_line_feeds.write_bytes(path.read_text(encoding="utf-8").encode())
    expected = list(LineSentence(str(with_line_feeds), max_sentence_length=3))
    counts = Counter(word for piece in expected for word in piece)
    known = list(counts)[::2]
    with (
        patch.multiple(files, BLOCK_BYTES=block_bytes, COUNTING_BLOCK_BYTES=block_bytes, PIECE_TOKENS=3),
        patch.object(batches, "PIECE_TOKENS", 3),
        Workers(2) as workers,
    ):
        scan = files.count_file(path, workers)
        pieces, _ = pieces_of(files.FileReader(path, known, passes=1))
        assert list(files.file_texts(path)) == expected
        _, tagged = pieces_of(files.FileReader(path, known, passes=1, tag_lines=True))
    lines = [document.words for document in TaggedLineDocument(str(with_line_feeds))]
    assert files.survey_lines(path).total == tagged[-1].texts_after == len(lines)
    tags = [batch.tag_rows[start:end].tolist() for batch in tagged for start, end in batch.tag_spans]
    assert tags == [[number] for number, words in enumerate(lines) for _ in words[::3]]
    assert (list(scan.counts.items()), scan.words, scan.texts) == (list(counts.items()), counts.total(), len(expected))
    assert pieces == [[known.index(word) if word in known else -1 for word in piece] for piece in expected]


@given(st.lists(st.integers(0, 14), max_size=12), st.integers(1, 20))
def test_an_iterable_loses_no_token_however_it_is_batched(lengths, batch_words):
    texts = [[number] * length for number, length in enumerate(lengths)]
    with patch.object(batches, "PIECE_TOKENS", 4), patch.object(iterables, "PIECE_TOKENS", 4):
        pieces, found = pieces_of(iterables.IterableReader(texts, {n: n for n in range(12)}, batch_words))
    starts = [(number, at) for number, text in enumerate(texts) for at in range(0, len(text), 4)]
    assert pieces == [texts[number][at : at + 4] for number, at in starts]
    places = [place for batch in found for place in batch.places]
    assert places == pytest.approx([number + at / lengths[number] for number, at in starts])
    assert found[-1].texts_after == len(texts)
    assert max(len(batch.tokens) for batch in found) <= max(batch_words, sum(lengths) // 32) + 4


@given(st.binary(max_size=300))
def test_any_bytes_are_counted_and_encoded_alike(data):
    table = WordTable()
    table.count(data)
    words, counts = [word for word, _ in table.items()], [count for _, count in table.items()]
    assert np.bincount(WordTable(words).encode(data)[0], minlength=len(words)).tolist() == counts


def test_word_table_grows_and_tells_long_words_apart():
    words = [f"{number}{'x' * (number % 30)}".encode() for number in range(50_000)]
    table = WordTable()
    table.count(b" ".join(words * 2))
    assert list(table.items()) == [(word, 2) for word in words]


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("plain.txt", bytes),
        ("a.gz", gzip.compress),
        ("a.bz2", bz2.compress),
        ("a.xz", lzma.compress),
        ("windows.txt", lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n").replace(b" ", b"\t").strip()),
    ],
)
def test_a_file_trains_exactly_as_its_lists_do(news, news_file, write, name, pack):
    options = {"vector_size": 8, "workers": 1, "epochs": 2, "lexicon": None}
    from_file = Word2Vec(corpus_file=write(pack(news_file.read_bytes()), name), **options)
    from_lists = Word2Vec(news, **options)
    assert from_file.wv.index_to_key == from_lists.wv.index_to_key
    assert np.array_equal(from_file.wv.vectors, from_lists.wv.vectors)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
@pytest.mark.parametrize("max_vocab_size", [None, 100])
def test_a_file_in_another_encoding_is_named(write, encoding, max_vocab_size):
    with pytest.raises(UnicodeDecodeError, match=r"file\.txt must be saved as UTF-8"):
        Word2Vec(corpus_file=write("un café noir\n".encode(encoding)), max_vocab_size=max_vocab_size)


def test_a_file_without_spaces_is_refused(write):
    with pytest.raises(ValueError, match="without a space"):
        Word2Vec(corpus_file=write("x" * 5_000_000))


@pytest.mark.parametrize("trouble", ["little room", "failed write"])
def test_without_scratch_space_the_text_is_read_again(news_file, monkeypatch, trouble):
    options = {"corpus_file": news_file, "vector_size": 8, "workers": 1, "epochs": 3, "lexicon": None}
    with patch.object(files, "read_blocks", wraps=files.read_blocks) as reads:
        monkeypatch.setattr(scratch, "RESERVED_BYTES", 0)
        monkeypatch.setattr(scratch, "HELD_TOKENS", 1)
        expected = Word2Vec(**options)
        assert reads.call_count == 2
        if trouble == "little room":
            monkeypatch.setattr(scratch, "RESERVED_BYTES", 2**62)
        else:
            monkeypatch.setattr(scratch.SpillFile, "append", lambda *_, **__: (_ for _ in ()).throw(OSError("full")))
        assert np.array_equal(Word2Vec(**options).wv.vectors, expected.wv.vectors)
        assert reads.call_count == 2 + 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lists an open temporary file")
def test_scratch_space_has_no_name_to_leave_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(scratch, "RESERVED_BYTES", 0)
    store = scratch.Scratch(wanted=True)
    batches = [SimpleNamespace(words_before=words) for words in (0, scratch.HELD_TOKENS)]
    assert list(store.record(batches)) == list(store.replay()) == batches
    assert store.spill.file
    assert not list(tmp_path.iterdir())
    store.close()


@pytest.mark.parametrize("separator", ["\n", " "], ids=["lines", "one line"])
def test_memory_does_not_grow_with_the_corpus(write, monkeypatch, separator):
    monkeypatch.setattr(files, "COUNTING_BLOCK_BYTES", files.BLOCK_BYTES)
    monkeypatch.setattr(scratch, "HELD_TOKENS", 100_000)

    def peak(lines):
        path = write(("one two three four five six seven" + separator) * lines)
        tracemalloc.start()
        Word2Vec(corpus_file=path, vector_size=2, workers=1, epochs=2, lexicon=None)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(600_000) < 1.5 * peak(60_000)


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n"])
@pytest.mark.parametrize("kind", [tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile])
def test_any_binary_file_that_can_seek_is_a_corpus_whatever_ends_its_lines(kind, line_end):
    with kind() as file:
        file.write(line_end.join([b"a b", b"", b"b c", b""]))
        assert len(Doc2Vec(corpus_file=file, min_count=1, lexicon=None, epochs=1).dv) == 3


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2)), max_size=30), st.integers(0, 200))
def test_shuffling_keeps_each_text_with_its_tags(sizes, held):
    documents = [TaggedDocument([row] * words, [row] * tags) for row, (words, tags) in enumerate(sizes)]
    in_order = iterables.IterableReader(documents, {n: n for n in range(30)}, 20, list)
    reader = shuffling.ShuffledReader(in_order, seed=1, batch_words=16, is_fixed=True)
    with Workers(1) as workers, patch.object(shuffling, "HELD_TOKENS", held):
        given = list(reader.batches(workers))
    reader.close()
    found = [
        (batch.tokens[start:end].tolist(), batch.tag_rows[slice(*batch.tag_spans[piece])].tolist())
        for batch in given
        for piece, (start, end) in enumerate(zip(batches.starts_of(batch.ends), batch.ends, strict=True))
    ]
    expected = [tuple(document) for document in documents if document.words]
    assert sorted(found) == expected
    assert len(found) < 8 or found != expected
    assert given[-1].texts_after == len(documents)
