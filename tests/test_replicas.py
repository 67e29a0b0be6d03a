"""Threads take turns here, so that their copies of the busiest rows fall out of date in a repeatable way."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, pairwise

import numpy as np
import pytest
from toy_corpora import tagged, topics

from gensim_affect import Doc2Vec, Word2Vec
from gensim_affect.threads import Workers
from gensim_affect.training import epoch

MODELS = {
    "cbow": (Word2Vec, {}),
    "skip-gram": (Word2Vec, {"sg": 1}),
    "tree": (Word2Vec, {"hs": 1, "negative": 0}),
    "tree-and-noise": (Word2Vec, {"sg": 1, "hs": 1}),
    "dbow": (Doc2Vec, {"dm": 0}),
    "dbow-words": (Doc2Vec, {"dm": 0, "dbow_words": 1}),
    "pv-dm": (Doc2Vec, {}),
}


def take_turns(monkeypatch, threads, undelayed_tokens=0):
    pools = [ThreadPoolExecutor(1) for _ in range(threads)]

    def stream(self, function, items):
        return (pool.submit(function, item).result() for pool, item in zip(cycle(pools), items))

    monkeypatch.setattr(Workers, "stream", stream)
    monkeypatch.setattr(epoch, "UNDELAYED_TOKENS", undelayed_tokens)


def build(name, texts, **options):
    kind, own = MODELS[name]
    corpus = texts if kind is Word2Vec else tagged(texts)
    model = kind(min_count=1, sample=0, compute_loss=True, **{"lexicon": None} | own | options)
    model.build_vocab(corpus)
    return model, lambda: model.train(corpus, total_examples=len(texts), epochs=model.epochs)


def trained(name, texts, **options):
    model, train = build(name, texts, **options)
    train()
    return model


def long_tailed(words):
    """Each word once, among common ones."""
    rng = np.random.default_rng(0)
    numbers = rng.permutation(np.concatenate([np.arange(words), rng.zipf(1.3, words) % words]))
    return [[f"w{number}" for number in text] for text in numbers.reshape(-1, 20)]


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(("size", "words"), [(5, 40), (37, 9000), (400, 3000)])
def test_a_lone_busy_thread_trains_as_if_it_had_no_copy(name, size, words, monkeypatch, instruction_set):
    texts, options = long_tailed(words), {"vector_size": size, "epochs": 1, "batch_words": 1000}
    alone = trained(name, texts, workers=1, **options).network().matrices
    take_turns(monkeypatch, 1)
    for key, matrix in trained(name, texts, workers=2, **options).network().matrices.items():
        np.testing.assert_allclose(matrix, alone[key], atol=5e-5)


@pytest.mark.parametrize("name", ["cbow", "skip-gram"])
@pytest.mark.parametrize("objective", ["strength", "polarity"])
def test_an_objective_trains_the_same_rows_as_the_corpus_does(name, objective, monkeypatch):
    words = [f"w{number}" for number in range(40)]
    options = {"lexicon": dict(zip(words, np.linspace(-1, 1, 40), strict=True)), "objective": objective}
    options |= {"relations": list(pairwise(words)), "batch_words": 100, "vector_size": 8}
    alone = trained(name, long_tailed(400), workers=1, **options)
    take_turns(monkeypatch, 1)
    together = trained(name, long_tailed(400), workers=2, **options)
    np.testing.assert_allclose(together.wv.vectors, alone.wv.vectors, atol=2e-5)


@pytest.mark.parametrize("name", MODELS)
def test_every_threads_steps_are_added_once(name, monkeypatch):
    """At a tiny rate the order of steps does not matter, so only a lost or repeated one could show."""

    def changes(workers):
        model, train = build(
            name, long_tailed(300), vector_size=8, epochs=1, alpha=1e-4, min_alpha=1e-4, batch_words=40, workers=workers
        )
        for matrix in model.network().matrices.values():
            matrix[:] = np.random.default_rng(1).normal(0, 0.3, matrix.shape)
        before = {key: matrix.copy() for key, matrix in model.network().matrices.items()}
        train()
        return np.concatenate([matrix - before[key] for key, matrix in model.network().matrices.items()])

    alone = changes(1)
    take_turns(monkeypatch, 3)
    together = changes(3)
    assert 0 < np.linalg.norm(together - alone) < 0.02 * np.linalg.norm(alone)


@pytest.mark.parametrize("name", ["cbow", "tree-and-noise", "dbow-words"])
@pytest.mark.parametrize("threads", [2, 5, 9])
def test_rows_that_settle_fast_do_not_swing(name, threads, monkeypatch):
    """With two topics, the vectors are long and lie along one line. A fixed delay raises this loss by a fifth."""
    texts, options = topics(50, 600), {"vector_size": 16, "batch_words": 60, "epochs": 8}
    alone = trained(name, texts, workers=1, **options)
    take_turns(monkeypatch, threads)
    together = trained(name, texts, workers=threads, **options)
    assert together.losses[-1]["corpus"] == pytest.approx(alone.losses[-1]["corpus"], rel=0.015)


def test_a_small_corpus_is_not_delayed(news, monkeypatch):
    alone = trained("cbow", news, workers=1, epochs=2)
    take_turns(monkeypatch, 3, epoch.UNDELAYED_TOKENS)
    np.testing.assert_array_equal(trained("cbow", news, workers=3, epochs=2).wv.vectors, alone.wv.vectors)


def test_locked_words_stay_exactly_as_they_were(monkeypatch):
    take_turns(monkeypatch, 2)
    model, train = build("cbow", topics(), batch_words=100, workers=2)
    model.wv.vectors_lockf = np.array([0, 1], dtype=np.float32)
    before = model.wv.vectors.copy()
    train()
    assert (model.wv.vectors != before).any(axis=1).tolist() == [False, True] * 10
