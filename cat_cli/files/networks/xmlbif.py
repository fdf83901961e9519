"""The XML form of the Bayesian Interchange Format (.xml, .xmlbif, .bifxml)."""

from dataclasses import replace

from cat_cli.files.networks.source import Source, Variable, by_node, numbers, refuse_kinds
from cat_cli.files.xml import Element, below, child_text, tag


def read_xmlbif(root: Element, file: str) -> Source:
    for element in root.iter():
        name = tag(element).upper()
        element.tag = "DEFINITION" if name == "PROBABILITY" else name  # Its name in early versions.
    nodes = [(child_text(node, "NAME"), node) for node in below(root, "VARIABLE")]
    kinds = [(name, node.sourceline, node.get("TYPE", "nature").lower()) for name, node in nodes]
    refuse_kinds(file, [node for node in kinds if node[2] not in ("nature", "chance", "discrete")])
    tables = by_node(
        [(child_text(table, "FOR"), table) for table in below(root, "DEFINITION")], dict(nodes), file
    )
    variables = []
    for name, node in nodes:
        variable = Variable(name, node.sourceline, _texts(node, "OUTCOME"), None)
        if name in tables:
            cells = numbers(child_text(tables[name], "TABLE").split())
            variable = replace(variable, parents=_texts(tables[name], "GIVEN"), cells=cells)
        variables.append(variable)
    return Source(
        "XMLBIF", next((child_text(part, "NAME") for part in below(root, "NETWORK")), ""), variables
    )


def _texts(element: Element, name: str) -> tuple[str, ...]:
    return tuple((part.text or "").strip() for part in below(element, name))
