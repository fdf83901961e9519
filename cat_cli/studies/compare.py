"""The experiments of Chen, Choi and Darwiche (Tables 2 to 5) on any exam."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from cat_cli.model.arrays import Floats, Ints
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses
from cat_cli.rules.controls import control_problems
from cat_cli.rules.selectors import PLANS_FOR_THRESHOLD
from cat_cli.studies.baselines import stop_at_length, stop_on_posterior
from cat_cli.studies.cohort import Cohort, Measures, estimate_json
from cat_cli.studies.intervals import Estimate
from cat_cli.studies.protocol import Plan, Protocol
from cat_cli.studies.replay import Progress
from cat_cli.studies.sittings import Sittings, by_chance, sit
from cat_cli.studies.timings import Timing, time_rules


@dataclass(frozen=True)
class StoppingRow:
    """A stopping rule, on questions in random order."""

    rule: str  # fixed, posterior, posterior-two-sided or sdp
    setting: float
    measures: Measures

    @property
    def settings(self) -> dict[str, Any] | None:
        """The `exam` block that runs this row, if a live exam can."""
        if self.rule == "fixed":
            return {"select": "random", "min_questions": self.setting, "max_questions": self.setting}
        return {"select": "random", "sdp_threshold": self.setting} if self.rule == "sdp" else None

    def to_json(self) -> dict[str, object]:
        return {"rule": self.rule, "setting": self.setting, **self.measures.to_json()}


@dataclass(frozen=True, eq=False)
class SelectionRow:
    """A selection rule that takes over after `start_after` random questions, and stops on the SDP."""

    rule: str
    sdp_threshold: float
    start_after: int
    measures: Measures
    extra_questions: Estimate
    length_counts: Ints  # (n_questions + 1,): the number of exams of each length.
    exposure: Floats  # (n_questions,)

    @property
    def settings(self) -> dict[str, Any] | None:
        """The `exam` block that runs this row, if a live exam can."""
        return None if self.start_after else {"select": self.rule, "sdp_threshold": self.sdp_threshold}

    def to_json(self) -> dict[str, object]:
        return {
            "rule": self.rule,
            "sdp_threshold": self.sdp_threshold,
            "start_after": self.start_after,
            **estimate_json("extra_questions", self.extra_questions),
            **self.measures.to_json(),
        }


@dataclass(frozen=True)
class Choice:
    """Settings for the `exam` block, and how they did."""

    row: StoppingRow | SelectionRow
    settings: dict[str, Any]
    mean_questions: Estimate
    agreement: Estimate

    def to_json(self) -> dict[str, object]:
        return {
            "settings": self.settings,
            **estimate_json("mean_questions", self.mean_questions),
            **estimate_json("agreement", self.agreement),
        }


@dataclass(frozen=True, eq=False)
class Comparison:
    cohort: Cohort
    plan: Plan
    stopping: tuple[StoppingRow, ...]
    selection: tuple[SelectionRow, ...]
    timings: tuple[Timing, ...]

    @property
    def network(self) -> Network:
        return self.cohort.network

    @property
    def notes(self) -> tuple[str, ...]:
        return self.cohort.responses.notes

    @cached_property
    def choices(self) -> list[Choice]:
        """What a live exam can run, shortest first; of equals, the best agreeing and then the strictest."""
        rows: tuple[SelectionRow | StoppingRow, ...] = (*reversed(self.selection), *self.stopping)
        limits = {key: getattr(self.network.settings, key) for key in ("min_questions", "max_questions")}
        limits = {key: value for key, value in limits.items() if value is not None}
        found = [
            Choice(row, limits | row.settings, row.measures.mean_questions, row.measures.agreement)
            for row in rows
            if row.settings and row.measures.agreement and self._allows(row.settings)
        ]
        return sorted(
            found, key=lambda choice: (round(choice.mean_questions.value, 9), -choice.agreement.value)
        )

    def _allows(self, changes: dict[str, Any]) -> bool:
        """A short fixed length may leave no room for the examiner's quotas."""
        return not control_problems(replace(self.network, settings=self.network.settings.override(**changes)))

    @property
    def recommended(self) -> Choice | None:
        """The shortest choice whose agreement reaches the level."""
        return next((one for one in self.choices if one.agreement.value >= self.plan.agreement), None)

    @property
    def assured(self) -> Choice | None:
        """The shortest choice whose whole interval reaches the level."""
        return next((one for one in self.choices if one.agreement.low >= self.plan.agreement), None)

    @property
    def promised(self) -> Choice | None:
        """The shortest choice that reaches the level with its SDP threshold too."""
        level = self.plan.agreement
        return next(
            (
                one
                for one in self.choices
                if min(one.agreement.value, one.settings.get("sdp_threshold", 0)) >= level
            ),
            None,
        )

    def to_json(self) -> dict[str, object]:
        return {
            "candidates": len(self.cohort),
            "incomplete": int((~self.cohort.complete).sum()),
            "protocol": asdict(self.plan),
            "stopping": [row.to_json() for row in self.stopping],
            "selection": [row.to_json() for row in self.selection],
            **({"timings": [asdict(timing) for timing in self.timings]} if self.timings else {}),
            "recommendation": self.recommended and self.recommended.to_json(),
            "assured": self.assured and self.assured.to_json(),
            "notes": list(self.notes),
        }


def compare(
    network: Network,
    responses: Responses,
    protocol: Protocol,
    *,
    timings: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Every rule meets the same candidates and the same random orders."""
    cohort = Cohort.of(network, responses)
    plan = protocol.scaled(network, len(cohort))
    runs = list(_runs(network, plan))
    stopping: list[StoppingRow] = []
    selection: list[SelectionRow] = []
    for at, run in enumerate(runs):
        sittings = sit(
            cohort,
            select=run.rule,
            orders=run.orders,
            thresholds=[threshold for _, threshold in run.stops],
            earliest=[start for start, _ in run.stops],
            start_after=min(run.stops)[0],
            to_end=at == 0,
            jobs=jobs,
            progress=progress and _part_of(progress, runs, at),
        )
        selection += _selection_rows(cohort, run, sittings)
        if at == 0:
            stopping += _baseline_rows(cohort, plan, sittings)
            stopping += (
                StoppingRow("sdp", row.sdp_threshold, row.measures)
                for row in selection
                if not row.start_after
            )
    wanted = [row for row in selection if row.rule in plan.rules]
    wanted.sort(key=lambda row: (-row.start_after, plan.rules.index(row.rule)))
    times = tuple(time_rules(network, plan.rules)) if timings else ()
    return Comparison(cohort, plan, tuple(stopping), tuple(wanted), times)


class _Run(NamedTuple):
    rule: str
    orders: int
    stops: list[tuple[int, float]]  # Each random start and SDP threshold that its walks serve.


def _runs(network: Network, plan: Plan) -> Iterator[_Run]:
    """The first is in random order throughout, and serves Tables 2 to 4 as well."""
    starts = list(dict.fromkeys((plan.start_after, 0)))
    yield _Run(
        "random",
        plan.permutations,
        list(product(starts if "random" in plan.rules else [0], plan.sdp_thresholds)),
    )
    for rule, start in product((rule for rule in plan.rules if rule != "random"), starts):
        orders = plan.permutations if by_chance(replace(network.settings, select=rule), start) else 1
        stops = list(product([start], plan.sdp_thresholds))
        if rule in PLANS_FOR_THRESHOLD:  # Each threshold has its own path, and so its own exposure.
            yield from (_Run(rule, orders, [stop]) for stop in stops)
        else:
            yield _Run(rule, orders, stops)


def _baseline_rows(cohort: Cohort, plan: Plan, sittings: Sittings) -> Iterator[StoppingRow]:
    network, ends = cohort.network, sittings.walks.ends[sittings.walk_of]
    posteriors = sittings.posteriors_after(np.minimum(np.arange(ends.max() + 1)[:, None], ends)).T
    for length in plan.lengths:
        result = stop_at_length(posteriors, ends, length, network.decision.threshold)
        yield StoppingRow("fixed", length, cohort.measure(*result))
    shortest = network.settings.shortest(len(network.questions))
    for rule, two_sided in (("posterior", False), ("posterior-two-sided", True)):
        for setting in plan.posterior_thresholds:
            result = stop_on_posterior(posteriors, ends, setting, shortest, two_sided=two_sided)
            yield StoppingRow(rule, setting, cohort.measure(*result))


def _selection_rows(cohort: Cohort, run: _Run, sittings: Sittings) -> Iterator[SelectionRow]:
    for at, (start, threshold) in enumerate(run.stops):
        lengths = sittings.lengths(at)
        yield SelectionRow(
            run.rule,
            threshold,
            start,
            cohort.measure(lengths, sittings.passing(at)),
            cohort.mean_length(np.maximum(lengths - start, 0)),
            np.bincount(lengths, minlength=len(cohort.network.questions) + 1),
            sittings.exposure(at),
        )


def _part_of(progress: Progress, runs: list[_Run], at: int) -> Progress:
    """One run's progress, as thousandths of an order out of the whole study."""
    sizes = [1000 * run.orders for run in runs]
    return lambda done, total: progress(sum(sizes[:at]) + sizes[at] * done // total, sum(sizes))
