import numpy as np
import pytest

from cat_cli.exam.step import Exam
from cat_cli.model.settings import RULES
from cat_cli.rules.selectors import SELECTORS
from cat_cli.studies.replay import replay
from cat_cli.studies.simulate import simulate
from tests.engine.networks import any_network, tree_network
from tests.engine.oracle import Oracle
from tests.rules.walking import expected_length, optimal_length, sit, with_settings

TIE = 1e-9
KEYS = {
    "sdp-gain": [Oracle.sdp_gain, Oracle.information_gain],
    "information-gain": [Oracle.information_gain],
    "margin": [Oracle.margin, Oracle.information_gain],
}


def test_help_and_the_table_name_the_same_rules():
    assert tuple(SELECTORS) == RULES


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rule", KEYS)
def test_each_step_follows_the_definitions(seed, rule):
    rng = np.random.default_rng(seed)
    network = with_settings(
        any_network(rng, mark=seed % 2 == 1, certainties=seed % 3 == 0), select=rule, min_questions=2
    )
    oracle = Oracle(network)
    sheet = oracle.possible_sheet(rng)
    answers, expected = [-1] * 8, []
    while len(expected) < 2 or oracle.sdp(tuple(answers)) < 0.99 - TIE:
        among = [at for at in range(8) if answers[at] < 0]
        for key in KEYS[rule]:
            scores = {at: key(oracle, tuple(answers), at) for at in among}
            among = [at for at in among if scores[at] >= max(scores.values()) - TIE]
        expected.append(among[0])
        answers[among[0]] = sheet[among[0]]
    assert sit(network, sheet)[0] == expected


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("threshold", "shortest"), [(0.9, 0), (0.99, 3)])
def test_lookahead_is_optimal_on_a_small_bank(seed, threshold, shortest):
    rng = np.random.default_rng(seed)
    network = any_network(rng, 6, mark=True, certainties=True) if seed % 2 else tree_network(rng, 6, 2)
    network = with_settings(network, select="lookahead", sdp_threshold=threshold, min_questions=shortest)
    oracle = Oracle(network)
    assert expected_length(network, oracle) == pytest.approx(optimal_length(oracle, threshold, shortest))


@pytest.mark.parametrize("mark", [False, True])
def test_lookahead_asks_fewest_on_a_bank_too_large_to_plan(mark):
    network = tree_network(np.random.default_rng(13), 13, 3, mark=mark)
    oracle = Oracle(network)
    lengths = {
        rule: expected_length(with_settings(network, select=rule, min_questions=0), oracle)
        for rule in ("lookahead", "sdp-gain", "information-gain")
    }
    assert min(lengths, key=lengths.get) == "lookahead"


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("kind", ["tree", "mark", "sampled"])
def test_a_replay_asks_what_a_live_exam_asks(rule, kind):
    rng = np.random.default_rng(3)
    network = (
        any_network(rng, 18, n_nodes=3) if kind == "sampled" else tree_network(rng, 22, mark=kind == "mark")
    )
    network = with_settings(network, select=rule, min_questions=3, choose_among=2)
    marks, thresholds = simulate(network, 4, seed=1).marks, [0.9, 0.99]
    walks = replay(network, marks, range(4), thresholds=thresholds)
    for row, sheet in enumerate(marks):
        for level, threshold in enumerate(thresholds):
            asked, state = sit(with_settings(network, sdp_threshold=threshold), sheet, seed=row)
            assert (len(asked), state.stop[0]) == (walks.lengths[row, level], walks.stops[row, level])
            assert state.beliefs.posterior[0] == pytest.approx(walks.final_posteriors[row, level], abs=TIE)
        assert asked == walks.questions[walks.path(row, len(asked))].tolist()


def test_random_order_is_uniform_and_fixed_by_the_seed():
    exam = Exam(with_settings(tree_network(np.random.default_rng(0), 10), select="random"))
    firsts = exam.start(range(5000)).choose()
    assert np.bincount(firsts) == pytest.approx([500] * 10, abs=90)
    assert exam.start([17]).choose()[0] == firsts[17]


def test_the_maximum_length_ends_an_exam_unsettled():
    network = with_settings(tree_network(np.random.default_rng(0), 30), max_questions=2)
    asked, state = sit(network, [1] * 30)
    assert (len(asked), state.stop[0], state.settled[0]) == (2, "max_questions", False)


def test_a_replay_asks_only_what_was_answered():
    network = tree_network(np.random.default_rng(0), 30)
    marks = np.full((2, 30), -1, dtype=np.int8)
    marks[0, [4, 9]] = 1
    walks = replay(network, marks, [0, 1])
    assert sorted(walks.questions[walks.path(0, 2)]) == [4, 9]
    assert walks.lengths[:, 0].tolist() == [2, 0]
    assert walks.stops[:, 0].tolist() == ["exhausted", "exhausted"]
