"""Writing results: whole or not at all, and never over a file unasked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cat_cli.errors import CatError, InputError

RECORD_OPENING = b'{"record": "cat-sdp"'  # How every exam record starts.


def check_target(path: Path, *, force: bool) -> None:
    """Refuse a path that cannot or must not be written. Call it before long work, too."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder. Give a file name.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist. Create it first.")
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path}: is not an ordinary file. Give a file name.")
    with path.open("rb") as stream:
        if stream.read(len(RECORD_OPENING)) == RECORD_OPENING:
            raise InputError(f"{path}: is an exam record, which is never replaced. Choose another name.")
    if not force:
        raise InputError(f"{path}: already exists. Choose another name, or add --force to replace it.")


@contextmanager
def replacing(path: Path, *, force: bool) -> Iterator[Path]:
    """A scratch path that becomes `path` only if the block finishes."""
    check_target(path, force=force)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise CatError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from None
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str, *, force: bool) -> None:
    with replacing(path, force=force) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")
