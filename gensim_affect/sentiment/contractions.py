"""The ways in which English writes a negation, so that "could not be happier" is rated as "couldn't be happier" is."""

from collections.abc import Iterator

REGULAR = "are could did do does had has have is must need should was were would"
SPELT_OUT = {f"{verb}n't": [f"{verb} not"] for verb in REGULAR.split()}
SPELT_OUT |= {"can't": ["can not", "cannot"], "won't": ["will not"]}
CONTRACTED = {full: short for short, forms in SPELT_OUT.items() for full in forms}
# What tokenisers leave of the ending, and of "don;t" and "don?t".
ENDINGS = ("n t", " n't", " n t", "n , t", "n ? t")


def misspellings(word: str) -> list[str]:
    """A contraction without its apostrophe, and with it a letter early."""
    return [word.replace("n't", ending) for ending in ("nt", "'nt")] if word.endswith("n't") else []


def other_spellings(words: list[str]) -> Iterator[list[str]]:
    """The tokens of each way to write a phrase's negation, if it has one."""
    for phrase in _contracted(words):
        yield phrase.split()
        for ending in ENDINGS:
            yield phrase.replace("n't", ending).split()
        for short in SPELT_OUT.keys() & phrase.split():
            for full in SPELT_OUT[short]:
                yield phrase.replace(short, full).split()


def _contracted(words: list[str]) -> list[str]:
    """The phrase with contractions. One that starts with "not" may follow any verb, as in "isn't working"."""
    phrase = " ".join(words)
    if len(words) > 1 and words[0] == "not":
        return [short + phrase.removeprefix("not") for short in SPELT_OUT]
    if "not" in phrase:
        for full, short in CONTRACTED.items():
            phrase = f" {phrase} ".replace(f" {full} ", f" {short} ").strip()
    return [phrase] if any(word.endswith("n't") and word != "n't" for word in phrase.split()) else []
