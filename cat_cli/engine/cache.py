"""A cache with a bound on its memory. Results never depend on what it holds."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")
_ENTRY_BYTES = 600  # The key, and the Python objects around the arrays.


class Cache(Generic[Value]):
    """Forgets the least recently used values first."""

    def __init__(self, megabytes: int, size: Callable[[Value], int]) -> None:
        self._room = megabytes << 20
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        if key in self._values:
            self._values.move_to_end(key)
            return self._values[key]
        value = self._values[key] = compute()
        self._room -= self._size(value) + _ENTRY_BYTES
        while self._room < 0:
            self._room += self._size(self._values.popitem(last=False)[1]) + _ENTRY_BYTES
        return value
