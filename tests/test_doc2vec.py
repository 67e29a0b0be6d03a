"""gensim's interface, its faults, and tags."""

import inspect
import subprocess
import sys

import gensim.models
import numpy as np
import pytest
from gensim.models.doc2vec import TaggedDocument, TaggedLineDocument
from toy_corpora import MODES, tagged, topics

from gensim_affect import Doc2Vec

SMALL = {"vector_size": 12, "workers": 1, "epochs": 2, "min_count": 1, "sample": 0, "lexicon": None}


def test_gensims_arguments_keep_their_positions_and_defaults():
    ours, theirs = (
        [(p.name, p.default) for p in inspect.signature(cls).parameters.values() if p.kind is not p.KEYWORD_ONLY]
        for cls in (Doc2Vec, gensim.models.Doc2Vec)
    )
    assert ours == theirs


@pytest.mark.parametrize("mode", MODES)
def test_documents_of_one_topic_come_together(mode):
    texts = topics(words_each=30, texts=100, length=60)
    model = Doc2Vec(
        tagged(texts), **SMALL | {"epochs": 15, "alpha": 0.05, "window": 3 if "ordered" in mode else 1} | MODES[mode]
    )
    is_a = np.array([text[0][0] == "a" for text in texts])
    direction = model.dv.vectors[is_a].mean(axis=0) - model.dv.vectors[~is_a].mean(axis=0)
    centre = model.dv.vectors.mean(axis=0)
    assert np.mean(((model.dv.vectors - centre) @ direction > 0) == is_a) > 0.85
    unseen = topics(words_each=30, texts=40, length=60, seed=9)
    guesses = (model.infer_vectors(unseen) - centre) @ direction > 0
    assert np.mean(guesses == [text[0][0] == "a" for text in unseen]) > 0.75


@pytest.mark.parametrize("mode", ["dm", "dbow", "concat"])
def test_tags_get_the_rows_and_starting_vectors_that_gensim_gives(mode):
    documents = [TaggedDocument(text, [2 * n, text[0]]) for n, text in enumerate(topics(texts=20))]
    ours, theirs = Doc2Vec(lexicon=None, **MODES[mode]), gensim.models.Doc2Vec(**MODES[mode])
    for model in (ours, theirs):
        model.build_vocab(documents)
    assert (ours.dv.index_to_key, ours.dv.key_to_index) == (theirs.dv.index_to_key, theirs.dv.key_to_index)
    assert np.array_equal(ours.dv.vectors, theirs.dv.vectors)
    assert ours.syn1neg.shape == theirs.syn1neg.shape
    np.testing.assert_equal(ours.dv.expandos, theirs.dv.expandos)


@pytest.mark.parametrize("mode", ["dm", "dbow", "ordered"])
def test_every_kind_of_tag_trains(mode):
    tags = [["first", "shared"], ("second", "shared"), "whole string", [-4], [10**12], np.array([10**12 + 1]), 10**13]
    documents = [TaggedDocument(text, tag) for text, tag in zip(topics(texts=7), tags, strict=True)]
    model = Doc2Vec(**SMALL, **MODES[mode])
    model.build_vocab(documents)
    assert model.dv.index_to_key == ["first", "shared", "second", "whole string", -4, 10**12, 10**12 + 1, 10**13]
    before = model.dv.vectors.copy()
    model.train([*documents, TaggedDocument(["a1"], ["unknown"])], total_examples=8, epochs=2)
    assert (model.dv.vectors != before).any(axis=1).all()


def test_dbow_alone_leaves_word_vectors_untrained(news):
    untrained = Doc2Vec(**SMALL)
    untrained.build_vocab(tagged(news))
    for dbow_words in (0, 1):
        model = Doc2Vec(tagged(news), dm=0, dbow_words=dbow_words, **SMALL | {"lexicon": "vader", "epochs": 1})
        assert np.array_equal(model.wv.vectors, untrained.wv.vectors) != dbow_words


@pytest.mark.parametrize("mode", MODES)
def test_a_file_trains_exactly_as_its_documents_do(write, mode):
    texts = [*topics(texts=30), [], [], *topics(texts=5), []]
    path = write("".join(" ".join(text) + "\n" for text in texts))
    from_file, from_lists = (
        Doc2Vec(**x, **SMALL, **MODES[mode]) for x in ({"corpus_file": path}, {"documents": tagged(texts)})
    )
    assert len(from_file.dv) == from_file.corpus_count == 38
    assert np.array_equal(from_file.dv.vectors, from_lists.dv.vectors)


def test_line_n_is_tag_n_however_uneven_the_lines(write):
    lines = ["", "a0 a1 " * 200_000, "", " ", *["b0 b1 b2"] * 3000, "", "a0 a1"]
    path = write("\n".join(lines))
    model = Doc2Vec(dm=0, **SMALL | {"workers": 3})
    model.build_vocab(corpus_file=path)
    before = model.dv.vectors.copy()
    assert model.train(corpus_file=path, total_words=409_002, epochs=2) == (818_004, 818_004)
    assert (model.dv.vectors != before).any(axis=1).tolist() == [bool(line.split()) for line in lines]
    assert len(model.dv) == len(list(TaggedLineDocument(str(path))))


def test_a_file_with_more_lines_than_tags_is_refused(write):
    model = Doc2Vec(corpus_file=write("a b\nb a\n"), **SMALL)
    with pytest.raises(ValueError, match="update=True"):
        model.train(corpus_file=write("a b\n" * 3), total_words=6, epochs=1)


@pytest.mark.parametrize("mode", ["dm", "dbow", "concat", "ngrams"])
@pytest.mark.parametrize(("old", "new"), [([0, 1], [1, 3]), (["x", "y"], ["y", "z"]), ([0, "x"], [1, "y"])])
def test_an_update_gives_new_tags_new_rows(mode, old, new):
    texts = topics(texts=2) + topics(words_each=14, texts=2, seed=1)
    documents = [TaggedDocument(text, [tag]) for text, tag in zip(texts, old + new, strict=True)]
    model = Doc2Vec(documents[:2], **SMALL, **MODES[mode])
    before = {tag: model.dv[tag].copy() for tag in old}
    model.build_vocab(documents[2:], update=True)
    assert len(model.dv.vectors) == len(model.dv) >= len({*old, *new})
    assert len(set(model.wv.index_to_key)) == len(model.wv)
    assert all(np.array_equal(model.dv[tag], vector) for tag, vector in before.items())
    before |= {tag: model.dv[tag].copy() for tag in new}
    model.train(documents[2:], total_examples=2, epochs=2)
    assert {tag for tag, vector in before.items() if not np.array_equal(model.dv[tag], vector)} == set(new)


@pytest.mark.parametrize("mode", ["dm", "dm-sum", "concat", "ordered", "dbow-words"])
@pytest.mark.parametrize("objective", ["propagate", "polarity"])
def test_locked_words_and_documents_stay(news, mode, objective):
    model = Doc2Vec(objective=objective, **SMALL | {"lexicon": "vader", "min_count": 3}, **MODES[mode])
    model.build_vocab(tagged(news[:60]))
    before = [vectors.vectors.copy() for vectors in (model.wv, model.dv)]
    model.wv.vectors_lockf, model.dv.vectors_lockf = np.arange(len(model.wv)) % 2, np.array([1, 0, 1])
    model.train(tagged(news[:60]), total_examples=60, epochs=2)
    for vectors, old in zip((model.wv, model.dv), before, strict=True):
        assert np.array_equal((vectors.vectors != old).any(axis=1), np.resize(vectors.vectors_lockf, len(old)) == 1)


def test_dm_mean_0_sums():
    mean, by_dm_mean, by_cbow_mean = (
        Doc2Vec(tagged(topics()), **SMALL, **options).dv.vectors for options in ({}, {"dm_mean": 0}, {"cbow_mean": 0})
    )
    assert np.array_equal(by_dm_mean, by_cbow_mean)
    assert not np.allclose(by_dm_mean, mean)


@pytest.mark.parametrize("mode", MODES)
def test_loss_is_reported_and_falls(mode):
    model = Doc2Vec(tagged(topics()), compute_loss=True, **SMALL, **MODES[mode])
    assert 0 < model.losses[1]["corpus"] < model.losses[0]["corpus"]
    assert model.get_latest_training_loss() > 0


def test_a_long_document_trains_to_its_end():
    document = TaggedDocument(["a", "b"] * 12_500, [0])
    model = Doc2Vec([document], **SMALL | {"workers": -1})
    assert model.train([document], total_examples=1, epochs=1) == (25_000, 25_000)


@pytest.mark.parametrize("mode", ["dm", "concat", "ngrams"])
def test_reset_from_gives_a_model_like_a_fresh_one(mode):
    documents = tagged(topics())
    fresh, model = Doc2Vec(documents, **SMALL, **MODES[mode]), Doc2Vec(**SMALL, **MODES[mode])
    model.reset_from(fresh)
    model.train(documents, total_examples=model.corpus_count, epochs=2)
    assert np.array_equal(model.dv.vectors, fresh.dv.vectors)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"dm": 0, "dm_ordered": True}, ValueError, "dm_ordered needs"),
        ({"dm_concat": 1, "dm_ordered": True}, ValueError, "dm_ordered needs"),
        ({"window": 2, "dm_ordered": True}, ValueError, "dm_ordered needs"),
        ({"ngrams": 2}, ValueError, "dm=0"),
        ({"dm": 0, "ngrams": 2, "hs": 1, "negative": 0}, ValueError, "negative above 0"),
        ({"dm": 0, "ngrams": 0}, ValueError, "from 1 to"),
        ({"cosine_scale": 6}, ValueError, "needs dm=0"),
        ({"alpha": -1}, ValueError, "alpha"),
        ({"dm_concat": 1, "dm_tag_count": 2}, ValueError, "dm_tag_count is 2, but a text has 1"),
        ({"dm": 0, "objective": "strength"}, ValueError, "dbow_words=1"),
        ({"dm_ordered": True, "objective": "strength"}, ValueError, "polarity"),
        ({"documents": topics()}, TypeError, "TaggedDocument"),
        ({"documents": iter(tagged(topics()))}, TypeError, "spent after one pass"),
        ({"alpha": 1e20}, FloatingPointError, "lower alpha"),
    ],
)
def test_what_cannot_work_says_why(options, error, message):
    with pytest.raises(error, match=message):
        Doc2Vec(**{"documents": tagged(topics())} | SMALL | options)


def test_the_ordered_model_tells_near_words_from_far_ones():
    # The last word repeats the one just before it, whatever came earlier.
    rng = np.random.default_rng(0)
    texts = [[f"w{far}", "x", "y", f"w{near}", f"after{near}"] for far, near in rng.integers(0, 4, (2000, 2))]
    model = Doc2Vec([TaggedDocument(text, [0]) for text in texts], dm_ordered=True, **SMALL | {"epochs": 5})
    assert model.syn1neg.shape[1] == 36
    assert model.predict_output_word(["w1", "x", "y", "w2"])[0][0] == "after2"
    assert model.predict_output_word(["w2", "x", "y", "w1"])[0][0] == "after1"
    assert model.predict_output_word(["x", "w1", "w2", "y"]) == model.predict_output_word(["w1", "x", "y", "w2"])


@pytest.mark.parametrize("mode", MODES)
def test_a_loaded_model_infers_and_trains_as_the_original(tmp_path, mode):
    documents = tagged(topics(texts=30))
    model = Doc2Vec(documents, **SMALL, **MODES[mode])
    model.save(tmp_path / "model", sep_limit=0)
    loaded = Doc2Vec.load(tmp_path / "model")
    for each in (model, loaded):
        each.train(documents, total_examples=30, epochs=1)
    assert np.array_equal(loaded.infer_vector(documents[0].words), model.infer_vector(documents[0].words))


def test_to_gensim_opens_without_this_package_and_comes_back(tmp_path):
    model = Doc2Vec(tagged(topics()), dm_concat=1, **SMALL)
    model.to_gensim().save(str(tmp_path / "stock"))
    program = (
        "import sys; sys.modules['gensim_affect'] = None\n"
        "from gensim.models import Doc2Vec\n"
        "print(len(Doc2Vec.load('stock').infer_vector(['a1'])))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split() == ["12"]
    loaded = Doc2Vec.load(tmp_path / "stock")
    assert (type(loaded), loaded.lexicon) == (Doc2Vec, None)
    assert np.array_equal(loaded.infer_vector(["a1"]), model.infer_vector(["a1"]))


@pytest.mark.parametrize("mode", ["ordered", "ngrams", "cosine"])
def test_to_gensim_refuses_what_gensim_cannot_represent(mode):
    with pytest.raises(ValueError, match="KeyedVectors"):
        Doc2Vec(**MODES[mode]).to_gensim()
