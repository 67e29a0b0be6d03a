"""Reads the lexicon that a command's options name."""

from argparse import Namespace
from typing import Any

from ..affect.config import AffectConfig
from ..lexicon import Lexicon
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
    lexicon = AffectConfig.of("auto", "propagate", None, None).for_vocabulary(vectors, needs_lexicon=True).lexicon
    assert lexicon is not None
    say(arguments, "using the default English lexicon")
    return lexicon
