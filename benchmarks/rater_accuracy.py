"""TextRater's accuracy beside VADER's rules, TF-IDF and a lexicon's mean rating.

    python benchmarks/rater_accuracy.py DATA [--tables unlabelled labelled ...] [--sets apps ...]

Everything is fitted on training rows and scored on test rows, except "field", which reads only training rows.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from labelled_texts import ENGLISH, balanced_accuracy, macro_f1, polar, read_set, vader_ratings
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from gensim_affect import Lexicon, TextRater
from gensim_affect.lexicon.default import LISTED_RATING
from gensim_affect.text import tokenise

FIELD_SETS = ["apps", "lounges", "airline_tweets", "finance", "tweets"]
FREQUENT = 20  # polar texts that have a word, for the field lexicon to be judged on it

Row = dict[str, float]


def unlabelled(data: Path, name: str) -> Row:
    train, test = read_set(data, name)
    positive = train.text[train.label == "positive"][:5000].tolist()
    negative = train.text[train.label == "negative"][:5000].tolist()
    corpora = {
        "no corpus": [],
        "500 texts": train.text[:500],
        "97% negative": negative + positive[: len(negative) // 32],
        "only positive": positive,
        "all texts": train.text,
    }
    vader = vader_ratings(test.text)
    row = {"VADER": balanced_accuracy(test, vader)}
    for heading, corpus in corpora.items():
        rated = TextRater().fit(corpus).rate(test.text)
        row[heading] = balanced_accuracy(test, rated.valence)
    published = {word: LISTED_RATING * sign for word, sign in Lexicon.read("hu-liu").items()} | Lexicon.read("vader")
    row["published lexica"] = balanced_accuracy(test, TextRater(published).fit(train.text).rate(test.text).valence)
    if "neutral" in set(test.label):
        vader_labels = np.where(np.abs(vader) < 0.05, "neutral", np.where(vader > 0, "positive", "negative"))
        row |= {"VADER's F1": macro_f1(test, vader_labels), "F1": macro_f1(test, rated.label)}
    return row


def labelled(data: Path, name: str) -> Row:
    train, test = read_set(data, name)
    train = train[train.label.isin(test.label)].reset_index(drop=True)
    row = {}
    for heading, count in (("100", 100), ("1,000", 1000), ("all", len(train))):
        classifier = LogisticRegression(C=10, class_weight="balanced", max_iter=500)
        peer = make_pipeline(tfidf(), classifier).fit(train.text[:count], train.label[:count])
        rater = TextRater().fit(train.text, train.label.where(train.index < count))
        row[f"TF-IDF {heading}"] = macro_f1(test, peer.predict(test.text))
        row[heading] = macro_f1(test, rater.predict(test.text))
    return row


def field(data: Path, name: str) -> Row:
    train, _ = read_set(data, name)
    positive, negative = (
        Counter(word for text in train.text[train.label == label] for word in set(tokenise(text)))
        for label in ("positive", "negative")
    )
    vader = Lexicon.read("vader")
    words = [word for word, count in (positive + negative).items() if count >= FREQUENT and word not in vader]
    odds = [(positive[word] + 1) / (negative[word] + 1) for word in words]
    ratings = TextRater().fit(train.text).rate_words().valence.reindex(words, fill_value=0)
    return {"100 x Spearman": 100 * spearmanr(ratings, odds).statistic}


def languages(data: Path, name: str) -> Row:
    lexicon = (
        sentiws(data) if name.startswith("de") else Lexicon.read(data / "lexica/other/spanish_norms.csv", scale=(1, 9))
    )
    train, test = read_set(data, name)
    test = polar(test)
    lower_case = {str(word).lower(): rating for word, rating in lexicon.items()}
    ratings = {
        "mean rating": [np.mean([lower_case[w] for w in tokenise(text) if w in lower_case] or 0) for text in test.text],
        "no corpus": TextRater(lexicon).fit([]).rate(test.text).valence,
        "all texts": TextRater(lexicon).fit(train.text).rate(test.text).valence,
    }
    return {heading: 100 * roc_auc_score(test.label == "positive", values) for heading, values in ratings.items()}


def numbers(data: Path, name: str) -> Row:
    """100 times Pearson's r, on the last fifth of the shuffled texts."""
    if name == "stars":
        rows = read_set(data, "lounges")[0][["text", "stars"]]
    elif name == "formality":
        rows = pd.read_csv(data / "tone/formality_email.tsv", sep="\t", header=None, quoting=3)[[3, 0]]
    else:
        rows = pd.read_csv(data / "tone/politeness_wikipedia.csv")[["Request", "Normalized Score"]]
    rows = rows.set_axis(["text", "number"], axis=1).astype({"number": float}).sample(frac=1, random_state=0)
    train, test = rows[: len(rows) * 4 // 5], rows[len(rows) * 4 // 5 :]
    row = {}
    for heading, model in (("TF-IDF", make_pipeline(tfidf(), Ridge())), ("TextRater", TextRater())):
        row[heading] = 100 * np.corrcoef(model.fit(train.text, train.number).predict(test.text), test.number)[0, 1]
    return row


def tfidf() -> TfidfVectorizer:
    return TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)


def sentiws(data: Path) -> Lexicon:
    ratings = {}
    for path in sorted(data.glob("lexica/other/SentiWS*.txt")):
        for line in path.read_text(encoding="utf-8-sig").strip().splitlines():
            lemma, score, *forms = line.replace(",", "\t").split("\t")
            ratings |= dict.fromkeys(filter(None, [lemma.partition("|")[0], *forms]), float(score))
    return Lexicon(ratings)


TABLES = {
    "unlabelled": (unlabelled, ENGLISH),
    "labelled": (labelled, ENGLISH),
    "field": (field, FIELD_SETS),
    "languages": (languages, ["de_tweets", "es_tweets", "es_films"]),
    "numbers": (numbers, ["stars", "formality", "politeness"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--sets", nargs="+", help="in place of a table's own")
    arguments = parser.parse_args()
    for title in arguments.tables:
        measure, names = TABLES[title]
        rows = {name: measure(arguments.data, name) for name in arguments.sets or names}
        table = pd.DataFrame.from_dict(rows, orient="index")
        table.loc["mean"] = table.mean()
        print(f"{title}\n{table.round(1).to_string(na_rep='')}\n", flush=True)


if __name__ == "__main__":
    main()
