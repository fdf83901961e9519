"""Simulated cohorts, from continuous skills."""

import numpy as np

from cat_cli.model.responses import Responses


def sheet(marks, **fields):
    marks = np.asarray(marks, dtype=np.int8)
    ids = tuple(f"Q{at + 1}" for at in range(marks.shape[1]))
    return Responses(tuple(f"c{at}" for at in range(len(marks))), ids, marks, **fields)


def answers(candidates, questions, *, skills=1, apart=0.0, seed=0):
    """The marks, each question's difficulty, and each candidate's skills. Question q needs q % skills."""
    rng = np.random.default_rng(seed)
    levels = rng.normal(size=(candidates, 1)) + apart * rng.normal(size=(candidates, skills))
    difficulty = rng.normal(size=questions)
    log_odds = rng.uniform(1.0, 1.8, questions) * (levels[:, np.arange(questions) % skills] - difficulty)
    return (rng.logistic(size=log_odds.shape) < log_odds).astype(np.int8), difficulty, levels


def skill_map(questions, skills):
    return {f"Q{at + 1}": (f"S{at % skills}",) for at in range(questions)}


def write_sheet(path, marks, competent=None):
    header = ["id", *(f"Q{at + 1}" for at in range(marks.shape[1]))]
    rows = [[f"c{at}", *("" if mark < 0 else str(mark) for mark in row)] for at, row in enumerate(marks)]
    if competent is not None:
        header.append("competent")
        rows = [[*row, str(int(label))] for row, label in zip(rows, competent, strict=True)]
    path.write_text("".join(",".join(row) + "\n" for row in [header, *rows]), encoding="utf-8")
    return path
