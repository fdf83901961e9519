"""A question's HTML as plain text that keeps its meaning: 10<sup>2</sup> must not become 102."""

import html
import re

from lxml import etree

from cat_cli.files.banks.draft import SkipError
from cat_cli.files.banks.pictures import marker
from cat_cli.files.xml import Element

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
_DEEPEST = 100
_BLOCKS = {"p", "div", "ul", "ol", "dl", "dt", "dd", "table", "caption", "blockquote", "hr", "figure"}
_BLOCKS |= {"figcaption", "section", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"script", "style", "head", "template"}
_UNSHOWABLE = {"audio", "video", "iframe", "object", "embed", "canvas", "svg"}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_WRAPPED = {"u": "_{}_", "s": "~~{}~~", "strike": "~~{}~~", "del": "~~{}~~", "q": '"{}"'}
_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-\N{MINUS SIGN}", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", strict=True))),
    "sub": ("_", dict(zip("0123456789+-\N{MINUS SIGN}", "₀₁₂₃₄₅₆₇₈₉₊₋₋", strict=True))),
}
# Stand-ins, while rendering, for a break that merges with its neighbours and a space that does not.
_BREAK, _SPACE = "\x02", "\x03"
_SPACES = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_BREAKS = re.compile(r"[ \n\x02]{2,}|\x02")
_OUTER_ENDS = re.compile(r"</(body|html)\s*>", re.IGNORECASE)  # The parser drops whatever follows them.
# Most text is one paragraph with some bold or italics, and needs no parser.
_SIMPLE = re.compile(
    r'(?:<(?:div|p)(?: dir="ltr")?(?: style="text-align: left;")?>)*+'
    r"((?:[^<&\x00-\x1f]++|</?(?:b|i|em|strong|span)>)*+)(?:<br>|</p>|</div>)*+"
)
_TAG = re.compile("<[^>]+>")
_LOOKS_LIKE_HTML = re.compile(r"<([a-z][a-z0-9]*)\b[^<>]*>[^<]+</\1>|</p>|<br ?/?>|<img\s", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_MARKDOWN_PICTURE = re.compile(r"!\[([^\[\]]*)\]\(([^\s()]+)[^()]{0,200}\)")


def from_format(text: str, text_format: str) -> str:
    """Text in one of Moodle's formats. Its default allows HTML, but `a<b` in it is only text."""
    if text_format == "html":
        return from_html(text)
    text = text.strip()
    if text_format == "markdown":
        return _MARKDOWN_PICTURE.sub(lambda match: marker(match[2], match[1]), text)
    if text_format.startswith("plain"):
        return text
    if "<" in text and _LOOKS_LIKE_HTML.search(text):
        return from_html(text.replace("\n", "<br>")) or text
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def from_html(markup: str) -> str:
    if simple := _SIMPLE.fullmatch(markup.strip()):
        return _SPACES.sub(" ", _TAG.sub("", simple[1])).replace("\N{NO-BREAK SPACE}", " ").strip()
    root = etree.fromstring(f"<body>{_OUTER_ENDS.sub('', markup)}".encode(), _PARSER)
    text = _render(root, 0, verbatim=False).replace("\N{NO-BREAK SPACE}", _SPACE)
    text = _BREAKS.sub(_line_ends, text).replace(_SPACE, " ")
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def feedback_from(text: str, text_format: str) -> str:
    """A video in the feedback is no reason to lose the question."""
    try:
        return from_format(text, text_format)
    except SkipError:
        return "[feedback that cannot be shown as text]"


def _line_ends(gap: re.Match[str]) -> str:
    return "\n" if _BREAK in gap[0] else "\n" * gap[0].count("\n") or " "


def _render(element: Element, depth: int, *, verbatim: bool) -> str:
    name = str(element.tag)
    if name in _UNSEEN or "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
        return ""
    if name in _UNSHOWABLE:
        raise SkipError(f"it holds <{name}> content, which a terminal cannot show")
    if depth > _DEEPEST:
        raise SkipError(f"its HTML is nested past the limit of {_DEEPEST} levels")
    if name == "img":
        formula = element.get("data-equation-content")  # Canvas draws formulas on its own server.
        return rf"\({formula}\)" if formula else marker(element.get("src", ""), element.get("alt", ""))
    if name == "math":
        return _formula(element)
    verbatim = verbatim or name == "pre"
    parts = [_run(element.text, verbatim)]
    start = element.get("start", "")[:6]
    count = int(start) if start.isdecimal() else 1
    for child in element:
        part = _render(child, depth + 1, verbatim=verbatim)
        if child.tag == "li":
            part = f"{_BREAK}{_bullet(element, count)} {part.strip(f' {_BREAK}')}{_BREAK}"
            count += 1
        parts += part, _run(child.tail, verbatim)
    return _dress(element, name, "".join(parts))


def _run(text: str | None, verbatim: bool) -> str:
    if verbatim:
        return (text or "").expandtabs(4).replace(" ", _SPACE)
    return _SPACES.sub(" ", text) if text else ""


def _dress(element: Element, name: str, inner: str) -> str:
    if name in _BLOCKS or name == "pre":
        return f"{_BREAK}{inner}{_BREAK}"
    if name == "br":
        return "\n"
    if name in ("td", "th"):
        return f"| {' '.join(inner.replace(_BREAK, ' ').split())} "
    if name == "tr":
        return f"{_BREAK}{inner}|{_BREAK}"
    if not (bare := inner.strip()):
        return inner
    if name in _SCRIPTS:
        sign, small = _SCRIPTS[name]
        if all(character in small for character in bare):
            return inner.translate(str.maketrans(small))
        return inner.replace(bare, f"{sign}{bare}" if len(bare) == 1 else f"{sign}({bare})")
    if name == "a" and (address := element.get("href", "")).startswith("http") and address != bare:
        return inner.replace(bare, f"{bare} ({address})")
    if "underline" in element.get("style", ""):
        name = "u"
    return inner.replace(bare, _WRAPPED[name].format(bare)) if name in _WRAPPED else inner


def _bullet(parent: Element, count: int) -> str:
    """Choices such as "I and III only" refer to a list's own numbering."""
    if parent.tag != "ol":
        return "-"
    styles = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
    kind = next((v for k, v in styles.items() if k in parent.get("style", "")), parent.get("type", "1"))
    label = str(count)
    if kind in ("a", "A") and 1 <= count <= 26:
        label = chr(ord("a") + count - 1)
    elif kind in ("i", "I") and 1 <= count < 40:
        label = "x" * (count // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[count % 10]
    return f"{label.upper() if kind.isupper() else label}."


def _formula(math: Element) -> str:
    for annotation in math.iter("annotation"):
        if "tex" in annotation.get("encoding", "").lower() and annotation.text:
            return rf"\({annotation.text.strip()}\)"
    raise SkipError("it holds a MathML formula with no text form")
