import gzip
import itertools
import os
import threading
from collections import Counter

import dask.bag
import dask.dataframe
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from gensim.models.callbacks import CallbackAny2Vec
from hypothesis import given
from hypothesis import strategies as st
from toy_corpora import NEGATIVE, POSITIVE, SEEDS, reviews, tagged

from gensim_affect import Doc2Vec, FastText, GloVe, TextRater, Word2Vec
from gensim_affect.dask import corpus, dsgd, fit, infer_vectors, merging, rounds, shard, shuffling
from gensim_affect.dask.cluster import Cluster
from gensim_affect.glove.counting import Budget

TEXTS = reviews(2000)[0]
SMALL = {"vector_size": 12, "epochs": 2, "workers": 1, "lexicon": SEEDS, "compute_loss": True}
RELATIONS = [("pos0", "pos1"), ("neg0", "neg1")]


@pytest.fixture(scope="module")
def client():
    with (
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}),  # or a second kill may be for good
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, lines = tmp_path_factory.mktemp("corpus"), [" ".join(text).encode() for text in TEXTS]
    (folder / "a[1].txt").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(lines[:1500]))
    (folder / "b.txt").write_bytes(b"")
    (folder / "c.txt.gz").write_bytes(gzip.compress(b"\n\n".join(lines[1500:])))
    return sorted(folder.iterdir())


def sign_accuracy(model):
    ratings = model.rate_words().valence
    return np.mean([*(ratings[POSITIVE[10:]] > 0), *(ratings[NEGATIVE[10:]] < 0)])


@pytest.mark.parametrize(
    ("kind", "options", "shards"),
    [
        (Word2Vec, {"sg": 1, "sample": 0}, None),
        (Word2Vec, {"sg": 1, "hs": 1, "negative": 0, "sample": 0}, 3),
        (Word2Vec, {"sample": 0, "epochs": 5, "objective": "strength", "relations": RELATIONS}, 4),
        (GloVe, {"epochs": 8}, None),
        (GloVe, {"epochs": 8, "objective": "polarity"}, 3),
    ],
)
def test_a_cluster_learns_what_one_machine_does(client, files, kind, options, shards):
    local, model = kind(TEXTS, **SMALL | options), fit(kind(**SMALL | options), files, client, shards=shards)
    assert model.wv.index_to_key == local.wv.index_to_key
    assert np.array_equal(model.wv.expandos["count"], local.wv.expandos["count"])
    assert (model.corpus_count, model.corpus_total_words, model.train_count) == (2000, 48_000, 1)
    assert model.losses[-1].keys() == local.losses[-1].keys()
    assert model.losses[-1]["corpus"] == pytest.approx(local.losses[-1]["corpus"], rel=0.2)  # tiny models lag
    assert sign_accuracy(model) >= sign_accuracy(local) - 0.1


def test_one_shard_is_one_machine(client, files):
    options = SMALL | {"lexicon": None}
    model = fit(Word2Vec(**options), str(files[0].parent / "*"), client, shards=1)
    assert model.wv.vectors == pytest.approx(Word2Vec(TEXTS, **options).wv.vectors, abs=1e-3)


def test_glove_trains_on_each_cell_of_the_local_matrix_once(client, files):
    """With no learning, the loss sums over the cells whatever their order."""
    options = SMALL | {"epochs": 1, "alpha": 0, "lexicon": None}
    model = GloVe(**options)
    model.build_vocab(TEXTS)
    model.biases[:, :, 1] = 1e30  # AdaGrad's sums, so that the biases stay too
    pairs = {frozenset(pair) for text in TEXTS for gap in range(1, 11) for pair in zip(text, text[gap:], strict=False)}
    backend = dsgd.DSGD(model.word_counts(), 10, Budget.of(100), Cluster(client, 3), corpus.parts_of(files, 3))
    assert backend.cell_count == len(pairs)
    on_cluster = fit(model, files, client, shards=3).losses[0]["corpus"]
    model.train(TEXTS)
    assert on_cluster == pytest.approx(model.losses[1]["corpus"], rel=0.01)


@pytest.mark.parametrize(
    "options", [{"dm": 0, "ngrams": 2}, {"dm_concat": 1, "window": 2}, {"dm_ordered": True}, {"hs": 1}], ids=str
)
def test_documents_train_as_on_one_machine(client, files, write, options):
    whole = files[0].read_bytes() + b"\n" + gzip.decompress(files[2].read_bytes())
    options = SMALL | {"sample": 0} | options
    local = Doc2Vec(corpus_file=write(whole), **options)
    model = fit(Doc2Vec(**options), files, client, shards=3)
    assert (len(model.dv), model.ngram_counts.tolist()) == (len(local.dv), local.ngram_counts.tolist())
    assert np.array_equal(model.tag_scores.scores, local.tag_scores.scores, equal_nan=True)
    assert model.losses[-1]["corpus"] < local.losses[0]["corpus"]  # a tiny model lags by up to an epoch
    is_blank = np.isnan(local.tag_scores.scores[:, 0])
    assert ((model.dv.vectors == local.dv.vectors).all(axis=1) == is_blank).all()


@pytest.mark.parametrize("most_mixed", [2, 16])
def test_documents_are_shuffled_and_keep_their_rows_and_locks(client, write, monkeypatch, most_mixed):
    monkeypatch.setattr(shuffling, "MOST_MIXED_PARTS", most_mixed)
    texts = [[] if row % 100 == 3 else text for row, text in enumerate(TEXTS[:800])]
    model = Doc2Vec(dm=0, vector_size=12, epochs=2, lexicon=None)
    model.build_vocab(corpus_file=(path := write("\n".join(map(" ".join, texts)).encode())))
    model.dv.vectors_lockf = (np.arange(800) != 5).astype(np.float32)
    before = model.dv.vectors.copy()
    fit(model, path, client, shards=3)
    assert np.flatnonzero((model.dv.vectors == before).all(axis=1)).tolist() == sorted([5, *range(3, 800, 100)])

    cluster = Cluster(client, 4)
    encoded = corpus.EncodedCorpus.read(cluster, corpus.parts_of(path, 4), model.wv.index_to_key, tag_lines=True)
    mixed, origins = shuffling.shuffled(cluster, encoded, seed=1)
    for part, first_line in zip(client.gather(mixed.parts), mixed.first_lines, strict=False):
        rows = origins[first_line + part.lines]
        assert 0.3 < np.mean(rows < 400) < 0.7
        assert [model.wv.index_to_key[token] for token in part.tokens] == [word for row in rows for word in texts[row]]


def test_a_rater_rates_a_dask_column(client):
    column = pd.Series(["Lovely", None, "It broke.", "A box"] * 3, index=range(5, 17), name="review")
    rater = TextRater().fit(column)
    rated = rater.rate(dask.dataframe.from_pandas(column, npartitions=3)).compute()
    pd.testing.assert_frame_equal(rated, rater.rate(column), check_dtype=False)


@pytest.mark.parametrize("kind", [Word2Vec, Doc2Vec, GloVe])
def test_a_killed_worker_changes_nothing(client, files, kind):
    class Kill(CallbackAny2Vec):
        def on_epoch_begin(self, model):
            if len(model.losses) == 1:
                self.victim = max(client.run(os.getpid).values())
                threading.Timer(0.15, os.kill, [self.victim, 9]).start()

    client.wait_for_workers(2, timeout=60)
    options = SMALL | {"epochs": 4}
    expected = fit(kind(**options), files, client, shards=2)
    model = fit(kind(**options), files, client, shards=2, callbacks=[kill := Kill()])
    assert np.array_equal(model.wv.vectors, expected.wv.vectors)
    assert model.losses == expected.losses
    assert kind is not Doc2Vec or np.array_equal(model.dv.vectors, expected.dv.vectors)
    client.wait_for_workers(2, timeout=60)
    assert kill.victim not in client.run(os.getpid).values()


@pytest.mark.parametrize("kind", [Word2Vec, GloVe])
def test_a_checkpoint_resumes_and_locked_words_stay(client, files, tmp_path, monkeypatch, kind):
    class Stop(CallbackAny2Vec):
        def on_epoch_end(self, model):
            raise KeyboardInterrupt

    def built(**options):
        (model := kind(**SMALL, **options)).build_vocab(TEXTS)
        model.wv.vectors_lockf = (np.arange(200) != 7).astype(np.float32)
        return model

    expected = fit(built(), files, client, shards=2)
    monkeypatch.setattr(rounds, "ROUNDS_BETWEEN_COPIES", 3)
    with pytest.raises(KeyboardInterrupt):
        fit(built(checkpoint=tmp_path / "run"), files, client, shards=2, callbacks=[Stop()])
    assert np.array_equal(fit(kind.load(tmp_path / "run"), files, client, shards=2).wv.vectors, expected.wv.vectors)
    assert np.array_equal(expected.wv.vectors[7], built().wv.vectors[7])


@pytest.mark.parametrize("options", [{}, {"dm": 0, "ngrams": 2}], ids=str)
def test_inference_equals_local_inference(client, options):
    model, texts = Doc2Vec(tagged(TEXTS[:300]), **SMALL | options), [*TEXTS[300:340], [], ["unknown"]]
    bag = dask.bag.from_sequence(texts, npartitions=5).filter(lambda text: text not in TEXTS[300:320])
    vectors = infer_vectors(model, bag)
    assert vectors.shape == (22, 12)
    assert np.array_equal(vectors.compute(), model.infer_vectors(texts[20:]))


def test_a_mistake_says_why(client, files, write):
    for model, source, error, message in [
        (FastText(), files, TypeError, "does not train FastText"),
        (Doc2Vec(tagged(TEXTS[:99]), **SMALL), files, ValueError, "other tags"),
        (Word2Vec(), TEXTS, TypeError, "not texts"),
        (Word2Vec(), files[0].parent / "*.csv", FileNotFoundError, "no file matches"),
        (Word2Vec(), files[1], ValueError, "vocabulary is empty"),
        (Word2Vec(), write(b"caf\xe9 noir"), ValueError, r"file\.txt must be saved as UTF-8"),
        (Word2Vec(alpha=1e9, **SMALL), files, FloatingPointError, "diverged"),
    ]:
        with pytest.raises(error, match=message):
            fit(model, source, client)


@given(st.text("ab \r\n", max_size=40), st.integers(1, 12))
def test_parts_hold_each_line_once(tmp_path_factory, text, shards):
    (path := tmp_path_factory.mktemp("parts") / "text").write_bytes(text.encode())
    found = []
    for part in corpus.parts_of(path, shards):
        with part.open() as file:
            found += file.read().decode().splitlines(keepends=True)
    assert found == text.splitlines(keepends=True)


@pytest.mark.parametrize("buckets", [2, 4, 6, 16])
def test_every_pair_of_buckets_meets_once_and_none_twice_in_a_round(buckets):
    found = dsgd.tournament(buckets)
    assert all(sorted(itertools.chain(*pairs)) == list(range(buckets)) for pairs in found)
    met = Counter(tuple(sorted(pair)) for pairs in found for pair in pairs)
    assert met == Counter(itertools.combinations(range(buckets), 2))


def test_only_changed_rows_are_sent():
    before = np.ones((5, 2), np.float32)
    after = before + np.float32([[0, 0], [1, 2], [0, 0], [0, 0], [0, 3]])
    change = merging.change_between(before, after.copy())
    assert change.rows.tolist() == [1, 4]
    assert np.array_equal(merging.changed(before, change), after)


def test_a_worker_merges_only_its_share_of_the_rows():
    rng = np.random.default_rng(0)
    curvature = merging.Curvature(rng.random(50, np.float32), np.eye(3, dtype=np.float32))
    changes = [merging.Change(np.arange(first, 50), rng.random((50 - first, 3), np.float32)) for first in range(4)]
    trained = [shard.Trained(None, {"input": (change, curvature)}, None) for change in changes]
    received = [[shard.share_of(one, share, 4) for one in trained] for share in range(4)]
    assert max(sum(len(results["input"][0].rows) for results in some) for some in received) <= 50
    merged = [shard.merge_share(some, share, 4) for share, some in enumerate(received)]
    whole = merging.merge([one.results["input"] for one in trained])
    assert shard.with_changes({"input": np.zeros((50, 3))}, merged)["input"] == pytest.approx(whole.steps)


def test_a_merge_lands_near_where_shards_in_turn_would():
    """Gradient flow on a quadratic, for which that is known exactly: from rare rows to common, soft axes to stiff."""
    rng, shards = np.random.default_rng(0), 8
    axes, curvatures = np.linalg.qr(rng.normal(size=(3, 3)))[0], np.array([0.01, 1, 100])
    exposures = np.logspace(-5, 4, 20)
    alone, in_turn = (1 - np.exp(-turns * np.outer(exposures, curvatures)) for turns in (1, shards))
    curvature = merging.Curvature(np.float32(exposures), np.float32(axes * curvatures @ axes.T))
    merged = merging.merge([(merging.Change(np.arange(20), np.float32(alone @ axes.T)), curvature)] * shards)
    assert merged.steps @ axes == pytest.approx(in_turn, rel=0.25)
