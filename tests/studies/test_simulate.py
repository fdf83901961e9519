from collections import Counter

import numpy as np
import pytest

from cat_cli.api.responses import load_responses
from cat_cli.studies.simulate import simulate
from tests.studies.exams import POINTS, SHEETS, TEXT, joint, small


def test_sheets_and_labels_follow_the_joint_distribution():
    n = 100_000
    drawn = simulate(small(), n, 0)
    counts = Counter(zip(map(tuple, drawn.marks.tolist()), drawn.competent.tolist(), strict=True))
    expected = {(sheet, able): n * joint(sheet, able) for sheet in SHEETS for able in (0, 1)}
    chi_square = sum((counts[cell] - mean) ** 2 / mean for cell, mean in expected.items())
    assert chi_square < 182  # The 99.9% point for 127 degrees of freedom.


def test_with_a_pass_mark_the_label_is_reaching_it():
    network = small(TEXT.replace("{node: D, pass_states: [able], threshold: 0.7}", "{pass_mark: 60%}"))
    drawn = simulate(network, 200, 0)
    assert (drawn.competent == (drawn.marks @ POINTS >= 5)).all()


def test_what_has_no_chance_is_never_drawn():
    drawn = simulate(small(TEXT.replace("[0.4, 0.6]", "[0, 1]").replace("[0.15, 0.7]", "[0, 1]")), 2000, 0)
    assert drawn.competent.all()
    assert drawn.marks[:, 5].all()


def test_the_seed_decides_and_a_larger_cohort_extends_a_smaller():
    few, many, other = (simulate(small(), n, seed).marks for n, seed in ((30, 1), (60, 1), (30, 2)))
    assert np.array_equal(few, many[:30])
    assert not np.array_equal(few, other)


def test_the_command_writes_a_file_that_reads_back(cli, files, tmp_path):
    run = cli("simulate", files[0], "--candidates", 25, "-o", "out.csv", "--seed", 3, "--json")
    written, drawn = load_responses(tmp_path / "out.csv"), simulate(small(), 25, 3)
    assert np.array_equal(written.marks, drawn.marks)
    assert np.array_equal(written.competent, drawn.competent)
    assert run.json["competent"] == drawn.competent.sum()
    assert cli("simulate", files[0], "--candidates", 5, "-o", "out.csv").code == 2


@pytest.mark.parametrize("n", [0, -1, 10**9])
def test_an_unreasonable_cohort_is_refused(cli, files, tmp_path, n):
    run = cli("simulate", files[0], "--candidates", n, "-o", "out.csv")
    assert run.code == 2
    assert "from 1 to 2,000,000" in run.err
    assert not (tmp_path / "out.csv").exists()
