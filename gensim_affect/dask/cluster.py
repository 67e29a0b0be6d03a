"""Asks Dask to run each shard's tasks where its data is."""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from distributed import Client

Future = Any
FAN_IN = 8


class Cluster:
    """Tasks are functions of their arguments alone, so Dask can redo whatever a dead worker held."""

    def __init__(self, client: Client, shards: int | None) -> None:
        if shards is not None and (shards != int(shards) or shards < 1):
            raise ValueError(f"shards must be a whole number above 0, not {shards}")
        self.client = client
        self.look()
        self.shards = len(self.threads) if shards is None else int(shards)

    def look(self) -> None:
        """Note which workers there are now."""
        while not (threads := self.client.nthreads()):
            self.client.submit(int, pure=False).result()  # which an adaptive cluster starts a worker for
        self.threads: dict[str, int] = dict(sorted(threads.items()))

    def home(self, shard: int) -> str:
        return list(self.threads)[shard % len(self.threads)]

    def threads_of(self, shard: int) -> int:
        """Its share of its worker's."""
        shards_each = math.ceil(self.shards / len(self.threads))
        return max(1, self.threads[self.home(shard)] // shards_each)

    def run(self, function: Callable[..., Any], *arguments: Any, on: str | None = None) -> Future:
        """`on` is a wish, which Dask overrides if that worker is gone."""
        place = {"workers": [on], "allow_other_workers": True} if on else {}
        return self.client.submit(function, *arguments, pure=False, **place)

    def send(self, value: Any, on: str | None = None) -> Future:
        """As a task's argument, which the scheduler keeps. Scattered data would die with its worker."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self.run(Parcel.open, Parcel(value), on=on)

    def reduce(self, combine: Callable[..., Any], futures: Sequence[Future], on: str | None = None) -> Future:
        """Combine neighbours, in order, until one is left."""
        while len(futures) > 1:
            groups = [futures[at : at + FAN_IN] for at in range(0, len(futures), FAN_IN)]
            futures = [self.run(combine, *group, on=on) if len(group) > 1 else group[0] for group in groups]
        return futures[0]


class Parcel:
    """Hides a value from Dask, which would search and serialise a long list item by item."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def open(self) -> Any:
        return self.value
