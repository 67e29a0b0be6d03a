import math
import pickle

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import Lexicon

FRAME = pd.DataFrame({"Word": ["calm", "rage"], "Arousal": [1, 9], "Valence": [7, 2], "Dominance": [5, None]})


@pytest.mark.parametrize(
    ("scores", "scale", "expected"),
    [
        ([0.5, -0.25], None, [0.5, -0.25]),
        ([2, -4], None, [0.5, -1]),
        ([-1, -2], None, [-0.5, -1]),
        ([2, -1], (-4, 4), [0.5, -0.25]),
        ([9, 3], (1, 9), [1, -0.5]),
        ([0.5, 0], (0, 1), [0, -1]),
    ],
)
def test_scores_are_centred_and_scaled(scores, scale, expected):
    assert list(Lexicon(dict(zip("ab", scores, strict=True)), scale=scale).values()) == expected


@given(st.dictionaries(st.text(min_size=1), st.floats(-1e9, 1e9), max_size=9))
def test_any_signed_scores_keep_their_signs_within_one(scores):
    scores["negative"] = -0.5
    lexicon = Lexicon(scores | {f"largest {sign}": sign * 2e9 for sign in (-1, 1)})
    assert all(-1 <= lexicon[word] <= 1 and lexicon[word] * score >= 0 for word, score in scores.items())
    assert Lexicon(lexicon) == lexicon == pickle.loads(pickle.dumps(lexicon))


@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        ({"a": 1, "b": 9}, {}, r"neutral point.*scale="),
        ({"a": {"valence": -1, "arousal": 0.5}}, {}, "no arousal score is negative"),
        ({"a": 10}, {"scale": (1, 9)}, "word 'a'.*10 is outside 1 to 9"),
        ({"a": "high", "b": -1}, {}, "word 'a'.*'high' is not a number"),
        ({"a": math.inf, "b": -1}, {}, "not a number"),
        ({"a": 1}, {"scale": (9, 1)}, "low below high"),
        ({}, {}, "rates no word"),
    ],
)
def test_unusable_scores_are_explained(scores, options, message):
    with pytest.raises(ValueError, match=message):
        Lexicon(scores, **options)


def test_a_lexicon_is_a_read_only_copy():
    scores = {"good": 1, "bad": -1, "unrated": math.nan}
    lexicon = Lexicon(scores)
    scores["good"] = 0
    assert lexicon == {"good": 1, "bad": -1}
    with pytest.raises(TypeError):
        lexicon["good"] = 0


@pytest.mark.parametrize(
    "source",
    [
        FRAME,
        FRAME.set_index("Word"),
        FRAME.set_index("Word").rename_axis(None),
        FRAME.rename(columns={"Word": "palabra"}).set_axis([7, 3]),
        FRAME.convert_dtypes(),
        FRAME.set_index("Word").to_dict("index"),
    ],
)
def test_several_dimensions_from_frames_and_dicts(source):
    lexicon = Lexicon(source, scale=(1, 9))
    assert lexicon.dimensions == ("valence", "arousal", "dominance")
    assert lexicon == {"calm": 0.5, "rage": -0.75}
    assert lexicon.select("arousal") == {"calm": -1, "rage": 1}
    assert lexicon.select("dominance") == {"calm": 0}


@pytest.mark.parametrize(("name", "dimension"), [(None, "valence"), ("points", "valence"), ("arousal", "arousal")])
def test_a_lone_dimension_is_valence_unless_named_otherwise(name, dimension):
    lexicon = Lexicon(pd.Series({"up": 1, "down": -1}, name=name))
    assert lexicon.dimensions == lexicon.trained_dimensions == (dimension,)


def test_training_uses_valence_unless_others_are_selected():
    lexicon = Lexicon(FRAME, scale={"valence": (1, 9), "arousal": (1, 9)}, columns=["arousal", "valence"])
    assert lexicon.ratings_for(["rage"]).tolist() == [[-0.75]]
    assert lexicon.select("arousal", "valence").ratings_for(["rage"]).tolist() == [[1, -0.75]]
    with pytest.raises(ValueError, match="arousal, valence"):
        lexicon.select("joy")


def test_words_match_exactly_or_else_in_plain_form():
    lexicon = Lexicon({"AIDS": -1, "aids": 0.5, "TRUE": 0.75, "ice cream": 1, "caf\xe9": 0.25})
    words = ["AIDS", "aids", "Aids", "true", "Ice_cream", "cafe\u0301", "other", 7]
    np.testing.assert_equal(lexicon.ratings_for(words)[:, 0], [-1, 0.5, 0.5, 0.75, 1, 0.25, np.nan, np.nan])


def test_coverage_counts_words_and_tokens():
    lexicon, vectors = Lexicon({"good": 1, "bad": -1, "absent": -1}), KeyedVectors(2)
    vectors.add_vectors(["the", "good", "Good", "bad"], np.ones((4, 2)))
    assert lexicon.coverage(vectors).words == 2
    assert math.isnan(lexicon.coverage(vectors).token_share)
    vectors.expandos["count"] = np.array([60, 20, 5, 15])
    assert lexicon.coverage(vectors) == (2, 0.4)
