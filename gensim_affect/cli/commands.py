"""What each command does."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from gensim.models.callbacks import CallbackAny2Vec

from .. import pretrained
from ..lexicon import Lexicon
from ..lexicon.english import ENGLISH_SHARE, vocabulary_english_share
from ..models import Doc2Vec, GloVe, Word2Vec
from ..training.threads import worker_count
from . import files

MODELS: dict[str, tuple[Any, dict[str, int]]] = {
    "skip-gram": (Word2Vec, {"sg": 1}),
    "cbow": (Word2Vec, {}),
    "glove": (GloVe, {}),
    "dbow": (Doc2Vec, {"dm": 0}),
    "pv-dm": (Doc2Vec, {}),
}
SETTINGS = (
    "vector_size", "window", "min_count", "epochs", "alpha", "negative", "sample", "ngrams", "seed", "workers",
    "checkpoint", "objective", "affect_weight",
)  # fmt: skip


def train(arguments: Namespace) -> None:
    inputs = [arguments.corpus, *(arguments.lexicon or [])]
    files.check_vectors_output(arguments.output, may_be_model=True)
    files.check_output(arguments.output, inputs)
    files.check_output(arguments.checkpoint, inputs)
    model, is_resumed = _model_to_train(arguments)
    model.progress = False if arguments.quiet else None
    callbacks = [] if arguments.quiet or sys.stderr.isatty() else [_EpochLines()]
    _say(arguments, f"reading {arguments.corpus}")
    with files.corpus_file(arguments.corpus, arguments.encoding, arguments.no_tokenise) as corpus:
        if is_resumed:
            model.resume(corpus_file=corpus, callbacks=callbacks)
        else:
            model.build_vocab(corpus_file=corpus)
            if not len(model.wv):
                raise ValueError(f"no word of {arguments.corpus} occurs {model.min_count} times: lower --min-count")
            _say(arguments, f"{model.corpus_total_words:,} words, of which {len(model.wv):,} distinct ones are kept")
            model.train(corpus_file=corpus, total_examples=model.corpus_count, epochs=model.epochs, callbacks=callbacks)
    files.save(model, arguments.output)
    _say(arguments, f"wrote {arguments.output}")


def specialise(arguments: Namespace) -> None:
    files.check_vectors_output(arguments.output, may_be_model=False)
    files.check_output(arguments.output, [arguments.vectors, *(arguments.lexicon or [])])
    vectors, lexicon = _vectors_and_lexicon(arguments, arguments.vectors)
    result = pretrained.specialise(vectors, lexicon, arguments.method, affect_weight=arguments.affect_weight)
    files.save(result, arguments.output)
    _say(arguments, f"wrote {arguments.output}")


def rate(arguments: Namespace) -> None:
    files.check_output(arguments.output, [arguments.vectors, arguments.texts, *(arguments.lexicon or [])])
    lexicon, saved = _lexicon(arguments), files.load(arguments.vectors)
    has_own = getattr(saved, "lexicon", None) is not None
    if has_own and not saved.train_count:
        raise ValueError(f"{arguments.vectors} has not finished training")
    if arguments.texts:
        if not (isinstance(saved, Doc2Vec) and has_own and lexicon is None):
            raise ValueError("--texts rates with a Doc2Vec model's own lexicon: train one with --model dbow -o X.model")
        table = saved.rate_documents(_token_lists(arguments))
        table.insert(0, "line", table.index + 1)
    elif has_own:
        saved.lexicon = lexicon or saved.lexicon
        table = saved.rate_words().reset_index()
    else:
        vectors = files.vectors_of(saved)
        table = pretrained.rate_words(vectors, lexicon or _default_lexicon(arguments, vectors)).reset_index()
    files.write_table(table, arguments.output)


def neighbours(arguments: Namespace) -> None:
    from .. import evaluate

    files.check_output(arguments.output, [arguments.vectors])
    table = evaluate.neighbours(files.vectors_of(files.load(arguments.vectors)), arguments.words, arguments.topn)
    if len(table):
        files.write_table(table.astype({"cosine": float}), arguments.output)
    if unknown := [word for word in arguments.words if word not in set(table["word"])]:
        raise ValueError(f"{arguments.vectors} has no vector for {', '.join(map(repr, unknown))}")


def report(arguments: Namespace) -> None:
    try:
        from ..report import write_report
    except ImportError as error:
        raise ImportError(f"the report needs {error.name}, which this package's extra [all] installs") from error
    paths = arguments.before, arguments.after
    files.check_output(arguments.output, [*paths, arguments.seen, *(arguments.lexicon or [])])
    before, lexicon = _vectors_and_lexicon(arguments, paths[0])
    names = (paths[0].name, paths[1].name) if paths[0].name != paths[1].name else ("Before", "After")
    seen = lexicon if arguments.seen in (arguments.lexicon or []) else arguments.seen  # which may need --scale
    after = files.vectors_of(files.load(paths[1]))
    write_report(before, after, arguments.output, lexicon, seen=seen, words=arguments.words, names=names)
    _say(arguments, f"wrote {arguments.output}")


class _EpochLines(CallbackAny2Vec):
    """Progress for a log, where a bar would be litter."""

    def on_epoch_end(self, model: Any) -> None:
        print(f"epoch {model.epochs - model._epochs_left()} of {model.epochs}", file=sys.stderr)


def _say(arguments: Namespace, message: str) -> None:
    if not arguments.quiet:
        print(message, file=sys.stderr)


def _model_to_train(arguments: Namespace) -> tuple[Any, bool]:
    """The model, and whether it comes from a checkpoint."""
    if arguments.resume and not arguments.checkpoint:
        raise ValueError("--resume needs --checkpoint")
    kind, options = MODELS[arguments.model]
    is_resumed = bool(arguments.checkpoint and arguments.checkpoint.exists())
    if is_resumed and not arguments.resume:
        raise ValueError(f"the checkpoint {arguments.checkpoint} exists: pass --resume, or delete it to start afresh")
    if is_resumed:
        model = files.load(arguments.checkpoint, is_model=True)
        if getattr(model, "_run", None) is None:
            raise ValueError(f"{arguments.checkpoint} is not a checkpoint")
        model.workers = worker_count(arguments.workers)
        kind = type(model)
    if kind is Doc2Vec and files.format_of(arguments.output) != "model":
        raise ValueError("Doc2Vec needs the whole model to infer vectors: give OUT the suffix .model")
    if is_resumed:
        return model, True
    settings = {name: value for name in SETTINGS if (value := getattr(arguments, name)) is not None}
    for name, applies in (("ngrams", kind is Doc2Vec), ("negative", kind is not GloVe), ("sample", kind is not GloVe)):
        if name in settings and not applies:
            raise ValueError(f"--{name} does not apply to --model {arguments.model}")
    lexicon = None if [name.lower() for name in arguments.lexicon or []] == ["none"] else _lexicon(arguments) or "auto"
    return kind(lexicon=lexicon, **options, **settings), False


def _lexicon(arguments: Namespace) -> Lexicon | None:
    if not arguments.lexicon or arguments.lexicon == ["auto"]:
        if arguments.scale or arguments.columns or arguments.word_column or arguments.dimensions:
            raise ValueError("--scale, --columns, --word-column and --dimensions describe a --lexicon, so give one")
        return None
    columns: Any = arguments.columns and list(map(_column, arguments.columns))
    if columns and all("=" in column for column in arguments.columns):
        columns = {name: _column(column) for name, column in (pair.split("=", 1) for pair in arguments.columns)}
    word_column = arguments.word_column and _column(arguments.word_column)
    lexicon = Lexicon.read(*arguments.lexicon, scale=arguments.scale, columns=columns, word_column=word_column)
    return lexicon.select(*arguments.dimensions) if arguments.dimensions else lexicon


def _column(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _default_lexicon(arguments: Namespace, vectors: Any) -> Lexicon:
    if vocabulary_english_share(vectors) < ENGLISH_SHARE:
        raise ValueError("the words do not look English, as the default lexicon is: pass --lexicon")
    _say(arguments, "using the VADER lexicon")
    return Lexicon.read("vader")


def _vectors_and_lexicon(arguments: Namespace, path: Any) -> tuple[Any, Lexicon]:
    lexicon = _lexicon(arguments)  # first, since a mistake in it is found sooner
    _say(arguments, f"reading {path}")
    vectors = files.vectors_of(files.load(path))
    return vectors, lexicon or _default_lexicon(arguments, vectors)


def _token_lists(arguments: Namespace) -> Iterator[list[str]]:
    parts: list[str] = []
    for part in files.read_text(arguments.texts, arguments.encoding, arguments.no_tokenise):
        parts.append(part)
        if part.endswith("\n"):
            yield "".join(parts).split()
            parts = []
    if parts:
        yield "".join(parts).split()
