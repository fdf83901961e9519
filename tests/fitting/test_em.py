"""The E steps against enumeration, and EM against known maxima."""

import itertools
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cat_cli.api.fit import fit
from cat_cli.fitting import batches, expert
from cat_cli.fitting.counts import Counter
from cat_cli.fitting.em import climb
from cat_cli.fitting.export import Paper, export, rounded_rows
from cat_cli.fitting.graded import Graded
from cat_cli.fitting.graded_em import em_step, predict
from cat_cli.fitting.layout import Layout, group_skills
from cat_cli.fitting.samples import Sample
from cat_cli.model.network import GuessSlip, Logistic, Network, Node, NodeDecision, PassMark, Question
from cat_cli.studies.simulate import simulate
from tests.fitting.exams import answers, sheet
from tests.fitting.real import MAXIMA, plain_start, real_exam

HALF = PassMark(Fraction(1, 2))


def enumerated(network, row):
    """Every joint state of the nodes, as a dict, with its probability together with the answers."""
    for states in itertools.product(*(range(len(node.states)) for node in network.nodes)):
        state, chance = dict(zip((node.name for node in network.nodes), states, strict=True)), 1.0
        for node in network.nodes:
            chance *= node.table[tuple(state[name] for name in (*node.parents, node.name))]
        for question, mark in zip(network.questions, row, strict=True):
            right = question.correct[tuple(state[name] for name in question.parents)]
            chance *= {1: right, 0: 1 - right, -1: 1.0}[mark]
        yield state, chance


def random_network(rng):
    nodes = []
    for at in range(4):
        parents = [nodes[parent] for parent in rng.permutation(at)[: rng.integers(3)]]
        size = int(rng.integers(2, 4))
        table = rng.dirichlet(np.ones(size), [len(parent.states) for parent in parents])
        nodes.append(Node(f"N{at}", tuple("abc"[:size]), tuple(parent.name for parent in parents), table))
    questions = []
    for at in range(6):
        parents = [nodes[parent] for parent in rng.permutation(4)[: rng.integers(3)]]
        correct = rng.uniform(0.1, 0.9, [len(parent.states) for parent in parents])
        questions.append(Question(f"Q{at + 1}", tuple(parent.name for parent in parents), correct))
    return Network("random", HALF, tuple(nodes), tuple(questions))


def three_forms(guess=0.2, slip=0.1, slope=1.5, high=0.9, prior=0.6):
    skill = Node("Skill", ("low", "high"), (), np.array([1 - prior, prior]))
    forms = [GuessSlip(guess, slip), Logistic(0.3, (slope,))] * 3
    questions = [
        Question(f"Q{at}", ("Skill",), form.table([skill]), form=form) for at, form in enumerate(forms)
    ]
    questions.append(Question("Table", ("Skill",), np.array([0.3, high]), points=2, topic="Tools"))
    return Network("Forms", NodeDecision("Skill", ("high",), 0.8), (skill,), tuple(questions))


@pytest.mark.parametrize("seed", range(8))
def test_expected_counts_match_enumeration(seed):
    rng = np.random.default_rng(seed)
    network, marks = random_network(rng), rng.integers(-1, 2, (5, 6)).astype(np.int8)
    nodes = [np.zeros_like(node.table) for node in network.nodes]
    questions, total = [np.zeros((*question.correct.shape, 2)) for question in network.questions], 0.0
    for row in marks.tolist():
        states = list(enumerated(network, row))
        likelihood = sum(chance for _, chance in states)
        total += np.log(likelihood)
        for state, chance in states:
            for node, table in zip(network.nodes, nodes, strict=True):
                table[tuple(state[name] for name in (*node.parents, node.name))] += chance / likelihood
            for question, table, mark in zip(network.questions, questions, row, strict=True):
                table[(*(state[name] for name in question.parents), mark)] += (
                    (mark >= 0) * chance / likelihood
                )
    counts = Counter(network, marks).count(network)
    assert counts.log_likelihood == pytest.approx(total)
    for found, expected in zip(counts.nodes + counts.questions, nodes + questions, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-10)


@pytest.mark.parametrize("sparse", [False, True])
def test_a_graded_model_and_its_network_give_the_same_likelihood(sparse, monkeypatch):
    if sparse:
        monkeypatch.setattr(batches, "_SPARSE_FROM", 0)
        monkeypatch.setattr(batches, "_SPARSE_BELOW", 2.0)
    rng, needs = np.random.default_rng(1), [[0], [1, 0], [], [2], [1], [2]]
    marks = rng.integers(-1, 2, (40, 6)).astype(np.int8)
    layout = Layout(np.array([-1.5, 0.0, 0.5, 2.0]), group_skills(needs, 3, 81))
    model = Graded.first_guess(layout, marks).with_contrast(rng)
    pieces = batches.batches_of(marks, model.layout)
    model = em_step(model, pieces, learn_prior=True)[0]
    model = replace(model, doubt=0 * model.doubt)  # Without doubt, the curves are exactly logistic.
    paper = Paper(sheet(marks).questions, np.ones(6, dtype=np.int64), needs, ("A", "B", "C"))
    network = Network("", HALF, *export(model, paper, model.ability))
    expected = [np.log(sum(chance for _, chance in enumerated(network, row))) for row in marks[:4].tolist()]
    np.testing.assert_allclose(predict(model, pieces)[0][:4], expected, atol=5e-3)  # The file is rounded.
    assert network.questions[1].parents == ("Ability", "Contrast1", "A", "B")


@pytest.mark.parametrize("weight", [0, 10])
def test_em_never_loses_ground(weight):
    marks = simulate(three_forms(), 300, 0).marks
    trace = expert._climb(three_forms(0.4, 0.3, 0.4, 0.6), marks, weight, False, 1e-9).trace
    assert trace[-1] > trace[0] + 50
    assert np.diff(trace).min() >= -1e-7


def test_running_out_of_steps_is_not_convergence():
    marks = answers(100, 10)[0]
    model = Graded.first_guess(Layout(np.linspace(-3, 3, 7), group_skills([[]] * 10, 2, 2)), marks)
    pieces = batches.batches_of(marks, model.layout)
    result = climb(lambda now: em_step(now, pieces, learn_prior=True), model, tolerance=0.0, max_steps=9)
    assert (result.converged, result.steps) == (False, 9)


def test_refining_recovers_the_numbers_and_keeps_the_forms():
    truth = replace(simulate(three_forms(), 8_000, 0), competent=None)
    result = fit(truth, start=three_forms(0.35, 0.3, 0.5, 0.6, 0.4), expert_weight=0, check=False)
    first, second, *_, table = result.network.questions
    assert result.converged
    assert (first.form.guess, first.form.slip) == pytest.approx((0.2, 0.1), abs=0.03)
    assert (second.form.intercept, *second.form.slopes) == pytest.approx((0.3, 1.5), abs=0.12)
    assert (table.form, table.points, table.topic) == (None, 2, "Tools")
    assert table.correct == pytest.approx([0.3, 0.9], abs=0.03)
    assert result.network.nodes[0].table[1] == pytest.approx(0.6, abs=0.03)
    assert (result.network.name, result.network.decision) == ("Forms", three_forms().decision)


def test_the_experts_weight_runs_from_nothing_to_everything():
    responses, start = simulate(three_forms(), 200, 0), three_forms(guess=0.45)
    guesses = [
        fit(responses, start=start, expert_weight=weight, check=False).network.questions[0].form.guess
        for weight in (0, 100, 1e9)
    ]
    assert guesses[0] < 0.3 < guesses[1] < guesses[2] == pytest.approx(0.45)


def test_judgements_are_evidence_about_the_decision_node():
    labels = np.repeat([1, 0], [90, 10]).astype(np.int8)
    cohort = Sample(np.full((100, 7), -1, dtype=np.int8), labels)
    network = expert.refine(three_forms(), cohort, 0.0).network
    assert network.nodes[0].table[1] == pytest.approx(0.9, abs=0.01)
    assert network.questions[0].form == GuessSlip(0.2, 0.1)  # Nobody answered it.


def test_answers_that_the_expert_called_impossible_are_learned_from():
    responses = simulate(three_forms(), 500, 0)
    network = fit(responses, start=three_forms(guess=0.0, slip=0.0), check=False).network
    assert network.questions[0].form.guess == pytest.approx(0.2, abs=0.08)


@given(st.lists(st.sampled_from([0.0, 1e-12, 1e-5, 1 / 3, 1.0, 7.0]), min_size=2, max_size=30).filter(any))
def test_rounded_rows_add_up_and_keep_what_is_possible(weights):
    row = np.array(weights) / sum(weights)
    rounded = rounded_rows(row)
    assert rounded.sum() == pytest.approx(1, abs=1e-9)
    assert ((rounded > 0) == (row > 0)).all()
    assert rounded == pytest.approx(row, abs=1e-3)


@pytest.mark.parametrize(("exam", "model", "maximum"), MAXIMA)
def test_published_maxima_are_reached(shared, exam, model, maximum):
    result = fit(real_exam(exam), start=plain_start(exam, model), expert_weight=0, check=False)
    assert result.log_likelihood == pytest.approx(maximum, abs=0.1)


def test_refining_names_only_points_that_really_differ():
    skill = Node("S", ("no", "yes"), (), np.array([0.5, 0.5]))
    questions = tuple(Question(f"Q{at}", ("S",), np.array([0.2, 0.8]), points=2) for at in range(1, 5))
    results = sheet([[1, 0, 1], [0, 1, 1]], points=(2, 3, 2))  # Q4 has no column, and so no points.
    notes = fit(results, start=Network("", HALF, (skill,), questions), check=False).notes
    (about_points,) = (note for note in notes if "points" in note)
    assert "Q2" in about_points
    assert "Q4" not in about_points
