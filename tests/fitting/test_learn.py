"""What `fit` learns from simulated cohorts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from cat_cli.api.fit import fit
from cat_cli.engine.cost import step_work
from cat_cli.engine.engine import Engine
from cat_cli.files.network_yaml import dump_network, parse_network
from cat_cli.fitting import inputs, shape
from cat_cli.fitting.layout import group_skills, links
from cat_cli.model.network import GuessSlip, Network, Node, Question, parse_pass_mark
from cat_cli.model.settings import Settings
from cat_cli.studies.intervals import falls_short
from tests.fitting.exams import answers, sheet, skill_map
from tests.fitting.real import real_exam, replayed, rows_of


def quick(marks, mark="50%", **options):
    return fit(sheet(marks), pass_mark=mark, check=False, **options)


def chances(network):
    return Engine(network).beliefs(np.full((1, len(network.ids)), -1, dtype=np.int8)).right[0]


def test_the_number_of_skills_comes_from_the_data():
    assert quick(answers(400, 24)[0]).contrasts == 0
    two = quick(answers(400, 24, skills=2, apart=1.2)[0])
    sides = np.sign([question.form.slopes[1] for question in two.network.questions])
    assert two.contrasts >= 1
    assert (sides[::2] == sides[0]).all()
    assert (sides[1::2] == -sides[0]).all()


@pytest.mark.parametrize("seed", range(6))
def test_no_skill_is_found_that_has_no_bearing_on_the_answers(seed):
    result = quick(answers(200, 8, seed=seed)[0])
    slopes = np.array([question.form.slopes for question in result.network.questions])
    assert np.abs(slopes).max(axis=0).min() > 0.1


@pytest.mark.parametrize("size", [22, 300])
def test_the_promise_holds_on_new_candidates(size):
    cohort = sheet(answers(size + 500, 40, skills=3, apart=0.6)[0])
    network = fit(rows_of(cohort, slice(size)), pass_mark="50%", check=False).network
    lengths, agrees = replayed(network, rows_of(cohort, slice(size, None)), [0.95, 0.99])
    assert not falls_short(int(agrees[:, 0].sum()), 500, 0.95)
    assert not falls_short(int(agrees[:, 1].sum()), 500, 0.99)
    assert lengths[:, 1].mean() < 20


def test_a_cohort_that_all_passed_does_not_make_everyone_pass():
    marks = (np.random.default_rng(0).random((30, 60)) < 0.93).astype(np.int8)
    lengths, agrees = replayed(quick(marks).network, sheet(np.zeros((1, 60))), [0.99])
    assert agrees.all()
    assert lengths.max() < 30


def test_unasked_answers_are_missing_and_not_wrong():
    marks, difficulty, _ = answers(1_500, 20)
    sparse = np.where(np.random.default_rng(0).random(marks.shape) < 0.7, -1, marks)
    result = fit(sheet(sparse), pass_mark="50%")
    assert chances(result.network) == pytest.approx(marks.mean(axis=0), abs=0.09)
    assert result.check.rows == ()
    assert "answered every question, and 0 of" in result.check.skipped
    assert np.corrcoef(chances(result.network), difficulty)[0, 1] < -0.95


def test_questions_with_alike_or_no_answers_get_sane_numbers():
    marks = answers(22, 15)[0]
    marks[:, 0], marks[:, 1], marks[:, 2] = 1, 0, -1
    result = quick(marks)
    everyone, nobody, unasked = chances(result.network)[:3]
    assert 0.8 < everyone < 0.995
    assert 0.005 < nobody < 0.2
    assert 0.3 < unasked < 0.7
    assert [(suspect.id, suspect.kind) for suspect in result.suspects] == [
        ("Q1", "useless"),
        ("Q2", "mis-keyed"),
    ]
    assert any("Q3" in note for note in result.notes)


@settings(max_examples=6)
@given(arrays(np.int8, (20, 4), elements=st.integers(0, 1)), st.sampled_from(["1%", "60%", "100%"]))
def test_any_sheet_gives_a_file_that_loads(marks, mark):
    result = quick(marks, mark)
    network = parse_network(dump_network(result.network), "fitted")
    assert result.converged
    assert network.ids == result.network.ids
    assert all(0 < question.correct.min() <= question.correct.max() < 1 for question in network.questions)


@pytest.mark.parametrize("unasked", [0.0, 0.2])
def test_mis_keyed_and_useless_questions_are_named(unasked):
    marks = answers(400, 20)[0]
    marks[:, 4], marks[:, 9] = 1 - marks[:, 4], np.random.default_rng(2).integers(2, size=400)
    marks[np.random.default_rng(3).random(marks.shape) < unasked] = -1
    suspects = quick(marks).suspects
    assert [suspect.id for suspect in suspects] == ["Q5", "Q10"]
    assert suspects[0].kind == "mis-keyed"
    assert abs(suspects[1].correlation) < 3 / np.sqrt(320)  # Three standard errors.


def test_the_questions_that_run_against_the_rest_of_a_real_exam_are_named(shared):
    exam = real_exam("german_placement")
    marks = exam.marks.astype(float)
    against = {
        name
        for name, column in zip(exam.questions, marks.T, strict=True)
        if np.corrcoef(column, marks.sum(axis=1) - column)[0, 1] < 0
    }
    suspects = fit(exam, pass_mark="50%", check=False).suspects
    assert len(against) == 14
    assert against == {suspect.id for suspect in suspects if suspect.kind == "mis-keyed"}


def test_named_skills_tell_a_candidates_strengths_apart():
    network = quick(answers(400, 24, skills=2, apart=1.0)[0], skills=skill_map(24, 2)).network
    skills = Engine(network).beliefs(np.array([[1, 0] * 12], dtype=np.int8)).node_marginals()
    assert network.node("S0").parents == ("Ability",)
    assert skills["S0"][0, -1] > 0.7
    assert skills["S1"][0, 0] > 0.7


def test_a_skill_may_have_the_name_of_a_node_of_ours():
    network = quick(answers(30, 6)[0], skills={"q1": ["Ability"], "Q2": ["Ability"]}).network
    assert network.node("Ability").parents == ("Ability_",)
    assert network.questions_under("Ability") == [0, 1]


def test_too_many_skills_are_thinned_out_and_it_says_so(monkeypatch):
    monkeypatch.setattr(shape, "STEP_WORK", 1.2e6)
    needs = {f"Q{at + 1}": (f"S{at % 10}", f"S{(at + 3) % 10}") for at in range(20)}
    result = quick(answers(30, 20)[0], skills=needs)
    assert step_work(result.network) <= 1.2e6
    assert 1 < len(result.network.nodes) < 11
    assert any("got no node" in note for note in result.notes)


@given(st.lists(st.lists(st.integers(0, 11), max_size=4, unique=True), min_size=1), st.sampled_from([3, 27]))
def test_blocks_hold_every_question_once_and_only_links_that_were_asked_for(needs, largest):
    blocks = group_skills(needs, 3, largest)
    assert sorted(at for block in blocks for at in block.questions) == list(range(len(needs)))
    assert links(blocks) >= sum(map(bool, needs))
    for block in blocks:
        assert 3 ** len(block.skills) <= largest
        for at, needed in zip(block.questions, block.needs, strict=True):
            assert set(np.array(block.skills)[needed]) <= set(needs[at])


def test_a_competent_column_gives_a_decision_node():
    marks, _, levels = answers(600, 20)
    labels = (levels[:, 0] > 0.3).astype(np.int8)
    known = np.where(np.arange(300) % 3, labels[:300], -1).astype(np.int8)
    network = fit(sheet(marks[:300], competent=known), check=False).network
    assert (network.decision.node, network.decision.threshold) == ("Competence", 0.5)
    assert (Engine(network).beliefs(marks[300:]).passing == labels[300:]).mean() > 0.85


def test_the_check_counts_each_complete_candidate_once():
    marks = answers(120, 20)[0]
    marks[:10, 0] = -1
    check = fit(sheet(marks), pass_mark="50%", jobs=1).check
    assert (check.candidates, [row.sdp_threshold for row in check.rows]) == (110, [0.95, 0.99])
    for row in check.rows:
        assert row.agreement == (110 - row.false_passes - row.false_fails) / 110
        assert row.low < row.agreement <= row.high
    assert 10 <= check.rows[0].mean_questions < check.rows[1].mean_questions < 20
    assert "leaves out 10 candidates" in check.notes[0]
    assert "too few to confirm" in check.notes[1]


def test_the_check_reports_a_network_that_breaks_the_promise():
    cohort, form = sheet(answers(300, 20)[0]), GuessSlip(0.02, 0.02)
    skill = Node("Skill", ("low", "high"), (), np.array([0.5, 0.5]))
    questions = tuple(Question(name, ("Skill",), form.table([skill]), form=form) for name in cohort.questions)
    too_sure = Network("", parse_pass_mark("50%"), (skill,), questions, Settings(min_questions=0))
    check = fit(cohort, start=too_sure, expert_weight=1e9, jobs=1).check
    assert not check.rows[1].kept
    assert "not kept at SDP 0.99" in check.notes[-1]


def test_a_very_large_cohort_is_sampled_and_it_says_so(monkeypatch):
    monkeypatch.setattr(inputs, "MAX_FITTED_PER_QUESTION", 50)
    result = quick(answers(200, 5)[0])
    assert result.candidates == 50
    assert "50 of 200 candidates" in result.notes[0]
