"""What asking each question is worth. Every result is (n, n_questions), and 0 gain for one already asked."""

import numpy as np

from cat_cli.engine.beliefs import Beliefs
from cat_cli.model.arrays import Bools, Floats


def entropy(chance: Floats) -> Floats:
    """In bits."""
    rest = 1 - chance
    return -(chance * np.log2(np.maximum(chance, 1e-300)) + rest * np.log2(np.maximum(rest, 1e-300)))


def expected(beliefs: Beliefs, by_answer: Floats) -> Floats:
    """The mean over a question's two answers of a value (2, n, n_questions)."""
    chances = beliefs.chances
    return np.asarray(chances[0] * by_answer[0] + chances[1] * by_answer[1])


def information_gain(beliefs: Beliefs) -> Floats:
    """The mutual information between the answer and the pass/fail event."""
    after = expected(beliefs, entropy(beliefs.posterior_by_answer))
    return np.maximum(entropy(beliefs.posterior)[:, None] - after, 0.0)


def margin(beliefs: Beliefs) -> Floats:
    """The expected |2 x posterior - 1| after the answer."""
    return expected(beliefs, np.abs(2 * beliefs.posterior_by_answer - 1))


def sdp_gain(beliefs: Beliefs, among: Bools) -> tuple[Floats, Floats]:
    """Expected SDP minus SDP (Chen, Choi & Darwiche, Eq. 2) `among` some questions, and its error (n,).

    An answer that keeps the verdict adds the same to both, so only those that change it count:
    each adds Pr(the answer, F = the new verdict) and takes away Pr(the answer, F = the old one).
    """
    changes = beliefs.changes_verdict & among
    gain, error = np.zeros(among.shape), np.zeros(len(among))
    if len(rows := np.flatnonzero(changes.any(axis=(0, 2)))):
        forecast = beliefs.take(rows).forecast()
        with_right = forecast.right_and_passing
        with_pass = np.stack([forecast.passing[:, None] - with_right, with_right])
        towards_pass = ((2 * with_pass - beliefs.chances[:, rows]) * changes[:, rows]).sum(axis=0)
        gain[rows] = np.where(beliefs.passing[rows, None], -towards_pass, towards_pass) + 0.0
        error[rows] = forecast.error
    return gain, error
