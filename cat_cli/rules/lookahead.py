"""Choosing for the fewest questions until the exam stops."""

from cat_cli.engine.gains import entropy, expected, information_gain
from cat_cli.rules.turn import Key, Turn


def by_lookahead(turn: Turn) -> list[Key]:
    beliefs = turn.beliefs
    forecast = beliefs.forecast()
    final = beliefs.by_answer(forecast.passing.clip(0, 1), forecast.right_and_passing)
    return [Key(-expected(beliefs, entropy(final))), Key(information_gain(beliefs))]
