"""YAML into a tree of text that knows its lines.

The tree is built from libyaml's events. PyYAML's own loaders would turn `No` and `010` into other
types, drop repeated keys, overflow the stack on deep nesting and expand merges without limit.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

import yaml

from cat_cli.errors import Fault, FaultsError
from cat_cli.files.yaml_syntax import QUOTE_IT, TOO_DEEP, explain
from cat_cli.model.limits import MAX_YAML_DEPTH, MAX_YAML_VALUES

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_HARMLESS_TAGS = {None} | {
    f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "map", "seq")
}
_CHARACTERS_PER_VALUE = 32
# What cuts unquoted text short: the rest of "tooth #14", and in a list the rest of "1,000".
_CUT_OFF = re.compile(r" #\d\S*|(?<=\d),\d+(?![\d:])")


@dataclass(slots=True)
class Value:
    """Text, a list or a mapping. Under a key, `line` is the key's."""

    data: "str | list[Value] | dict[str, Value]"
    line: int
    plain: bool = False  # Text without quotes.
    swallowed: str = ""  # What may have been meant as part of the text, and YAML took for syntax.

    @property
    def keys(self) -> set[str]:
        return set(self.data) if isinstance(self.data, dict) else set()

    @property
    def is_null(self) -> bool:
        return self.plain and self.data in ("", "~", "null", "Null", "NULL")


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not come yet."""

    value: Value
    anchor: str | None
    size_before: int
    key: Value | None = None  # Waiting for its value.
    merged: Value | None = None


def parse_tree(text: str, name: str) -> tuple[Value, list[Fault]]:
    """The tree and its repeated keys. A file that cannot be read to its end raises FaultsError."""
    builder = _Builder(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), name)
    return builder.build(), builder.faults


class _Builder:
    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.faults: list[Fault] = []
        self.documents: list[Value] = []
        self.stack = [_Open(Value(self.documents, 1), None, 0)]
        self.anchors: dict[str, tuple[Value, int]] = {}  # With the size that an alias adds.
        self.size = 0

    def build(self) -> Value:
        if control := yaml.reader.Reader.NON_PRINTABLE.search(self.text):
            line = self.text.count("\n", 0, control.start()) + 1
            problem = f"there is a control character, {control[0]!a}"
            raise self.fatal(line, problem, "Delete it, and save the file as plain text in UTF-8")
        try:
            for event in yaml.parse(self.text, Loader=_LOADER):
                self.take(event)
        except yaml.MarkedYAMLError as error:
            raise self.fatal(*explain(error, self.text)) from None
        documents = [document for document in self.documents if not document.is_null]
        if not documents:
            raise self.fatal(1, "the file is empty", "Check that it is the right file, and that it was saved")
        if len(documents) > 1:
            raise self.fatal(documents[1].line, "a second document starts here", "Remove the --- above it")
        return documents[0]

    def fatal(self, line: int, problem: str, mend: str) -> FaultsError:
        return FaultsError([*self.faults, Fault(self.name, line, problem, mend)])

    def take(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if getattr(event, "tag", None) not in _HARMLESS_TAGS:
            problem = f"YAML reads {event.tag!r} as a tag, and tags are not used here"
            self.faults.append(Fault(self.name, line, problem, f"Remove it, or {QUOTE_IT}"))
        if isinstance(event, yaml.ScalarEvent):
            self.scalar(event, line)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.stack) > MAX_YAML_DEPTH:
                raise self.fatal(line, *TOO_DEEP)
            value = Value([] if isinstance(event, yaml.SequenceStartEvent) else {}, line)
            self.stack.append(_Open(value, event.anchor, self.size))
            self.size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            self.close(self.stack.pop())
        elif isinstance(event, yaml.AliasEvent):
            self.alias(str(event.anchor), line)
        if self.size > MAX_YAML_VALUES:
            problem = f"the file passes the limit of {MAX_YAML_VALUES:,} values, with its aliases spelled out"
            raise self.fatal(line, problem, "Use fewer aliases within aliases, or smaller tables")

    def scalar(self, event: Any, line: int) -> None:
        value = Value(event.value, line, not event.style and event.tag is None)
        size = 1 + len(event.value) // _CHARACTERS_PER_VALUE
        self.size += size
        if event.anchor:
            self.anchors[event.anchor] = value, size
            value.swallowed = f"&{event.anchor}"  # Until an alias shows that it is an anchor.
        elif value.plain and (rest := _CUT_OFF.match(self.text, event.end_mark.index)):
            value.swallowed = rest[0].strip()
        self.add(value)

    def alias(self, anchor: str, line: int) -> None:
        if anchor not in self.anchors:
            problem = f"the alias *{anchor} has no finished anchor &{anchor} above it"
            raise self.fatal(line, problem, f"Define the anchor first, or {QUOTE_IT}")
        value, size = self.anchors[anchor]
        value.swallowed = ""
        self.size += size
        self.add(replace(value, line=line))

    def close(self, done: _Open) -> None:
        if done.merged is not None and isinstance(own := done.value.data, dict):
            for source in done.merged.data if isinstance(done.merged.data, list) else [done.merged]:
                if isinstance(source.data, dict):
                    own.update({key: value for key, value in source.data.items() if key not in own})
                else:
                    problem = "<< is given something other than a mapping"
                    self.faults.append(Fault(self.name, source.line, problem, "Write <<: *name_of_a_mapping"))
        if done.anchor:
            self.anchors[done.anchor] = done.value, self.size - done.size_before
        self.add(done.value)

    def add(self, value: Value) -> None:
        top = self.stack[-1]
        if isinstance(top.value.data, list):
            top.value.data.append(value)
        elif top.key is None:
            top.key = value
        elif isinstance(top.value.data, dict):
            key, top.key = top.key, None
            value.line = key.line
            if not isinstance(key.data, str):
                problem = "a list or mapping stands where a key should be"
                self.faults.append(Fault(self.name, key.line, problem, f"If it is text, {QUOTE_IT}"))
                return
            merge = key.plain and key.data == "<<"
            if first := top.merged if merge else top.value.data.get(key.data):
                problem = f"the key {key.data!r} is repeated; it is first on line {first.line}"
                self.faults.append(Fault(self.name, key.line, problem, "Rename or remove one of them"))
            elif merge:
                top.merged = value
            else:
                top.value.data[key.data] = value
