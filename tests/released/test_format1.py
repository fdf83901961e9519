"""What a release stored must open in every later one. Never edit or regenerate the files in `format1`."""

import json
import shutil
from pathlib import Path

import pytest

import cat_cli
from cat_cli.files.record_jsonl import encode

STORED = Path(__file__).parent / "format1"
IDS = ("arrow", "opposite", "turn", "cardinal", "distance", "contour", "steep", "return")


@pytest.fixture(autouse=True)
def _beside_copies(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["network.yaml", "fitted.yaml"])
def test_the_exams_open(cli, name):
    network, bank = cat_cli.load_exam(name, "bank.yaml")
    assert network.ids == IDS
    assert network.points.tolist() == [1, 1, 1, 1, 2, 1, 1, 1]
    assert [item.id for item in bank.items] == [*IDS, "grid"]
    assert cli("check", name, "bank.yaml").code == 0


@pytest.mark.parametrize(("name", "network"), [("finished", "network"), ("interrupted", "fitted")])
def test_a_record_opens_with_every_field_and_matches_its_files(name, network):
    record = cat_cli.load_record(f"{name}.jsonl")
    stored = Path(f"{name}.jsonl").read_bytes().splitlines()
    for line, entry in zip(stored, (record.opening, *record.events), strict=True):
        assert_holds(json.loads(encode(entry, "")[0]), json.loads(line))
    assert record.opening.settings == cat_cli.load_network(f"{network}.yaml").settings
    assert cat_cli.verify_record(record.path).problem is None


def assert_holds(read, stored):
    """A later release may add fields, which changes a line's check."""
    if not isinstance(stored, dict):
        assert read == stored
        return
    for name in stored.keys() - {"check", "format"}:
        assert_holds(read[name], stored[name])


def test_a_finished_record_reports_without_its_files(cli):
    for name in ("network.yaml", "bank.yaml", "arrow.png"):
        Path(name).unlink()
    report = cli("report", "finished.jsonl", "--json", "--html", "r.html", "--csv", "r.csv").json
    assert (report["candidate"], report["verdict"], report["stop"]) == ("Candidate 1", "pass", "sdp")
    assert (report["questions"], report["posterior"]) == (6, 0.9408898299631328)
    marks = [answer["mark"] for answer in report["answers"]]
    assert marks == ["right", "right", "wrong", "skipped", "right", "right", "right"]
    assert [skill["standing"] for skill in report["skills"]] == ["strong"] * 3
    assert "It was resumed once," in Path("r.html").read_text(encoding="utf-8")


def test_an_interrupted_record_resumes_to_the_end_it_would_have_had(cli):
    run = cli("take-exam", "--resume", "interrupted.jsonl", "--json", stdin="b\nEast\n140\nSouth\n")
    *questions, result = map(json.loads, run.out.splitlines())
    assert [question["id"] for question in questions] == ["grid", "cardinal", "return", "turn"]
    assert (run.code, result["verdict"], result["questions"]) == (0, "fail", 6)
    assert Path("interrupted.jsonl").read_bytes().startswith((STORED / "interrupted.jsonl").read_bytes())
    assert cat_cli.verify_record("interrupted.jsonl").matches


def test_the_records_serve_as_responses():
    responses = cat_cli.load_responses(".")
    assert (responses.candidates, responses.questions) == (("Candidate 1",), (*IDS, "grid"))
    assert responses.marks.tolist() == [[1, 0, -1, 1, 1, -1, 1, 1, 0]]
