"""Turning a cohort's results into a network."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from cat_cli.engine.cost import checked_plan
from cat_cli.errors import InputError
from cat_cli.files.network_yaml import dump_network
from cat_cli.files.output import write_text
from cat_cli.fitting.check import HeldOut, held_out
from cat_cli.fitting.counts import log_likelihood
from cat_cli.fitting.expert import refine
from cat_cli.fitting.goals import ByJudgement, ByPoints, Goal
from cat_cli.fitting.inputs import draw_cohort, matched_to, paper_of
from cat_cli.fitting.learn import fit_pilot, learn
from cat_cli.fitting.result import Fit
from cat_cli.fitting.suspects import find_suspects
from cat_cli.model.bank import Bank
from cat_cli.model.network import Network, NodeDecision, PassMark, parse_pass_mark
from cat_cli.model.responses import Responses
from cat_cli.reports.fitting import file_comment

EXPERT_WEIGHT = 10.0
THRESHOLD = 0.5
_LEAST_JUDGED = 3  # Of each kind.


def fit(
    responses: Responses,
    *,
    pass_mark: PassMark | str | None = None,
    skills: Mapping[str, Sequence[str]] | None = None,
    bank: Bank | None = None,
    start: Network | None = None,
    expert_weight: float | None = None,
    threshold: float | None = None,
    name: str | None = None,
    seed: int = 0,
    check: bool = True,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Fit:
    """Learn a network from results, and check it on candidates it was not fitted on.

    Without `pass_mark`, it learns a decision node from the `competent` column, which passes at `threshold`.
    `skills` names the skills that each question needs, and `bank` gives points and topics. `start` is an
    expert's network to refine; each row of its tables counts as `expert_weight` candidates.
    """
    mark = parse_pass_mark(pass_mark) if isinstance(pass_mark, str) else pass_mark
    if problem := next(_problems(mark, skills, start, expert_weight, threshold, seed), None):
        raise InputError(problem)
    weight = EXPERT_WEIGHT if expert_weight is None else expert_weight
    rng = np.random.default_rng(seed)

    def stage(first: int, last: int) -> Callable[[float], None]:
        return lambda done: progress(round(first + done * (last - first)), 100) if progress else None

    if start is None:
        goal = _goal(responses, mark, threshold)
        paper, notes = paper_of(responses, skills or {}, bank)
        cohort, more = draw_cohort(responses, rng, alone=True)
        pilot = fit_pilot(cohort.marks)
        learned = learn(cohort, paper, goal, pilot, rng, stage(0, 50 if check else 100))
    else:
        responses, notes = matched_to(start, responses, bank)
        cohort, more = draw_cohort(responses, rng, alone=weight == 0)
        pilot = fit_pilot(cohort.marks)
        learned = refine(_redecided(start, mark, threshold), cohort, weight)
    network = replace(learned.network, name=name or learned.network.name or Path(responses.source).stem)
    checked_plan(network)
    unchecked = HeldOut(skipped="The held-out check was turned off.")
    return Fit(
        network,
        candidates=len(cohort),
        converged=learned.converged,
        iterations=learned.iterations,
        log_likelihood=log_likelihood(network, cohort.marks),
        contrasts=learned.contrasts,
        shrinkage=learned.shrinkage,
        suspects=find_suspects(network.ids, pilot, cohort.marks),
        check=held_out(cohort.marks, learned.trials(), stage(50, 100), jobs) if check else unchecked,
        notes=(*notes, *more, *learned.notes),
    )


def save_fit(result: Fit, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write the network, under a comment that says how to read it."""
    write_text(Path(path), dump_network(result.network, file_comment(result)), force=force)


def _problems(
    mark: PassMark | None,
    skills: object,
    start: Network | None,
    weight: float | None,
    threshold: float | None,
    seed: int,
) -> Iterator[str]:
    if start is not None and skills is not None:
        yield "--from keeps the network's own skills, so --skills has no use. Give one or the other."
    if weight is not None and start is None:
        yield "--expert-weight weighs an expert's network. Name one with --from, or leave it out."
    if weight is not None and not (math.isfinite(weight) and weight >= 0):
        yield f"--expert-weight is {weight:g}. Give a number of candidates, 0 or more."
    if threshold is not None and not 0 < threshold < 1:
        yield f"--threshold is {threshold:g}. Give a probability between 0 and 1, such as 0.8."
    if threshold is not None and isinstance(mark or (start and start.decision), PassMark):
        yield "--threshold is for a decision node, and this exam has a pass mark. Leave one of them out."
    if seed < 0:
        yield f"--seed is {seed}. Give a whole number, 0 or more."


def _goal(responses: Responses, mark: PassMark | None, threshold: float | None) -> Goal:
    if mark is not None:
        return ByPoints(mark)
    if responses.competent is None:
        raise InputError(
            f"{responses.source}: nothing says who should pass. Give a pass mark, such as --pass-mark 60%, "
            "or add a `competent` column of 1s and 0s."
        )
    yes, no = (int(np.count_nonzero(responses.competent == label)) for label in (1, 0))
    if min(yes, no) < _LEAST_JUDGED:
        raise InputError(
            f"{responses.source}: the `competent` column marks {yes:,} as competent and {no:,} as not. "
            f"Learning the difference needs at least {_LEAST_JUDGED} of each. Add more, or give --pass-mark."
        )
    return ByJudgement(threshold or THRESHOLD)


def _redecided(network: Network, mark: PassMark | None, threshold: float | None) -> Network:
    if threshold is not None and isinstance(network.decision, NodeDecision):
        return replace(network, decision=replace(network.decision, threshold=threshold))
    return replace(network, decision=mark or network.decision)
