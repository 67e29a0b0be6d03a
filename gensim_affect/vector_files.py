"""Opens vectors in word2vec's formats as they are published, with gensim's reader."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain

import smart_open
from gensim.models import KeyedVectors

HEADER = re.compile(rb"\s*(\d+)\s+(\d+)\s*")
NUMBERS = re.compile(rb"( [-+.\deE]*\d[-+.\deE]*)+$")
SPACE = "\ufdd0"  # a code point that Unicode keeps out of text; it hides a token's own spaces from gensim
BROKEN = "\N{REPLACEMENT CHARACTER}"
MOST_BROKEN_SHARE = 0.05
PIPE_BYTES = 1 << 16


def load_word2vec(path: str | os.PathLike[str], is_binary: bool) -> KeyedVectors:
    """Of a repeated word, the first vector is kept. word2vec cuts long words short, perhaps inside a letter."""
    with nullcontext(os.fspath(path)) if is_binary else _piped(_tidy_lines(path)) as source:
        vectors = KeyedVectors.load_word2vec_format(source, binary=is_binary, unicode_errors="replace")

    # gensim leaves an empty row at the end for each repeat, and makes up counts.
    words = [word.replace(SPACE, " ") for word in vectors.index_to_key if word is not None]
    if sum(BROKEN in word[:-1] for word in words) > MOST_BROKEN_SHARE * len(words):
        raise ValueError("its words are not in UTF-8")
    vectors.index_to_key = words
    vectors.key_to_index = {word: row for row, word in enumerate(words)}
    vectors.vectors = vectors.vectors[: len(words)]
    vectors.expandos = {}
    return vectors


def _filled_lines(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """Latin-1 keeps the bytes as they are, while lines may end in LF, CR or both."""
    with smart_open.open(os.fspath(path), "rb") as data, io.TextIOWrapper(data, "latin-1") as file:
        first = file.readline().encode("latin-1").removeprefix(codecs.BOM_UTF8)
        lines = chain([first], (line.encode("latin-1") for line in file))
        yield from filter(None, map(bytes.rstrip, lines))


def _tidy_lines(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """A header, which Stanford's GloVe files lack, and then lines with exactly one space before each number."""
    lines = _filled_lines(path)
    first = next(lines, b"")
    if header := HEADER.fullmatch(first):
        count = int(header[1])
        size = int(header[2])
    elif numbers := NUMBERS.search(first.replace(b"\t", b" ")):
        count = sum(1 for _ in _filled_lines(path))
        size = numbers[0].count(b" ")
        lines = chain([first], lines)
    else:
        raise ValueError("its first line is neither two counts nor a word with its numbers")
    yield b"%d %d\n" % (count, size)

    for number, line in enumerate(lines, start=1):
        spaces = line.count(b" ")
        if spaces < size:
            line = line.replace(b"\t", b" ")
            spaces = line.count(b" ")
        token = line.rsplit(b" ", size)[0] if spaces > size else b""
        if spaces < size or (_ends_in_coordinate(token) and number <= count):
            raise ValueError(f"vector {number} does not have {size} numbers")
        if number == count and next(lines, None):
            raise ValueError(f"it has more than the {count} vectors that its first line counts")
        yield token.replace(b" ", SPACE.encode()) + line[len(token) :] + b"\n"


def _ends_in_coordinate(token: bytes) -> bool:
    """Phrases such as "web 2.0" are rare beside lines that have a number too many."""
    return bool(re.search(rb" -?\d\.\d\d+(e-?\d+)?$", token))


@contextmanager
def _piped(lines: Iterator[bytes]) -> Iterator[int]:
    """A file descriptor that gives the lines. gensim's reader takes one, but no file object."""

    def write() -> None:
        # A reader that fails closes its end.
        with suppress(BrokenPipeError), os.fdopen(writing_end, "wb", PIPE_BYTES) as pipe:
            pipe.writelines(lines)

    reading_end, writing_end = os.pipe()
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        try:
            yield reading_end
        finally:
            os.close(reading_end)
            writer.result()  # its error is why the reader found too few lines
