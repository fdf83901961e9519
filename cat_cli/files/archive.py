"""Zip files, read in memory: no name inside one ever becomes a path on disk."""

import io
import zipfile
import zlib

from cat_cli.errors import InputError
from cat_cli.files.text import MEGABYTE
from cat_cli.model.limits import MAX_IMPORT_MEGABYTES, MAX_ZIP_MEMBERS

_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # The others unpack without regard to a size.


def unzip(data: bytes, name: str) -> dict[str, bytes]:
    """Each member's bytes, by its name with forward slashes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [m for m in archive.infolist() if m.file_size and "__MACOSX" not in m.filename]
            unpacked = sum(member.file_size for member in members)
            if unpacked > MAX_IMPORT_MEGABYTES * MEGABYTE or len(members) > MAX_ZIP_MEMBERS:
                raise InputError(
                    f"{name}: unpacks past the limit of {MAX_IMPORT_MEGABYTES} MB or "
                    f"{MAX_ZIP_MEMBERS:,} files. Export fewer questions at a time."
                )
            if any(member.compress_type not in _BOUNDED for member in members):
                raise InputError(f"{name}: uses an unusual compression. Unpack it and zip it again.")
            return {m.filename.replace("\\", "/"): archive.open(m).read(m.file_size) for m in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{name}: not a readable zip file ({error}). Export it again.") from None
