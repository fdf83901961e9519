"""The richest layout on which a live step stays quick."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from cat_cli.engine.cost import cost_problem, step_work
from cat_cli.fitting.choice import MOST_CONTRASTS
from cat_cli.fitting.export import Paper
from cat_cli.fitting.layout import Layout, group_skills, links
from cat_cli.model.arrays import Floats
from cat_cli.model.limits import MAX_NETWORK_CELLS, MAX_NODES
from cat_cli.model.network import Network
from cat_cli.model.phrases import counted, listed

STEP_WORK = 8e7  # In the engine's units; a step of this much stays under 150 ms.
_JOINT_STATES = 800  # Past this many, a further contrast makes fitting and replay slow.
_CORE_NODES = MOST_CONTRASTS + 2

Sketch = Callable[[Layout, Paper], Network]  # Any network of that shape.


def affordable(paper: Paper, levels: Floats, sketch: Sketch) -> tuple[Paper, Layout]:
    """The first of ever plainer layouts that is quick enough, or else the one without named skills.

    It leaves room for one contrast, without which a skill that the author missed would break the promise.
    """
    for kept, layout in _ever_plainer(paper, levels):
        if kept.skills and _within(sketch(replace(layout, contrasts=1), kept), STEP_WORK):
            break
    return kept, layout


def most_contrasts(paper: Paper, layout: Layout, sketch: Sketch) -> int:
    """Speed limits all but the first."""
    for contrasts in range(1, MOST_CONTRASTS + 1):
        richer = replace(layout, contrasts=contrasts)
        work, states = (STEP_WORK, _JOINT_STATES) if contrasts > 1 else (math.inf, math.inf)
        if richer.states > states or not _within(sketch(richer, paper), work):
            return contrasts - 1
    return MOST_CONTRASTS


def economies(wanted: Paper, kept: Paper, layout: Layout) -> Iterator[str]:
    """What the author asked for and the network does without."""
    if lost := [name for name in wanted.skills if name not in kept.skills]:
        yield (
            f"To keep each step quick, the {counted(len(lost), 'skill')} with the fewest questions "
            f"got no node; their questions still count toward the verdict: {listed(lost, 10)}."
        )
    if cut := sum(map(len, kept.needs)) - links(layout.blocks):
        yield (
            f"To keep each step quick, some questions that need several skills inform only some of them: "
            f"{cut:,} of {counted(sum(map(len, kept.needs)), 'link')} from a question to a skill left out."
        )


def _within(network: Network, work: float) -> bool:
    cells = sum(question.correct.size for question in network.questions)
    return cells < MAX_NETWORK_CELLS / 2 and cost_problem(network) is None and step_work(network) <= work


def _ever_plainer(paper: Paper, levels: Floats) -> Iterator[tuple[Paper, Layout]]:
    """Fewer links between skills, then fewer grades, then fewer skills."""
    paper = _largest_skills(paper, MAX_NODES - _CORE_NODES)
    for grades, largest in ((3, 81), (2, 256)):
        blocks = group_skills(paper.needs, grades, largest)
        if links(blocks) == sum(map(len, paper.needs)):
            yield paper, Layout(levels, blocks, grades)
    for grades, largest in ((3, 27), (3, 3), (2, 2)):
        yield paper, Layout(levels, group_skills(paper.needs, grades, largest), grades)
    while paper.skills:
        paper = _largest_skills(paper, len(paper.skills) * 4 // 5)
        yield paper, Layout(levels, group_skills(paper.needs, 2, 2), 2)


def _largest_skills(paper: Paper, count: int) -> Paper:
    sizes = np.bincount([skill for needs in paper.needs for skill in needs], minlength=len(paper.skills))
    kept = sorted(np.argsort(-sizes, kind="stable")[:count].tolist())
    place = {skill: at for at, skill in enumerate(kept)}
    needs = [[place[skill] for skill in needs if skill in place] for needs in paper.needs]
    return replace(paper, skills=tuple(paper.skills[skill] for skill in kept), needs=needs)
