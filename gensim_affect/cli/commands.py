"""What each command does."""

import math
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from gensim.models import FastText as GensimFastText
from gensim.models.callbacks import CallbackAny2Vec

from .. import pretrained
from ..corpus.columns import text_column
from ..corpus.formats import is_plain_lines, open_table
from ..corpus.streams import source_at
from ..lexicon import Lexicon
from ..models import Doc2Vec, FastText, GloVe, Word2Vec
from ..models.files import load_any
from ..models.small_corpora import enough_epochs
from ..subwords import has_subwords
from ..threads import worker_count
from . import files
from .lexica import chosen_lexicon, default_lexicon
from .messages import say
from .sentiment import sentiment
from .tables import read_options, write_rated

__all__ = ["neighbours", "rate", "report", "sentiment", "specialise", "train"]

MODELS: dict[str, tuple[Any, dict[str, int]]] = {
    "skip-gram": (Word2Vec, {"sg": 1}),
    "cbow": (Word2Vec, {"sg": 0}),
    "fasttext": (FastText, {"sg": 1}),
    "fasttext-cbow": (FastText, {"sg": 0}),
    "glove": (GloVe, {}),
    "dbow": (Doc2Vec, {"dm": 0}),
    "pv-dm": (Doc2Vec, {"dm": 1}),
}
SETTINGS = (
    "vector_size", "window", "min_count", "epochs", "alpha", "negative", "sample", "ngrams", "seed", "objective",
    "affect_weight", "min_n", "max_n", "bucket",
)  # fmt: skip
MOST_EPOCH_LINES = 20


def train(arguments: Namespace) -> None:
    inputs = [arguments.corpus, arguments.pretrained, *(arguments.lexicon or [])]
    files.check_vectors_output(arguments.output, may_be_model=True)
    files.check_output(arguments.output, inputs)
    files.check_output(arguments.checkpoint, inputs)
    model, is_resumed = _model_to_train(arguments)
    model.progress = False if arguments.quiet else None
    callbacks = [] if arguments.quiet or sys.stderr.isatty() else [_EpochLines()]
    say(arguments, f"reading {arguments.corpus}")
    with files.corpus_file(arguments.corpus, read_options(arguments), arguments.no_tokenise) as corpus:
        if is_resumed:
            model.resume(corpus_file=corpus, callbacks=callbacks)
        else:
            model.build_vocab(corpus_file=corpus)
            if not len(model.wv):
                raise ValueError(f"no word of {arguments.corpus} occurs {model.min_count} times: lower --min-count")
            say(arguments, f"{model.corpus_total_words:,} words, of which {len(model.wv):,} distinct ones are kept")
            if arguments.epochs is None and not arguments.pretrained:
                model.epochs = max(model.epochs, enough_epochs(model.corpus_total_words))
            # Exports are often sorted by their label. GloVe's counts have no order.
            options = {} if isinstance(model, GloVe) else {"shuffle": True}
            model.train(
                corpus_file=corpus,
                total_examples=model.corpus_count,
                epochs=model.epochs,
                callbacks=callbacks,
                **options,
            )
    files.save(model, arguments.output)
    say(arguments, f"wrote {arguments.output}")


def specialise(arguments: Namespace) -> None:
    files.check_vectors_output(arguments.output, may_be_model=False)
    files.check_output(arguments.output, [arguments.vectors, *(arguments.lexicon or [])])
    saved, lexicon = _saved_and_lexicon(arguments, arguments.vectors)
    vectors = files.vectors_of(saved)
    result = pretrained.specialise(vectors, lexicon, arguments.method, affect_weight=arguments.affect_weight)
    if has_subwords(vectors) and files.format_of(arguments.output) == "binary":
        if not isinstance(saved, GensimFastText) or arguments.method == "append":
            raise ValueError("Facebook's .bin holds a whole model, so these subwords need the suffix .kv")
        saved.wv = result
        result = saved
    files.save(result, arguments.output)
    say(arguments, f"wrote {arguments.output}")


def rate(arguments: Namespace) -> None:
    files.check_output(arguments.output, [arguments.vectors, arguments.texts, *(arguments.lexicon or [])])
    lexicon = chosen_lexicon(arguments)
    saved = load_any(arguments.vectors)
    has_own = getattr(saved, "lexicon", None) is not None
    if has_own and not saved.train_count:
        raise ValueError(f"{arguments.vectors} has not finished training")
    if arguments.texts:
        if not (isinstance(saved, Doc2Vec) and has_own and lexicon is None):
            raise ValueError("--texts rates with a Doc2Vec model's own lexicon: train one with --model dbow -o X.model")
        _rate_texts(saved, arguments)
        return
    if has_own:
        if lexicon is not None:
            saved.lexicon = lexicon
        table = saved.rate_words().reset_index()
    else:
        vectors = files.vectors_of(saved)
        table = pretrained.rate_words(vectors, lexicon or default_lexicon(arguments, vectors)).reset_index()
    files.write_table(table, arguments.output)


def neighbours(arguments: Namespace) -> None:
    from .. import evaluate

    files.check_output(arguments.output, [arguments.vectors])
    table = evaluate.neighbours(files.vectors_of(load_any(arguments.vectors)), arguments.words, arguments.topn)
    if len(table):
        files.write_table(table.astype({"cosine": float}), arguments.output)
    if unknown := [word for word in arguments.words if word not in set(table["word"])]:
        raise ValueError(f"{arguments.vectors} has no vector for {', '.join(map(repr, unknown))}")


def report(arguments: Namespace) -> None:
    from ..report import write_report

    paths = arguments.before, arguments.after
    files.check_output(arguments.output, [*paths, arguments.seen, *(arguments.lexicon or [])])
    saved, lexicon = _saved_and_lexicon(arguments, paths[0])
    before = files.vectors_of(saved)
    names = (paths[0].name, paths[1].name) if paths[0].name != paths[1].name else ("Before", "After")
    seen = lexicon if arguments.seen in (arguments.lexicon or []) else arguments.seen  # which may need --scale
    after = files.vectors_of(load_any(paths[1]))
    write_report(before, after, arguments.output, lexicon, seen=seen, words=arguments.words, names=names)
    say(arguments, f"wrote {arguments.output}")


class _EpochLines(CallbackAny2Vec):
    """Progress for a log, where a bar would be litter."""

    def on_epoch_end(self, model: Any) -> None:
        run = model.run
        if not run.epochs_left or run.done % math.ceil(run.epochs / MOST_EPOCH_LINES) == 0:
            print(f"epoch {run.done} of {run.epochs}", file=sys.stderr)


def _model_to_train(arguments: Namespace) -> tuple[Any, bool]:
    """The model, and whether it comes from a checkpoint."""
    if arguments.resume and not arguments.checkpoint:
        raise ValueError("--resume needs --checkpoint")
    is_resumed = bool(arguments.checkpoint and arguments.checkpoint.exists())
    if is_resumed and not arguments.resume:
        raise ValueError(f"the checkpoint {arguments.checkpoint} exists: pass --resume, or delete it to start afresh")
    settings = {name: value for name in SETTINGS if (value := getattr(arguments, name)) is not None}
    model = _resumed_model(arguments, settings) if is_resumed else _new_model(arguments, settings)
    if isinstance(model, Doc2Vec) and files.format_of(arguments.output) != "model":
        raise ValueError("Doc2Vec needs the whole model to infer vectors: give OUT the suffix .model")
    return model, is_resumed


def _new_model(arguments: Namespace, settings: dict[str, Any]) -> Any:
    name = arguments.model or "skip-gram"
    kind, options = MODELS[name]
    applies = {"ngrams": kind is Doc2Vec, "negative": kind is not GloVe, "sample": kind is not GloVe}
    applies |= dict.fromkeys(("min_n", "max_n", "bucket"), kind is FastText)
    for setting in settings:
        if not applies.get(setting, True):
            raise ValueError(f"--{setting.replace('_', '-')} does not apply to --model {name}")
    lexicon = None if _wants_no_lexicon(arguments) else chosen_lexicon(arguments) or "auto"
    settings = settings | {"pretrained": arguments.pretrained, "keep_pretrained": arguments.keep_pretrained}
    return kind(lexicon=lexicon, **options, **settings, workers=arguments.workers, checkpoint=arguments.checkpoint)


def _resumed_model(arguments: Namespace, settings: dict[str, Any]) -> Any:
    """The checkpoint's model. An option that is given must be the one that its run began with."""
    model = load_any(arguments.checkpoint, is_saved=True)
    if getattr(model, "run", None) is None:
        raise ValueError(f"{arguments.checkpoint} is not a checkpoint")
    changed = [name for name, value in settings.items() if getattr(model, name, getattr(model.wv, name, None)) != value]
    if arguments.model:
        kind, options = MODELS[arguments.model]
        if type(model) is not kind or any(getattr(model, name) != value for name, value in options.items()):
            changed.append("model")
    if arguments.lexicon:
        wanted = None if _wants_no_lexicon(arguments) else chosen_lexicon(arguments) or "auto"
        if model.affect.with_lexicon(wanted).for_vocabulary(model.wv).lexicon != model.lexicon:
            changed.append("lexicon")
    if changed:
        flags = ", ".join("--" + name.replace("_", "-") for name in changed)
        raise ValueError(f"the run in {arguments.checkpoint} began with another {flags}: delete it to start afresh")
    model.workers = worker_count(arguments.workers)
    return model


def _wants_no_lexicon(arguments: Namespace) -> bool:
    return [name.lower() for name in arguments.lexicon or []] == ["none"]


def _saved_and_lexicon(arguments: Namespace, path: Any) -> tuple[Any, Lexicon]:
    lexicon = chosen_lexicon(arguments)  # first, since a mistake in it is found sooner
    say(arguments, f"reading {path}")
    saved = load_any(path)
    return saved, lexicon or default_lexicon(arguments, files.vectors_of(saved))


def _rate_texts(model: Doc2Vec, arguments: Namespace) -> None:
    """A table gains columns, and plain lines get a table of their numbers and ratings."""

    def rate(texts: Iterable[str]) -> Any:
        return model.rate_documents(map(str.split, texts) if arguments.no_tokenise else texts)

    options = read_options(arguments)
    if is_plain_lines(arguments.texts, options):
        ratings = rate(line.rstrip("\r\n") for line in source_at(arguments.texts, options.encoding).lines())
        ratings.insert(0, "line", ratings.index + 1)
        files.write_table(ratings, arguments.output)
        return
    with open_table(arguments.texts, options) as table:
        write_rated(table, text_column(table, arguments.text_column), rate, arguments)
