"""How often `rate_documents` misjudges the IMDB test reviews, with a lexicon and no labels.

    python benchmarks/rate_documents.py DATA WORK

The whole corpus is the training and unlabelled reviews. The skewed one is the 12,500 positive
training reviews and a quarter of the negative ones.
"""

import sys

import numpy as np
from corpora import folders_parser, reviews, tokenise

from gensim_affect import Doc2Vec, Lexicon

MODELS = {"ngrams=3": {"dm": 0, "ngrams": 3}, "DBOW": {"dm": 0}, "PV-DM": {}}
CASES = [("whole", name, "VADER") for name in MODELS] + [("skewed", "ngrams=3", name) for name in ("VADER", "Hu & Liu")]


def main() -> None:
    parser = folders_parser(__doc__)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    lexica = {"VADER": "vader", "Hu & Liu": Lexicon.read(*arguments.data.glob("lexica/*tive-words.txt"))}
    everything = reviews(arguments.data)
    corpora = {
        "whole": [review for review in everything if review.split != "test"],
        "skewed": [one for one in everything if one.split == "train" and (one.label == "pos" or one.number % 4 == 0)],
    }
    for name, chosen in corpora.items():
        text = "".join(" ".join(tokenise(review.text)) + "\n" for review in chosen)
        (arguments.work / f"imdb-{name}.txt").write_text(text, encoding="utf-8")
    tested = [review for review in everything if review.split == "test"]
    texts = [list(map(sys.intern, tokenise(review.text))) for review in tested]
    is_positive = np.array([review.label == "pos" for review in tested])

    for corpus, name, lexicon in CASES:
        path = arguments.work / f"imdb-{corpus}.txt"
        model = Doc2Vec(corpus_file=path, workers=2, lexicon=lexica[lexicon], **MODELS[name])
        judged = model.rate_documents(texts).valence > 0
        error = np.mean(judged != is_positive)
        print(f"{corpus:8}{name:10}{lexicon:10}error {error:.1%}, judged positive {judged.mean():.1%}", flush=True)


if __name__ == "__main__":
    main()
