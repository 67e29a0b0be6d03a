from types import SimpleNamespace

import pandas as pd
import pytest
from gensim.parsing.preprocessing import STOPWORDS

from gensim_affect.lexicon.english import ENGLISH_SHARE, english_share
from gensim_affect.lexicon.relations import as_relations, related_pairs

GROUPS = [("synonym", "good", "fine"), ("antonym", "good", "bad")]
OTHER_LANGUAGES = {
    "german": "die der und nicht film sich auch eine einen nach wird sind noch werden kind gift über gut war hand",
    "french": "les des dans pour film avec plus sont cette mais nous comme grand leur aussi très être fait pain",
    "spanish": "que los para como pero película más este sobre todo entre cuando real final también años hasta",
    "chinese": "的 电影 是 非常 好 movie 我们 不",
    "item ids": " ".join(f"item_{n} B00{n}X" for n in range(50)) + " purchase",
    "numbers": " ".join(map(str, range(100))),
}


def test_the_shipped_table_relates_synonyms_and_antonyms():
    words = ["good", "bad", "table", "Happy", "glad", "unhappy", "ice_cream", "icecream"]
    pairs = {(words[a], words[b]) for a, b in related_pairs("wordnet", words)}
    one_way = {("good", "bad"), ("Happy", "glad"), ("Happy", "unhappy"), ("ice_cream", "icecream")}
    assert pairs == one_way | {(b, a) for a, b in one_way}


@pytest.mark.parametrize(
    "source",
    [
        [("good", "fine"), ["good", "bad", "Antonym"]],
        {"synonyms": [("good", "fine")], "antonyms": [("good", "bad")]},
        pd.DataFrame([("good", "fine", "synonym"), ("good", "bad", "antonym")]),
    ],
)
def test_own_pairs_in_each_form(source):
    assert as_relations(source) == GROUPS


def test_repeated_unknown_and_reflexive_pairs_are_dropped():
    relations = as_relations([("a", "b"), ("B", "a"), ("a", "a"), ("a", "z")])
    assert related_pairs(relations, ["a", "b"]).tolist() == [[0, 1], [1, 0]]


def test_a_wordnet_reader_is_asked_for_its_synsets():
    def lemma(name, *antonyms):
        return SimpleNamespace(name=lambda: name, antonyms=lambda: list(map(lemma, antonyms)))

    synsets = [[lemma("Good", "bad"), lemma("fine")], [lemma("bad", "good")]]
    reader = SimpleNamespace(all_synsets=lambda: [SimpleNamespace(lemmas=lambda s=s: s) for s in synsets])
    assert as_relations(reader) == [("antonym", "bad", "good"), ("synonym", "fine", "good")]


@pytest.mark.parametrize("source", ["WordNet3", ["ab"], [("a",)], [("a", "b", "hypernym")], {"good": ["fine"]}])
def test_other_things_are_not_relations(source):
    with pytest.raises(ValueError, match="relation"):
        as_relations(source)


@pytest.mark.parametrize(
    "change",
    [str, str.title, str.upper, lambda word: "" if word in STOPWORDS else word, lambda word: word.removesuffix("s")],
)
def test_english_stays_english_when_it_is_preprocessed(news, change):
    assert english_share(dict.fromkeys(change(word) for text in news for word in text)) > ENGLISH_SHARE + 0.1


@pytest.mark.parametrize("name", OTHER_LANGUAGES)
def test_other_vocabularies_are_not_english(name):
    assert english_share(OTHER_LANGUAGES[name].split()) < ENGLISH_SHARE - 0.1
