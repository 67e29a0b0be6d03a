"""A file of bare words that takes its sign from its name, as each of Hu & Liu's (2004) two lists does."""

import re

from ..delimited import Line, split
from ..headers import is_entry
from ..names import meaning_of
from ..tables import SAMPLED_ROWS, Row, Table

SIGN = re.compile(r"(?<![a-z])(pos|neg)(?:itives?|atives?)?(?![a-z])")


def read(source: str, lines: list[Line], name: str, separator: str) -> Table | None:
    said = set(SIGN.findall(name))
    sign = ("pos" in said) - ("neg" in said)
    sample = lines[:SAMPLED_ROWS]
    if not sign or 2 * sum(is_entry(cells) for _, cells in split(sample, separator)) >= len(sample):
        return None
    # A spreadsheet quotes some words, and pads every line with separators if another column was ever used.
    padding = next((mark for mark in ";," if all(line.rstrip().endswith(mark) for _, line in lines)), "\t")
    rows: list[Row] = []
    for label, cells in split(lines, padding):
        if sum(map(bool, cells)) > 1:
            raise ValueError(f"{source}, {label}: a list of words has one on each line, not {cells}")
        rows.append((label, [max(cells), sign]))
    has_header = meaning_of(rows[0][1][0]) == "word"
    return Table(source, ["word", "valence"], rows[has_header:], word_position=0, scale=(-1, 1))
