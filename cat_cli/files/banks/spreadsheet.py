"""Questions in a table, one to a row, under headers such as: id, topic, question, A, B, C, answer, points."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile
from string import ascii_uppercase

from cat_cli.errors import InputError
from cat_cli.files.banks import keys
from cat_cli.files.banks.draft import Draft, SkipError, Source, unmarkable, within_limit
from cat_cli.files.banks.keys import FULL, Option
from cat_cli.files.banks.pictures import marker
from cat_cli.files.table import Row

# Headers are compared in lower case, without spaces or punctuation. An earlier one is preferred.
HEADERS = {
    "question": ("questiontext", "text", "stem", "prompt", "question", "questions", "item"),
    "answer": (
        "correctanswer",
        "correctanswers",
        "rightanswer",
        "correctoption",
        "correct",
        "key",
        "answerkey",
        "answer",
    ),
    "id": ("id", "questionid", "itemid", "qid", "name", "code", "no", "questionnumber", "question", "item"),
    "topic": ("topic", "category", "skill", "section"),
    "points": ("points", "point", "marks", "mark", "worth", "weight", "score"),
    "explanation": ("explanation", "feedback", "rationale"),
    "choices": ("choices", "options"),
    "tolerance": ("tolerance",),
    "image": ("image", "picture"),
    "alt": ("alt",),
    "shuffle": ("shuffle",),
    "type": ("type", "questiontype"),
}
_CHOICE = re.compile(r"(?:option|opt|choice|answer|alternative)?([a-z]|[1-9][0-9]?)")
_WRONG = re.compile(r"(wrong|incorrect|distractor)(answer|option|choice)?([a-z]|[0-9]*)")
_YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_LETTERS = {str(number): letter for number, letter in enumerate(ascii_uppercase, start=1)}
_UNMARKABLE = ("essay", "matching", "match", "ordering", "cloze")


@dataclass(frozen=True)
class _Columns:
    named: dict[str, int]
    choices: dict[str, int]  # By letter, even where the headers are numbered.
    numbered: bool
    wrong: list[int]
    unread: list[str]


@dataclass(frozen=True)
class _Question:
    line: int
    cells: dict[str, str]
    choices: dict[str, str]
    wrong: list[str]
    numbered: bool
    overflows: bool

    @property
    def by_label(self) -> frozenset[str]:
        """The answer read as labels: B, AC, "a, c", or 2 under numbered columns."""
        answer = re.sub(r"(?i)\b(option|choice|answer|and)\b|\.0+\b", " ", self.cells["answer"]).strip()
        labels = re.findall(r"[^\s,;|&+().]+", answer.upper())
        if answer.isalpha() and (answer.isupper() or (answer.islower() and list(answer) == sorted(answer))):
            labels = list(answer.upper())  # Run together, which "Bad" is not.
        found = frozenset(_LETTERS.get(label, label) if self.numbered else label for label in labels)
        return found if self.choices.keys() >= found and len(found) == len(labels) else frozenset()

    @property
    def by_text(self) -> frozenset[str]:
        """The answer read as the text of a choice, or of several with | between them."""
        answer = self.cells["answer"]
        for fold in (str, str.casefold):
            labels = {fold(text): label for label, text in self.choices.items()}
            for parts in ([answer], _parts(answer)):
                if len(labels) == len(self.choices) and all(fold(part) in labels for part in parts):
                    return frozenset(labels[fold(part)] for part in parts)
        return frozenset()


def read_spreadsheet(rows: Sequence[Row], name: str) -> Source:
    header, body = rows[0], within_limit(rows[1:], name)
    columns = _columns(header, name)
    repeated = [cell.casefold() for cell in header.cells]
    questions = [
        _question(row, header, columns) for row in body if [c.casefold() for c in row.cells] != repeated
    ]
    readings = [(question.by_label, question.by_text) for question in questions]
    # Where an answer reads both ways, as B does among blood groups, the plain rows show the sheet's habit.
    habits = {bool(by_label) for by_label, by_text in readings if bool(by_label) != bool(by_text)}
    _refuse_positions(questions, name)
    drafts = []
    for question, (by_label, by_text) in zip(questions, readings, strict=True):
        cells = question.cells
        draft = Draft(question.line, given_id=cells["id"], topic=cells["topic"], text=cells["question"])
        with draft.reading():
            if by_label and by_text and by_label != by_text and len(habits) != 1:
                raise SkipError(f"its answer, {cells['answer']!r}, is one choice's label and another's text")
            _read_details(draft, question)
            _read_key(draft, question, by_text or by_label if habits == {False} else by_label or by_text)
        drafts.append(draft)
    notes = [f"These columns were not read: {', '.join(columns.unread)}."] if columns.unread else []
    return Source(drafts, shuffle=True if columns.wrong else None, notes=notes)


def _refuse_positions(questions: Sequence[_Question], name: str) -> None:
    """Answers that count the choices in an unknown way would match the wrong ones wherever they match."""
    with_choices = [question for question in questions if question.choices and question.cells["answer"]]
    if all(re.fullmatch("[0-9]", question.cells["answer"]) for question in with_choices):
        for question in with_choices:
            if not question.by_label and not question.by_text:
                raise InputError(
                    f"{name}, line {question.line}: the answer {question.cells['answer']} names no choice, "
                    "so it is not clear how the answers count them. Give each answer as a letter."
                )


def _columns(header: Row, name: str) -> _Columns:
    place = f"{name}, line {header.line}"
    titles = {at: re.sub(r"[\W_]", "", cell.casefold()) for at, cell in enumerate(header.cells) if cell}
    wrong = [at for at, title in titles.items() if _WRONG.fullmatch(title)]
    free: dict[str, int] = {}
    for at, title in titles.items():
        if at not in wrong and free.setdefault(title, at) != at and title:
            raise InputError(f"{place}: two columns are headed {header.cells[at]!r}. Rename or remove one.")
    named = {}
    for role, known in HEADERS.items():
        if found := next((title for title in known if title in free), None):
            named[role] = free.pop(found)
        elif role in ("question", "answer"):
            raise InputError(
                f"{place}: no column is headed {role!r}; the headers are {', '.join(header.cells[:12])}. "
                "A table of questions needs the columns question, A, B, ... and answer."
            )
    labelled = {match[1].upper(): at for title, at in free.items() if (match := _CHOICE.fullmatch(title))}
    numbered = "A" not in labelled
    present = takewhile(labelled.__contains__, _LETTERS if numbered else ascii_uppercase)
    choices = {_LETTERS.get(label, label): labelled[label] for label in present}
    unread = [header.cells[at] for at in free.values() if at not in choices.values()]
    return _Columns(named, choices, numbered, wrong, unread)


def _question(row: Row, header: Row, columns: _Columns) -> _Question:
    cells = {role: row.cells[columns.named[role]] if role in columns.named else "" for role in HEADERS}
    choices = {label: row.cells[at] for label, at in columns.choices.items() if row.cells[at]}
    choices = choices or dict(zip(ascii_uppercase, _parts(cells["choices"]), strict=False))
    wrong = [row.cells[at] for at in columns.wrong if row.cells[at]]
    overflows = any(row.cells[max(at for at, title in enumerate(header.cells) if title) + 1 :])
    return _Question(row.line, cells, choices, wrong, columns.numbered, overflows)


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[|\n]", cell) if part.strip()]


def _read_details(draft: Draft, question: _Question) -> None:
    cells = question.cells
    if question.overflows:
        raise SkipError("it has a cell under no header; quote any cell that holds the separator")
    keys.check_choices(len(_parts(cells["choices"])))
    if cells["type"].lower() in _UNMARKABLE:
        raise unmarkable(cells["type"].lower())
    if cells["image"]:
        draft.text += marker(cells["image"], cells["alt"])
    if cells["points"]:
        draft.points = keys.number(cells["points"], "worth")
    if cells["explanation"]:
        draft.feedback.append(cells["explanation"])
    if cells["shuffle"]:
        draft.shuffle = _YES_OR_NO.get(cells["shuffle"].lower())
        if draft.shuffle is None:
            raise SkipError(f"its shuffle cell, {cells['shuffle']!r}, is not yes or no")


def _read_key(draft: Draft, question: _Question, right: frozenset[str]) -> None:
    answer = question.cells["answer"]
    if not answer:
        raise SkipError("its answer is empty")
    if question.wrong:
        keys.set_choice(draft, [Option(answer, FULL), *(Option(text, 0) for text in question.wrong)])
    elif question.choices:
        _read_choice(draft, question.choices, right, answer)
    elif answer.lower() in ("true", "false"):
        keys.set_true_false(draft, answer.lower() == "true")
    elif question.cells["tolerance"] or (keys.is_number(answer) and not re.match("0[0-9]", answer)):
        tolerance = (
            keys.number(question.cells["tolerance"], "tolerance")
            if question.cells["tolerance"]
            else Decimal(0)
        )
        keys.set_numeric(draft, [(keys.around(keys.number(answer), tolerance), Option("", FULL))])
    elif re.fullmatch(r"[A-Fa-fTt]", answer) and not question.cells["type"].lower().startswith(
        ("short", "typed")
    ):
        raise SkipError(
            f"its answer is {answer!r} but it has no choices; add them, or give it the type 'typed'"
        )
    else:
        keys.set_typed(draft, [Option(text, FULL) for text in _parts(answer)])


def _read_choice(draft: Draft, choices: Mapping[str, str], right: frozenset[str], answer: str) -> None:
    if not right:
        raise SkipError(f"its answer, {answer!r}, is neither the label nor the text of one of its choices")
    options = [Option(text, FULL / len(right) * (label in right)) for label, text in choices.items()]
    # Last year's answers may be letters, so an empty column must not move the letters after it.
    keys.set_choice(draft, options, multiple=len(right) > 1, labels=list(choices))
