"""Replaying, comparing and simulating. Networks and responses may be given loaded, or as paths."""

from pathlib import Path
from typing import TypeAlias

from cat_cli.api.overrides import overridden
from cat_cli.api.responses import load_responses
from cat_cli.api.saving import save
from cat_cli.files.output import write_text
from cat_cli.files.responses_csv import dump_responses
from cat_cli.model.network import Network
from cat_cli.model.responses import Blank, Responses
from cat_cli.reports import comparison as comparison_report
from cat_cli.reports import evaluation as evaluation_report
from cat_cli.studies import evaluate as evaluating
from cat_cli.studies import simulate as simulating
from cat_cli.studies.compare import Comparison, compare
from cat_cli.studies.evaluate import Evaluation
from cat_cli.studies.protocol import Protocol
from cat_cli.studies.replay import Progress

File: TypeAlias = str | Path


def evaluate(
    network: Network | File,
    responses: Responses | File,
    *,
    blank: Blank | None = None,
    select: str | None = None,
    sdp_threshold: float | None = None,
    min_questions: int | None = None,
    max_questions: int | None = None,
    seed: int | None = None,
    steps: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Replay recorded answers adaptively, beside the full exam. `progress` is called with (done, total)."""
    exam = overridden(
        network,
        select=select,
        sdp_threshold=sdp_threshold,
        min_questions=min_questions,
        max_questions=max_questions,
        seed=seed,
    )
    return evaluating.evaluate(exam, _responses(responses, blank), steps=steps, jobs=jobs, progress=progress)


def compare_criteria(
    network: Network | File,
    responses: Responses | File,
    protocol: Protocol | None = None,
    *,
    blank: Blank | None = None,
    min_questions: int | None = None,
    max_questions: int | None = None,
    seed: int | None = None,
    timings: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Compare stopping and selection rules, by the paper's protocol unless another is given."""
    exam = overridden(network, min_questions=min_questions, max_questions=max_questions, seed=seed)
    sheets = _responses(responses, blank)
    return compare(exam, sheets, protocol or Protocol(), timings=timings, jobs=jobs, progress=progress)


def simulate(network: Network | File, candidates: int, *, seed: int | None = None) -> Responses:
    """Draw answer sheets from a network, each labelled with its true state."""
    exam = overridden(network, seed=seed)
    return simulating.simulate(exam, candidates, exam.settings.seed)


def save_simulated(responses: Responses, path: File, *, force: bool = False) -> None:
    write_text(Path(path), dump_responses(responses), force=force)


def save_study(
    study: Evaluation | Comparison, *, html: File | None = None, csv: File | None = None, force: bool = False
) -> None:
    """Write a study's page, its tables, or both."""

    def page() -> str:
        from cat_cli.reports.study_pages import comparison_page, evaluation_page  # Loads Matplotlib.

        return evaluation_page(study) if isinstance(study, Evaluation) else comparison_page(study)

    if isinstance(study, Evaluation):
        save(page, lambda: evaluation_report.csv_rows(study), html, csv, force=force)
    else:
        save(page, lambda: comparison_report.csv_rows(study), html, csv, force=force)


def _responses(responses: Responses | File, blank: Blank | None) -> Responses:
    return responses if isinstance(responses, Responses) else load_responses(responses, blank=blank)
