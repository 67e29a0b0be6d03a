"""Brings files, dicts and DataFrames to one shape: a header, if any, and labelled rows of cells."""

import csv
import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import charset_normalizer
import smart_open

from .columns import is_warriner, names_a_column, number
from .published import NAMES

LARGEST_FILE_BYTES = 256 << 20
SEPARATORS = ("\t", ";", ",", "|", " ")  # the earliest wins a tie: "good;0,5" has a decimal comma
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
    # The index comes last, so that positions in `columns` are the frame's own.
    if frame.index.dtype.kind not in "iuf" or all(dtype.kind in "iuf" for dtype in frame.dtypes):
        header.append(str(frame.index.name or ""))
        for word, (_, row) in zip(frame.index, rows, strict=True):
            row.append(word)
        if not any(names_a_column(name) == "word" for name in header):
            return Table("the DataFrame", header, rows, word_position=len(header) - 1)
    return Table("the DataFrame", header, rows)


def file_table(path: str | os.PathLike[str], encoding: str | None) -> Table:
    lines = [(f"line {at}", line) for at, line in enumerate(_read_lines(path, encoding), start=1)]
    lines = [(label, line) for label, line in lines if line.strip('\t;,|" ')]
    sample = [line for _, line in lines[:SAMPLED_LINES]]
    scores = {mark: sum(_is_entry(_split(line, mark)) for line in sample) for mark in SEPARATORS}
    separator = max(SEPARATORS, key=scores.__getitem__)
    if 2 * scores[separator] <= sum(not _is_comment(line) for line in sample):
        return _word_list(path, lines)

    rows = [(label, _split(line, separator), _is_comment(line)) for label, line in lines]
    start, header = _find_header([cells for _, cells, _ in rows[:SAMPLED_LINES]])
    # "#1" and ";)" are words, so what looks like a comment stays if it has a score.
    entries = [(label, cells) for label, cells, comment in rows[start:] if not comment or _is_entry(cells)]
    if not header and all(len(cells) == 4 and str(cells[3]).startswith("[") for _, cells in entries):
        # VADER's layout
        return Table(str(path), ["word", "valence", "sd", "raw ratings"], entries, word_position=0, scale=(-4, 4))
    return Table(str(path), header, entries)


def _read_lines(path: str | os.PathLike[str], encoding: str | None) -> list[str]:
    if not Path(path).exists():
        raise FileNotFoundError(f"the lexicon {str(path)!r} is neither a file nor one of {', '.join(NAMES)}")
    with smart_open.open(os.fspath(path), "rb") as file:
        data: bytes = file.read(LARGEST_FILE_BYTES + 1)
    if len(data) > LARGEST_FILE_BYTES:
        raise ValueError(f"{path} is larger than {LARGEST_FILE_BYTES >> 20} MB, the limit for a lexicon")
    if encoding:
        text = data.decode(encoding)
    else:
        # Free to choose any code page, the detector garbles short Western words.
        match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if match is None:
            raise ValueError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV, or pass encoding=")
        text = str(match)
    return re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))


def _split(line: str, separator: str) -> list[str]:
    if separator == " " and '"' not in line:
        return line.split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # an emoticon's stray quote
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _is_number(cell: str) -> bool:
    return math.isfinite(number(cell))


def _is_entry(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(map(_is_number, cells))


def _is_comment(line: str) -> bool:
    return re.match(r'"?(#+|;+|//)(\s|$|[#;])', line) is not None


def _find_header(rows: list[list[str]]) -> tuple[int, list[str]]:
    """Where the entries start, and the header above them. Titles and notes before it are passed over."""
    width = _commonest(sum(map(bool, cells)) for cells in rows if _is_entry(cells))
    for at, cells in enumerate(rows):
        if not _is_entry(cells) and len(set(filter(None, map(names_a_column, cells)))) > 1:
            return at + 1, cells
    start = next(at for at, cells in enumerate(rows) if _is_entry(cells))
    above = rows[start - 1] if start else []
    return start, above if len(above) >= width and sum(map(bool, above)) >= max(2, width - 1) else []


def _commonest(values: Iterable[int]) -> int:
    listed = list(values)
    return max(sorted(set(listed)), key=listed.count)


def _word_list(path: str | os.PathLike[str], lines: list[tuple[str, str]]) -> Table:
    said = re.findall(r"(?<![a-z])(pos|neg)(?:itives?|atives?)?(?![a-z])", Path(path).name.lower())
    if len(set(said)) != 1:
        raise ValueError(
            f"{path} has no column of scores. A lexicon file is a table of words and numbers, "
            "or a list of words with 'positive' or 'negative' in its name"
        )
    score = 1 if said[0] == "pos" else -1
    rows = [(label, [line.strip(), score]) for label, line in lines if not _is_comment(line)]
    return Table(str(path), ["word", "valence"], rows, word_position=0, scale=(-1, 1))
