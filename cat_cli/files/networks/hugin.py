"""Hugin's NET language (.net)."""

import re
from dataclasses import replace

from cat_cli.files.networks.agrum import blank, with_tables
from cat_cli.files.networks.source import Source, Variable, by_node, refuse_kinds

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_STATE = re.compile(rf'{_STRING}|[^\s"();]+')  # Some writers leave out the quotes.
_COMMENT = re.compile(rf"({_STRING})|%[^\n]*")
_SETTING = re.compile(rf'\b(\w++)\s*=(?:{_STRING}|[^";{{}}])*+;?')
_BLOCK = re.compile(
    rf'\b(node|utility|decision|function|instance|potential)\b([^{{}}]{{1,2000}}+)\{{((?:{_STRING}|[^"{{}}])*+)\}}'
)


def read_hugin(text: str, file: str) -> Source:
    """pyAgrum is given only the states and the tables: it stops at much else that Hugin writes."""
    text = _COMMENT.sub(lambda match: match[1] or "", text.replace("\N{NO-BREAK SPACE}", " "))
    text = _SETTING.sub(lambda match: match[0] if match[1] in ("states", "data") else blank(match), text)
    parts, others, nodes, tables = ["net { }"], [], [], []
    end, line = 0, 1
    for block in _BLOCK.finditer(text):
        kind, names, body = block[1], re.findall(r"\w+", block[2]) or [""], block[3]
        between = text[end : block.start()]
        line += between.count("\n")
        parts.append("\n" * between.count("\n"))
        if kind not in ("node", "potential") or between.rstrip().endswith("continuous"):
            others.append((names[0], line, "continuous" if kind == "node" else kind))
        elif kind == "node":
            found = _STATE.findall(body.partition("(")[2])
            labels = [label.strip('"') or f"state{at}" for at, label in enumerate(found)]
            nodes.append(Variable(names[0], line, tuple(labels), None))
            # pyAgrum cuts a state's name short at an accent.
            stand_ins = " ".join(f'"s{at}"' for at in range(len(labels)))
            parts.append(f"node {names[0]} {{ states = ({stand_ins}); }}" + "\n" * block[0].count("\n"))
        elif body.strip():
            tables.append((names[0], tuple(names[1:])))
            parts.append(re.sub(r"\|(\s*\))", r"\1", block[0], count=1))
        end, line = block.end(), line + block[0].count("\n")
    refuse_kinds(file, others)
    parents = by_node(tables, {node.name for node in nodes}, file)
    variables = [replace(node, parents=parents.get(node.name)) for node in nodes]
    return Source("Hugin", "", with_tables(variables, " ".join(parts), "NET", file, {}), holds_weights=True)
