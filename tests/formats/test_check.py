from pathlib import Path

import pytest

from cat_cli.api.check import check
from tests.formats.samples import BANK, NETWORK, edited, write_pair


def warnings_of(folder, network=NETWORK, bank=BANK):
    return [(each.line, each.problem) for each in check(*write_pair(folder, network, bank)).warnings]


def test_sound_files_say_so(cli):
    run = cli("check", *write_pair(Path()))
    assert (run.code, run.out, run.err) == (0, "No faults, no warnings.\n", "")


def test_json_comes_with_status_2(cli):
    run = cli("check", *write_pair(Path(), bank=edited(BANK, "answer: B", "answer: E")), "--json")
    assert (run.code, run.json["ok"], run.json["warnings"]) == (2, False, [])
    assert run.json["faults"] == [
        {
            "file": "bank.yaml",
            "line": 7,
            "problem": "the answer 'E' of question 'Q1' is not among its choices",
            "mend": "Give one of A, B, or a list of them in brackets",
        }
    ]


@pytest.mark.parametrize(
    "command",
    [
        "take-exam network.yaml bank.yaml",
        "evaluate network.yaml sheet.csv",
        "compare-criteria network.yaml --simulate 5",
        "simulate network.yaml --candidates 5 -o out.csv",
    ],
)
def test_other_commands_refuse_the_same_faults(cli, command):
    network, _ = write_pair(Path(), edited(NETWORK, "[0.4, 0.6]", "[0.4, 0.7]") + "exam: {required: [Q9]}\n")
    Path("sheet.csv").write_text("id,Q1,Q2,Q3\na,1,0,1\n", encoding="utf-8")
    run = cli(*command.split())
    faults = check(network).faults
    assert (run.code, len(faults)) == (2, 2)
    assert all(str(fault) in run.err for fault in faults)


def test_a_missing_file_is_a_fault(cli):
    run = cli("check", "none.yaml", "--json")
    assert (run.code, run.json["faults"][0]["line"]) == (2, None)


def test_warnings_leave_the_status_at_0(cli):
    network, _ = write_pair(Path(), edited(NETWORK, "threshold: 0.8", "threshold: 0.999"))
    run = cli("check", network)
    assert run.code == 0
    assert run.out.startswith("warning: network.yaml, line 3: a sheet with every answer right fails")


def test_names_are_printed_as_text(cli):
    network, _ = write_pair(Path(), edited(NETWORK, "[unable, able]", '["[red]\\e[2J", fine]'))
    assert "Its states are [red]\\x1b[2J, fine" in cli("check", network).out


def test_an_all_wrong_sheet_that_passes(tmp_path):
    ((line, problem),) = warnings_of(tmp_path, edited(NETWORK, "threshold: 0.8", "threshold: 0.01"))
    assert line == 3
    assert "every answer wrong passes" in problem


def test_an_impossible_sheet(tmp_path):
    ((_, problem),) = warnings_of(tmp_path, edited(NETWORK, "[0.2, 0.9]", "[0, 0]").replace("0.8", "0.6"))
    assert "every answer right impossible" in problem


def test_states_listed_highest_first_name_the_compact_questions(tmp_path):
    network = edited(NETWORK, "[0.6, 0.3, 0.1]\n      - [0.1, 0.2, 0.7]", "[0, 0, 1]\n      - [1, 0, 0]")
    lowering = [(line, problem) for line, problem in warnings_of(tmp_path, network) if "lowers" in problem]
    # Pr(right) is 1 / (1 + e^1.5) when able, and 1 / (1 + e^-2.5) when not.
    assert lowering == [
        (24, "a right answer to question 'Q3' lowers the chance of passing, from 0.6 to 0.2285")
    ]


@pytest.mark.parametrize(
    ("keys", "choices", "shuffle", "warned"),
    [
        ("AAAA", "A: w, B: x, C: y, D: z", False, True),
        ("BBBBBACD", "A: w, B: x, C: y, D: z", False, True),
        ("BBBBACDA", "A: w, B: x, C: y, D: z", False, False),
        ("AAAA", "A: w, B: x, C: y, D: z", True, False),
        ("DDDD", "A: w, B: x, C: y, D: All of the above", True, True),
        ("AAAAB", "A: True, B: False", True, True),
        ("AAABB", "A: True, B: False", False, False),
    ],
)
def test_one_letter_holding_most_keys(tmp_path, keys, choices, shuffle, warned):
    bank = f"shuffle: {shuffle}\nquestions:\n"
    bank += "".join(
        f"- {{id: Q{at}, text: x, choices: {{{choices}}}, answer: {k}}}\n" for at, k in enumerate(keys)
    )
    assert ["is the key to" in problem for _, problem in warnings_of(tmp_path, bank=bank)] == [True] * warned


def test_a_choice_offered_twice(tmp_path):
    found = warnings_of(tmp_path, bank=edited(BANK, "A: three", "A: four"))
    assert found == [(6, "question 'Q1' offers 'four' more than once")]


@pytest.mark.parametrize(("name", "lines"), [("Four_2.png", [8]), ("three.png", []), ("figure4.png", [])])
def test_a_picture_named_after_its_answer(tmp_path, name, lines):
    (tmp_path / name).touch()
    bank = edited(BANK, "answer: B", f"answer: B\n    image: {name}")
    assert [line for line, _ in warnings_of(tmp_path, bank=bank)] == lines


def test_other_peoples_networks_are_clean(shared):
    for name in ("aced", "tiny_mark", "tree63", "tree500"):
        findings = check(shared / "networks" / f"{name}.yaml")
        assert findings.faults + findings.warnings == ()
