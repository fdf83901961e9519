"""How an exam ended, in words and as JSON: the same on the exam screen and in its report."""

import math
from typing import Any

from cat_cli.engine.sdp import Sdp
from cat_cli.engine.verdict import passes
from cat_cli.exam.record import Opening, Result
from cat_cli.model.phrases import counted
from cat_cli.reports.wording import percent

PRACTICE = "This was practice, with feedback after each answer. It does not count as an exam."


def result_json(opening: Opening, result: Result) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "posterior": result.posterior,
        "sdp": result.sdp.to_json(),
        "questions": result.questions,
        "timed_out": result.timed_out,
        "full_length": len(opening.points),
        "stop": result.stop,
        "settled": result.settled,
    }


def why_it_ended(opening: Opening, result: Result, answered: int) -> list[str]:
    """`answered` includes trial questions, which are owned up to only now."""
    total, scored = len(opening.points), result.questions - result.timed_out
    length = f"{scored:,} of {counted(total, 'question')}"
    if result.stop == "time_limit":
        wrong = counted(result.timed_out, "further question")
        sentences = [f"Time ran out after {length}, so {wrong} counted as wrong."]
    elif scored == total:
        sentences = ["Every question was asked, so this is the verdict of the full exam."]
    else:
        cause = {
            "sdp": "The verdict was settled",
            "max_questions": "The exam reached its maximum length",
            "exhausted": "The exam's rules allowed no more questions",
        }[result.stop]
        sentences = [f"{cause} after {length}, which saved {total - scored:,}."]
    if result.questions < total:
        chance = f"The chance that the full exam would give the same verdict is {sdp_words(result.sdp)}."
        if result.stop == "time_limit":
            chance = f"With those wrong, {chance[0].lower()}{chance[1:]}"
        sentences.append(chance)
    if not result.settled:
        sentences.append(f"The verdict is not settled: that needs {100 * opening.settings.sdp_threshold:g}%.")
    if answered > scored:
        sentences.append(f"{counted(answered - scored, 'trial question')} did not count toward it.")
    return sentences


def sdp_words(sdp: Sdp) -> str:
    if percent(sdp.low) == percent(sdp.high):
        return percent(sdp.value)
    return f"{percent(sdp.low)} to {percent(sdp.high)}"


def posterior_words(posterior: float, threshold: float) -> str:
    """With more digits where rounding would make a near miss look like a pass."""
    near_miss = not passes(posterior, threshold) and round(posterior, 3) >= threshold
    return f"{math.floor(posterior * 1e5) / 1e3:.3f}%" if near_miss else percent(posterior)


def posterior_name(opening: Opening) -> str:
    return "Chance competent" if opening.points_to_pass is None else "Chance of passing"


def time_words(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    parts = zip((*divmod(minutes, 60), rest), ("h", "min", "s"), strict=True)
    return " ".join(f"{number} {unit}" for number, unit in parts if number) or "0 s"
