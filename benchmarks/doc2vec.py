"""Time Doc2Vec's whole constructor call, and inference, beside gensim's, on IMDB.

    python benchmarks/doc2vec.py DATA WORK [--cases dbow dm ...] [--epochs N]

Our runs come before and after gensim's, so that a machine whose speed drifts treats both alike.
"""

from importlib import import_module
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from corpora import corpus_file, folders_parser
from measure import in_fresh_process, peak_megabytes

CASES = {"dbow": {"dm": 0}, "dbow-400": {"dm": 0, "vector_size": 400}, "dm": {}}
INFERRED_TEXTS = 4000


def train_and_infer(module: str, options: dict[str, Any], corpus: Path) -> tuple[float, float, float]:
    model_class = import_module(module).Doc2Vec
    start = perf_counter()
    model = model_class(corpus_file=str(corpus), workers=2, **options)
    training, megabytes = perf_counter() - start, peak_megabytes()
    with corpus.open(encoding="utf-8") as lines:
        texts = [line.split() for line in islice(lines, INFERRED_TEXTS)]
    start = perf_counter()
    if hasattr(model, "infer_vectors"):
        model.infer_vectors(texts, epochs=10)
    else:
        for text in texts:
            model.infer_vector(text, epochs=10)
    return training, perf_counter() - start, megabytes


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--epochs", type=int, default=10)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    corpus = corpus_file("imdb", arguments.data, arguments.work)
    for name in arguments.cases:
        options = CASES[name] | {"epochs": arguments.epochs}
        modules = ("gensim_affect", "gensim.models", "gensim_affect")  # ours with its default lexicon
        before, gensim, after = (np.array(in_fresh_process(train_and_infer, m, options, corpus)) for m in modules)
        for label, ours, theirs in zip(
            ("training s", "inference s", "peak MB"), (before + after) / 2, gensim, strict=True
        ):
            print(f"{name:9}{label:12} ours {ours:6.1f}  gensim {theirs:6.1f}  {theirs / ours:5.2f}x", flush=True)


if __name__ == "__main__":
    main()
