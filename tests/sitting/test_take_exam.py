import json

import pytest
from rich.cells import cell_len

from cat_cli.api.records import load_cohort, load_record
from cat_cli.api.sit import start_exam
from cat_cli.errors import InputError
from tests.sitting.exams import write_exam

SKIPS = "/skip\n" * 70


def events(run):
    return [json.loads(line) for line in run.out.splitlines()]


def test_the_example_starts_in_practice(cli):
    run = cli("take-exam", stdin=SKIPS)
    assert run.code == 0
    assert "bundled clinic example" in run.err
    for words in (
        "Wrong. The answer is",
        "Verdict holds (SDP)",
        "Result: FAIL",
        "which saved",
        "This was practice",
    ):
        assert words in run.out
    assert not events(cli("take-exam", "--no-practice", "--json", stdin=SKIPS))[-1]["practice"]


@pytest.mark.parametrize("mode", [[], ["--json"]])
def test_nothing_shown_depends_on_whether_an_answer_was_right(cli, files, mode):
    files[1].write_text(files[1].read_text().replace("shuffle: true", "shuffle: false"))
    run = cli("take-exam", *files, *mode, stdin="/skip\n" * 3)
    assert run.code == 3
    shown = (run.out + run.err).replace("counts as wrong", "").replace(str(files[0].parents[1]), "").lower()
    for word in ("right", "wrong", "correct", "double", "posterior", "%", "chance", "feedback", "trial"):
        assert word not in shown


def test_the_protocol(cli, files):
    run = cli("take-exam", *files, "--json", "--record", "r.jsonl", stdin="\nwhat?\n" + SKIPS)
    first, empty, mistyped, *rest, result = events(run)
    assert (run.code, run.err) == (0, "")
    assert {"id", "text", "choices"} <= first.keys()
    assert [empty["event"], mistyped["event"]] == ["invalid"] * 2
    assert [event["id"] for event in (first, *rest)] == list(load_record(result["record"]).shown)
    expected = {"event": "result", "verdict": "fail", "questions": 6, "stop": "sdp", "settled": True}
    assert result.items() >= {**expected, "practice": False}.items()
    assert result["sdp"]["low"] >= 0.99


def test_practice_feedback_rides_on_the_next_event(cli, files):
    first, *later = events(cli("take-exam", *files, "--json", "--practice", stdin=SKIPS))
    assert "feedback" not in first
    assert [event["feedback"]["id"] for event in later] == [event["id"] for event in (first, *later[:-1])]


def test_the_end_of_input_is_resumed_at_the_same_question(cli, files):
    before = cli("take-exam", *files, "--json", "--max-questions", 4, "--min-questions", 4, stdin="/skip\n")
    waiting = events(before)[-1]
    assert before.code == 3
    assert "--resume" in before.err
    after = events(cli("take-exam", "--resume", waiting["record"], "--json", stdin=SKIPS))
    assert after[0] == waiting
    assert after[-1]["questions"] == 4


@pytest.mark.parametrize(
    "override",
    [
        "--practice",
        "--no-practice",
        "--seed=0",
        "--select=random",
        "--sdp-threshold=0.5",
        "--min-questions=0",
        "--max-questions=1",
        "--candidate=Bo",
        "--record=other",
    ],
)
def test_resume_allows_no_override(cli, files, override):
    cli("take-exam", *files, "--record", "r.jsonl")
    run = cli("take-exam", "--resume", "r.jsonl", override)
    assert (run.code, run.out) == (2, "")
    assert f"Drop {override.split('=')[0]}." in run.err


@pytest.mark.parametrize(
    "option", ["--select=best", "--sdp-threshold=nan", "--max-questions=0", "--candidate=\udcff"]
)
def test_bad_settings_start_no_record(cli, files, option, tmp_path):
    assert cli("take-exam", *files, option).code == 2
    assert not (tmp_path / "records").exists()


def test_an_override_that_breaks_the_examiners_rules_is_refused(cli, tmp_path):
    files = write_exam(tmp_path / "exam", required=["Q1", "Q2", "Q3"], min_questions=1)
    assert cli("take-exam", *files, "--max-questions", 2).code == 2


def test_a_questions_text_stays_text_and_wraps(cli, files):
    text = '"[bold]Is[/bold] \\e[2J :smile: ' + "\u6f22\u5b57 long " * 40 + 'end"'
    bank = (
        files[1]
        .read_text()
        .replace("text: What is", f"text: {text} #")
        .replace("D: '", "D: '" + "very " * 40)
    )
    files[1].write_text(bank, encoding="utf-8")
    run = cli("take-exam", *files, "--practice", stdin=SKIPS)
    assert "[bold]Is[/bold] \\x1b[2J :smile:" in run.out
    assert "\x1b" not in run.out
    assert max(map(cell_len, run.out.splitlines())) <= 80


def test_an_endless_line_is_one_mistake(cli, files):
    run = cli("take-exam", *files, "--json", stdin="a" * 50_000 + "\n")
    assert [event["event"] for event in events(run)] == ["question", "invalid"]


def test_no_resume_is_offered_after_an_impossible_answer(cli, tmp_path):
    (tmp_path / "n.yaml").write_text(
        "format: 1\nname: N\ndecision: {pass_mark: 50%}\nnodes: {S: {states: [a, b], prior: [0.5, 0.5]}}\n"
        "questions: {Easy: {parents: [S], correct: [1, 1]}}\n"
    )
    (tmp_path / "b.yaml").write_text("format: 1\ntitle: B\nquestions: [{id: Easy, text: One?, number: 1}]\n")
    run = cli("take-exam", "n.yaml", "b.yaml", "--record", "r.jsonl", stdin="27\n")
    assert run.code == 2
    for text in (run.err, cli("report", "r.jsonl").out):
        assert "cannot be resumed" in text
        assert "--resume" not in text


def test_a_name_that_ends_in_a_slash_is_a_new_folder(cli, files):
    assert [cli("take-exam", *files, "--record", "class/", stdin=SKIPS).code for _ in range(2)] == [0, 0]
    assert len(load_cohort("class").records) == 2


@pytest.mark.parametrize("seed", [-1, 2**64])
def test_a_sitting_seed_out_of_range_leaves_no_record(files, tmp_path, seed):
    with pytest.raises(InputError, match="sitting_seed"):
        start_exam(*files, sitting_seed=seed)
    assert not (tmp_path / "records").exists()
