"""Tables read by pyAgrum, from a text already checked and cut down to what it reads rightly."""

import math
import re
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from cat_cli.errors import InputError
from cat_cli.files.networks.source import Variable, table_shapes


def with_tables(
    variables: Sequence[Variable],
    text: str,
    kind: Literal["BIF", "NET"],
    file: str,
    stand_ins: Mapping[str, str],
) -> list[Variable]:
    """`stand_ins` are what the text has in place of names that pyAgrum would reject."""
    shapes = table_shapes(variables, file)  # pyAgrum would try to build a table of any size.
    network = _parse(text, kind, file)
    read = network.names()
    filled = []
    for variable, shape in zip(variables, shapes, strict=True):
        family = [stand_ins.get(name, name) for name in (*(variable.parents or ()), variable.name)]
        tensor = network.cpt(family[-1]) if family[-1] in read else None
        if tensor is None or set(tensor.names) != set(family) or tensor.domainSize() != math.prod(shape):
            raise InputError(
                f"{file}: pyAgrum dropped or misread {variable.name!r}. Save the network as XMLBIF."
            )
        axes = list(reversed(tensor.names))
        with _undisturbed():
            cells = tensor.toarray().transpose([axes.index(name) for name in family]).ravel()
        # It reads in single precision, so that 0.2 comes back as 0.20000000298.
        filled.append(replace(variable, cells=cells.astype(np.float32).astype(str).astype(np.float64)))
    return filled


def _undisturbed() -> "warnings.catch_warnings[None]":
    """pyAgrum uses what Python and NumPy deprecate, and crashes where warnings are errors."""
    return warnings.catch_warnings(action="ignore", category=DeprecationWarning)


def _parse(text: str, kind: str, file: str) -> Any:
    try:
        with _undisturbed():
            import pyagrum
    except ImportError:
        raise InputError(
            f"{file}: reading this format needs pyAgrum. Install it with: pip install pyagrum"
        ) from None
    network = pyagrum.BayesNet()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "network")
        copy.write_text(text, encoding="ascii", errors="replace", newline="")
        try:
            # Even a warning is fatal: it means that numbers were dropped or made up.
            complaint = getattr(network, f"load{kind}")(str(copy)) or ""
        except (pyagrum.GumException, RuntimeError, ValueError) as error:
            complaint = str(error) or "no reason given"
    if match := re.search(r"network:(\d+): *\d* *: (?:error|warning) : (?:Warning : )?(.*)", complaint):
        raise InputError(f"{file}, line {match[1]}: pyAgrum cannot read it ({match[2]}). Mend that line.")
    if complaint.strip() and not re.fullmatch(r"\s*Errors *: 0\s*Warnings *: 0\s*", complaint):
        reason = complaint.removeprefix("[pyAgrum] ").strip().splitlines()[0][:200]
        raise InputError(
            f"{file}: pyAgrum cannot read it ({reason}). Save it again from the tool that made it."
        )
    return network


def blank(match: re.Match[str]) -> str:
    """Nothing but the match's line breaks, so that pyAgrum's line numbers stay true."""
    return " " + "\n" * match[0].count("\n")
