import gzip

import numpy as np
import pytest

from gensim_affect.vector_files import load_word2vec

ROWS = b"good 1 2\nbad -1 5e-01\n"
CLEAN = {"good": [1, 2], "bad": [-1, 0.5]}


def as_dict(vectors):
    assert len(vectors.vectors) == len(vectors.index_to_key) == len(vectors.key_to_index)
    return {word: vectors[word].tolist() for word in vectors.index_to_key}


@pytest.mark.parametrize("has_header", [False, True])
@pytest.mark.parametrize(
    ("rows", "more"),
    [
        (ROWS + b"\n \n", {}),
        (ROWS.replace(b"\n", b" \r\n"), {}),
        (ROWS.replace(b"\n", b"\r"), {}),
        (ROWS.replace(b" ", b"\t"), {}),
        (ROWS + b"good 7 7\nlast 0 1\n", {"last": [0, 1]}),
        (ROWS + b". . . 0 1\nweb 2.0 1 0\n", {". . .": [0, 1], "web 2.0": [1, 0]}),
        (ROWS + b"caf\xc3 0 1\n\xc2\xa0 1 1\n\xc3\x85 2 2", {"caf\ufffd": [0, 1], "\xa0": [1, 1], "Å": [2, 2]}),
    ],
)
def test_text_opens_as_it_is_published(write, rows, more, has_header):
    header = b"%d 2\n" % len(rows.strip().splitlines()) * has_header
    path = write(gzip.compress(b"\xef\xbb\xbf" + header + rows), "vectors.txt.gz")
    assert as_dict(load_word2vec(path, is_binary=False)) == CLEAN | more


def test_binary_may_repeat_a_word_and_cut_a_letter(write):
    rows = [word + b" " + np.float32([row, 1]).tobytes() for row, word in enumerate([b"a", b"a", b"caf\xc3"])]
    assert as_dict(load_word2vec(write(b"3 2\n" + b"\n".join(rows)), True)) == {"a": [0, 1], "caf\ufffd": [2, 1]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ROWS + b"short 1\n", "vector 3 does not have 2"),
        (ROWS + b"long 0.125 1 2\n", "vector 3 does not have 2"),
        (b"1 2\n" + ROWS, "more than the 1 vectors"),
        (ROWS + b"th\xe9\xe2tre 1 1\n", "not in UTF-8"),
        (b"Our vectors\n" + ROWS, "first line"),
    ],
)
def test_a_damaged_file_says_why(write, content, message):
    with pytest.raises(ValueError, match=message):
        load_word2vec(write(content), is_binary=False)
