"""The default English lexicon, and the shipped word lists that it is made from."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import product

# Both were chosen on the training rows of ten sets of labelled texts; see docs/methods.rst.
LISTED_RATING = 0.35  # of a word in Hu & Liu's lists, which give only signs
AMBIGUOUS_SHARE = 0.2  # of its rating that a word keeps if its commonest sense carries no feeling


def word_lists(name: str) -> dict[str, list[str]]:
    """The entries under each heading of a shipped list. In a phrase, "a/b" stands for either word."""
    lists: dict[str, list[str]] = {}
    for line in (files(__package__) / "data" / name).read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"\[(.+)\]", line):
            entries = lists[heading[1]] = []
        elif line and not line.startswith("#"):
            for entry in line.split(", "):
                choices = [word.split("/") for word in entry.split()]
                entries += map(" ".join, product(*choices))
    return lists


@cache
def group_terms() -> frozenset[str]:
    """Words and phrases that name a group of people, with their plurals and possessives."""
    terms = [term for listed in word_lists("groups.txt").values() for term in listed]
    plurals = [term + "s" for term in terms if not term.endswith("s")]
    possessives = [term + "'s" for term in terms if " " not in term]
    return frozenset(terms + plurals + possessives)


def default_ratings(vader: Mapping[str, float], hu_liu: Mapping[str, float]) -> dict[str, float]:
    """The mean of VADER's and Hu & Liu's ratings, with emoji and the model-labelled lists laid over it."""
    ratings = _mean_ratings(vader, hu_liu)
    for word in word_lists("ambiguous.txt")["ambiguous"]:
        ratings[word] *= AMBIGUOUS_SHARE
    ratings |= _listed_ratings("additions.txt")
    # A phrase needs an entry of its own, or its words would be rated: "mentally ill".
    phrases = [term for term in group_terms() if " " in term]
    ratings.update(dict.fromkeys(sorted([*phrases, *group_terms() & ratings.keys()]), 0.0))
    return _emoji_ratings({word: ratings[word] for word in vader}) | ratings


def default_connotations(vader: Mapping[str, float], hu_liu: Mapping[str, float]) -> dict[str, float]:
    """Ratings of words in themselves, where those differ from what the words tell about a text."""
    ratings = _mean_ratings(vader, hu_liu)
    ambiguous = {word: ratings[word] for word in word_lists("ambiguous.txt")["ambiguous"] if word not in group_terms()}
    return ambiguous | _listed_ratings("connotations.txt")


def _mean_ratings(vader: Mapping[str, float], hu_liu: Mapping[str, float]) -> dict[str, float]:
    ratings = dict(vader)
    for word, sign in hu_liu.items():
        listed = LISTED_RATING * sign
        ratings[word] = (vader.get(word, listed) + listed) / 2
    return ratings


def _listed_ratings(name: str) -> dict[str, float]:
    return {entry: float(rating) for rating, entries in word_lists(name).items() for entry in entries}


def _emoji_ratings(ratings: Mapping[str, float]) -> dict[str, float]:
    """As in VADER, an emoji is rated by the words of its name. Sequences, such as flags, are left out."""
    lines = (files("vaderSentiment") / "emoji_utf8_lexicon.txt").read_text(encoding="utf-8").splitlines()
    emoji_ratings = {}
    for line in lines:
        emoji, name = line.split("\t")
        total = sum(ratings.get(word, 0) for word in name.split())
        if "face" not in name:
            total *= AMBIGUOUS_SHARE  # "alarm clock", "game die"
        if len(emoji) == 1 and total:
            emoji_ratings[emoji] = max(-1.0, min(total, 1.0))
    return emoji_ratings
