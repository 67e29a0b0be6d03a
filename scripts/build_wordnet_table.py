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

from gensim_affect.lexicon.wordnet import PARTS, TABLE

NEGATIONS = {"not", "no", "nor", "never", "without", "lack", "lacking", "free", "devoid", "absence"}
IRREGULAR_FILES = ("verb.exc", "adj.exc", "noun.exc", "adv.exc")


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
    parts = np.zeros(len(words), dtype=np.uint8)
    is_name = np.ones(len(words), dtype=bool)
    rows = {name: set() for name in ("members", "definitions", "similar", "broader", "antonyms", "derived")}
    for synset, sense in senses.items():
        part = synset.pos().replace("s", "a")
        for lemma in synset.lemmas():
            word = numbers[lemma.name().lower()]
            rank = wordnet.synsets(lemma.name(), part).index(synset)
            parts[word] |= PARTS[part]
            is_name[word] &= not lemma.name().islower()
            rows["members"].add((sense, word, rank))
            rows["antonyms"] |= {(word, numbers[other.name().lower()], rank) for other in lemma.antonyms()}
            derived = lemma.derivationally_related_forms() + lemma.pertainyms()
            rows["derived"] |= {(word, numbers[other.name().lower()], rank) for other in derived}
        rows["definitions"] |= {(sense, *signed) for signed in signed_words(synset.definition(), numbers)}
        similar = synset.similar_tos() + synset.also_sees() + synset.verb_groups()
        rows["similar"] |= {tuple(sorted((sense, senses[other]))) for other in similar}
        rows["broader"] |= {(sense, senses[other]) for other in synset.hypernyms()}
    irregular = [line.strip() for name in IRREGULAR_FILES for line in wordnet.open(name).read().splitlines()]

    path = Path(__file__).resolve().parents[1] / "gensim_affect/lexicon" / TABLE
    arrays = {name: np.array(sorted(found), dtype=np.int32).T.copy() for name, found in rows.items()}
    texts = {"words": words, "irregular": irregular}
    packed = {name: np.frombuffer("\n".join(lines).encode(), np.uint8) for name, lines in texts.items()}
    np.savez_compressed(path, parts=parts, is_name=is_name, **arrays, **packed)
    path.with_name("WORDNET_LICENSE").write_text(wordnet.license(), encoding="utf-8")


if __name__ == "__main__":
    main()
