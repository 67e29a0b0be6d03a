"""Writing systems: those that put no spaces between words, and those that English is not written in."""

from collections.abc import Hashable, Iterable
from itertools import islice

import regex

# The two marks that lengthen a vowel in Japanese belong to no script.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\u30fc\uff70\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED_LETTER = regex.compile(rf"(?=\p{{L}})[{UNSPACED}]")
INNER_SPACE = regex.compile(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
LATIN_LETTER = regex.compile(r"\p{Latin}")
LETTER = regex.compile(r"\p{L}")

# Runs of letters that are longer than nearly any word. Katakana is left out, since its loanwords are long.
CLAUSE = regex.compile(r"[\p{Han}\p{Hiragana}]{7,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20,}")
SAMPLED_TOKENS = 10_000
FEWEST_CLAUSES = 5
LARGEST_CLAUSE_SHARE = 0.25  # of all characters; Chinese and Thai reviews have 0.6 as written, and 0.001 once segmented


def is_unspaced(text: str) -> bool:
    """Whether the text has a letter of a script that puts no spaces between words."""
    return not text.isascii() and UNSPACED_LETTER.search(text) is not None


def joined(tokens: Iterable[str]) -> str:
    """The tokens as a phrase, with spaces where its script has them."""
    phrase = " ".join(tokens)
    return phrase if phrase.isascii() else str(INNER_SPACE.sub("", phrase))


def is_mostly_latin(text: str) -> bool:
    """Whether at least half of the letters are, as they are if there is none."""
    return text.isascii() or 2 * len(LATIN_LETTER.findall(text)) >= len(LETTER.findall(text))


def check_segmented(tokens: Iterable[Hashable]) -> None:
    """Raise ValueError if a corpus's first tokens are whole clauses, which would leave its words without vectors."""
    sample = [token for token in islice(tokens, SAMPLED_TOKENS) if isinstance(token, str)]
    clauses = CLAUSE.findall(" ".join(sample))
    if len(clauses) >= FEWEST_CLAUSES and sum(map(len, clauses)) > LARGEST_CLAUSE_SHARE * sum(map(len, sample)):
        raise ValueError(
            f"the text has no spaces between its words, as in {clauses[0][:20]!r}, and word vectors need them: "
            "segment it first"
        )
