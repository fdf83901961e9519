"""The model of a candidate: skills, the questions that depend on them, and what passing means."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import numpy as np

from cat_cli.errors import InputError
from cat_cli.model.arrays import Floats, Ints
from cat_cli.model.settings import Settings


@dataclass(frozen=True, eq=False)
class Node:
    """A skill, or any other hidden variable."""

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: Floats  # (*parents' states, own states); the last axis adds up to 1.
    levels: tuple[float, ...] | None = None

    @property
    def scale(self) -> Floats:
        """Each state's value in a logistic question: its level, or even steps from -1 to 1."""
        return np.linspace(-1.0, 1.0, len(self.states)) if self.levels is None else np.array(self.levels)


@dataclass(frozen=True)
class GuessSlip:
    """Right with chance 1 - slip when every parent is in its last state, and `guess` otherwise."""

    guess: float
    slip: float

    def table(self, parents: Sequence[Node]) -> Floats:
        correct = np.full([len(parent.states) for parent in parents], self.guess)
        correct[(-1,) * len(parents)] = 1 - self.slip
        return correct


@dataclass(frozen=True)
class Logistic:
    """The log-odds of a right answer are intercept + the sum of slope x each parent's level."""

    intercept: float
    slopes: tuple[float, ...]

    def table(self, parents: Sequence[Node]) -> Floats:
        log_odds = np.array(self.intercept, dtype=np.float64)
        for slope, parent in zip(self.slopes, parents, strict=True):
            log_odds = np.add.outer(log_odds, slope * parent.scale)
        return np.asarray(np.exp(-np.logaddexp(0.0, -log_odds)))


@dataclass(frozen=True, eq=False)
class Question:
    """A scored question, as the network sees it."""

    id: str
    parents: tuple[str, ...]
    correct: Floats  # (*parents' states,): Pr(right).
    points: int = 1
    form: GuessSlip | Logistic | None = None  # The compact form that `correct` came from, if any.
    topic: str | None = None


@dataclass(frozen=True)
class NodeDecision:
    """Pass when Pr(the node is in a pass state) reaches the threshold."""

    node: str
    pass_states: tuple[str, ...]
    threshold: float


@dataclass(frozen=True)
class PassMark:
    """Pass when the points on the full exam are more likely than not to reach the mark."""

    share: Fraction

    @property
    def threshold(self) -> float:
        return 0.5

    def needed(self, total_points: int) -> int:
        return math.ceil(self.share * total_points)

    def __str__(self) -> str:
        """As `parse_pass_mark` reads it: a percentage where that is exact."""
        percent = Decimal(100 * self.share.numerator) / self.share.denominator
        return f"{percent:f}%" if Fraction(percent) == 100 * self.share else str(self.share)


def parse_pass_mark(text: str) -> PassMark:
    """An exact mark from `60%`, `0.6` or `38/63`. A bare `60` could be points, so it is refused."""
    mark = "".join(text.split()).replace(",", ".")
    number = r"(\d{1,20}(\.\d{1,40})?|\.\d{1,40})"
    share = Fraction(0)
    if re.fullmatch(f"{number}%", mark):
        share = Fraction(mark[:-1]) / 100
    elif re.fullmatch(r"\d{1,20}/[1-9]\d{0,20}", mark):
        share = Fraction(mark)
    elif re.fullmatch(number, mark) and (share := Fraction(mark)) >= 1:
        raise InputError(
            f"the pass mark {mark} could be a percentage or points. "
            f"Write {mark}% for a percentage, or points over the total, such as 38/63."
        )
    if not 0 < share <= 1:
        raise InputError(f"the pass mark is {text[:60]!r}. Give one above 0% and at most 100%, such as 60%.")
    return PassMark(share)


@dataclass(frozen=True, eq=False)
class Network:
    """A whole network file. Nodes and questions keep the file's order."""

    name: str
    decision: NodeDecision | PassMark
    nodes: tuple[Node, ...]
    questions: tuple[Question, ...]
    settings: Settings = field(default_factory=Settings)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(question.id for question in self.questions)

    @cached_property
    def question_index(self) -> dict[str, int]:
        return {question_id: index for index, question_id in enumerate(self.ids)}

    @cached_property
    def node_index(self) -> dict[str, int]:
        return {node.name: index for index, node in enumerate(self.nodes)}

    @cached_property
    def points(self) -> Ints:
        return np.array([question.points for question in self.questions], dtype=np.int64)

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for node in self.nodes:
            for parent in node.parents:
                children.setdefault(parent, []).append(node.name)
        return children

    def node(self, name: str) -> Node:
        return self.nodes[self.node_index[name]]

    def questions_under(self, name: str) -> list[int]:
        """The questions that depend on a node, directly or through the nodes below it."""
        below, newest = {name}, {name}
        while newest:
            newest = {child for parent in newest for child in self._children.get(parent, ())} - below
            below |= newest
        return [at for at, question in enumerate(self.questions) if not below.isdisjoint(question.parents)]
