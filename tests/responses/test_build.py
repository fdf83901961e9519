import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

from cat_cli.api.build import build, plan_build
from cat_cli.api.load import load_exam
from cat_cli.api.responses import load_responses, load_skills
from cat_cli.errors import CatError, InputError
from cat_cli.files.folder import filling
from cat_cli.files.output import RECORD_OPENING

DOCS = Path(__file__).resolve().parents[2] / "docs"
UNNAMED = "One? {T}\n\nDiscuss. {}\n\nThree? {F}\n\nFour? {#4}\n"
NAMED = "::add:: One? {T}\n\n::take:: Three? {F}\n\n::times:: Four? {#4}\n"
BUILD = ("build", "quiz.gift", "results.csv", "--pass-mark", "60%", "-o", "exam")


def write_pair(folder, quiz, header, candidates=1):
    """Simulated marks under this header."""
    rng = np.random.default_rng(0)
    right = rng.normal(size=(candidates, 1)) + rng.normal(size=(candidates, header.count(","))) > 0
    rows = "".join(f"s{at},{','.join(map(str, row))}\n" for at, row in enumerate(right.astype(int)))
    (folder / "quiz.gift").write_text(quiz)
    (folder / "results.csv").write_text(f"{header}\n{rows}")
    return folder / "quiz.gift", folder / "results.csv"


def pairs(folder, quiz, header, by_position=False):
    plan = plan_build(*write_pair(folder, quiz, header), blank=None, encoding=None)
    return [
        f"{each.column}={each.question} {each.by}" for each in plan.settled(by_position=by_position).matches
    ]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_columns_match_by_id_then_text(tmp_path):
    assert pairs(tmp_path, NAMED, "id,four,ADD,spare") == ["four=times text", "ADD=add id"]


@pytest.mark.parametrize(
    ("quiz", "header", "expected"),
    [
        (NAMED, "id,x,y,z", "x=add y=take z=times"),
        (NAMED, "id,Q3,Q1,Q2", "Q3=times Q1=add Q2=take"),
        (UNNAMED, "id,Q1,Q2,Q3", "Q1=Q1 Q2=Q3 Q3=Q4"),  # The sheet has no column for the essay.
        (UNNAMED, "id,Grade/4,Q. 1 /1,Q. 2 /1,Q. 3 /1,Q. 4 /1", "Q1=Q1 Q3=Q3 Q4=Q4"),
        ("Read on.\n\n" + UNNAMED, "id,Grade/4,Q. 1 /1,Q. 2 /1,Q. 3 /1,Q. 4 /1", "Q1=Q2 Q3=Q4 Q4=Q5"),
    ],
)
def test_position_counts_only_when_asked_for(tmp_path, quiz, header, expected):
    with pytest.raises(InputError, match="--by-position"):
        pairs(tmp_path, quiz, header)
    assert pairs(tmp_path, quiz, header, by_position=True) == [
        f"{pair} position" for pair in expected.split()
    ]


def test_files_of_different_lengths_are_never_matched_by_position(tmp_path):
    with pytest.raises(InputError, match="differ in length"):
        pairs(tmp_path, NAMED, "id,x,y", by_position=True)


def test_a_terminal_confirms_positions(cli, tmp_path, monkeypatch):
    write_pair(tmp_path, NAMED, "id,x,y,z", 30)
    monkeypatch.setattr("cat_cli.cli.responses.can_ask", lambda: True)
    assert cli(*BUILD, stdin="\n").code == 2
    assert not (tmp_path / "exam").exists()
    run = cli(*BUILD, stdin="y\n")
    assert re.search(r"z +times +position +Four\?", run.out)
    assert run.out.splitlines()[-1].replace("\\", "/") == "cat-sdp take-exam exam/network.yaml exam/bank.yaml"


def test_the_folder_holds_only_what_matched_and_text_stays_text(cli, tmp_path):
    write_pair(tmp_path, NAMED + "\n::new:: Five? {T}\n", "id,add,take,times,<b>spare</b>", 30)
    result = cli(*BUILD, "--json", "--keep-responses").json
    assert (result["unmatched_columns"], result["unmatched_questions"]) == (["<b>spare</b>"], ["new"])
    network, bank = load_exam(result["network"], result["bank"])
    assert network.ids == tuple(bank.by_id) == ("add", "take", "times")
    assert load_responses("exam/responses.csv").questions == network.ids
    assert "&lt;b&gt;spare" in Path(result["report"]).read_text(encoding="utf-8")


def test_a_failed_fit_leaves_nothing(tmp_path):
    files = write_pair(tmp_path, NAMED, "id,add,take,times", 2)
    with pytest.raises(InputError, match="too little data"):
        build(*files, tmp_path / "exam", pass_mark="60%")
    assert sorted(contents(tmp_path)) == ["quiz.gift", "results.csv"]


def test_force_replaces_only_the_exam(tmp_path):
    files, folder = write_pair(tmp_path, NAMED, "id,add,take,times", 30), tmp_path / "exam"
    (folder / "records").mkdir(parents=True)
    (folder / "records" / "a.jsonl").write_bytes(RECORD_OPENING)
    (folder / "network.yaml").write_text("old")
    before = contents(folder)
    with pytest.raises(InputError, match="--force"):
        build(*files, folder, pass_mark="60%")
    assert contents(folder) == before
    built = build(*files, folder, pass_mark="60%", force=True)
    assert contents(folder).keys() - before.keys() == {"bank.yaml", "report.html"}
    assert (folder / "records" / "a.jsonl").read_bytes() == RECORD_OPENING
    with pytest.raises(InputError, match="would be replaced"):
        build(built.bank_path, files[1], folder, pass_mark="60%", force=True)
    built.report_path.write_bytes(RECORD_OPENING)
    with pytest.raises(InputError, match="never replaced"):
        build(*files, folder, pass_mark="60%", force=True)


def test_a_failure_while_moving_in_puts_everything_back(tmp_path, monkeypatch):
    (tmp_path / "a").write_text("old")
    move = Path.replace

    def fail_on_the_last(path, target):
        if target.name == "z":
            raise OSError(28, "No space left on device")
        return move(path, target)

    def fill():
        with filling(tmp_path, force=True) as scratch:
            (scratch / "pictures").mkdir()
            for name in ("a", "pictures/b", "z"):
                (scratch / name).write_text("new")

    monkeypatch.setattr(Path, "replace", fail_on_the_last)
    with pytest.raises(CatError, match="No space left"):
        fill()
    assert contents(tmp_path) == {"a": b"old"}


def test_pictures_go_with_their_questions(tmp_path):
    _, results = write_pair(tmp_path, "", "id,a,b,c", 30)
    for name in "ad":
        (tmp_path / f"{name}.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" id="{name}"/>')
    items = [
        f"- {{id: {name}, text: {name}, number: 1{f', image: {name}.svg' * (name in 'ad')}}}"
        for name in "abcd"
    ]
    (tmp_path / "own.yaml").write_text("format: 1\ntitle: T\nquestions:\n" + "\n".join(items))
    build(tmp_path / "own.yaml", results, tmp_path / "exam", pass_mark="60%")
    assert sorted(contents(tmp_path / "exam")) == ["a.svg", "bank.yaml", "network.yaml", "report.html"]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_tutorial_runs_as_written(cli, tmp_path):
    shutil.copytree(DOCS / "tutorial", tmp_path, dirs_exist_ok=True)
    printed = ""
    for command in blocks("tutorial.md", "sh"):
        run = cli(*shlex.split(command)[1:], stdin="/skip\n" * 30)
        assert run.code == 0, run.err
        printed += run.out + run.err
    for line in "".join(blocks("tutorial.md", "text")).splitlines():
        assert line in printed
    network, _ = load_exam("exam/network.yaml", "exam/bank.yaml")
    assert {"Measures", "Methods", "Hygiene"} <= network.node_index.keys()
    assert "Held-out check on 240 candidates" in Path("exam/report.html").read_text(encoding="utf-8")
    Path("records").mkdir()
    Path("trial-run.jsonl").rename("records/trial-run.jsonl")
    assert load_responses("records").candidates == ("trial-run",)


def test_the_manuals_examples_load(read, tmp_path):
    ours, letters, log, *skills = blocks("responses.md", "csv")
    assert [read(text).marks.tolist() for text in (ours, letters, log)] == [
        [[1, 1, 0], [0, 1, 0]],
        [[1, 1, 0, 1]],
        [[1, 0]],
    ]
    for text in skills:
        (tmp_path / "skills.csv").write_text(text)
        assert load_skills(tmp_path / "skills.csv") == {"Q1": ("fractions",), "Q2": ("fractions", "units")}
