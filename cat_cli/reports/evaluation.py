"""An evaluation as sentences, tables, CSV rows and a page."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from cat_cli.model.arrays import Floats
from cat_cli.model.phrases import counted
from cat_cli.reports.wording import MISSING, Table, interval_words, pass_rule, percent
from cat_cli.studies.evaluate import Evaluation
from cat_cli.studies.intervals import Estimate

MOST_ROWS = 2_000  # In the terminal and on the page; CSV and JSON always hold everyone.
_ROWS_OF_MANY = 100


def introduction(evaluation: Evaluation) -> str:
    network = evaluation.network
    settings, size = network.settings, len(network.questions)
    shortest, longest = settings.shortest(size), settings.longest(size)
    span = counted(longest, "question") if shortest == longest else f"{shortest} to {longest} questions"
    return (
        f"{counted(len(evaluation.cohort), 'candidate')}. Each is asked {span}, chosen by {settings.select}, "
        f"until the SDP reaches {settings.sdp_threshold:g}. {pass_rule(network)}"
    )


def candidate_table(evaluation: Evaluation) -> Table:
    """The paper's Table 1, with the adaptive result beside it."""
    size, differs = len(evaluation.cohort), evaluation.differs
    rows, caption = np.arange(size), ""
    if size > MOST_ROWS:
        rows = np.argsort(~differs, kind="stable")[:_ROWS_OF_MANY]
        caption = f"{len(rows)} of {size:,} are shown, differing verdicts first; --csv or --json gives all. "
    results = list(evaluation.candidates(rows, steps=False))
    header = ["Candidate", "Asked", "Verdict", "Posterior", "SDP", "Full exam", "Score"]
    cells = [_cells(result, differing) for result, differing in zip(results, differs[rows], strict=True)]
    if evaluation.cohort.responses.competent is not None:
        header.append("Competent")
        for row, result in zip(cells, results, strict=True):
            row.append({True: "yes", False: "no", None: MISSING}[result["competent"]])
    caption += "Full exam: the verdict and posterior on all questions."
    if any(result["sdp"]["method"] != "exact" for result in results):
        caption += " ~ estimated; stopping uses its lower bound."
    if differs[rows].any():
        caption += " * differs from the full exam."
    if not all(result["settled"] for result in results):
        caption += " ? ended before the SDP threshold."
    return Table(
        "Candidates", header, cells, caption, marked=frozenset(np.flatnonzero(differs[rows]).tolist())
    )


def step_tables(evaluation: Evaluation) -> Iterator[Table]:
    header = ["Question", "Answer", "Posterior", "Verdict", "SDP"]
    for result in evaluation.candidates():
        rows = [
            [
                step["question"],
                "right" if step["correct"] else "wrong",
                f"{step['posterior']:.3f}",
                step["verdict"],
                _sdp(step["sdp"]),
            ]
            for step in result["steps"]
        ]
        yield Table(f"Steps of {result['id']}", header, rows, text_columns=2)


def headlines(evaluation: Evaluation) -> list[tuple[str, str, str]]:
    """(label, value, detail) for each figure of the summary."""
    summary, size = evaluation.summary, len(evaluation.network.questions)
    length = summary.mean_questions
    figures = [
        (
            "Mean length",
            f"{length.value:.1f} of {size}",
            f"95% interval {length.low:.1f} to {length.high:.1f}",
        )
    ]
    if summary.agreement:
        compared = summary.candidates - summary.incomplete
        full_passes = int((evaluation.cohort.full_passing & evaluation.cohort.complete).sum())
        figures += [
            ("Agreement", percent(summary.agreement.value), interval_words(summary.agreement)),
            (
                "False passes",
                f"{summary.false_passes:,}",
                f"of {compared - full_passes:,} who fail the full exam",
            ),
            ("False fails", f"{summary.false_fails:,}", f"of {full_passes:,} who pass the full exam"),
        ]
    judged = (
        ("Precision", summary.precision, summary.full_precision),
        ("Recall", summary.recall, summary.full_recall),
    )
    return figures + [_beside_full(name, share, full) for name, share, full in judged if share]


def findings(evaluation: Evaluation) -> list[str]:
    """What the reader should know before trusting the figures."""
    summary, threshold = evaluation.summary, evaluation.network.settings.sdp_threshold
    found = []
    promise = (
        f"An SDP threshold of {threshold:g} promises that {100 * threshold:g}% of settled verdicts stand"
    )
    if summary.misfit:
        found.append(
            f"The network does not fit these candidates. {promise}. Fewer do. At the SDPs where these "
            "exams stopped, that is more than chance explains. Refit the network with `cat-sdp fit --from`, "
            "or raise the SDP threshold."
        )
    elif summary.below_threshold:
        found.append(
            f"{promise}, and fewer do. The network may be at fault, "
            "but with this number of candidates it could be chance."
        )
    if summary.incomplete:
        found.append(left_out(summary.incomplete, summary.candidates))
    if summary.unsettled:
        found.append(
            f"Not settled: {summary.unsettled:,} of {counted(summary.candidates, 'exam')} "
            "ran out of questions, or reached the maximum length, short of the SDP threshold."
        )
    return found


def left_out(incomplete: int, candidates: int) -> str:
    return (
        f"Incomplete rows: {incomplete:,} of {candidates:,}. They can be asked only what they answered, "
        "have no full-exam verdict, and are left out of agreement."
    )


def exposure_list(ids: Sequence[str], exposure: Floats) -> list[tuple[str, str]]:
    """(id, share of exams that ask it) for each question in use, the most used first."""
    return [(ids[at], percent(exposure[at])) for at in np.argsort(-exposure, kind="stable") if exposure[at]]


def never_asked(ids: Sequence[str], exposure: Floats) -> str:
    unused = [name for name, share in zip(ids, exposure, strict=True) if not share]
    return f"Never asked ({len(unused):,} of {len(ids):,}): {', '.join(unused)}." if unused else ""


def csv_rows(evaluation: Evaluation) -> Iterator[list[object]]:
    """One row per candidate, with the fields of the JSON."""
    for at, result in enumerate(evaluation.candidates(steps=False)):
        sdp = result.pop("sdp")
        result |= {
            "sdp": sdp["value"],
            "sdp_low": sdp["low"],
            "sdp_high": sdp["high"],
            "sdp_method": sdp["method"],
        }
        if at == 0:
            yield list(result)
        yield [int(value) if isinstance(value, bool) else value for value in result.values()]


def _cells(result: dict[str, Any], differs: bool) -> list[str]:
    return [
        result["id"],
        str(result["questions"]),
        "*" * int(differs) + "?" * (not result["settled"]) + result["verdict"],
        f"{result['posterior']:.3f}",
        _sdp(result["sdp"]),
        f"{result['full_verdict']} {result['full_posterior']:.3f}" if result["full_verdict"] else MISSING,
        MISSING if result["score"] is None else percent(result["score"]),
    ]


def _sdp(sdp: dict[str, Any]) -> str:
    """An estimate never reads as exact, nor anything short of certainty as 1."""
    value = sdp["value"] if sdp["low"] >= 1 - 1e-9 else min(sdp["value"], 0.999)
    return f"{'' if sdp['method'] == 'exact' else '~'}{value:.3f}"


def _beside_full(name: str, share: Estimate, full: Estimate | None) -> tuple[str, str, str]:
    beside = f"; full exam {percent(full.value)}" if full else ""
    return name, percent(share.value), interval_words(share) + beside
