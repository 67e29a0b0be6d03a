"""Reads the lexicon that a command's options name."""

from argparse import Namespace
from typing import Any

from ..lexicon import Lexicon
from ..lexicon.english import ENGLISH_SHARE, vocabulary_english_share
from .messages import say


def chosen_lexicon(arguments: Namespace) -> Lexicon | None:
    """The lexicon that --lexicon and its options give, or None to use the default."""
    if not arguments.lexicon or arguments.lexicon == ["auto"]:
        if arguments.scale or arguments.columns or arguments.word_column or arguments.dimensions:
            raise ValueError("--scale, --columns, --word-column and --dimensions describe a --lexicon, so give one")
        return None
    columns: Any = arguments.columns and list(map(_column, arguments.columns))
    if columns and all("=" in column for column in arguments.columns):
        columns = {name: _column(column) for name, column in (pair.split("=", 1) for pair in arguments.columns)}
    word_column = arguments.word_column and _column(arguments.word_column)
    lexicon = Lexicon.read(*arguments.lexicon, scale=arguments.scale, columns=columns, word_column=word_column)
    return lexicon.select(*arguments.dimensions) if arguments.dimensions else lexicon


def _column(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def default_lexicon(arguments: Namespace, vectors: Any) -> Lexicon:
    """The default lexicon, if the vectors' words are English."""
    if vocabulary_english_share(vectors) < ENGLISH_SHARE:
        raise ValueError("the words do not look English, as the default lexicon is: pass --lexicon")
    say(arguments, "using the default English lexicon")
    return Lexicon.read("auto")
