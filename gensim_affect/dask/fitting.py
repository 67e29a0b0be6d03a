"""Builds a model's vocabulary on a cluster, and runs its epochs there."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

from distributed import Client, default_client

from ..models import Doc2Vec, GloVe, Word2Vec
from ..models.checks import check_settings
from ..models.runs import Callbacks
from .cluster import Cluster
from .corpus import Part, count_words, parts_of
from .rounds import Rounds
from .strata import Strata

Model = TypeVar("Model", Word2Vec, GloVe)


def fit(
    model: Model, files: Any, client: Client | None = None, *, shards: int | None = None, callbacks: Callbacks = ()
) -> Model:
    """Train a Word2Vec or GloVe model in place, for its `epochs`, and return it.

    `files` is a path, a pattern or an address, or a list of these, laid out as a `corpus_file` is. A model
    with no vocabulary gets the files'. One whose last run was stopped finishes that run. `shards` train side
    by side: one for each worker unless given.
    """
    if not isinstance(model, Word2Vec | GloVe) or isinstance(model, Doc2Vec):
        raise TypeError(
            f"fit trains this package's Word2Vec or GloVe, not {type(model).__module__}.{type(model).__name__}"
        )
    check_settings(vars(model))
    if model.epochs < 1:
        raise ValueError(f"epochs must be at least 1, not {model.epochs}")
    cluster = Cluster(client or default_client(), shards)
    parts = parts_of(files, cluster.shards)
    for path in {part.file.path for part in parts}:
        model._check_checkpoint(path)
    if not len(model.wv):
        _build_vocabulary(model, cluster, parts)
    is_stopped = model._run is not None and model._epochs_left()
    if isinstance(model, GloVe):
        model._factors()
        strata = Strata(model, cluster, parts)
        if not is_stopped:
            model._start_run(model.epochs, compute_loss=None)
        model._continue_run(strata, callbacks)
    else:
        model._weights()
        rounds = Rounds(model, cluster, parts)
        if not is_stopped:
            model._start_run(model.epochs, rounds.texts, rounds.words, compute_loss=None)
        model._continue_run(nullcontext(rounds), 1.0, callbacks)
    return model


def _build_vocabulary(model: Word2Vec | GloVe, cluster: Cluster, parts: Sequence[Part]) -> None:
    counts, words, texts = count_words(cluster, parts, model.min_count)
    if not counts:
        raise ValueError(f"the vocabulary is empty: none of the files' {words} words occurs min_count times")
    model.build_vocab_from_freq(counts, corpus_count=texts)
    model.corpus_total_words = words
