"""TextRater's speed beside VADER's rules, and beside DistilBERT if the package transformers is installed.

    python benchmarks/rater_speed.py DATA [--distilbert] [--sets apps ...]

A time is the median of five, taken in turn with VADER's. Tokenising counts on both sides. With --distilbert, the model
that was tuned on SST-2 is downloaded, and both are scored on up to 600 polar test rows of each set.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import pandas as pd
from labelled_texts import ENGLISH, balanced_accuracy, polar, read_set
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from gensim_affect import TextRater

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
# What a user would write in place of our command.
VADER_SCRIPT = """
import sys, pandas
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
vader, table = SentimentIntensityAnalyzer(), pandas.read_csv(sys.argv[1])
table.assign(valence=[vader.polarity_scores(text)["compound"] for text in table.text]).to_csv(sys.argv[2])
"""


def seconds(job: Callable[[], Any]) -> float:
    start = perf_counter()
    job()
    return perf_counter() - start


def medians(*jobs: Callable[[], Any], repeats: int = 5) -> list[float]:
    times = [list(map(seconds, jobs)) for _ in range(repeats)]
    return list(map(median, zip(*times, strict=True)))


def beside_vader(data: Path, name: str) -> dict[str, float]:
    train, test = read_set(data, name)
    texts = test.text[: 1000 if name == "imdb" else None].tolist()
    vader = SentimentIntensityAnalyzer()
    bare = TextRater().fit([])
    fitted = TextRater().fit(train.text)
    theirs, *ours = medians(
        lambda: list(map(vader.polarity_scores, texts)), partial(bare.rate, texts), partial(fitted.rate, texts)
    )
    return {"texts/s": len(texts) / ours[1], "x VADER, no corpus": theirs / ours[0], "x VADER": theirs / ours[1]}


def whole_command(data: Path, name: str, rows: int) -> str:
    """Ours also fits to the file. A set with too few rows is repeated."""
    texts = pd.concat(read_set(data, name)).text
    with tempfile.TemporaryDirectory() as folder:
        source, result = f"{folder}/in.csv", f"{folder}/out.csv"
        texts.sample(rows, replace=rows > len(texts), random_state=0).to_csv(source)
        commands = ["-c", VADER_SCRIPT, source, result], ["-m", "gensim_affect", "sentiment", source, "-qo", result]
        jobs = (partial(subprocess.run, [sys.executable, *command], check=True) for command in commands)
        theirs, ours = medians(*jobs, repeats=3)
    return f"the command on {rows:,} rows of {name}: {ours:.1f} s, and a script with VADER {theirs:.1f} s"


def beside_distilbert(data: Path, name: str, classify: Callable[..., Any]) -> dict[str, float]:
    train, test = read_set(data, name)
    test = polar(test)[:600]
    texts = sorted(test.text, key=len)  # so that its batches need little padding
    rater = TextRater().fit(train.text)
    start = perf_counter()
    answers = dict(zip(texts, classify(texts), strict=True))
    theirs = perf_counter() - start
    signs = [1 if answers[text]["label"] == "POSITIVE" else -1 for text in test.text]
    return {
        "DistilBERT": balanced_accuracy(test, signs),
        "TextRater": balanced_accuracy(test, rater.rate(test.text).valence),
        "x DistilBERT": theirs / seconds(partial(rater.rate, texts)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--distilbert", action="store_true")
    parser.add_argument("--sets", nargs="+", default=ENGLISH)
    arguments = parser.parse_args()
    measure = beside_vader
    if arguments.distilbert:
        from transformers import pipeline

        classify = pipeline("text-classification", DISTILBERT, truncation=True, batch_size=16)
        measure = partial(beside_distilbert, classify=classify)
    if arguments.distilbert and "tweets" in arguments.sets:
        tweets = read_set(arguments.data, "tweets")[0].text.tolist()
        ours = seconds(partial(TextRater().fit, tweets[:5000]))  # the first fit, which also loads the word lists
        theirs = seconds(partial(classify, sorted(tweets[:500], key=len)))
        print(f"fitting 5,000 tweets: {ours:.1f} s; DistilBERT rating 500: {theirs:.1f} s", flush=True)

    table = pd.DataFrame.from_dict({name: measure(arguments.data, name) for name in arguments.sets}, orient="index")
    table.loc["mean"] = table.mean()
    print(table.round(1).to_string(), flush=True)
    if not arguments.distilbert:
        for name, rows in (("apps", 800), ("tweets", 10_000), ("tweets", 300_000), ("imdb", 10_000)):
            print(whole_command(arguments.data, name, rows), flush=True)


if __name__ == "__main__":
    main()
