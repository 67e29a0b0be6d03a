"""How training scales with threads, corpus and vocabulary, and how near each kernel is to the machine's limits.

    python benchmarks/scaling.py DATA WORK [--parts threads corpus vocabulary matrix]

"corpus" writes 1.3 GB to WORK, and "matrix" takes 10 GB of memory.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import gensim.models
import numpy as np
from corpora import corpus_file, folders_parser
from gensim.models import KeyedVectors
from gensim.models.doc2vec import TaggedDocument
from measure import in_fresh_process, peak_megabytes
from threadpoolctl import threadpool_limits
from word_scores import similarities

from gensim_affect import Doc2Vec, Word2Vec
from gensim_affect.threads import core_count

MODELS = {"skip-gram": (Word2Vec, {"sg": 1}), "CBOW": (Word2Vec, {}), "DBOW": (Doc2Vec, {"dm": 0})}
# At gensim's defaults a step has six output rows. These are its input rows, and its multiply-adds for each coordinate.
STEPS = {"skip-gram": (6, 3 * 6 * 6), "CBOW": (6, 3 * 6 + 2 * 6), "DBOW": (1, 3 * 6)}


class Timing(NamedTuple):
    seconds: float
    training_seconds: float
    steps: int
    megabytes: float
    wv: KeyedVectors


def timed(name: str, corpus: Path, options: dict[str, Any], is_ours: bool = True) -> Timing:
    kind, own = MODELS[name]
    start = perf_counter()
    model = kind(lexicon=None, **own | options) if is_ours else getattr(gensim.models, kind.__name__)(**own | options)
    model.build_vocab(corpus_file=str(corpus))
    totals = {"total_examples": model.corpus_count, "total_words": model.corpus_total_words}
    steps, _ = model.train(corpus_file=str(corpus), epochs=model.epochs, **totals) or (0, 0)
    return Timing(perf_counter() - start, model.total_train_time, steps, peak_megabytes(), model.wv)


def machine_limits() -> tuple[float, float]:
    """On every core: BLAS's multiply-adds a second, and bytes a second updated in arrays as large as a model's."""

    def multiply(_: int) -> float:
        square = np.ones((512, 512), np.float32)
        return sum((square @ square).size * 512 for _ in range(100))

    def update(_: int) -> float:
        values = np.ones(6_000_000, np.float32)
        return sum(np.add(values, 1, out=values).nbytes for _ in range(100))

    def rate(job: Any) -> float:
        with threadpool_limits(1), ThreadPoolExecutor(core_count()) as pool:
            start = perf_counter()
            return sum(pool.map(job, range(core_count()))) / (perf_counter() - start)

    return max(rate(multiply) for _ in range(3)), max(rate(update) for _ in range(3))


def threads(data: Path, work: Path) -> None:
    """With 1, 2, 4 and more workers, up to every core, and then gensim's with every core."""

    def report(name: str, label: str, run: Timing) -> None:
        quality = "" if name == "DBOW" else "  MEN {MEN:.3f}  SimLex {SimLex:.3f}".format(**similarities(run.wv, data))
        print(
            f"{name:10}{label:12}{run.seconds:6.1f} s, of which training {run.training_seconds:.1f}{quality}",
            flush=True,
        )

    corpus = corpus_file("imdb", data, work)
    arithmetic, memory = machine_limits()
    cores = core_count()
    print(f"limits on {cores} cores: {2 * arithmetic / 1e9:.0f} GFLOP/s, {memory / 1e9:.0f} GB/s updated")
    for name, (inputs, multiply_adds) in STEPS.items():
        for workers in sorted({cores, *(2**power for power in range(cores.bit_length()))}):
            run = in_fresh_process(timed, name, corpus, {"workers": workers, "epochs": 5})
            report(name, f"{workers} workers", run)
        report(name, "gensim", in_fresh_process(timed, name, corpus, {"workers": cores, "epochs": 5}, False))
        coordinates = 100 * run.steps / run.training_seconds
        rows = 6 + (inputs > 1)  # a window gains a row a step
        print(
            f"{name}: {coordinates * multiply_adds / arithmetic:.0%} of the arithmetic limit, "
            f"{coordinates * 4 * rows / memory:.0%} of the memory limit"
        )


def corpus(data: Path, work: Path) -> None:
    """Ten copies, with ten times the min_count so that the vocabulary is the same."""
    once, tenfold = corpus_file("imdb", data, work), work / "imdb-tenfold.txt"
    with tenfold.open("wb") as file:
        file.writelines([once.read_bytes()] * 10)
    runs = [(once, 5), (tenfold, 50), (once, 5)]
    before, large, after = (
        in_fresh_process(timed, "CBOW", path, {"workers": 2, "epochs": 2, "min_count": least}) for path, least in runs
    )
    tenfold.unlink()
    print(
        f"ten times the corpus: {large.seconds:.0f} s, {2 * large.seconds / (before.seconds + after.seconds):.1f}x the "
        f"time; {large.megabytes:.0f} MB against {before.megabytes:.0f}",
        flush=True,
    )


def vocabulary(data: Path, work: Path) -> None:
    numbers = np.random.default_rng(0).permutation(np.arange(2_000_000).repeat(5)).reshape(-1, 100)
    np.savetxt(path := work / "two-million-words.txt", numbers, fmt="w%d")
    found = in_fresh_process(timed, "skip-gram", path, {"workers": 2, "epochs": 1})
    print(f"{len(found.wv):,} words: {found.seconds:.0f} s, {found.megabytes:.0f} MB")


def matrix(data: Path, work: Path) -> None:
    """Rows past element 2**31, of inputs and of outputs, must train as early ones do."""
    rows, size = 2**31 // 4096 + 100, 4096
    model = Doc2Vec(dm=0, vector_size=size, min_count=1, sample=0, lexicon=None, workers=1, epochs=3)
    documents = [TaggedDocument(["a", "b", "c"] * 9, [tag]) for tag in (0, rows - 1)]
    model.build_vocab(documents)
    before = model.dv.vectors[[0, rows - 2, rows - 1]]
    model.train(documents, total_examples=2, epochs=3)
    moved = (model.dv.vectors[[0, rows - 2, rows - 1]] != before).any(axis=1).tolist()
    print(f"inputs of {model.dv.vectors.size:,} elements: the first, an unused and the last row moved: {moved}")
    del model

    words = Word2Vec(vector_size=1, min_count=1, sample=0, lexicon=None, workers=1, sorted_vocab=0)
    words.build_vocab_from_freq(dict.fromkeys(range(rows), 1))
    words.vector_size = words.wv.vector_size = words.layer1_size = size
    words.wv.vectors, words.syn1neg = (np.zeros((rows, size), np.float32) for _ in range(2))  # untouched pages are free
    words.wv.vectors[-2:] = 0.01
    words.train([[rows - 2, rows - 1]], total_examples=1, epochs=1)
    print(f"outputs of {words.syn1neg.size:,} elements: the last three rows moved: {words.syn1neg[-3:].any(axis=1)}")


def main() -> None:
    parts = {part.__name__: part for part in (threads, corpus, vocabulary, matrix)}
    parser = folders_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts:
        parts[part](arguments.data, arguments.work)


if __name__ == "__main__":
    main()
