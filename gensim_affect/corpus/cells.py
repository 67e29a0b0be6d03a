"""Tells what a cell holds: a column's name, a number, or words."""

from collections.abc import Iterable

import regex

from ..writing_systems import UNSPACED

# fmt: off
TEXT_NAMES = frozenset({
    "answer", "body", "comment", "complaint", "content", "feedback", "headline", "message", "opinion", "phrase", "post",
    "remark", "response", "review", "sentence", "text", "tweet", "txt", "utterance", "verbatim",
    "avis", "comentario", "commentaire", "commento", "kommentar", "tekst", "testo", "texte", "texto",
})
COMMON_NAMES = TEXT_NAMES | {
    "at", "author", "category", "class", "clean", "country", "created", "customer", "date", "description", "full", "id",
    "index", "label", "name", "note", "number", "polarity", "product", "rating", "raw", "score", "sentiment", "source",
    "split", "star", "subject", "summary", "timestamp", "title", "url", "user", "valence",
}
# fmt: on
LONGEST_NAME = 60
JUDGED_CHARACTERS = 300  # of a cell

NAME_PART = regex.compile(r"\p{Lu}?\p{Ll}+|\p{L}+")  # review_text, reviewText, REVIEW TEXT
ADDRESS = regex.compile(r"\w+://\S+|www\.\S+|\S+@\S+\.\w+")
# Scripts that are written without spaces count a word for each character.
WORD = regex.compile(rf"[{UNSPACED}\p{{Extended_Pictographic}}]|\b\p{{L}}[\p{{L}}\p{{M}}']*\b")
FIGURE = regex.compile(r"\W*\d[\d\WTZeE]*")  # a number, an amount, a date or a time


def name_key(name: str) -> str:
    """What two spellings of a column's name share."""
    return " ".join(name.casefold().split())


def is_heading(cell: str, names: Iterable[str] = ()) -> bool:
    """Whether a cell is one of `names`, or a name that columns often have."""
    if name_key(cell) in {name_key(name) for name in names if not name.isdecimal()}:
        return True
    parts = _name_parts(cell)
    return bool(parts) and COMMON_NAMES.issuperset(parts)


def names_text(heading: str) -> bool:
    """Whether a heading says that its column holds texts, as "review_body" does and "review_id" does not."""
    return not TEXT_NAMES.isdisjoint(_name_parts(heading)[-1:])


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, an amount, a date or a time."""
    return FIGURE.fullmatch(cell[:JUDGED_CHARACTERS]) is not None


def word_count(cell: str) -> int:
    """How many words a cell starts with, or 0 if it is mostly an address, a code or a date."""
    text = ADDRESS.sub("", cell[:JUDGED_CHARACTERS])
    words = WORD.findall(text)
    if sum(map(str.isdigit, text)) >= sum(map(len, words)):
        return 0
    return len(words)


def _name_parts(cell: str) -> list[str]:
    if len(cell) > LONGEST_NAME:
        return []
    singular = (part.lower() for part in NAME_PART.findall(cell))
    return [part if part in COMMON_NAMES else part.removesuffix("s") for part in singular]
