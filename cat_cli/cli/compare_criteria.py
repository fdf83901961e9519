from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from cat_cli.cli import options
from cat_cli.cli.console import name_files, note, print_json, progress_bar, say
from cat_cli.errors import InputError

if TYPE_CHECKING:
    from cat_cli.studies.compare import Comparison

T = TypeVar("T")


def _list_option(*names: str, text: str) -> Any:
    return typer.Option(*names, metavar="A,B", help=text)


def compare_criteria(
    network: options.NetworkOrExample = None,
    responses: options.ResponsesOrNone = None,
    simulate: Annotated[
        int | None, typer.Option(metavar="N", help="Simulate candidates, in place of RESPONSES.")
    ] = None,
    permutations: Annotated[
        int | None,
        typer.Option(metavar="N", help="Random orders per candidate. Default: fewer, the more candidates."),
    ] = None,
    rules: Annotated[
        str | None, _list_option("--rules", "--select", text="Selection rules. Default: the paper's four.")
    ] = None,
    thresholds: Annotated[
        str | None,
        _list_option("--thresholds", "--sdp-threshold", text="SDP thresholds. Default: 0.85 to 0.999."),
    ] = None,
    posterior_thresholds: Annotated[
        str | None, _list_option(text="For Table 3. Default: 0.75 to 0.95.")
    ] = None,
    lengths: Annotated[str | None, _list_option(text="For Table 2. Default: 10 to 62 of 63, scaled.")] = None,
    start_after: Annotated[
        int | None,
        typer.Option(metavar="N", help="Random questions that open Table 5. Default: 30 of 63, scaled."),
    ] = None,
    agreement: Annotated[
        float | None,
        typer.Option(metavar="P", help="The agreement that a recommendation must keep. Default: 0.95."),
    ] = None,
    timings: Annotated[bool, typer.Option("--timings", help="Also time each rule (Figure 6).")] = False,
    blank: options.Blank = None,
    encoding: options.Encoding = None,
    bank: options.Key = None,
    min_questions: options.MinQuestions = None,
    max_questions: options.MaxQuestions = None,
    seed: options.Seed = None,
    html: options.Html = None,
    csv: options.Csv = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Compare stopping and selection rules, and recommend a setting."""
    from cat_cli.api import studies
    from cat_cli.api.saving import check_targets
    from cat_cli.cli.studies import study_network, study_responses
    from cat_cli.reports.comparison import recommendation
    from cat_cli.studies.protocol import Protocol

    chosen: dict[str, Any] = {
        "rules": _split("--rules", rules, str, "random,sdp-gain"),
        "sdp_thresholds": _split("--thresholds", thresholds, float, "0.95,0.99"),
        "posterior_thresholds": _split("--posterior-thresholds", posterior_thresholds, float, "0.8,0.9"),
        "lengths": _split("--lengths", lengths, int, "10,20"),
        "start_after": start_after,
        "permutations": permutations,
        "agreement": agreement,
    }
    protocol = Protocol(**{name: value for name, value in chosen.items() if value is not None})
    if network and (simulate is None) == (responses is None):
        problem = "both RESPONSES and --simulate are given" if responses else "there are no candidates"
        raise InputError(f"{problem}. Give either a RESPONSES file or --simulate N.")
    check_targets(html, csv, force=force)
    exam = study_network(network)
    if simulate is not None:
        sheets = studies.simulate(exam, simulate, seed=seed)
    else:
        sheets = study_responses(exam, responses, blank, encoding, bank)
    with progress_bar("Comparing") as progress:
        comparison = studies.compare_criteria(
            exam,
            sheets,
            protocol,
            min_questions=min_questions,
            max_questions=max_questions,
            seed=seed,
            timings=timings,
            jobs=jobs,
            progress=progress,
        )
    studies.save_study(comparison, html=html, csv=csv, force=force)
    if as_json:
        print_json(comparison.to_json())
        note("\n".join(recommendation(comparison)))
    else:
        _print(comparison)
    name_files(html, csv)


def _split(option: str, text: str | None, read: Callable[[str], T], example: str) -> tuple[T, ...] | None:
    try:
        return None if text is None else tuple(read(part.strip()) for part in text.split(","))
    except ValueError:
        raise InputError(f"{option}: cannot read {text!r}. Give a list such as {example}.") from None


def _print(comparison: "Comparison") -> None:
    from cat_cli.cli.tables import show
    from cat_cli.reports import comparison as report

    say(comparison.network.name, style="bold")
    say("\n".join(report.introduction(comparison)))
    for table in (*report.stopping_tables(comparison), *report.selection_tables(comparison, wide=False)):
        show(table)
    if comparison.timings:
        show(report.timing_table(comparison))
    say("\nRecommendation", style="bold")
    say("\n".join(report.recommendation(comparison)))
