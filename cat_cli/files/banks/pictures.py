"""A question's pictures, found and named without a word from the source: `femur.png` is a key."""

import base64
import binascii
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from cat_cli.errors import InputError
from cat_cli.files.banks.draft import Fetch, SkipError
from cat_cli.files.text import MEGABYTE, read_bytes
from cat_cli.model.bank import Choice, Item
from cat_cli.model.limits import MAX_PICTURE_MEGABYTES, MAX_QUESTION_PICTURES

_FOLDER = "pictures"
MARKER = re.compile("\x00([^\x00\x01]*)\x01([^\x00\x01]*)\x00")  # The address, then the description.
_KINDS = {
    "png": re.compile(rb"\x89PNG"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "bmp": re.compile(rb"BM....\x00{4}", re.DOTALL),
    "svg": re.compile(rb"(\xef\xbb\xbf)?\s*(?=<).{0,2000}?<svg[\s>]", re.DOTALL),
}
_FILE_NAME = re.compile(r".*\.(png|jpe?g|gif|svg|webp|bmp)", re.IGNORECASE)  # Editors put it in `alt`.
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

    def __init__(self, source: Path) -> None:
        self.files: dict[str, bytes] = {}
        self._source = source
        self._folder = source.parent.resolve()
        self._found: dict[tuple[str, Fetch | None], bytes] = {}
        self._held = 0

    def illustrate(self, item: Item, fetch: Fetch | None) -> Item:
        """The item with captions for its markers. It has one image, so several share a numbered sheet."""
        choices = item.key.choices if isinstance(item.key, Choice) else {}
        in_stem, in_choices = MARKER.findall(item.text), MARKER.findall("".join(choices.values()))
        if not in_stem and not in_choices:
            return item
        if len(in_stem + in_choices) > MAX_QUESTION_PICTURES:
            raise SkipError(f"it has more than the limit of {MAX_QUESTION_PICTURES} pictures")
        data = {address: self._find(address, fetch) for address, _ in in_stem + in_choices}
        # Not in the author's order, where the right choice is often first.
        mixed = sorted((data[address] for address, _ in in_choices), key=_digest)
        pictures = list(dict.fromkeys([data[address] for address, _ in in_stem] + mixed))
        several = len(pictures) > 1
        captions = {
            at: f"[picture {pictures.index(data[at]) + 1}]" if several else "[picture]" for at in data
        }

        def captioned(text: str) -> str:
            return MARKER.sub(lambda match: captions[match[1]], text)

        described = [(at, alt) for at, alt in in_stem if alt and not _FILE_NAME.fullmatch(alt)]
        # An SVG can hold scripts, which do not run once it is only a picture on a sheet.
        image = self._hold(_sheet(pictures)) if several or _kind(pictures[0]) == "svg" else pictures[0]
        name = f"{_FOLDER}/{_digest(image)}.{_kind(image)}"
        self.files[name] = image
        if isinstance(item.key, Choice):
            item = replace(item, key=replace(item.key, choices={k: captioned(v) for k, v in choices.items()}))
        return replace(
            item,
            text=captioned(item.text).removesuffix("[picture]").strip() or "[picture]",
            image=name,
            alt=" ".join(f"{captions[at]} {alt}" if several else alt for at, alt in described) or None,
        )

    def _find(self, address: str, fetch: Fetch | None) -> bytes:
        """From inside the source or the source's folder; never from the network."""
        if (address, fetch) not in self._found:
            self._found[address, fetch] = self._hold(self._load(address, fetch))
        return self._found[address, fetch]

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
                return read_bytes(found, MAX_PICTURE_MEGABYTES)
        return None

    def _hold(self, data: bytes) -> bytes:
        self._held += len(data)
        if self._held > MAX_PICTURE_MEGABYTES * MEGABYTE:
            raise InputError(
                f"{self._source}: its pictures are past the limit of {MAX_PICTURE_MEGABYTES} MB. Split it."
            )
        return data


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _kind(data: bytes) -> str | None:
    return next((kind for kind, opening in _KINDS.items() if opening.match(data)), None)


def _sheet(pictures: Sequence[bytes]) -> bytes:
    """An SVG with the pictures two abreast, each under its number."""
    width, height = 480, 400
    rows, columns = (len(pictures) + 1) // 2, min(2, len(pictures))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {columns * width} {rows * height}">',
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
