"""Tells the user how a command is going."""

import sys
from argparse import Namespace


def say(arguments: Namespace, message: str) -> None:
    """Print to standard error, unless the command is to be quiet."""
    if not arguments.quiet:
        print(message, file=sys.stderr)
