"""Adaptive pass/fail exams that stop on the Same-Decision Probability. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from cat_cli.api.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The API loads on first use, so that the command's `--help` stays quick."""
        if name != "__all__" and name.startswith("_"):
            raise AttributeError(name)
        return getattr(import_module("cat_cli.api.public"), name)

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
