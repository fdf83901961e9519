import csv
import io
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cat_cli.errors import InputError
from cat_cli.files.responses_csv import dump_responses
from cat_cli.model.network import PassMark
from cat_cli.model.responses import Responses
from cat_cli.model.worth import whole_points
from tests.responses.samples import BANK, LAYOUTS

reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
AWKWARD = [
    "=1+1",
    "'=x",
    "-1",
    "@a",
    "007",
    "KEY",
    "'KEY",
    "points",
    "Total",
    "name",
    "item",
    "score",
    "a;b",
    'a "b"',
]
names = st.sampled_from(AWKWARD) | st.text("aQ10 é,.:/()[]-_'", min_size=1, max_size=6).map(str.strip).filter(
    bool
)


@st.composite
def cohorts(draw):
    candidates, questions = (tuple(draw(st.lists(names, min_size=1, max_size=6, unique=True))) for _ in "cq")
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    marks = rng.integers(draw(st.sampled_from([-1, 0])), 2, (len(candidates), len(questions)), dtype=np.int8)
    competent = rng.integers(-1, 2, len(candidates), dtype=np.int8) if draw(st.booleans()) else None
    points = tuple(rng.integers(1, draw(st.sampled_from([2, 5])), len(questions)).tolist())
    return Responses(candidates, questions, marks, competent, points)


@reusing_the_folder
@given(cohorts())
def test_what_is_written_reads_back_the_same_and_holds_no_formula(read, written):
    text = dump_responses(written)
    back = read(text)
    assert (back.candidates, back.questions) == (written.candidates, written.questions)
    assert back.marks.tolist() == written.marks.tolist()
    assert (back.points or (1,) * len(back.questions)) == written.points
    assert np.array_equal(back.competent, written.competent)
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text)) for cell in row)


SPLINTERS = [
    "",
    ",",
    "\n",
    '"',
    ";",
    "-",
    "0",
    "9" * 20,
    "1e99",
    "/0",
    "KEY,",
    "\nPOINTS,",
    "é",
    "\t",
    "nan",
    ".",
    " ",
]


@reusing_the_folder
@given(st.sampled_from(sorted(LAYOUTS)), st.booleans(), st.randoms(use_true_random=False))
def test_a_damaged_sheet_is_read_or_refused(read, layout, with_bank, rng):
    text = LAYOUTS[layout]
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(SPLINTERS) + text[at + rng.choice([0, 1, 4, 60]) :]
    try:
        responses = read(text, blank="wrong", bank=BANK if with_bank else None)
    except InputError as error:
        assert "sheet.csv" in str(error)  # noqa: PT017
    else:
        assert responses.marks.shape == (len(set(responses.candidates)), len(set(responses.questions)))
        assert set(responses.marks.flat) <= {-1, 0, 1}


@given(st.lists(st.integers(1, 5), min_size=1, max_size=20), st.sampled_from([10, 20, 100]))
def test_worth_survives_rescaling_and_rounding(points, grade):
    shown = [round(each * grade / sum(points), 2) for each in points]
    assert whole_points(shown) == tuple(each // math.gcd(*points) for each in points)


@pytest.mark.parametrize(
    ("values", "points"), [((0.5, 1.5), (1, 3)), ((10, 10), (1, 1)), ((1, 1e6), (1, 1000))]
)
def test_worth_is_small(values, points):
    assert whole_points(values) == points


@given(st.integers(0, 1000), st.integers(1, 9))
def test_differing_verdicts_match_a_count_in_fractions(seed, tenths):
    rng = np.random.default_rng(seed)
    halves, points, mark = rng.integers(0, 3, (30, 6)), rng.integers(1, 4, 6), Fraction(tenths, 10)
    total = int(points.sum())
    exact = [Fraction(int(row @ points), 2 * total) for row in halves]
    ours = [Fraction(int((row == 2) @ points), total) for row in halves]
    shares = np.array([float(share) for share in exact])
    responses = Responses(("",) * 30, ("",) * 6, (halves == 2).astype(np.int8), sheet_shares=shares)
    expected = sum((a >= mark) != (b >= mark) for a, b in zip(exact, ours, strict=True))
    assert responses.verdicts_unlike_sheet(PassMark(mark), points) == expected


def test_aligning_names_what_is_left_over():
    responses = Responses(("a",), ("q02", "extra", "Q1"), np.array([[0, 1, 1]], np.int8), points=(2, 5, 3))
    aligned = responses.aligned(["Q1", "Q2", "Q3"])
    assert (aligned.marks.tolist(), aligned.points) == ([[1, 0, -1]], (3, 2, 1))
    assert [note.rpartition(": ")[2] for note in aligned.notes] == ["extra.", "Q3."]
    with pytest.raises(InputError, match="no column is headed"):
        responses.aligned(["other"])


def test_ids_that_differ_only_in_case_are_never_confused():
    responses = Responses(("a",), ("qa", "QA", "x"), np.array([[0, 1, 1]], np.int8))
    assert responses.aligned(["Qa", "x"]).marks.tolist() == [[-1, 1]]
