"""One HTML page that compares two sets of vectors. Needs the extra ``report``."""

from ..extras import require

require("report")

from .page import write_report  # noqa: E402

__all__ = ["write_report"]
