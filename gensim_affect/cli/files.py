"""What the commands read and write."""

import csv
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import smart_open
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from ..atomic import check_writable, replacing
from ..corpus.columns import text_column
from ..corpus.delimited_writer import as_text
from ..corpus.formats import is_plain_lines, open_table
from ..corpus.streams import format_suffix, open_output, source_at
from ..corpus.table import ReadOptions, text_at
from ..text import LONGEST_READ, tokenised_line, tokenised_lines
from ..writing_systems import check_segmented

FORMATS = {".kv": "keyed", ".txt": "text", ".vec": "text", ".bin": "binary", ".model": "model"}


def format_of(path: Path) -> str | None:
    return FORMATS.get(format_suffix(path))


def check_output(path: Path | None, inputs: Iterable[Any]) -> None:
    if path is None:
        return
    check_writable(path)
    for source in map(Path, filter(None, inputs)):
        # A file system that ignores letter case gives one file several paths.
        is_same_file = source.is_file() and path.exists() and source.samefile(path)
        if is_same_file or source.resolve() == path.resolve():
            raise ValueError(f"writing {path} would overwrite a file that this command needs")


def check_vectors_output(path: Path, may_be_model: bool) -> None:
    suffixes = [suffix for suffix, kind in FORMATS.items() if may_be_model or kind != "model"]
    if format_of(path) not in map(FORMATS.get, suffixes):
        raise ValueError(f"the suffix of {path} must choose a format: {', '.join(suffixes)}")


def vectors_of(saved: Any) -> KeyedVectors:
    return getattr(saved, "wv", saved)


def save(saved: Any, path: Path) -> None:
    """In the format that the suffix chooses."""
    if (kind := format_of(path)) == "model":
        saved.save(path)
        return
    with replacing(path) as new:
        if kind == "binary" and isinstance(saved, FastText):
            with smart_open.open(new, "wb") as file:
                save_facebook_model(saved, file)
            return
        if kind == "keyed":
            with smart_open.open(new, "wb") as file:  # so that there are no side files to lose
                vectors_of(saved).save(file)
            return
        vectors = vectors_of(saved)
        if spaced := [word for word in map(str, vectors.index_to_key) if " " in word or "\n" in word]:
            raise ValueError(f"word2vec's formats cannot hold a word with a space, such as {spaced[0]!r}: use .kv")
        vectors.save_word2vec_format(new, binary=kind == "binary", sort_attr=None)


@contextmanager
def corpus_file(path: str, options: ReadOptions, is_tokenised: bool) -> Iterator[str | IO[bytes]]:
    """The text as a model reads it, tokenised once into a file that has no name to leave behind."""
    is_lines = is_plain_lines(path, options)
    if is_lines and is_tokenised and options.encoding == "utf-8" and Path(path).is_file():
        yield path
        return
    read = _tokens_of_lines if is_lines else _tokens_of_table
    with tempfile.TemporaryFile() as file:
        file.writelines(map(str.encode, read(path, options, is_tokenised)))
        if not is_tokenised:
            file.seek(0)
            check_segmented(file.read(LONGEST_READ).decode(errors="ignore").split())
        yield file


def _tokens_of_lines(path: str, options: ReadOptions, is_tokenised: bool) -> Iterator[str]:
    """Tokens between white space, a text a line. A very long line comes in parts."""
    with source_at(path, options.encoding).open_text() as file:
        yield from iter(lambda: file.readline(LONGEST_READ), "") if is_tokenised else tokenised_lines(file)


def _tokens_of_table(path: str, options: ReadOptions, is_tokenised: bool) -> Iterator[str]:
    """A line of tokens for each row, so that Doc2Vec's tags are the rows' positions."""
    with open_table(path, options) as table:
        column = text_column(table, next(iter(options.columns), None))
        for row in table.rows():
            text = text_at(row, column) or ""
            yield (" ".join(text.split()) if is_tokenised else tokenised_line(text)) + "\n"


def write_table(table: Any, path: Path | None) -> None:
    """CSV in UTF-8, or aligned columns on a terminal."""
    if path is None and sys.stdout.isatty():
        print(table.to_string(index=False, float_format="%.3f"))
        return
    table = table.rename(columns=str).rename(columns=as_text).round(4)
    for name in {"word", "neighbour"} & set(table.columns):
        table[name] = table[name].map(str).map(as_text)
    # Quoted, or a spreadsheet that splits at semicolons would find a formula inside a word.
    text = table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").encode(errors="replace")
    with open_output(path) as file:
        file.write(text)
