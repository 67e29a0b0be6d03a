import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from toy_corpora import reviews, tagged

from gensim_affect import Doc2Vec, FastText, GloVe, Word2Vec

TEXTS = reviews(300)[0]
NEW = [[*text, "fresh"] for text in TEXTS if "pos1" not in text]
PLAIN = {"workers": 1, "lexicon": None, "epochs": 3}
KINDS = {
    "skip-gram": (Word2Vec, {"sg": 1}),
    "tree": (Word2Vec, {"hs": 1, "negative": 0}),
    "fasttext": (FastText, {"bucket": 5000}),
    "glove": (GloVe, {}),
    "pv-dm": (Doc2Vec, {}),
}
each_kind = pytest.mark.parametrize("name", KINDS)


@pytest.fixture(scope="module")
def given():
    return Word2Vec(TEXTS, sg=1, vector_size=12, **PLAIN).wv


def trained(name, texts=NEW, **options):
    kind, own = KINDS[name]
    return kind(texts and (tagged(texts) if kind is Doc2Vec else texts), **PLAIN | own | options)


@each_kind
def test_pretrained_vectors_rest_for_an_epoch_and_then_learn(given, name):
    class Watch(CallbackAny2Vec):
        def on_epoch_end(self, model):
            changes.append(np.abs(model.wv["pos2"] - given["pos2"]).max())

    changes = []
    model = trained(name, pretrained=given, keep_pretrained=True, callbacks=[Watch()])
    assert changes[0] < 1e-4 < changes[-1]
    assert model.wv.cosine_similarities(model.wv["pos2"], given["pos2"][None]) > 0.8
    np.testing.assert_allclose(model.wv["pos1"], given["pos1"], atol=1e-4)
    assert "fresh" in model.wv.key_to_index
    assert "pos1" not in trained(name, pretrained=given, epochs=1).wv.key_to_index


def test_a_file_serves_too_and_mistakes_are_named(given, tmp_path):
    given.save_word2vec_format(str(tmp_path / "given.bin"), binary=True)
    from_file = trained("skip-gram", pretrained=tmp_path / "given.bin")
    assert np.array_equal(from_file.wv.vectors, trained("skip-gram", pretrained=given).wv.vectors)
    with pytest.raises(ValueError, match="vector_size is 50"):
        Word2Vec(pretrained=given, vector_size=50)
    with pytest.raises(ValueError, match="no word of the vocabulary"):
        trained("skip-gram", [["unheard"] * 9], pretrained=given)


def test_subwords_carry_over():
    given = trained("fasttext", TEXTS, vector_size=12, min_n=2).wv
    for name in ("fasttext", "skip-gram"):
        model = trained(name, None, pretrained=given)
        model.build_vocab(NEW)
        np.testing.assert_allclose(model.wv["fresh"], given["fresh"], atol=1e-5)
    assert np.array_equal(trained("fasttext", pretrained=given, alpha=0, min_alpha=0).wv["unseen"], given["unseen"])


def test_dbows_documents_start_near_their_words(given):
    model = Doc2Vec(tagged(NEW), dm=0, pretrained=given, **PLAIN)
    centred = given.vectors - given.vectors.mean(axis=0)
    means = [centred[[given.key_to_index[word] for word in text if word in given]].mean(axis=0) for text in NEW]
    assert np.mean((np.array(means) * model.dv.vectors).sum(axis=1) > 0) > 0.9


@each_kind
@pytest.mark.parametrize("binary", [False, True])
def test_intersecting_locks_the_files_words(given, name, binary, tmp_path):
    path = str(tmp_path / "given")
    given.save_word2vec_format(path, binary=binary)
    model = trained(name, None, vector_size=12, lexicon={"pos2": 1, "neg2": -1})
    corpus = tagged(NEW) if name == "pv-dm" else NEW
    model.build_vocab(corpus)
    before = model.wv["fresh"].copy()
    (model if binary else model.wv).intersect_word2vec_format(path, lockf=0, binary=binary)
    model.train(corpus, total_examples=len(NEW), epochs=2)
    np.testing.assert_allclose(model.wv["pos2"], given["pos2"], atol=1e-5)
    assert not np.allclose(model.wv["fresh"], before, atol=1e-4)
