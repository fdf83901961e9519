"""Names in a message."""

from collections.abc import Iterable


def listed(names: Iterable[str], most: int = 8) -> str:
    """The first few, each once, and how many more there are."""
    unique = list(dict.fromkeys(names))
    return ", ".join(unique[:most]) + (f" and {len(unique) - most:,} more" if len(unique) > most else "")
