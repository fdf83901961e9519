import re
from itertools import combinations, starmap
from pathlib import Path

import pytest

from cat_cli.api.load import load_exam, load_network
from cat_cli.files.network_yaml import parse_network
from cat_cli.model import limits
from tests.formats.samples import NETWORK, faults_of, write_pair

HEAD = "decision: {pass_mark: 50%}\nnodes:\n"
PAIR = "  Q{0}_{1}: {{parents: [S{0}, S{1}], guess: 0.2, slip: 0.1}}\n"


def roots(count):
    return "".join(f"  S{at}: {{states: [a, b], prior: [0.5, 0.5]}}\n" for at in range(count))


def questions(count, parents):
    form = f"{{parents: [{', '.join(f'S{at}' for at in range(parents))}], guess: 0.2, slip: 0.1}}"
    return f"questions:\n  Q0: &q {form}\n" + "".join(f"  Q{at}: *q\n" for at in range(1, count))


def tower(template):
    rows = (f"a{at + 1}: &a{at + 1} " + template % ", ".join([f"*a{at}"] * 9) for at in range(12))
    return "a0: &a0 {x: y}\n" + "\n".join(rows)


TOO_MUCH = {
    "aliases": (tower("[%s]"), "values"),
    "merges": (tower("{<<: [%s]}"), "values"),
    "aliased text": (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]", "values"),
    "brackets": ("[" * 200_000, "levels"),
    "dashes": ("- " * 200_000, "levels"),
    "questions": (HEAD + roots(1) + questions(limits.MAX_QUESTIONS + 1, 1), "10,000"),
    "nodes": (HEAD + roots(limits.MAX_NODES + 1) + questions(1, 1), "1,000"),
    "one table": (HEAD + roots(70) + questions(1, 70), "cells"),
    "tangle": (
        HEAD + roots(30) + "questions:\n" + "".join(starmap(PAIR.format, combinations(range(30), 2))),
        "tangled",
    ),
    "pass mark": (
        HEAD + roots(10) + questions(3000, 10).replace("{parents", "{points: 1000, parents"),
        "pass mark",
    ),
    "all tables": (HEAD + roots(16) + questions(200, 16), "together"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_past_a_limit_is_one_clear_fault(name):
    text, words = TOO_MUCH[name]
    (fault,) = faults_of(parse_network, text, "n")
    assert "limit of" in fault.problem
    assert words in fault.problem


def test_a_huge_file_is_refused_unparsed(tmp_path):
    path = tmp_path / "huge.yaml"
    with path.open("wb") as stream:
        stream.truncate((limits.MAX_YAML_MEGABYTES << 20) + 1)
    (fault,) = faults_of(load_network, path)
    assert f"{limits.MAX_YAML_MEGABYTES} MB" in fault.problem


def test_endless_faults_are_counted():
    faults = faults_of(parse_network, NETWORK + "".join(f"key{at}: 1\n" for at in range(1200)), "n")
    assert len(faults) == limits.MAX_FAULTS + 1
    assert faults[-1].problem == "200 more faults not listed"


def test_5000_questions_on_a_chain_of_500_skills_load(tmp_path):
    link = "  S{}: {{states: [a, b], parents: [S{}], table: [[0.9, 0.1], [0.1, 0.9]]}}\n"
    network = HEAD + "".join(link.format(at, at - 1) for at in range(499, 0, -1)) + roots(1) + "questions:\n"
    network += "".join(f"  Q{at}: {{parents: [S{at % 500}], correct: [0.2, 0.9]}}\n" for at in range(5000))
    bank = "questions:\n" + "".join(f"- {{id: Q{at}, text: Say it, number: {at}}}\n" for at in range(5000))
    loaded, items = load_exam(*write_pair(tmp_path, network, bank))
    assert (len(loaded.nodes), len(loaded.questions), len(items.items)) == (500, 5000, 5000)


def test_the_page_gives_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", page)
    of_fitting = "MAX_FITTED_"  # On the page about fitting.
    names = [name for name in vars(limits) if name.startswith("MAX_") and not name.startswith(of_fitting)]
    assert sorted(rows) == sorted((f"{getattr(limits, name):,}", name) for name in names)


@pytest.mark.parametrize("control", ["required: [T]", "never_together: [[T, Q0]]"])
def test_a_trial_question_cannot_be_in_a_control(control):
    text = f"exam: {{trial: [T], {control}}}\n" + HEAD + roots(1) + questions(2, 1)
    (fault,) = faults_of(parse_network, text, "n")
    assert "names T" in fault.problem
