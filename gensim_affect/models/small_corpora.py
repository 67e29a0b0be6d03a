"""How many epochs a small corpus needs. After gensim's five, all its vectors still point the same way."""

import logging
import math

import numpy as np
from gensim.models import KeyedVectors

from ..affect.space import unit

logger = logging.getLogger(__name__)

# On the training rows of four sets of 16,000 to 240,000 words, the vectors had spread out after so many words in all.
TRAINED_WORDS = 4_000_000
MOST_EPOCHS = 100
DEFAULT_EPOCHS = (5, 10)  # gensim's; whoever chose another number needs no advice
FEWEST_WORDS = 2000  # a smaller corpus is only a trial
SAMPLED_ROWS = 1000
COLLAPSED_COSINE = 0.9  # between two words, on average


def enough_epochs(words: int) -> int:
    """For a corpus of so many words. A large one gets 1, so take the model's default where that is more."""
    return min(math.ceil(TRAINED_WORDS / max(words, 1)), MOST_EPOCHS)


def warn_if_undertrained(wv: KeyedVectors, words: int, epochs: int) -> None:
    """Say so if a model's first training, on a corpus of so many words, was too short to tell them apart."""
    if epochs not in DEFAULT_EPOCHS or words < FEWEST_WORDS or epochs >= enough_epochs(words):
        return
    sample = wv.vectors[:: len(wv.vectors) // SAMPLED_ROWS + 1]
    mean_cosine = np.square(unit(sample).mean(axis=0)).sum()
    if mean_cosine > COLLAPSED_COSINE:
        logger.warning(
            "the vectors have hardly trained, and two words have a cosine of %.2f on average: "
            "a corpus of %i words needs about %i epochs",
            mean_cosine,
            words,
            enough_epochs(words),
        )
