"""A pass mark, exactly, on any network.

Given the skills, the points still to come are a sum of independent terms, so their characteristic
function is a product over questions. Variable elimination averages it over the skills, one column per
frequency, and the chance of reaching the mark is a weighted sum of those columns. Leaving a question
out is a division, so one matrix product gives the joint chance with every question at once.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from cat_cli.engine.contraction import Expectation
from cat_cli.engine.outlook import Forecast, Outlook
from cat_cli.engine.plan import Group, Plan
from cat_cli.engine.sdp import Sdps
from cat_cli.engine.series import Series
from cat_cli.engine.spectrum import Band, Spectrum
from cat_cli.model.arrays import RIGHT, Bools, Complexes, Floats, Ints, Marks

NEGLIGIBLE = 1e-14  # A band of frequencies that cannot add this much is left out.
_KEPT_CELLS = 1 << 25  # A larger pass up is run again for the gains, rather than held.
_SAFE_TO_DIVIDE = 1e-200  # A product nearer to underflow is worked out afresh at the next step.

Carried = dict[Band, dict[int, tuple[Complexes, list[int]]]]  # A row's earlier product, and questions since.


class MarkOutlook(Outlook):
    def __init__(
        self,
        plan: Plan,
        answers: Marks,
        spectrum: Spectrum,
        series: dict[Group, Series],
        carried: Carried | None = None,
    ) -> None:
        super().__init__(plan, answers)
        self._spectrum, self._series = spectrum, series
        self._carried = carried or {}
        self._short: Ints = spectrum.needed - (answers == RIGHT) @ spectrum.points  # Points still to earn.
        self._open: Bools = (self._short > 0) & (self._short <= self.unasked @ spectrum.points)

    def following(self, answers: Marks, rows: Ints, questions: Ints) -> "MarkOutlook":
        moves = list(enumerate(zip(rows.tolist(), questions.tolist(), strict=True)))
        carried = {
            band: {
                new: (known[row][0], [*known[row][1], asked]) for new, (row, asked) in moves if row in known
            }
            for band, known in self._carried.items()
        }
        return MarkOutlook(self.plan, answers, self._spectrum, self._series, carried)

    @cached_property
    def posterior(self) -> Floats:
        posterior = (self._short <= 0).astype(np.float64)
        for band, rows, expectation in self._expectations():
            columns = expectation.total(self.calibration.given[self.plan.root][rows])
            posterior[rows] += (columns * band.tail_weights(self._short[rows])).real.sum(axis=1)
        return posterior.clip(0.0, 1.0)

    @cached_property
    def right_and_pass(self) -> Floats:
        wrong_and_pass = np.where(self._short[:, None] <= 0, 1 - self.right, 0.0)
        sums = {group: np.zeros((len(self.answers), *series.shape)) for group, series in self._series.items()}
        for band, rows, expectation in self._expectations():
            for group, mass in expectation.by_group(band.tail_weights(self._short[rows])):
                left = rows
                if group in sums:
                    part, rough = self._series[group].sums(band, mass)
                    sums[group][rows] += part
                    left, mass = rows[rough], mass[rough]
                if len(left):
                    questions, shares = band.wrong_mass(group, mass, self.unasked[left])
                    wrong_and_pass[left[:, None], questions] += shares
        for group, series in self._series.items():
            series.add_shares(sums[group], wrong_and_pass)
        return self.posterior[:, None] - wrong_and_pass

    def sdp(self, rows: Ints, thresholds: Floats | None) -> Sdps:
        return Sdps.exact(np.where(self.passing, self.posterior, 1 - self.posterior)[rows])

    def forecast(self, rows: Ints) -> Forecast:
        return Forecast(self.posterior[rows], self.right_and_pass[rows], np.zeros(len(rows)))

    def endings(self, row: int, sheets: Bools) -> Floats:
        remainder = self.remainder(row)
        (mass,) = remainder.weigh(sheets, [self.given(row)[self.plan.root]])
        reached = self._spectrum.points[remainder.questions] @ sheets >= self._short[row]
        return np.stack([mass * ~reached, mass * reached])

    @cached_property
    def _matters(self) -> Bools:
        """(n, n_zones): whether a zone of frequencies can change a row's result."""
        if len(self._spectrum.zones) == 1:
            return self._open[:, None]
        bounds = Expectation(self.plan, self.calibration.given, self._spectrum.bounds(self.unasked))
        return self._open[:, None] & (bounds.total(self.calibration.given[self.plan.root]) > NEGLIGIBLE)

    def _expectations(self) -> Iterable[tuple[Band, Ints, Expectation]]:
        return self._kept if self._spectrum.candidate_cells <= _KEPT_CELLS else self._pass_up()

    @cached_property
    def _kept(self) -> list[tuple[Band, Ints, Expectation]]:
        return list(self._pass_up())

    def _pass_up(self) -> Iterator[tuple[Band, Ints, Expectation]]:
        if not self._open.any():
            return
        for zone, matters in zip(self._spectrum.zones, self._matters.T, strict=True):
            wanted = np.flatnonzero(matters)
            for band in zone if len(wanted) else ():
                for rows in np.array_split(wanted, math.ceil(len(wanted) / band.block)):
                    products = band.split(self._products(band, rows))
                    given = {bucket: table[rows] for bucket, table in self.calibration.given.items()}
                    yield band, rows, Expectation(self.plan, given, products)

    def _products(self, band: Band, rows: Ints) -> Complexes:
        """Each row's product over its unasked questions, from the step before where that is known."""
        known = self._carried.setdefault(band, {})
        products = np.empty((len(rows), *band.shape), dtype=np.complex128)
        by_unasked: dict[bytes, Complexes] = {}  # On a fixed paper, every row has the same product.
        for row, product in zip(rows.tolist(), products, strict=True):
            if row in known:
                band.leave_out(*known[row], out=product)
            elif (unasked := self.unasked[row].tobytes()) in by_unasked:
                product[:] = by_unasked[unasked]
                continue
            else:
                band.product(self.unasked[row], out=by_unasked.setdefault(unasked, product))
                if np.abs(product).min() < _SAFE_TO_DIVIDE:
                    continue
            known[row] = product, []
        return products
