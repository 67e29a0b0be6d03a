"""Reads lines of text as a table, or as a list of words that share a sign."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from .columns import names_a_column
from .tables import SAMPLED_ROWS, Row, Table, grid_table, is_entry

SEPARATORS = ("\t", ";", ",", "|", " ")  # the earliest wins a tie: "good;0,5" has a decimal comma
COMMENT = re.compile(r'"?(#+|;+|//) +[^ ]')  # "#1" and ";)" are words

Line = tuple[str, str]  # what an error message calls it, and its text


def delimited_table(source: str, texts: list[str], sign: int) -> Table:
    """`sign` is what the file's name says of its words, or 0."""
    lines = [(f"line {at}", line) for at, line in enumerate(texts, start=1) if line.strip('\t;,|" #')]
    uncommented = [line for line in lines if not COMMENT.match(line[1])]
    sample = uncommented[:SAMPLED_ROWS]
    entries = {mark: sum(is_entry(cells) for _, cells in _split(sample, mark)) for mark in SEPARATORS}
    separator = max(SEPARATORS, key=entries.__getitem__)
    if sign and 2 * entries[separator] < len(sample):
        return _word_list(source, uncommented, sign)
    if separator == ";":  # then a line that starts with one has an empty first cell, as above an index
        uncommented = [line for line in lines if not COMMENT.match(line[1]) or _is_header(line[1].split(";"))]
    return grid_table(source, list(_split(uncommented, separator)))


def _is_header(cells: list[str]) -> bool:
    return sum(bool(names_a_column(cell)) for cell in cells) > 1


def _word_list(source: str, lines: list[Line], sign: int) -> Table:
    # A spreadsheet quotes some words, and pads every line with separators if another column was ever used.
    padding = next((mark for mark in ";," if all(line.rstrip().endswith(mark) for _, line in lines)), "\t")
    rows = list(_split(lines, padding))
    for label, cells in rows:
        if sum(map(bool, cells)) > 1:
            raise ValueError(f"{source}, {label}: a list of words has one on each line, not {cells}")
    words: list[Row] = [(label, [max(cells), sign]) for label, cells in rows]
    has_header = names_a_column(words[0][1][0]) == "word"
    return Table(source, ["word", "valence"], words[has_header:], word_position=0, scale=(-1, 1))


def _split(lines: list[Line], separator: str) -> Iterator[Row]:
    """The rows of these lines. A quoted cell may span lines, and an emoticon's stray quote is text."""
    at = 0
    while at < len(lines):
        label, line = lines[at]
        cells = line.split(separator)
        used = 1
        if '"' in line:
            rest = (lines[later][1] + "\n" for later in range(at, len(lines)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells = next(reader)
                used = reader.line_num
        yield label, [cell.strip() for cell in cells if cell or separator != " "]
        at += used
