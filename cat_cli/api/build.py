"""From a quiz and its past results to an exam folder."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from cat_cli.api.fit import fit, save_fit
from cat_cli.api.import_bank import read_bank, write_bank
from cat_cli.api.load import load_exam
from cat_cli.api.responses import read_unmatched, save_responses
from cat_cli.errors import InputError
from cat_cli.files.column_plan import ColumnPlan, plan_columns
from cat_cli.files.folder import check_folder, filling
from cat_cli.files.output import write_text
from cat_cli.fitting.result import Fit
from cat_cli.model.bank import Bank
from cat_cli.model.network import PassMark, parse_pass_mark
from cat_cli.model.responses import Blank
from cat_cli.reports.building import build_page

NETWORK, BANK, REPORT, RESPONSES = "network.yaml", "bank.yaml", "report.html", "responses.csv"


@dataclass(frozen=True, eq=False)
class Built:
    """An exam folder, and how it came about."""

    folder: Path
    plan: ColumnPlan
    fit: Fit
    verdicts_unlike_sheet: int | None  # None if the sheet has no totals.
    sheet_note: str | None  # That count, as a sentence.

    @property
    def network_path(self) -> Path:
        return self.folder / NETWORK

    @property
    def bank_path(self) -> Path:
        return self.folder / BANK

    @property
    def report_path(self) -> Path:
        return self.folder / REPORT

    def to_json(self) -> dict[str, object]:
        return {
            "network": str(self.network_path),
            "bank": str(self.bank_path),
            "report": str(self.report_path),
            "questions": self.plan.imported.to_json(),
            "results": self.plan.responses.to_json(),
            **self.plan.to_json(),
            "verdicts_unlike_sheet": self.verdicts_unlike_sheet,
            "fit": self.fit.to_json(),
        }


def build(
    questions: str | PathLike[str],
    results: str | PathLike[str],
    output: str | PathLike[str],
    *,
    pass_mark: PassMark | str,
    by_position: bool = False,
    keep_responses: bool = False,
    blank: Blank | None = None,
    encoding: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    force: bool = False,
) -> Built:
    """Import both files, match columns to questions, fit with topics as skills, and write the folder.

    Columns are matched by id, then by text, and by position only with `by_position`.
    `keep_responses` also writes the results, under the questions' ids.
    """
    mark = parse_pass_mark(pass_mark) if isinstance(pass_mark, str) else pass_mark
    check_output(Path(output), [Path(questions), Path(results)], keep_responses=keep_responses, force=force)
    plan = plan_build(Path(questions), Path(results), blank=blank, encoding=encoding)
    settled = plan.settled(by_position=by_position)
    return build_from(
        settled,
        Path(output),
        pass_mark=mark,
        keep_responses=keep_responses,
        seed=seed,
        jobs=jobs,
        force=force,
    )


def check_output(folder: Path, inputs: list[Path], *, keep_responses: bool, force: bool) -> None:
    names = [NETWORK, BANK, REPORT, *[RESPONSES] * keep_responses]
    for path in inputs:
        if path.resolve() in {(folder / name).resolve() for name in names}:
            raise InputError(f"{path}: would be replaced by the exam built from it. Choose another folder.")
    check_folder(folder, names, force=force)


def plan_build(questions: Path, results: Path, *, blank: Blank | None, encoding: str | None) -> ColumnPlan:
    """Read both files and match them by id and text. Nothing is written."""
    imported = read_bank(questions, encoding=encoding)
    return plan_columns(imported, read_unmatched(results, blank, imported.bank, encoding))


def build_from(
    plan: ColumnPlan,
    folder: Path,
    *,
    pass_mark: PassMark,
    keep_responses: bool,
    seed: int,
    jobs: int | None,
    force: bool,
    progress: Callable[[int, int], None] | None = None,
) -> Built:
    """Fit the matched questions, and write the folder whole or not at all."""
    bank, responses = plan.matched
    imported, used = plan.imported, {item.image for item in bank.items}
    pictures = {name: data for name, data in imported.pictures.items() if name in used}
    fitted = fit(
        responses,
        pass_mark=pass_mark,
        skills=_topics(bank),
        bank=bank,
        name=bank.title,
        seed=seed,
        jobs=jobs,
        progress=progress,
    )
    points = fitted.network.points
    sheet_note = responses.sheet_note(pass_mark, points)
    skipped = [entry.skip_note for entry in imported.skipped]
    notes = [*skipped, *imported.notes, *responses.notes, *plan.notes()]
    page = build_page(fitted, bank, responses, plan.matches, sheet_note, notes)
    with filling(folder, force=force) as scratch:
        save_fit(fitted, scratch / NETWORK)
        write_bank(replace(imported, bank=bank, pictures=pictures), scratch / BANK)
        write_text(scratch / REPORT, page, force=False)
        if keep_responses:
            save_responses(responses, scratch / RESPONSES)
        load_exam(scratch / NETWORK, scratch / BANK)  # Never hand over an exam that would not start.
    return Built(folder, plan, fitted, responses.verdicts_unlike_sheet(pass_mark, points), sheet_note)


def _topics(bank: Bank) -> dict[str, tuple[str]]:
    """A topic that covers the whole exam is the overall ability, not a skill beside it."""
    if len({item.topic for item in bank.items}) < 2:
        return {}
    return {item.id: (item.topic,) for item in bank.items if item.topic}
