"""Brings files, dicts and DataFrames to one shape: a header, if any, and labelled rows of cells."""

import csv
import math
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from typing import Any

import charset_normalizer
import smart_open

from .columns import is_warriner, names_a_column, number
from .published import NAMES

LARGEST_FILE_BYTES = 256 << 20
SEPARATORS = ("\t", ";", ",", "|", " ")  # the earliest wins a tie: "good;0,5" has a decimal comma
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the earliest that fits wins: almost any bytes are Windows-1252
COMMENT = re.compile(r'"?(#+|;+|//) +[^ ]')  # "#1" and ";)" are words
SAMPLED_LINES = 200

Row = tuple[str, list[Any]]  # what an error message calls the row, and its cells


@dataclass
class Table:
    source: str
    header: list[str]  # empty if there is none
    rows: list[Row]
    word_position: int | None = None  # set where the source leaves no doubt
    scale: tuple[float, float] | None = None  # set for a published lexicon

    def __post_init__(self) -> None:
        if is_warriner(self.header):
            self.scale = (1, 9)


def memory_table(ratings: Any) -> Table:
    if hasattr(ratings, "columns") and hasattr(ratings, "index"):
        return _frame_table(ratings)
    if not hasattr(ratings, "items"):
        raise TypeError(f"a lexicon is a name, a path, a dict, a DataFrame or a Lexicon, not {type(ratings).__name__}")
    items = list(ratings.items())
    nested = [score for _, score in items if isinstance(score, Mapping)]
    names = list({name: None for score in nested for name in score}) or [getattr(ratings, "name", None) or "valence"]
    rows = [
        (f"word {word!r}", [word, *(map(score.get, names) if isinstance(score, Mapping) else [score])])
        for word, score in items
    ]
    return Table("the lexicon", ["word", *map(str, names)], rows, word_position=0)


def _frame_table(frame: Any) -> Table:
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = [(f"row {label!r}", row) for label, row in zip(frame.index, cells, strict=True)]
    header = [str(name) for name in frame.columns]
    if frame.index.dtype.kind not in "iuf":
        # The index may hold the words. It comes last, so that positions in `columns` are the frame's own.
        header.append(str(frame.index.name or "index"))
        for word, row in zip(frame.index, cells, strict=True):
            row.append(word)
    return Table("the DataFrame", header, rows)


def file_table(path: str | os.PathLike[str], encoding: str | None) -> Table:
    lines = [(f"line {at}", line) for at, line in enumerate(read_lines(path, encoding), start=1)]
    lines = [(label, line) for label, line in lines if line.strip('\t;,|" #') and not COMMENT.match(line)]
    sample = lines[:SAMPLED_LINES]
    entries = {mark: sum(_is_entry(cells) for _, cells in _split(sample, mark)) for mark in SEPARATORS}
    separator = max(SEPARATORS, key=entries.__getitem__)
    if (sign := _sign_in_name(path)) and 2 * entries[separator] < len(sample):
        words: list[Row] = [(label, [line.strip(), sign]) for label, line in lines]
        return Table(str(path), ["word", "valence"], words, word_position=0, scale=(-1, 1))
    if not entries[separator]:
        raise ValueError(
            f"{path} has no column of scores. A lexicon file is a table of words and numbers, "
            "or a list of words with 'positive' or 'negative' in its name"
        )

    rows = list(_split(lines, separator))
    start, header = _find_header([cells for _, cells in rows[:SAMPLED_LINES]])
    rows = rows[start:]
    if not header and all(len(cells) >= 4 and cells[3].startswith("[") for _, cells in rows):  # VADER's layout
        return Table(str(path), ["word", "valence", "sd", "raw ratings"], rows, word_position=0, scale=(-4, 4))
    return Table(str(path), header, rows)


def read_lines(path: str | os.PathLike[str], encoding: str | None) -> list[str]:
    if not Path(path).exists():
        raise FileNotFoundError(f"the lexicon {str(path)!r} is neither a file nor one of {', '.join(NAMES)}")
    with smart_open.open(os.fspath(path), "rb") as file:
        data: bytes = file.read(LARGEST_FILE_BYTES + 1)
    if len(data) > LARGEST_FILE_BYTES:
        raise ValueError(f"{path} is larger than {LARGEST_FILE_BYTES >> 20} MB, the limit for a lexicon")
    if encoding:
        text = data.decode(encoding)
    else:
        # No threshold, because a list of emoticons looks like garbled text.
        matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
        if not matches:
            raise ValueError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV, or pass encoding=")
        text = str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))
    return re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))


def _split(lines: list[tuple[str, str]], separator: str) -> Iterator[Row]:
    """The rows of these labelled lines. A quoted cell may span lines, and an emoticon's stray quote is text."""
    at = 0
    while at < len(lines):
        label, line = lines[at]
        cells, used = line.split(separator), 1
        if '"' in line:
            rest = (lines[later][1] + "\n" for later in range(at, len(lines)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells, used = next(reader), reader.line_num
        yield label, [cell.strip() for cell in cells if cell or separator != " "]
        at += used


def _is_number(cell: str) -> bool:
    return math.isfinite(number(cell))


def _is_entry(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(map(_is_number, cells))


def _find_header(rows: list[list[str]]) -> tuple[int, list[str]]:
    """Where the entries start, and the header above them. Titles and notes before it are passed over."""
    width = mode(sum(map(bool, cells)) for cells in rows if _is_entry(cells))
    for at, cells in enumerate(rows):
        if not _is_entry(cells) and len(set(filter(None, map(names_a_column, cells)))) > 1:
            return at + 1, cells
    start = next(at for at, cells in enumerate(rows) if _is_entry(cells))
    above = rows[start - 1] if start else []
    return start, above if len(above) >= width and sum(map(bool, above)) >= max(2, width - 1) else []


def _sign_in_name(path: str | os.PathLike[str]) -> int:
    said = set(re.findall(r"(?<![a-z])(pos|neg)(?:itives?|atives?)?(?![a-z])", Path(path).name.lower()))
    return ("pos" in said) - ("neg" in said)
