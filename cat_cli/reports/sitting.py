"""One sitting's report, from its record alone."""

from dataclasses import dataclass
from typing import Any

from cat_cli.exam.record import Answered, Record, Result, Skill
from cat_cli.model.phrases import counted, listed
from cat_cli.reports.ending import (
    PRACTICE,
    posterior_name,
    posterior_words,
    result_json,
    sdp_words,
    time_words,
    why_it_ended,
)
from cat_cli.reports.page import render_page
from cat_cli.reports.wording import MISSING, Table, clipped, percent

WEIGHTIEST = 5
_SURE, _LIKELY = 0.9, 0.75
_NO_RESULT = dict.fromkeys(("verdict", "posterior", "sdp", "stop", "settled"))


@dataclass(frozen=True)
class Step:
    """An answer, and the posterior before it."""

    answer: Answered
    before: float

    @property
    def shift(self) -> float:
        return self.answer.posterior - self.before


def steps(record: Record) -> list[Step]:
    """None for an unfinished exam: its marks would help the candidate who resumes it."""
    before = [record.opening.prior, *(answer.posterior for answer in record.answers)]
    return list(map(Step, record.answers, before)) if record.result else []


def weightiest(record: Record) -> list[Step]:
    given = [step for step in steps(record) if step.answer.typed is not None and not step.answer.trial]
    return sorted(given, key=lambda step: -abs(step.shift))[:WEIGHTIEST]


def halves(skill: Skill) -> tuple[float, float]:
    """The chances of the lower and the upper half of the skill's states. A middle state is in neither."""
    half = len(skill.states) // 2
    return sum(skill.posterior[:half]), sum(skill.posterior[-half:])


def standing(skill: Skill) -> str:
    if not skill.asked:
        return "not tested"
    weak, strong = halves(skill)
    chance, word = max((weak, "weak"), (strong, "strong"), (1 - weak - strong, "middling"))
    return word if chance >= _SURE else f"probably {word}" if chance >= _LIKELY else "unclear"


def headline_json(record: Record) -> dict[str, Any]:
    opening, result = record.opening, record.result
    scored = sum(not answer.trial for answer in record.answers)
    return {
        "record": str(record.path),
        "candidate": opening.candidate,
        "exam": opening.title,
        "started": opening.time.isoformat(),
        "practice": opening.practice,
        "finished": result is not None,
        **(result_json(opening, result) if result else {**_NO_RESULT, "questions": scored}),
        "seconds": record.last.elapsed,
        "interruptions": len(record.pauses),
        "seconds_away": sum(record.pauses),
        "skills": [_skill_json(skill) for skill in (result.skills if result else ())],
    }


def sitting_json(record: Record) -> dict[str, Any]:
    return headline_json(record) | {
        "weighed_most": [_step_json(record, step) for step in weightiest(record)],
        "answers": [_step_json(record, step) for step in steps(record)],
    }


def _skill_json(skill: Skill) -> dict[str, Any]:
    weak, strong = halves(skill)
    return {
        "name": skill.name,
        "standing": standing(skill),
        "asked": skill.asked,
        "right": skill.right,
        "weak": weak,
        "strong": strong,
        "posterior": dict(zip(skill.states, skill.posterior, strict=True)),
    }


def _step_json(record: Record, step: Step) -> dict[str, Any]:
    answer, shown = step.answer, record.shown.get(step.answer.id)
    return {
        "id": answer.id,
        "text": shown.text if shown else None,
        "typed": answer.typed,
        "answer": _as_understood(record, answer),
        "mark": _mark(answer),
        "correct": answer.correct,
        "trial": answer.trial,
        "posterior_before": step.before,
        "posterior": answer.posterior,
        "sdp": answer.sdp.to_json(),
        "elapsed": answer.elapsed,
    }


def _as_understood(record: Record, answer: Answered) -> str:
    if answer.chosen:
        choices = record.shown[answer.id].choices
        return "; ".join(f"{label}) {choices.get(label, '')}" for label in answer.chosen)
    return (answer.typed or "").strip()


def _mark(answer: Answered) -> str:
    if answer.typed is None:
        return "out of time"
    return "skipped" if answer.skipped else "right" if answer.correct else "wrong"


def introduction(record: Record) -> str:
    started = f"{record.opening.time.astimezone():%Y-%m-%d %H:%M %Z}"
    return f"{record.opening.title}. Started {started}; {time_words(record.last.elapsed)} used."


def verdict_words(record: Record) -> str:
    verdict = record.result.verdict.upper() if record.result else "none yet"
    return verdict + (" (practice)" if record.opening.practice else "")


def findings(record: Record) -> list[str]:
    opening, result = record.opening, record.result
    if result:
        sentences = [*why_it_ended(opening, result, len(record.given)), _standard(record, result)]
    elif record.broken_off:
        sentences = [
            "The exam broke off at an answer that the network calls impossible, so there is no verdict. "
            "It cannot be resumed."
        ]
    else:
        answers = counted(len(record.given), "answer")
        sentences = [
            f"Unfinished after {answers}, so there is no verdict. "
            "Continue it with `cat-sdp take-exam --resume`."
        ]
    if pauses := record.pauses:
        times = {1: "once", 2: "twice"}.get(len(pauses), f"{len(pauses):,} times")
        sentences.append(f"It was resumed {times}, after {time_words(sum(pauses))} away.")
    if record.torn:
        sentences.append("The record's last line was cut short, and is left out.")
    return sentences + [PRACTICE] * opening.practice


def _standard(record: Record, result: Result) -> str:
    opening = record.opening
    event = "the candidate is competent"
    if opening.points_to_pass is not None:
        event = (
            f"the full exam would earn {opening.points_to_pass:,} of {sum(opening.points.values()):,} points"
        )
    chance = posterior_words(result.posterior, opening.threshold)
    return f"The chance that {event} is {chance}; a pass needs {100 * opening.threshold:g}%."


def tables(record: Record, room: int | None = None) -> list[Table]:
    """The answers that weighed most, and the skills. `room` is the width to clip a question's text to."""
    if record.result is None:
        return []
    rows = []
    for step in weightiest(record):
        text = record.shown[step.answer.id].text
        moved = percent(step.before), percent(step.answer.posterior)
        rows.append([step.answer.id, clipped(text, room) if room else text, _mark(step.answer), *moved])
    caption = f"{posterior_name(record.opening)}, just before and after each answer."
    weighed = Table(
        "Answers that weighed most", ["Id", "Question", "Mark", "Before", "After"], rows, caption, 3
    )
    skills = Table(
        "Skills",
        ["Skill", "Standing", "Right", "Chance weak", "Chance strong"],
        [
            [skill.name, standing(skill), f"{skill.right} of {skill.asked}", *map(percent, halves(skill))]
            for skill in record.result.skills
            if skill.asked
        ],
        "The exam asks what settles its verdict, so a skill may rest on few answers; related skills lend it "
        "evidence too." + _untested(record.result),
        text_columns=2,
    )
    return [table for table in (weighed, skills) if table.rows]


def _untested(result: Result) -> str:
    names = [skill.name for skill in result.skills if not skill.asked]
    return f" Not tested: {listed(names, 10)}." if names else ""


def answer_rows(record: Record) -> list[list[object]]:
    """Every answer, for a spreadsheet."""
    columns = ("id", "text", "typed", "answer", "mark", "trial", "posterior", "elapsed")
    answers = [_step_json(record, step) for step in steps(record)]
    return [
        ["number", *columns, "sdp"],
        *([at, *map(each.get, columns), each["sdp"]["value"]] for at, each in enumerate(answers, 1)),
    ]


def sitting_html(record: Record) -> str:
    opening, result = record.opening, record.result
    cards = [("Verdict", verdict_words(record), "not settled" if result and not result.settled else "")]
    shown = tables(record)
    if result:
        cards += [
            ("Questions", f"{result.questions - result.timed_out:,}", f"of {len(opening.points):,}"),
            (
                posterior_name(opening),
                posterior_words(result.posterior, opening.threshold),
                f"a pass needs {100 * opening.threshold:g}%",
            ),
            (
                "Verdict holds (SDP)",
                percent(result.sdp.value),
                f"{result.sdp.method}: {sdp_words(result.sdp)}",
            ),
        ]
        shown.append(_every_answer(record))
    return render_page(
        "sitting.html",
        title=record.name,
        subtitle=introduction(record),
        cards=cards,
        findings=findings(record),
        warning=opening.practice or not (result and result.settled),
        tables=shown,
        sources=[
            f"Record {record.path.name}, written by cat-sdp {opening.version} with the rule "
            f"{opening.settings.select} and sitting seed {opening.sitting_seed}.",
            f"Network SHA-256: {opening.network.sha256}",
            f"Bank SHA-256: {opening.bank.sha256}",
        ],
    )


def _every_answer(record: Record) -> Table:
    rows = [
        [
            answer.id,
            record.shown[answer.id].text if answer.id in record.shown else MISSING,
            _as_understood(record, answer),
            _mark(answer) + " (trial)" * answer.trial,
            percent(answer.posterior),
            percent(answer.sdp.value),
        ]
        for answer in record.answers
    ]
    header = ["Id", "Question", "Answer", "Mark", posterior_name(record.opening), "SDP"]
    return Table("Every answer", header, rows, text_columns=4)
