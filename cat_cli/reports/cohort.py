"""Several sittings in one table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from cat_cli.exam.cohort import Cohort
from cat_cli.exam.record import Record
from cat_cli.model.phrases import counted
from cat_cli.reports.ending import posterior_words
from cat_cli.reports.page import render_page
from cat_cli.reports.sitting import headline_json, standing
from cat_cli.reports.wording import MISSING, Table, percent

_ENDINGS = {"sdp": "settled", "max_questions": "maximum", "time_limit": "time", "exhausted": "none left"}
_GROUPS = ("weak", "middling", "strong", "unclear", "not tested")


def summary(cohort: Cohort) -> dict[str, Any]:
    results = [record.result for record in cohort.records if record.result]
    passes = sum(result.verdict == "pass" for result in results)
    return {
        "candidates": len(cohort.records),
        "finished": len(results),
        "passes": passes,
        "fails": len(results) - passes,
        "unsettled": sum(not result.settled for result in results),
        "unfinished": len(cohort.records) - len(results),
        "resits": sum(attempt > 1 for attempt in cohort.attempts),
        "mean_questions": fmean(result.questions - result.timed_out for result in results)
        if results
        else None,
        "practice_left_out": cohort.practice,
    }


def cohort_json(cohort: Cohort) -> dict[str, Any]:
    rows = zip(cohort.names, cohort.attempts, cohort.records, strict=True)
    return {
        "candidates": [
            {"id": name, "attempt": attempt, **headline_json(record)} for name, attempt, record in rows
        ],
        "summary": summary(cohort),
        "notes": cohort.notes,
    }


def exams(cohort: Cohort) -> list[str]:
    return list(dict.fromkeys(record.opening.title for record in cohort.records))


def findings(cohort: Cohort) -> list[str]:
    counts = summary(cohort)
    sentences = ["No finished exam."]
    if counts["finished"]:
        sentences = [
            f"{counted(counts['finished'], 'finished exam')}: {counts['passes']:,} passed and "
            f"{counts['fails']:,} failed, in {counts['mean_questions']:.1f} questions on average."
        ]
    extras = {"unsettled": "Verdicts not settled", "unfinished": "Unfinished", "resits": "Repeat attempts"}
    sentences += [f"{what}: {counts[key]:,}." for key, what in extras.items() if counts[key]]
    versions = {(record.opening.network.sha256, record.opening.bank.sha256) for record in cohort.records}
    if len(versions) > len(exams(cohort)):
        sentences.append("The files changed between sittings. Each result is as it was given at the time.")
    return sentences + cohort.notes


def tables(cohort: Cohort) -> list[Table]:
    """For each exam, its candidates and its skills."""
    found = []
    for exam in exams(cohort):
        pairs = zip(cohort.names, cohort.records, strict=True)
        named = {name: record for name, record in pairs if record.opening.title == exam}
        header = ["Candidate", "Date", "Verdict", "Ending", "Asked", "Posterior", "SDP"]
        rows = [
            [name, f"{record.opening.time.astimezone():%Y-%m-%d}", *_outcome(record)]
            for name, record in named.items()
        ]
        unsettled = [record.result is not None and not record.result.settled for record in named.values()]
        marked = frozenset(at for at, doubtful in enumerate(unsettled) if doubtful)
        found += [
            Table(exam, header, rows, "* Not settled." * bool(marked), 4, marked),
            _skills(list(named.values())),
        ]
    return [table for table in found if table.rows]


def _outcome(record: Record) -> list[str]:
    if (result := record.result) is None:
        return [MISSING, "unfinished", str(headline_json(record)["questions"]), MISSING, MISSING]
    verdict = result.verdict + "*" * (not result.settled)
    figures = posterior_words(result.posterior, record.opening.threshold), percent(result.sdp.value)
    return [verdict, _ENDINGS[result.stop], str(result.questions - result.timed_out), *figures]


def _skills(records: Sequence[Record]) -> Table:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for skill in record.result.skills if record.result else ():
            counts[skill.name][standing(skill).removeprefix("probably ")] += 1
    return Table(
        "Skills",
        ["Skill", *map(str.capitalize, _GROUPS)],
        [[name, *(str(count[group]) for group in _GROUPS)] for name, count in counts.items()],
        "Finished exams by standing. One is unclear if no standing has a chance of 75% or more.",
    )


def headline_rows(records: Sequence[Record]) -> list[list[object]]:
    """A row for each record, for a spreadsheet, with the chance that each tested skill is strong."""
    flat = []
    for record in records:
        headline = headline_json(record)
        sdp = headline.pop("sdp") or {}
        skills = {f"{s['name']} (strong)": s["strong"] for s in headline.pop("skills") if s["asked"]}
        interval = {"sdp": sdp.get("value"), "sdp_low": sdp.get("low"), "sdp_high": sdp.get("high")}
        flat.append(headline | interval | skills | {"candidate": record.name})
    columns = list(dict.fromkeys(["candidate", "verdict", *(column for row in flat for column in row)]))
    return [[*columns], *([row.get(column) for column in columns] for row in flat)]


def cohort_html(cohort: Cohort) -> str:
    counts = summary(cohort)
    mean = counts["mean_questions"]
    return render_page(
        "sitting.html",
        title="Exam results",
        subtitle=", ".join(exams(cohort)),
        cards=[
            ("Finished", f"{counts['finished']:,}", f"of {counted(counts['candidates'], 'sitting')}"),
            ("Passed", f"{counts['passes']:,}", ""),
            ("Failed", f"{counts['fails']:,}", ""),
            ("Questions", MISSING if mean is None else f"{mean:.1f}", "on average"),
        ],
        findings=findings(cohort),
        warning=False,
        tables=tables(cohort),
        sources=[],
    )
