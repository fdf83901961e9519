"""From any reader's variables to nodes with sound tables, and from those to questions."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from cat_cli.errors import Fault, FaultsError
from cat_cli.files.networks.source import Source, Variable, no_table, table_shapes
from cat_cli.model.limits import ROW_TOLERANCE
from cat_cli.model.network import Node, Question
from cat_cli.model.phrases import listed

_ROUNDING = 1e-6  # Rows as near to 1 as this keep the file's own digits.


def as_nodes(source: Source, file: str, notes: list[str]) -> list[Node]:
    """Every variable, with rows that add up to 1."""
    nodes, faults, scaled = [], [], []
    for variable, shape in zip(source.variables, table_shapes(source.variables, file), strict=True):
        if fault := _cells_fault(variable, shape, file):
            faults.append(fault)
            continue
        assert variable.cells is not None
        table = variable.cells.reshape(shape)
        totals = table.sum(axis=-1, keepdims=True)
        off = np.abs(totals - 1)
        if off.max() > ROW_TOLERANCE * (1 + _ROUNDING):
            scaled.append(variable.name)
            if not source.holds_weights:
                problem = (
                    f"row {off.argmax() + 1} of {variable.name!r} adds up to {totals.flat[off.argmax()]:.6g}"
                )
                faults.append(Fault(file, variable.line, problem, "Make it add up to 1"))
        table = np.where((off > _ROUNDING) | (table > 1), table / totals, table)
        nodes.append(Node(variable.name, variable.states, variable.parents or (), table))
    if faults:
        raise FaultsError(faults)
    if scaled:
        notes.append(f"Rows were scaled to add up to 1, as {source.format} does, in {listed(scaled)}.")
    return nodes


def as_questions(nodes: Sequence[Node], right_states: Mapping[str, Sequence[str]]) -> tuple[Question, ...]:
    questions = []
    for node in nodes:
        if node.name in right_states:
            is_right = [state in right_states[node.name] for state in node.states]
            correct = np.asarray(np.minimum(node.table[..., is_right].sum(axis=-1), 1.0))
            questions.append(Question(node.name, node.parents, correct))
    return tuple(questions)


def _cells_fault(variable: Variable, shape: Sequence[int], file: str) -> Fault | None:
    cells, name = variable.cells, variable.name
    if cells is None or not cells.size or not (np.abs(cells) < 1e300).all():  # NaN fails too.
        return no_table(file, variable)
    if cells.size != math.prod(shape):
        problem = f"the table of {name!r} has {cells.size:,} cells, expected {math.prod(shape):,}"
    elif (cells < 0).any():
        problem = f"{name!r} has a negative probability"
    elif not cells.reshape(shape).any(axis=-1).all():
        problem = f"the table of {name!r} has a row that is missing or all 0"
    else:
        return None
    return Fault(file, variable.line, problem, "Mend the table")
