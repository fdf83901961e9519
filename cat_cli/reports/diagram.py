"""The network as a drawing: skills in an indented tree, wired to the questions that depend on them.

Each skill has a row to itself, so no wire passes through a box, whatever the size of the network.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise

from markupsafe import Markup
from rich.cells import cell_len

from cat_cli.model.network import Network, NodeDecision
from cat_cli.reports.page import render_page
from cat_cli.reports.wording import clipped

_WIDTH, _CHARACTER, _LINE, _PADDING, _GAP = 820, 6.7, 13, 5, 4  # Pixels; the font is monospaced.
_INDENT, _LANE, _ARC_ROOM = 26, 10, 60
_DEEPEST, _MOST_LANES, _LONGEST_NAME, _MOST_LINES = 8, 24, 32, 16
_PAGE, _STRIP = 900, 220
_ROW = _LINE + _PADDING


@dataclass(frozen=True)
class Box:
    kind: str  # decision, skill or questions
    x: float
    y: float
    width: float
    lines: list[str]
    tip: str

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + _PADDING

    @property
    def wire_y(self) -> float:
        return self.y + _ROW / 2


@dataclass(frozen=True)
class Wire:
    path: str
    top: float
    bottom: float
    arrow: bool = True


@dataclass
class Drawing:
    boxes: list[Box] = field(default_factory=list)  # From top to bottom.
    wires: list[Wire] = field(default_factory=list)
    dots: list[tuple[float, float]] = field(default_factory=list)
    top: float = 0
    bottom: float = _GAP

    def strips(self) -> Iterator["Drawing"]:
        """Cut between rows, so that a tall drawing prints at full size over several pages."""
        cuts = [self.top]
        for box in self.boxes:
            if self.bottom > _PAGE and box.y - cuts[-1] > _STRIP:
                cuts.append(box.y - _GAP / 2)
        for top, bottom in pairwise([*cuts, self.bottom]):
            yield Drawing(
                [box for box in self.boxes if top <= box.y < bottom],
                [wire for wire in self.wires if wire.top < bottom and wire.bottom > top],
                [(x, y) for x, y in self.dots if top <= y < bottom],
                top,
                bottom,
            )


def network_diagram(network: Network) -> Markup:
    """An HTML figure holding the SVG and its caption."""
    return Markup(render_page("diagram.html", drawing=lay_out(network), width=_WIDTH, line=_LINE))


def lay_out(network: Network) -> Drawing:
    groups: dict[frozenset[str], list[str]] = defaultdict(list)
    for question in network.questions:
        groups[frozenset(question.parents)].append(question.id)
    joint = [parents for parents in groups if len(parents) != 1]
    n_lanes = min(len(joint), _MOST_LANES)
    outline = _outline(network)
    margin = _ARC_ROOM if any(len(node.parents) > 1 for node in network.nodes) else 1
    lefts = {name: margin + _INDENT * min(depth, _DEEPEST) for name, _, depth in outline}
    labels = {name: clipped(name, _LONGEST_NAME) for name in lefts}
    widths = {name: cell_len(label) * _CHARACTER + 2 * _PADDING for name, label in labels.items()}
    column = max((lefts[name] + widths[name] for name in lefts), default=0) + _LANE * n_lanes + _INDENT
    decided = network.decision.node if isinstance(network.decision, NodeDecision) else None

    drawing, skills = Drawing(), {}
    for name, _, _ in outline:
        kind = "decision" if name == decided else "skill"
        tip = f"{name}: {', '.join(network.node(name).states)}"
        skills[name] = box = Box(kind, lefts[name], drawing.bottom, widths[name], [labels[name]], tip)
        drawing.boxes.append(box)
        if ids := groups.get(frozenset([name])):
            drawing.wires.append(_across(box, column, arrow=True))
            _add_questions(drawing, column, ids, (name,))
        else:
            drawing.bottom += _ROW + _GAP
    for name, above, _ in outline:
        for parent in network.node(name).parents:
            path = _edge(skills[parent], skills[name], in_outline=parent == above)
            drawing.wires.append(_between(skills[parent], skills[name], path))
    for lane, parents in enumerate(joint):
        names = tuple(name for name in skills if name in parents)
        wired = lane < n_lanes and bool(names)
        box = _add_questions(drawing, column, groups[parents], names, spelled_out=not wired)
        if wired:
            _wire(drawing, [skills[name] for name in names], column - _LANE * (lane + 2), box)
    return drawing


def _outline(network: Network) -> list[tuple[str, str | None, int]]:
    """(node, the parent it hangs from, depth), depth first. A node hangs from its deepest parent."""
    depths: dict[str, int] = {}
    for name in TopologicalSorter({node.name: node.parents for node in network.nodes}).static_order():
        depths[name] = 1 + max((depths[parent] for parent in network.node(name).parents), default=-1)
    children: dict[str | None, list[tuple[str, str | None, int]]] = defaultdict(list)
    for node in reversed(network.nodes):
        above = max(node.parents, key=depths.__getitem__, default=None)
        children[above].append((node.name, above, depths[node.name]))
    outline, waiting = [], children[None]
    while waiting:
        outline.append(waiting.pop())
        waiting += children[outline[-1][0]]
    return outline


def _edge(parent: Box, child: Box, *, in_outline: bool) -> str:
    if in_outline and child.x > parent.x:
        return f"M{parent.x + 8} {parent.y + _ROW}V{child.wire_y}H{child.x}"
    bulge = min(parent.x, child.x) - min(_ARC_ROOM + 10, 20 + abs(child.y - parent.y) / 4)
    return (
        f"M{parent.x} {parent.wire_y}C{bulge} {parent.wire_y} {bulge} {child.wire_y} {child.x} {child.wire_y}"
    )


def _wire(drawing: Drawing, parents: list[Box], lane: float, questions: Box) -> None:
    """A lane that runs down past each parent's row, with a dot where it joins one."""
    for parent in parents:
        drawing.wires.append(_across(parent, lane, arrow=False))
        drawing.dots.append((round(lane), parent.wire_y))
    path = f"M{lane:.0f} {parents[0].wire_y}V{questions.wire_y}H{questions.x:.0f}"
    drawing.wires.append(_between(parents[0], questions, path))


def _across(box: Box, x: float, *, arrow: bool) -> Wire:
    return Wire(f"M{box.x + box.width:.0f} {box.wire_y}H{x:.0f}", box.wire_y, box.wire_y, arrow)


def _between(one: Box, other: Box, path: str) -> Wire:
    return Wire(path, min(one.wire_y, other.wire_y), max(one.wire_y, other.wire_y))


def _add_questions(
    drawing: Drawing, x: float, ids: list[str], parents: tuple[str, ...], *, spelled_out: bool = False
) -> Box:
    tip = f"Depends on: {', '.join(parents) or 'no skill'}"
    room = int((_WIDTH - x - 2 * _PADDING - 1) / _CHARACTER)
    rows: list[list[str]] = []
    used = room
    for name in (clipped(name, room) for name in ids):
        if (used := used + 2 + cell_len(name)) > room:
            rows.append([])
            used = cell_len(name)
        rows[-1].append(name)
    lines = [", ".join(row) for row in rows[:_MOST_LINES]]
    if hidden := sum(map(len, rows[_MOST_LINES:])):
        lines.append(f"and {hidden:,} more")
    if spelled_out:
        lines.append(clipped(tip, room))
    width = max(map(cell_len, lines)) * _CHARACTER + 2 * _PADDING
    box = Box("questions", x, drawing.bottom, width, lines, tip)
    drawing.boxes.append(box)
    drawing.bottom += box.height + _GAP
    return box
