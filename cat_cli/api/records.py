"""Read records, alone or as a cohort, and check them against their files."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cat_cli.errors import Fault, FaultsError, InputError
from cat_cli.exam.cohort import Cohort
from cat_cli.exam.record import Record
from cat_cli.files.record_jsonl import EmptyRecordError, is_record, read_record
from cat_cli.model.responses import Responses


@dataclass(frozen=True)
class Verification:
    record: Path
    problem: str | None  # The first difference, or why the record could not be replayed.

    @property
    def matches(self) -> bool:
        return self.problem is None


def load_record(path: str | Path) -> Record:
    """One record. It needs no other file."""
    return read_record(Path(path))


def record_paths(paths: Iterable[str | Path]) -> list[Path]:
    """These files, with each folder replaced by the records in it."""
    found: list[Path] = []
    for path in map(Path, paths):
        inside = sorted(filter(is_record, path.iterdir())) if path.is_dir() else [path]
        if not inside:
            raise InputError(f"{path}: holds no exam record. Give a folder that take-exam wrote to.")
        found += inside
    return found


def load_cohort(paths: str | Path | Iterable[str | Path]) -> Cohort:
    """The real sittings among these records and folders. Every damaged record is named at once."""
    records, empty = [], 0
    faults: list[Fault] = []
    for path in record_paths([paths] if isinstance(paths, str | Path) else paths):
        try:
            records.append(read_record(path))
        except EmptyRecordError:
            empty += 1
        except FaultsError as error:
            faults += error.faults
    if faults:
        raise FaultsError(faults)
    return Cohort.of(records, empty)


def responses_from_records(folder: str | Path) -> Responses:
    """The answers of the finished, real sittings in a folder. A question not answered is unasked."""
    return load_cohort(folder).responses(str(folder))


def verify_record(
    path: str | Path, *, network: str | Path | None = None, bank: str | Path | None = None
) -> Verification:
    """Replay a record against its files, which `network` and `bank` locate if they have moved."""
    from cat_cli.api.sit import load_recorded_exam  # Reading a record needs no engine.
    from cat_cli.exam.verify import first_difference

    try:
        record = load_record(path)
        difference = first_difference(*load_recorded_exam(record, network, bank), record)
    except InputError as error:
        return Verification(Path(path), str(error))
    return Verification(Path(path), difference and f"{path}, {difference}.")
