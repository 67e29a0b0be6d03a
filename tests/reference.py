"""The window kernel in plain float64 NumPy."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

BLOCK_INPUTS, BLOCK_OUTPUTS = 16, 6
STABLE_RATE, GRADIENT_LIMIT, SCORE_LIMIT = 0.3, 4, 16
MASK = 2**64 - 1


@dataclass
class Source:
    targets: object  # only its random draws are used
    vectors: np.ndarray
    gain: float = 1
    own_vector: bool = False


def splitmix(state):
    bits = (state + 0x9E3779B97F4A7C15) & MASK
    bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & MASK
    bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & MASK
    return bits ^ bits >> 31


def steps(texts, alphas, first_token, keep, sources, window, shrink):
    """Each kept token's word, context, learning rate, and rows and weights from each source."""
    for text, alpha in zip(texts, alphas, strict=True):
        drawn = [(word, splitmix(first_token + at)) for at, word in enumerate(text) if word >= 0]
        kept = [(word, bits) for word, bits in drawn if bits % 2**32 <= keep[word]]
        first_token += len(text)
        for at, (word, state) in enumerate(kept):
            reach = 1 + ((state >> 32) * window >> 32) if shrink else window
            context = [other for other, _ in kept[max(0, at - reach) : at] + kept[at + 1 : at + 1 + reach]]
            draws = []
            for source in sources:
                rows, weights, state = source.targets.draw(word, state)
                draws.append((rows, weights.astype(float)))
            yield word, context, alpha, draws


def pair_losses(scores, weights):
    return np.abs(weights) * np.logaddexp(0, np.clip(-np.sign(weights) * scores, -SCORE_LIMIT, SCORE_LIMIT))


def learn(inputs, errors, locks, words, source, rows, weights, alpha):
    """Logistic steps, block by block, between inputs[words] and the source's rows. Returns the loss."""
    height = int(np.clip(STABLE_RATE / (alpha * source.targets.repeats), 1, BLOCK_INPUTS))
    loss = 0
    for top in range(0, len(words), height):
        for left in range(0, len(rows), BLOCK_OUTPUTS):
            block, columns = words[top : top + height], slice(left, left + BLOCK_OUTPUTS)
            outputs, signed = source.vectors[rows[columns]], weights[columns]
            scores = inputs[block] @ outputs.T
            loss += pair_losses(scores, signed).sum()
            gradient = source.gain * signed * expit(-np.sign(signed) * scores)
            for word, step in zip(block, alpha * np.clip(gradient, -GRADIENT_LIMIT, GRADIENT_LIMIT), strict=True):
                np.add.at(source.vectors, rows[columns], np.outer(step, inputs[word]))
                errors[word] += locks[word] * (step @ outputs)
    return loss


def train(vectors, locks, sources, all_steps, skipgram, mean):
    """Updates the arrays in place, and returns each source's summed loss."""
    losses = np.zeros(len(sources))
    for word, context, alpha, draws in all_steps:
        hidden = vectors[context].sum(axis=0, keepdims=True) / (len(context) if mean and context else 1)
        error = np.zeros_like(hidden)
        for at, (source, draw) in enumerate(zip(sources, draws, strict=True)):
            if skipgram:
                words = [word] if source.own_vector else context
                losses[at] += learn(vectors, vectors, locks, words, source, *draw, alpha)
            elif context:
                losses[at] += learn(hidden, error, [1 if mean else 1 / len(context)], [0], source, *draw, alpha)
        np.add.at(vectors, context, locks[context, None] * error)
    return losses


def total_loss(vectors, sources, all_steps, skipgram, mean):
    """The objective that training descends, written with no thought of gradients."""
    loss = 0
    for word, context, _, draws in all_steps:
        for source, (rows, weights) in zip(sources, draws, strict=True):
            inputs = vectors[[word] if skipgram and source.own_vector else context]
            if not skipgram:
                inputs = inputs.mean(axis=0) if mean else inputs.sum(axis=0)
            loss += source.gain * pair_losses(inputs @ source.vectors[rows].T, weights).sum()
    return loss
