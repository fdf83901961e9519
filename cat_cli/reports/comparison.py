"""A comparison as sentences, tables and CSV rows."""

from collections.abc import Iterator
from dataclasses import asdict

from cat_cli.model.phrases import counted
from cat_cli.reports.evaluation import left_out
from cat_cli.reports.wording import (
    Table,
    interval_words,
    length_with_interval,
    pass_rule,
    percent,
    with_interval,
)
from cat_cli.studies.cohort import Measures
from cat_cli.studies.compare import Choice, Comparison

_STOPPING = {
    "fixed": (
        "Table 2. Stop after a fixed number of questions",
        "Fixed",
        "The questions come in random order.",
    ),
    "posterior": (
        "Table 3. Stop on the posterior, one-sided",
        "Above",
        "Random order. Pass once the posterior exceeds the setting; fail at the end if it never does.",
    ),
    "posterior-two-sided": (
        "Table 3. Stop on the posterior, two-sided",
        "Above",
        "Random order. As one-sided, but also fail once the posterior falls below 1 minus the setting.",
    ),
    "sdp": ("Table 4. Stop on the SDP", "SDP", "Random order. Stop once the SDP reaches the setting."),
}


def introduction(comparison: Comparison) -> list[str]:
    network, cohort = comparison.network, comparison.cohort
    size = len(network.questions)
    shortest = network.settings.shortest(size)
    lines = [
        f"{counted(len(cohort), 'candidate')} from {cohort.responses.source}, "
        f"{counted(comparison.plan.permutations, 'random order')} each, on {counted(size, 'question')} "
        f"with a minimum length of {shortest}. {pass_rule(network)}",
        "Agreement is with the full exam's verdict. In brackets are 95% intervals, which count "
        "candidates as independent, and not their orders.",
    ]
    if shortest == network.settings.longest(size):
        lines.append("The minimum length leaves no room to stop early. Lower it with --min-questions.")
    if incomplete := int((~cohort.complete).sum()):
        lines.append(left_out(incomplete, len(cohort)))
    return lines


def stopping_tables(comparison: Comparison) -> Iterator[Table]:
    labelled = comparison.cohort.responses.competent is not None
    for rule, (title, setting, caption) in _STOPPING.items():
        rows = [
            [
                f"{row.setting:g}",
                length_with_interval(row.measures.mean_questions),
                *_shares(row.measures, labelled),
            ]
            for row in comparison.stopping
            if row.rule == rule
        ]
        yield Table(title, [setting, "Questions", *_share_names(labelled)], rows, caption)


def selection_tables(comparison: Comparison, *, wide: bool) -> Iterator[Table]:
    """Only a wide table has room for precision and recall."""
    labelled = wide and comparison.cohort.responses.competent is not None
    best = comparison.recommended
    for start in dict.fromkeys(row.start_after for row in comparison.selection):
        found = sorted(
            (row for row in comparison.selection if row.start_after == start),
            key=lambda row: row.sdp_threshold,
        )
        rows = [
            [
                f"{row.sdp_threshold:g}",
                row.rule,
                length_with_interval(row.extra_questions),
                *_shares(row.measures, labelled),
            ]
            for row in found
        ]
        when = f"after {counted(start, 'random question')}" if start else "from the first question"
        yield Table(
            f"Table 5. Selection rules, {when}",
            ["SDP", "Rule", "Further questions" if start else "Questions", *_share_names(labelled)],
            rows,
            text_columns=2,
            key_columns=2,
            marked=frozenset(at for at, row in enumerate(found) if best and row is best.row),
        )


def timing_table(comparison: Comparison) -> Table:
    seconds = timing_curves(comparison)
    sizes = list(next(iter(seconds.values())))
    rows = [[name, *(f"{1000 * times[size]:.2f}" for size in sizes)] for name, times in seconds.items()]
    caption = "Median milliseconds for one decision in one exam, by the number of unasked questions."
    return Table("Figure 6. Running time", ["Rule", *map(str, sizes)], rows, caption)


def timing_curves(comparison: Comparison) -> dict[str, dict[int, float]]:
    seconds: dict[str, dict[int, float]] = {}
    for timing in comparison.timings:
        seconds.setdefault(f"{timing.task}: {timing.rule}", {})[timing.unasked] = timing.seconds
    return seconds


def recommendation(comparison: Comparison) -> list[str]:
    level, best, assured = f"{100 * comparison.plan.agreement:g}%", comparison.recommended, comparison.assured
    if not comparison.choices:
        return ["There is no recommendation: no candidate answered every question, so agreement is unknown."]
    if best is None:
        closest = max(comparison.choices, key=lambda choice: choice.agreement.value)
        return [
            f"No setting tried keeps agreement with the full exam at {level} or more. "
            f"The closest is {_name(closest)}: {_result(closest, comparison)}.",
            "Allow longer exams or higher SDP thresholds, or refit the network with `cat-sdp fit --from`.",
        ]
    keys = " and ".join(f"{key} to {value}" for key, value in best.settings.items())
    lines = [
        f"Use {_name(best)}. Of the settings tried that an exam can run, it is the shortest that keeps "
        f"agreement with the full exam at {level} or more: {_result(best, comparison)}.",
        f"To adopt it, set {keys} in the network's exam block.",
    ]
    if assured is best:
        return lines
    compared = counted(int(comparison.cohort.complete.sum()), "candidate")
    doubt = f"On {compared} that may be luck, as the interval dips below {level}."
    if assured:
        doubt += f" The shortest that is safe from that is {_name(assured)}: {_result(assured, comparison)}."
    elif (promised := comparison.promised) and promised is not best:
        doubt += (
            f" No setting's whole interval reaches {level}, so it is safer to let the network promise it, "
            f"with {_name(promised)}: {_result(promised, comparison)}."
        )
    else:
        doubt += " Check it again when you have more results."
    return [*lines, doubt]


def csv_rows(comparison: Comparison) -> list[list[object]]:
    """All the tables as one, with the fields of the JSON."""
    rows = [{"table": "stopping", **row.to_json()} for row in comparison.stopping]
    rows += [{"table": "selection", **row.to_json()} for row in comparison.selection]
    rows += [{"table": "timings", **asdict(timing)} for timing in comparison.timings]
    leading = ["table", "rule", "setting", "sdp_threshold", "start_after"]
    header = dict.fromkeys([*leading, *(name for row in rows for name in row)])
    return [list(header), *([row.get(name) for name in header] for row in rows)]


def _name(choice: Choice) -> str:
    settings = choice.settings
    if "sdp_threshold" in settings:
        return f"{settings['select']} selection with an SDP threshold of {settings['sdp_threshold']:g}"
    return f"a fixed length of {counted(settings['max_questions'], 'random question')}"


def _result(choice: Choice, comparison: Comparison) -> str:
    return (
        f"{choice.mean_questions.value:.1f} of {counted(len(comparison.network.questions), 'question')} "
        f"on average, with {percent(choice.agreement.value)} agreement ({interval_words(choice.agreement)})"
    )


def _share_names(labelled: bool) -> list[str]:
    return ["Agreement", "Precision", "Recall"] if labelled else ["Agreement"]


def _shares(measures: Measures, labelled: bool) -> list[str]:
    shares = [measures.agreement, measures.precision, measures.recall] if labelled else [measures.agreement]
    return [with_interval(share) for share in shares]
