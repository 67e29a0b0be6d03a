"""Gives each tag of a corpus its row of ``dv``."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from gensim.models import KeyedVectors

from ..corpus.files import CorpusFile, Fingerprint, survey_lines

SPARE_ROWS = 1_000_000


class TagCounts:
    def __init__(self) -> None:
        self.documents: Counter[Hashable] = Counter()
        self.words: Counter[Hashable] = Counter()

    def texts_of(self, documents: Iterable[Any]) -> Iterator[Sequence[Hashable]]:
        """Each document's words. Its tags are counted on the way."""
        for document in documents:
            if not (hasattr(document, "words") and hasattr(document, "tags")):
                raise TypeError(f"each document must be a TaggedDocument(words, tags), not {document!r:.80}")
            for tag in listed(document.tags):
                self.documents[tag] += 1
                self.words[tag] += len(document.words)
            yield document.words

    def add_to(self, dv: KeyedVectors) -> None:
        """Rows that exist stay as they are. As in gensim, a whole number is its own row where it can be."""
        numbers = [int(tag) for tag in self.documents if _is_row_number(tag)]  # type: ignore[call-overload]
        # Sparse ids, such as a database's, would leave most of a huge matrix unused.
        if numbers and max(numbers) < len(dv) + len(numbers) + SPARE_ROWS:
            add_numbered_rows(dv, max(numbers) + 1)
        for tag in self.documents:
            if find_row(dv, tag) is None:
                dv.key_to_index[tag] = len(dv.index_to_key)
                dv.index_to_key.append(tag)
        if named := [tag for tag in self.documents if tag in dv.key_to_index]:
            dv.allocate_vecattrs(["doc_count", "word_count"], [int, int])
            rows = [dv.key_to_index[tag] for tag in named]
            dv.expandos["doc_count"][rows] += [self.documents[tag] for tag in named]
            dv.expandos["word_count"][rows] += [self.words[tag] for tag in named]


def tag_lines(dv: KeyedVectors, corpus_file: CorpusFile, earlier: Fingerprint | None) -> Fingerprint:
    """Give each line the row of its number, and return the text's fingerprint. `earlier` is that of the rows so far."""
    if dv.key_to_index:
        raise ValueError("corpus_file tags each line with its number, but this model has named tags")
    lines = survey_lines(corpus_file, earlier)
    if lines.total < len(dv) or not lines.has_prefix:
        raise ValueError(
            f"line n of a corpus_file is tag n, so this file would train over the model's {len(dv):,} documents. To "
            "add documents, give a file that begins with the earlier lines, or TaggedDocuments with new tags"
        )
    add_numbered_rows(dv, lines.total)
    return lines.text


def add_numbered_rows(dv: KeyedVectors, count: int) -> None:
    """Make rows up to `count` stand for their own numbers, unless named rows are in the way."""
    if not dv.key_to_index:
        dv.index_to_key.extend(range(len(dv), count))


def listed(tags: Any) -> Iterable[Hashable]:
    # gensim would take each character of a string for a tag.
    return [tags] if isinstance(tags, str | int | np.integer) else tags


def find_row(dv: KeyedVectors, tag: Any) -> int | None:
    row: int | None = dv.key_to_index.get(tag)
    if row is None and _is_row_number(tag) and tag < len(dv.index_to_key) and dv.index_to_key[tag] == tag:
        return int(tag)
    return row


def known_rows(dv: KeyedVectors, tags: Any) -> list[int]:
    """As in gensim, a tag that the vocabulary scan did not meet is passed over."""
    return [row for tag in listed(tags) if (row := find_row(dv, tag)) is not None]


def _is_row_number(tag: Any) -> bool:
    return isinstance(tag, int | np.integer) and bool(tag >= 0)
