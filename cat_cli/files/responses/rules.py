"""One rule each for unfinished and repeat attempts, partial credit, and skipped against never shown."""

from collections.abc import Iterator, Sequence

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.responses.outcomes import EMPTY, PARTIAL, SKIPPED, UNGRADED, Reading
from cat_cli.model.arrays import RIGHT, UNASKED, WRONG, Ints, Marks
from cat_cli.model.limits import MAX_CANDIDATES, MAX_QUESTIONS, MAX_SHEET_CELLS
from cat_cli.model.phrases import counted, listed
from cat_cli.model.responses import Blank, BlankError, Responses


def check_size(name: str, n_candidates: int, n_questions: int) -> None:
    sizes = (
        (n_candidates, MAX_CANDIDATES, "candidates"),
        (n_questions, MAX_QUESTIONS, "questions"),
        (n_candidates * n_questions, MAX_SHEET_CELLS, "cells"),
    )
    for size, limit, what in sizes:
        if size > limit:
            raise InputError(f"{name}: has {size:,} {what}, more than the limit of {limit:,}. Split it.")


def apply_rules(reading: Reading, name: str, blank: Blank | None) -> Responses:
    """Turn a reading into marks, with a note of how many rows and cells each rule touched."""
    if not reading.questions:
        raise InputError(f"{name}: looks like {reading.layout}, but has no marked question. Export it again.")
    rows, row_notes = _first_finished_attempts(reading)
    if not len(rows):
        raise InputError(f"{name}: holds no finished attempt. Export it again with the candidates' rows.")
    check_size(name, len(rows), len(reading.questions))
    meaning = blank or reading.empty_means
    mark_of = np.full(EMPTY + 2, WRONG, dtype=np.int8)  # UNASKED, being -1, is the last.
    mark_of[RIGHT] = RIGHT
    mark_of[[UNASKED, UNGRADED]] = UNASKED
    mark_of[EMPTY] = UNASKED if meaning == "unasked" else WRONG
    outcomes = np.stack([question.outcomes[rows] for question in reading.questions])  # (n_questions, n_rows)
    candidates = tuple(map(reading.candidates.__getitem__, rows.tolist()))
    if meaning is None and (empty := outcomes == EMPTY).any():
        question, row = np.unravel_index(empty.argmax(), empty.shape)
        example = f"{reading.questions[question].id} for {candidates[row]}"
        raise BlankError(f"{name}: has {counted(int(empty.sum()), 'empty cell')}, such as {example}.")
    size = f"{counted(len(rows), 'candidate')} and {counted(len(outcomes), 'question')}"
    notes = (
        f"Read {name} as {reading.layout}: {size}.",
        *reading.notes,
        *row_notes,
        *_cell_notes(outcomes, meaning),
        *_absence_notes(outcomes, candidates, meaning),
    )
    for question_outcomes in outcomes:
        question_outcomes[:] = mark_of[question_outcomes]
    texts = tuple(question.text for question in reading.questions)
    has_totals = reading.shares is not None and not np.isnan(reading.shares[rows]).all()
    return Responses(
        candidates=candidates,
        questions=_distinct([question.id for question in reading.questions]),
        marks=np.ascontiguousarray(outcomes.T),
        competent=None if reading.competent is None else reading.competent[rows],
        points=reading.points,
        sheet_shares=reading.shares[rows] if has_totals and reading.shares is not None else None,
        notes=notes,
        source=name,
        texts=texts if any(texts) else None,
        numbered=reading.numbered,
    )


def _first_finished_attempts(reading: Reading) -> tuple[Ints, list[str]]:
    """A later attempt has seen the questions, so only the first shows what a new candidate would do."""
    notes = []
    rows = np.arange(len(reading.candidates))
    if reading.finished is not None and not reading.finished.all():
        rows = rows[reading.finished]
        notes.append(f"Unfinished attempts are left out: {counted(int((~reading.finished).sum()), 'row')}.")
    if reading.attempts is not None:
        rows = rows[np.argsort(reading.attempts[rows], kind="stable")]
    first = {reading.candidates[row]: row for row in rows[::-1].tolist()}
    kept = np.sort(np.fromiter(first.values(), np.int64, len(first)))
    if len(kept) < len(rows):
        repeats = np.setdiff1d(rows, kept).tolist()
        who = listed(list(dict.fromkeys(reading.candidates[row] for row in repeats)), 5)
        rule = "Of repeat attempts, the first finished one counts"
        notes.append(f"{rule}: left out {counted(len(repeats), 'row')} ({who}).")
    return kept, notes


def _cell_notes(outcomes: Marks, meaning: Blank | None) -> Iterator[str]:
    rules = {
        PARTIAL: "Partial credit counts as wrong",
        SKIPPED: "A skipped question counts as wrong",
        UNASKED: "A question never shown counts as unasked",
        UNGRADED: "An answer not yet graded counts as unasked",
        EMPTY: f"An empty cell counts as {meaning}",
    }
    for outcome, rule in rules.items():
        touched = outcomes == outcome
        if cells := int(np.count_nonzero(touched)):
            yield f"{rule}: {counted(cells, 'cell')} in {counted(int(touched.any(axis=0).sum()), 'row')}."


def _absence_notes(outcomes: Marks, candidates: Sequence[str], meaning: Blank | None) -> Iterator[str]:
    """Such a row may be someone who was absent, or a heading."""
    if meaning == "wrong" and (rows := np.flatnonzero((outcomes == EMPTY).all(axis=0)).tolist()):
        who = listed([candidates[row] for row in rows], 5)
        yield f"A row with no answers counts as all wrong, so delete any that did not sit the exam: {who}."


def _distinct(ids: list[str]) -> tuple[str, ...]:
    """A form may ask two questions in the same words."""
    copies: dict[str, int] = {}
    for name in ids:
        unique = name
        while unique in copies:
            copies[name] += 1
            unique = f"{name} ({copies[name]})"
        copies[unique] = 1
    return tuple(copies)
