"""What every network reader gives: variables, none of them yet a skill or a question."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from cat_cli.errors import Fault, FaultsError, InputError
from cat_cli.model.arrays import Floats
from cat_cli.model.limits import MAX_NETWORK_CELLS, MAX_NODES, MAX_QUESTIONS, MAX_TABLE_CELLS

_T = TypeVar("_T")
_MOST_PARENTS = 20  # With two states each, these already fill the largest table.


@dataclass(frozen=True)
class Variable:
    name: str
    line: int | None
    states: tuple[str, ...]
    parents: tuple[str, ...] | None  # None if the file has no table for it.
    cells: Floats | None = None  # Flat: its own state changes fastest, and then the last parent.


@dataclass(frozen=True)
class Source:
    format: str
    title: str
    variables: Sequence[Variable]
    holds_weights: bool = False  # The format lets a row add up to anything.
    notes: tuple[str, ...] = ()


def numbers(words: Sequence[str]) -> Floats | None:
    """None if any is not a number, as with Netica's * for a cell not yet filled in."""
    try:
        return np.array([float(word) for word in words])
    except ValueError:
        return None


def refuse_kinds(file: str, nodes: Sequence[tuple[str, int | None, str]]) -> None:
    """Refuse each (name, line, kind): they are not discrete chance nodes with tables."""
    faults = [
        Fault(
            file,
            line,
            f"{name!r} is a node of kind {kind}, which an exam's network cannot hold",
            "Remove it"
            if kind in ("utility", "decision")
            else "Make it a chance node with states and a table",
        )
        for name, line, kind in nodes
    ]
    if faults:
        raise FaultsError(faults)


def no_table(file: str, variable: Variable) -> Fault:
    problem = f"{variable.name!r} has no table, or one with cells that are not numbers"
    return Fault(file, variable.line, problem, "Fill it in with the tool that made the file")


def table_shapes(variables: Sequence[Variable], file: str) -> list[list[int]]:
    """Refuses faulty names and links, and tables past the limits, before any table is built."""
    if not 0 < len(variables) <= MAX_NODES + MAX_QUESTIONS:
        raise InputError(
            f"{file}: holds {len(variables):,} nodes. "
            f"Give a network with at most {MAX_NODES:,} skills and {MAX_QUESTIONS:,} questions."
        )
    if faults := list(_link_faults(variables, file)):
        raise FaultsError(faults)
    sizes = {variable.name: len(variable.states) for variable in variables}
    shapes = [[sizes[name] for name in (*(own.parents or ()), own.name)] for own in variables]
    for variable, shape in zip(variables, shapes, strict=True):
        if len(shape) > _MOST_PARENTS or math.prod(shape) > MAX_TABLE_CELLS:
            problem = f"the table of {variable.name!r} is past the limit of {MAX_TABLE_CELLS:,} cells"
            raise FaultsError([Fault(file, variable.line, problem, "Give it fewer parents")])
    if sum(map(math.prod, shapes)) > MAX_NETWORK_CELLS:
        raise InputError(
            f"{file}: its tables are past the limit of {MAX_NETWORK_CELLS:,} cells. Remove links."
        )
    return shapes


def _link_faults(variables: Sequence[Variable], file: str) -> Iterator[Fault]:
    uses = Counter(variable.name for variable in variables)
    for variable in variables:
        name, line, parents = variable.name, variable.line, variable.parents
        if not name or uses[name] > 1:
            yield Fault(file, line, f"the name {name!r} is empty or is used twice", "Rename the node")
        elif len(set(variable.states) - {""}) < max(len(variable.states), 2):
            yield Fault(file, line, f"{name!r} needs two or more different states", "Mend its states")
        elif parents is None:
            yield no_table(file, variable)
        elif unknown := [parent for parent in parents if parent not in uses]:
            problem = f"{name!r} has the parent {unknown[0]!r}, which is not a chance node of the file"
            yield Fault(file, line, problem, "Add that node, or remove the link")
        elif len({name, *parents}) <= len(parents):
            yield Fault(
                file, line, f"{name!r} has itself as a parent, or one parent twice", "Remove the link"
            )


def by_node(tables: Sequence[tuple[str, _T]], names: Collection[str], file: str) -> dict[str, _T]:
    """For formats that give the tables apart from the nodes."""
    for name, count in Counter(name for name, _ in tables).items():
        if count > 1 or name not in names:
            raise InputError(f"{file}: there is a table too many, for {name!r}. Remove it, or mend the name.")
    return dict(tables)
