"""Few questions left, on any network: weigh every way to finish."""

from collections.abc import Iterator

import numpy as np

from cat_cli.engine.case import Case, Prospect
from cat_cli.engine.sdp import Sdp
from cat_cli.engine.sheets import patterns
from cat_cli.engine.verdict import passes
from cat_cli.model.arrays import Floats

MAX_UNASKED = 14


def passing_mass(endings: Floats, threshold: float) -> Floats:
    """Each sheet's probability if its verdict is pass, else 0. endings: (2, ...), as in `Outlook`."""
    mass: Floats = endings.sum(axis=0)
    return mass * passes(endings[1] / np.where(mass > 0, mass, 1.0), threshold)


class Enumeration:
    def refinements(self, case: Case) -> Iterator[Sdp]:
        yield self.finest(case)

    def finest(self, case: Case) -> Sdp:
        return Sdp.exact(case.same(self.prospect(case).passing))

    def prospect(self, case: Case) -> Prospect:
        sheets = patterns(case.n_unasked)
        mass = passing_mass(case.outlook.endings(case.row, sheets), case.outlook.threshold)
        right_and_passing = np.zeros(len(case.answers))
        right_and_passing[case.outlook.unasked[case.row]] = sheets @ mass
        return Prospect(float(mass.sum()), right_and_passing, 0.0)
