"""A small exam, and its right answers by enumeration."""

import itertools
from functools import cache

from cat_cli.files.network_yaml import parse_network

CORRECT = {
    "Q1": ("A", 0.2, 0.9),
    "Q2": ("A", 0.3, 0.8),
    "Q3": ("A", 0.1, 0.6),
    "Q4": ("B", 0.25, 0.85),
    "Q5": ("B", 0.4, 0.95),
    "Q6": ("D", 0.15, 0.7),
}
IDS = tuple(CORRECT)
SHEETS = list(itertools.product((0, 1), repeat=len(IDS)))
POINTS = (3, 1, 1, 1, 1, 1)
TEXT = """\
format: 1
name: Small
decision: {node: D, pass_states: [able], threshold: 0.7}
exam: {min_questions: 1, sdp_threshold: 0.9}
nodes:
  A: {states: [weak, strong], parents: [D], table: [[0.8, 0.2], [0.1, 0.9]]}
  B: {states: [weak, strong], parents: [D], table: [[0.7, 0.3], [0.2, 0.8]]}
  D: {states: [unable, able], prior: [0.4, 0.6]}
questions:
""" + "".join(
    f"  {name}: {{parents: [{parent}], correct: [{low}, {high}], points: {points}}}\n"
    for (name, (parent, low, high)), points in zip(CORRECT.items(), POINTS, strict=True)
)


def small(text=TEXT):
    return parse_network(text, "small.yaml")


def sheet_text(rows, header=IDS):
    """rows: {candidate: cells}"""
    lines = [("id", *header), *((name, *cells) for name, cells in rows.items())]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


@cache
def joint(sheet, able):
    total = 0
    for a, b in itertools.product((0, 1), repeat=2):
        chance = (0.4, 0.6)[able] * ((0.8, 0.2), (0.1, 0.9))[able][a] * ((0.7, 0.3), (0.2, 0.8))[able][b]
        for mark, (parent, *correct) in zip(sheet, CORRECT.values(), strict=True):
            right = correct[{"A": a, "B": b, "D": able}[parent]]
            chance *= right if mark else 1 - right
        total += chance
    return total


def _endings(answers):
    return [
        sheet for sheet in SHEETS if all(sheet[IDS.index(name)] == mark for name, mark in answers.items())
    ]


def _mass(sheets):
    return sum(joint(sheet, 0) + joint(sheet, 1) for sheet in sheets)


def posterior(answers):
    return sum(joint(sheet, 1) for sheet in _endings(answers)) / _mass(_endings(answers))


def full_posterior(sheet):
    return joint(sheet, 1) / _mass([sheet])


def sdp(answers):
    now, endings = posterior(answers) >= 0.7, _endings(answers)
    return _mass([sheet for sheet in endings if (full_posterior(sheet) >= 0.7) == now]) / _mass(endings)
