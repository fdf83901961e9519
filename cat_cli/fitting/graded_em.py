"""One step of variational EM for a graded model, and its predictions for new candidates."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from cat_cli.fitting.batches import Batch
from cat_cli.fitting.em import shares
from cat_cli.fitting.graded import Graded, usual_tables
from cat_cli.fitting.layout import Layout
from cat_cli.fitting.logistic import bounded
from cat_cli.fitting.priors import Prior
from cat_cli.model.arrays import Floats

_USUAL_CANDIDATES = 100  # The weight, in candidates, of the usual shape of each node's table.
_USUAL_PER_ROW = 2.0  # And more for each row, since few candidates reach the outer levels.


class Weigher:
    """The E step: what each candidate's answers say of their skills."""

    def __init__(self, model: Graded, *, predictive: bool) -> None:
        """`predictive` weighs new candidates, by the mean chances; fitting takes the mean log-chances."""
        self.model = model
        self.curves = [model.curves(block) for block in model.layout.blocks]
        self.log_priors = [np.log(model.given_core(block)).ravel() for block in model.layout.blocks]
        self.gains: list[tuple[Floats, ...]] = []  # Factors of what a right answer adds, over a wrong one.
        self.misses: list[Floats] = []
        for block, curves in zip(model.layout.blocks, self.curves, strict=True):
            design = model.design(block)
            terms = model.terms[block.questions, : design.shape[1]]
            self.gains.append((terms @ design.T / curves.flattening,) if predictive else (terms, design.T))
            self.misses.append(curves.miss / curves.flattening if predictive else curves.miss)

    def weigh(self, batch: Batch) -> tuple[Floats, Floats, list[Floats]]:
        """Each candidate's log-likelihood, their posterior over the core, and each block's given the core."""
        log_core, conditionals = np.log(self.model.core), []
        for piece, gain, miss, log_prior in zip(batch, self.gains, self.misses, self.log_priors, strict=True):
            logs = reduce(lambda left, right: left @ right, gain, piece.right)
            logs += log_prior - (miss.sum(axis=0) if piece.asked is None else piece.asked @ miss)
            log_total, conditional = _normalised(logs.reshape(len(logs), -1, len(self.model.core)))
            log_core = log_core + log_total
            conditionals.append(conditional)
        return *_normalised(log_core), conditionals


def predict(model: Graded, batches: Sequence[Batch]) -> tuple[Floats, Floats]:
    """Each candidate's log-likelihood, and their posterior over the core's states."""
    weigher = Weigher(model, predictive=True)
    likelihoods, posteriors = zip(*(weigher.weigh(batch)[:2] for batch in batches), strict=True)
    return np.concatenate(likelihoods), np.concatenate(posteriors)


def em_step(model: Graded, batches: Sequence[Batch], *, learn_prior: bool) -> tuple[Graded, float]:
    """A better model, and the given one's lower bound on the evidence, up to a constant."""
    layout, weigher = model.layout, Weigher(model, predictive=False)
    gradient, curvature = np.zeros_like(model.terms), np.zeros_like(model.doubt)
    in_core, objective = np.zeros_like(model.core), 0.0
    in_block = [np.zeros(len(model.design(block))) for block in layout.blocks]
    asked = [np.zeros_like(curves.chance) for curves in weigher.curves]
    for batch in batches:
        log_likelihood, core, conditionals = weigher.weigh(batch)
        objective += float(log_likelihood.sum())
        in_core += core.sum(axis=0)
        for at, (block, piece) in enumerate(zip(layout.blocks, batch, strict=True)):
            posterior, design = (conditionals[at] * core[:, None]).reshape(len(core), -1), model.design(block)
            counts = posterior.sum(axis=0)
            in_block[at] += counts
            asked[at] += counts if piece.asked is None else piece.asked.T @ posterior
            gradient[block.questions, : design.shape[1]] += piece.right.T @ (posterior @ design)
    for block, curves, counts in zip(layout.blocks, weigher.curves, asked, strict=True):
        design, expected = model.design(block), counts * curves.chance
        width, information = design.shape[1], expected * (1 - curves.chance) / curves.flattening
        gradient[block.questions, :width] -= expected @ design
        curvature[block.questions, :width, :width] = (
            information @ layout.squared_designs[len(block.skills)]
        ).reshape(-1, width, width)

    precision = model.prior.precisions(layout.used)
    pull = np.einsum("qij,qj->qi", precision, model.terms - model.prior.means(layout.used))
    doubt = np.linalg.inv(curvature * layout.pairs + precision) * layout.pairs
    terms = model.terms + bounded(np.einsum("qij,qj->qi", doubt, gradient - pull))
    prior = Prior.learned(terms, doubt, layout) if learn_prior else model.prior

    imagined = _imagined_counts(layout)
    objective += sum(
        float((counts * np.log(table)).sum()) for counts, table in zip(imagined, model.tables, strict=True)
    )
    objective -= model.prior.penalty(model.terms, model.doubt, layout.used)
    seen = _table_counts(layout, in_core, in_block)
    ability, contrasts, skills = (shares(one + other) for one, other in zip(seen, imagined, strict=True))
    return Graded(layout, ability, contrasts, skills, terms, doubt, prior), objective


def _imagined_counts(layout: Layout) -> tuple[Floats, Floats, Floats]:
    ability, contrasts, skills = usual_tables(layout)
    rows = _USUAL_CANDIDATES * ability[:, None] + _USUAL_PER_ROW
    return _USUAL_CANDIDATES * ability, rows * contrasts, rows * skills


def _table_counts(
    layout: Layout, in_core: Floats, in_block: Sequence[Floats]
) -> tuple[Floats, Floats, Floats]:
    levels = len(layout.levels)
    by_level = in_core.reshape(levels, -1)
    skills = np.zeros((layout.n_skills, levels, layout.grades))
    for block, counts in zip(layout.blocks, in_block, strict=True):
        joint = counts.reshape(-1, *by_level.shape).sum(axis=2).T
        skills[list(block.skills)] = _margins(joint, len(block.skills), layout.grades)
    return by_level.sum(axis=1), _margins(by_level, layout.contrasts, 2), skills


def _margins(joint: Floats, nodes: int, states: int) -> Floats:
    """(nodes, levels, states), from counts over (levels, joint states)."""
    margins = [joint.reshape(len(joint), states**node, states, -1).sum(axis=(1, 3)) for node in range(nodes)]
    return np.array(margins).reshape(nodes, len(joint), states)


def _normalised(logs: Floats) -> tuple[Floats, Floats]:
    """The log of the total over axis 1, and the shares of it, which overwrite `logs`."""
    if logs.shape[1] == 1:
        return logs[:, 0], np.ones(1)
    peak = logs.max(axis=1, keepdims=True)
    logs -= peak
    parts = np.exp(logs.clip(-100.0, out=logs), out=logs)  # The floor keeps slow subnormal numbers out.
    total = parts.sum(axis=1, keepdims=True)
    parts /= total
    return (peak + np.log(total))[:, 0], parts
