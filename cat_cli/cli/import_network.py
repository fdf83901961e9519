"""`cat-sdp import network`."""

from pathlib import Path
from typing import Annotated

import typer

from cat_cli.cli.console import note, print_json, say
from cat_cli.cli.options import Encoding, Force, Json


def import_network(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The network, as another tool wrote it.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The network file to write.")
    ],
    decision: Annotated[
        str | None,
        typer.Option(metavar="NODE", help="The node that decides the verdict. Default: the only root."),
    ] = None,
    pass_states: Annotated[str, typer.Option(metavar="A,B", help="Its states that pass.")] = "",
    threshold: Annotated[
        float | None, typer.Option(metavar="P", help="Pass when those states are this likely. Default: 0.8.")
    ] = None,
    pass_mark: Annotated[
        str | None, typer.Option(metavar="60%", help="Decide by points, not by a node.")
    ] = None,
    questions: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="The question nodes, by name or as in 'Item_*'. Default: the childless ones.",
        ),
    ] = "",
    right_state: Annotated[
        str, typer.Option(metavar="A,B", help="The state or states that mean a right answer.")
    ] = "",
    encoding: Encoding = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Convert a BIF, XMLBIF, Hugin .net, GeNIe .xdsl or Netica .dne file to a network."""
    from cat_cli.api.import_network import import_network as convert
    from cat_cli.model.phrases import counted

    imported = convert(
        file,
        output,
        decision=decision,
        pass_states=_split(pass_states),
        threshold=threshold,
        pass_mark=pass_mark,
        questions=_split(questions),
        right_states=_split(right_state),
        encoding=encoding,
        force=force,
    )
    network = imported.network
    if as_json:
        print_json({"output": str(output), **imported.to_json()})
    else:
        counts = f"{counted(len(network.nodes), 'skill')} and {counted(len(network.questions), 'question')}"
        say(f"Read {file} as {imported.format}: {counts}.")
    for remark in imported.notes:
        note(remark)
    if not as_json:
        say(f"Wrote {output}.")


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]
