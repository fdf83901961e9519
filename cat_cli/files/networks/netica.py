"""Netica's text format, DNET-1 (.dne and .dnet)."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from lark import Lark, Token, Transformer, UnexpectedInput

from cat_cli.errors import InputError
from cat_cli.files.networks.source import Source, Variable, numbers, refuse_kinds, table_shapes
from cat_cli.model.arrays import Floats
from cat_cli.model.limits import MAX_TABLE_CELLS
from cat_cli.model.phrases import listed

# A list is one token, cut up only if it is needed: a table's brackets and commas carry no information.
_GRAMMAR = r"""
start: block+
block: WORD+ "{" (block | setting)* "}" ";"?
setting: WORD "=" (WORD | STRING | LIST)* (";" | "{" setting* "}" ";"?)
WORD: /([^\s=;{}(),"\/]|\/(?![\/*]))++/
STRING: /"([^"\\]++|\\.)*+"/s
LIST: /\(([^;"\/{}]++|"([^"\\]++|\\.)*+"|\/\/[^\n]*+|\/\*.*?\*\/)*+/s
%ignore /(\s++|\/\/[^\n]*+|\/\*.*?\*\/)++/s
"""
_ITEM = re.compile(r'//[^\n]*|/\*.*?\*/|("(?:[^"\\]|\\.)*"|(?:[^\s(),"/]|/(?![/*]))+)', re.DOTALL)


@dataclass
class _Block:
    kind: str
    name: str
    line: int | None
    blocks: list["_Block"] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)

    def items(self, key: str) -> list[str]:
        """A setting's values, without brackets, comments or quotes."""
        found = filter(None, _ITEM.findall(self.settings.get(key, "")))
        return [_unquote(item) if item[0] == '"' else item for item in found]

    def word(self, key: str) -> str:
        return self.settings.get(key, "").upper()


class _Builder(Transformer[Token, list[_Block]]):
    def start(self, blocks: list[_Block]) -> list[_Block]:
        return blocks

    def block(self, parts: list[Any]) -> _Block:
        words = [part for part in parts if isinstance(part, Token)]
        blocks = [part for part in parts if isinstance(part, _Block)]
        settings: dict[str, str] = dict(part for part in parts if isinstance(part, tuple))
        return _Block(str(words[0]), str(words[-1]), words[0].line, blocks, settings)

    def setting(self, parts: list[Any]) -> tuple[str, str]:
        return str(parts[0]), " ".join(part for part in parts[1:] if isinstance(part, Token))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def read_netica(text: str, file: str) -> Source:
    try:
        top: Any = _parser().parse(text)
    except UnexpectedInput as error:
        raise InputError(
            f"{file}, line {max(error.line, 1)}: not Netica's text format here, or cut short. "
            "Save it from Netica again as .dne."
        ) from None
    networks = [block for block in top if block.kind == "bnet"]
    if len(networks) != 1:
        raise InputError(f"{file}: holds {len(networks)} networks. Save one network to a file.")
    blocks = [block for block in networks[0].blocks if block.kind == "node"]
    constants = [block.name for block in blocks if block.word("kind") == "CONSTANT"]  # Titles, for one.
    nodes = [block for block in blocks if block.word("kind") != "CONSTANT"]
    refuse_kinds(file, [(node.name, node.line, kind) for node in nodes if (kind := _other_kind(node))])
    variables = [
        Variable(node.name, node.line, _states(node), tuple(node.items("parents"))) for node in nodes
    ]
    table_shapes(variables, file)  # Before a deterministic node's table is spelled out.
    variables = [
        replace(own, cells=_cells(node, own.states)) for own, node in zip(variables, nodes, strict=True)
    ]
    remarks = {
        "Constants and titles were left out": constants,
        "Findings saved in the file were not applied": [
            node.name for node in nodes if {"evidence", "likelihood", "value"} & node.settings.keys()
        ],
    }
    notes = tuple(f"{remark}: {listed(names)}." for remark, names in remarks.items() if names)
    title = " ".join(networks[0].items("title")) or networks[0].name
    return Source("Netica", title, variables, notes=notes)


def _other_kind(node: _Block) -> str | None:
    if node.word("kind") not in ("", "NATURE"):
        return node.word("kind").lower()
    if any(delay.strip("0.") for delay in node.items("delays")):
        return "time delay"
    return None if _states(node) else "continuous"


def _states(node: _Block) -> tuple[str, ...]:
    """States need no names in Netica: titles, levels, or the bands between levels will do."""
    if named := node.items("states") or node.items("statetitles"):
        return tuple(named)
    levels = node.items("levels")
    if node.word("discrete") == "FALSE":
        return tuple(f"{low} to {high}" for low, high in pairwise(levels))
    count = node.word("numstates")
    return tuple(levels) or tuple(
        f"state{at}" for at in range(int(count) if re.fullmatch("[0-9]{1,4}", count) else 0)
    )


def _cells(node: _Block, states: tuple[str, ...]) -> Floats | None:
    if "probs" in node.settings:
        return numbers(node.items("probs"))
    # A deterministic node lists the state that each row gives: by name, as #2, or by its level.
    places = {f"#{at}": at for at in range(len(states))} | {state: at for at, state in enumerate(states)}
    if node.word("discrete") != "FALSE":
        places = {level: at for at, level in enumerate(node.items("levels"))} | places
    rows = [places.get(result, -1) for result in node.items("functable")]
    if len(rows) * len(states) > MAX_TABLE_CELLS:
        return None
    return np.equal.outer(rows, np.arange(len(states))).ravel().astype(np.float64)


def _unquote(item: str) -> str:
    """A backslash at the end of a line carries the string on, after the next line's indent."""
    joined = re.sub(r"\\\n[ \t]*", "", item[1:-1])
    return " ".join(re.sub(r"\\(.)", lambda match: " " if match[1] in "nt" else match[1], joined).split())
