"""XML that cannot read other files, reach the network or expand. Namespaces are ignored."""

import re
from typing import TypeAlias

from lxml import etree

from cat_cli.errors import InputError
from cat_cli.files.text import decode
from cat_cli.model.limits import MAX_XML_DEPTH, MAX_XML_TAGS

Element: TypeAlias = etree._Element


_OPENING = re.compile(
    rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<(\?xml|!--|!DOCTYPE|quiz|questestinterop|BIF|smile)"
)


def is_xml(data: bytes) -> bool:
    """By its opening. A bare < is not enough: a GIFT question may open with HTML."""
    return _OPENING.match(data[:1000].replace(b"\0", b"")) is not None


def parse_xml(data: bytes, name: str, encoding: str | None = None) -> Element:
    """The root element. The file's own declaration gives the encoding, unless one is named."""
    check_tags(data.count(b"<"), name)
    parser = etree.XMLParser(
        encoding="utf-8" if encoding else None,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,  # An embedded photograph is one long text node.
    )
    has_entities = InputError(f"{name}: declares XML entities, which are not read. Export it without them.")
    too_deep = InputError(f"{name}: is nested past the limit of {MAX_XML_DEPTH} levels. Export it again.")
    try:
        root = etree.fromstring(decode(data, name, encoding).encode() if encoding else data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        # Far past our limits, libxml2 stops at its own.
        if "Excessive depth" in error.msg:
            raise too_deep from None
        if "entity amplification" in error.msg:
            raise has_entities from None
        raise InputError(
            f"{name}, line {error.lineno}: not well-formed XML ({error.msg}). "
            "Export it again; if it was saved in another encoding, name that with --encoding."
        ) from None
    doctype = root.getroottree().docinfo.internalDTD
    if doctype is not None and doctype.entities():
        raise has_entities
    if root.xpath(f"boolean({'/*' * (MAX_XML_DEPTH + 1)})"):
        raise too_deep
    return root


def check_tags(count: int, name: str) -> None:
    if count > MAX_XML_TAGS:
        raise InputError(f"{name}: has more than the limit of {MAX_XML_TAGS:,} tags. Split it.")


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def below(element: Element, name: str) -> list[Element]:
    """The elements of that name, at any depth."""
    return list(element.iterdescendants("{*}" + name))


def child_text(element: Element, name: str) -> str:
    child = next(element.iterchildren("{*}" + name), None)
    return "" if child is None else (child.text or "").strip()


def inner_markup(element: Element) -> str:
    """An element's text, with any elements inside it written out as tags."""
    return (element.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in element)
