"""What the default objective does to word vectors.

    python benchmarks/affect.py DATA WORK [--seeds 1] [--plot FILE]

"propagate" acts once training has ended, so each model trains once and takes each lexicon in turn.
The vectors of each run are kept in WORK. --plot needs matplotlib.
"""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from corpora import corpus_file, folders_parser
from word_scores import flips, four_fifths, harm, sentence_accuracy, similarities, warriner

from gensim_affect import Doc2Vec, GloVe, Lexicon, Word2Vec, specialise

MODELS = {"skip-gram": (Word2Vec, {"sg": 1}), "CBOW": (Word2Vec, {}), "GloVe": (GloVe, {}), "PV-DM": (Doc2Vec, {})}
SPECIALISED = {
    "wordnet-all": {"relations": "wordnet-all"},
    "no relations": {"relations": None},
    "append": {"method": "append"},
}
WEIGHTS = (0, 0.25, 0.5, 1, 1.5, 2, 3, 4)
# Model-labelled.
SEEDS = {
    **dict.fromkeys("good lovely excellent fortunate pleasant delightful perfect loved love happy".split(), 1),  # noqa: SIM905
    **dict.fromkeys("bad horrible poor unfortunate unpleasant disgusting evil hated hate unhappy".split(), -1),  # noqa: SIM905
}


def runs(name: str, corpus: Path, seed: int, data: Path, work: Path) -> Iterator[dict[str, Any]]:
    gold = warriner(data)
    lexica = {"default": Lexicon.read("auto"), "Warriner": Lexicon(four_fifths(gold)), "20 seeds": Lexicon(SEEDS)}

    def measure(case: str, vectors: Any, lexicon: Lexicon, weight: float = 1) -> dict[str, Any]:
        row = {"corpus": corpus.stem, "model": name, "case": case, "weight": weight}
        row |= flips(vectors, gold, lexicon.of_words()) | similarities(vectors, data)
        if case != "sweep":
            vectors.save(str(work / f"{corpus.stem}-{name}-{case}-{seed}.kv"))
            row |= sentence_accuracy(vectors, data) | harm(plain, vectors, data)
            row |= {"rank of bad": vectors.rank("good", "bad"), "rank of worst": vectors.rank("best", "worst")}
        return row

    def prediction(lexicon: Lexicon) -> dict[str, float]:
        table = model.rate_words()
        rated = lexicon.of_words()
        unseen = [word for word in table.index[table["count"] >= 20] if word in gold and word not in rated]
        found = np.corrcoef(table.valence[unseen], [gold[word] for word in unseen])[0, 1]
        return {"r unseen": found, "r estimated": table.attrs["accuracy"]["valence"]["correlation"]}

    model_class, options = MODELS[name]
    model = model_class(corpus_file=corpus, workers=2, seed=seed, affect_weight=0, **options)
    plain = deepcopy(model.wv)
    yield measure("no lexicon", plain, lexica["Warriner"])
    is_main = name == "skip-gram"
    for case, lexicon in list(lexica.items())[: 3 if is_main else 2]:
        model.reapply(lexicon=lexicon, affect_weight=1)
        yield measure(case, model.wv, lexicon) | (prediction(lexicon) if is_main else {})
    if not (is_main and seed == 1):
        return
    yield measure("specialise", specialise(plain), lexica["default"])
    for case, options in SPECIALISED.items():
        yield measure(case, specialise(plain, lexica["Warriner"], **options), lexica["Warriner"])
    for weight in WEIGHTS:
        model.reapply(lexicon=lexica["Warriner"], affect_weight=weight)
        yield measure("sweep", model.wv, lexica["Warriner"], weight)


def main() -> None:
    parser = folders_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="for skip-gram; the other models run once")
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
