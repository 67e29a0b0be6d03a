"""Train on a local Dask cluster beside one machine, on IMDB.

    python benchmarks/cluster.py DATA WORK [--parts compare merges] [--models skip-gram cbow glove]

Workers are processes of one thread, started before the clock is.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any
from unittest.mock import patch

import numpy as np
from corpora import corpus_file, folders_parser
from distributed import Client
from word_scores import four_fifths, scores, warriner

from gensim_affect import GloVe, Word2Vec
from gensim_affect.dask import fit, rounds
from gensim_affect.dask.merging import Change, merge, summed

MODELS = {"skip-gram": partial(Word2Vec, sg=1), "cbow": Word2Vec, "glove": GloVe}
MERGED_EPOCHS = 2  # few, which shows the differences


def plain_sum(results: list[Any]) -> Change:
    return summed([change for change, _ in results])


def plain_mean(results: list[Any]) -> Change:
    rows, steps = plain_sum(results)
    return Change(rows, steps / len(results))


def by_update_count(results: list[Any]) -> Change:
    """A mean in which each shard weighs as much as it trained the row."""
    total = sum(curvature.exposures for _, curvature in results) + np.float32(1e-20)
    return summed([Change(rows, steps * (each.exposures / total)[rows, None]) for (rows, steps), each in results])


def by_projection(results: list[Any]) -> Change:
    """GraphWord2Vec's idea: add only the part of each step that is orthogonal to those before it."""
    every_row, total = plain_sum(results)
    total[:] = 0
    for (rows, steps), _ in results:
        so_far = total[places := every_row.searchsorted(rows)]
        along = np.einsum("ij,ij->i", so_far, steps) / (np.einsum("ij,ij->i", so_far, so_far) + np.float32(1e-20))
        total[places] = so_far + steps - along[:, None] * so_far
    return Change(every_row, total)


def cluster(workers: int) -> Client:
    client = Client(n_workers=workers, threads_per_worker=1, dashboard_address=None, memory_limit=0)
    client.run(exec, "import gensim_affect.dask")
    return client


def report(label: str, train: Callable[[], Any], data: Path) -> float:
    start = perf_counter()
    try:
        model = train()
    except FloatingPointError:
        print(f"{label:34} diverges", flush=True)
        return np.nan
    seconds, found = perf_counter() - start, scores(model.wv, data)
    figures = f"SimLex {found['SimLex']:.3f}  MEN {found['MEN']:.3f}  flips unseen {found['flips unseen']:.1f}"
    if model.lexicon:
        model.reapply(affect_weight=0)
        figures += "  before affect {SimLex:.3f} {MEN:.3f}".format(**scores(model.wv, data))
    print(f"{label:34}{seconds:6.1f} s  {figures}", flush=True)
    return seconds


def compare(name: str, corpus: Path, data: Path) -> None:
    """At the model's defaults. One worker with one shard trains as one machine does."""
    seconds = []
    for workers, shards in ((1, 1), (2, 2), (2, 8)):
        with cluster(workers) as client:
            model = MODELS[name](lexicon=four_fifths(warriner(data)))
            train = partial(fit, model, corpus, client, shards=shards)
            seconds.append(report(f"{name}, {workers} workers, {shards} shards", train, data))
    print(f"{name}: two workers are {seconds[0] / seconds[1]:.2f}x one", flush=True)


def merges(name: str, corpus: Path, data: Path) -> None:
    if name != "glove":  # which has nothing to merge
        with cluster(2) as client:
            for rule in (plain_sum, plain_mean, by_update_count, by_projection, merge):
                model = MODELS[name](lexicon=None, epochs=MERGED_EPOCHS)
                with patch.object(rounds, "merge", rule):
                    report(f"{name}, {rule.__name__}", partial(fit, model, corpus, client, shards=8), data)


def main() -> None:
    parts = {part.__name__: part for part in (compare, merges)}
    parser = folders_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    corpus = corpus_file("imdb", arguments.data, arguments.work)
    for part in arguments.parts:
        for name in arguments.models:
            parts[part](name, corpus, arguments.data)


if __name__ == "__main__":
    main()
