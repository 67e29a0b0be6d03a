"""Builds a model's vocabulary on a cluster, and runs its epochs there."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from distributed import Client, default_client

from ..glove.counting import Budget
from ..models import Doc2Vec, FastText, GloVe, Word2Vec
from ..models.base import Callbacks
from ..models.checks import check_settings
from ..training.run import TrainingRun
from .cluster import Cluster
from .corpus import EncodedCorpus, Part, count_words, parts_of
from .documents import add_frequent_ngrams, add_tags, tag_scores
from .dsgd import DSGD
from .rounds import Rounds
from .shuffling import shuffled

Model = TypeVar("Model", bound=Word2Vec | GloVe)


def fit(
    model: Model, files: Any, client: Client | None = None, *, shards: int | None = None, callbacks: Callbacks = ()
) -> Model:
    """Train a model on a cluster, in place, for its `epochs`.

    Parameters
    ----------
    model : Word2Vec, Doc2Vec or GloVe
        One with no vocabulary gets the files'. One whose last run was stopped finishes that run.
    files : path, pattern or address, or a list of these
        They are laid out as a `corpus_file` is. For Doc2Vec, line n of all of them together is tag n.
    client : distributed.Client, optional
        By default, the current one.
    shards : int, optional
        How many train side by side. By default, one for each worker.
    callbacks : list of CallbackAny2Vec, optional
        They run on this machine.

    Returns
    -------
    model

    Examples
    --------
    >>> model = fit(Word2Vec(sg=1), "corpus/*.txt", client)
    """
    if not isinstance(model, Word2Vec | GloVe):
        raise TypeError(f"fit trains this package's models, not {type(model).__module__}.{type(model).__name__}")
    if isinstance(model, FastText):
        raise TypeError(
            "fit does not train FastText: every worker would send back most of its table of subwords in every round. "
            "Train it on one machine"
        )
    is_dbow = isinstance(model, Doc2Vec) and not model.architecture.trains_words
    check_settings(vars(model) | {"window": 1} if is_dbow else vars(model))
    if model.epochs < 1:
        raise ValueError(f"epochs must be at least 1, not {model.epochs}")
    cluster = Cluster(client or default_client(), shards)
    parts = parts_of(files, cluster.shards)
    for path in {part.file.path for part in parts}:
        model.check_checkpoint(path)
    if not len(model.wv):
        _build_vocabulary(model, cluster, parts)

    backend: AbstractContextManager[Any]
    if isinstance(model, GloVe):
        backend = nullcontext(DSGD(model.word_counts(), int(model.window), Budget.of(model.memory_mb), cluster, parts))
        run = TrainingRun(model.epochs, model.compute_loss)
    else:
        model.network()  # a mistake shows here, before the files are read
        corpus = EncodedCorpus.read(cluster, parts, model.wv.index_to_key, tag_lines=isinstance(model, Doc2Vec))
        tags = None
        if isinstance(model, Doc2Vec):
            _prepare_documents(model, cluster, corpus)
            corpus, tags = shuffled(cluster, corpus, model.seed)
        is_watched = bool(callbacks) or model.checkpoint is not None
        backend = Rounds(cluster, corpus, len(model.wv), tags, collects_each_epoch=is_watched)
        run = TrainingRun(model.epochs, model.compute_loss, None, corpus.words)
    if model.run is not None and model.run.epochs_left:
        run = model.run
    model.train_on(backend, run, callbacks)
    return model


def _prepare_documents(model: Doc2Vec, cluster: Cluster, corpus: EncodedCorpus) -> None:
    if model.dm_concat and not model.sg and model.dm_tag_count != 1:
        raise ValueError("a line has one tag, so dm_tag_count must be 1")
    is_new = not len(model.dv)
    add_tags(model, corpus)
    if is_new and model.ngrams > 1:
        add_frequent_ngrams(model, cluster, corpus)
    model.tag_scores = tag_scores(model, cluster, corpus)


def _build_vocabulary(model: Word2Vec | GloVe, cluster: Cluster, parts: Sequence[Part]) -> None:
    counts, words, texts = count_words(cluster, parts, model.min_count)
    if not counts:
        raise ValueError(f"the vocabulary is empty: none of the files' {words} words occurs min_count times")
    model.build_vocab_from_freq(counts, corpus_count=texts)
    model.corpus_total_words = words
