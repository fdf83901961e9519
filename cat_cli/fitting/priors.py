"""What an exam's questions have in common, learned from them all and lent to each."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cat_cli.fitting.layout import Layout
from cat_cli.model.arrays import Bools, Floats

# Exams in general, in log-odds, weighing as much as a few questions of this one.
_USUAL_QUESTIONS = 4
_USUAL_SLOPE = 1.0
_INTERCEPT_SD, _SLOPE_SD, _OTHER_SD = 1.2, 0.35, 0.3
_SKILL_SLOPE = 0.5
_LEAST_SKILL_SLOPE = 0.2  # Keeps "high" meaning better, even where a skill adds nothing to the ability.


@dataclass(frozen=True, eq=False)
class Prior:
    """A normal prior on a question's core terms, and another on its slope for each named skill."""

    mean: Floats
    covariance: Floats
    skill_mean: float = _SKILL_SLOPE
    skill_variance: float = _OTHER_SD**2

    @classmethod
    def usual(cls, core_terms: int) -> Self:
        contrasts = core_terms - 2
        spread = np.array([_INTERCEPT_SD, _SLOPE_SD] + [_OTHER_SD] * contrasts)
        return cls(np.array([0.0, _USUAL_SLOPE] + [0.0] * contrasts), np.diag(spread**2))

    @classmethod
    def learned(cls, terms: Floats, doubt: Floats, layout: Layout) -> Self:
        """The prior that best explains the questions' posteriors."""
        core, usual = layout.core_terms, cls.usual(layout.core_terms)
        mean = usual.mean.copy()  # A contrast's slopes stay centred on 0, which leaves the total to ability.
        mean[0] = terms[:, 0].mean()
        mean[1] = (terms[:, 1].sum() + _USUAL_SLOPE) / (len(terms) + 1)
        gaps = terms[:, :core] - mean
        scatter = gaps.T @ gaps + doubt[:, :core, :core].sum(axis=0)
        covariance = (scatter + _USUAL_QUESTIONS * usual.covariance) / (len(terms) + _USUAL_QUESTIONS)

        slopes = terms[:, core:][layout.used[:, core:]]
        skill_mean = max(_LEAST_SKILL_SLOPE, (slopes.sum() + _SKILL_SLOPE) / (len(slopes) + 1))
        spread = ((slopes - skill_mean) ** 2).sum() + np.einsum("qii->", doubt[:, core:, core:])
        skill_variance = (spread + _USUAL_QUESTIONS * _OTHER_SD**2) / (len(slopes) + _USUAL_QUESTIONS)
        return cls(mean, covariance, skill_mean, skill_variance)

    def with_contrast(self) -> Self:
        covariance = np.pad(self.covariance, (0, 1))
        covariance[-1, -1] = _OTHER_SD**2
        return replace(self, mean=np.append(self.mean, 0.0), covariance=covariance)

    def tightened(self, shrinkage: float) -> Self:
        """The slopes' variances divided by `shrinkage`."""
        scale = np.append(1.0, np.full(len(self.mean) - 1, shrinkage**-0.5))
        covariance = self.covariance * np.outer(scale, scale)
        return replace(self, covariance=covariance, skill_variance=self.skill_variance / shrinkage)

    def means(self, used: Bools) -> Floats:
        """(questions, terms)"""
        return np.append(self.mean, np.full(used.shape[1] - len(self.mean), self.skill_mean)) * used

    def precisions(self, used: Bools) -> Floats:
        """(questions, terms, terms), with 1 on the diagonal for a term not in use."""
        core = len(self.mean)
        precisions = np.where(used, 1 / self.skill_variance, 1.0)[:, :, None] * np.eye(used.shape[1])
        precisions[:, :core, :core] = np.linalg.inv(self.covariance)
        return np.asarray(precisions)

    def penalty(self, terms: Floats, doubt: Floats, used: Bools) -> float:
        """The questions' divergence from this prior, less the prior's own log-prior, up to a constant."""
        precisions, gaps = self.precisions(used), terms - self.means(used)
        spread = np.einsum("qij,qij->", precisions, doubt + gaps[:, :, None] * gaps[:, None, :])
        filled = doubt + ~used[:, :, None] * np.eye(used.shape[1])
        divergence = spread - np.linalg.slogdet(precisions @ filled).logabsdet.sum()
        ratio = np.linalg.solve(self.covariance, self.usual(len(self.mean)).covariance)
        skill_ratio = _OTHER_SD**2 / self.skill_variance
        unusual = np.trace(ratio) - np.linalg.slogdet(ratio).logabsdet + skill_ratio - np.log(skill_ratio)
        return float(divergence + _USUAL_QUESTIONS * unusual) / 2
