"""The files of `evaluate` and `compare-criteria`. Loaded only once one of them runs."""

from dataclasses import replace
from pathlib import Path

from cat_cli.api.examples import CLINIC_NETWORK, CLINIC_RESPONSES
from cat_cli.api.load import load_network
from cat_cli.api.responses import load_responses
from cat_cli.cli.console import note
from cat_cli.cli.options import BlankMeans
from cat_cli.cli.responses import read_responses
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses
from cat_cli.studies.cohort import matched


def study_network(path: Path | None) -> Network:
    if path is None:
        note("No files given: using the bundled clinic example, an illustration with simulated volunteers.")
    return load_network(path or CLINIC_NETWORK)


def study_responses(
    network: Network, path: Path | None, blank: BlankMeans | None, encoding: str | None, bank: Path | None
) -> Responses:
    """Names unmatched columns and questions before the long work, not after it."""
    if path is None:
        return replace(load_responses(CLINIC_RESPONSES), source="the simulated clinic example", notes=())
    responses = read_responses(path, blank, encoding, bank)
    aligned = matched(network, responses)
    for remark in aligned.notes[len(responses.notes) :]:
        note(remark)
    return aligned
