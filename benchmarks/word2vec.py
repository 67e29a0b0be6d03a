"""Time the whole constructor call of Word2Vec and DBOW beside their peers, and score the word vectors.

    python benchmarks/word2vec.py DATA WORK [--cases sg cbow ...] [--fifth] [--paths avx2 baseline] [--psgnscc BINARY]

Corpora and vectors are written to the folder WORK. Our runs come before and after the peer's, so
that a machine whose speed drifts treats both alike. Ratios use the median.
"""

import argparse
import subprocess
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from corpora import corpus_file, folders_parser
from gensim.models import KeyedVectors
from measure import in_fresh_process, peak_megabytes
from word_scores import four_fifths, scores, warriner

PAPER = {"vector_size": 300, "window": 10, "negative": 15}
WORKERS = 2


class Case(NamedTuple):
    options: dict[str, Any]
    corpus: str = "imdb"
    affect: tuple[str, ...] = ()
    from_lists: bool = False


# Where gensim needs minutes for an epoch, both sides run fewer than the default five.
CASES = {
    "sg": Case({"sg": 1}, affect=("default", "strength")),
    "cbow": Case({}, affect=("default", "strength")),
    "sg-lists": Case({"sg": 1, "epochs": 2}, from_lists=True),
    "cbow-lists": Case({}, from_lists=True),
    "sg-paper": Case({"sg": 1, "epochs": 1, **PAPER}),
    "cbow-paper": Case({"epochs": 2, **PAPER}),
    "dbow": Case({"dm": 0}),
    "dbow-paper": Case({"dm": 0, "vector_size": 400, "window": 10, "epochs": 3}),
    "sg-short": Case({"sg": 1, "epochs": 2}, "fifth_in_tens"),
    "cbow-short": Case({}, "fifth_in_tens"),
    "dbow-short": Case({"dm": 0, "epochs": 3}, "fifth_in_tens"),
    "sg-wikipedia": Case({"sg": 1}, "wikipedia"),
    "cbow-wikipedia": Case({}, "wikipedia"),
    "large-vocabulary": Case({"epochs": 2}, "large_vocabulary", affect=("default", "strength")),
}


def train(module: str, case: Case, extra: dict[str, Any], corpus: Path, out: Path) -> tuple[float, float]:
    model_class = getattr(import_module(module), "Doc2Vec" if "dm" in case.options else "Word2Vec")
    if path := extra.pop("path", None):
        import_module("gensim_affect.kernels.simd").use(path)
    source: dict[str, Any] = {"corpus_file": str(corpus)}
    if case.from_lists:
        with corpus.open(encoding="utf-8") as lines:
            source = {"sentences": [list(map(sys.intern, line.split())) for line in lines]}
    start = perf_counter()
    model = model_class(**source, workers=WORKERS, **case.options, **extra)
    figures = perf_counter() - start, peak_megabytes()
    model.wv.save(str(out))
    return figures


def time_psgnscc(binary: Path, corpus: Path, out: Path) -> float:
    """At gensim's defaults."""
    settings = f"-size 100 -window 5 -negative 5 -sample 1e-3 -min-count 5 -iter 5 -batch-size 11 -threads {WORKERS}"
    start = perf_counter()
    subprocess.run(
        [binary, "-train", corpus, "-output", out, "-binary", "1", *settings.split()], check=True, capture_output=True
    )
    return perf_counter() - start


def run_case(name: str, arguments: argparse.Namespace) -> None:
    case = CASES[name]
    is_cut = arguments.fifth and case.corpus == "imdb"
    corpus = corpus_file("fifth" if is_cut else case.corpus, arguments.data, arguments.work)
    strength = {"lexicon": four_fifths(warriner(arguments.data)), "objective": "strength"}
    affect = {"plain": {"lexicon": None}, "default": {}, "strength": strength}
    affect |= {path: {"lexicon": None, "path": path} for path in arguments.paths}
    ours = ["plain", *(() if arguments.fifth else case.affect)]
    seconds: dict[str, list[float]] = defaultdict(list)
    for run in [*ours, "gensim", *arguments.paths, *ours * (arguments.repeats - 1)]:
        seed = len(seconds[run]) + 1
        out = arguments.work / f"{name}-{run}-{seed}.kv"
        module, extra = ("gensim.models", {}) if run == "gensim" else ("gensim_affect", affect[run])
        elapsed, megabytes = in_fresh_process(train, module, case, extra | {"seed": seed}, corpus, out)
        seconds[run].append(elapsed)
        found = {} if "dm" in case.options else scores(KeyedVectors.load(str(out)), arguments.data)
        quality = " ".join(f"{measure} {value:.3f}" for measure, value in found.items())
        print(f"{name:17}{run:11}{elapsed:7.1f} s {megabytes:5.0f} MB  {quality}", flush=True)
        if run == "gensim" and name == "sg" and arguments.psgnscc:
            seconds["pSGNScc"].append(time_psgnscc(arguments.psgnscc, corpus, arguments.work / "psgnscc.bin"))
    plain = median(seconds.pop("plain"))
    ratios = ", ".join(f"{run} {median(times) / plain:.2f}x" for run, times in seconds.items())
    print(f"{name}: time over our {plain:.1f} s without a lexicon: {ratios}\n", flush=True)


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--fifth", action="store_true", help="a fifth of IMDB, and no affect")
    parser.add_argument("--paths", nargs="+", default=[], help="instruction sets to time besides the fastest")
    parser.add_argument("--repeats", type=int, default=2, help="runs of ours for each run of a peer")
    parser.add_argument("--psgnscc", type=Path, help="a pSGNScc binary, for the case 'sg'")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for name in arguments.cases:
        run_case(name, arguments)


if __name__ == "__main__":
    main()
