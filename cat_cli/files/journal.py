"""An open record: private, locked, only ever added to, and on disk before `append` returns."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

from filelock import lock_descriptor

from cat_cli.errors import CatError, ExamInterruptedError, InputError
from cat_cli.exam.record import Event, Opening, Record, Result
from cat_cli.files.record_jsonl import encode, parse
from cat_cli.files.text import MEGABYTE
from cat_cli.model.limits import MAX_RECORD_MEGABYTES


class RecordFile:
    """The lock is the system's, on the open file, so it ends with the process however that ends."""

    def __init__(self, path: Path, stream: FileIO) -> None:
        self.path = path
        self._stream = stream
        self._check = ""
        self._keep: int | None = None  # Where the whole lines end, until a reopened file is first written.

    @classmethod
    def create(cls, path: Path, opening: Opening) -> "RecordFile":
        line, check = encode(opening, "")
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stream = FileIO(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600))
        except OSError as error:
            if os.path.lexists(path):
                raise InputError(
                    f"{path}: already exists, and a record never replaces anything. "
                    "Choose another name, or continue an unfinished exam with --resume."
                ) from None
            raise InputError(_cannot_start(path, error)) from None
        journal = cls(path, stream)
        try:
            lock_descriptor(stream.fileno())
            journal._write(line, check)
        except OSError as error:
            journal.close()
            path.unlink()
            raise CatError(_cannot_start(path, error)) from None
        _sync_folder(path.parent)
        return journal

    @classmethod
    def reopen(cls, path: Path) -> tuple["RecordFile", Record]:
        """Lock and read a record. Nothing in it changes before the first `append`."""
        try:
            journal = cls(path, FileIO(path, "r+"))
        except OSError as error:
            raise InputError(f"{path}: cannot be opened ({error.strerror}). Check the path.") from None
        try:
            if not lock_descriptor(journal._stream.fileno(), blocking=False):
                raise InputError(f"{path}: this exam is running in another process. End that one first.")
            parsed = parse(journal._read(), path)
        except BaseException:
            journal.close()
            raise
        journal._check, journal._keep = parsed.check, parsed.size
        return journal, parsed.record

    @property
    def closed(self) -> bool:
        return self._stream.closed

    def append(self, event: Event) -> None:
        line, check = encode(event, self._check)
        try:
            if self._keep is not None:
                self._stream.truncate(self._stream.seek(self._keep))
                line, self._keep = b"\n" + line, None
            self._write(line, check)
            if isinstance(event, Result):
                self.close()
        except BaseException as error:
            self.close()  # A line may be half written, and only the last line may be.
            if isinstance(error, OSError):
                raise ExamInterruptedError(
                    f"{self.path}: cannot be written ({error.strerror}). Make room on its disk."
                ) from None
            raise

    def close(self) -> None:
        with suppress(OSError):  # Every line that was acknowledged is already synced.
            self._stream.close()

    def _read(self) -> bytes:
        # Through the locked handle: Windows lets no other read a locked file.
        if not self.path.is_file() or self.path.stat().st_size > MAX_RECORD_MEGABYTES * MEGABYTE:
            raise InputError(f"{self.path}: is not an exam record. Give a file that take-exam wrote.")
        return self._stream.readall()

    def _write(self, line: bytes, check: str) -> None:
        while line:  # A disk that is filling up takes only part.
            line = line[self._stream.write(line) :]
        os.fsync(self._stream.fileno())
        self._check = check


def _cannot_start(path: Path, error: OSError) -> str:
    return f"{path}: the record cannot be written ({error.strerror}). Choose another place with --record."


def _sync_folder(folder: Path) -> None:
    """Make a new file's name last through a power cut. Windows cannot open a folder, and has no need."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
