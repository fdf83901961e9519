import math
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cat_cli.studies.intervals import falls_short, mean, share, wilson


def test_wilson_matches_newcombes_worked_examples():
    assert astuple(wilson(81 / 263, 263))[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert astuple(wilson(0, 20))[1:] == pytest.approx((0, 0.1611), abs=5e-5)


def test_perfect_agreement_on_22_candidates_keeps_a_width():
    assert astuple(share([50] * 22, [50] * 22)) == pytest.approx((1, 0.8513, 1), abs=5e-5)


@given(st.lists(st.booleans(), min_size=1, max_size=40), st.integers(2, 100))
def test_repeating_orders_never_narrows_an_interval(hits, orders):
    once = share(hits, [1] * len(hits))
    repeated = share(np.multiply(hits, orders), [orders] * len(hits))
    assert astuple(repeated) == pytest.approx(astuple(once))
    assert 0 <= once.low <= once.value <= once.high <= 1


def test_a_share_of_nothing_is_unknown():
    assert share([0, 0], [0, 0]) is None


def test_shares_cover_the_truth_when_orders_are_correlated():
    generator = np.random.default_rng(0)
    hits = generator.binomial(50, generator.beta(0.9, 0.1, (500, 22)))
    intervals = [share(cohort, [50] * 22) for cohort in hits]
    assert np.mean([one.low <= 0.9 <= one.high for one in intervals]) >= 0.95


@pytest.mark.parametrize(("n", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (22, 2.080), (1001, 1.962)])
def test_a_mean_uses_students_t(n, t):
    values = 100 + np.arange(n) % 3
    estimate = mean(values, 1000)
    assert (estimate.high - estimate.value) * math.sqrt(n) / values.std(ddof=1) == pytest.approx(t, abs=1e-3)


def test_one_candidate_says_nothing_about_the_mean():
    assert astuple(mean([12], 63)) == (12, 0, 63)


@given(st.integers(0, 300), st.integers(0, 12), st.sampled_from([0.5, 0.9, 0.99, 0.999, 1.0]))
def test_falling_short_is_an_exact_binomial_test(hits, misses, promised):
    n = hits + misses
    tail = sum(math.comb(n, k) * promised**k * (1 - promised) ** (n - k) for k in range(hits + 1))
    assert falls_short(hits, n, promised) == (tail < 0.025)
