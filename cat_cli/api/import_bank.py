"""Reading a question bank in any format, and writing it as ours."""

from contextlib import ExitStack
from dataclasses import replace
from os import PathLike
from pathlib import Path

from cat_cli.api.load import load_bank
from cat_cli.errors import CatError, InputError
from cat_cli.files.bank_yaml import dump_bank
from cat_cli.files.banks.assemble import assemble
from cat_cli.files.banks.formats import read_source
from cat_cli.files.banks.imported import Entry, ImportedBank
from cat_cli.files.output import check_target, replacing
from cat_cli.files.text import read_bytes
from cat_cli.model.limits import MAX_PICTURE_MEGABYTES


def import_bank(
    source: str | PathLike[str],
    output: str | PathLike[str],
    *,
    encoding: str | None = None,
    shuffle: bool | None = None,
    force: bool = False,
) -> ImportedBank:
    """Convert a spreadsheet, GIFT, Aiken, Moodle XML or QTI 1.2 file, with its pictures."""
    check_target(Path(output), force=force)
    imported = read_bank(source, encoding=encoding, shuffle=shuffle)
    write_bank(imported, output, force=force)
    return replace(imported, bank=replace(imported.bank, folder=Path(output).parent))


def read_bank(
    path: str | PathLike[str], *, encoding: str | None = None, shuffle: bool | None = None
) -> ImportedBank:
    """Any bank file, our own included. `shuffle` overrides what the file says. Nothing is written."""
    path = Path(path)
    if path.suffix.lower() not in (".yaml", ".yml"):
        file_format, source = read_source(path, encoding)
        return assemble(source, path, file_format, shuffle)
    bank = load_bank(path)
    if shuffle is not None:
        bank = replace(bank, shuffle=shuffle, items=tuple(replace(item, shuffle=None) for item in bank.items))
    images = {item.image for item in bank.items if item.image}
    pictures = {image: read_bytes(bank.folder / image, MAX_PICTURE_MEGABYTES) for image in sorted(images)}
    entries = (
        Entry(position, item.id, item.text, None, item.id) for position, item in enumerate(bank.items, 1)
    )
    return ImportedBank(bank, "cat-sdp", pictures, tuple(entries))


def write_bank(imported: ImportedBank, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write the bank, and its pictures beside it. If any file is refused, none is written."""
    path = Path(path)
    check_target(path, force=force)
    comment = [entry.skip_note for entry in imported.skipped]
    files = {path: dump_bank(imported.bank, "\n".join(comment)).encode()}
    for name, data in imported.pictures.items():
        target = path.parent / name
        if not target.resolve().is_relative_to(path.parent.resolve()):
            raise InputError(f"{target}: leads outside the bank's folder. Write the bank somewhere else.")
        if not (target.is_file() and read_bytes(target, MAX_PICTURE_MEGABYTES) == data):
            files[target] = data
    with ExitStack() as pending:  # The bank is put in place last.
        for target, data in files.items():
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise CatError(
                    f"{target.parent}: cannot be created ({error.strerror}). Choose another place."
                ) from None
            pending.enter_context(replacing(target, force=force)).write_bytes(data)
