"""Every fault in a network and its bank, and what is legal but suspect."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from cat_cli.errors import Fault
from cat_cli.files.exam_files import compare, open_bank, open_network
from cat_cli.files.suspects import bank_suspects, network_suspects


@dataclass(frozen=True)
class Findings:
    """Faults stop every command that loads the files. Warnings stop none."""

    faults: tuple[Fault, ...]
    warnings: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        return not self.faults

    def to_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "faults": _objects(self.faults), "warnings": _objects(self.warnings)}


def _objects(faults: Iterable[Fault]) -> list[dict[str, Any]]:
    return [asdict(fault) for fault in faults]


def check(network_path: str | Path, bank_path: str | Path | None = None) -> Findings:
    """Returns the faults instead of raising them. A file gets its warnings once it is sound by itself."""
    network_file = open_network(Path(network_path))
    warnings = [] if network_file.reader.faults else list(network_suspects(network_file))
    if bank_path is None:
        return Findings(tuple(network_file.reader.faults), tuple(warnings))
    bank_file = open_bank(Path(bank_path))
    if not bank_file.reader.faults:
        warnings += bank_suspects(bank_file)
    compare(network_file, bank_file)
    return Findings((*network_file.reader.faults, *bank_file.reader.faults), tuple(warnings))
