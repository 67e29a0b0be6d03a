"""The gensim-affect command."""

import gc
import logging
import lzma
import os
import sys
import zlib
from collections.abc import Sequence

from . import commands
from .arguments import PROGRAM, parser

# What bad arguments and bad files raise.
MISTAKES = (ValueError, OSError, EOFError, FloatingPointError, ImportError, MemoryError, lzma.LZMAError, zlib.error)


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    arguments = parser().parse_args(argv)
    gc.set_threshold(100_000)  # rows and tokens make no cycles, and searching them for some took a tenth of the time
    warnings = _Warnings(logging.WARNING)
    logger = logging.getLogger("gensim_affect")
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
    print(f"{PROGRAM}: {kind}: {' '.join(message.splitlines())}", file=sys.stderr)
