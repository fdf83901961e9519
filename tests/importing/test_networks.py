import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from cat_cli.api.import_network import import_network
from cat_cli.api.load import load_network
from cat_cli.errors import InputError
from cat_cli.model.network import NodeDecision

FILES = Path(__file__).parent / "files"


def need_reader(kind):
    if kind in ("bif", "net") and not find_spec("pyagrum"):
        pytest.skip("needs the networks extra")


@pytest.fixture
def edited(tmp_path):
    """Import one of our files, after replacing each old text with the new."""

    def run(kind, changes=None, **options):
        need_reader(kind)
        text = (FILES / f"network.{kind}").read_text(encoding="utf-8")
        for old, new in (changes or {}).items():
            assert old in text
            text = text.replace(old, new)
        (tmp_path / f"n.{kind}").write_text(text, encoding="utf-8")
        return import_network(tmp_path / f"n.{kind}", tmp_path / "n.yaml", force=True, **options)

    return run


@pytest.mark.parametrize("kind", ["dne", "bif", "net", "xmlbif", "xdsl"])
def test_every_format_gives_the_same_network(edited, tmp_path, kind):
    edited(kind, {"Rope": "Cordage", "\n": "\r\n"})
    network = load_network(tmp_path / "n.yaml")
    assert network.decision == NodeDecision("Skill", ("high",), 0.8)
    assert network.node("Skill").table.tolist() == [0.4, 0.6]
    assert network.node("Cordage").table == pytest.approx(
        np.array([[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]]), abs=1e-15
    )
    (question,) = network.questions
    assert (question.id, question.parents) == ("Q1", ("Skill", "Cordage"))
    assert question.correct.tolist() == [[0.1, 0.2, 0.3], [0.6, 0.7, 0.8]]


@pytest.mark.parametrize("kind", ["dne", "bif", "net", "xmlbif", "xdsl"])
def test_accented_states_stay_whole(edited, kind):
    network = edited(kind, {"high": "élevé"}, pass_states=["élevé"]).network
    assert network.node("Skill").states == ("low", "élevé")


def test_early_bif(edited):
    changes = {
        "{ }": '{ // A remark.\n property "at = (1; 2)"; }',
        "{wrong, right}": '{ "<5" "right" }',
        "(Rope | Skill)": '( "Rope" "Skill" )',
        "(low) 0.7, 0.2, 0.1; (high) 0.1, 0.3, 0.6": "table .7 0.1 0.2 0.3 1e-1 0.6",
    }
    assert edited("bif", changes).network.node("Rope").table[1].tolist() == pytest.approx([0.1, 0.3, 0.6])


def test_a_bif_table_has_the_last_parent_changing_fastest(edited):
    text = (FILES / "network.bif").read_text(encoding="utf-8")
    table = "table 0.9, 0.8, 0.7, 0.4, 0.3, 0.2, 0.1, 0.2, 0.3, 0.6, 0.7, 0.8; }"
    (question,) = edited("bif", {text[text.index("(low, a)") :]: table}).network.questions
    assert question.correct.tolist() == [[0.1, 0.2, 0.3], [0.6, 0.7, 0.8]]


@pytest.mark.parametrize("kind", ["bif", "bifxml", "net"])
@pytest.mark.parametrize("seed", range(3))
def test_random_networks_keep_every_probability(tmp_path, kind, seed):
    pyagrum = pytest.importorskip("pyagrum")
    pyagrum.initRandom(seed + 1)
    theirs = pyagrum.fastBN("A[3]->B[2]->C[4]->Q[2]<-A->C;B->Q")
    pyagrum.saveBN(theirs, str(tmp_path / f"n.{kind}"))
    ours = import_network(tmp_path / f"n.{kind}", pass_mark="50%", right_states=["1"]).network
    (question,) = ours.questions
    tables = [(node.name, (*node.parents, node.name), node.table, {}) for node in ours.nodes]
    for name, axes, table, fixed in [*tables, ("Q", question.parents, question.correct, {"Q": 1})]:
        for cell in np.ndindex(table.shape):
            assert table[cell] == pytest.approx(
                theirs.cpt(name)[dict(zip(axes, cell, strict=True)) | fixed], abs=2e-6
            )


def test_netica_nodes_of_other_shapes(edited):
    more = """
    node Title1 { kind = CONSTANT; discrete = FALSE; };
    node Band { discrete = FALSE; levels = (0, 1, INFINITY); parents = (Skill); functable = (#0, #1); };
    node Q2 { states = (Partial, Correct, Wrong); parents = (Band); functable = (Partial, Correct);
      evidence = Wrong; };
    NodeSet Seen"""
    imported = edited("dne", {"NodeSet Seen": more})
    assert imported.network.name == 'Sailing, "level" one'
    assert imported.network.node("Band").states == ("0 to 1", "1 to INFINITY")
    assert imported.network.questions[1].correct.tolist() == [0, 1]
    assert imported.notes[:2] == (
        "Constants and titles were left out: Title1.",
        "Findings saved in the file were not applied: Q2.",
    )
    assert "Every other state counts as wrong in Q2." in imported.notes


MANY = [f"P{n}" for n in range(40)]
TANGLE = "".join(
    f"variable {p} {{ type discrete [2] {{a, b}}; }} probability ({p}) {{ table 0.5, 0.5; }}" for p in MANY
)


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        ("dne", {"kind = NATURE": "kind = DECISION"}, "line 6: 'Skill' is a node of kind decision"),
        ("dne", {"probs = (0.4, 0.6);": ""}, "'Skill' has no table"),
        ("dne", {"(0.4, 0.6);": "(*, *);"}, "'Skill' has no table"),
        ("dne", {"(0.4, 0.6);": "(nan, 1);"}, "'Skill' has no table"),
        ("dne", {"(0.4, 0.6);": "(-0.4, 1.4);"}, "'Skill' has a negative"),
        ("dne", {"(0.4, 0.6);": "(0.4, 0.5, 0.1);"}, "'Skill' has 3 cells, expected 2"),
        ("dne", {"0.2, 0.8);": "0.3, 0.8);"}, "row 6 of 'Q1' adds up to 1.1"),
        ("dne", {"(Skill, Rope)": "(Skill, Nope)"}, "'Q1' has the parent 'Nope'"),
        ("dne", {"(); probs = (0.4, 0.6)": "(Rope); probs = (1, 0, 1, 0, 1, 0)"}, "Which node decides"),
        ("dne", {"node Rope": "node Skill"}, "'Skill' is empty or is used twice"),
        ("dne", {"(Q1);};\n};": "(Q1"}, "cut short"),
        ("bif", {"probability (Skill) { table 0.4, 0.6; }": ""}, "'Skill' has no table"),
        ("bif", {"(low, b) 0.8, 0.2;": ""}, "'Q1' has a row that is missing"),
        ("bif", {"(low) 0.7,": "(low) 0, 0.7,"}, "line 6: .* Rope"),
        (
            "bif",
            {"Q1 | Skill": f"Q1 | {', '.join(MANY)}, Skill", "{ }": "{ }" + TANGLE},
            "'Q1' is past the limit",
        ),
        ("net", {"  node Q1": "  utility Cost { }\n  node Q1"}, "line 5: 'Cost' is a node of kind utility"),
        ("net", {"discrete node": "continuous node"}, "'Skill' is a node of kind continuous"),
        ("net", {"data = (4 6);": ""}, "'Skill' has no table"),
        ("net", {"(4 6)": "(4)"}, "line 6: .* Skill"),
        ("xmlbif", {'nature"><NAME>Rope': 'decision"><NAME>Rope'}, "'Rope' is a node of kind decision"),
        ("xmlbif", {"0.4 0.6</": "0,4 0,6</"}, "'Skill' has no table"),
        ("xdsl", {"</nodes>": '<noisymax id="Q2"/></nodes>'}, "'Q2' is a node of kind noisy-MAX"),
        ("xdsl", {"<genie ": '<genie app="aGrUM 3.3.1" '}, "written by aGrUM"),
        ("xdsl", {"smile": "frown"}, "not a network in a format we read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_held_is_refused_by_name(edited, tmp_path, kind, changes, message):
    with pytest.raises(InputError, match=message):
        edited(kind, changes)
    assert not (tmp_path / "n.yaml").exists()


def test_a_cycle_is_refused(edited):
    with pytest.raises(InputError, match="Remove one link"):
        edited("dne", {"(); probs = (0.4, 0.6)": "(Rope); probs = (1, 0, 1, 0, 1, 0)"}, pass_mark="50%")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decision": "Rope"}, "Which states of Rope pass.*a, b, c"),
        ({"decision": "rope"}, "no node 'rope'.*one of: Rope"),
        ({"pass_states": ["low", "high"]}, "some, not all"),
        ({"pass_states": ["top"]}, "no state 'top'"),
        ({"threshold": 80}, "threshold is 80"),
        ({"pass_mark": "60%", "threshold": 0.5}, "Leave out"),
        ({"questions": ["Rope"]}, "Leave Rope out"),
        ({"questions": ["X*"]}, "No node matches"),
        ({"right_states": ["yes"]}, "from: wrong, right"),
        ({"right_states": ["wrong", "right"]}, "Every state of Q1"),
    ],
)
def test_options_that_do_not_fit(edited, options, message):
    with pytest.raises(InputError, match=message):
        edited("dne", **options)


def test_a_right_state_that_is_not_obvious_is_asked_for(edited):
    with pytest.raises(InputError, match=r"--right-state; the states are s0, s1"):
        edited("dne", {"wrong, right": "s0, s1"})
    assert (
        edited("dne", {"wrong, right": "s0, s1"}, right_states=["S0"]).network.questions[0].correct[0, 0]
        == 0.9
    )


def test_netica_needs_no_pyagrum(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyagrum", None)
    assert import_network(FILES / "network.dne").network.ids == ("Q1",)
    with pytest.raises(InputError, match="pip install pyagrum"):
        import_network(FILES / "network.bif")


def test_the_command(cli):
    command = ["import", "network", FILES / "network.dne", "-o", "n.yaml"]
    run = cli(*command)
    assert (run.code, "only root: Skill" in run.err, "right answer: right" in run.err) == (0, True, True)
    assert cli(*command).code == 2
    options = ["--decision", "Rope", "--pass-states", "b, c", "--threshold", "0.7", "--questions", "Q*"]
    result = cli(*command, *options, "--right-state", "right", "--force", "--json").json
    assert result["decision"] == {"node": "Rope", "pass_states": ["b", "c"], "threshold": 0.7}
    assert (result["questions"], result["notes"]) == (["Q1"], [])
    assert cli(*command, "--pass-mark", "60%", "--force", "--json").json["decision"] == {"pass_mark": "60%"}


def test_aced_is_the_published_network(shared):
    source = shared / "samples/networks/aced_motif.dne"
    ours = import_network(source, decision="SolveGeometricProblems", pass_states=["High", "Medium"]).network
    theirs = load_network(shared / "networks/aced.yaml")
    assert (ours.decision, ours.ids, ours.node_index) == (theirs.decision, theirs.ids, theirs.node_index)
    for node, other in zip(ours.nodes, theirs.nodes, strict=True):
        assert (node.states, node.parents, node.table.tolist()) == (
            other.states,
            other.parents,
            other.table.tolist(),
        )
    for question, other in zip(ours.questions, theirs.questions, strict=True):
        assert (question.parents, question.correct.tolist()) == (other.parents, other.correct.tolist())


@pytest.mark.parametrize(
    ("name", "right", "size"),
    [
        ("irt5.dne", "Right", 6),
        ("asia.bif", "d1", 8),
        ("alarm.bifxml", "HIGH", 37),
        ("hugin_gui_test1.net", "State 1", 4),
        ("benefits.xdsl", "HIGH", 14),
    ],
)
def test_other_tools_files(shared, name, right, size):
    need_reader(name.rpartition(".")[2])
    network = import_network(
        shared / "samples/networks" / name, pass_mark="50%", right_states=[right]
    ).network
    assert len(network.nodes) + len(network.questions) == size


@pytest.mark.skipif(not find_spec("pyagrum"), reason="needs pyAgrum")
def test_pyagrum_loads_where_warnings_are_errors():
    script = "import sys, cat_cli.api.import_network as it; print(it.import_network(sys.argv[1]).format)"
    command = [sys.executable, "-W", "error", "-c", script, str(FILES / "network.bif")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "BIF\n"
