"""Reproduce "Specialising Paragraph Vectors for Text Polarity Detection" on the IMDB reviews.

    python examples/reproduce_documents.py --data DATA [--quick]

Finished runs are kept, so a stopped script resumes. Figures are percentages of test reviews misjudged, and a
change is from the plain vectors of the same shuffle.
"""

import sys
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from reproduction.runs import Runs, parser_for
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from gensim_affect import Doc2Vec, Lexicon, plot
from gensim_affect.corpus.datasets import reviews, tokenise

PAPER = {"vector_size": 400, "window": 10, "negative": 5}
QUICK = {"vector_size": 20, "epochs": 2}
PLAIN = PAPER | {"dm": 0, "lexicon": None}
ORDERED = PAPER | {"dm_ordered": True, "lexicon": None}
# The two models of docs/doc2vec.rst, whose vectors are joined.
RECIPE = [
    {"dm": 0, "lexicon": None, "ngrams": 3, "min_count": 3, "vector_size": 512, "alpha": 0.008, "epochs": 25},
    {"dm": 0, "lexicon": None, "ngrams": 4, "min_count": 3, "vector_size": 128, "alpha": 0.015, "epochs": 15},
]
XIS = (0, 0.05, 0.12, 0.2, 0.35, 0.5)
QUICK_REVIEWS = 3000


def polarity(lexicon: str, xi: float = 0.12) -> dict[str, Any]:
    return PLAIN | {"lexicon": lexicon, "objective": "polarity", "affect_weight": xi} if xi else PLAIN


class Study:
    """Rows of features are the labelled training reviews, and then the test reviews."""

    def __init__(self, data: Path, runs: Runs, quick: bool) -> None:
        self.data, self.runs, self.quick = data, runs, quick
        everything = reviews(data)[: QUICK_REVIEWS if quick else None]
        train, unlabelled, test = ([r for r in everything if r.split == split] for split in ("train", "unsup", "test"))
        self.trained, self.scored, self.labelled = train + unlabelled, train + test, len(train)
        self.is_positive = np.array([review.label == "pos" for review in self.scored])

    def vectors(self, options: dict[str, Any], seed: int) -> np.ndarray:
        options = options | (QUICK if self.quick else {}) | {"seed": seed}
        order = np.random.default_rng(seed).permutation(len(self.trained))

        def shuffle(path: Path) -> None:
            path.write_text("".join(" ".join(tokenise(self.trained[at].text)) + "\n" for at in order), encoding="utf-8")

        def train(path: Path) -> None:
            lexicon = options["lexicon"]
            if lexicon == "hu-liu":
                lexicon = Lexicon.read(*(self.data / f"lexica/{sign}-words.txt" for sign in ("positive", "negative")))
            corpus = self.runs.file({"shuffle": seed}, ".txt", shuffle)
            model = Doc2Vec(corpus_file=corpus, workers=-1, **options | {"lexicon": lexicon})
            tested = (list(map(sys.intern, tokenise(review.text))) for review in self.scored[self.labelled :])
            known = model.dv.vectors[order.argsort()[: self.labelled]]
            np.save(path, normalize(np.vstack([known, model.infer_vectors(tested)])))

        return np.load(self.runs.file(options, ".npy", train))

    @cached_property
    def vader(self) -> np.ndarray:
        def rate(path: Path) -> None:
            scores = SentimentIntensityAnalyzer().polarity_scores
            np.save(path, [scores(review.text.replace("<br />", " "))["compound"] for review in self.scored])

        return np.load(self.runs.file({"rules": "VADER"}, ".npy", rate))

    def classified(self, features: Any, strength: float = 3) -> np.ndarray:
        """Each test review's polarity, from -1 to 1."""
        classifier = LogisticRegression(C=strength, max_iter=500)
        classifier.fit(features[: self.labelled], self.is_positive[: self.labelled])
        return 2 * classifier.predict_proba(features[self.labelled :])[:, 1] - 1

    def joined(self, models: list[dict[str, Any]], seed: int) -> np.ndarray:
        return self.classified(np.hstack([self.vectors(options, seed) for options in models]))

    def rules(self, seed: int) -> np.ndarray:
        return self.vader[self.labelled :]

    def averaged_with_rules(self, seed: int) -> np.ndarray:
        return self.joined([PLAIN], seed) + self.rules(seed)

    def rules_as_a_feature(self, seed: int) -> np.ndarray:
        return self.classified(np.column_stack([self.vectors(PLAIN, seed), self.vader]))

    def tf_idf(self, seed: int) -> np.ndarray:
        texts = [review.text for review in self.scored]
        words = TfidfVectorizer(tokenizer=tokenise, token_pattern=None, ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        return self.classified(words.fit(texts[: self.labelled]).transform(texts), strength=30)

    def error(self, method: Any, seed: int) -> dict[str, Any]:
        """`method` is a list of models whose vectors are joined, or a function of the seed."""
        name, judge = (method.__name__, method) if callable(method) else (method, partial(self.joined, method))

        def measure() -> dict[str, Any]:
            return {"error": 100 * np.mean((judge(seed) > 0) != self.is_positive[self.labelled :])}

        return {"seed": seed} | self.runs.result({"method": name, "seed": seed, "plain": PLAIN}, measure)


def main() -> None:
    parser = parser_for(__doc__, "reproduced-documents")
    parser.add_argument("--shuffles", type=int, help="5, or 2 with --quick")
    arguments = parser.parse_args()
    try:
        study = Study(arguments.data, runs := Runs(arguments.out, arguments.quick), arguments.quick)
    except OSError as error:
        parser.error(str(error))
    seeds = range(1, 1 + (arguments.shuffles or (2 if arguments.quick else 5)))

    def table(name: str, methods: dict[Any, Any], seeds: range) -> Any:
        rows = [{name: label} | study.error(method, seed) for seed in seeds for label, method in methods.items()]
        for row in rows:
            row["change"] = row["error"] - study.error([PLAIN], row["seed"])["error"]
        return runs.table(name, rows, [name], 2)

    alone = {"plain": PLAIN, "Hu & Liu": polarity("hu-liu"), "VADER": polarity("vader")}
    ordered = {f"{name} + ordered": [options, ORDERED] for name, options in alone.items()}
    table("vectors", {name: [options] for name, options in alone.items()} | ordered, seeds)
    with_rules = {"alone": study.rules, "averaged": study.averaged_with_rules, "as a feature": study.rules_as_a_feature}
    table("VADER's rules", with_rules, seeds)
    sweep = table("xi", {xi: [polarity("hu-liu", xi)] for xi in XIS}, seeds)
    plot.weight_sweep(sweep.set_index("xi")[["error"]], "ξ").savefig(runs.folder / "xi.png")
    # TF-IDF does not depend on the order of texts, and the recipe is slow.
    table("others", {"TF-IDF": study.tf_idf, "n-gram recipe": RECIPE}, seeds[:1])
    print(f"\nTables and figures are in {runs.folder}")


if __name__ == "__main__":
    main()
