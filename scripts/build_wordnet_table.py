"""Rebuild the shipped table of WordNet 3.0. `gensim_affect.lexicon.wordnet.WordNet` describes its arrays.

python -m nltk.downloader wordnet
python scripts/build_wordnet_table.py
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.parsing.preprocessing import STOPWORDS
from nltk.corpus import wordnet
from nltk.corpus.reader.wordnet import Synset

from gensim_affect.lexicon.wordnet import PARTS, TABLE

NEGATIONS = {"not", "no", "nor", "never", "without", "lack", "lacking", "free", "devoid", "absence"}
IRREGULAR_FILES = {"v": "verb.exc", "a": "adj.exc", "n": "noun.exc", "r": "adv.exc"}
# A word is a term for a group if its commonest use is one of these senses, or lies below one.
GROUP_SENSES = [
    "religious_person.n.01",
    "nonreligious_person.n.01",
    "spiritual_leader.n.01",
    "place_of_worship.n.01",
    "religion.n.01",
    "religion.n.02",
    "sacred_text.n.01",
    "inhabitant.n.01",
    "native.n.01",
    "national.n.01",
    "person_of_color.n.01",
    "migrant.n.01",
    "foreigner.n.01",
    "ethnic_group.n.01",
    "race.n.03",
    "handicapped_person.n.01",
    "homosexual.n.01",
]


def is_group(word: str, roots: set[Synset]) -> bool:
    senses = wordnet.lemmas(word)
    commonest = max(senses, key=lambda lemma: lemma.count()).synset()
    return any(roots.intersection(path) for path in commonest.hypernym_paths())


def signed_words(definition: str, numbers: dict[str, int]) -> Iterator[tuple[int, int]]:
    """The definition's content words as lemmas, with -1 from a negation to the end of its clause."""
    for clause in definition.lower().split(";"):
        sign = 1
        for word in re.findall("[a-z]+", clause):
            if word in NEGATIONS:
                sign = -1
            elif word not in STOPWORDS and (lemma := word if word in numbers else wordnet.morphy(word)) in numbers:
                yield numbers[lemma], sign


def main() -> None:
    if wordnet.get_version() != "3.0":
        raise SystemExit(f"the shipped licence is WordNet 3.0's, but NLTK has {wordnet.get_version()}")
    senses = {synset: number for number, synset in enumerate(wordnet.all_synsets())}
    # Numbered as first met, so that the columns rise slowly and compress well.
    words = list(dict.fromkeys(name.lower() for synset in senses for name in synset.lemma_names()))
    numbers = {word: number for number, word in enumerate(words)}
    # A sense that the tagged corpus lacks counts 1 / (1 + rank), in hundredths.
    counts = np.zeros((len(PARTS), len(words)), dtype=np.int32)
    name_counts = np.zeros(len(words), dtype=np.int32)
    rows = {name: set() for name in ("members", "definitions", "similar", "broader", "antonyms", "derived")}
    for synset, sense in senses.items():
        part = synset.pos().replace("s", "a")
        for lemma in synset.lemmas():
            word = numbers[lemma.name().lower()]
            rank = wordnet.synsets(lemma.name(), part).index(synset)
            count = 100 * lemma.count() + 100 // (1 + rank)
            counts[PARTS.index(part), word] += count
            name_counts[word] += count * (not lemma.name().islower())
            rows["members"].add((sense, word, rank))
            rows["antonyms"] |= {(word, numbers[other.name().lower()], rank) for other in lemma.antonyms()}
            derived = lemma.derivationally_related_forms() + lemma.pertainyms()
            rows["derived"] |= {(word, numbers[other.name().lower()], rank) for other in derived}
        rows["definitions"] |= {(sense, *signed) for signed in signed_words(synset.definition(), numbers)}
        similar = synset.similar_tos() + synset.also_sees() + synset.verb_groups()
        rows["similar"] |= {tuple(sorted((sense, senses[other]))) for other in similar}
        rows["broader"] |= {(sense, senses[other]) for other in synset.hypernyms()}
    irregular = [
        f"{PARTS.index(part)} {line.strip()}"
        for part, name in IRREGULAR_FILES.items()
        for line in wordnet.open(name).read().splitlines()
    ]
    roots = set(map(wordnet.synset, GROUP_SENSES))
    groups = np.array([is_group(word, roots) for word in words])
    totals = counts.sum(axis=0)
    name_percents = np.where(name_counts == totals, 100, np.ceil(99 * name_counts / totals)).astype(np.uint8)

    path = Path(__file__).resolve().parents[1] / "gensim_affect/lexicon" / TABLE
    arrays = {name: np.array(sorted(found), dtype=np.int32).T.copy() for name, found in rows.items()}
    texts = {"words": words, "irregular": irregular}
    packed = {name: np.frombuffer("\n".join(lines).encode(), np.uint8) for name, lines in texts.items()}
    np.savez_compressed(path, counts=counts, name_percents=name_percents, is_group=groups, **arrays, **packed)
    path.with_name("WORDNET_LICENSE").write_text(wordnet.license(), encoding="utf-8")


if __name__ == "__main__":
    main()
