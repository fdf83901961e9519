"""From a sheet, a skill map and a bank to what fitting works on."""

from collections.abc import Mapping, Sequence

import numpy as np

from cat_cli.errors import InputError
from cat_cli.fitting.export import Paper
from cat_cli.fitting.samples import Sample, answers_by_candidate, enough_rows
from cat_cli.model.bank import Bank
from cat_cli.model.limits import (
    MAX_FITTED_ANSWERS,
    MAX_FITTED_PER_QUESTION,
    MIN_FIT_CANDIDATES,
    MIN_FIT_QUESTIONS,
)
from cat_cli.model.matching import match_ids
from cat_cli.model.network import Network
from cat_cli.model.phrases import counted, listed
from cat_cli.model.responses import Responses
from cat_cli.studies.cohort import matched

_FEW_ANSWERS = 10


def paper_of(
    responses: Responses, skills: Mapping[str, Sequence[str]], bank: Bank | None
) -> tuple[Paper, list[str]]:
    """The sheet's questions with their points, skills and topics, and notes on what did not match."""
    ids, notes = responses.questions, []
    items = [bank.by_id.get(name) if bank else None for name in ids]
    stated = responses.points or (1,) * len(ids)
    points = [(item and item.points) or worth for item, worth in zip(items, stated, strict=True)]
    if responses.points and (other := [ids[at] for at, worth in enumerate(points) if worth != stated[at]]):
        notes.append(f"The bank's points were used where the sheet's differ: {listed(other, 10)}.")
    if bank and (absent := sorted(bank.by_id.keys() - set(ids), key=list(bank.by_id).index)):
        notes.append(
            f"The network leaves out {counted(len(absent), 'question')} of the bank with no results: "
            f"{listed(absent, 10)}. List them under `trial` in its `exam` block to gather some."
        )
    row_of = match_ids(dict(enumerate(ids)), {name: name for name in skills})
    if skills and not row_of:
        raise InputError(
            f"{responses.source}: no question has a skill. The skills are for "
            f"{listed(list(skills), 5)}, and the columns are {listed(ids, 5)}. Use the same ids in both."
        )
    matched = set(row_of.values())
    if spare := [name for name in skills if name not in matched]:
        notes.append(f"Skills are given for questions that have no results: {listed(spare, 10)}.")
    named = [tuple(dict.fromkeys(skills[row_of[at]])) if at in row_of else () for at in range(len(ids))]
    if skills and (bare := [name for name, needs in zip(ids, named, strict=True) if not needs]):
        notes.append(f"With no skill given, these count only toward the overall ability: {listed(bare, 10)}.")
    place = {name: at for at, name in enumerate(dict.fromkeys(name for needs in named for name in needs))}
    needs = [[place[name] for name in needs] for needs in named]
    topics = {item.id: item.topic for item in items if item and item.topic}
    return Paper(ids, np.array(points, dtype=np.int64), needs, tuple(place), topics), notes


def matched_to(network: Network, responses: Responses, bank: Bank | None) -> tuple[Responses, list[str]]:
    """The sheet with an expert's questions as its columns, and notes on what did not match."""
    aligned = matched(network, responses)
    notes = list(aligned.notes[len(responses.notes) :])
    stated = {item.id: item.points for item in (bank.items if bank else ()) if item.points}
    if other := [one.id for one in network.questions if stated.get(one.id, one.points) != one.points]:
        notes.append(f"The bank gives other points to {listed(other, 10)}; the network's are used.")
    return aligned, notes


def draw_cohort(responses: Responses, rng: np.random.Generator, *, alone: bool) -> tuple[Sample, list[str]]:
    """The candidates to fit on, shuffled. Data that must stand `alone` is refused if there is too little."""
    marks, notes = responses.marks, []
    answers = answers_by_candidate(marks) if len(marks) else np.zeros(0, dtype=np.int64)
    _refuse_too_little(responses, int(np.count_nonzero(answers > int(alone))), alone)
    order = rng.permutation(np.flatnonzero(answers))
    if empty := len(marks) - len(order):
        notes.append(f"Left out {counted(empty, 'candidate')} with no answers.")
    rows = order[
        : enough_rows(answers[order], min(MAX_FITTED_PER_QUESTION * marks.shape[1], MAX_FITTED_ANSWERS))
    ]
    if len(rows) < len(order):
        notes.append(
            f"Fitted on {len(rows):,} of {len(order):,} candidates, drawn at random: more add little."
        )
    labels = np.full(len(rows), -1, np.int8) if responses.competent is None else responses.competent[rows]
    cohort = Sample(marks[rows], labels)
    seen = answers_by_candidate(cohort.marks.T)
    if thin := [name for name, count in zip(responses.questions, seen, strict=True) if count < _FEW_ANSWERS]:
        source = "the other questions" if alone else "the starting network"
        notes.append(
            f"Fewer than {_FEW_ANSWERS} candidates answered {counted(len(thin), 'question')}, whose numbers "
            f"come mostly from {source}: {listed(thin, 10)}."
        )
    return cohort, notes


def _refuse_too_little(responses: Responses, candidates: int, alone: bool) -> None:
    if not candidates and not alone:
        raise InputError(f"{responses.source}: holds no answers. Give at least one candidate's.")
    if alone and len(responses.questions) < MIN_FIT_QUESTIONS:
        raise InputError(
            f"{responses.source}: too little data, with {counted(len(responses.questions), 'question')}. "
            f"Fitting needs at least {MIN_FIT_QUESTIONS} questions and {MIN_FIT_CANDIDATES} candidates."
        )
    if alone and candidates < MIN_FIT_CANDIDATES:
        raise InputError(
            f"{responses.source}: too little data, with {counted(candidates, 'candidate')} who answered "
            f"two or more questions. Fitting needs at least {MIN_FIT_CANDIDATES}, and does better with 100. "
            f"Give the full exam to {MIN_FIT_CANDIDATES - candidates} more."
        )
