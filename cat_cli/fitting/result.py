"""What fitting gives back."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass

from cat_cli.fitting.check import HeldOut
from cat_cli.fitting.suspects import Suspect
from cat_cli.model.arrays import Marks
from cat_cli.model.network import Network


@dataclass(frozen=True, eq=False)
class Learned:
    """A network, before its check."""

    network: Network
    converged: bool
    iterations: int
    trials: Callable[[], Iterator[tuple[Network, Marks]]]  # Per fold: a network fitted without these rows.
    contrasts: int | None = None
    shrinkage: float | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Fit:
    network: Network
    candidates: int  # Those it was fitted on.
    converged: bool  # False if EM ran out of steps.
    iterations: int
    log_likelihood: float  # Of those candidates' answers, under the network as written.
    contrasts: int | None  # Skills found beside the ability; None for an expert's network.
    shrinkage: float | None
    suspects: tuple[Suspect, ...]
    check: HeldOut
    notes: tuple[str, ...]

    def to_json(self) -> dict[str, object]:
        return {
            "candidates": self.candidates,
            "questions": len(self.network.questions),
            "nodes": [node.name for node in self.network.nodes],
            "contrasts": self.contrasts,
            "shrinkage": self.shrinkage,
            "converged": self.converged,
            "iterations": self.iterations,
            "log_likelihood": self.log_likelihood,
            "suspects": [asdict(suspect) for suspect in self.suspects],
            "check": self.check.to_json(),
            "notes": list(self.notes),
        }
