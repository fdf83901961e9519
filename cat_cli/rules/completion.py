"""Whether an exam can still meet its quotas, within its length and the groups kept apart.

This is a covering problem, so it is searched. Sets of questions are the bits of an integer.
"""

from collections.abc import Iterator

import numpy as np

from cat_cli.model.arrays import Bools

_MAX_DEAD_ENDS = 5_000  # Then the search gives up, and the answer is no.


class Completion:
    def __init__(self, quotas: list[tuple[list[int], int]], groups: list[list[int]], longest: int) -> None:
        self._quotas = [(_bits(members), least) for members, least in quotas]
        self._groups = [_bits(group) for group in groups]
        self._longest = longest
        self._rivals: dict[int, int] = {}
        for group, bits in zip(groups, self._groups, strict=True):
            for question in group:
                self._rivals[question] = self._rivals.get(question, 0) | bits
        self._serves: dict[int, int] = {}  # Each question's quotas.
        for at, (members, _) in enumerate(quotas):
            for question in members:
                self._serves[question] = self._serves.get(question, 0) | 1 << at

    def possible(self, n_questions: int) -> bool:
        return self._search(0, (1 << n_questions) - 1)

    def spoiled_by(self, question: int, asked: Bools, available: Bools) -> bool:
        """Whether the quotas can be met now, but not after this question."""
        done, free = _bits(np.flatnonzero(asked).tolist()), _bits(np.flatnonzero(available & ~asked).tolist())
        for group in self._groups:
            if group & done:
                free &= ~group
        return not self._search(*self._ask(question, done, free)) and self._search(done, free)

    def _ask(self, question: int, done: int, free: int) -> tuple[int, int]:
        return done | 1 << question, free & ~(self._rivals.get(question, 0) | 1 << question)

    def _search(self, done: int, free: int) -> bool:
        stack, dead_ends = [iter([(done, free)])], 0
        while stack and dead_ends < _MAX_DEAD_ENDS:
            if (state := next(stack[-1], None)) is None:
                stack.pop()
                dead_ends += 1
                continue
            done, free = state
            lacking = {
                at: (members & free, short)
                for at, (members, least) in enumerate(self._quotas)
                if (short := least - (members & done).bit_count()) > 0
            }
            if not lacking:
                return True
            stack.append(self._branches(done, free, lacking))
        return False

    def _branches(
        self, done: int, free: int, lacking: dict[int, tuple[int, int]]
    ) -> Iterator[tuple[int, int]]:
        """Each useful next question for the quota with the least slack."""
        covered = fewest = 0
        for members, short in sorted(lacking.values(), key=lambda quota: -quota[1]):
            if not members & covered:  # Quotas with no question in common add up.
                covered, fewest = covered | members, fewest + short
        members, short = min(lacking.values(), key=lambda quota: quota[0].bit_count() - quota[1])
        if members.bit_count() < short or done.bit_count() + fewest > self._longest:
            return
        open_quotas = _bits(list(lacking))
        kinds: dict[tuple[int, int], list[int]] = {}  # Questions alike in quotas and rivals need one try.
        for question in _members(members):
            kind = self._serves[question] & open_quotas, self._rivals.get(question, 0) & free
            kinds.setdefault(kind, []).append(question)
        for kind in sorted(kinds, key=lambda kind: (-kind[0].bit_count(), kind[1].bit_count())):
            yield self._ask(kinds[kind][0], done, free)
            free &= ~_bits(kinds[kind])


def _bits(members: list[int]) -> int:
    return sum(1 << member for member in set(members))


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1
