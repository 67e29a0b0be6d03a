"""Error on the 25,000 IMDB test reviews after fitting to the other 75,000, by the second paper's protocol.

python benchmarks/rater_imdb.py DATA
"""

import argparse
from pathlib import Path
from time import perf_counter

import numpy as np
from gensim.models.doc2vec import TaggedDocument
from measure import in_fresh_process, peak_megabytes

from gensim_affect import Doc2Vec, TextRater
from gensim_affect.corpus.datasets import reviews
from gensim_affect.text import tokenise

CASES = ["TextRater, no labels", "TextRater, labels", "rate_documents, ngrams=3", "rate_documents, PV-DM"]


def error(case: str, data: Path) -> str:
    everything = reviews(data)
    train = [review for review in everything if review.split != "test"]
    test = [review for review in everything if review.split == "test"]
    corpus = [review.text for review in train]
    texts = [review.text for review in test]

    start = perf_counter()
    if case == "TextRater, labels":
        is_positive = TextRater().fit(corpus, [review.label or None for review in train]).predict(texts) == "pos"
    elif case == "TextRater, no labels":
        is_positive = TextRater().fit(corpus).rate(texts).valence > 0
    else:
        documents = [TaggedDocument(tokenise(text), [number]) for number, text in enumerate(corpus)]
        options = {"dm": 0, "ngrams": 3} if "ngrams" in case else {}
        is_positive = Doc2Vec(documents, workers=2, **options).rate_documents(texts).valence > 0
    wrong = np.mean(is_positive != np.array([review.label == "pos" for review in test]))
    return f"error {wrong:6.2%}  {perf_counter() - start:5.0f} s  {peak_megabytes():5.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for case in CASES:
        print(f"{case:28}{in_fresh_process(error, case, data)}", flush=True)


if __name__ == "__main__":
    main()
