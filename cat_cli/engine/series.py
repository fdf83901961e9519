"""Leaving each of many questions out of a product, without a table of questions x states x frequencies.

A question that is right with chance p has the term z = 1 - p + p exp(ia) at the angle a. Its inverse is
a Chebyshev series in 2p - 1,

    1 / z = exp(-ia / 2) (1 + 2 sum over j of (-i tan(a / 4))^j T_j(2p - 1)),

so the frequencies can be summed first, once for each j. While many questions are unasked, only small
angles matter and a few terms give every digit. Rows for which they do not are left to the full table.
"""

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from cat_cli.engine.plan import Group
from cat_cli.engine.spectrum import Band, Spectrum
from cat_cli.model.arrays import Bools, Complexes, Floats, Ints

_TERMS = 20
_ERROR = 1e-13  # For one band.


def repays(points: Ints, group: Group) -> bool:
    return len(group.questions) > 3 * _TERMS * len(set(points[group.questions].tolist()))


class Series:
    """For one group. Sums are (n, n_worths, joint states, _TERMS), with a series for each worth in points."""

    def __init__(self, spectrum: Spectrum, group: Group) -> None:
        self._spectrum = spectrum
        self._worths, which = np.unique(spectrum.points[group.questions], return_inverse=True)
        self.shape = (len(self._worths), group.correct.shape[1], _TERMS)
        table = chebvander(2 * group.correct - 1, _TERMS - 1) * spectrum.wrong[group][..., None]
        self._tables = [
            (group.questions[which == at], table[which == at].reshape(-1, table[0].size).T)
            for at in range(len(self._worths))
        ]
        self._by_band: dict[Band, tuple[Floats, Floats]] = {}

    def _coefficients(self, band: Band) -> tuple[Floats, Floats]:
        """(n_worths, 2 x n_frequencies, _TERMS), real and imaginary parts in turn; and the error left."""
        if band not in self._by_band:
            angles = np.angle(self._spectrum.turns(self._worths, band.frequencies))[..., None]
            ratio = np.tan(angles / 4)
            terms = np.exp(-0.5j * angles) * (-1j * ratio) ** np.arange(_TERMS)
            terms[..., 1:] *= 2
            parts = np.stack([terms.real, -terms.imag], axis=2).reshape(len(self._worths), -1, _TERMS)
            widest = np.abs(ratio).max(axis=0).repeat(2)
            self._by_band[band] = parts, 2 * widest**_TERMS / (1 - widest)
        return self._by_band[band]

    def sums(self, band: Band, mass: Complexes) -> tuple[Floats, Bools]:
        """For mass (n, joint states, n_frequencies): the sums, and the rows left out of them."""
        coefficients, tail = self._coefficients(band)
        parts = mass.view(np.float64)
        rough = (np.abs(parts) @ tail).sum(axis=1) > _ERROR
        sums: Floats = parts[:, None] @ coefficients
        sums[rough] = 0
        return sums, rough

    def add_shares(self, sums: Floats, out: Floats) -> None:
        """Add each question's mass on a wrong answer to `out`, (n, n_questions)."""
        for at, (questions, table) in enumerate(self._tables):
            out[:, questions] += sums[:, at].reshape(len(sums), -1) @ table
