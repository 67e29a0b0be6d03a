"""The table of words behind a score, which a notebook shows as highlighted text."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..kernels.contexts import Context
from .features import Floats

BASELINE = "(baseline)"
CONTEXT_NAMES = {
    Context.NEGATED: "negated",
    Context.INTENSIFIED: "intensified",
    Context.SOFTENED: "softened",
    Context.IMAGINED: "hypothetical",
    Context.CONCEDED: "conceded",
    Context.BEFORE_CONTRAST: "before a contrast",
    Context.AFTER_CONTRAST: "after a contrast",
    Context.EXCLAIMED: "exclaimed",
    Context.ASKED: "in a question",
    Context.EMPHASISED: "emphasised",
}
# Blue and orange stay apart for colour-blind readers.
POSITIVE_COLOUR = "33, 113, 181"
NEGATIVE_COLOUR = "230, 85, 13"
LARGEST_OPACITY = 0.55
FAINTEST_PEAK = 0.3  # a text whose largest share is below this stays pale

Span = tuple[int, int]


class Explanation(pd.DataFrame):
    """A DataFrame of `word`, `share` and `context`. Its index is each word's place in the text."""

    _metadata = ["highlighted"]  # noqa: RUF012  (pandas' own way to declare an attribute)

    def _repr_html_(self) -> Any:
        return self.highlighted + super()._repr_html_()


def explanation(
    text: str,
    places: Sequence[int],
    spans: Sequence[Span],
    shares: Floats,
    contexts: NDArray[np.uint16],
    baseline: float,
) -> Explanation:
    """Each term has its first token's place, a span, a share and a context. The largest share comes first."""
    rows = {
        place: (text[start:end], share, _describe(context))
        for place, (start, end), share, context in zip(places, spans, shares, contexts, strict=True)
        if share
    }
    if baseline:
        rows[max(places, default=-1) + 1] = (BASELINE, baseline, "")
    table = pd.DataFrame(list(rows.values()), index=list(rows), columns=["word", "share", "context"], dtype=object)
    table = table.astype({"share": float}).sort_values("share", key=abs, ascending=False, kind="stable")
    result = Explanation(table)
    result.highlighted = _highlight(text, spans, shares)
    return result


def _describe(context: int) -> str:
    return ", ".join(name for flag, name in CONTEXT_NAMES.items() if int(context) & flag)


def _highlight(text: str, spans: Sequence[Span], shares: Floats) -> str:
    peak = np.abs(shares).max(initial=FAINTEST_PEAK)
    parts = []
    written = 0
    for (start, end), share in zip(spans, shares.tolist(), strict=True):
        if share:
            colour = POSITIVE_COLOUR if share > 0 else NEGATIVE_COLOUR
            style = f"background: rgba({colour}, {LARGEST_OPACITY * abs(share) / peak:.2f}); border-radius: 3px"
            parts.append(escape(text[written:start]))
            parts.append(f'<span style="{style}" title="{share:+.3f}">{escape(text[start:end])}</span>')
            written = end
    parts.append(escape(text[written:]))
    # The classes keep a notebook from typesetting the text between two dollar signs.
    return f'<p class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">{"".join(parts)}</p>'
