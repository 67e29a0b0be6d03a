"""Times each public call as a user makes it, at a small and a large size, beside its peer.

    python benchmarks/calls.py DATA [--calls word2vec train ...] [--most 20000]

Both sides get lists of tokens and default arguments, unless a call's name says otherwise. Each run has a fresh process,
in which the imports and the corpus are not timed. Memory is the whole process's peak. A call that has no peer is only
timed; glove.py has GloVe's.
"""

import argparse
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from gensim.models.doc2vec import TaggedDocument
from gensim.test.utils import datapath
from measure import in_fresh_process, peak_megabytes

OURS = "gensim_affect"
SHORT_RUN_SECONDS = 15  # for both sides, with their preparation
REPEATS = 3
Job = Callable[[], Any]


class Setting(NamedTuple):
    """What a call is prepared from."""

    module: Any  # gensim_affect or gensim.models
    reviews: list[str]
    texts: list[list[str]]
    folder: Path
    prefers_lists: bool  # gensim is sometimes faster from lists than from a file

    @property
    def is_ours(self) -> bool:
        return self.module.__name__ == OURS

    def corpus(self, kind: str) -> list[Any]:
        return [TaggedDocument(text, [row]) for row, text in enumerate(self.texts)] if kind == "Doc2Vec" else self.texts

    def model(self, kind: str, **options: Any) -> Any:
        return getattr(self.module, kind)(self.corpus(kind), **options)

    def file(self, name: str, lines: Any) -> str:
        (self.folder / name).write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        return str(self.folder / name)


def construct(setting: Setting, kind: str, **options: Any) -> Job:
    return partial(getattr(setting.module, kind), setting.corpus(kind), **options)


def from_file(setting: Setting, kind: str, **options: Any) -> Job:
    if setting.prefers_lists:
        return construct(setting, kind, **options)
    options |= {"lexicon": None} if setting.is_ours else {}
    path = setting.file("corpus.txt", map(" ".join, setting.texts))
    return partial(getattr(setting.module, kind), corpus_file=path, **options)


def graph_walks(setting: Setting) -> Job:
    """As many walks of 80 steps as there are reviews, on a random graph of half as many nodes."""
    random = np.random.default_rng(0)
    neighbours = random.integers(len(setting.texts) // 2, size=(len(setting.texts) // 2, 10))
    steps = [np.arange(len(setting.texts)) // 2]
    while len(steps) < 80:
        steps.append(neighbours[steps[-1], random.integers(10, size=len(steps[-1]))])
    walks = [list(map(str, walk)) for walk in np.transpose(steps).tolist()]
    return partial(setting.module.Word2Vec, walks, sg=1, sample=0, min_count=1)


def train_on_twenty(setting: Setting) -> Job:
    model = setting.model("Word2Vec", epochs=1)
    batches = [setting.texts[start : start + 20] for start in range(0, 400, 20)]
    return lambda: [model.train(batch, total_examples=20, epochs=5) for batch in batches]


def infer_ten_words(setting: Setting) -> Job:
    model = setting.model("Doc2Vec", epochs=1)
    model.epochs = 10
    model.infer_vector(setting.texts[0])
    return lambda: [model.infer_vector(text[:10]) for text in setting.texts[:1000] * 3]


def infer_reviews(setting: Setting) -> Job:
    """The peer is a loop over gensim's ``infer_vector``."""
    model = setting.model("Doc2Vec", epochs=1)
    model.epochs = 10
    texts = setting.texts[: len(setting.texts) // 10]
    return partial(model.infer_vectors, texts) if setting.is_ours else lambda: list(map(model.infer_vector, texts))


def analogies(setting: Setting) -> Job:
    vectors = setting.model("Word2Vec", epochs=1).wv
    if setting.is_ours:
        return partial(import_module(f"{OURS}.evaluate").analogies, vectors)
    return partial(vectors.evaluate_word_analogies, datapath("questions-words.txt"), restrict_vocab=30_000)


def word_similarity(setting: Setting) -> Job:
    vectors = setting.model("Word2Vec", epochs=1).wv
    paths = [datapath("simlex999.txt"), datapath("wordsim353.tsv")]
    if setting.is_ours:
        return partial(import_module(f"{OURS}.evaluate").word_similarity, vectors, paths)
    return lambda: list(map(vectors.evaluate_word_pairs, paths))


def on_plain_vectors(setting: Setting, module: str, function: str) -> Job:
    vectors = setting.model("Word2Vec", epochs=1, lexicon=None).wv
    return partial(getattr(import_module(module), function), vectors, "auto")


def fit_rater(setting: Setting) -> Job:
    return partial(setting.module.TextRater().fit, setting.reviews)


def predict_output_word(setting: Setting) -> Job:
    model = setting.model("Word2Vec", epochs=1)
    return lambda: [model.predict_output_word(text[:5]) for text in setting.texts[:300]]


def score(setting: Setting) -> Job:
    model = setting.model("Word2Vec", epochs=1, hs=1, negative=0)
    return lambda: [model.score([text], total_sentences=1) for text in setting.texts[:300]]


def rate_texts(setting: Setting) -> Job:
    """The peer is VADER."""
    if setting.is_ours:
        return partial(setting.module.TextRater().fit([]).rate, setting.reviews)
    analyser = import_module("vaderSentiment.vaderSentiment").SentimentIntensityAnalyzer()
    return lambda: list(map(analyser.polarity_scores, setting.reviews))


def command_line(setting: Setting) -> Job:
    """The peer is our own library, on the tokenised file. Both include starting Python, and train 5 epochs."""
    from gensim_affect.text import tokenise

    out = str(setting.folder / "out.kv")
    if setting.is_ours:
        arguments = ["-m", OURS, "train", setting.file("raw.txt", setting.reviews), "-o", out, "-q", "--epochs", "5"]
    else:
        path = setting.file("tokens.txt", (" ".join(tokenise(review)) for review in setting.reviews))
        arguments = ["-c", f"import {OURS}; {OURS}.Word2Vec(corpus_file={path!r}, sg=1, workers=-1).wv.save({out!r})"]
    return partial(subprocess.run, [sys.executable, *arguments], check=True)


# Each call, with its small and its large number of reviews.
CALLS: dict[str, tuple[Callable[[Setting], Job], tuple[int, ...]]] = {
    "word2vec": (partial(construct, kind="Word2Vec"), (1000, 10_000, 100_000)),
    "doc2vec": (partial(construct, kind="Doc2Vec"), (1000, 10_000, 100_000)),
    "skip-gram": (partial(construct, kind="Word2Vec", sg=1), (1000, 10_000, 100_000)),
    "fasttext": (partial(construct, kind="FastText"), (1000, 10_000)),
    "hs": (partial(construct, kind="Word2Vec", hs=1, negative=0), (1000, 20_000)),
    "dm_concat": (partial(construct, kind="Doc2Vec", dm_concat=1), (1000, 10_000)),
    "graph-walks": (graph_walks, (1000, 20_000)),
    "file-skip-gram": (partial(from_file, kind="Word2Vec", sg=1), (1000, 20_000)),
    "file-cbow": (partial(from_file, kind="Word2Vec"), (1000, 20_000)),
    "file-dbow": (partial(from_file, kind="Doc2Vec", dm=0), (1000, 20_000)),
    "train": (train_on_twenty, (1000, 20_000)),
    "infer_vector": (infer_ten_words, (1000, 20_000)),
    "infer_vectors": (infer_reviews, (1000, 20_000)),
    "predict_output_word": (predict_output_word, (1000, 20_000)),
    "score": (score, (1000, 20_000)),
    "analogies": (analogies, (1000, 20_000)),
    "word_similarity": (word_similarity, (1000, 20_000)),
    "rate": (rate_texts, (100, 3000)),
    "command-line": (command_line, (1000, 100_000)),
}
PEERLESS_CALLS = {
    "glove": (partial(construct, kind="GloVe"), (1000, 20_000)),
    "specialise": (partial(on_plain_vectors, module=OURS, function="specialise"), (1000, 20_000)),
    "rate_words": (partial(on_plain_vectors, module=OURS, function="rate_words"), (1000, 20_000)),
    "polarity_flips": (partial(on_plain_vectors, module=f"{OURS}.evaluate", function="polarity_flips"), (1000, 20_000)),
    "fit": (fit_rater, (1000, 10_000)),
}
CALLS |= PEERLESS_CALLS


def timed(name: str, module: str, count: int, folder: Path, prefers_lists: bool = False) -> tuple[float, float]:
    reviews = []
    texts = []
    with (folder / "reviews").open("rb") as file:
        for review, tokens in (pickle.load(file) for _ in range(count)):
            texts.append(tokens.split())
            reviews += [review] if name in ("rate", "fit", "command-line") else []
    job = CALLS[name][0](Setting(import_module(module), reviews, texts, folder, prefers_lists))
    started = perf_counter()
    job()
    return perf_counter() - started, peak_megabytes()


def measured(name: str, count: int, folder: Path) -> tuple[float, ...]:
    """Our seconds and, if there is a peer, its seconds, our speed beside it, and our memory beside it."""
    ours, our_memory = in_fresh_process(timed, name, OURS, count, folder)
    if name in PEERLESS_CALLS:
        return (ours,)
    peer, peer_memory = in_fresh_process(timed, name, "gensim.models", count, folder)
    if name.startswith("file-"):
        peer = min(peer, in_fresh_process(timed, name, "gensim.models", count, folder, True)[0])
    return ours, peer, peer / ours, our_memory / peer_memory


def compared(name: str, count: int, folder: Path) -> str:
    """Short runs are the noisiest and the cheapest, so they are repeated, and their medians are given."""
    started = perf_counter()
    runs = [measured(name, count, folder)]
    if perf_counter() - started < SHORT_RUN_SECONDS:
        runs += [measured(name, count, folder) for _ in range(REPEATS - 1)]
    return "".join(f"{median:9.2f}" for median in np.median(runs, axis=0)) + f"  ({len(runs)})"


def main() -> None:
    from gensim_affect.corpus import datasets

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--calls", nargs="+", choices=CALLS, default=list(CALLS))
    parser.add_argument("--least", type=int, default=0, help="leave out sizes below this many reviews")
    parser.add_argument("--most", type=int, default=100_000, help="and above this many")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "reviews").open("wb") as file:
            for review in datasets.reviews(arguments.data)[: arguments.most]:
                pickle.dump((review.text, " ".join(datasets.tokenise(review.text))), file)
        print(f"{'call':20}{'reviews':>8}{'ours, s':>9}{'peer, s':>9}{'speed':>9}{'memory':>9}  (runs)")
        for name in arguments.calls:
            for count in (count for count in CALLS[name][1] if arguments.least <= count <= arguments.most):
                print(f"{name:20}{count:8}{compared(name, count, Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
