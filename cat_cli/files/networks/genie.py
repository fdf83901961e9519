"""GeNIe's XDSL format (.xdsl).

pyAgrum is not used: version 3.3 takes the first parent to change fastest, where GeNIe writes the last.
"""

from cat_cli.errors import InputError
from cat_cli.files.networks.source import Source, Variable, numbers, refuse_kinds
from cat_cli.files.xml import Element, below, child_text, tag

_KINDS = {"mau": "utility", "noisymax": "noisy-MAX", "noisyadder": "noisy adder"}


def read_genie(root: Element, file: str) -> Source:
    nodes = [node for section in below(root, "nodes") for node in section]
    kinds = [(node.get("id", ""), node.sourceline, _kind(node)) for node in nodes]
    refuse_kinds(file, [node for node in kinds if node[2] != "cpt"])
    variables = [
        Variable(
            node.get("id", ""),
            node.sourceline,
            tuple(state.get("id", "") for state in below(node, "state")),
            tuple(child_text(node, "parents").split()),
            numbers(child_text(node, "probabilities").split()),
        )
        for node in nodes
    ]
    about = next(iter(below(root, "genie")), root)
    if "agrum" in about.get("app", "").lower() and any(len(own.parents or ()) > 1 for own in variables):
        raise InputError(
            f"{file}: was written by aGrUM, whose tables may not be in GeNIe's order. "
            "Save it from there as BIFXML."
        )
    return Source("GeNIe", about.get("name", ""), variables)


def _kind(node: Element) -> str:
    return "time slice" if node.get("dynamic") else _KINDS.get(tag(node), tag(node))
