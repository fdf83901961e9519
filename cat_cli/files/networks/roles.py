"""What other tools do not record: which nodes are questions, and what passing means."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

from cat_cli.errors import InputError
from cat_cli.model.network import Node, NodeDecision
from cat_cli.model.phrases import listed

DEFAULT_THRESHOLD = 0.8
# States are compared in lower case, without spaces or punctuation.
_RIGHT = {"right", "correct"}
_YES_NO = {("yes", "no"), ("true", "false"), ("t", "f"), ("y", "n"), ("1", "0"), ("success", "failure")}
_PASS_FAIL = {("pass", "fail"), ("passed", "failed")}
_HIGH_LOW = {("high", "low"), ("strong", "weak"), ("good", "poor"), ("good", "bad"), ("expert", "novice")}
_ABLE = ("competent", "master", "mastery", "mastered", "proficient", "adequate", "skilled", "known", "able")
_ABLE_UNABLE = {(word, no + word) for word in _ABLE for no in ("not", "non", "no", "in", "un")}


def find_questions(
    variables: Sequence[Node],
    patterns: Sequence[str],
    right_states: Sequence[str],
    decision: str | None,
    notes: list[str],
) -> dict[str, tuple[str, ...]]:
    """Each question's right states. Unless named, the questions are the childless nodes that have one."""
    candidates = _candidates(variables, patterns, decision)
    for state in right_states:
        if not any(_named(node, [state]) for node in candidates):
            raise InputError(
                f"No question has a state {state!r}. Give --right-state from: {_states_of(candidates)}."
            )
    found = {
        node.name: _named(node, right_states) if right_states else _obviously_right(node)
        for node in candidates
    }
    questions = {name: states for name, states in found.items() if states}
    others = [node for node in candidates if node.name not in questions]
    if not questions or (patterns and others):
        raise InputError(
            f"Which state of {_names(others)} means a right answer? "
            f"Name it with --right-state; the states are {_states_of(others)}."
        )
    if sure := [node for node in candidates if len(found[node.name]) == len(node.states)]:
        raise InputError(f"Every state of {_names(sure)} would be right. Give --right-state fewer states.")
    if not patterns:
        notes.append(f"Taken as questions, having no children: {_few(questions)} (see --questions).")
    if not right_states:
        taken = _few(states[0] for states in questions.values())
        notes.append(f"Taken to mean a right answer: {taken} (see --right-state).")
    if others:
        notes.append(f"Kept as skills, having no state that means right: {_names(others)}.")
    if merged := [node for node in candidates if node.name in questions and len(node.states) > 2]:
        notes.append(f"Every other state counts as wrong in {_names(merged)}.")
    return questions


def find_decision(
    skills: Sequence[Node],
    name: str | None,
    pass_states: Sequence[str],
    threshold: float | None,
    notes: list[str],
) -> NodeDecision:
    if threshold is not None and not 0 < threshold < 1:
        raise InputError(f"The threshold is {threshold:g}. Give a chance above 0 and below 1, such as 0.8.")
    if name is None:
        roots = [node for node in skills if not node.parents]
        if len(roots) != 1:
            raise InputError(
                f"Which node decides the verdict? Name it with --decision; those without parents are "
                f"{_names(roots)}. Or give --pass-mark, to decide by points."
            )
        node = roots[0]
        notes.append(f"Taken as the decision node, being the only root: {node.name} (see --decision).")
    else:
        node = _skill(skills, name)
    states = listed(node.states)
    if unknown := [state for state in pass_states if not _named(node, [state])]:
        raise InputError(f"{node.name} has no state {unknown[0]!r}. Give --pass-states from: {states}.")
    passing = _named(node, pass_states) or _better(node, _ABLE_UNABLE | _HIGH_LOW | _PASS_FAIL | _YES_NO)
    if not 0 < len(passing) < len(node.states):
        raise InputError(
            f"Which states of {node.name} pass? Give --pass-states some, not all, of: {states}. "
            "Or name another node with --decision, or give --pass-mark."
        )
    if not pass_states:
        notes.append(f"Taken as the state that passes: {passing[0]} (see --pass-states).")
    if threshold is None:
        notes.append(f"The threshold is the default, {DEFAULT_THRESHOLD} (see --threshold).")
    return NodeDecision(node.name, passing, threshold or DEFAULT_THRESHOLD)


def _candidates(variables: Sequence[Node], patterns: Sequence[str], decision: str | None) -> list[Node]:
    """The nodes that may be questions."""
    barred = {parent for variable in variables for parent in variable.parents} | {decision}
    if not patterns:
        if leaves := [node for node in variables if node.parents and node.name not in barred]:
            return leaves
        raise InputError("No node has parents and no children, as a question must. Check the links.")
    names = {node.name for node in variables}
    chosen: set[str] = set()
    for pattern in patterns:
        matches = {pattern} if pattern in names else {name for name in names if fnmatchcase(name, pattern)}
        if not matches:
            raise InputError(f"No node matches {pattern!r}. Give --questions from: {_names(variables)}.")
        chosen |= matches
    if clash := sorted(chosen & barred):
        raise InputError(
            f"A question can neither have children nor be the decision node. "
            f"Leave {listed(clash)} out of --questions."
        )
    return [node for node in variables if node.name in chosen]


def _skill(skills: Sequence[Node], name: str) -> Node:
    by_name = {node.name: node for node in skills}
    if name not in by_name:
        likeliest = [*get_close_matches(name, by_name), *by_name]
        raise InputError(f"There is no node {name!r}. Give --decision one of: {_few(likeliest)}.")
    return by_name[name]


def _few(names: Iterable[str]) -> str:
    return listed(list(dict.fromkeys(names)), 8)


def _names(nodes: Sequence[Node]) -> str:
    return _few(node.name for node in nodes)


def _named(node: Node, wanted: Sequence[str]) -> tuple[str, ...]:
    """Letter case matters only where the node has the state exactly as typed."""
    loose = {state.casefold() for state in wanted if state not in node.states}
    return tuple(state for state in node.states if state in wanted or state.casefold() in loose)


def _obviously_right(node: Node) -> tuple[str, ...]:
    return tuple(state for state in node.states if _plain(state) in _RIGHT) or _better(
        node, _YES_NO | _PASS_FAIL
    )


def _better(node: Node, pairs: set[tuple[str, str]]) -> tuple[str, ...]:
    """The better of two states that are a known pair."""
    plain = tuple(map(_plain, node.states))
    return node.states[:1] if plain in pairs else node.states[1:] if plain[::-1] in pairs else ()


def _plain(state: str) -> str:
    return re.sub(r"[\s_]|(?<=\w)-", "", state.casefold())


def _states_of(nodes: Sequence[Node]) -> str:
    return _few(state for node in nodes for state in node.states)
