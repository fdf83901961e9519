"""Questions logistic in graded skills, with priors learned across questions.

Each question's coefficients have a normal posterior, not one value. Its chance of a right answer is the mean
over that posterior, by MacKay's (1992) approximation: the log-odds over sqrt(1 + pi x their variance / 8).
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from cat_cli.fitting.em import shares
from cat_cli.fitting.layout import Block, Layout
from cat_cli.fitting.logistic import sigmoid, softplus
from cat_cli.fitting.priors import Prior
from cat_cli.model.arrays import RIGHT, UNASKED, Floats, Marks


@dataclass(frozen=True)
class Curves:
    """One block's questions in each of its states: arrays of (questions, states)."""

    chance: Floats
    miss: Floats  # Minus the expected log of the chance of a wrong answer.
    flattening: Floats  # What doubt about the coefficients divides the log-odds by.


@dataclass(frozen=True, eq=False)
class Graded:
    layout: Layout
    ability: Floats  # (levels,)
    contrasts: Floats  # (contrasts, levels, 2)
    skills: Floats  # (skills, levels, grades)
    terms: Floats  # (questions, terms): posterior means; 0 where `layout.used` is False.
    doubt: Floats  # (questions, terms, terms): posterior covariances.
    prior: Prior

    @classmethod
    def first_guess(cls, layout: Layout, marks: Marks) -> Self:
        prior = Prior.usual(layout.core_terms)
        share = ((marks == RIGHT).sum(axis=0) + 0.5) / ((marks != UNASKED).sum(axis=0) + 1.0)
        terms = prior.means(layout.used)
        terms[:, 0] = np.log(share / (1 - share))
        doubt = np.zeros((*terms.shape, terms.shape[1])) + 1e-3 * np.eye(terms.shape[1])
        return cls(layout, *usual_tables(layout), terms, doubt * layout.pairs, prior)

    def with_contrast(self, rng: np.random.Generator) -> Self:
        """One more contrast, with small random slopes for EM to grow."""
        layout, at = replace(self.layout, contrasts=self.layout.contrasts + 1), self.layout.core_terms
        doubt = np.insert(np.insert(self.doubt, at, 0.0, axis=1), at, 0.0, axis=2)
        doubt[:, at, at] = self.doubt[:, 0, 0]
        return replace(
            self,
            layout=layout,
            contrasts=np.concatenate([self.contrasts, np.full((1, len(layout.levels), 2), 0.5)]),
            terms=np.insert(self.terms, at, rng.normal(0.0, 0.3, len(self.terms)), axis=1),
            doubt=doubt,
            prior=self.prior.with_contrast(),
        )

    @property
    def tables(self) -> tuple[Floats, Floats, Floats]:
        return self.ability, self.contrasts, self.skills

    def vector(self) -> Floats:
        return np.concatenate([self.terms.ravel(), *(np.log(table).ravel() for table in self.tables)])

    def at(self, vector: Floats) -> Self:
        ends = np.cumsum([self.terms.size, self.ability.size, self.contrasts.size])
        terms, *logs = np.split(vector, ends)
        ability, contrasts, skills = (
            shares(np.exp(log.clip(-30, 30)).reshape(table.shape))
            for log, table in zip(logs, self.tables, strict=True)
        )
        terms = terms.reshape(self.terms.shape)
        return replace(self, terms=terms, ability=ability, contrasts=contrasts, skills=skills)

    def design(self, block: Block) -> Floats:
        return self.layout.designs[len(block.skills)]

    @cached_property
    def core(self) -> Floats:
        """(core states,): their prior."""
        return (self.ability[:, None] * _joint(self.contrasts, len(self.ability))).ravel()

    def given_core(self, block: Block) -> Floats:
        """(the block's states, core states): the prior of its skills."""
        joint = _joint(self.skills[list(block.skills)], len(self.ability))
        return np.repeat(joint.T, 1 << self.layout.contrasts, axis=1)

    def curves(self, block: Block) -> Curves:
        design = self.design(block)
        width = design.shape[1]
        doubt = self.doubt[block.questions, :width, :width].reshape(-1, width**2)
        flattening = np.sqrt(1 + np.pi / 8 * (doubt @ self.layout.squared_designs[len(block.skills)].T))
        log_odds = self.terms[block.questions, :width] @ design.T / flattening
        return Curves(sigmoid(log_odds), flattening * softplus(log_odds), flattening)

    @cached_property
    def by_level(self) -> Floats:
        """(questions, levels): the chance of a right answer, given the ability alone."""
        levels = len(self.ability)
        chances = np.empty((len(self.terms), levels))
        for block in self.layout.blocks:
            weights = self.given_core(block) * self.core
            right = self.curves(block).chance * weights.ravel()
            shape = (len(right), len(weights), levels, 1 << self.layout.contrasts)
            chances[block.questions] = right.reshape(shape).sum(axis=(1, 3)) / self.ability
        return chances


def usual_tables(layout: Layout) -> tuple[Floats, Floats, Floats]:
    contrasts = np.full((layout.contrasts, len(layout.levels), 2), 0.5)
    return layout.bell, contrasts, np.tile(layout.usual_skill, (layout.n_skills, 1, 1))


def _joint(tables: Floats, levels: int) -> Floats:
    """(levels, joint states), from (nodes, levels, states) of nodes independent given the ability."""
    joint = np.ones((levels, 1))
    for table in tables:
        joint = (joint[:, :, None] * table[:, None, :]).reshape(levels, -1)
    return joint
