"""Choosing the number of contrasts and the shrinkage, by the likelihood of held-out candidates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from cat_cli.fitting.batches import Batch, batches_of
from cat_cli.fitting.em import Climb, climb
from cat_cli.fitting.graded import Graded
from cat_cli.fitting.graded_em import em_step, predict
from cat_cli.fitting.layout import Layout
from cat_cli.fitting.samples import FOLDS, folds
from cat_cli.model.arrays import UNASKED, Marks

MOST_CONTRASTS = 3
SHRINKAGES = (1.0, 2.0, 4.0)  # What the slopes' learned variance may be divided by.
ROUGH, FINE = 5e-4, 5e-5  # EM's tolerance for each candidate: to compare models, and to finish one.
_WORTH_A_CONTRAST = 2e-4  # Log-likelihood an answer. Each contrast doubles the work of a step.


@dataclass(frozen=True)
class Choice:
    shrinkage: float
    models: tuple[Graded, ...]  # One per fold, fitted without that fold's candidates.
    unshrunk: Graded  # The first of them with its prior as learned: a start for the final fit.
    log_likelihood: float  # Of each candidate, under the model fitted without them.


def settle(
    model: Graded, batches: Sequence[Batch], tolerance: float, *, learn_prior: bool = True
) -> Climb[Graded]:
    n_candidates = sum(batch[0].right.shape[0] for batch in batches)
    step = partial(em_step, batches=batches, learn_prior=learn_prior)
    return climb(step, model, tolerance=tolerance * n_candidates)


def shrunk(model: Graded, batches: Sequence[Batch], shrinkage: float, tolerance: float) -> Climb[Graded]:
    """Choosing questions adaptively favours overestimated slopes, so a tighter prior can do better."""
    tighter = replace(model, prior=model.prior.tightened(shrinkage))
    return settle(tighter, batches, tolerance, learn_prior=False)


def choose(
    marks: Marks,
    layout: Layout,
    most_contrasts: int,
    rng: np.random.Generator,
    advance: Callable[[float], None],
) -> Choice:
    """Add contrasts for as long as each one helps. `advance` hears the share of the work done."""
    worth = _WORTH_A_CONTRAST * np.count_nonzero(marks != UNASKED)
    models = [Graded.first_guess(layout, marks[fitted]) for fitted, _ in folds(len(marks))]
    best = None
    for contrasts in range(most_contrasts + 1):
        scores, tried = np.zeros(len(SHRINKAGES)), []
        for fold, (fitted, held) in enumerate(folds(len(marks))):
            start = models[fold].with_contrast(rng) if contrasts else models[fold]
            known, unseen = batches_of(marks[fitted], start.layout), batches_of(marks[held], start.layout)
            models[fold] = settle(start, known, ROUGH).model
            tried.append([shrunk(models[fold], known, shrinkage, ROUGH).model for shrinkage in SHRINKAGES])
            scores += [predict(model, unseen)[0].sum() for model in tried[-1]]
            advance((contrasts + (fold + 1) / FOLDS) / (most_contrasts + 1))
        at = int(scores.argmax())
        if best is not None and scores[at] < best.log_likelihood + worth:
            break
        best = Choice(SHRINKAGES[at], tuple(row[at] for row in tried), models[0], float(scores[at]))
    assert best is not None
    return best
