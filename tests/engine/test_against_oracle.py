import numpy as np
import pytest

from cat_cli.engine import gains, spectrum
from cat_cli.engine.engine import Engine
from tests.engine.networks import any_network, tree_network
from tests.engine.oracle import Oracle

EXACT = 1e-9


def assert_exact(beliefs, oracle):
    unasked = beliefs.answers < 0
    sdp, (gain, _) = beliefs.sdp(), gains.sdp_gain(beliefs, unasked)
    information, margin = gains.information_gain(beliefs), gains.margin(beliefs)
    for row, answers in enumerate(map(tuple, beliefs.answers.tolist())):
        assert beliefs.posterior[row] == pytest.approx(oracle.posterior(answers), abs=EXACT)
        assert beliefs.log_likelihood[row] == pytest.approx(np.log(oracle.mass(answers)), abs=EXACT)
        assert sdp[row].method == "exact"
        assert sdp[row].value == pytest.approx(oracle.sdp(answers), abs=EXACT)
        for question in np.flatnonzero(unasked[row]):
            assert gain[row, question] == pytest.approx(oracle.sdp_gain(answers, question), abs=EXACT)
            expected = oracle.information_gain(answers, question)
            assert information[row, question] == pytest.approx(expected, abs=EXACT)
            assert margin[row, question] == pytest.approx(oracle.margin(answers, question), abs=EXACT)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("mark", [False, True])
@pytest.mark.parametrize("certainties", [False, True])
def test_any_small_network_is_exact(seed, mark, certainties):
    rng = np.random.default_rng(seed)
    network = any_network(rng, mark=mark, certainties=certainties)
    oracle = Oracle(network)
    answers = np.array([oracle.possible_answers(rng, asked) for asked in (0, 0.3, 0.3, 0.7, 1)])
    assert_exact(Engine(network).beliefs(answers), oracle)


@pytest.mark.parametrize("seed", range(20))
def test_small_trees_are_exact_wherever_the_decision_is(seed):
    rng = np.random.default_rng(seed)
    network = tree_network(rng, 14, n_skills=seed % 8, anywhere=True)
    oracle = Oracle(network)
    assert_exact(
        Engine(network).beliefs(np.array([oracle.possible_answers(rng, a) for a in (0, 0.4)])), oracle
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_pass_mark_stays_exact_step_by_step_in_many_bands(seed, monkeypatch):
    monkeypatch.setattr(spectrum, "_BAND_CELLS", 20)
    monkeypatch.setattr(spectrum, "_KEPT_CELLS", 200)
    rng = np.random.default_rng(seed)
    network = any_network(rng, mark=True, certainties=seed % 2 == 1)
    oracle = Oracle(network)
    sheets = np.array([oracle.possible_sheet(rng) for _ in range(3)])
    orders = np.array([rng.permutation(8) for _ in sheets])
    beliefs = Engine(network).beliefs(np.full(sheets.shape, -1))
    for step, questions in enumerate(orders.T):
        beliefs = beliefs.after(questions, sheets[np.arange(3), questions] == 1)
        if step != 3:  # A step that nobody looks at must not break the next.
            assert_exact(beliefs, oracle)


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize("kind", ["tree", "any"])
def test_every_interval_holds_the_true_sdp_and_gains_are_near(seed, kind):
    rng = np.random.default_rng(seed)
    if kind == "tree":
        network = tree_network(rng, 18, n_skills=seed % 5, anywhere=True)
    else:
        network = any_network(rng, 17, certainties=seed % 2 == 1, n_nodes=3)
    oracle = Oracle(network)
    answers = (*oracle.possible_answers(rng, asked=1)[:1], *[-1] * (len(network.questions) - 1))
    beliefs, truth = Engine(network).beliefs(np.array([answers])), oracle.sdp(answers)
    for sdp in (beliefs.sdp(np.array([[0.0]]))[0], beliefs.sdp(np.array([[truth]]))[0], beliefs.sdp()[0]):
        assert sdp.low - EXACT <= truth <= sdp.high + EXACT
        assert sdp.low <= sdp.value <= sdp.high
        assert sdp.method != "sampled" or sdp.value < 1
    assert sdp.high - sdp.low <= (0.0002 if kind == "tree" else 0.01)
    forecast = beliefs.forecast()
    for question in range(1, len(answers)):
        right = tuple(1 if at == question else answer for at, answer in enumerate(answers))
        joint = oracle.final[oracle._where(right)].sum() / oracle.mass(answers)
        allowed = 3 * forecast.error[0] + (EXACT if kind == "tree" else 0.002)
        assert forecast.right_and_passing[0, question] == pytest.approx(joint, abs=allowed)
