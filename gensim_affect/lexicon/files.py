"""Reads a lexicon's file as bytes, text or lines."""

import math
import os
import re
from pathlib import Path

import charset_normalizer
import smart_open

from .published import NAMES
from .tables import check_row_count

LARGEST_FILE_BYTES = 256 << 20
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the earliest that fits wins: almost any bytes are Windows-1252


def without_compression(name: str) -> str:
    return re.sub(r"\.(gz|bz2|xz)$", "", name)


def read_lines(path: str | os.PathLike[str], encoding: str | None) -> list[str]:
    text = read_text(path, encoding)
    check_row_count(max(text.count("\n"), text.count("\r")), path)
    return re.split("\r\n|\r|\n", text)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    if not Path(path).exists():
        raise FileNotFoundError(f"the lexicon {str(path)!r} is neither a file nor one of {', '.join(NAMES)}")
    with smart_open.open(os.fspath(path), "rb") as file:
        data: bytes = file.read(LARGEST_FILE_BYTES + 1)
    if len(data) > LARGEST_FILE_BYTES:
        raise ValueError(f"{path} is larger than {LARGEST_FILE_BYTES >> 20} MB, the limit for a lexicon")
    return data


def read_text(path: str | os.PathLike[str], encoding: str | None) -> str:
    data = read_bytes(path)
    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    # No threshold, because a list of emoticons looks like garbled text.
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    if not matches:
        raise ValueError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV in UTF-8")
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding))).removeprefix("\ufeff")
