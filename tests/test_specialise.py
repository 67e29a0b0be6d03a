import numpy as np
import pytest
from gensim.models import KeyedVectors
from toy_corpora import SEEDS, reviews

from gensim_affect import Lexicon, Word2Vec, specialise

SMALL = {"vector_size": 20, "workers": 1, "sg": 1, "lexicon": None}


@pytest.fixture(scope="module")
def plain(news):
    return Word2Vec(news, min_count=2, epochs=30, **SMALL).wv


def keyed(words, vectors, dtype=np.float32):
    made = KeyedVectors(len(vectors[0]), dtype=dtype)
    made.add_vectors(words, np.array(vectors))
    return made


@pytest.mark.parametrize(("method", "size"), [("propagate", 20), ("append", 21)])
def test_the_input_is_not_changed_and_nothing_is_shared(plain, tmp_path, method, size):
    plain.save(str(tmp_path / "plain"), sep_limit=0)
    mapped = KeyedVectors.load(str(tmp_path / "plain"), mmap="r")
    result = specialise(mapped, "vader", method)
    assert (type(result), result.vector_size, result.index_to_key) == (KeyedVectors, size, plain.index_to_key)
    assert result.get_vecattr("good", "count") == plain.get_vecattr("good", "count")
    result["novel"] = np.ones(size)
    assert "novel" not in mapped
    assert np.array_equal(mapped.vectors, plain.vectors)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_vectors_without_counts_part_good_from_bad(plain, dtype):
    result = specialise(keyed([*plain.index_to_key, "zero"], [*plain.vectors, np.zeros(20)], dtype), "vader")
    assert result.similarity("good", "bad") < plain.similarity("good", "bad") - 0.05
    assert not result["zero"].any()


def test_english_relations_stay_out_of_another_language():
    words = {"topic0_1": "gift", "topic1_1": "talent"}
    wv = Word2Vec([[words.get(word, word) for word in text] for text in reviews()[0]], **SMALL).wv
    assert np.array_equal(specialise(wv, SEEDS)["gift"][:-1], wv["gift"][:-1])
    assert not np.array_equal(specialise(wv, SEEDS, relations="wordnet")["gift"][:-1], wv["gift"][:-1])


def test_append_is_the_papers():
    vectors = np.array([[3.0, 4], [1, 0], [0, -2]])
    rated = {"a": {"valence": 9, "arousal": 1, "dominance": 7}, "b": {"valence": 2, "arousal": 6, "dominance": 3}}
    lexicon = Lexicon(rated, scale=(1, 9)).select("valence", "arousal", "dominance")
    parts = vectors, np.array([[9, 1, 7], [2, 6, 3], [5, 5, 5]])
    joined = np.hstack([part / np.linalg.norm(part, axis=1, keepdims=True) for part in parts])
    result = specialise(keyed(["a", "b", "c"], vectors), lexicon, method="append")
    assert result.vectors == pytest.approx((joined - joined.mean(axis=0)) / joined.std(axis=0), abs=1e-5)


def test_append_keeps_a_lone_dimension():
    result = specialise(keyed(["a", "b", "c"], np.ones((3, 2))), {"a": 0.5, "b": -0.5}, method="append")
    assert result.vectors == pytest.approx(np.array([[0, 0, 1], [0, 0, -1], [0, 0, 0]]) * 1.5**0.5, abs=1e-5)


@pytest.mark.parametrize(
    ("vectors", "options", "message"),
    [
        ([[1, np.nan]], {}, "NaN"),
        ([[1, 2]], {"lexicon": {"gut": 1, "schlecht": -1}}, "matches no word"),
        ([[1, 2]], {"method": "retrofit"}, "method"),
        ([[1, 2]], {"affect_weight": -1}, "affect_weight"),
        ([[1, 2]], {"method": "append", "affect_weight": 2}, "takes neither"),
    ],
)
def test_what_cannot_be_specialised(vectors, options, message):
    with pytest.raises(ValueError, match=message):
        specialise(keyed(["good"], vectors), **options)
