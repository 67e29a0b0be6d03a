"""Train on a local Dask cluster beside one machine, on IMDB.

    python benchmarks/cluster.py DATA WORK [--parts compare many_shards documents] [--models skip-gram cbow glove]

Workers are processes of one thread, started before the clock is.
"""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from corpora import corpus_file, folders_parser
from distributed import Client
from sklearn.linear_model import LogisticRegression
from word_scores import similarities

from gensim_affect import Doc2Vec, GloVe, Word2Vec
from gensim_affect.corpus.datasets import reviews
from gensim_affect.dask import fit

MODELS = {"skip-gram": partial(Word2Vec, sg=1), "cbow": Word2Vec, "glove": GloVe}


def cluster(workers: int) -> Client:
    client = Client(n_workers=workers, threads_per_worker=1, dashboard_address=None, memory_limit=0)
    client.run(exec, "import gensim_affect.dask")
    return client


def report(label: str, train: Callable[[], Any], data: Path) -> None:
    started = perf_counter()
    model = train()
    seconds = perf_counter() - started
    found = similarities(model.wv, data)
    print(f"{label:34}{seconds:6.1f} s  SimLex {found['SimLex']:.3f}  MEN {found['MEN']:.3f}", flush=True)


def compare(arguments: Namespace) -> None:
    """At each model's defaults. One worker with one shard trains as one machine does."""
    corpus = corpus_file("imdb", arguments.data, arguments.work)
    for name in arguments.models:
        for workers, shards in ((1, 1), (2, 2), (2, 8)):
            with cluster(workers) as client:
                train = partial(fit, MODELS[name](), corpus, client, shards=shards)
                report(f"{name}, {workers} workers, {shards} shards", train, arguments.data)


def many_shards(arguments: Namespace) -> None:
    """CBOW with no lexicon, on 2.8 million tokens and on all of IMDB."""
    with cluster(2) as client:
        for name in ("ninth", "imdb"):
            corpus = corpus_file(name, arguments.data, arguments.work)
            report(f"{name}, one machine", partial(Word2Vec, corpus_file=corpus, lexicon=None), arguments.data)
            report(
                f"{name}, 32 shards", partial(fit, Word2Vec(lexicon=None), corpus, client, shards=32), arguments.data
            )


def documents(arguments: Namespace) -> None:
    """DBOW's error on the trained vectors of the test reviews."""
    labelled = [(row, review) for row, review in enumerate(reviews(arguments.data)) if review.label]
    rows = np.array([row for row, _ in labelled])
    labels = np.array([review.label for _, review in labelled])
    is_test = np.array([review.split == "test" for _, review in labelled])
    corpus = corpus_file("imdb", arguments.data, arguments.work)
    options = {"dm": 0, "ngrams": arguments.ngrams}
    with cluster(2) as client:
        for shards in (None, 2, 8):
            started = perf_counter()
            model = (
                fit(Doc2Vec(**options), corpus, client, shards=shards) if shards else Doc2Vec(None, corpus, **options)
            )
            seconds = perf_counter() - started
            X = model.dv.get_normed_vectors()[rows]
            accuracy = LogisticRegression(C=3).fit(X[~is_test], labels[~is_test]).score(X[is_test], labels[is_test])
            print(f"dbow, {shards or 'no'} shards {seconds:6.1f} s  error {100 * (1 - accuracy):.2f}%", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (compare, many_shards, documents)}
    parser = folders_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS), help="to compare")
    parser.add_argument("--ngrams", type=int, default=1, help="for documents")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts:
        parts[part](arguments)


if __name__ == "__main__":
    main()
