"""Draws the texts to learn from out of a table of any size."""

import heapq
import random
from collections.abc import Iterable

MOST_TEXTS = 100_000
MOST_CHARACTERS = 50_000_000

Example = tuple[str, str | None]  # a text, and its label if it has one


def sample_examples(
    examples: Iterable[Example], seed: int, most_texts: int = MOST_TEXTS, most_characters: int = MOST_CHARACTERS
) -> list[Example]:
    """A uniform sample within both limits, in the examples' order. Labelled examples are taken before any others.

    This is reservoir sampling by random priorities: the sample is the longest run of highest priorities that fits.
    """
    draw = random.Random(seed).random
    reservoir: list[tuple[float, int, Example]] = []
    characters = 0
    threshold = -1.0  # without it, short texts would fill the gaps that long ones leave, and be favoured
    for position, example in enumerate(examples):
        text, label = example
        priority = draw() + (label is not None)
        if priority < threshold:
            continue
        heapq.heappush(reservoir, (priority, position, example))
        characters += len(text)
        while len(reservoir) > most_texts or characters > most_characters:
            threshold, _, (dropped_text, _) = heapq.heappop(reservoir)
            characters -= len(dropped_text)
    return [example for _, _, example in sorted(reservoir, key=lambda entry: entry[1])]
