"""Writing several files into a folder: all of them or none."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cat_cli.errors import CatError, InputError
from cat_cli.files.output import check_target


def check_folder(folder: Path, names: Iterable[str], *, force: bool) -> None:
    """Refuse a folder in which these files cannot or must not be written. Call it before long work, too."""
    if not folder.is_dir():
        if folder.exists() or folder.is_symlink():
            raise InputError(f"{folder}: is a file. Give a folder's name.")
        if not folder.parent.is_dir():
            raise InputError(f"{folder}: the folder {folder.parent} does not exist. Create it first.")
        return
    for target in (folder / name for name in names):
        if not target.parent.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{target}: leads outside {folder}. Choose another folder.")
        if target.parent.exists():
            check_target(target, force=force)


@contextmanager
def filling(folder: Path, *, force: bool) -> Iterator[Path]:
    """A scratch folder whose files enter `folder` only if the block finishes. Other files there stay."""
    existed = folder.is_dir()
    scratch = (folder if existed else folder.parent) / f".cat-sdp.{os.getpid()}.part"
    try:
        (fresh := scratch / "new").mkdir(parents=True)
        yield fresh
        if existed:
            _move_in(fresh, folder, scratch, force=force)
        else:
            fresh.rename(folder)
    except OSError as error:
        raise CatError(f"{folder}: cannot be written ({error.strerror}). Choose another place.") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _move_in(fresh: Path, folder: Path, scratch: Path, *, force: bool) -> None:
    paths = sorted(fresh.rglob("*"))  # A folder comes before its files.
    check_folder(folder, (str(path.relative_to(fresh)) for path in paths if path.is_file()), force=force)
    with ExitStack() as undo:
        for at, path in enumerate(paths):
            target = folder / path.relative_to(fresh)
            if path.is_file():
                if target.exists():
                    undo.callback(target.rename(scratch / str(at)).replace, target)
                undo.callback(path.replace(target).unlink)
            elif not target.is_dir():
                target.mkdir()
                undo.callback(target.rmdir)
        undo.pop_all()
