"""QTI 1.2 files and packages: which items there are, and what their quiz, group or bank says of them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from cat_cli.errors import InputError
from cat_cli.files.banks import keys
from cat_cli.files.banks.draft import Draft, Fetch, SkipError, Source, within_limit
from cat_cli.files.banks.qti_item import metadata, read_item
from cat_cli.files.xml import Element, below, check_tags, child_text, parse_xml, tag

_QTI_2 = re.compile(rb"<(\w+:)?(assessmentItem|qti-assessment-item)\b")
_DEFAULT_TITLES = ("main", "group", "unfiled questions")
_WHOLE_COPIES = "non_cc_assessments"  # A Canvas course has each quiz twice; the other copy lacks questions.


@dataclass(frozen=True)
class _Document:
    root: Element
    shuffle: bool | None = None
    fetch: Fetch | None = None


def read_qti(root: Element, name: str) -> Source:
    return _read_documents([_Document(root)], name)


def read_qti_package(members: Mapping[str, bytes], name: str, encoding: str | None) -> Source:
    """Every quiz and bank in the package, whether or not its manifest lists them."""
    documents = []
    openings = {
        path: data[:4000] for path, data in members.items() if path.lower().endswith((".xml", ".qti", ".dat"))
    }
    check_tags(sum(members[path].count(b"<") for path in openings), name)
    endings = defaultdict(list)
    for path in members:
        endings[posixpath.basename(path).lower()].append(path)
    for path, opening in sorted(openings.items()):
        folder, file = posixpath.split(path)
        package, quiz = posixpath.split(folder)
        if b"questestinterop" not in opening.replace(b"\0", b""):
            continue
        if posixpath.join(package, _WHOLE_COPIES, f"{quiz}.xml.qti") in members:
            continue
        quiz = file.removesuffix(".xml.qti") if quiz == _WHOLE_COPIES else quiz
        shuffle = None
        if (settings := posixpath.join(package, quiz, "assessment_meta.xml")) in members:
            setting = child_text(parse_xml(members[settings], f"{name}: {settings}"), "shuffle_answers")
            shuffle = {"true": True, "false": False}.get(setting.lower())
        root = parse_xml(members[path], f"{name}: {path}", encoding)
        documents.append(_Document(root, shuffle, partial(_picture, members, endings, folder)))
    if not documents:
        problem = "is QTI 2 or 3" if any(map(_QTI_2.search, openings.values())) else "holds no QTI 1.2 file"
        raise InputError(f"{name}: {problem}. Export the questions as QTI 1.2, Moodle XML or GIFT.")
    return _read_documents(
        sorted(documents, key=lambda document: not below(document.root, "assessment")), name
    )


def _read_documents(documents: Sequence[_Document], name: str) -> Source:
    """Quizzes come before banks. A question that is in both is read once, and takes the bank's topic."""
    quizzes = [quiz for document in documents for quiz in below(document.root, "assessment")]
    banks = [bank for document in documents for bank in below(document.root, "objectbank")]
    source = Source([], title=_title((quizzes or banks)[0]) if len(quizzes or banks) == 1 else "")
    # The group that draws on a bank sets the points and the shuffling of its questions.
    drawn = {
        (reference.text or "").strip(): (reference.getparent(), document.shuffle)
        for document in documents
        for reference in below(document.root, "sourcebank_ref")
    }
    seen: dict[tuple[str, str], Draft] = {}
    repeats = 0
    for document in documents:
        own: dict[tuple[str, str], Draft] = {}
        groups: dict[Element, tuple[str, str, bool | None]] = {}
        for item in within_limit(below(document.root, "item"), name):
            holder = next(item.iterancestors())
            if holder not in groups:
                selection, shuffle = drawn.get(
                    holder.get("ident", ""), (_selection(holder), document.shuffle)
                )
                groups[holder] = _topic(holder, len(quizzes) > 1), _points_per_item(selection), shuffle
            draft, identity = _draft(item, document.fetch, *groups[holder])
            first = seen.get((identity, draft.text))
            if first is not None and first.key == draft.key:
                first.topic = first.topic or draft.topic
                repeats += 1
            else:
                own[identity, draft.text] = draft
                source.drafts.append(draft)
        seen |= own
        within_limit(source.drafts, name)
    if repeats:
        source.notes.append(
            f"Questions that are in more than one quiz or bank were read once (repeats: {repeats})."
        )
    if absent := _absent(documents, {*drawn} - {bank.get("ident", "") for bank in banks}):
        source.notes.append(
            f"The quiz draws questions from banks that are not in the file ({', '.join(absent)}). "
            "Export the whole course to get them."
        )
    return source


def _draft(
    item: Element, fetch: Fetch | None, topic: str, points: str, shuffle: bool | None
) -> tuple[Draft, str]:
    """The question, and the identifier that its copies share."""
    fields = metadata(item)
    draft = Draft(item.sourceline, item.get("title", "").strip(), topic=topic, shuffle=shuffle, fetch=fetch)
    with draft.reading():
        read_item(draft, item, fields)
        draft.points = keys.number(points, "worth") if points else draft.points
    return draft, fields.get("assessment_question_identifierref") or item.get("ident", "")


def _absent(documents: Sequence[_Document], banks: set[str]) -> list[str]:
    """The missing banks, with those that single questions are taken from."""
    entries = [entry for document in documents for entry in below(document.root, "bankentry_item")]
    items = (
        {item.get("ident") for document in documents for item in below(document.root, "item")}
        if entries
        else set()
    )
    return sorted(
        banks | {entry.get("sourcebank_ref", "") for entry in entries if entry.get("item_ref") not in items}
    )


def _selection(holder: Element) -> Element | None:
    return next(holder.iterchildren("{*}selection_ordering"), None)


def _points_per_item(selection: Element | None) -> str:
    found = [] if selection is None else below(selection, "points_per_item")
    return (found[0].text or "").strip() if found else ""


def _title(holder: Element) -> str:
    fields = next(holder.iterchildren("{*}qtimetadata"), None)
    return (holder.get("title") or ("" if fields is None else metadata(fields).get("bank_title", ""))).strip()


def _topic(holder: Element, several_quizzes: bool) -> str:
    for level in (holder, *holder.iterancestors()):
        title = _title(level)
        if title and title.lower() not in _DEFAULT_TITLES and (several_quizzes or tag(level) != "assessment"):
            return title
    return ""


def _picture(members: Mapping[str, bytes], endings: Mapping[str, list[str]], folder: str, path: str) -> bytes:
    """Exporters disagree on what a picture's path starts from, so its end is enough if it is unique."""
    for start in (folder, "web_resources", ""):
        if (exact := posixpath.normpath(posixpath.join(start, path))) in members:
            return members[exact]
    namesakes = endings.get(posixpath.basename(path).lower(), [])
    found = {members[name] for name in namesakes if f"/{name}".lower().endswith(f"/{path}".lower())}
    if len(found) != 1:
        raise SkipError(
            f"the package has {'several pictures' if found else 'no picture'} named {path[:60]!r}"
        )
    return found.pop()
