"""Converting another tool's Bayesian network to ours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from cat_cli.errors import FaultsError, InputError
from cat_cli.files.network_rules import decision_block
from cat_cli.files.network_yaml import dump_network, parse_network
from cat_cli.files.networks.assemble import as_nodes, as_questions
from cat_cli.files.networks.formats import read_source
from cat_cli.files.networks.roles import find_decision, find_questions
from cat_cli.files.output import check_target, write_text
from cat_cli.model.network import Network, PassMark, parse_pass_mark


@dataclass(frozen=True)
class ImportedNetwork:
    network: Network
    format: str
    right_states: dict[str, tuple[str, ...]]  # By question.
    notes: tuple[str, ...]  # Every choice that was made for the user.

    def to_json(self) -> dict[str, object]:
        return {
            "format": self.format,
            "decision": decision_block(self.network.decision),
            "nodes": [node.name for node in self.network.nodes],
            "questions": list(self.network.ids),
            "right_states": self.right_states,
            "notes": list(self.notes),
        }


def import_network(
    source: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    *,
    decision: str | None = None,
    pass_states: Sequence[str] = (),
    threshold: float | None = None,
    pass_mark: PassMark | str | None = None,
    questions: Sequence[str] = (),
    right_states: Sequence[str] = (),
    encoding: str | None = None,
    force: bool = False,
) -> ImportedNetwork:
    """Read a BIF, XMLBIF, Hugin, GeNIe or Netica file, and write it to `output` if that is given.

    `questions` holds names, or patterns such as `Item_*`. What is left out is proposed where it is
    obvious, and told in the notes.
    """
    path = Path(source)
    mark = parse_pass_mark(pass_mark) if isinstance(pass_mark, str) else pass_mark
    if mark and (decision or pass_states or threshold is not None):
        raise InputError(
            "--pass-mark decides by points. Leave out --decision, --pass-states and --threshold."
        )
    if output is not None:
        check_target(Path(output), force=force)
    read = read_source(path, encoding)
    notes = list(read.notes)
    variables = as_nodes(read, str(path), notes)
    try:
        right = find_questions(variables, questions, right_states, decision, notes)
        skills = tuple(variable for variable in variables if variable.name not in right)
        rule = mark or find_decision(skills, decision, pass_states, threshold, notes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    network = Network(read.title or path.stem, rule, skills, as_questions(variables, right))
    text = dump_network(network, "\n".join([f"Imported from {path.name} ({read.format}).", *notes]))
    try:
        network = parse_network(text, str(path))
    except FaultsError as error:  # Such as a cycle. The lines would be those of a file that is not written.
        raise FaultsError(replace(fault, line=None) for fault in error.faults) from None
    if output is not None:
        write_text(Path(output), text, force=force)
    return ImportedNetwork(network, read.format, right, tuple(notes))
