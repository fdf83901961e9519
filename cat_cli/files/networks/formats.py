"""Which reader a network file needs, told by its content."""

import re
from pathlib import Path

from cat_cli.errors import InputError
from cat_cli.files.networks.bif import read_bif
from cat_cli.files.networks.genie import read_genie
from cat_cli.files.networks.hugin import read_hugin
from cat_cli.files.networks.netica import read_netica
from cat_cli.files.networks.source import Source
from cat_cli.files.networks.xmlbif import read_xmlbif
from cat_cli.files.text import decode, read_bytes
from cat_cli.files.xml import is_xml, parse_xml, tag
from cat_cli.model.limits import MAX_IMPORT_MEGABYTES

_XML_READERS = {"bif": read_xmlbif, "smile": read_genie}
_TEXT_READERS = {
    r"\bbnet\s+\w+\s*\{": read_netica,
    r"\bvariable\s[^{}]{1,200}\{": read_bif,
    r"\bpotential\s*\(|\bnode\s+\w+\s*\{": read_hugin,
}


def read_source(path: Path, encoding: str | None) -> Source:
    name = str(path)
    if path.suffix.lower() == ".neta":
        raise InputError(f"{name}: is in Netica's binary format. Save it from Netica as .dne.")
    data = read_bytes(path, MAX_IMPORT_MEGABYTES)
    if is_xml(data):
        root = parse_xml(data, name, encoding)
        if read_xml := _XML_READERS.get(tag(root).lower()):
            return read_xml(root, name)
    else:
        text = re.sub(r"\r\n?", "\n", decode(data, name, encoding))
        for sign, read in _TEXT_READERS.items():
            if re.search(sign, text):
                return read(text, name)
    raise InputError(
        f"{name}: is not a network in a format we read. "
        "Give a BIF, XMLBIF, Hugin .net, GeNIe .xdsl or Netica .dne file."
    )
