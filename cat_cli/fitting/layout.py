"""The shape of a fitted network.

One ability is the parent of every other node and of every question. Contrasts are two-state skills found in
the data, and every question depends on them too: with the ability they form the core. The author's named
skills fall into blocks that no question straddles, so that the blocks are independent given the core.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from cat_cli.fitting.logistic import design_of, sigmoid, squares
from cat_cli.model.arrays import Bools, Floats, Ints

CONTRAST_LEVELS = np.array([-1.0, 1.0])
_SKILL_RISE = 2.5  # Before any data: log-odds of a higher grade, per unit of ability.
_SKILL_ON_ABILITY = 0.65  # The slope of a skill's level on ability that follows from it.
_SHARED_STATES = 300  # The joint states, summed over blocks, that joining skills may reach.


@dataclass(frozen=True, eq=False)
class Block:
    """Named skills that share questions, and those questions."""

    skills: tuple[int, ...]
    questions: Ints
    needs: Bools  # (questions, skills)


@dataclass(frozen=True, eq=False)
class Layout:
    levels: Floats  # The ability's, in standard deviations of the cohort.
    blocks: tuple[Block, ...]
    grades: int = 3  # The states of a named skill.
    contrasts: int = 0

    @property
    def core_terms(self) -> int:
        """The intercept, and a slope for the ability and each contrast."""
        return 2 + self.contrasts

    @property
    def core_states(self) -> int:
        return len(self.levels) << self.contrasts

    @cached_property
    def states(self) -> int:
        """The joint states that fitting weighs for each candidate."""
        return self.core_states * sum(int(self.grades ** len(block.skills)) for block in self.blocks)

    @cached_property
    def n_skills(self) -> int:
        return sum(len(block.skills) for block in self.blocks)

    @cached_property
    def used(self) -> Bools:
        """(questions, terms): the core's terms, then one for each skill of the question's block."""
        widest = max(len(block.skills) for block in self.blocks)
        used = np.zeros((sum(len(block.questions) for block in self.blocks), self.core_terms + widest), bool)
        used[:, : self.core_terms] = True
        for block in self.blocks:
            used[block.questions, self.core_terms : self.core_terms + len(block.skills)] = block.needs
        return used

    @cached_property
    def pairs(self) -> Bools:
        """(questions, terms, terms): whether both are used."""
        return self.used[:, :, None] & self.used[:, None, :]

    def plain_design(self, n_skills: int) -> Floats:
        """(a block's states x core states, terms), with each node at the level that the file gives it."""
        grades = [np.linspace(-1.0, 1.0, self.grades)] * n_skills
        design = design_of([*grades, self.levels, *[CONTRAST_LEVELS] * self.contrasts])
        return np.hstack([design[:, :1], design[:, 1 + n_skills :], design[:, 1 : 1 + n_skills]])

    @cached_property
    def designs(self) -> dict[int, Floats]:
        """By a block's number of skills. Each skill counts by how far it is above what ability predicts,
        so that the ability's slope means the same however many skills a question needs."""
        designs = {size: self.plain_design(size) for size in {len(block.skills) for block in self.blocks}}
        for design in designs.values():
            design[:, self.core_terms :] -= _SKILL_ON_ABILITY * design[:, 1:2]
        return designs

    @cached_property
    def squared_designs(self) -> dict[int, Floats]:
        return {size: squares(design) for size, design in self.designs.items()}

    @cached_property
    def bell(self) -> Floats:
        """The share of a normal cohort at each level."""
        weights = np.exp(-(self.levels**2) / 2) * np.gradient(self.levels) + 1e-6
        return np.asarray(weights / weights.sum())

    @cached_property
    def usual_skill(self) -> Floats:
        """(levels, grades): a named skill given the ability, before any data. Grades are equally common."""
        shares = np.arange(1, self.grades) / self.grades
        steps = 1.8 * np.log(shares / (1 - shares))
        at_most = sigmoid(steps - _SKILL_RISE * self.levels[:, None])
        return np.asarray(np.diff(at_most, prepend=0.0, append=1.0) * 0.997 + 0.003 / self.grades)


def group_skills(needs: Sequence[Sequence[int]], grades: int, largest: int) -> tuple[Block, ...]:
    """Blocks of at most `largest` joint states, for the skills that each question needs, numbered from 0."""
    return _blocks(needs, _joined(needs, grades, largest))


def links(blocks: Sequence[Block]) -> int:
    """How many pairs of a question and a skill the blocks keep."""
    return sum(int(block.needs.sum()) for block in blocks)


def _joined(needs: Sequence[Sequence[int]], grades: int, largest: int) -> dict[int, tuple[int, ...]]:
    """Each skill's block. The pairs that share most questions are joined first, while they fit."""
    block_of: dict[int, tuple[int, ...]] = {skill: (skill,) for skills in needs for skill in skills}
    pairs = Counter(pair for skills in needs for pair in combinations(sorted(skills[:10]), 2))
    total = grades * len(block_of)
    for (one, other), _ in pairs.most_common():
        left, right = block_of[one], block_of[other]
        states = grades ** (len(left) + len(right))
        grown = total + states - grades ** len(left) - grades ** len(right)
        if left != right and states <= largest and grown <= _SHARED_STATES:
            total, both = grown, tuple(sorted(left + right))
            block_of.update(dict.fromkeys(both, both))
    return block_of


def _blocks(needs: Sequence[Sequence[int]], block_of: dict[int, tuple[int, ...]]) -> tuple[Block, ...]:
    """A question goes to the block with most of its skills, or failing that, with the fewest questions."""
    members: dict[tuple[int, ...], list[int]] = {skills: [] for skills in sorted(set(block_of.values()))}
    for question in sorted(range(len(needs)), key=lambda at: len(needs[at])):
        held = Counter(block_of[skill] for skill in needs[question])
        home = max(held, key=lambda skills: (held[skills], -len(members[skills])), default=())
        members.setdefault(home, []).append(question)
    return tuple(
        Block(
            skills,
            np.array(questions, dtype=np.int64),
            np.array([skill in needs[at] for at in questions for skill in skills], dtype=bool).reshape(
                len(questions), len(skills)
            ),
        )
        for skills, questions in members.items()
    )
