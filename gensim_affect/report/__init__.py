"""One HTML page, about two sets of vectors or a rater's texts. Needs the extra ``report``."""

from ..extras import require

require("report")

from .page import write_report  # noqa: E402

__all__ = ["write_report"]
