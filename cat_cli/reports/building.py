"""The report of `build`: how the exam did on held-out candidates, and what went into it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cat_cli.fitting.result import Fit
from cat_cli.model.arrays import RIGHT, UNASKED
from cat_cli.model.bank import Bank
from cat_cli.model.pairing import Match
from cat_cli.model.responses import Responses
from cat_cli.reports.diagram import network_diagram
from cat_cli.reports.fitting import check_table, summary, suspect_table
from cat_cli.reports.page import render_page
from cat_cli.reports.wording import MISSING, Table, clipped, interval_words, percent
from cat_cli.studies.intervals import Estimate


def match_table(matches: Sequence[Match], bank: Bank) -> Table:
    """Cut to fit 80 columns, with ids whole."""
    columns = [clipped(match.column, 20) for match in matches]
    used = max(map(len, [*columns, "Column"])) + max(len(match.question) for match in matches)
    rows = [
        (
            column,
            match.question,
            match.by,
            clipped(bank.by_id[match.question].text, max(58 - used, 15)),
        )
        for column, match in zip(columns, matches, strict=True)
    ]
    return Table("Columns and their questions", ("Column", "Question", "By", "Text"), rows, text_columns=4)


def build_page(
    fit: Fit,
    bank: Bank,
    responses: Responses,
    matches: Sequence[Match],
    sheet_note: str | None,
    notes: Sequence[str],
) -> str:
    return render_page(
        "build.html",
        title=bank.title,
        source=Path(responses.source).name,
        headlines=_headlines(fit),
        summary=[*summary(fit), *fit.notes, *filter(None, [sheet_note])],
        check=fit.check,
        check_table=check_table(fit.check),
        suspects=suspect_table(fit) if fit.suspects else None,
        questions=_question_table(fit, bank, responses, matches),
        diagram=network_diagram(fit.network),
        notes=notes,
    )


def _headlines(fit: Fit) -> list[tuple[str, str, str]]:
    """The check's figures at the threshold that the exam will use."""
    threshold = fit.network.settings.sdp_threshold
    row = next((row for row in fit.check.rows if row.sdp_threshold == threshold), None)
    if row is None:
        return []
    agreement = Estimate(row.agreement, row.low, row.high)
    return [
        ("Mean questions", f"{row.mean_questions:.1f}", f"of {len(fit.network.ids):,}, at SDP {threshold:g}"),
        ("Agreement", percent(row.agreement), interval_words(agreement)),
        ("False passes", f"{row.false_passes:,}", f"of {fit.check.candidates:,} held out"),
        ("False fails", f"{row.false_fails:,}", f"of {fit.check.candidates:,} held out"),
    ]


def _question_table(fit: Fit, bank: Bank, responses: Responses, matches: Sequence[Match]) -> Table:
    match_of = {match.question: match for match in matches}
    right = np.count_nonzero(responses.marks == RIGHT, axis=0).tolist()
    asked = np.count_nonzero(responses.marks != UNASKED, axis=0).tolist()
    rows = [
        (
            item.id,
            clipped(item.text, 120),
            item.topic or MISSING,
            f"{clipped(match_of[item.id].column, 24)}, by {match_of[item.id].by}",
            str(item.points),
            percent(n_right / n_asked) if n_asked else MISSING,
        )
        for item, n_right, n_asked in zip(bank.items, right, asked, strict=True)
    ]
    suspects = {suspect.id for suspect in fit.suspects}
    marked = frozenset(at for at, item in enumerate(bank.items) if item.id in suspects)
    header = ("Question", "Text", "Topic", "Column", "Points", "Right")
    return Table("The questions", header, rows, text_columns=4, marked=marked)
