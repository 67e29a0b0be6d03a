"""The gensim-affect command."""

import gc
import logging
import lzma
import os
import re
import sys
import zlib
from collections.abc import Sequence

from . import commands
from .arguments import PROGRAM, parser

# What bad arguments and bad files raise.
MISTAKES = (ValueError, OSError, EOFError, FloatingPointError, ImportError, MemoryError, lzma.LZMAError, zlib.error)
IN_FLAGS = {
    r"as in Lexicon\(ratings, scale.*": "as in --scale 1 9",
    r"as in columns=.*": "as in --columns valence=1 arousal=2",
    r"pass encoding=": "convert it",
    r"lexicon=None": "--lexicon none",
    r"\b(lexicon|negators)=": r"--\1 ",
    r"word_column=": "--word-column",
    r"\b(scale|columns)=": r"--\1",
    r"\s*\n\s*": " ",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    arguments = parser().parse_args(argv)
    gc.set_threshold(100_000)  # rows and tokens make no cycles, and searching them for some took a tenth of the time
    warnings, logger = _Warnings(logging.WARNING), logging.getLogger("gensim_affect")
    logger.addHandler(warnings)
    try:
        getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except MISTAKES as error:
        _tell("error", str(error) or type(error).__name__)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        logger.removeHandler(warnings)
    return 0


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell("warning", record.getMessage())


def _tell(kind: str, message: str) -> None:
    """On one line, with the library's arguments named as flags."""
    for pattern, replacement in IN_FLAGS.items():
        message = re.sub(pattern, replacement, message)
    print(f"{PROGRAM}: {kind}: {message}", file=sys.stderr)
