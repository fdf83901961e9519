"""A question's pictures, found and named without a word from the source: `femur.png` is a key."""

import base64
import binascii
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from cat_cli.errors import InputError
from cat_cli.files.banks.draft import Fetch, SkipError
from cat_cli.files.text import MEGABYTE, read_bytes
from cat_cli.model.limits import MAX_IMPORT_MEGABYTES

FOLDER = "pictures"
MARKER = re.compile("\x00([^\x00\x01]*)\x01([^\x00\x01]*)\x00")  # The address, then the description.
_MOST_IN_A_QUESTION = 30
_KINDS = {
    "png": re.compile(rb"\x89PNG"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "bmp": re.compile(rb"BM....\x00{4}", re.DOTALL),
    "svg": re.compile(rb"(\xef\xbb\xbf)?\s*(?=<).{0,2000}?<svg[\s>]", re.DOTALL),
}
_EXPORT_ROOT = re.compile(r"^(@@PLUGINFILE@@|\$IMS[-_]CC[-_]FILE_?BASE\$)?(\./|/)*")


def marker(address: str, description: str = "") -> str:
    return f"\x00{address.strip()}\x01{' '.join(description.split())}\x00"


def from_base64(text: str) -> bytes | None:
    try:
        return base64.b64decode(text)
    except (binascii.Error, ValueError):
        return None


class Gallery:
    """The pictures of one bank, by the names they are written under."""

    def __init__(self, source_folder: Path) -> None:
        self.files: dict[str, bytes] = {}
        self._folder = source_folder.resolve()
        self._found: dict[tuple[str, Fetch | None], bytes] = {}
        self._held = 0

    def find(self, address: str, fetch: Fetch | None) -> bytes:
        """From inside the source or the source's folder; never from the network."""
        if (address, fetch) not in self._found:
            self._found[address, fetch] = self._hold(self._load(address, fetch))
        return self._found[address, fetch]

    def add(self, pictures: Sequence[bytes]) -> str:
        """The file to show. A question has one, so several pictures share a numbered sheet."""
        if len(pictures) > _MOST_IN_A_QUESTION:
            raise SkipError(f"it has {len(pictures)} pictures, and the limit is {_MOST_IN_A_QUESTION}")
        data = pictures[0] if len(pictures) == 1 else self._hold(_sheet(pictures))
        name = f"{FOLDER}/{hashlib.sha256(data).hexdigest()[:16]}.{_kind(data)}"
        self.files[name] = data
        return name

    def _load(self, address: str, fetch: Fetch | None) -> bytes:
        shown = address[:60]
        if address.startswith("data:"):
            data = from_base64(unquote(address.partition(",")[2]))
        elif re.match(r"(https?:)?//", address, re.IGNORECASE):
            raise SkipError(f"its picture is on the web ({shown}); put the file in the question")
        else:
            path = _EXPORT_ROOT.sub("", unquote(address.partition("?")[0]).replace("\\", "/"))
            data = (fetch and fetch(path)) or self._beside(path)
        if not data:
            raise SkipError(f"its picture {shown!r} is not in the file or in the file's folder")
        if _kind(data) is None:
            raise SkipError(f"its picture {shown!r} is not one of {', '.join(_KINDS).upper()}")
        return data

    def _beside(self, path: str) -> bytes | None:
        with suppress(OSError, ValueError, RuntimeError):  # Not a possible path, or a loop of links.
            found = (self._folder / path).resolve()
            if found.is_relative_to(self._folder) and found.is_file():
                return read_bytes(found, MAX_IMPORT_MEGABYTES)
        return None

    def _hold(self, data: bytes) -> bytes:
        self._held += len(data)
        if self._held > 2 * MAX_IMPORT_MEGABYTES * MEGABYTE:
            raise InputError(
                f"The pictures are past the limit of {2 * MAX_IMPORT_MEGABYTES} MB. Split the bank."
            )
        return data


def _kind(data: bytes) -> str | None:
    return "svg" if data.startswith(b"<svg") else next((k for k, v in _KINDS.items() if v.match(data)), None)


def _sheet(pictures: Sequence[bytes]) -> bytes:
    """An SVG with the pictures two abreast, each under its number."""
    width, height = 480, 400
    rows = (len(pictures) + 1) // 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * width} {rows * height}">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, data in enumerate(pictures):
        x, y = index % 2 * width + 20, index // 2 * height + 30
        media = "svg+xml" if _kind(data) == "svg" else _kind(data)
        encoded = base64.b64encode(data).decode()
        parts += (
            f'<text x="{x}" y="{y}" font-family="sans-serif" font-size="22">Picture {index + 1}</text>',
            f'<image x="{x}" y="{y + 10}" width="{width - 40}" height="{height - 50}" '
            f'preserveAspectRatio="xMinYMin" href="data:image/{media};base64,{encoded}"/>',
        )
    return "\n".join([*parts, "</svg>\n"]).encode()
