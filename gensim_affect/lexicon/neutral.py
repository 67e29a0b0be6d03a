"""English words that carry no sentiment of their own: groups of people, names, function words, numbers and dates."""

import re
from functools import cache

from .default import group_terms, word_lists

CLITIC = re.compile(r"(?<=.)(?:n't|'(?:s|d|m|ll|re|ve)?)$")
# Punctuation, or a number with its unit, such as "3rd", "1,000", "$5" or "eur2.5m". Not "gr8", ":)" or an emoji.
NUMBER_OR_MARK = re.compile(
    r"""(?:[$£€#+-]|eur|usd|gbp)?\d[\d.,:/%-]*(?:st|nd|rd|th|[ap]m|[bm]n|[kmsx])? | ([!-/:-@\[-`{-~])\1*""",
    re.VERBOSE,
)


@cache
def function_words() -> frozenset[str]:
    """With the words for numbers and dates."""
    lists = word_lists("neutral.txt")
    return frozenset(lists["function words"] + lists["numbers"] + lists["dates"])


@cache
def listed_names() -> frozenset[str]:
    """Common given names and surnames. Some, such as "mark", are ordinary words too."""
    return frozenset(word_lists("neutral.txt")["names"])


def without_clitic(word: str) -> str:
    """The word without an ending such as "'s" or "n't"."""
    return CLITIC.sub("", word) if "'" in word else word


def is_grammar(word: str) -> bool:
    """Whether a lower-case word is a function word, a single letter, a number, a date or punctuation."""
    if word.isalpha():
        return word in function_words() or (len(word) == 1 and word.isascii())
    return word in function_words() or without_clitic(word) in function_words() or is_number_or_mark(word)


def is_number_or_mark(word: str) -> bool:
    return bool(NUMBER_OR_MARK.fullmatch(word))


def is_group(word: str) -> bool:
    """Whether a lower-case word, or a phrase with hyphens or underscores, is a listed term for a group of people."""
    if word.isalpha():
        return word in group_terms()
    parts = re.split("[-_]", without_clitic(word))
    return " ".join(parts) in group_terms() or group_terms().issuperset(parts)
