"""Few questions left, on any network: weigh every way to finish."""

from collections.abc import Iterator

import numpy as np

from cat_cli.engine.case import Case, Prospect
from cat_cli.engine.outlook import Outlook
from cat_cli.engine.sdp import Sdp
from cat_cli.engine.sheets import patterns
from cat_cli.engine.verdict import passes
from cat_cli.model.arrays import Bools, Floats

MAX_UNASKED = 14


def _passing(with_pass: Floats, mass: Floats, threshold: float) -> Bools:
    return passes(with_pass / np.where(mass > 0, mass, 1.0), threshold)


def passing_mass(endings: Floats, threshold: float) -> Floats:
    """Each sheet's probability if its verdict is pass, else 0. endings: (2, ...), as in `Outlook`."""
    mass: Floats = endings.sum(axis=0)
    return mass * _passing(endings[1], mass, threshold)


def sheet_table(outlook: Outlook, row: int) -> Floats:
    """(3, 2, 2, ...), an axis per unasked question in order: each sheet's probability, alone, with the
    pass event, and with a final pass."""
    size = int(outlook.unasked[row].sum())
    endings = outlook.endings(row, patterns(size))
    table = np.stack([endings.sum(axis=0), endings[1], passing_mass(endings, outlook.threshold)])
    return np.ascontiguousarray(table.reshape(3, *(2,) * size).transpose(0, *range(size, 0, -1)))


def same_verdict(table: Floats, threshold: float) -> Floats:
    """From a `sheet_table` summed over some questions: Pr(these answers, and their verdict is final)."""
    mass, with_pass, with_final = table
    same: Floats = np.where(_passing(with_pass, mass, threshold), with_final, mass - with_final)
    return same


def agreement(table: Floats, threshold: float) -> float:
    """The expected SDP of the questions that such a table still has."""
    return float(same_verdict(table, threshold).sum())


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
