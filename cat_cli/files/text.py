"""Files into bytes and text."""

import math
from itertools import islice
from pathlib import Path

from cat_cli.errors import InputError

MEGABYTE = 1 << 20


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    """The whole file, refused if it is missing, unreadable or past the limit."""
    try:
        with path.open("rb") as stream:
            # A pipe has no size, so read in pieces until the end or the limit.
            pieces = iter(lambda: stream.read(MEGABYTE), b"")
            too_large = path.stat().st_size > max_megabytes * MEGABYTE
            data = b"" if too_large else b"".join(islice(pieces, max_megabytes + 1))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if too_large or len(data) > max_megabytes * MEGABYTE:
        raise InputError(f"{path}: larger than the limit of {max_megabytes} MB. Split it.")
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252, or in the named encoding."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    if encoding:  # It covers all of a command's files, and some of them may be UTF-8.
        encodings = [encoding] if data.isascii() else ["utf_8", encoding]
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # Valid UTF-8 is UTF-8, however odd it looks: scored on looks, "H₂O ✓" loses to Windows-1252.
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        expected = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise InputError(f"{name}: not text in {expected}. Save it as UTF-8, or check the encoding's name.")
    return str(match)
