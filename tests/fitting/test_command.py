"""`cat-sdp fit`, as a user runs it."""

import numpy as np
import pytest

from cat_cli.api.load import load_network
from tests.fitting.exams import answers, write_sheet

FIT = ("fit", "results.csv", "-o", "network.yaml")


@pytest.fixture
def results(tmp_path):
    marks = answers(40, 14)[0]
    marks[:, 0] = 0
    return write_sheet(tmp_path / "results.csv", marks)


def test_a_sheet_and_a_pass_mark_are_enough(cli, results):
    run = cli(*FIT, "--pass-mark", "60%")
    assert run.code == 0
    for words in (
        "EM converged",
        "nobody got it right",
        "False passes",
        "0.95",
        "0.99",
        "Wrote network.yaml",
    ):
        assert words in run.out
    assert cli("evaluate", "network.yaml", results, "--json").json["summary"]["agreement"] > 0.9


def test_the_same_seed_gives_the_same_file(cli, results, tmp_path):
    first = cli(*FIT, "--pass-mark", "60%", "--seed", 3, "--json").json
    text = (tmp_path / "network.yaml").read_bytes()
    second = cli(*FIT, "--pass-mark", "60%", "--seed", 3, "--json", "--no-check", "--force").json
    assert (tmp_path / "network.yaml").read_bytes() == text
    assert (first["converged"], first["candidates"], first["check"]["skipped"]) == (True, 40, None)
    assert second["check"]["rows"] == []


def test_points_come_from_the_sheet_or_the_bank(cli, results, tmp_path):
    results.write_text(results.read_text() + "POINTS" + ",2" * 14 + "\n")
    items = "".join(f"- {{id: Q{at}, text: Sum {at}, number: {at}}}\n" for at in range(2, 15))
    (tmp_path / "bank.yaml").write_text(
        f"questions:\n- {{id: Q1, text: A, number: 1, points: 5, topic: T}}\n{items}"
    )
    run = cli(*FIT, "--pass-mark", "60%", "--bank", "bank.yaml", "--no-check")
    network = load_network(tmp_path / "network.yaml")
    assert network.points.tolist() == [5] + [2] * 13
    assert network.questions[0].topic == "T"
    assert "sheet's differ: Q1" in run.out


def test_skills_come_from_a_file_and_a_fitted_network_can_be_refined(cli, results, tmp_path):
    (tmp_path / "skills.csv").write_text("question,adding,taking\nQ2,1,0\nQ3,1,1\nQ99,0,1\n")
    run = cli(*FIT, "--pass-mark", "60%", "--skills", "skills.csv", "--no-check")
    assert "no results: Q99" in run.out
    again = cli(
        "fit", results, "--from", "network.yaml", "--pass-mark", "50%", "-o", "again.yaml", "--no-check"
    )
    network = load_network(tmp_path / "again.yaml")
    assert (again.code, str(network.decision)) == (0, "50%")
    assert network.questions[2].parents[-2:] == ("adding", "taking")


def test_judgements_and_a_threshold_give_a_checked_decision_node(cli, tmp_path):
    marks, _, levels = answers(22, 12)
    write_sheet(tmp_path / "results.csv", marks, levels[:, 0] > -0.5)
    assert cli(*FIT, "--threshold", 0.8, "--json").json["check"]["candidates"] == 22
    assert load_network(tmp_path / "network.yaml").decision.threshold == 0.8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "--pass-mark 60%"),
        (("--pass-mark", "60"), "Write 60%"),
        (("--pass-mark", "60%", "--threshold", "0.8"), "has a pass mark"),
        (("--threshold", "80"), "between 0 and 1"),
        (("--pass-mark", "60%", "--expert-weight", "3"), "Name one with --from"),
        (("--pass-mark", "60%", "--skills", "other.csv"), "Use the same ids"),
    ],
)
def test_bad_usage_names_the_mend_and_writes_nothing(cli, results, tmp_path, options, message):
    (tmp_path / "other.csv").write_text("question,adding\nX1,1\n")
    run = cli(*FIT, *options)
    assert (run.code, message in run.err) == (2, True)
    assert not (tmp_path / "network.yaml").exists()


@pytest.mark.parametrize(
    ("shape", "labels", "message"),
    [
        ((6, 9), None, "to 14 more"),
        ((30, 2), None, "at least 3 questions"),
        ((30, 9), np.ones(30), "3 of each"),
    ],
)
def test_too_little_data_is_refused_with_how_much_is_needed(cli, tmp_path, shape, labels, message):
    write_sheet(tmp_path / "results.csv", answers(*shape)[0], labels)
    run = cli(*FIT, *(("--pass-mark", "60%") if labels is None else ()))
    assert (run.code, message in run.err) == (2, True)


def test_an_existing_file_is_kept(cli, results, tmp_path):
    (tmp_path / "network.yaml").write_text("mine")
    assert cli(*FIT, "--pass-mark", "60%").code == 2
    assert (tmp_path / "network.yaml").read_text() == "mine"
