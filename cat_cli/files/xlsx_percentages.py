"""A workbook stores 25% as 0.25 and a style, and calamine reads no styles."""

import io
import re
import zipfile

from cat_cli.files.xml import parse_xml

_BUILT_IN = {"9", "10"}  # The formats 0% and 0.00% (ECMA-376, part 1, 18.8.30).
_LITERAL = re.compile(r'"[^"]*"|\\.')
_NUMBER_CELL = re.compile(
    rb'<c (r="\w+") s="(\d{1,9})"(?: t="n")?>(?:<f[^<]*(?:</f>)?)?<v>(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)</v>'
)


def spell_percentages(members: dict[str, bytes], name: str) -> bytes | None:
    """The workbook with each number shown as a percentage turned into that text; None if there are none."""
    if "xl/styles.xml" not in members or not (styles := _percent_styles(members["xl/styles.xml"], name)):
        return None

    def spelt(cell: re.Match[bytes]) -> bytes:
        if int(cell[2]) not in styles:
            return cell[0]
        return b'<c %s t="str"><v>%.12g%%</v>' % (cell[1], 100 * float(cell[3]))

    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for member, part in members.items():
            archive.writestr(member, _NUMBER_CELL.sub(spelt, part) if "worksheets/" in member else part)
    return output.getvalue()


def _percent_styles(part: bytes, name: str) -> set[int]:
    root = parse_xml(part, name)
    formats = _BUILT_IN | {
        each.get("numFmtId")
        for each in root.iterfind("{*}numFmts/*")
        if "%" in _LITERAL.sub("", each.get("formatCode", ""))
    }
    return {at for at, style in enumerate(root.iterfind("{*}cellXfs/*")) if style.get("numFmtId") in formats}
