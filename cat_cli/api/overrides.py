"""A network as the API takes it: loaded or as a path, with any changes to its `exam` block."""

from dataclasses import replace
from pathlib import Path

from cat_cli.api.load import load_network
from cat_cli.model.network import Network


def overridden(network: Network | str | Path, **changes: object) -> Network:
    """A change of None leaves that setting as it is."""
    loaded = network if isinstance(network, Network) else load_network(network)
    return replace(loaded, settings=loaded.settings.override(**changes))
