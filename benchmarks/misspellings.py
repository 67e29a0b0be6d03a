"""How often a misspelt polar word's nearest polar words have the opposite sign."""

import string
from collections.abc import Mapping

import numpy as np
from gensim.models.fasttext import FastTextKeyedVectors

KINDS = ("left out", "swapped", "doubled", "replaced", "inserted", "stretched")
WORDS = 1000
POLAR = 0.25


def misspelt(word: str, kind: str, random: np.random.Generator) -> str:
    at = int(random.integers(len(word) - (kind == "swapped")))
    letter = str(random.choice(list(string.ascii_lowercase)))
    middle = {
        "left out": "",
        "swapped": word[at + 1 : at + 2] + word[at],
        "doubled": word[at] * 2,
        "replaced": letter,
        "inserted": word[at] + letter,
        "stretched": word[at] * int(random.integers(3, 7)),
    }[kind]
    return word[:at] + middle + word[at + 1 + (kind == "swapped") :]


def misspelling_flips(wv: FastTextKeyedVectors, ratings: Mapping[str, float], seed: int = 0) -> dict[str, float]:
    """In percent, for 1,000 of the polar words that occur 20 times. Each is misspelt once, in one of KINDS."""
    polar = [word for word in wv.index_to_key if abs(ratings.get(word, 0)) >= POLAR and word.isalpha()]
    polar = [word for word in polar if wv.get_vecattr(word, "count") >= 20 and len(word) > 2]
    signs = np.sign([ratings[word] for word in polar])
    directions = np.array([wv.get_vector(word, norm=True) for word in polar])
    random = np.random.default_rng(seed)
    flips: dict[str, list[float]] = {kind: [] for kind in KINDS}
    for row in random.permutation(len(polar))[:WORDS]:
        typo = polar[row]
        while typo in wv.key_to_index:
            kind = str(random.choice(KINDS))
            typo = misspelt(polar[row], kind, random)
        nearest = np.argsort(-directions @ wv[typo])[:10]
        flips[kind].append(100 * np.mean(signs[nearest] != signs[row]))
    flips["all"] = [share for found in flips.values() for share in found]
    return {kind: float(np.mean(found)) for kind, found in flips.items()}
