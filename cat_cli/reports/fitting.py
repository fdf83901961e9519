"""A fit in words."""

from cat_cli.fitting.check import HeldOut
from cat_cli.fitting.result import Fit
from cat_cli.model.network import PassMark
from cat_cli.model.phrases import counted
from cat_cli.reports.wording import MISSING, Table, pass_rule, percent, with_interval
from cat_cli.studies.intervals import Estimate


def summary(fit: Fit) -> list[str]:
    network, size = fit.network, len(fit.network.questions)
    lines = [
        f"Fitted {counted(size, 'question')} on {counted(fit.candidates, 'candidate')}. {pass_rule(network)}"
    ]
    if fit.contrasts is not None:
        named = len(network.nodes) - fit.contrasts - (1 if isinstance(network.decision, PassMark) else 2)
        parts = ["one overall ability"]
        parts += [counted(named, "named skill")] if named else []
        parts += [f"{counted(fit.contrasts, 'further skill')} found in the answers"] if fit.contrasts else []
        lines.append(f"Skills: {'; '.join(parts)}.")
    outcome = "converged in" if fit.converged else "did not converge in"
    lines.append(f"EM {outcome} {counted(fit.iterations, 'step')}; log-likelihood {fit.log_likelihood:.2f}.")
    if network.settings.shortest(size) == size:
        lines.append("The minimum length is the whole bank. To shorten the exam, lower min_questions.")
    return lines


def suspect_table(fit: Fit) -> Table:
    rows = [
        (
            suspect.id,
            suspect.kind,
            suspect.reason,
            percent(suspect.share_right),
            MISSING if suspect.correlation is None else f"{suspect.correlation:.2f}",
        )
        for suspect in fit.suspects
    ]
    caption = "They still count toward the verdict. Mend the key or drop the question, then fit again."
    header = ("Question", "Looks", "Why", "Right", "Correlation")
    return Table(f"{counted(len(rows), 'question')} to look at", header, rows, caption, text_columns=3)


def check_table(check: HeldOut) -> Table:
    rows = [
        (
            f"{row.sdp_threshold:g}",
            f"{row.mean_questions:.1f}",
            with_interval(Estimate(row.agreement, row.low, row.high)),
            f"{row.false_passes:,}",
            f"{row.false_fails:,}",
        )
        for row in check.rows
    ]
    header = ("SDP", "Mean questions", "Agreement (95% interval)", "False passes", "False fails")
    caption = "Each sat the exam on a network fitted without them. Agreement is with the full exam's verdict."
    return Table(f"Held-out check on {counted(check.candidates, 'candidate')}", header, rows, caption)


def file_comment(fit: Fit) -> str:
    """For the top of the network file."""
    lines = [f"Written by `cat-sdp fit` from the answers of {counted(fit.candidates, 'candidate')}."]
    if fit.contrasts is not None:
        lines += [
            "A question's log-odds of a right answer are its intercept plus, for each parent, its slope",
            "times that parent's level. A node without `levels` runs evenly from -1 to 1.",
            "The ability's levels and prior centre on the borderline, so fit again if the pass rule changes.",
        ]
    if fit.contrasts:
        lines.append(
            "A contrast sets some questions against others; neither of its states is the better one."
        )
    return "\n".join(lines)
