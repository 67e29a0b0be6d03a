"""Learns the user's labels, by stacking sparse models on top of the scores that need no labels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import Ridge

from .documents import distil
from .features import FeatureRows, Floats, LinearModel, Rows, Sparse
from .labels import Classes, Numbers
from .linear import fit_ridge, naive_bayes_scales

Q = dict(folds=5, tpen=1.0, npen=1.0, nprior=2.0, pen=1.0, bal=0.5, vpen=1.0, ex=1.0, ipen=1.0, npen2=1.0)


@dataclass
class Stack:
    """Stacked generalisation (Wolpert 1992): outputs = [signals, experts' scores] . coefficients + intercepts.

    The outputs are the classes' logits, or one number. The first signal is the score that needs no labels.
    """

    experts: list[LinearModel]
    coefficients: Floats
    intercepts: Floats

    def contributions(self, signals: Floats, rows: Rows) -> Floats:
        """The outputs of each row, less the intercepts."""
        inputs = np.hstack([signals, *(expert.scores(rows) for expert in self.experts)])
        # Summed input by input: a matrix product may round a row differently in another batch.
        outputs = np.zeros((len(inputs), len(self.intercepts)))
        for values, coefficients in zip(inputs.T, self.coefficients, strict=True):
            outputs += values[:, None] * coefficients
        return outputs


def prior_stack(labels: Classes | Numbers, signals: int) -> Stack:
    """What is believed before any label is seen."""
    slopes, intercepts = labels.prior()
    coefficients = np.zeros((signals, len(slopes)))
    coefficients[0] = slopes
    return Stack([], coefficients, intercepts)


def fit_stack(
    X: Sparse, signals: Floats, vectors: Floats | None, labelled: NDArray[np.intp], Y: Floats, labels: Classes | Numbers
) -> Stack:
    """X, `signals` and `vectors` have a row for each text, and Y has one for each of the `labelled` texts.

    The top model sees each expert's out-of-fold scores, so it trusts an expert only as far as the labels bear it out.
    It is drawn towards the prior, so that a few labels refine the ratings that need none, and cannot wreck them.
    """
    # The experts learn centred targets. With two classes, one column says it all.
    targets = Y - Y.mean(axis=0)
    decoder = np.eye(Y.shape[1])
    if isinstance(labels, Classes):
        targets *= 2
    if Y.shape[1] == 2:
        targets = targets[:, 1:]
        decoder = np.array([[-1.0, 1.0]])
    folds = np.lexsort(Y.T).argsort() % Q["folds"]  # stratified

    X_labelled = X[labelled]
    idf = np.log((X.shape[0] + 1) / (X.sum(axis=0) + 1)) + 1
    experts = []
    inputs = [signals[labelled]]
    for fit in (partial(fit_ridge, scales=idf, penalty=Q["tpen"]), _fit_nb_ridge):
        experts.append(fit(X_labelled, targets))
        inputs.append(_out_of_fold(partial(_predict_sparse, fit), X_labelled, targets, folds))
    if vectors is not None:
        experts.append(distil(X, _predict_dense(vectors[labelled], targets, vectors)))
        inputs.append(_out_of_fold(_predict_dense, vectors[labelled], targets, folds))

    prior = prior_stack(labels, signals.shape[1])
    prior_weights = np.vstack([prior.coefficients, *[Q["ex"] * decoder / len(experts)] * len(experts), prior.intercepts])
    design = np.hstack([*inputs, np.ones((len(Y), 1))])
    fit_top = _fit_logistic if isinstance(labels, Classes) else _fit_linear
    weights = fit_top(design, Y, prior_weights)
    return Stack(experts, weights[:-1], weights[-1])


def _fit_nb_ridge(X: Sparse, Y: Floats) -> LinearModel:
    return fit_ridge(X, Y, naive_bayes_scales(X, Y, Q["nprior"]), Q["npen"])


def _predict_sparse(fit: Callable[[Sparse, Floats], LinearModel], X: Sparse, Y: Floats, X_new: Sparse) -> Floats:
    return fit(X, Y).scores(FeatureRows(X_new))


def _predict_dense(vectors: Floats, Y: Floats, new_vectors: Floats) -> Floats:
    predicted = Ridge(Q["vpen"]).fit(vectors, Y).predict(new_vectors)
    return np.asarray(predicted.reshape(len(new_vectors), -1).clip(Y.min(axis=0), Y.max(axis=0)))


def _out_of_fold(
    predict: Callable[[Sparse, Floats, Sparse], Floats], X: Sparse, Y: Floats, folds: NDArray[np.intp]
) -> Floats:
    """Each row's prediction by a model that was fitted to the other folds."""
    predictions = np.zeros(Y.shape)
    for fold in np.unique(folds):
        held_out = folds == fold
        predictions[held_out] = predict(X[~held_out], Y[~held_out], X[held_out])
    return predictions


def _fit_logistic(design: Floats, Y: Floats, prior: Floats) -> Floats:
    """Multinomial logistic regression with a Gaussian prior that is not centred on 0, which scikit-learn's lacks."""
    counts = Y.sum(axis=0)
    weighted = Y * (counts.mean() / counts) ** Q["bal"]
    row_weights = weighted.sum(axis=1, keepdims=True)

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        change = flat.reshape(prior.shape)
        log_probabilities = log_softmax(design @ (prior + change), axis=1)
        loss = Q["pen"] / 2 * np.square(change).sum() - (weighted * log_probabilities).sum()
        gradient = Q["pen"] * change + design.T @ (row_weights * np.exp(log_probabilities) - weighted)
        return loss, gradient.ravel()

    result = minimize(loss_and_gradient, np.zeros(prior.size), jac=True, method="L-BFGS-B")
    return np.asarray(prior + result.x.reshape(prior.shape))


def _fit_linear(design: Floats, Y: Floats, prior: Floats) -> Floats:
    """Ridge regression towards the prior."""
    model = Ridge(Q["npen2"], fit_intercept=False).fit(design, Y - design @ prior)
    return np.asarray(prior + model.coef_.reshape(-1, 1))
