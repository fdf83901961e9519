"""Choosing the number of contrasts and the shrinkage, by the likelihood of held-out candidates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from cat_cli.fitting.batches import Batch, batches_of
from cat_cli.fitting.em import Climb, climb
from cat_cli.fitting.graded import Graded
from cat_cli.fitting.graded_em import em_step, predict
from cat_cli.fitting.layout import Layout
from cat_cli.fitting.samples import FOLDS, folds
from cat_cli.model.arrays import Marks

MOST_CONTRASTS = 3
SHRINKAGES = (1.0, 2.0, 4.0)  # What the slopes' learned variance may be divided by.
_ROUGH, _FINE = 1.5e-3, 1e-4  # EM's tolerance for each candidate: to compare models, and to finish one.
_ROUGH_STEPS, _SHRINKING_STEPS = 36, 3


@dataclass(frozen=True)
class Choice:
    shrinkage: float
    models: tuple[Graded, ...]  # One per fold, fitted without that fold's candidates.
    unshrunk: Graded  # The first of them with its prior as learned: a start for the final fit.
    log_likelihood: float  # Of each candidate, under the model fitted without them.


def rough_fit(model: Graded, batches: Sequence[Batch]) -> Graded:
    """Near enough to the optimum to compare models."""
    step = partial(em_step, batches=batches, learn_prior=True)
    return climb(step, model, tolerance=_ROUGH * _size(batches), max_steps=_ROUGH_STEPS).model


def final_fit(choice: Choice, marks: Marks) -> Climb[Graded]:
    """Learn the prior from everyone, tighten it as chosen, and fit under that."""
    batches, tolerance = batches_of(marks, choice.unshrunk.layout), _FINE * len(marks)
    loose = climb(partial(em_step, batches=batches, learn_prior=True), choice.unshrunk, tolerance=tolerance)
    if choice.shrinkage == 1:
        return loose
    tighter = replace(loose.model, prior=loose.model.prior.tightened(choice.shrinkage))
    tight = climb(partial(em_step, batches=batches, learn_prior=False), tighter, tolerance=tolerance)
    return replace(tight, steps=loose.steps + tight.steps, converged=loose.converged and tight.converged)


def choose(
    marks: Marks,
    layout: Layout,
    most_contrasts: int,
    rng: np.random.Generator,
    advance: Callable[[float], None],
) -> Choice:
    """Add contrasts for as long as each one helps. `advance` hears the share of the work done."""
    models = [Graded.first_guess(layout, marks[fitted]) for fitted, _ in folds(len(marks))]
    best, noise = None, 1 + 2 * _ROUGH * len(marks)  # Further rough steps alone can gain about this much.
    for contrasts in range(most_contrasts + 1):
        scores, tried = np.zeros(len(SHRINKAGES)), []
        for fold, (fitted, held) in enumerate(folds(len(marks))):
            start = models[fold].with_contrast(rng) if contrasts else models[fold]
            known, unseen = batches_of(marks[fitted], start.layout), batches_of(marks[held], start.layout)
            models[fold] = rough_fit(start, known)
            tried.append(list(_shrunk(models[fold], known)))
            scores += [predict(model, unseen)[0].sum() for model in tried[-1]]
            advance((contrasts + (fold + 1) / FOLDS) / (most_contrasts + 1))
        at = int(scores.argmax())
        if best is not None and scores[at] < best.log_likelihood + noise:
            break
        best = Choice(SHRINKAGES[at], tuple(row[at] for row in tried), models[0], float(scores[at]))
    assert best is not None
    return best


def _shrunk(model: Graded, batches: Sequence[Batch]) -> Iterator[Graded]:
    """The model at each shrinkage. Adaptive choice favours overestimated slopes, so more can be better."""
    learned = model.prior
    for shrinkage in SHRINKAGES:
        model = replace(model, prior=learned.tightened(shrinkage))
        for _ in range(_SHRINKING_STEPS if shrinkage > 1 else 0):
            model = em_step(model, batches, learn_prior=False)[0]
        yield model


def _size(batches: Sequence[Batch]) -> int:
    return sum(int(batch[0].right.shape[0]) for batch in batches)
