"""Classify IMDB reviews with a few labels and many unlabelled texts.

python examples/classify_reviews.py --data DATA [--reviews 5000] [--labels 100]
"""

import argparse
from pathlib import Path

from gensim_affect import TextRater
from gensim_affect.corpus.datasets import reviews


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder that docs/performance.rst describes")
    parser.add_argument("--reviews", type=int, default=25_000, help="how many to fit on, and to score")
    parser.add_argument("--labels", type=int, default=100, help="how many of the training reviews keep their label")
    arguments = parser.parse_args()
    try:
        everything = reviews(arguments.data)
    except OSError as error:
        parser.error(str(error))
    train, test = ([r for r in everything if r.split == split][: arguments.reviews] for split in ("train", "test"))
    labels = [review.label if row < arguments.labels else None for row, review in enumerate(train)]
    model = TextRater().fit([review.text for review in train], labels)
    print(model.summary())
    accuracy = model.score([review.text for review in test], [review.label for review in test])
    print(f"{100 * (1 - accuracy):.1f}% of {len(test):,} test reviews misjudged")


if __name__ == "__main__":
    main()
