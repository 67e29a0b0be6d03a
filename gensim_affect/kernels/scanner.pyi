from array import array
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from re import Pattern

PUNCTUATION: tuple[str, ...]

class Character(IntEnum):
    UNSEEN = 0
    OTHER = 1
    SPACE = 2
    LETTER = 3
    JOINER = 4
    EMOJI = 5
    SYLLABLE = 6
    COMMA = 7
    FULL_STOP = 8
    EXCLAMATION = 9
    QUESTION = 10
    QUOTE = 11

def replace_addresses(string: str, pattern: Pattern[str]) -> str: ...

class Numbering:
    tokens: list[Hashable]
    numbers: array[int]
    ends: array[int]
    def add_tokens(self, tokens: Iterable[Hashable]) -> None: ...
    def add_string(self, string: str, scanner: Scanner) -> None: ...

class Scanner:
    def __init__(self, classify: Callable[[str], Character], symbols: Iterable[str]) -> None: ...
    def joined_words(self, string: str) -> str: ...
    def split(self, string: str, words_only: bool = False, spans: list[tuple[int, int]] | None = None) -> list[str]: ...
