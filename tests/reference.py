"""The window kernel in plain float64 NumPy. One matrix holds the words' input vectors and then the tags'."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

BLOCK_INPUTS, BLOCK_OUTPUTS = 16, 6
STABLE_RATE, GRADIENT_LIMIT, SCORE_LIMIT, SQUARE_FLOOR = 0.3, 4, 16, 0.1
MASK = 2**64 - 1


@dataclass
class Source:
    targets: object  # only its random draws and its settings are used
    vectors: np.ndarray
    own_vector: bool = False
    polarity_locks: np.ndarray | None = None  # marks the polarity regulariser


class Step(NamedTuple):
    word: int
    parts: list  # the input rows that make up each part of the hidden layer
    alpha: float
    draws: list  # each source's rows and weights


def splitmix(state):
    bits = (state + 0x9E3779B97F4A7C15) & MASK
    bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & MASK
    bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & MASK
    return bits ^ bits >> 31


def below(bits, bound):
    return (bits >> 32) * bound >> 32


def hidden_parts(layout, left, right, tags, window, pad):
    if layout == "ordered":
        return [left[-2:], left[:-2], tags]
    if layout == "concat":
        return [[row] for row in tags + [pad] * (window - len(left)) + left + right + [pad] * (window - len(right))]
    return [tags + left + right]


def steps(texts, tags, alphas, streams, keep, sources, layout, window, shrink, pad=0, by_position=False):
    done = 0
    for text, text_tags, alpha, stream in zip(texts, tags, alphas, streams, strict=True):
        drawn = [(word, splitmix(stream + at)) for at, word in enumerate(text) if word >= 0]
        kept = [(word, bits) for word, bits in drawn if bits % 2**32 <= keep[word]]
        for at in range(0 if window else len(kept)):
            other = below(kept[at][1], at + 1)
            kept[at], kept[other] = kept[other], kept[at]
        words = list(range(done, done + len(kept))) if by_position else [word for word, _ in kept]
        done += len(kept)
        for at, (word, bits) in enumerate(kept):
            reach = 1 + below(bits, window) if shrink and window else window
            left, right = words[max(0, at - reach) : at], words[at + 1 : at + 1 + reach]
            draws = [source.targets.draw(word, bits) for source in sources]
            yield Step(word, hidden_parts(layout, left, right, text_tags, window, pad), alpha, draws)


def pair_losses(scores, weights):
    return np.abs(weights) * np.logaddexp(0, np.clip(-np.sign(weights) * scores, -SCORE_LIMIT, SCORE_LIMIT))


def lengths(vectors, floor=0):
    return np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True) + floor)


def pair_scores(inputs, outputs, scale):
    if not scale:
        return inputs @ outputs.T
    return scale * (inputs / lengths(inputs, SQUARE_FLOOR)) @ (outputs / lengths(outputs, SQUARE_FLOOR)).T


def learn(inputs, errors, locks, words, source, rows, weights, alpha, frozen):
    """Logistic steps, block by block, between inputs[words] and the source's rows. Returns the loss."""
    scale = source.targets.cosine_scale
    height = 1 if frozen or scale else int(np.clip(STABLE_RATE / (alpha * source.targets.repeats), 1, BLOCK_INPUTS))
    loss = 0
    for top in range(0, len(words), height):
        for left in range(0, len(rows), BLOCK_OUTPUTS):
            block, columns = words[top : top + height], slice(left, left + BLOCK_OUTPUTS)
            outputs, signed = source.vectors[rows[columns]], weights[columns]
            scores = pair_scores(inputs[block], outputs, scale)
            loss += pair_losses(scores, signed).sum()
            gradient = source.targets.gain * signed * expit(-np.sign(signed) * scores)
            for word, step in zip(block, alpha * np.clip(gradient, -GRADIENT_LIMIT, GRADIENT_LIMIT), strict=True):
                x = inputs[word].copy()
                if scale:
                    errors[word] += locks[word] * cosine_update(x, source.vectors, rows[columns], step, scale, frozen)
                    continue
                if not frozen:
                    np.add.at(source.vectors, rows[columns], np.outer(step, x))
                errors[word] += locks[word] * (step @ outputs)
    return loss


def cosine_update(x, vectors, rows, step, scale, frozen):
    """Moves the rows, and returns the input's change."""
    x_length, row_lengths = lengths(x, SQUARE_FLOOR), lengths(vectors[rows], SQUARE_FLOOR)
    towards, inwards = scale * step / (x_length * row_lengths[:, 0]), step * pair_scores(x, vectors[rows], scale)
    error = -inwards.sum() * x / x_length**2
    for row, pull, shrink in zip(rows, towards, inwards / row_lengths[:, 0] ** 2, strict=True):
        error += pull * vectors[row]
        if not frozen:
            vectors[row] += pull * x - shrink * vectors[row]
    return error


def polarity_misses(vectors, rows, wanted):
    unit = vectors[rows] / lengths(vectors[rows])
    return (wanted[1:] - unit[1:] @ unit[0]) / 2


def learn_polarity(source, rows, wanted, alpha):
    loss, rate = 0, alpha * source.targets.gain
    for other in range(1, len(rows)):
        pair = rows[[0, other]]
        (miss,) = polarity_misses(source.vectors, pair, wanted[[0, other]])
        loss += miss**2
        length = lengths(source.vectors[pair])
        unit = source.vectors[pair] / length
        across = unit[::-1] - (unit[0] @ unit[1]) * unit
        change = rate * miss * length * across / np.maximum(length**2, 2 * rate)
        source.vectors[pair] += source.polarity_locks[pair, None] * change
    return loss


def hidden_layer(vectors, parts, layout):
    hidden = np.concatenate([vectors[part].sum(axis=0) for part in parts])[None]
    return hidden / max(len(parts[0]), 1) if layout == "mean" else hidden


def input_count(parts, layout):
    return len(parts[0]) if layout == "apart" else int(any(parts))


def train(vectors, locks, sources, all_steps, layout, frozen=False):
    """Updates the arrays in place, and returns each source's summed loss."""
    losses = np.zeros(len(sources))
    for word, parts, alpha, draws in all_steps:
        hidden = hidden_layer(vectors, parts, layout)
        error = np.zeros_like(hidden)
        for at, (source, draw) in enumerate(zip(sources, draws, strict=True)):
            if source.polarity_locks is not None:
                losses[at] += learn_polarity(source, *draw, alpha * input_count(parts, layout))
            elif layout == "apart":
                words = [word] if source.own_vector else parts[0]
                losses[at] += learn(vectors, vectors, locks, words, source, *draw, alpha, frozen)
            elif any(parts):
                share = 1 / len(parts[0]) if layout == "sum" else 1
                losses[at] += learn(hidden, error, [share], [0], source, *draw, alpha, frozen)
        for part, change in zip(parts, np.split(error[0], len(parts)), strict=True):
            np.add.at(vectors, part, locks[part, None] * change)
    return losses


def total_loss(vectors, sources, all_steps, layout):
    """The objective that training descends, written with no thought of gradients."""
    loss = 0
    for word, parts, _, draws in all_steps:
        for source, (rows, weights) in zip(sources, draws, strict=True):
            if source.polarity_locks is not None:
                losses = polarity_misses(source.vectors, rows, weights) ** 2 if len(rows) else 0
                losses *= input_count(parts, layout)
            else:
                inputs = vectors[[word] if source.own_vector else parts[0]]
                inputs = inputs if layout == "apart" else hidden_layer(vectors, parts, layout)
                losses = pair_losses(pair_scores(inputs, source.vectors[rows], source.targets.cosine_scale), weights)
            loss += source.targets.gain * np.sum(losses)
    return loss


def train_subwords(vectors, locks, word_rows, sources, all_steps, layout, window):
    """fastText. word_rows[word] are its rows of `vectors`. `all_steps` name tokens by position, and not by word.

    A token's vector is read `window` steps before its own, and its change is written `window` steps after.
    """
    all_steps = list(all_steps)
    words = [step.word for step in all_steps]
    tokens = np.zeros((len(words), vectors.shape[1]))
    entered = tokens.copy()
    scales = np.array([1 / len(word_rows[word]) if layout == "apart" else 1 for word in words])
    token_locks = scales * [locks[word_rows[word]].sum() for word in words]
    losses = np.zeros(len(sources))
    for at in range(-window, len(words) + window + 1):
        if (leaving := at - window - 1) >= 0 and token_locks[leaving]:
            rows = word_rows[words[leaving]]
            np.add.at(vectors, rows, np.outer(locks[rows] / token_locks[leaving], (tokens - entered)[leaving]))
        if (entering := at + window) < len(words):
            tokens[entering] = entered[entering] = scales[entering] * vectors[word_rows[words[entering]]].sum(axis=0)
        if not 0 <= at < len(words):
            continue
        _, (context,), alpha, draws = all_steps[at]
        count = sum(len(word_rows[words[other]]) for other in context)
        hidden = tokens[context].sum(axis=0)[None] / (max(count, 1) if layout == "mean" else 1)
        error = np.zeros_like(hidden)
        for number, (source, draw) in enumerate(zip(sources, draws, strict=True)):
            if layout == "apart":
                inputs = [at] if source.own_vector else context
                losses[number] += learn(tokens, tokens, token_locks, inputs, source, *draw, alpha, False)
            elif context:
                share = 1 / count if layout == "sum" else 1
                losses[number] += learn(hidden, error, [share], [0], source, *draw, alpha, False)
        tokens[context] += token_locks[context, None] * error
    return losses
