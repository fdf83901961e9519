"""The `decision` and `exam` blocks of a network file."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

from cat_cli.errors import InputError
from cat_cli.files.yaml_reader import Reader, shown
from cat_cli.files.yaml_tree import Value
from cat_cli.files.yaml_writer import OneLine
from cat_cli.model.network import Network, Node, NodeDecision, PassMark, parse_pass_mark
from cat_cli.model.phrases import listed
from cat_cli.model.settings import Settings
from cat_cli.rules.controls import control_problems

_NODE_KEYS = ("node", "pass_states", "threshold")


def read_decision(
    reader: Reader, value: Value | None, nodes: Mapping[str, Node]
) -> NodeDecision | PassMark | None:
    by_mark = value is not None and isinstance(value.data, dict) and "pass_mark" in value.data
    required = ["pass_mark"] if by_mark else _NODE_KEYS
    fields = reader.fields(value, "'decision'", [*_NODE_KEYS, "pass_mark"], required=required)
    if fields is None:
        return None
    if by_mark:
        return _pass_mark(reader, fields)
    name = reader.text(fields.get("node"), "the decision's node")
    passing = reader.names(fields.get("pass_states"), "pass_states")
    threshold = reader.number(fields.get("threshold"), "the threshold")
    if threshold is not None and not 0 < threshold <= 1:
        mend = "Give a probability above 0 and at most 1, such as 0.8"
        reader.fault(fields["threshold"].line, f"the threshold is {threshold:g}", mend)
    if name is not None and nodes and name not in nodes:
        mend = f"{reader.guess(name, nodes)}Name one of the nodes"
        reader.fault(fields["node"].line, f"the decision's node {shown(name)} is not among the nodes", mend)
    elif name is not None and name in nodes and nodes[name].states and passing is not None:
        _check_pass_states(reader, fields["pass_states"].line, passing, nodes[name])
    return NodeDecision(name, passing, threshold) if name and passing and threshold else None


def _pass_mark(reader: Reader, fields: Mapping[str, Value]) -> PassMark | None:
    line = fields["pass_mark"].line
    if others := [key for key in _NODE_KEYS if key in fields]:
        problem = f"'decision' has 'pass_mark' as well as {others[0]!r}"
        reader.fault(line, problem, "Give either pass_mark alone, or node, pass_states and threshold")
    text = reader.text(fields["pass_mark"], "pass_mark")
    try:
        return None if text is None else parse_pass_mark(text)
    except InputError as error:
        reader.refusal(line, error)
        return None


def _check_pass_states(reader: Reader, line: int, passing: tuple[str, ...], node: Node) -> None:
    states = set(node.states)
    for state in passing:
        if state not in states:
            mend = f"{reader.guess(state, node.states)}Its states are {listed(node.states)}"
            reader.fault(line, f"the pass state {shown(state)} is not a state of {shown(node.name)}", mend)
    if not passing or states == set(passing):
        problem = f"{'every' if passing else 'no'} state of {shown(node.name)} passes"
        reader.fault(line, problem, "List some of its states in pass_states, but not all")


def _counts(reader: Reader, value: Value, what: str) -> dict[str, int]:
    entries = reader.mapping(value, what, "name: 2") or {}
    counts = {name: reader.whole(entry, f"{what} for {shown(name)}") for name, entry in entries.items()}
    return {name: count for name, count in counts.items() if count is not None}


def _groups(reader: Reader, value: Value, what: str) -> tuple[tuple[str, ...], ...]:
    groups = reader.items(value, what) or []
    if not all(isinstance(group.data, list) and len(group.data) > 1 for group in groups):
        problem = f"{what} is not a list of groups of two or more questions"
        reader.fault(value.line, problem, "Write it as [[Q1, Q2], [Q7, Q8, Q9]]")
        return ()
    return tuple(names for group in groups if (names := reader.names(group, f"a group of {what}")))


_SETTINGS: dict[str, Callable[[Reader, Value, str], Any]] = {
    "select": Reader.text,
    "sdp_threshold": Reader.number,
    "min_questions": Reader.whole,
    "max_questions": Reader.whole,
    "seed": Reader.whole,
    "time_limit_minutes": Reader.number,
    "required": Reader.names,
    "min_per_skill": _counts,
    "min_per_topic": _counts,
    "never_together": _groups,
    "choose_among": Reader.whole,
    "trial": Reader.names,
    "trial_per_exam": Reader.whole,
}


def read_settings(reader: Reader, value: Value | None) -> tuple[Settings, dict[str, int]]:
    """The settings, with the default in place of any at fault, and each key's line."""
    fields = reader.fields(value, "'exam'", list(_SETTINGS)) or {}
    read = {key: _SETTINGS[key](reader, entry, key) for key, entry in fields.items()}
    values = {key: setting for key, setting in read.items() if setting is not None}
    for key, problem, mend in Settings(**values).problems():
        reader.fault(fields[key].line, problem, mend)
        values.pop(key, None)
    return Settings(**values), {key: entry.line for key, entry in fields.items()}


def check_controls(reader: Reader, network: Network, lines: Mapping[str, int]) -> None:
    """The settings that are wrong only for this network."""
    settings = network.settings
    for key, problem, mend in control_problems(network):
        reader.fault(lines.get(key), problem, mend)
    for name in settings.trial:
        if name in network.question_index:
            problem = f"the trial question {shown(name)} is also among the scored questions"
            reader.fault(lines["trial"], problem, "Keep it in the bank only, or take it out of trial")
    if (settings.trial_per_exam or 0) > len(settings.trial):
        problem = f"trial_per_exam is {settings.trial_per_exam}, but trial lists {len(settings.trial)}"
        reader.fault(lines["trial_per_exam"], problem, "Lower it, or list more trial questions")


def decision_block(decision: NodeDecision | PassMark) -> dict[str, Any]:
    if isinstance(decision, PassMark):
        return {"pass_mark": str(decision)}
    return {
        "node": decision.node,
        "pass_states": tuple(decision.pass_states),
        "threshold": decision.threshold,
    }


def exam_block(settings: Settings) -> dict[str, Any]:
    """The settings that differ from the defaults."""
    defaults = dataclasses.asdict(Settings())
    changed = {
        key: value for key, default in defaults.items() if (value := getattr(settings, key)) != default
    }
    return {key: OneLine(value) if isinstance(value, Mapping) else value for key, value in changed.items()}
