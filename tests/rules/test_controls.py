import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cat_cli.errors import InputError
from cat_cli.exam.step import Exam
from cat_cli.model.settings import RULES
from cat_cli.rules.controls import control_problems
from cat_cli.studies.shorten import shorten
from tests.engine.networks import tree_network
from tests.rules.walking import sit, with_settings

BASE = tree_network(np.random.default_rng(0), 9, n_skills=3)
BASE = replace(BASE, questions=tuple(replace(q, topic=f"T{at % 2}") for at, q in enumerate(BASE.questions)))
ids = st.sampled_from(BASE.ids)
controls = st.fixed_dictionaries(
    {
        "required": st.lists(ids, max_size=2).map(tuple),
        "min_per_skill": st.dictionaries(st.sampled_from(["S0", "S1", "S2"]), st.integers(1, 2)),
        "min_per_topic": st.dictionaries(st.sampled_from(["T0", "T1"]), st.integers(1, 3)),
        "never_together": st.lists(st.lists(ids, min_size=2, max_size=3, unique=True).map(tuple), max_size=4),
        "min_questions": st.integers(0, 5),
        "max_questions": st.integers(5, 9),
        "choose_among": st.integers(1, 3),
        "select": st.sampled_from(RULES),
    }
)


def keeps(rules, paper):
    questions = [BASE.questions[at] for at in paper]
    names = {question.id for question in questions}
    return (
        rules["min_questions"] <= len(paper) <= rules["max_questions"]
        and names >= set(rules["required"])
        and all(len(names & set(group)) <= 1 for group in rules["never_together"])
        and all(sum(q.parents == (s,) for q in questions) >= n for s, n in rules["min_per_skill"].items())
        and all(sum(q.topic == t for q in questions) >= n for t, n in rules["min_per_topic"].items())
    )


@settings(max_examples=300)
@given(controls, st.lists(st.integers(0, 1), min_size=9, max_size=9), st.integers(0, 99))
def test_rules_are_refused_exactly_when_no_exam_can_keep_them_and_kept_otherwise(rules, sheet, seed):
    network = with_settings(BASE, **rules)
    papers = (paper for size in range(10) for paper in itertools.combinations(range(9), size))
    possible = any(keeps(rules, paper) for paper in papers)
    assert possible == (not control_problems(network))
    if possible:
        assert keeps(rules, sit(network, sheet, seed)[0])


@pytest.mark.parametrize("size", [12, 30])
def test_a_short_paper_keeps_the_rules(size):
    network = tree_network(np.random.default_rng(1), size, n_skills=3)
    first, second = shorten(network, 4).questions[:2]
    rules = {"required": ("Q0",), "min_per_skill": {"S2": 2}, "never_together": ((first, second),)}
    paper = shorten(with_settings(network, **rules), 4).questions
    assert "Q0" in paper
    assert not {first, second} <= set(paper)
    assert sum(int(name[1:]) % 3 == 2 for name in paper) >= 2


def test_exposure_control_spreads_the_opening_over_the_best_questions():
    firsts = Exam(with_settings(BASE, choose_among=3)).start(range(900)).choose()
    assert Exam(BASE).start([0]).choose()[0] in firsts
    assert np.unique(firsts, return_counts=True)[1] == pytest.approx([300] * 3, abs=60)


def test_an_unknown_name_gets_the_nearest_one():
    with pytest.raises(InputError, match=r"required names Q11.*nearest is Q1"):
        Exam(with_settings(BASE, required=("Q11",)))
