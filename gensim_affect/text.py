"""Splits raw text into the tokens that the command line and the transformers train on."""

from collections.abc import Iterator
from typing import IO
from unicodedata import normalize

import regex  # `re` takes combining marks for punctuation, and so cuts Hindi or Thai words apart

LONGEST_READ = 1 << 20

TOKEN = regex.compile(
    r"""
    [\p{L}\p{N}]\w*(?:'\w+)*                       # a word: don't, new_york
    | (?<!\S)[:;]-?[()dp](?=[\s.,!?]|$)            # an emoticon
    | \p{Extended_Pictographic}                    # an emoji
    """,
    regex.VERBOSE,
)
LINE_BREAK_TAG = regex.compile(r"<br ?/?>")


def tokenise(text: str) -> list[str]:
    """Words in lower case, emoticons and emoji. Punctuation is dropped."""
    text = normalize("NFC", text.lower()).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    tokens: list[str] = TOKEN.findall(LINE_BREAK_TAG.sub(" ", text))
    return tokens


def tokenised_lines(file: IO[str]) -> Iterator[str]:
    """The file's tokens between spaces, line for line. A very long line comes in parts, to save memory."""
    rest, is_line_open = "", False
    while part := file.readline(LONGEST_READ):
        text, rest, is_line_open = rest + part, "", not part.endswith("\n")
        if is_line_open:
            text, _, rest = text.rpartition(" ") if " " in text else text.rpartition("\t")
            if len(rest) > LONGEST_READ:
                raise ValueError(f"the text runs for more than {LONGEST_READ:,} characters without a space")
        yield " ".join(tokenise(text)) + (" " if is_line_open else "\n")
    if is_line_open:
        yield " ".join(tokenise(rest)) + "\n"
