"""A graded model as a network, in numbers short enough to read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cat_cli.exam.skills import CONTRAST_STATES
from cat_cli.fitting.em import shares
from cat_cli.fitting.graded import Graded
from cat_cli.fitting.logistic import closest_curves
from cat_cli.model.arrays import Floats, Ints
from cat_cli.model.network import Logistic, Node, Question

_GRADES = {2: ("low", "high"), 3: ("low", "middle", "high")}
_FIGURES, _DECIMALS = 4, 3


@dataclass(frozen=True, eq=False)
class Paper:
    """What is known of the questions before fitting."""

    ids: tuple[str, ...]
    points: Ints
    needs: Sequence[Sequence[int]]  # Each question's named skills, as places in `skills`.
    skills: tuple[str, ...] = ()
    topics: Mapping[str, str] = field(default_factory=dict)

    def free_name(self, wanted: str) -> str:
        """A node's name that none of the author's skills or questions has."""
        taken = {name.casefold() for name in (*self.skills, *self.ids)}
        while wanted.casefold() in taken:
            wanted += "_"
        return wanted


def rounded_rows(table: Floats) -> Floats:
    """Rows that still add up to 1, and in which nothing possible has become impossible."""
    rows = np.array([float(f"{value:.{_FIGURES}g}") for value in table.ravel().tolist()])
    rows = np.where(rows > 0, np.maximum(rows.round(6), 1e-6), 0.0).reshape(-1, table.shape[-1])
    rows[np.arange(len(rows)), rows.argmax(axis=1)] += 1 - rows.sum(axis=1)
    return rows.round(6).reshape(table.shape)


def logistic_form(terms: Floats) -> Logistic:
    intercept, *slopes = (terms + 0.0).tolist()  # The sum turns -0.0 into 0.0.
    return Logistic(intercept, tuple(slopes))


def export(model: Graded, paper: Paper, ability: Floats) -> tuple[tuple[Node, ...], tuple[Question, ...]]:
    """The nodes, core first, and the questions. `ability` takes the place of the model's own prior."""
    levels = model.layout.levels
    states = tuple(f"level{number}" for number in range(1, len(levels) + 1))
    top = Node(paper.free_name("Ability"), states, (), rounded_rows(ability), tuple(levels.tolist()))
    contrasts = [
        Node(paper.free_name(f"Contrast{number}"), CONTRAST_STATES, (top.name,), rounded_rows(table))
        for number, table in enumerate(model.contrasts, start=1)
    ]
    skills = [
        Node(name, _GRADES[model.layout.grades], (top.name,), rounded_rows(table))
        for name, table in zip(paper.skills, model.skills, strict=True)
    ]
    questions = {}
    for at, needs, terms in _predictive_terms(model, ability):
        parents, name = [top, *contrasts, *(skills[skill] for skill in needs)], paper.ids[at]
        form, names = logistic_form(terms.round(_DECIMALS)), tuple(parent.name for parent in parents)
        points, topic = int(paper.points[at]), paper.topics.get(name)
        questions[at] = Question(name, names, form.table(parents), points, form, topic)
    return (top, *contrasts, *skills), tuple(questions[at] for at in range(len(paper.ids)))


def _predictive_terms(model: Graded, ability: Floats) -> Iterator[tuple[int, list[int], Floats]]:
    """Each question, its skills, and the one curve closest to its chances averaged over all doubt."""
    layout = model.layout
    core = (ability[:, None] * shares(model.core.reshape(len(ability), -1))).ravel()
    for block in (block for block in layout.blocks if len(block.questions)):
        design, weights = layout.plain_design(len(block.skills)), (model.given_core(block) * core).ravel()
        used = layout.used[block.questions, : design.shape[1]]
        right, start = model.curves(block).chance * weights, np.zeros(used.shape)
        terms = closest_curves(design, right, weights, start, np.where(used, 1e-7, 1e9))
        for at, needs, row, kept in zip(block.questions.tolist(), block.needs, terms, used, strict=True):
            yield at, [skill for skill, needed in zip(block.skills, needs, strict=True) if needed], row[kept]
