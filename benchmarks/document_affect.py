"""What the default objective does to document vectors.

    python benchmarks/document_affect.py DATA [--seeds 3]

DBOW trains on the 25,000 IMDB training reviews and infers the test reviews. A logistic regression on unit vectors
learns 100 labels, as the mean of 20 draws, or all of them. Topical similarity is the correlation of cosines with
people's judgements of the 50 texts of Lee et al. (2005), which come with gensim, from that model and from one that
trains on Lee's own texts.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from gensim.models.doc2vec import TaggedDocument
from gensim.test.utils import datapath
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from gensim_affect import Doc2Vec
from gensim_affect.corpus.datasets import reviews, tokenise


def trained(texts: list[list[str]], seed: int, **options: Any) -> Doc2Vec:
    documents = [TaggedDocument(text, [number]) for number, text in enumerate(texts)]
    return Doc2Vec(documents, dm=0, workers=2, seed=seed, **options)


def lee_texts(name: str) -> list[list[str]]:
    return list(map(tokenise, Path(datapath(name)).read_text(encoding="latin-1").splitlines()))


def lee_correlation(model: Doc2Vec) -> float:
    judged = np.loadtxt(datapath("similarities0-1.txt"))
    pairs = np.triu_indices(len(judged), 1)
    vectors = normalize(model.infer_vectors(lee_texts("lee.cor")))
    return np.corrcoef((vectors @ vectors.T)[pairs], judged[pairs])[0, 1]


def runs(data: Path, seeds: int) -> Iterator[dict[str, Any]]:
    everything = reviews(data)
    texts, labels = {}, {}
    for split in ("train", "test"):
        texts[split] = [tokenise(review.text) for review in everything if review.split == split]
        labels[split] = np.array([review.label for review in everything if review.split == split])

    for seed in range(1, seeds + 1):
        model = trained(texts["train"], seed)
        lee_model = trained(lee_texts("lee_background.cor"), seed, epochs=40, min_count=2)
        for case, weight in (("default", 1), ("no lexicon", 0)):
            model.reapply(affect_weight=weight)
            lee_model.reapply(affect_weight=weight)
            known = normalize(model.dv.vectors)
            inferred = normalize(model.infer_vectors(texts["test"]))
            draws = [*np.random.default_rng(seed).permutation(len(known))[:2000].reshape(20, 100), slice(None)]
            classifiers = (LogisticRegression(C=3).fit(known[rows], labels["train"][rows]) for rows in draws)
            errors = [100 * (1 - classifier.score(inferred, labels["test"])) for classifier in classifiers]
            yield {
                "case": case,
                "100 labels": np.mean(errors[:-1]),
                "all labels": errors[-1],
                "Lee, from IMDB": lee_correlation(model),
                "Lee, from Lee": lee_correlation(lee_model),
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    print(pd.DataFrame(runs(arguments.data, arguments.seeds)).groupby("case").mean().round(3).to_string())


if __name__ == "__main__":
    main()
