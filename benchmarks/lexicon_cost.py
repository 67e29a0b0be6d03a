"""What a lexicon adds to the time of the whole constructor call, on IMDB with two workers.

    python benchmarks/lexicon_cost.py DATA WORK

A shared machine's speed drifts by more than the cost being measured. So the models take turns,
an epoch at a time, and each is timed only while it has the machine.
"""

from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from time import perf_counter
from typing import Any

from corpora import corpus_file, folders_parser
from gensim.models.callbacks import CallbackAny2Vec
from word_scores import four_fifths, warriner

from gensim_affect import Word2Vec


class Turns(CallbackAny2Vec):
    def __init__(self, mine: SimpleQueue, following: SimpleQueue) -> None:
        self.mine, self.following = mine, following
        self.seconds = 0.0

    def take(self) -> None:
        self.mine.get()
        self.seconds -= perf_counter()

    def give(self) -> None:
        self.seconds += perf_counter()
        self.following.put(None)

    def on_epoch_begin(self, model: Word2Vec) -> None:
        self.give()
        self.take()

    def time(self, options: dict[str, Any]) -> float:
        self.take()
        Word2Vec(**options, callbacks=[self])
        self.give()
        return self.seconds


def main() -> None:
    parser = folders_parser(__doc__)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    corpus = corpus_file("imdb", arguments.data, arguments.work)
    lexica = {"none": None, "default": "auto", "warriner80": four_fifths(warriner(arguments.data))}
    for name, sg in (("cbow", 0), ("sg", 1)):
        queues = [SimpleQueue() for _ in lexica]
        turns = map(Turns, queues, queues[1:] + queues[:1])
        options = [{"corpus_file": corpus, "sg": sg, "workers": 2, "lexicon": lexicon} for lexicon in lexica.values()]
        queues[0].put(None)
        with ThreadPoolExecutor(len(lexica)) as pool:
            seconds = dict(zip(lexica, pool.map(Turns.time, turns, options), strict=True))
        print(name, ", ".join(f"{run} {s:.1f} s ({s / seconds['none']:.2f}x)" for run, s in seconds.items()))


if __name__ == "__main__":
    main()
