"""Splits lines of text into cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from .headers import is_entry, is_header
from .tables import SAMPLED_ROWS, Row

SEPARATORS = ("\t", ";", ",", "|", " ")  # the earliest wins a tie: "good;0,5" has a decimal comma
COMMENT = re.compile(r'"?(#+|;+|//) +[^ ]')  # "#1" and ";)" are words

Line = tuple[str, str]  # what an error message calls it, and its text


def filled_lines(texts: list[str]) -> list[Line]:
    """Without comments. A header may look like one, since it starts with a semicolon above an index."""
    lines = [(f"line {at}", line) for at, line in enumerate(texts, start=1) if line.strip('\t;,|" #')]
    return [line for line in lines if not COMMENT.match(line[1]) or is_header(line[1].split(";"))]


def separator_of(lines: list[Line]) -> str:
    """The one that gives a header, or else the most entries. Any prose has words between spaces, so those give none."""

    def merit(separator: str) -> tuple[bool, int]:
        rows = [cells for _, cells in split(lines[:SAMPLED_ROWS], separator)]
        has_header = separator != " " and any(map(is_header, rows[:3]))
        return has_header, sum(map(is_entry, rows))

    return max(SEPARATORS, key=merit)


def split(lines: list[Line], separator: str) -> Iterator[Row]:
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
