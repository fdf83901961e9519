"""The Aiken format: a stem, lettered choices, then `ANSWER: B`. https://docs.moodle.org/en/Aiken_format"""

import re
from dataclasses import dataclass, field
from string import ascii_uppercase

from cat_cli.files.banks import keys
from cat_cli.files.banks.draft import Draft, SkipError, Source

ANSWER = re.compile(r"^[^\S\n]*answer[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_CHOICE = re.compile(r"\s*\(?([A-Za-z])[.)]\s*(.*)")


@dataclass
class _Block:
    line: int
    stem: list[str] = field(default_factory=list)
    choices: list[tuple[str, str]] = field(default_factory=list)
    answer: str | None = None


def read_aiken(text: str) -> Source:
    drafts = []
    for block in _blocks(text.split("\n")):
        draft = Draft(block.line, text="\n".join(block.stem).strip())
        with draft.reading():
            _read_key(draft, block)
        drafts.append(draft)
    return Source(drafts)


def _blocks(lines: list[str]) -> list[_Block]:
    blocks: list[_Block] = []
    gap = False
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            gap = True
            continue
        answer, choice = ANSWER.match(line), _CHOICE.match(line)
        is_open = blocks and blocks[-1].answer is None
        if not is_open or (gap and blocks[-1].choices and not answer and not choice):
            blocks.append(_Block(number))
        block = blocks[-1]
        if answer:
            block.answer = answer[1].strip()
        elif choice and block.stem and (block.choices or choice[1] in "Aa"):  # A stem may open "E. coli".
            block.choices.append((choice[1].upper(), choice[2].strip()))
        elif block.choices:
            label, start = block.choices.pop()
            block.choices.append((label, f"{start} {line.strip()}".strip()))
        else:
            block.stem.append(line.rstrip())
        gap = False
    return blocks


def _read_key(draft: Draft, block: _Block) -> None:
    labels = [label for label, _ in block.choices]
    if not labels:
        raise SkipError("it has no stem followed by lettered choices")
    if labels != list(ascii_uppercase[: len(labels)]):
        raise SkipError(f"its choices are lettered {', '.join(labels[:30])}; an ANSWER line may be missing")
    if block.answer is None:
        raise SkipError("it has no ANSWER line")
    right = set(re.split(r"[\s,;]+", block.answer.upper().strip("().")))
    if not right.issubset(labels):
        raise SkipError(f"its ANSWER, {block.answer!r}, is not one of the letters {', '.join(labels)}")
    if not all(text for _, text in block.choices):
        raise SkipError("one of its choices is empty")
    options = [keys.Option(text, keys.FULL / len(right) * (label in right)) for label, text in block.choices]
    keys.set_choice(draft, options, multiple=len(right) > 1)
