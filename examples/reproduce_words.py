"""Reproduce "Towards Building Affect Sensitive Word Distributions" on the Wikipedia sample.

    python examples/reproduce_words.py --data DATA [--quick] [--paper] [--tone FILE TEXT_COLUMN SCORE_COLUMN ...]

Finished runs are kept, so a stopped script resumes. The SST and tone tables need PyTorch.
"""

import hashlib
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd
from gensim.models import KeyedVectors
from reproduction.labelled import Labelled, own_tones, published_tones, treebank
from reproduction.runs import Runs, parser_for

from gensim_affect import GloVe, Lexicon, Word2Vec, evaluate, plot, specialise
from gensim_affect.corpus.datasets import wikipedia

PAPER = {"vector_size": 300, "window": 10, "min_count": 20, "negative": 15}
REDUCED = PAPER | {"vector_size": 100, "window": 5, "negative": 5}  # as the paper's make a table take over two hours
QUICK = {"vector_size": 20, "window": 3, "min_count": 5, "negative": 5, "epochs": 1}
MODELS = {
    "CBOW": (Word2Vec, {}),
    "skip-gram": (Word2Vec, {"sg": 1}),
    "GloVe": (GloVe, {"epochs": 5, "x_max": 100}),
}
DIMENSIONS = {"+V": ["valence"], "+A": ["arousal"], "+D": ["dominance"], "+VAD": ["valence", "arousal", "dominance"]}
SIMILARITY_SETS = {
    "SimLex": "simlex999", "MC": "mc30", "MEN": "men3000", "RG": "rg65", "RW": "rw2034", "SCWS": "scws",
    "WordSim": "wordsim353",
}  # fmt: skip
LAMBDAS = (0, 0.5, 1, 2, 10, 100, 1000)
CORPUS_SHARES = (0.125, 0.25, 0.5, 1)
QUICK_SHARE = 0.02


class Study:
    def __init__(self, data: Path, runs: Runs, quick: bool, paper: bool) -> None:
        self.data, self.runs, self.quick = data, runs, quick
        self.options = QUICK if quick else PAPER if paper else REDUCED
        self.warriner = Lexicon.read(data / "lexica/BRM-emot-submit.csv")

    def settings(self, model: str, variant: str, seed: int, weight: float = 2, share: float = 1) -> dict[str, Any]:
        options = MODELS[model][1] | self.options | {"seed": seed}
        if model == "GloVe":
            del options["negative"]
        variant = variant if weight else "baseline"
        return {"model": model, "variant": variant, "weight": weight or 2, "share": share, "options": options}

    def corpus(self, share: float) -> Path:
        def write(path: Path) -> None:
            lines = [" ".join(tokens).encode() + b"\n" for tokens in wikipedia(self.data)]
            path.write_bytes(b"".join(lines[: int(len(lines) * share * (QUICK_SHARE if self.quick else 1))]))

        return self.runs.file({"share": share}, ".txt", write)

    def vectors(self, settings: dict[str, Any]) -> KeyedVectors:
        def train(path: Path) -> None:
            affect: dict[str, Any] = {"lexicon": None}
            if variant in DIMENSIONS:
                lexicon = self.warriner.select(*DIMENSIONS[variant])
                affect = {"lexicon": lexicon, "objective": "strength", "affect_weight": settings["weight"]}
            elif variant == "Bollegala":
                affect = {"objective": "synonyms", "affect_weight": settings["weight"]}
            elif variant == "default":
                affect = {"lexicon": self.warriner}
            model_class, corpus = MODELS[settings["model"]][0], self.corpus(settings["share"])
            model_class(corpus_file=corpus, workers=-1, **settings["options"], **affect).wv.save(
                str(path), separately=[]
            )

        if (variant := settings["variant"]) == "Append":
            plain = self.vectors(settings | {"variant": "baseline"})
            return specialise(plain, self.warriner.select(*DIMENSIONS["+VAD"]), method="append")
        return KeyedVectors.load(str(self.runs.file(settings, ".kv", train)))

    def row(self, settings: dict[str, Any], task: str, measure: Any) -> dict[str, Any]:
        scores = self.runs.result(settings | {"task": task}, lambda: measure(self.vectors(settings)))
        return {
            "model": settings["model"],
            "variant": settings["variant"],
            "seed": settings["options"]["seed"],
        } | scores

    def similarity(self, vectors: KeyedVectors) -> dict[str, float]:
        sets = {name: self.data / f"wordsim/{file}.tsv" for name, file in SIMILARITY_SETS.items()}
        table = evaluate.word_similarity(vectors, sets)
        return table.spearman.to_dict() | {"least coverage": table.coverage.min()}

    def outliers(self, vectors: KeyedVectors) -> dict[str, float]:
        return evaluate.outliers(vectors, self.data / "outlier888").loc["all"].to_dict()


def downstream_tables(study: Study, cases: list[dict[str, Any]], tones: dict[str, Labelled]) -> None:
    from reproduction.networks import averaging_accuracy, tone_error

    epochs, sentences = 1 if study.quick else 10, cache(partial(treebank, study.data))

    def sentiment(seed: int, vectors: KeyedVectors) -> dict[str, float]:
        kinds = {"fine": False, "binary": True}
        return {name: averaging_accuracy(vectors, sentences(binary), epochs, seed) for name, binary in kinds.items()}

    def tone(name: str, seed: int, vectors: KeyedVectors) -> dict[str, float]:
        return {name: tone_error(vectors, tones[name], epochs, seed)}

    rows = [study.row(case, "sst", partial(sentiment, case["options"]["seed"])) for case in cases]
    study.runs.table("sentiment", rows, ["model", "variant"], 1)
    rows = [{} for _ in cases]
    for name, rated in tones.items():
        task = f"tone {name} {hashlib.sha256(repr(rated).encode()).hexdigest()[:8]}"
        for row, case in zip(rows, cases, strict=True):
            row |= study.row(case, task, partial(tone, name, case["options"]["seed"]))
    study.runs.table("tone", rows, ["model", "variant"], 2)


def sweeps(study: Study, seeds: range) -> None:
    """The appendix's two figures: skip-gram with valence, scored on RG. SimLex is beside it, as RG has 65 pairs."""

    def row(seed: int, weight: float, share: float) -> dict[str, Any]:
        scores = study.row(study.settings("skip-gram", "+V", seed, weight, share), "similarity", study.similarity)
        return {"λ": weight, "share": share, "seed": seed, "RG": scores["RG"], "SimLex": scores["SimLex"]}

    runs, measures = study.runs, ["RG", "SimLex"]
    table = runs.table("lambda", [row(seed, weight, 1) for seed in seeds for weight in LAMBDAS], ["λ", "share"], 3)
    figure = plot.weight_sweep(table.set_index("λ")[measures], "λ")
    for axes in figure.axes:
        axes.set_xscale("symlog", linthresh=1)
    figure.savefig(runs.folder / "lambda.png")
    rows = [row(seed, weight, share) for seed in seeds for weight in (0, 2) for share in CORPUS_SHARES]
    by_weight = runs.table("corpus size", rows, ["share", "λ"], 3).set_index("share").groupby("λ")
    figure = plot.weight_sweep({f"λ = {weight}": rows[measures] for weight, rows in by_weight}, "share of the corpus")
    figure.savefig(runs.folder / "corpus size.png")


def pictures(study: Study) -> None:
    sets = {
        name: study.vectors(study.settings("GloVe", name, 1)) for name in ("baseline", "+V", "Bollegala", "default")
    }
    nearest = pd.DataFrame({name: evaluate.neighbours(wv, ["dreadful"])["neighbour"] for name, wv in sets.items()})
    text = nearest.to_string(index=False) if len(nearest) else "It is too rare in this corpus."
    (study.runs.folder / "dreadful.txt").write_text(text + "\n", encoding="utf-8")
    print(f'\nneighbours of "dreadful" in GloVe\n{text}')
    del sets["Bollegala"]
    plot.affect_map(sets, study.warriner).savefig(study.runs.folder / "map.png")


def main() -> None:
    parser = parser_for(__doc__, "reproduced-words")
    parser.add_argument("--paper", action="store_true", help="the paper's vector size, window and negatives")
    parser.add_argument("--seeds", type=int, help="3, or 1 with --quick")
    parser.add_argument("--tone", nargs="+", metavar="", help="your own CSV file, its text column, its score columns")
    arguments = parser.parse_args()
    if arguments.tone and len(arguments.tone) < 3:
        parser.error("--tone takes a file, its text column, and one or more score columns")
    try:
        study = Study(arguments.data, Runs(arguments.out, arguments.quick), arguments.quick, arguments.paper)
        tones = published_tones(arguments.data)
        if arguments.tone:
            tones |= own_tones(Path(arguments.tone[0]), arguments.tone[1], arguments.tone[2:])
    except (OSError, ValueError) as error:
        parser.error(str(error))

    seeds = range(1, 1 + (arguments.seeds or (1 if arguments.quick else 3)))
    cases = [
        study.settings(model, variant, seed)
        for seed in seeds
        for model in MODELS
        for variant in ["baseline", *DIMENSIONS, "Append", *["Bollegala"] * (model == "GloVe"), "default"]
    ]
    for task, measure, digits in (("similarity", study.similarity, 3), ("outliers", study.outliers, 2)):
        study.runs.table(task, [study.row(case, task, measure) for case in cases], ["model", "variant"], digits)
    if find_spec("torch"):
        downstream_tables(study, cases, tones)
    else:
        print("\nPyTorch is not installed, so the SST and tone tables are skipped.")
    pictures(study)
    sweeps(study, seeds)
    print(f"\nTables and figures are in {study.runs.folder}")


if __name__ == "__main__":
    main()
