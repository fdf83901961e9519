import itertools

import numpy as np
import pytest

import cat_cli
from cat_cli.engine import expected
from cat_cli.files.network_yaml import dump_network
from cat_cli.studies import shorten as shortening
from tests.engine.networks import any_network, tree_network
from tests.engine.oracle import Oracle

EXACT = 1e-9


@pytest.fixture
def exam(tmp_path):
    path = tmp_path / "exam.yaml"
    path.write_text(dump_network(tree_network(np.random.default_rng(2), 10)))
    return path


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("listed", [18, 0])
@pytest.mark.parametrize("size", [2, 5])
def test_expected_sdp_matches_enumeration_by_every_method(seed, listed, size, monkeypatch):
    monkeypatch.setattr(expected, "MAX_LISTED", listed)
    monkeypatch.setattr(expected, "_MAX_SAMPLES", 5000)
    rng = np.random.default_rng(seed)
    network = (
        any_network(rng, 9, mark=seed % 3 == 1, certainties=seed > 4) if seed % 3 else tree_network(rng, 9)
    )
    oracle = Oracle(network)
    answers = (*oracle.possible_answers(rng, asked=1)[:2], *[-1] * 7)
    chosen = rng.permutation(range(2, 9))[:size].tolist()
    given = {"Q0": answers[0], "Q1": answers[1]}
    sdp = cat_cli.explain(network, given, expected_sdp=[f"Q{at}" for at in chosen]).expected_sdp
    assert sdp.low - EXACT <= oracle.expected(oracle.sdp, answers, chosen) <= sdp.high + EXACT
    assert sdp.method == "exact" or not listed


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("listed", "loss"), [(18, EXACT), (0, 0.02)])
def test_a_short_paper_is_the_best_set_or_near_it_when_searched(seed, listed, loss, monkeypatch):
    monkeypatch.setattr(shortening, "MAX_LISTED", listed)
    network = tree_network(np.random.default_rng(seed), 9, mark=seed % 2 == 1)
    oracle = Oracle(network)
    worth = {
        paper: oracle.expected(oracle.sdp, (-1,) * 9, paper) for paper in itertools.combinations(range(9), 4)
    }
    paper = cat_cli.shorten(network, 4)
    truth = worth[tuple(sorted(network.question_index[name] for name in paper.questions))]
    assert truth >= max(worth.values()) - loss
    assert paper.expected_sdp.value == pytest.approx(truth, abs=EXACT)


def test_marking_a_short_paper_predicts_the_full_exam(cli, exam, tmp_path):
    paper = cli("shorten", exam, "--questions", 5, "-o", "marks.csv", "--json").json
    network = cat_cli.load_network(exam)
    cohort = cat_cli.simulate(network, 4000, seed=1)
    marks = cohort.marks[:, [network.question_index[name] for name in paper["questions"]]]
    with (tmp_path / "marks.csv").open("a") as sheet:
        sheet.writelines(f"c{at},{','.join(map(str, row))}\n" for at, row in enumerate(marks))
    short = cli("evaluate", exam, "marks.csv", "--blank", "unasked", "--json").json["candidates"]
    full = cat_cli.evaluate(network, cohort).to_json()["candidates"]
    agreement = np.mean([a["verdict"] == b["full_verdict"] for a, b in zip(short, full, strict=True)])
    assert agreement == pytest.approx(paper["expected_sdp"]["value"], abs=0.02)


def test_explain_has_no_next_question_at_the_end(cli, exam):
    found = cli("explain", exam, "--answers", ", ".join(f"Q{at} = 1" for at in range(10)), "--json").json
    assert (found["next"], found["questions"], found["verdict"], found["sdp"]["low"]) == (None, [], "pass", 1)


def test_explain_prints_its_choice_first(cli, exam):
    lines = cli("explain", exam).out.splitlines()
    assert lines[2].split()[0] == cli("explain", exam, "--json").json["next"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("explain", "--answers", "q1=1"), "no question q1. Use an id from its file, such as Q1"),
        (("explain", "--answers", "Q1=2"), "cannot read Q1=2"),
        (("explain", "--answers", "Q1=1,Q1=0"), "Q1 is given twice"),
        (("explain", "--answers", "Q1=1", "--expected-sdp", "Q1"), "Q1 is already answered"),
        (("explain", "--select", "best"), "no rule 'best'"),
        (("shorten", "--questions", "11"), "Ask for 1 to 10"),
    ],
)
def test_bad_arguments_are_refused(cli, exam, arguments, message):
    run = cli(*arguments, exam)
    assert (run.code, run.out) == (2, "")
    assert message in run.err
