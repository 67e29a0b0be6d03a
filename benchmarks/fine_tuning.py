"""Fine-tunes Wikipedia's vectors on a labelled set's texts, and classifies those by their mean word vectors.

    python benchmarks/fine_tuning.py DATA WORK [--sets airline_tweets ...] [--models skip-gram ...] [--held-out]

No model has a lexicon. DBOW classifies by its document vectors.
"""

import csv
from typing import Any

import numpy as np
import pandas as pd
from corpora import corpus_file, folders_parser
from gensim.models import KeyedVectors
from gensim.models.doc2vec import TaggedDocument
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from word_scores import similarities

from gensim_affect import Doc2Vec, FastText, GloVe, Word2Vec
from gensim_affect.text import tokenise

MODELS: dict[str, tuple[Any, dict[str, Any]]] = {
    "skip-gram": (Word2Vec, {"sg": 1}),
    "cbow": (Word2Vec, {}),
    "fasttext": (FastText, {"sg": 1}),
    "glove": (GloVe, {}),
    "pv-dm": (Doc2Vec, {}),
    "dbow": (Doc2Vec, {"dm": 0}),
}


def accuracy(X: np.ndarray, table: pd.DataFrame) -> float:
    is_test = (table.split == "test").to_numpy()
    classifier = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=200, tol=1e-3))
    return 100 * classifier.fit(X[~is_test], table.label[~is_test]).score(X[is_test], table.label[is_test])


def mean_vectors(wv: KeyedVectors, texts: list[list[str]]) -> np.ndarray:
    directions = np.vstack([wv.get_normed_vectors(), np.zeros(wv.vector_size, np.float32)])
    return np.array(
        [directions[[wv.key_to_index.get(word, -1) for word in text] or [-1]].mean(axis=0) for text in texts]
    )


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--sets", nargs="+", default=["airline_tweets"])
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--held-out", action="store_true", help="test on a third of the training rows")
    arguments = parser.parse_args()
    path = arguments.work / "wikipedia-plain.kv"
    if not path.exists():
        corpus = corpus_file("wikipedia", arguments.data, arguments.work)
        Word2Vec(corpus_file=corpus, sg=1, workers=2, lexicon=None).wv.save(str(path))
    wikipedia = KeyedVectors.load(str(path))

    for name in arguments.sets:
        table = pd.read_csv(arguments.data / f"texts/{name}.tsv.xz", sep="\t", quoting=csv.QUOTE_NONE)
        if arguments.held_out:
            table = table[table.split == "train"]
            table = table.assign(split=np.where(np.arange(len(table)) % 3, "train", "test"))
        texts = list(map(tokenise, table.text))
        men = similarities(wikipedia, arguments.data)["MEN"]
        print(f"{name}: pretrained {accuracy(mean_vectors(wikipedia, texts), table):.1f}, MEN {men:.3f}")
        for model_name in arguments.models:
            kind, options = MODELS[model_name]
            corpus = [TaggedDocument(text, [row]) for row, text in enumerate(texts)] if kind is Doc2Vec else texts
            figures = []
            for start in ({}, {"pretrained": wikipedia, "keep_pretrained": True}):
                model = kind(corpus, workers=2, lexicon=None, **options, **start)
                X = model.dv.get_normed_vectors() if model_name == "dbow" else mean_vectors(model.wv, texts)
                figures.append(accuracy(X, table))
            men = similarities(model.wv, arguments.data)["MEN"]
            print(f"  {model_name:10} alone {figures[0]:.1f}, fine-tuned {figures[1]:.1f}, MEN {men:.3f}", flush=True)


if __name__ == "__main__":
    main()
