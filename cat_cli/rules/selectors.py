"""The selection rules."""

import numpy as np

from cat_cli.engine.gains import information_gain, margin, sdp_gain
from cat_cli.engine.verdict import TOLERANCE
from cat_cli.rules.chance import uniforms
from cat_cli.rules.lookahead import by_lookahead
from cat_cli.rules.turn import Key, Selector, Turn


def by_information(turn: Turn) -> list[Key]:
    return [Key(information_gain(turn.beliefs))]


def by_sdp_gain(turn: Turn) -> list[Key]:
    gain, error = sdp_gain(turn.beliefs, turn.eligible)
    return [Key(gain, np.maximum(error, TOLERANCE)[:, None]), *by_information(turn)]


def by_margin(turn: Turn) -> list[Key]:
    return [Key(margin(turn.beliefs)), *by_information(turn)]


def at_random(turn: Turn) -> list[Key]:
    """One order for the whole sitting, so that studies can compare rules after the same start."""
    return [Key(uniforms(turn.seeds, purpose=0, count=turn.eligible.shape[1]), 0.0)]


SELECTORS: dict[str, Selector] = {
    "sdp-gain": by_sdp_gain,
    "information-gain": by_information,
    "margin": by_margin,
    "random": at_random,
    "lookahead": by_lookahead,
}
PLANS_FOR_THRESHOLD = {"lookahead"}  # The others ask the same questions whatever the SDP threshold.
