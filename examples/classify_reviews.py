"""The second paper's joined model as a scikit-learn pipeline, on the labelled IMDB reviews.

python examples/classify_reviews.py --data DATA [--reviews 5000]
"""

import argparse
from pathlib import Path

import reproduction  # noqa: F401 (puts the corpus readers on the path)
from corpora import reviews
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union

from gensim_affect.sklearn import Doc2VecTransformer


def joined_model() -> Pipeline:
    return make_pipeline(
        make_union(
            Doc2VecTransformer(lexicon="vader", objective="polarity", workers=-1),
            Doc2VecTransformer(lexicon=None, dm_ordered=True, window=10, workers=-1),
        ),
        LogisticRegression(C=3),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder that docs/performance.rst describes")
    parser.add_argument("--reviews", type=int, default=25_000, help="how many to fit on, and to score")
    arguments = parser.parse_args()
    try:
        everything = reviews(arguments.data)
    except OSError as error:
        parser.error(str(error))
    train, test = ([r for r in everything if r.split == split][: arguments.reviews] for split in ("train", "test"))
    model = joined_model().fit([review.text for review in train], [review.label for review in train])
    accuracy = model.score([review.text for review in test], [review.label for review in test])
    print(f"{100 * (1 - accuracy):.1f}% of {len(test):,} test reviews misjudged")


if __name__ == "__main__":
    main()
