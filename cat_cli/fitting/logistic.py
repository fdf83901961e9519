"""Logistic curves, for many questions at once."""

from collections.abc import Sequence

import numpy as np

from cat_cli.model.arrays import Floats

_NEWTON_STEPS = 25


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def softplus(log_odds: Floats) -> Floats:
    """Minus the log of the chance of a wrong answer."""
    return np.asarray(np.maximum(log_odds, 0.0) + np.log1p(np.exp(-np.abs(log_odds))))


def design_of(scales: Sequence[Floats]) -> Floats:
    """(joint states, 1 + parents): a 1, then each parent's level. The last parent changes fastest."""
    return np.stack([axis.ravel() for axis in np.meshgrid(np.ones(1), *scales, indexing="ij")], axis=1)


def squares(design: Floats) -> Floats:
    """(states, terms x terms): each row's outer product, so that quadratic forms are matrix products."""
    return (design[:, :, None] * design[:, None, :]).reshape(len(design), -1)


def bounded(move: Floats) -> Floats:
    """Newton's step, cut short where it would overshoot from a flat part of the curve."""
    return np.asarray(move / np.maximum(1.0, np.abs(move).max(axis=-1, keepdims=True)))


def closest_curves(design: Floats, right: Floats, asked: Floats, start: Floats, stiffness: Floats) -> Floats:
    """(questions, terms): the likeliest coefficients for counts of shape (questions, states).

    `stiffness` is the precision of a normal prior around `start`, and a large one pins a term.
    """
    terms, outer = start.copy(), squares(design)
    prior = stiffness[..., None] * np.eye(design.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = sigmoid(terms @ design.T)
        gradient = (right - asked * chance) @ design - stiffness * (terms - start)
        curvature = ((asked * chance * (1 - chance)) @ outer).reshape(*terms.shape, -1) + prior
        move = bounded(np.asarray(np.linalg.solve(curvature, gradient[..., None])[..., 0]))
        terms += move
        if np.abs(move).max() < 1e-6:
            break
    return terms
