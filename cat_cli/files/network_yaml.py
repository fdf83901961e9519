"""Our network file. docs/formats.md describes it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePath
from typing import Any

import numpy as np

from cat_cli.engine.cost import cost_problem
from cat_cli.errors import FaultsError
from cat_cli.files.network_rules import (
    check_controls,
    decision_block,
    exam_block,
    read_decision,
    read_settings,
)
from cat_cli.files.network_tables import TableReader
from cat_cli.files.yaml_reader import FORMAT, Reader, shown
from cat_cli.files.yaml_tree import Value
from cat_cli.files.yaml_writer import OneLine, dump_yaml, given
from cat_cli.model.limits import MAX_NODES, MAX_QUESTIONS
from cat_cli.model.network import GuessSlip, Logistic, Network, Node, PassMark, Question

_KEYS = ("format", "name", "decision", "exam", "nodes", "questions")
_NODE_KEYS = ("states", "levels", "parents", "prior", "table")
_QUESTION_KEYS = ("parents", "correct", "guess", "slip", "intercept", "slopes", "points", "topic")
_NO_TABLE = np.zeros(0)
_MAX_CYCLES = 20  # Reported at once; a dense tangle has thousands.


@dataclass
class NetworkFile:
    """A network and where its parts stand.

    Where the reader has faults, the network has gaps: it serves only to find more faults.
    """

    reader: Reader
    network: Network | None = None
    decision_line: int | None = None
    question_lines: dict[str, int] = field(default_factory=dict)
    exam_lines: dict[str, int] = field(default_factory=dict)

    def sound(self) -> Network:
        if self.reader.faults or self.network is None:
            raise FaultsError(self.reader.faults)
        return self.network


def parse_network(text: str, name: str) -> Network:
    """The network in a file's text. Raises FaultsError with every fault."""
    return read_network(text, Reader(name)).sound()


def read_network(text: str, reader: Reader) -> NetworkFile:
    file = NetworkFile(reader)
    root = reader.document(text, "network")
    if root is not None and "title" in root.keys and root.keys.isdisjoint(("nodes", "decision")):
        reader.fault(
            root.line, "this is a question bank, not a network", "Give the network first, then the bank"
        )
        return file
    fields = reader.fields(root, "the network", _KEYS, required=("decision", "nodes", "questions"))
    if fields is None:
        return file
    tables = TableReader(reader)
    nodes = _read_nodes(tables, _section(reader, fields.get("nodes"), "node", MAX_NODES))
    entries = _section(reader, fields.get("questions"), "question", MAX_QUESTIONS)
    questions = tuple(_read_question(tables, name, entry, nodes, entries) for name, entry in entries.items())
    decision = read_decision(reader, fields.get("decision"), nodes) or PassMark(Fraction(1))
    tables_sound = not reader.faults
    settings, file.exam_lines = read_settings(reader, fields.get("exam"))
    name = reader.text(fields.get("name"), "the name") or PurePath(reader.name).stem
    if not questions:
        return file
    file.network = network = Network(name, decision, tuple(nodes.values()), questions, settings)
    file.decision_line = fields["decision"].line if "decision" in fields else None
    file.question_lines = {question_id: entry.line for question_id, entry in entries.items()}
    if nodes:
        check_controls(reader, network, file.exam_lines)
    if tables_sound and (too_costly := cost_problem(network)):
        reader.fault(fields["nodes"].line, *too_costly)
    return file


def _section(reader: Reader, value: Value | None, noun: str, limit: int) -> dict[str, Value]:
    entries = reader.mapping(value, f"'{noun}s'", "name: {...}, name: {...}")
    if value is None or entries is None or not reader.within(value, len(entries), limit, noun):
        return {}
    for name, entry in entries.items():
        if not name.strip():
            reader.fault(entry.line, f"a {noun} has no name", "Write one before the colon")
    return entries


def _read_nodes(tables: TableReader, entries: Mapping[str, Value]) -> dict[str, Node]:
    """States first, since a node may come before its parents. Faulty states are left empty."""
    reader = tables.reader
    fields = {
        name: reader.fields(entry, f"node {shown(name)}", _NODE_KEYS, required=["states"])
        for name, entry in entries.items()
    }
    nodes = {name: _read_states(tables, name, own or {}) for name, own in fields.items()}
    lines = {}
    for name, own in fields.items():
        if own is None:
            continue
        what = f"node {shown(name)}"
        names, parents = _read_parents(reader, own.get("parents"), what, nodes)
        above = None if parents is None else [len(parent.states) for parent in parents]
        table = tables.node_table(entries[name].line, what, own, above, len(nodes[name].states) or None)
        nodes[name] = replace(nodes[name], parents=names, table=_NO_TABLE if table is None else table)
        lines[name] = own.get("parents", entries[name]).line
    _find_cycles(reader, nodes, lines)
    return nodes


def _read_states(tables: TableReader, name: str, fields: Mapping[str, Value]) -> Node:
    what = f"node {shown(name)}"
    states = tables.reader.names(fields.get("states"), f"the states of {what}")
    if states is not None and len(states) < 2:
        mend = "List two or more, such as [weak, strong]"
        tables.reader.fault(fields["states"].line, f"{what} has fewer than two states", mend)
        states = None
    size = len(states) if states else None
    levels = tables.numbers(fields.get("levels"), f"'levels' of {what}", size, "state", chances=False)
    return Node(name, states or (), (), _NO_TABLE, tuple(levels) if levels else None)


def _read_parents(
    reader: Reader, value: Value | None, what: str, nodes: Mapping[str, Node], questions: Collection[str] = ()
) -> tuple[tuple[str, ...], list[Node] | None]:
    """The known parents' names; and the parents, if they are sound enough to give a table's size."""
    if value is None:
        return (), []
    names = reader.names(value, f"the parents of {what}")
    if names is None or not nodes:
        return (), None
    for name in names:
        if name in nodes:
            continue
        if name in questions:
            mend = "Questions have no children: give both the same node as a parent"
        else:
            mend = f"{reader.guess(name, nodes)}A parent must be listed under 'nodes'"
        reader.fault(value.line, f"{what} has an unknown parent, {shown(name)}", mend)
    known = tuple(name for name in names if name in nodes)
    sound = known == names and all(nodes[name].states for name in names)
    return known, [nodes[name] for name in names] if sound else None


def _find_cycles(reader: Reader, nodes: Mapping[str, Node], lines: Mapping[str, int]) -> None:
    parents = {name: list(node.parents) for name, node in nodes.items()}
    for _ in range(_MAX_CYCLES):
        try:
            TopologicalSorter(parents).prepare()
        except CycleError as error:
            cycle = error.args[1]  # Each is a parent of the next, and the last is the first.
            mend = f"Remove one link, such as {shown(cycle[-2])} from the parents of {shown(cycle[-1])}"
            reader.fault(lines[cycle[-1]], f"the nodes form a cycle, {' -> '.join(cycle)}", mend)
            parents[cycle[-1]].remove(cycle[-2])
        else:
            return


def _read_question(
    tables: TableReader, question_id: str, entry: Value, nodes: Mapping[str, Node], ids: Collection[str]
) -> Question:
    """Faulty points are read as 0."""
    reader, what = tables.reader, f"question {shown(question_id)}"
    fields = reader.fields(entry, what, _QUESTION_KEYS, required=["parents"])
    if fields is None:
        return Question(question_id, (), _NO_TABLE, points=0)
    names, parents = _read_parents(reader, fields.get("parents"), what, nodes, ids)
    correct, form = tables.question_table(entry.line, what, fields, parents if "parents" in fields else None)
    points = reader.points(fields["points"], what) or 0 if "points" in fields else 1
    topic = reader.text(fields.get("topic"), f"the topic of {what}")
    return Question(question_id, names, _NO_TABLE if correct is None else correct, points, form, topic)


def dump_network(network: Network, comment: str = "") -> str:
    """Text that `parse_network` reads back as the same network, under the lines of `comment`."""
    document = given(
        format=FORMAT,
        name=network.name or None,
        decision=decision_block(network.decision),
        exam=exam_block(network.settings) or None,
        nodes={node.name: _node_block(node) for node in network.nodes},
        questions={question.id: _question_block(question) for question in network.questions},
    )
    return dump_yaml(document, comment)


def _node_block(node: Node) -> dict[str, Any]:
    block = given(states=node.states, levels=node.levels)
    rows = [tuple(row) for row in node.table.reshape(-1, len(node.states)).tolist()]
    return block | ({"parents": node.parents, "table": rows} if node.parents else {"prior": rows[0]})


def _question_block(question: Question) -> dict[str, Any]:
    numbers: dict[str, Any]
    match question.form:
        case GuessSlip(guess, slip):
            numbers = {"guess": guess, "slip": slip}
        case Logistic(intercept, slopes):
            numbers = {"intercept": intercept, "slopes": slopes}
        case None:
            numbers = {"correct": tuple(question.correct.ravel().tolist())}
    points = None if question.points == 1 else int(question.points)
    block = given(parents=question.parents, **numbers, points=points, topic=question.topic)
    return block if question.form is None else OneLine(block)
