"""What a comparison tries: the experiments of Chen, Choi and Darwiche, scaled to the exam and the cohort."""

from collections.abc import Iterator
from dataclasses import dataclass

from cat_cli.engine.cost import step_work
from cat_cli.errors import InputError
from cat_cli.model.limits import MAX_STUDIED_ANSWERS
from cat_cli.model.network import Network
from cat_cli.model.settings import RULES

PAPER_RULES = ("random", "information-gain", "margin", "sdp-gain")
PAPER_SDP_THRESHOLDS = (0.85, 0.875, 0.9, 0.925, 0.95, 0.975, 0.99, 0.995, 0.999)
PAPER_POSTERIOR_THRESHOLDS = (0.75, 0.775, 0.8, 0.825, 0.85, 0.875, 0.9, 0.925, 0.95)
_PAPER_BANK, _PAPER_START, _PAPER_LENGTHS = 63, 30, range(10, 61, 5)
_SITTINGS_WANTED, _MOST_ORDERS = 220, 50
_WORK_WANTED = 5 * 10**10  # A slow network gets fewer sittings.


@dataclass(frozen=True)
class Protocol:
    """None scales a setting to the exam or the cohort."""

    rules: tuple[str, ...] = PAPER_RULES
    sdp_thresholds: tuple[float, ...] = PAPER_SDP_THRESHOLDS
    posterior_thresholds: tuple[float, ...] = PAPER_POSTERIOR_THRESHOLDS
    lengths: tuple[int, ...] | None = None
    start_after: int | None = None
    permutations: int | None = None
    agreement: float = 0.95  # The level that a recommended setting must keep.

    def scaled(self, network: Network, n_candidates: int) -> "Plan":
        """Every setting decided, or an error that lists those out of range."""
        n_questions = len(network.questions)
        longest = network.settings.longest(n_questions)
        scale = longest / _PAPER_BANK
        lengths = [*(round(length * scale) for length in _PAPER_LENGTHS), longest - 1]
        sittings = min(_SITTINGS_WANTED, _WORK_WANTED // (longest * step_work(network)))
        orders = max(1, min(_MOST_ORDERS, sittings // n_candidates))
        plan = Plan(
            tuple(dict.fromkeys(self.rules)),
            tuple(sorted(set(self.sdp_thresholds))),
            tuple(sorted(set(self.posterior_thresholds))),
            tuple(sorted(set(self.lengths or (max(1, length) for length in lengths)))),
            round(_PAPER_START * scale) if self.start_after is None else self.start_after,
            orders if self.permutations is None else self.permutations,
            self.agreement,
        )
        problems = list(plan.problems(longest))
        if n_candidates * plan.permutations * n_questions > MAX_STUDIED_ANSWERS:
            problems.append(
                f"candidates x permutations x questions is past the limit of {MAX_STUDIED_ANSWERS:,}. "
                "Use fewer permutations, or a sample of the candidates."
            )
        if problems:
            raise InputError("\n".join(problems))
        return plan


@dataclass(frozen=True)
class Plan:
    """A protocol as it is run."""

    rules: tuple[str, ...]
    sdp_thresholds: tuple[float, ...]
    posterior_thresholds: tuple[float, ...]
    lengths: tuple[int, ...]
    start_after: int
    permutations: int
    agreement: float

    def problems(self, longest: int) -> Iterator[str]:
        if not self.rules or not self.sdp_thresholds:
            yield "there is nothing to compare. Give at least one rule and one SDP threshold."
        for rule in self.rules:
            if rule not in RULES:
                yield f"there is no rule {rule!r}. Use any of {', '.join(RULES)}."
        shares = {
            "SDP threshold": self.sdp_thresholds,
            "posterior threshold": self.posterior_thresholds,
            "agreement level": (self.agreement,),
        }
        for name, values in shares.items():
            mend = "Give a number above 0 and at most 1, such as 0.95"
            yield from (f"the {name} is {value:g}. {mend}." for value in values if not 0 < value <= 1)
        counts = [("fixed length", length, 1) for length in self.lengths]
        for name, count, least in [*counts, ("random start", self.start_after, 0)]:
            if not least <= count <= longest:
                yield f"the {name} is {count}. Give a number of questions from {least} to {longest}."
        if self.permutations < 1:
            yield f"the number of permutations is {self.permutations}. Give a whole number of 1 or more."
