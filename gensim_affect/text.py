"""Splits raw text into tokens."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO
from unicodedata import normalize

import regex  # `re` takes combining marks for punctuation, and so cuts Hindi or Thai words apart

from .kernels.scanner import Character, Scanner, replace_addresses
from .lexicon import Lexicon
from .writing_systems import is_unspaced

LONGEST_READ = 1 << 20

# The first class that matches is a character's own.
CHARACTERS = {
    Character.OTHER: regex.compile(r"[\ufe0e\ufe0f]"),  # these only choose how an emoji is drawn
    Character.LETTER: regex.compile(r"[\p{L}\p{N}]"),
    Character.JOINER: regex.compile(r"\w"),
    Character.EMOJI: regex.compile(r"\p{Extended_Pictographic}"),
    Character.EXCLAMATION: regex.compile(r"[!\uff01]"),
    Character.QUESTION: regex.compile(r"[?\uff1f\u061f]"),
    Character.FULL_STOP: regex.compile(r"[\p{Sentence_Terminal}\u2026]"),
    Character.COMMA: regex.compile(r"[\p{Terminal_Punctuation}()\u2013\u2014\n]"),
    Character.QUOTE: regex.compile(r'["\u201c\u201d\u201e\u00ab\u00bb]'),
    Character.SPACE: regex.compile(r"\s"),
}
# Entries that need no symbol of their own, since the scanner finds each of their tokens anyway.
WORD = r"(?:[\p{L}\p{N}]\w*+(?:'[\p{L}\p{N}]\w*+)*+|\p{Extended_Pictographic}[\ufe0f\u200d\p{Emoji_Modifier}]*+)"
WORDS = regex.compile(rf"{WORD}(?:[ -]?{WORD})*+")

BLOCK_TAG = re.compile(r"</?(?:br|div|h[1-6]|hr|li|ol|p|ul)(?:\s[^<>]{0,2000})?/?>", re.I)
INLINE_TAG = re.compile(r"</?(?:a|b|em|font|i|img|span|strong|u)(?:\s[^<>]{0,2000})?/?>", re.I)
ESCAPED_LINE_ENDS = ("\\r\\n", "\\n", "_x000D_")  # as JSON and xlsx write them, which exports often leave in
# The last is the first, after a spreadsheet has read UTF-8 as Windows-1252.
APOSTROPHES = ("\N{RIGHT SINGLE QUOTATION MARK}", "\N{MODIFIER LETTER APOSTROPHE}", "\xe2\u20ac\u2122")
ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,31};)")  # exports often escape twice
ADDRESS = re.compile(
    r"""
    (?:https?://|\bftp://|\bwww\.)[^\s<>"]*[^\s<>".,!?)]
    | (?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+                         # e-mail
    | (?<![\w.-])(?:[\w-]{1,63}\.){1,4}(?:(?:com|org|net|gov|edu|io|co\.uk)\b(?:/\S*)?   # a bare domain
                                          | (?:ly|co|be|gl)/\S+)                      # a shortened link
    """,
    re.VERBOSE | re.IGNORECASE,
)


def clean(text: str) -> str:
    """The text without HTML, web addresses or e-mail addresses, and with one form of each accent and apostrophe."""
    if "&" in text:
        text = ENTITY.sub(lambda entity: html.unescape("&" + entity[1]), text)
    if "<" in text:
        text = BLOCK_TAG.sub("\n", INLINE_TAG.sub(" ", text))
    if "\\" in text or "_" in text:
        for line_end in ESCAPED_LINE_ENDS:
            text = text.replace(line_end, "\n")
    return normalise(replace_addresses(text, ADDRESS))


def normalise(text: str) -> str:
    if text.isascii():
        return text
    for apostrophe in APOSTROPHES:
        text = text.replace(apostrophe, "'")
    return normalize("NFC", text.replace("\N{SOFT HYPHEN}", ""))


def is_symbol(entry: str) -> bool:
    """Whether a lexicon's entry, such as ":-)" or "j/k", would be lost if it were split into words."""
    return not (entry.isalpha() or WORDS.fullmatch(entry))


def rating_scanner(symbols: Iterable[str]) -> Scanner:
    """It cuts scripts that have no spaces into letters, which a rater's phrases and n-grams join up again."""
    return Scanner(_classify_for_rating, symbols)


def _classify_for_rating(character: str) -> Character:
    return Character.SYLLABLE if is_unspaced(character) else _classify(character)


def _classify(character: str) -> Character:
    return next((kind for kind, pattern in CHARACTERS.items() if pattern.match(character)), Character.OTHER)


@cache
def _default_scanner() -> Scanner:
    symbols = (entry.lower() for entry, rating in Lexicon.read("auto").items() if rating and is_symbol(entry))
    return Scanner(_classify, symbols)


def tokenise(text: str) -> list[str]:
    """Words in lower case, emoticons and emoji. Punctuation, HTML and addresses are dropped."""
    return _default_scanner().split(clean(str(text)).lower(), words_only=True)


def tokenised_line(text: str) -> str:
    """The tokens of `tokenise`, between spaces."""
    return _default_scanner().joined_words(clean(text).lower())


def tokenised_lines(file: IO[str]) -> Iterator[str]:
    """The file's tokens between spaces, line for line. A very long line comes in parts, to save memory."""
    rest = ""
    is_line_open = False
    while part := file.readline(LONGEST_READ):
        text = rest + part
        rest = ""
        is_line_open = not part.endswith("\n")
        if is_line_open:
            text, _, rest = text.rpartition(" ") if " " in text else text.rpartition("\t")
            if len(rest) > LONGEST_READ:
                raise ValueError(f"the text runs for more than {LONGEST_READ:,} characters without a space")
        yield tokenised_line(text) + (" " if is_line_open else "\n")
    if is_line_open:
        yield tokenised_line(rest) + "\n"
