"""Where an epoch of Word2Vec or Doc2Vec is trained: on this machine's threads, or as in ``dask/`` on a cluster."""

from dataclasses import dataclass
from typing import Protocol

from ..corpus.batches import Reader
from ..corpus.iterables import ONE_PASS_ADVICE
from ..progress import Progress
from ..threads import Workers
from .epoch import EpochStatistics, Schedule, run_epoch
from .network import NetworkSpec, Term
from .trainer import Trainer


@dataclass(frozen=True)
class Epoch:
    """All that a back end is told about one epoch."""

    network: NetworkSpec
    term: Term | None
    schedule: Schedule
    seed: int
    compute_loss: bool
    is_first: bool  # of the model's life


class Backend(Protocol):
    @property
    def reads_files(self) -> bool:
        """Whether every epoch must give the same words."""

    def train_epoch(self, epoch: Epoch, progress: Progress) -> EpochStatistics:
        """Train the network's matrices in place. Call ``progress.begin()`` before any of them changes."""


@dataclass
class Threads:
    reader: Reader
    workers: Workers
    reads_files: bool
    may_be_spent: bool  # whether the corpus is of a kind that can end after one pass
    is_undisturbed: bool  # whether no callback can change the model between epochs
    spare: tuple[NetworkSpec, Trainer] | None = None  # a short epoch takes less time than making its trainer

    def train_epoch(self, epoch: Epoch, progress: Progress) -> EpochStatistics:
        schedule = epoch.schedule
        if self.spare and epoch.network.is_same(self.spare[0]):
            trainer = self.spare[1]
        else:
            trainer = epoch.network.trainer(epoch.term, epoch.compute_loss)
        weights = list(epoch.network.matrices.values())
        batches = self.reader.batches(self.workers)
        statistics = run_epoch(trainer, weights, batches, schedule, epoch.seed, self.workers, progress)
        # The kernel of a longer epoch has threads' copies, which are made for one epoch.
        self.spare = (epoch.network, trainer) if statistics.is_short and self.is_undisturbed else None
        if self.may_be_spent and not statistics.texts and (schedule.total_texts or schedule.total_words):
            raise TypeError(f"the corpus gave no text in epoch {schedule.epoch + 1}. {ONE_PASS_ADVICE}")
        return statistics
