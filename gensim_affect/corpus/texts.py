"""Takes texts in the forms that callers hold them: strings or token lists, in a list, a Series or a table."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

BATCH_SIZE = 4_000_000  # characters, or tokens
LARGEST_SIZE = 500_000_000  # of what is held at once; such a corpus takes about 15 GB to fit

Text = str | Sequence[Hashable]


def each_text(texts: Any) -> Iterator[Text | None]:
    """Each text as a string or a list of tokens, or None if it is missing."""
    import pandas as pd

    if isinstance(texts, str | bytes):
        raise ValueError("expected a list of texts, not a single string")
    # A table's row would pass for a list of tokens, and iterating over a DataFrame gives its headings.
    if getattr(texts, "ndim", 1) == 2 and (texts.shape[1] == 1 or hasattr(texts, "columns")):
        if texts.shape[1] != 1:
            raise ValueError(f"expected one column of texts, not {texts.shape[1]}")
        texts = np.asarray(texts)[:, 0]
    if hasattr(texts, "tolist"):
        texts = texts.tolist()  # far quicker to iterate over than a Series
    for row, text in enumerate(texts):
        if isinstance(text, str):
            yield str(text)
        elif isinstance(text, np.ndarray):
            yield text.tolist()
        elif isinstance(text, Iterable) and not isinstance(text, bytes | dict):
            yield list(getattr(text, "words", text))  # gensim's TaggedDocument has them as a field
        elif pd.isna(text):
            yield None
        elif isinstance(text, int | float):  # a spreadsheet's cell that holds only "10"
            yield str(text)
        else:
            raise ValueError(f"text {row} is {text!r:.40}, not a string or a list of tokens")


def batches_of(texts: Any) -> Iterator[list[Text | None]]:
    """`each_text` in lists of a bounded size, so that memory does not grow with the texts. No texts give one list."""
    batch: list[Text | None] = []
    size = 0
    for text in each_text(texts):
        if size >= BATCH_SIZE:
            yield batch
            batch = []
            size = 0
        batch.append(text)
        size += len(text or "") + 1
        if size > LARGEST_SIZE:
            raise ValueError(f"a text is longer than {LARGEST_SIZE:,} characters, the limit for one")
    yield batch


def listed(texts: Any) -> list[Text | None]:
    """`each_text` in one list, for a corpus to fit to."""
    found = []
    size = 0
    for text in each_text(texts):
        found.append(text)
        size += len(text or "") + 1
        if size > LARGEST_SIZE:
            raise ValueError(
                f"the corpus has more than {LARGEST_SIZE:,} characters, the limit: fit to a random sample of it, "
                "and then rate all of it"
            )
    return found


def word_index(words: Iterable[Hashable]) -> Any:
    """For a table of words. Arrow's strings, which pandas prefers, refuse half an emoji, as cut tweets have."""
    import pandas as pd

    return pd.Index(list(words), dtype=object, name="word", tupleize_cols=False)


def index_of(texts: Any) -> Any:
    """The index of a Series or a DataFrame, for a result that has a row for each text. Otherwise None."""
    return texts.index if hasattr(texts, "iloc") else None
