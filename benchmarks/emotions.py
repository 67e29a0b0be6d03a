"""The AUC of TextRater's emotions with no labels, beside counting the lexicon's words.

python benchmarks/emotions.py DATA NRC-Emotion-Lexicon-Wordlevel-v0.92.txt
"""

import argparse
import csv
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from gensim_affect import Lexicon, TextRater
from gensim_affect.text import tokenise

EMOTIONS = ["anger", "joy", "sadness"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("lexicon", type=Path)
    parser.add_argument("--split", default="test", choices=["train", "test"], help="the rows to score (test)")
    arguments = parser.parse_args()
    tweets = pd.read_csv(arguments.data / "texts/emotions.tsv.xz", sep="\t", quoting=csv.QUOTE_NONE)
    scored = tweets[tweets.split == arguments.split]
    whole = Lexicon.read(arguments.lexicon)
    three = whole.select(*EMOTIONS)

    counts = [np.nansum(three.ratings_for(tokenise(text)), axis=0) for text in scored.text]
    alone = {name: TextRater(whole.select(name)).fit(tweets.text).rate(scored.text)[name] for name in EMOTIONS}
    ratings = {
        "counting": pd.DataFrame(counts, columns=EMOTIONS),
        "no corpus": TextRater(whole).fit([]).rate(scored.text),
        "whole lexicon": TextRater(whole).fit(tweets.text).rate(scored.text),
        "three selected": TextRater(three).fit(tweets.text).rate(scored.text),
        "one selected": alone,
    }
    rows = {
        method: {name: 100 * roc_auc_score(scored.emotion == name, table[name]) for name in EMOTIONS}
        for method, table in ratings.items()
    }
    print(pd.DataFrame(rows).T.round(1))


if __name__ == "__main__":
    main()
