"""The Aiken format: a stem, lettered choices, then `ANSWER: B`. https://docs.moodle.org/en/Aiken_format"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from string import ascii_uppercase

from cat_cli.files.banks import keys
from cat_cli.files.banks.draft import Draft, SkipError, Source, within_limit

ANSWER = re.compile(r"^[^\S\n]*(?:correct )?answer[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_EXPLANATION = re.compile(r"\s*(?:explanation|feedback|rationale)\s*:(.*)", re.IGNORECASE)
_CHOICE = re.compile(r"\s*\(?([A-Za-z])[.)]\s*(.*)")
_LOOK_AHEAD = 20  # Lines.


@dataclass
class _Block:
    line: int
    stem: list[str] = field(default_factory=list)
    choices: list[tuple[str, str]] = field(default_factory=list)
    trailing: list[str] = field(default_factory=list)  # Lines since the last choice: its end, or a new stem.
    answer: str | None = None
    explanation: list[str] = field(default_factory=list)

    def end_choice(self) -> None:
        if self.trailing:
            label, start = self.choices.pop()
            self.choices.append((label, " ".join([start, *map(str.strip, self.trailing)]).strip()))
            self.trailing = []


def read_aiken(text: str, name: str) -> Source:
    drafts = []
    for block in within_limit(_blocks(text.split("\n")), name):
        draft = Draft(block.line, text="\n".join(block.stem).strip(), feedback=block.explanation)
        with draft.reading():
            _read_key(draft, block)
        drafts.append(draft)
    return Source(drafts)


def _blocks(lines: list[str]) -> Iterator[_Block]:
    block = None
    gap = False
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            gap = True
            continue
        if block and block.answer is not None and (said := _EXPLANATION.match(line)):
            block.explanation.append(said[1].strip())  # Not Aiken's, but it must not open the next stem.
            gap = False
            continue
        if block and block.explanation and not gap and _explains(lines, number):
            block.explanation.append(line.strip())
            continue
        answer, choice = ANSWER.match(line), _CHOICE.match(line)
        if block and choice and choice[1] in "Aa" and block.trailing:  # The last ANSWER line was left out.
            stem, block.trailing = block.trailing, []
            yield block
            block = _Block(number - len(stem), stem)
        if block and (block.answer is not None or (gap and block.choices and not answer and not choice)):
            yield block
            block = None
        block = block or _Block(number)
        if answer or choice:
            block.end_choice()
        if answer:
            block.answer = answer[1].strip()
        elif choice and block.stem and (block.choices or choice[1] in "Aa"):  # A stem may open "E. coli".
            block.choices.append((choice[1].upper(), choice[2].strip()))
        elif block.choices:
            block.trailing.append(line.rstrip())
        else:
            block.stem.append(line.rstrip())
        gap = False
    if block:
        yield block


def _explains(lines: list[str], at: int) -> bool:
    """Whether the line before `at` goes on with an explanation: a gap then parts it from the next stem."""
    ahead = lines[at : at + _LOOK_AHEAD]
    before_choices = list(takewhile(lambda line: not _CHOICE.match(line), ahead))
    after_gap = "".join(dropwhile(str.strip, before_choices))
    return bool(after_gap.strip()) or len(before_choices) == len(ahead)


def _read_key(draft: Draft, block: _Block) -> None:
    labels = [label for label, _ in block.choices]
    if not labels:
        raise SkipError("it has no stem followed by lettered choices")
    if labels != list(ascii_uppercase[: len(labels)]):
        raise SkipError(f"its choices are lettered {', '.join(labels[:30])}; an ANSWER line may be missing")
    if block.answer is None:
        raise SkipError("it has no ANSWER line")
    spelt_out = _CHOICE.match(block.answer)  # As in `ANSWER: B. Bowline`.
    if spelt_out and (spelt_out[1].upper(), spelt_out[2]) in block.choices:
        block.answer = spelt_out[1]
    right = set(re.split(r"[\s,;]+", block.answer.upper().strip("().")))
    if not right.issubset(labels):
        raise SkipError(f"its ANSWER, {block.answer!r}, is not one of the letters {', '.join(labels)}")
    if not all(text for _, text in block.choices):
        raise SkipError("one of its choices is empty")
    options = [keys.Option(text, keys.FULL / len(right) * (label in right)) for label, text in block.choices]
    keys.set_choice(draft, options, multiple=len(right) > 1)
