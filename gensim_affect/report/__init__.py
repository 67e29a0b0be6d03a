"""One HTML page that compares two sets of vectors. Needs the extra ``all``."""

from .page import write_report

__all__ = ["write_report"]
