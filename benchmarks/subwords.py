"""Times FastText's whole call on IMDB beside its peers, with two workers, and scores the vectors.

    python benchmarks/subwords.py DATA WORK [--modes skip-gram cbow] [--epochs 5] [--facebook]

--facebook needs the package ``fasttext``. The last column is the share of opposite neighbours for misspelt polar words.
"""

from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

from corpora import corpus_file, folders_parser
from measure import in_fresh_process, peak_megabytes

WORKERS = 2


def train(module: str, corpus: Path, data: Path, options: dict[str, Any]) -> tuple[float, str]:
    kind = import_module(module).FastText
    started = perf_counter()
    wv = kind(corpus_file=str(corpus), workers=WORKERS, **options).wv
    seconds = perf_counter() - started
    megabytes = peak_megabytes()

    # Imported here, so that they do not count towards the peak.
    from misspellings import misspelling_flips
    from word_scores import similarities

    from gensim_affect import Lexicon

    scores = "  ".join(f"{name} {value:.3f}" for name, value in similarities(wv, data).items())
    ratings = Lexicon.read("vader").ratings_for(wv.index_to_key)[:, 0]
    flips = misspelling_flips(wv, dict(zip(wv.index_to_key, ratings, strict=True)))["all"]
    return seconds, f"{megabytes:5.0f} MB  {scores}  flips {flips:.1f}%"


def train_facebook(corpus: Path, epochs: int) -> tuple[float, str]:
    """At gensim's defaults."""
    fasttext = import_module("fasttext")
    started = perf_counter()
    fasttext.train_unsupervised(str(corpus), lr=0.025, t=1e-3, epoch=epochs, thread=WORKERS, verbose=0)
    return perf_counter() - started, f"{peak_megabytes():5.0f} MB"


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--modes", nargs="+", choices=["skip-gram", "cbow"], default=["skip-gram", "cbow"])
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--facebook", action="store_true")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    corpus = corpus_file("imdb", arguments.data, arguments.work)
    for mode in arguments.modes:
        options = {"sg": int(mode == "skip-gram"), "epochs": arguments.epochs}
        runs: dict[str, tuple[Any, ...]] = {
            "no lexicon": (train, "gensim_affect", corpus, arguments.data, options | {"lexicon": None}),
            "gensim": (train, "gensim.models", corpus, arguments.data, options),
            "default": (train, "gensim_affect", corpus, arguments.data, options),
        }
        if arguments.facebook and mode == "skip-gram":
            runs["Facebook"] = (train_facebook, corpus, arguments.epochs)
        for name, run in runs.items():
            seconds, figures = in_fresh_process(*run)
            print(f"{mode:10}{name:11}{seconds:7.1f} s {figures}", flush=True)


if __name__ == "__main__":
    main()
