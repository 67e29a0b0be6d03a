"""Sentiment error on IMDB, by the protocol of "Specialising Paragraph Vectors for Text Polarity Detection".

    python benchmarks/imdb_error.py DATA WORK [--cases dbow recipe ...] [--validation]

Doc2Vec trains on the shuffled training and unlabelled reviews, and infers the test reviews. A
logistic regression is fitted on the trained vectors and scored on the inferred ones. With
--validation, 10,000 training reviews are held out in place of the test reviews. Needs scikit-learn.
"""

import sys
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from corpora import folders_parser
from measure import in_fresh_process, peak_megabytes
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from gensim_affect import Doc2Vec
from gensim_affect.corpus.datasets import Review, reviews, tokenise

DBOW = {"dm": 0, "lexicon": None}
# A case is one model, or several whose vectors are joined.
CASES = {
    "dbow": [DBOW],
    "dbow-default": [{"dm": 0}],
    "dbow-polarity": [{"dm": 0, "lexicon": "vader", "objective": "polarity"}],
    "dm": [{"lexicon": None}],
    "ngrams": [DBOW | {"ngrams": 3}],
    "recipe": [
        DBOW | {"ngrams": 3, "min_count": 3, "vector_size": 512, "alpha": 0.008, "epochs": 25},
        DBOW | {"ngrams": 4, "min_count": 3, "vector_size": 128, "alpha": 0.015, "epochs": 15},
    ],
}


def error(models: list[dict[str, Any]], data: Path, work: Path, validation: bool) -> str:
    def is_scored(review: Review) -> bool:
        return review.split == "train" and review.number >= 7500 if validation else review.split == "test"

    everything = reviews(data)
    trained = [review for review in everything if review.split != "test" and not is_scored(review)]
    scored = list(filter(is_scored, everything))
    corpus = work / f"imdb-{'validation' if validation else 'protocol'}.txt"
    if not corpus.exists():
        corpus.write_text("".join(" ".join(tokenise(review.text)) + "\n" for review in trained), encoding="utf-8")
    texts = [list(map(sys.intern, tokenise(review.text))) for review in scored]
    labelled = [row for row, review in enumerate(trained) if review.label]

    start, known, inferred = perf_counter(), [], []
    for options in models:
        model = Doc2Vec(corpus_file=corpus, workers=2, **options)
        known.append(normalize(model.dv.vectors[labelled]))
        inferred.append(normalize(model.infer_vectors(texts)))
        del model
    classifier = LogisticRegression(C=3, max_iter=500).fit(np.hstack(known), [trained[row].label for row in labelled])
    wrong = 100 * (1 - classifier.score(np.hstack(inferred), [review.label for review in scored]))
    return f"error {wrong:5.2f}%  {perf_counter() - start:5.0f} s  {peak_megabytes():5.0f} MB"


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--validation", action="store_true")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for name in arguments.cases:
        result = in_fresh_process(error, CASES[name], arguments.data, arguments.work, arguments.validation)
        print(f"{name:14}{result}", flush=True)


if __name__ == "__main__":
    main()
