"""Opens a lexicon's file, and hands it to the reader of its format."""

import math
import os
import re
from pathlib import Path

import charset_normalizer
import smart_open

from .delimited import delimited_table
from .json_tables import json_table
from .published import NAMES
from .sheets import workbook_table
from .tables import Table, check_row_count

LARGEST_FILE_BYTES = 256 << 20
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the earliest that fits wins: almost any bytes are Windows-1252


def file_table(path: str | os.PathLike[str], encoding: str | None) -> Table:
    name = re.sub(r"\.(gz|bz2|xz)$", "", Path(path).name.lower())
    if name.endswith((".xls", ".ods", ".numbers", ".zip")):
        raise ValueError(f"{path} is in a format that cannot be read: save the table as xlsx or CSV")
    if name.endswith((".xlsx", ".xlsm")):
        return workbook_table(str(path), _read_bytes(path))
    if name.endswith((".json", ".jsonl")):
        return json_table(str(path), _read_text(path, encoding), by_line=name.endswith(".jsonl"))
    return delimited_table(str(path), read_lines(path, encoding), _sign_in(name))


def read_lines(path: str | os.PathLike[str], encoding: str | None) -> list[str]:
    text = _read_text(path, encoding)
    check_row_count(max(text.count("\n"), text.count("\r")), path)
    return re.split("\r\n|\r|\n", text)


def _read_bytes(path: str | os.PathLike[str]) -> bytes:
    if not Path(path).exists():
        raise FileNotFoundError(f"the lexicon {str(path)!r} is neither a file nor one of {', '.join(NAMES)}")
    with smart_open.open(os.fspath(path), "rb") as file:
        data: bytes = file.read(LARGEST_FILE_BYTES + 1)
    if len(data) > LARGEST_FILE_BYTES:
        raise ValueError(f"{path} is larger than {LARGEST_FILE_BYTES >> 20} MB, the limit for a lexicon")
    return data


def _read_text(path: str | os.PathLike[str], encoding: str | None) -> str:
    data = _read_bytes(path)
    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    # No threshold, because a list of emoticons looks like garbled text.
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    if not matches:
        raise ValueError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV in UTF-8")
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding))).removeprefix("\ufeff")


def _sign_in(name: str) -> int:
    said = set(re.findall(r"(?<![a-z])(pos|neg)(?:itives?|atives?)?(?![a-z])", name))
    return ("pos" in said) - ("neg" in said)
