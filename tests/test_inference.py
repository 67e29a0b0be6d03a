import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from toy_corpora import MODES, tagged, topics

from gensim_affect import Doc2Vec

SMALL = {"vector_size": 11, "workers": 1, "epochs": 2}


@pytest.fixture(scope="module", params=MODES)
def model(request, news):
    return Doc2Vec(tagged(news[:100]), lexicon="vader", **SMALL, **MODES[request.param])


def test_a_texts_vector_ignores_batch_order_and_threads(model, news):
    texts = [*news[100:170], [], ["unknown"], news[0] * 50]
    alone = np.array([model.infer_vector(text) for text in texts])
    assert np.array_equal(model.infer_vectors(texts), alone)
    assert np.array_equal(model.infer_vectors(reversed(texts), workers=3), alone[::-1])
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(model.infer_vector, texts)), alone)


def test_inference_changes_nothing(model, news):
    before = pickle.dumps(model)
    model.infer_vectors(news[:20], alpha=0.1, epochs=3)
    assert pickle.dumps(model) == before


def test_a_read_only_memory_mapped_model_infers_the_same(model, news, tmp_path):
    model.save(tmp_path / "model", sep_limit=1)
    mapped = Doc2Vec.load(tmp_path / "model", mmap="r")
    assert not mapped.wv.vectors.flags.writeable
    assert np.array_equal(mapped.infer_vectors(news[:9], workers=2), model.infer_vectors(news[:9]))


def test_a_text_of_no_known_word_is_zeros(model):
    assert not model.infer_vectors([["xyzzy", "plugh"], []]).any()
    assert model.infer_vectors([]).shape == (0, 11)


def test_another_process_infers_the_same(news, tmp_path):
    model = Doc2Vec(tagged(news[:100]), **SMALL)
    model.save(tmp_path / "model")
    program = "import gensim_affect as g; print(g.Doc2Vec.load('model').infer_vector(['the', 'fire']).tobytes().hex())"
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    shown = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert shown.strip() == model.infer_vector(["the", "fire"]).tobytes().hex()


@pytest.mark.parametrize("mode", ["dm", "dbow", "ngrams", "cosine"])
def test_a_training_text_is_inferred_near_its_trained_vector(news, mode):
    model = Doc2Vec(tagged(news[:100]), **SMALL | {"epochs": 60, "vector_size": 40, "min_count": 2}, **MODES[mode])
    inferred = model.infer_vectors(news[:100])
    assert np.mean([model.dv.most_similar([vector])[0][0] == n for n, vector in enumerate(inferred)]) > 0.9


@pytest.mark.parametrize("change", ["update", "train", "replace", "setting"])
def test_inference_follows_changes_to_the_model(change):
    documents = tagged(topics())
    model = Doc2Vec(documents, dm=0, lexicon=None, **SMALL)
    before = model.infer_vector(documents[0].words)
    if change == "update":
        model.build_vocab(documents[:7], update=True)
    elif change == "train":
        model.train(documents, total_examples=len(documents), epochs=2)
    elif change == "replace":
        model.syn1neg = -model.syn1neg
    else:
        model.negative = 9
    after = model.infer_vector(documents[0].words)
    assert not np.array_equal(after, before)
    assert np.array_equal(after, pickle.loads(pickle.dumps(model)).infer_vector(documents[0].words))


def test_mistakes_are_named():
    with pytest.raises(RuntimeError, match="vocabulary"):
        Doc2Vec().infer_vector(["a1"])
    model = Doc2Vec(tagged(topics()), lexicon=None, **SMALL)
    with pytest.raises(TypeError, match="list of words"):
        model.infer_vectors(["a1", "a2"])
    with pytest.raises(ValueError, match="epochs"):
        model.infer_vector(["a1"], epochs=-1)
    with pytest.raises(FloatingPointError, match="lower alpha"):
        model.infer_vector(["a1"] * 200, alpha=1e30)
