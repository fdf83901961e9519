import gc
import json
import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pyagrum
import pytest

from cat_cli.engine import gains
from cat_cli.engine.cache import Cache
from cat_cli.engine.cost import cost_problem
from cat_cli.engine.engine import Engine
from cat_cli.engine.sampling import mean_interval
from cat_cli.engine.spectrum import Band
from cat_cli.errors import ImpossibleAnswerError
from cat_cli.model.network import Network, Node, NodeDecision, PassMark, Question
from tests.engine.networks import any_network, tree_network
from tests.engine.peers import pyagrum_network

EXACT = 1e-9
SKILL = Node("D", ("no", "yes"), (), np.array([0.5, 0.5]))
DECISION = NodeDecision("D", ("yes",), 0.8)


def alike(count, correct=(0.2, 0.8), decision=DECISION):
    questions = tuple(Question(f"Q{at}", ("D",), np.array(correct)) for at in range(count))
    return Network("alike", decision, (SKILL,), questions)


def at_least(right, count, chance):
    chance = Fraction(chance)
    terms = (math.comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(right, count + 1))
    return float(sum(terms))


def test_every_shared_case_holds(shared, cli):
    for line in (shared / "networks/expected.jsonl").read_text().splitlines():
        case = json.loads(line)
        answers = ",".join(f"{name}={int(mark)}" for name, mark in case["answers"].items())
        found = cli("explain", shared / "networks" / case["network"], "--answers", answers, "--json").json
        assert found["posterior"] == pytest.approx(case["posterior"], abs=EXACT)
        low, high = found["sdp"]["low"], found["sdp"]["high"]
        assert low - EXACT <= case["sdp_high"]
        assert high + EXACT >= case["sdp_low"]
        widest = {"tree63.yaml": 0.0002, "tree500.yaml": 0.002, "aced.yaml": 0.01}
        assert high - low <= (0 if "questions" in case else widest[case["network"]])
        by_id = {question["id"]: question for question in found["questions"]}
        for name, expected in case.get("questions", {}).items():
            assert {key: by_id[name][key] for key in expected} == pytest.approx(expected, abs=EXACT)


@pytest.mark.parametrize("seed", range(10))
def test_posteriors_match_pyagrum(seed):
    rng = np.random.default_rng(seed)
    network = any_network(rng, 30, n_nodes=12)
    answers = rng.integers(-1, 2, size=30)
    inference = pyagrum.LazyPropagation(pyagrum_network(network))
    inference.setEvidence(
        {name: int(mark) for name, mark in zip(network.ids, answers, strict=True) if mark >= 0}
    )
    for name, marginal in Engine(network).beliefs(answers[None]).node_marginals().items():
        assert marginal[0] == pytest.approx(inference.posterior(name).toarray(), abs=EXACT)


def test_a_posterior_exactly_at_the_threshold_passes_however_long_the_exam():
    # One more right than wrong gives exactly 0.8.
    sdp = Engine(alike(61, (0.2, 0.8))).beliefs(np.array([[1, 0] * 5 + [-1] * 51])).sdp()[0]
    passing = (at_least(26, 51, "0.2") + at_least(26, 51, "0.8")) / 2
    assert (sdp.method, sdp.value) == ("exact", pytest.approx(1 - passing, abs=1e-12))


def test_a_pass_mark_is_exact_with_hundreds_of_questions():
    beliefs = Engine(alike(900, (0.5, 0.625), PassMark(Fraction(3, 5)))).beliefs(np.full((1, 900), -1))
    assert beliefs.posterior[0] == pytest.approx(
        (at_least(540, 900, 0.5) + at_least(540, 900, 0.625)) / 2, abs=1e-12
    )
    after_right = (0.5 * at_least(539, 899, 0.5) + 0.625 * at_least(539, 899, 0.625)) / 1.125
    assert beliefs.posterior_by_answer[1, 0] == pytest.approx(after_right, abs=1e-12)


def test_a_pass_mark_matches_a_plain_recursion_on_a_large_tree():
    network = tree_network(np.random.default_rng(0), 120, n_skills=40, mark=True)

    def points(name):
        """Each of the skill's states' distribution of the points below it."""
        parts = [np.stack([1 - q.correct, q.correct], 1) for q in network.questions if q.parents == (name,)]
        parts += [node.table @ points(node.name) for node in network.nodes if node.parents == (name,)]
        total = np.ones((2, 1))
        for part in parts:
            total = np.array([np.convolve(a, b) for a, b in zip(total, part, strict=True)])
        return total

    expected = (network.nodes[0].table @ points("D"))[72:].sum()
    assert Engine(network).beliefs(np.full((1, 120), -1)).posterior[0] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("kind", ["tree", "mark", "sampled"])
@pytest.mark.parametrize("unasked", [10, 2500])
def test_five_thousand_questions_do_not_underflow(kind, unasked):
    network = alike(5000, decision=PassMark(Fraction(1, 2)) if kind == "mark" else DECISION)
    if kind == "sampled":
        network = replace(network, nodes=(SKILL, Node("Other", ("a", "b", "c"), (), np.full(3, 1 / 3))))
    answers = np.array([[1, 0] * (2500 - unasked // 2) + [-1] * unasked])
    beliefs = Engine(network).beliefs(answers)
    sdp = beliefs.sdp(np.array([[0.99]]))[0]
    needed = unasked // 2 + (kind != "mark")
    final = 0.5 if unasked > 10 else (at_least(needed, 10, "0.2") + at_least(needed, 10, "0.8")) / 2
    assert beliefs.posterior[0] == pytest.approx(final if kind == "mark" else 0.5, abs=EXACT)
    assert sdp.low - EXACT <= (final if beliefs.passing[0] else 1 - final) <= sdp.high + EXACT
    assert np.isfinite(gains.sdp_gain(beliefs, answers < 0)[0]).all()


def test_an_impossible_answer_is_named():
    engine = Engine(alike(4, (0.0, 1.0)))
    with pytest.raises(ImpossibleAnswerError, match="a wrong answer to Q2 impossible") as caught:
        engine.beliefs(np.array([[1, 1, 1, 1], [1, -1, 0, 1]]))
    assert caught.value.row == 1
    with pytest.raises(ImpossibleAnswerError, match="a right answer to Q0 impossible"):
        engine.beliefs(np.array([[-1, -1, -1, 0]])).after(np.array([0]), np.array([True]))


def test_a_tangled_network_is_refused_before_any_work():
    nodes = tuple(replace(SKILL, name=f"S{at}") for at in range(40))
    pairs = [(a.name, b.name) for at, a in enumerate(nodes) for b in nodes[:at]]
    questions = tuple(Question(f"Q{at}", pair, np.full((2, 2), 0.5)) for at, pair in enumerate(pairs))
    assert "too tangled" in cost_problem(Network("knot", PassMark(Fraction(1, 2)), nodes, questions))[0]


@pytest.mark.parametrize("chance", [0.002, 0.1, 0.5])
def test_sampled_intervals_miss_no_more_often_than_stated(chance):
    count, missed = 200, 0.0
    for hits in range(count + 1):
        low, high = mean_interval(hits / count, count, risk=0.001)
        missed += (
            (not low <= chance <= high)
            * math.comb(count, hits)
            * chance**hits
            * (1 - chance) ** (count - hits)
        )
    assert missed <= 0.001


@pytest.mark.parametrize("unasked", [260, 120, 60, 25, 3])
def test_every_gain_under_a_pass_mark_matches_a_plain_recursion_on_a_long_exam(unasked):
    rng = np.random.default_rng(unasked)
    correct = np.sort(rng.random((260, 2)) ** 0.7)
    correct[:3] = [[0, 1], [0.5, 0.5], [0.5, 1]]
    points, sheet = rng.integers(1, 3, 260), rng.random(260) < correct[:, 1]
    questions = tuple(Question(f"Q{at}", ("D",), correct[at], int(points[at])) for at in range(260))
    network = Network("long", PassMark(Fraction(int(points @ sheet), int(points.sum()))), (SKILL,), questions)
    answers = np.where(np.arange(260) < unasked, -1, sheet)

    def passing(marks):
        total = np.array([[0.5], [0.5]])
        for chance, worth, mark in zip(correct[:, :, None], points, marks, strict=True):
            wrong, right = (np.pad(total, [(0, 0), ends]) for ends in ((0, worth), (worth, 0)))
            total = wrong * (1 - chance) * (mark != 1) + right * chance * (mark != 0)
        return total[:, points @ sheet :].sum() / total.sum()

    after = Engine(network).beliefs(answers[None]).posterior_by_answer[1, 0]
    for question in range(min(unasked, 5)):
        expected = passing(np.where(np.arange(260) == question, 1, answers))
        assert after[question] == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("mark", [False, True])
def test_an_engines_caches_go_when_it_does(mark):
    """Studies make an engine for each rule, and the collector comes too seldom to bound their memory."""

    def alive():
        return sum(type(each) in (Cache, Band) for each in gc.get_objects())

    network = tree_network(np.random.default_rng(0), 30, mark=mark)
    gc.collect()
    gc.disable()
    try:
        before, engine = alive(), Engine(network)
        engine.beliefs(np.full((1, 30), -1)).forecast()
        assert alive() > before
        del engine
        assert alive() == before
    finally:
        gc.enable()


@pytest.mark.parametrize("count", [25, 50, 100])
@pytest.mark.parametrize("threshold", [0.5, 0.8, 0.93])
def test_bounds_hold_where_long_runs_of_questions_reveal_their_skills(count, threshold):
    """Alike questions matter only by how many are right, so every such pair of counts can be listed."""
    edge, correct = np.array([[0.8, 0.2], [0.25, 0.75]]), {"A": (0.2, 0.85), "B": (0.3, 0.9)}
    nodes = (SKILL, *(Node(name, ("no", "yes"), ("D",), edge) for name in correct))
    questions = tuple(
        Question(f"{name}{at}", (name,), np.array(correct[name])) for name in correct for at in range(count)
    )
    network = Network("long", NodeDecision("D", ("yes",), threshold), nodes, questions)
    first, second = (
        edge @ [[math.comb(count, k) * p**k * (1 - p) ** (count - k) for k in range(count + 1)] for p in pair]
        for pair in correct.values()
    )
    joint = first[:, :, None] * second[:, None, :] / 2
    final = joint.sum(axis=0)[joint[1] >= (threshold - EXACT) * joint.sum(axis=0)].sum()
    expected = final if threshold == 0.5 else 1 - final
    beliefs = Engine(network).beliefs(np.full((1, 2 * count), -1))
    for watched in (0.0, expected):  # The first look, and the last.
        sdp = beliefs.sdp(np.array([[watched]]))[0]
        assert sdp.low - EXACT <= expected <= sdp.high + EXACT
        assert count < 100 or sdp.high - sdp.low < 1e-4
    assert beliefs.forecast().passing[0] == pytest.approx(final, abs=beliefs.forecast().error[0] * 2 + EXACT)
