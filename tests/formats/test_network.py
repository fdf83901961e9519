import dataclasses
import math
from fractions import Fraction

import pytest

from cat_cli.api.load import load_network
from cat_cli.errors import InputError
from cat_cli.files.network_yaml import dump_network, parse_network
from cat_cli.model.network import NodeDecision, parse_pass_mark
from cat_cli.model.settings import Settings
from tests.formats.samples import NETWORK, edited, faults_of

DECISION = "  node: D\n  pass_states: [able]\n  threshold: 0.8\n"


def exam(block):
    return "nodes:", f"exam: {{{block}}}\nnodes:"


def test_every_form_gives_its_table():
    network = parse_network(NETWORK, "n")
    assert network.decision == NodeDecision("D", ("able",), 0.8)
    assert network.settings == Settings()
    assert network.node("S").table.tolist() == [[0.6, 0.3, 0.1], [0.1, 0.2, 0.7]]
    first, second, third = network.questions
    assert (first.correct.tolist(), first.points, first.topic) == ([0.2, 0.9], 2, "Sums")
    assert second.correct.tolist() == [[0.25, 0.25], [0.25, 0.25], [0.25, 0.9]]
    assert third.correct == pytest.approx([1 / (1 + math.exp(-x)) for x in (-1.5, 0.5, 2.5)])


def test_the_last_parent_changes_fastest():
    text = edited(NETWORK, "guess: 0.25, slip: 0.1", "correct: [0, 0.1, 0.2, 0.3, 0.4, 1]")
    assert parse_network(text, "n").questions[1].correct.tolist() == [[0, 0.1], [0.2, 0.3], [0.4, 1]]


def test_a_node_has_the_questions_of_those_below_it():
    network = parse_network(NETWORK, "n")
    assert (network.questions_under("D"), network.questions_under("S")) == ([0, 1, 2], [1, 2])


def test_levels_replace_the_even_steps():
    text = edited(NETWORK, "fair, strong]", "fair, strong]\n    levels: [-0.25, 0, 3]")
    assert parse_network(text, "n").questions[2].correct[0] == pytest.approx(0.5)


@pytest.mark.parametrize("third", [0.333, 0.3336666])
def test_a_row_within_a_thousandth_is_normalised(third):
    text = edited(NETWORK, "[0.6, 0.3, 0.1]", str([third] * 3))
    assert parse_network(text, "n").node("S").table[0] == pytest.approx([1 / 3] * 3, abs=1e-15)


def test_names_stay_as_typed():
    text = NETWORK.replace("unable", "No").replace("[able]", "[null]").replace(" able", " null")
    text = text.replace("Q1", "010").replace("Q2", "1.10").replace("Q3", "12:30")
    network = parse_network(text, "n")
    assert network.node("D").states == ("No", "null")
    assert network.ids == ("010", "1.10", "12:30")


def test_anchors_and_merges_work():
    text = edited(NETWORK, "Q2: {", "Q2: &easy {")
    text += "  Q4: *easy\n  Q5: {guess: 0.5, <<: *easy}\n  Q6: {<<: [{slip: 0.3}, *easy]}\n"
    forms = [(question.form.guess, question.form.slip) for question in parse_network(text, "n").questions[3:]]
    assert forms == [(0.25, 0.1), (0.5, 0.1), (0.25, 0.3)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pass_states: [able]", "pass_states: able"),
        ("points: 2", "points: 2.0"),
        ("[0.2, 0.9]", "[.2, 9e-1]"),
        ("[0.2, 0.9]", "['0.2', !!float 0.9]"),
        ("prior: [0.4, 0.6]", "prior: [0.4, 0.6]\n    parents: []"),
        ("prior: [0.4, 0.6]", "table: [[0.4, 0.6]]"),
        ("format: 1\n", "\ufeff---\n"),
        ("nodes:", "exam:\nnodes:"),
        ("[2]}\n", "[2]}\n---\n"),
        exam("max_questions: null"),
    ],
)
def test_other_spellings_mean_the_same(old, new):
    same = parse_network(edited(NETWORK, old, new), "n")
    assert dump_network(same) == dump_network(parse_network(NETWORK, "n"))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format: 1", "format: 2\nnovelty: 1", 1, "Install a newer"),
        ("format: 1", "format: one", 1, "whole number"),
        ("name: Small", "name: Small\nname: Again", 3, "first on line 2"),
        ("  Q3:", "  Q2:", 24, "'Q2' is repeated"),
        ("threshold:", "treshold:", 6, "Did you mean 'threshold'?"),
        ("threshold: 0.8", "threshold: 80", 6, "at most 1"),
        ("threshold: 0.8", "threshold: 0,8", 6, "decimal point"),
        ("  threshold: 0.8\n", "", 3, "has no 'threshold'"),
        ("node: D", "node: d", 4, "Did you mean 'D'?"),
        ("[able]", "[ready]", 5, "Its states are unable, able"),
        ("[able]", "[able, unable]", 5, "every state"),
        ("[able]", "[]", 5, "no state"),
        ("threshold: 0.8", "pass_mark: 60%", 6, "pass_mark alone"),
        (DECISION, "  pass_mark: 60\n", 4, "Write 60%"),
        ("[weak, fair, strong]", "[weak, weak, strong]", 9, "'weak' is repeated"),
        ("[weak, fair, strong]", "[weak]", 9, "fewer than two"),
        ("fair, strong]", "fair, strong]\n    levels: [1, 2]", 10, "2 values, expected 3"),
        ("[D]\n    table", "[E]\n    table", 10, "unknown parent, 'E'"),
        ("[D]\n    table", "[D, D]\n    table", 10, "'D' is repeated"),
        ("prior: [0.4, 0.6]", "parents: [D]\n    table: [[1, 0], [0, 1]]", 16, "cycle, D -> D"),
        ("prior: [0.4, 0.6]", "parents: [S]\n    table: [[1, 0], [0, 1], [0, 1]]", 10, "S -> D -> S"),
        ("      - [0.1, 0.2, 0.7]\n", "", 11, "1 row, expected 2"),
        ("[0.1, 0.2, 0.7]", "[0.3, 0.7]", 13, "2 values, expected 3"),
        ("[0.1, 0.2, 0.7]", "[0.1, 0.2, 0.702]", 13, "adds up to 1.002"),
        ("[0.1, 0.2, 0.7]", "0.1", 11, "not a list of rows"),
        ("    prior: [0.4, 0.6]\n", "", 14, "has no 'prior'"),
        ("    table:", "    prior:", 11, "'prior' as well as parents"),
        ("[0.2, 0.9]", "[0.2, 1.2]", 20, "1.2, not a probability"),
        ("[0.2, 0.9]", "[-0.2, 0.9]", 20, "not a probability"),
        ("[0.2, 0.9]", "[.nan, 0.9]", 20, "not a number"),
        ("[0.2, 0.9]", "[1e999, 0.9]", 20, "not a number"),
        ("[0.2, 0.9]", "[true, 0.9]", 20, "not a number"),
        ("[0.2, 0.9]", "[0,2, 0,9]", 20, "not a comma"),
        ("[0.2, 0.9]", "[0.2, 0.9, 0.9]", 20, "3 values, expected 2"),
        ("correct:", "corect:", 20, "Did you mean 'correct'?"),
        ("points: 2", "points: 1.5", 21, "from 1 to 1,000"),
        ("points: 2", "points: 0", 21, "from 1 to 1,000"),
        ("[S, D]", "[S, Q1]", 23, "Questions have no children"),
        (", slip: 0.1", "", 23, "'guess' and 'slip'"),
        ("slopes: [2]", "slopes: [2, 1]", 24, "one for each parent"),
        ("slopes: [2]", "slopes: [1e308]", 24, "between"),
        (*exam("required: [Q9]"), 7, "no such question"),
        (*exam("min_per_skill: {S: 3}"), 7, "at most 2"),
        (*exam("min_per_topic: {Sets: 1}"), 7, "studies never see"),
        (*exam("required: [Q1, Q2], never_together: [[Q1, Q2]]"), 7, "no exam"),
        (*exam("trial: [Q1]"), 7, "in the bank only"),
        (*exam("trial: [T], trial_per_exam: 2"), 7, "trial lists 1"),
        (*exam("select: best"), 7, "Use one of sdp-gain"),
        (*exam("min_questions: 3, max_questions: 2"), 7, "above max_questions"),
        (*exam("never_together: [Q1, Q2]"), 7, "[[Q1, Q2]"),
        (*exam("sdp-threshold: 0.9"), 7, "Did you mean 'sdp_threshold'?"),
        ("  threshold", "\tthreshold", 6, "not tabs"),
        ("[0.4, 0.6]", "[0.4, 0.6", 16, "Close the bracket"),
        ("name: Small", "name: Part 1: sums", 2, "quotes"),
        ("name: Small", "name: 'Small", 2, "Close the quote"),
        ("name: Small", 'name: "C:\\data"', 2, "backslash"),
        ("name: Small", "name: Sm\x1ball", 2, "control character"),
        ("name: Small", "name: !!python/name:os.getcwd x", 2, "tag"),
        ("[0.2, 0.9]", "!!python/tuple [0.2, 0.9]", 20, "tag"),
        ("name: Small", "name: &loop [*loop]", 2, "no finished anchor"),
        ("[2]}\n", "[2]}\n---\nname: more\n", 26, "second document"),
    ],
)
def test_one_slip_is_one_fault_with_its_line_and_mend(old, new, line, words):
    (fault,) = faults_of(parse_network, edited(NETWORK, old, new), "n.yaml")
    assert (fault.file, fault.line) == ("n.yaml", line)
    assert words in str(fault)


def test_every_setting_is_read_and_written():
    block = (
        "select: margin, sdp_threshold: 0.9, min_questions: 1, max_questions: 2, seed: 7, choose_among: 2,"
        " time_limit_minutes: 1.5, required: [Q1], min_per_skill: {S: 1}, min_per_topic: {Sums: 1},"
        " never_together: [[Q2, Q3]], trial: [T1, T2], trial_per_exam: 1"
    )
    network = parse_network(edited(NETWORK, *exam(block)), "n")
    for name, default in dataclasses.asdict(Settings()).items():
        assert getattr(network.settings, name) != default
    assert network.settings.never_together == (("Q2", "Q3"),)
    assert network.settings.min_per_topic == {"Sums": 1}
    assert parse_network(dump_network(network), "n").settings == network.settings


@pytest.mark.parametrize(
    ("text", "total", "needed"),
    [
        ("60%", 63, 38),
        ("60 %", 5, 3),
        ("0.6", 5, 3),
        ("55%", 100, 55),  # 0.55 * 100 is above 55 in floating point.
        ("62,5%", 8, 5),
        ("38/63", 63, 38),
        ("100%", 7, 7),
    ],
)
def test_pass_marks_are_exact(text, total, needed):
    mark = parse_pass_mark(text)
    assert mark.needed(total) == needed
    assert parse_pass_mark(str(mark)) == mark


@pytest.mark.parametrize("text", ["60", "1", "0", "0%", "101%", "-5%", "", "%", "3/0", "7/5", "nan", "1e9%"])
def test_unclear_pass_marks_are_refused(text):
    with pytest.raises(InputError, match="pass mark"):
        parse_pass_mark(text)


def test_a_pass_mark_is_written_as_it_is_said():
    network = parse_network(edited(NETWORK, DECISION, "  pass_mark: 0.6\n"), "n")
    assert network.decision.share == Fraction(3, 5)
    assert "pass_mark: 60%\n" in dump_network(network)


def test_other_peoples_networks_load(shared):
    sizes = {path.stem: len(load_network(path).ids) for path in (shared / "networks").glob("*.yaml")}
    assert sizes.items() >= {"aced": 63, "tie": 3, "tiny_mark": 4, "tree500": 500}.items()
