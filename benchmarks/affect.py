"""What the default objective does to word vectors.

    python benchmarks/affect.py DATA WORK [--seeds 3] [--plot FILE]

"propagate" acts once training has ended, so each model trains once and takes each lexicon in turn.
The vectors of each run are kept in WORK. Needs scikit-learn, and matplotlib for --plot.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from corpora import corpus_file, folders_parser
from word_scores import flips, four_fifths, sentence_accuracy, similarities, warriner

from gensim_affect import Doc2Vec, GloVe, Lexicon, Word2Vec, specialise

MODELS = {"skip-gram": (Word2Vec, {"sg": 1}), "CBOW": (Word2Vec, {}), "GloVe": (GloVe, {}), "PV-DM": (Doc2Vec, {})}
WEIGHTS = (0, 0.25, 0.5, 1, 1.5, 2, 3, 4)
# Model-labelled.
SEEDS = {
    **dict.fromkeys("good lovely excellent fortunate pleasant delightful perfect loved love happy".split(), 1),  # noqa: SIM905
    **dict.fromkeys("bad horrible poor unfortunate unpleasant disgusting evil hated hate unhappy".split(), -1),  # noqa: SIM905
}


def runs(name: str, corpus: Path, seed: int, data: Path, work: Path) -> Iterator[dict[str, Any]]:
    gold = warriner(data)
    lexica = {"Warriner": Lexicon(four_fifths(gold)), "VADER": Lexicon.read("vader"), "20 seeds": Lexicon(SEEDS)}

    def measure(case: str, vectors: Any, rated: Lexicon, weight: float = 1) -> dict[str, Any]:
        row = {"corpus": corpus.stem, "model": name, "case": case, "weight": weight}
        row |= flips(vectors, gold, rated) | similarities(vectors, data)
        if weight == 1:
            vectors.save(str(work / f"{corpus.stem}-{name}-{case}-{seed}.kv"))
            row |= sentence_accuracy(vectors, data) | {"rank of bad": vectors.rank("good", "bad")}
            row["rank of worst"] = vectors.rank("best", "worst")
        return row

    def prediction(rated: Lexicon) -> dict[str, float]:
        table = model.rate_words()
        unseen = [word for word in table.index[table["count"] >= 20] if word in gold and word not in rated]
        found = np.corrcoef(table.valence[unseen], [gold[word] for word in unseen])[0, 1]
        return {"r unseen": found, "r estimated": table.attrs["accuracy"]["valence"]["correlation"]}

    model_class, options = MODELS[name]
    model = model_class(corpus_file=corpus, workers=2, seed=seed, affect_weight=0, **options)
    yield measure("no lexicon", model.wv, lexica["Warriner"])
    is_main = name == "skip-gram"
    if is_main and seed == 1:
        for case, options in {"": {}, ", no relations": {"relations": None}, ", append": {"method": "append"}}.items():
            yield measure(f"specialise{case}", specialise(model.wv, lexica["Warriner"], **options), lexica["Warriner"])
    for case, lexicon in list(lexica.items())[: 3 if is_main else 2]:
        model.reapply(lexicon=lexicon, affect_weight=1)
        yield measure(case, model.wv, lexicon) | (prediction(lexicon) if is_main else {})
    for weight in WEIGHTS if is_main and seed == 1 else ():
        model.reapply(lexicon=lexica["Warriner"], affect_weight=weight)
        yield measure("sweep", model.wv, lexica["Warriner"], weight)


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="for skip-gram; the other models run once")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    rows = []
    for corpus in (corpus_file(name, arguments.data, arguments.work) for name in ("imdb", "wikipedia")):
        jobs = [("skip-gram", seed + 1) for seed in range(arguments.seeds)] + [("CBOW", 1), ("GloVe", 1)]
        for name, seed in jobs + [("PV-DM", 1)] * (corpus.stem == "imdb"):
            rows += runs(name, corpus, seed, arguments.data, arguments.work)
            pd.DataFrame(rows).to_csv(arguments.work / "affect.csv", index=False)
    table = pd.DataFrame(rows)
    print(table.query("case != 'sweep'").groupby(["corpus", "model", "case"], sort=False).mean().round(3).to_string())
    if arguments.plot:
        from gensim_affect.plot import weight_sweep

        sweeps = table.query("case == 'sweep'").set_index("weight").groupby("corpus")
        measures = ["flips unseen", "SimLex", "WS-353"]
        weight_sweep({corpus: rows[measures] for corpus, rows in sweeps}).savefig(arguments.plot, dpi=90)


if __name__ == "__main__":
    main()
