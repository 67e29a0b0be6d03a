import pandas as pd
import pytest

from gensim_affect import Lexicon
from gensim_affect.lexicon.default import group_terms, word_lists
from gensim_affect.lexicon.published import shipped_ratings

AUTO = Lexicon.read("auto")


def test_it_holds_both_published_lexica_and_emoji():
    vader, hu_liu = Lexicon.read("vader"), Lexicon.read("hu-liu")
    assert (len(vader), len(hu_liu)) == (7506, 6786)
    assert set(vader) | set(hu_liu) <= set(AUTO)
    assert AUTO["flimsy"] < 0 < AUTO["sturdy"]  # which VADER lacks
    assert AUTO["\N{ASTONISHED FACE}"] > 0 > AUTO["\N{LYING FACE}"]  # rated by their names
    assert all(-1 <= rating <= 1 for rating in AUTO.values())


def test_no_group_of_people_is_rated():
    assert Lexicon.read("hu-liu")["disabled"] == -1
    assert {term for term in group_terms() if AUTO.get(term)} == set()
    assert AUTO["disabled"] == AUTO["mental illness"] == 0


def test_no_addition_is_listed_under_two_ratings():
    entries = pd.Series([entry for listed in word_lists("additions.txt").values() for entry in set(listed)])
    assert entries[entries.duplicated()].tolist() == []


def test_it_can_be_read_together_with_a_file(write):
    both = Lexicon.read("auto", write("zorky,0.5\nblargy,-0.5\n", "mine.csv"))
    assert (both["zorky"], both["awful"]) == (0.5, pytest.approx(AUTO["awful"]))


@pytest.mark.parametrize("mine", [{"Sick": 0.75}, pd.Series({"Sick": 0.75}), Lexicon({"Sick": 0.75, "meh": -1})])
def test_the_right_side_wins_in_any_letter_case(mine):
    before = dict(AUTO)
    joined = AUTO | mine
    assert joined.ratings_for(["sick", "awful"])[:, 0] == pytest.approx([0.75, AUTO["awful"]])
    assert dict(AUTO) == before


def test_a_dict_on_the_left_only_adds():
    joined = {"sick": 0.75, "zorky": 0.5} | AUTO
    assert (joined["sick"], joined["zorky"]) == (AUTO["sick"], 0.5)
    assert AUTO | {} == AUTO


def test_dimensions_are_joined_by_name():
    norms = Lexicon({"calm": {"valence": 0.5, "arousal": -1}, "rage": {"valence": -1, "arousal": 1}})
    joined = norms.select("valence", "arousal") | {"calm": {"arousal": -0.5}} | {"rage": -0.75}
    assert joined.ratings_for(["calm", "rage"]).tolist() == [[0.5, -0.5], [-0.75, 1]]
    assert (norms.select("arousal") | {"calm": 0}).ratings_for(["calm", "rage"]).tolist() == [[0], [1]]


def test_an_override_on_another_scale_is_refused():
    with pytest.raises(ValueError, match="outside -1 to 1"):
        AUTO | {"sick": 3}


@pytest.mark.parametrize("name", ["vader", "hu-liu"])
def test_the_quick_reading_of_a_shipped_lexicon_is_the_general_one(name):
    assert list(shipped_ratings(name).items()) == list(Lexicon.read(name).items())
