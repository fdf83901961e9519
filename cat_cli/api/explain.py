"""What the engine makes of some answers, and why it would ask what it asks next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from cat_cli.api.overrides import overridden
from cat_cli.engine import gains
from cat_cli.engine.expected import expected_sdps
from cat_cli.engine.sdp import Sdp
from cat_cli.engine.verdict import verdict_name
from cat_cli.errors import InputError
from cat_cli.exam.draws import SEEDS
from cat_cli.exam.step import Exam
from cat_cli.model.arrays import UNASKED
from cat_cli.model.network import Network


@dataclass(frozen=True)
class QuestionGains:
    id: str
    sdp_gain: float
    information_gain: float  # In bits.
    margin: float
    chance_right: float


@dataclass(frozen=True)
class Explanation:
    posterior: float
    verdict: str
    sdp: Sdp
    next: str | None  # The rule's choice, whether or not the exam would stop here.
    stop: str | None  # Why it would, or None if it would go on.
    questions: tuple[QuestionGains, ...]  # The unasked ones, in the file's order.
    gain_error: float  # About how far an SDP gain may be off; 0 when they are exact.
    expected_sdp: Sdp | None = None

    def to_json(self) -> dict[str, object]:
        document = asdict(self)
        if self.expected_sdp is None:
            del document["expected_sdp"]
        return document


def explain(
    network: Network | str | Path,
    answers: Mapping[str, bool] | None = None,
    *,
    expected_sdp: Sequence[str] | None = None,
    select: str | None = None,
) -> Explanation:
    """`answers` maps question ids to right or wrong. `expected_sdp` names a set of unasked questions."""
    network, answers = overridden(network, select=select), answers or {}
    for name, correct in answers.items():
        if correct not in (0, 1):  # The text "0" would count as right.
            raise InputError(f"the answer to {name} is {correct!r}. Give True if right, or False if wrong.")
    sheet = np.full(len(network.ids), UNASKED, dtype=np.int8)
    sheet[_indices(network, answers)] = [bool(correct) for correct in answers.values()]
    if asked := [name for name in expected_sdp or () if name in answers]:
        raise InputError(f"{asked[0]} is already answered. Name only unasked questions for the expected SDP.")
    chosen = None if expected_sdp is None else sorted(set(_indices(network, expected_sdp)))

    exam = Exam(network)
    state = exam.start([network.settings.seed % SEEDS], answers=sheet[None])
    beliefs, unasked = state.beliefs, sheet == UNASKED
    sdp_gain, error = gains.sdp_gain(beliefs, unasked[None])
    columns = np.concatenate(
        [sdp_gain, gains.information_gain(beliefs), gains.margin(beliefs), beliefs.right]
    )
    return Explanation(
        posterior=float(beliefs.posterior[0]),
        verdict=verdict_name(beliefs.passing[0]),
        sdp=beliefs.sdp()[0],
        next=network.ids[state.choose()[0]] if state.eligible.any() else None,
        stop=str(state.stop[0]) or None,
        questions=tuple(
            QuestionGains(network.ids[at], *columns[:, at].tolist()) for at in np.flatnonzero(unasked)
        ),
        gain_error=float(error[0]),
        expected_sdp=None if chosen is None else expected_sdps(exam.engine, sheet, [chosen])[0],
    )


def _indices(network: Network, names: Iterable[str]) -> list[int]:
    for name in names:
        if name not in network.question_index:
            alike = [known for known in network.ids if known.casefold() == name.casefold()]
            example = (alike or get_close_matches(name, network.ids, n=1) or network.ids)[0]
            raise InputError(
                f"the network has no question {name}. Use an id from its file, such as {example}."
            )
    return [network.question_index[name] for name in names]
