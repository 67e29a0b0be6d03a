"""One call of ``train``: how far it has come, and what is needed to take it up again."""

from dataclasses import dataclass

from ..corpus.files import CorpusFile, Fingerprint, fingerprint

CHANGED_FILE = "the corpus file is not the one that this run began with, or it has changed"


@dataclass
class TrainingRun:
    epochs: int
    compute_loss: bool
    total_texts: int | None = None
    total_words: int | None = None
    done: int = 0  # whole epochs
    file: Fingerprint | None = None  # of the corpus file's bytes
    file_size: int | None = None  # the tokens or cells that the file gave
    shuffle: bool = False

    @property
    def epochs_left(self) -> int:
        return self.epochs - self.done

    def check_file(self, corpus_file: CorpusFile | None) -> None:
        """Note the run's file, or raise ValueError if it began with another. An iterable is taken on trust."""
        if corpus_file is None:
            return
        found = fingerprint(corpus_file)
        if self.file not in (None, found):
            raise ValueError(CHANGED_FILE)
        self.file = found

    def check_size(self, size: int) -> None:
        """The same for what the files gave, which shows a change between epochs."""
        if self.file_size not in (None, size):
            raise ValueError(CHANGED_FILE)
        self.file_size = size
