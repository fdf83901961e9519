"""Load networks and banks. Each function raises FaultsError with every fault that `check` would list."""

from pathlib import Path

from cat_cli.errors import FaultsError
from cat_cli.files.exam_files import compare, open_bank, open_network
from cat_cli.model.bank import Bank
from cat_cli.model.network import Network


def load_network(path: str | Path) -> Network:
    """The network in a YAML file."""
    return open_network(Path(path)).sound()


def load_bank(path: str | Path) -> Bank:
    """The question bank in a YAML file."""
    return open_bank(Path(path)).sound()


def load_exam(network_path: str | Path, bank_path: str | Path) -> tuple[Network, Bank]:
    """A network and a bank that agree with each other."""
    network_file, bank_file = open_network(Path(network_path)), open_bank(Path(bank_path))
    compare(network_file, bank_file)
    if faults := network_file.reader.faults + bank_file.reader.faults:
        raise FaultsError(faults)
    return network_file.sound(), bank_file.sound()
