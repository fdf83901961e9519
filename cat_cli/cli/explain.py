from typing import TYPE_CHECKING, Annotated

import typer

from cat_cli.cli import options
from cat_cli.cli.console import print_json, say
from cat_cli.errors import InputError

if TYPE_CHECKING:
    from cat_cli.api.explain import Explanation
    from cat_cli.model.network import Network

_STOPS = {
    None: "The exam would go on.",
    "sdp": "The exam would stop here: the verdict is settled.",
    "max_questions": "The exam would stop here, at its maximum length.",
    "exhausted": "The exam would stop here: no question may be asked.",
}


def explain(
    network: options.NetworkFile,
    answers: Annotated[
        list[str] | None, typer.Option(metavar="Q1=1,Q2=0", help="The answers so far: 1 right, 0 wrong.")
    ] = None,
    expected_sdp: Annotated[
        str | None, typer.Option(metavar="Q3,Q4", help="Add the SDP to expect after asking this set.")
    ] = None,
    select: options.Select = None,
    sdp_threshold: options.SdpThreshold = None,
    min_questions: options.MinQuestions = None,
    max_questions: options.MaxQuestions = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Show the posterior, the SDP and the next question."""
    from cat_cli.api import explain as api
    from cat_cli.api.overrides import overridden

    exam = overridden(
        network,
        select=select,
        sdp_threshold=sdp_threshold,
        min_questions=min_questions,
        max_questions=max_questions,
        seed=seed,
    )
    chosen = None if expected_sdp is None else _items(expected_sdp)
    given = _answers([item for text in answers or () for item in _items(text)])
    try:
        explanation = api.explain(exam, given, expected_sdp=chosen)
    except InputError as error:
        raise InputError(f"{network}: {error}") from None
    if as_json:
        print_json(explanation.to_json())
    else:
        _print(explanation, exam, chosen)


def _items(text: str) -> list[str]:
    """Separated by commas; an item that holds one goes in double quotes."""
    import csv

    return [
        item.strip()
        for row in csv.reader(text.splitlines(), skipinitialspace=True)
        for item in row
        if item.strip()
    ]


def _answers(items: list[str]) -> dict[str, bool]:
    answers: dict[str, bool] = {}
    for item in items:
        name, _, mark = (part.strip() for part in item.rpartition("="))
        if not name or mark not in ("0", "1"):
            raise InputError(
                f"--answers: cannot read {item}. Write ID=1 for a right answer, ID=0 for a wrong one."
            )
        if name in answers:
            raise InputError(f"--answers: {name} is given twice. Keep one.")
        answers[name] = mark == "1"
    return answers


def _print(explanation: "Explanation", network: "Network", chosen: list[str] | None) -> None:
    from cat_cli.cli.tables import show
    from cat_cli.reports.sdp import sdp_figure
    from cat_cli.reports.wording import Table, pass_rule, percent

    rows = [
        (
            gains.id,
            f"{round(gains.sdp_gain, 4) + 0.0:.4f}",
            f"{gains.information_gain:.4f}",
            f"{gains.margin:.4f}",
            percent(gains.chance_right),
        )
        for gains in sorted(
            explanation.questions,
            key=lambda gains: (
                gains.id != explanation.next,
                -round(gains.sdp_gain, 9),
                -gains.information_gain,
            ),
        )
    ]
    if rows:  # First, so that a long table cannot scroll the result away.
        caption = f"The SDP gains are good to about {explanation.gain_error:.2g}."
        header = ["Unasked", "SDP gain", "Information (bits)", "Margin", "Chance right"]
        show(Table("", header, rows, caption if explanation.gain_error else ""))
        say()
    say(pass_rule(network))
    say(f"Posterior  {explanation.posterior:.4f}, so the verdict now is {explanation.verdict}", style="bold")
    say(f"SDP        {sdp_figure(explanation.sdp)}", style="bold")
    if explanation.next is not None:
        say(f"Next       {explanation.next}, by {network.settings.select}", style="bold")
    if explanation.expected_sdp is not None:
        after = ", ".join(chosen or ["no question"])
        say(f"Expected SDP after {after}: {sdp_figure(explanation.expected_sdp)}")
    say(_STOPS[explanation.stop])
