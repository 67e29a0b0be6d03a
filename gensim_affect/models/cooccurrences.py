"""The Cooccurrences class."""

import pickle
from collections.abc import Hashable, Mapping
from contextlib import closing
from typing import Any

import numpy as np
import smart_open
from gensim.utils import keep_vocab_item
from scipy.sparse import csr_array, tril

from ..atomic import load_whole, replacing
from ..corpus.batches import Reader
from ..corpus.files import CorpusFile, FilePath, FileReader
from ..corpus.iterables import ONE_PASS_ADVICE, IterableReader, Texts, TrimRule
from ..glove import matrices
from ..glove.cells import CELL, CellStore
from ..glove.counting import Budget, count_cells
from ..glove.matrices import Counted
from ..progress import Progress
from ..threads import worker_count
from .checks import check_corpus
from .vocabulary import count_words

FORMAT_VERSION = 1
MARK = b"gensim_affect co-occurrences\n"
MEMORY_MB = 2048
WIDEST_WINDOW = 10_000


class Cooccurrences:
    """How often words occur near each other, for any number of :class:`GloVe` models to train on.

    A pair adds 1 / distance, and a window never crosses from one text to the next.

    Parameters
    ----------
    sentences : iterable of token lists, optional
    corpus_file : path or binary file, optional
        Give one of the two.
    window : int, default=10
        Words of context on each side, at most 10,000.
    min_count : int, default=5
        Rarer words are dropped before windows are taken.
    workers : int, default=3
        Threads, or -1 for every core.
    memory_mb : float, default=2048
        Past this, counts go to a temporary file with no name.
    progress : bool, optional
        Whether to show a progress bar. By default it shows on a terminal or in a notebook.

    Examples
    --------
    >>> Cooccurrences([["a", "good", "film"]], min_count=1).to_matrix().toarray()[0].tolist()
    [0.0, 1.0, 0.5]
    """

    def __init__(
        self,
        sentences: Texts | None = None,
        corpus_file: CorpusFile | None = None,
        window: int = 10,
        min_count: int = 5,
        workers: int = 3,
        *,
        memory_mb: float = MEMORY_MB,
        progress: bool | None = None,
    ) -> None:
        check_corpus(sentences, corpus_file, passes=2)
        check_window(window)
        budget = Budget.of(memory_mb)
        counts = frequent_words(count_words(sentences, corpus_file, workers).counts, min_count)
        self.counted = count_pairs(sentences, corpus_file, counts, window, budget, workers, progress)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        dictionary: Mapping[Any, int],
        counts: Mapping[Any, int] | None = None,
        *,
        memory_mb: float = MEMORY_MB,
    ) -> "Cooccurrences":
        """Take counts that another program made, such as those in glove-python's ``Corpus``.

        Parameters
        ----------
        matrix : scipy sparse matrix
            A triangular one stands for a symmetric one.
        dictionary : dict of word to row
        counts : dict of word to count, optional
            By default, a word's count is the sum of its cells.
        memory_mb : float, default=2048
            Past this, counts go to a temporary file with no name.

        Returns
        -------
        Cooccurrences

        Examples
        --------
        >>> Cooccurrences.from_matrix(corpus.matrix, corpus.dictionary)
        """
        return cls._of(matrices.from_matrix(matrix, dictionary, counts, Budget.of(memory_mb).kept_bytes))

    @classmethod
    def read_stanford(
        cls, vocabulary: FilePath, cooccurrences: FilePath, *, memory_mb: float = MEMORY_MB
    ) -> "Cooccurrences":
        """Read the files of Stanford's GloVe programs.

        Parameters
        ----------
        vocabulary : path
            What ``vocab_count`` wrote.
        cooccurrences : path
            What ``cooccur`` or ``shuffle`` wrote.
        memory_mb : float, default=2048
            Past this, counts go to a temporary file with no name.

        Returns
        -------
        Cooccurrences

        Examples
        --------
        >>> Cooccurrences.read_stanford("vocab.txt", "cooccurrence.bin")
        """
        return cls._of(matrices.from_stanford(vocabulary, cooccurrences, Budget.of(memory_mb).kept_bytes))

    @classmethod
    def _of(cls, counted: Counted) -> "Cooccurrences":
        made = cls.__new__(cls)
        made.counted = counted
        return made

    @property
    def word_counts(self) -> dict[Any, int]:
        """Each word's count, in the order of the matrix's rows."""
        return dict(zip(self.counted.words, self.counted.word_counts.tolist(), strict=True))

    def to_matrix(self) -> Any:
        """The whole matrix, with its rows in the order of `word_counts`.

        Returns
        -------
        scipy.sparse.csr_array
        """
        words, _, cells, mirrored = self.counted
        every = np.concatenate([np.empty(0, CELL), *cells])
        matrix = csr_array((every["count"], (every["row"], every["column"])), shape=(len(words), len(words)))
        return csr_array(matrix + tril(matrix, -1).T) if mirrored else matrix

    def save(self, path: FilePath) -> None:
        """Save the counts. A failure leaves an earlier file whole.

        Parameters
        ----------
        path : path or address

        Examples
        --------
        >>> counts.save("reviews.counts")
        """
        words, word_counts, cells, mirrored = self.counted
        with replacing(path) as new, smart_open.open(new, "wb") as file:
            file.write(MARK)
            pickle.dump(FORMAT_VERSION, file)
            pickle.dump((words, word_counts.tolist(), mirrored, cells.lengths), file)
            for block in cells:
                file.write(block.tobytes())

    @classmethod
    def load(cls, path: FilePath, *, memory_mb: float = MEMORY_MB) -> "Cooccurrences":
        """Open what `save` wrote. It holds a pickle, so open only files that you trust.

        Parameters
        ----------
        path : path or address
        memory_mb : float, default=2048
            Past this, counts go to a temporary file with no name.

        Returns
        -------
        Cooccurrences

        Examples
        --------
        >>> GloVe(cooccurrences=Cooccurrences.load("reviews.counts"))
        """
        return load_whole(path, lambda found: cls._read(found, memory_mb))

    @classmethod
    def _read(cls, path: str, memory_mb: float) -> "Cooccurrences":
        cells = CellStore(Budget.of(memory_mb).kept_bytes)
        with smart_open.open(path, "rb") as file:
            if file.read(len(MARK)) != MARK:
                raise ValueError(f"Cooccurrences.save did not write {path}")
            if (version := pickle.load(file)) > FORMAT_VERSION:
                raise ValueError(f"{path} is in format {version}, newer than this gensim_affect: upgrade the package")
            words, word_counts, mirrored, lengths = pickle.load(file)
            for length in lengths:
                if len(data := file.read(length * CELL.itemsize)) < length * CELL.itemsize:
                    raise ValueError(f"{path} is cut short")
                cells.append(np.frombuffer(data, CELL))
        return cls._of(Counted(words, np.array(word_counts, np.int64), cells, mirrored))

    def close(self) -> None:
        """Free the memory and the temporary file now."""
        self.counted.cells.close()

    def __enter__(self) -> "Cooccurrences":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Cooccurrences<{len(self.counted.words)} words, {len(self.counted.cells)} cells kept>"


def check_window(window: int) -> None:
    if window not in range(1, WIDEST_WINDOW + 1):
        raise ValueError(f"window must be a whole number from 1 to {WIDEST_WINDOW:,}, not {window!r}")


def frequent_words(counts: Mapping[Any, int], min_count: int, trim_rule: TrimRule | None = None) -> dict[Any, int]:
    """Commonest first."""
    kept = [(word, count) for word, count in counts.items() if keep_vocab_item(word, count, min_count, trim_rule)]
    return dict(sorted(kept, key=lambda item: -item[1]))


def count_pairs(
    sentences: Texts | None,
    corpus_file: CorpusFile | None,
    counts: Mapping[Hashable, int],
    window: int,
    budget: Budget,
    workers: int,
    progress: bool | None,
) -> Counted:
    if not counts:
        raise ValueError("the vocabulary is empty: the corpus has no word that occurs min_count times")
    words = list(counts)
    word_counts = np.fromiter(counts.values(), np.int64)
    reader: Reader
    if corpus_file is None:
        assert sentences is not None
        reader = IterableReader(sentences, {word: row for row, word in enumerate(words)}, batch_words=100_000)
    else:
        reader = FileReader(corpus_file, words, passes=1, tag_lines=True)
    with closing(reader), closing(Progress(progress, 1, task="counting")) as shown:
        cells = count_cells(reader, word_counts, int(window), budget, worker_count(workers), shown)
    if not len(cells):
        advice = f". Was the corpus read before? {ONE_PASS_ADVICE}" if corpus_file is None else ""
        raise ValueError(f"no text has two words of the vocabulary, so there is nothing to count{advice}")
    return Counted(words, word_counts, cells, mirrored=True)
