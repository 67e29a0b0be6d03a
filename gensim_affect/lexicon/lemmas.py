"""English lemmas, by the rules of WordNet's morphy and its counts of tagged words."""

import re
from collections.abc import Hashable, Iterator, Set
from itertools import islice, product

from .matching import plain_form
from .neutral import function_words
from .wordnet import ADJECTIVE, NOUN, PARTS, VERB, WordNet

# An ending, what the lemma has in its place, and the part of speech that inflects so.
RULES = (
    ("'s", "", NOUN),
    ("men", "man", NOUN),
    *(("s", "", part) for part in (NOUN, VERB)),
    *((stem_end + "es", stem_end, part) for stem_end in ("s", "x", "z", "ch", "sh", "o") for part in (NOUN, VERB)),
    *(("ies", "y", part) for part in (NOUN, VERB)),
    *((ending, stem_end, VERB) for ending in ("ed", "ing") for stem_end in ("e", "")),
    *((ending, stem_end, ADJECTIVE) for ending in ("er", "est") for stem_end in ("e", "")),
)
ENDINGS = tuple({ending for ending, _, _ in RULES})
RULES_BY_LAST_LETTERS = {
    letters: [rule for rule in RULES if letters.endswith(rule[0][-2:])] for letters in {one[-2:] for one in ENDINGS}
}
SHORTEST_LEMMA = 3
STRETCH = re.compile(r"([^\W\d])\1\1+")
MOST_READINGS = 16  # of a stretched word
# Roughly the share of a lemma's uses that one inflected form has, for each of PARTS. Its bare form has BASE_SHARE.
FORM_SHARES = (0.25, 0.25, 0.03, 0.03)
BASE_SHARE = 0.6


def lemma_of(word: Hashable, wordnet: WordNet) -> str | None:
    """The likeliest word that this one inflects or stretches, or None if it is a word of its own, as "ground" is."""
    form = plain_form(word)
    if not isinstance(form, str) or form in function_words():
        return None
    if form not in wordnet.numbers and STRETCH.search(form):
        return next((reading for reading in unstretched(form) if _is_common_word(reading, wordnet)), None)
    if not (form.endswith(ENDINGS) or form in wordnet.irregular):
        return None
    readings = [
        (FORM_SHARES[part] * wordnet.count(lemma, part), lemma, part) for lemma, part in _readings(form, wordnet)
    ]
    if not readings:
        return None
    likelihood, lemma, part = max(readings)
    # WordNet lists "worse" and "bored" as adjectives too, but they mean what their lemmas do.
    is_same_word = part != NOUN and (part == VERB or form in wordnet.irregular)
    rivals = [NOUN, VERB] if is_same_word else range(len(PARTS))
    own_likelihood = BASE_SHARE * sum(wordnet.count(form, rival) for rival in rivals)
    return lemma if likelihood > own_likelihood else None


def unstretched(word: str) -> list[str]:
    """What "goooood" may stand for, longest first: each stretched letter twice, or once."""
    parts = STRETCH.split(word)  # the stretched letters are the odd parts
    choices = [(part * 2, part) if at % 2 else (part,) for at, part in enumerate(parts)]
    return list(map("".join, islice(product(*choices), MOST_READINGS)))


def _is_common_word(word: str, wordnet: WordNet) -> bool:
    return len(word) >= SHORTEST_LEMMA and wordnet.name_percent(word) not in (None, 100)


def possible_inflections(lemmas: Set[str], wordnet: WordNet) -> set[str]:
    """Every word whose lemma may be one of these, among much that is no word. It saves most calls of `lemma_of`."""
    forms = {form for form, lines in wordnet.irregular.items() if not lemmas.isdisjoint(lines.split())}
    for ending, stem_end in {rule[:2] for rule in RULES}:
        forms.update(lemma.removesuffix(stem_end) + ending for lemma in lemmas if lemma.endswith(stem_end))
    return forms


def _readings(form: str, wordnet: WordNet) -> Iterator[tuple[str, int]]:
    """Each lemma and part of speech that the form may be an inflection of."""
    irregular = wordnet.irregular_lemmas(form) if form in wordnet.irregular else []
    for lemma, part in irregular:
        if lemma != form:
            yield lemma, part
    if not form.endswith(ENDINGS) or form.endswith("ss"):
        return
    for ending, stem_end, part in RULES_BY_LAST_LETTERS.get(form[-2:]) or RULES_BY_LAST_LETTERS["s"]:
        if not form.endswith(ending) or (irregular and any(part == listed for _, listed in irregular)):
            continue
        lemma = form.removesuffix(ending) + stem_end
        if len(lemma) < SHORTEST_LEMMA or not wordnet.count(lemma, part):
            continue
        # "Rob" gives "robbed", so "robed" is a form of "robe" however common robbing is.
        is_doubling = not stem_end and ending[0] in "ei" and _doubles(lemma, wordnet)
        if not (is_doubling and wordnet.count(lemma + "e", part)):
            yield lemma, part


def _doubles(lemma: str, wordnet: WordNet) -> bool:
    return any(lemma + lemma[-1] + ending in wordnet.irregular for ending in ("ing", "er"))
