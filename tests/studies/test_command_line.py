"""What holds for every command: odd streams, odd paths, narrow terminals and being stopped."""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import cat_cli
from cat_cli.api.examples import CLINIC_NETWORK
from cat_cli.cli.tables import show
from cat_cli.reports.wording import Table
from tests.studies.exams import IDS, TEXT, posterior, sheet_text

COMMAND = [sys.executable, "-m", "cat_cli"]
posix = pytest.mark.skipif(os.name != "posix", reason="uses a shell and signals")


def shell(*arguments, redirect):
    line = f"{shlex.join(map(str, [*COMMAND, *arguments]))} {redirect}"
    return subprocess.run(line, shell=True, capture_output=True, text=True)


@posix
@pytest.mark.parametrize(
    ("redirect", "code"), [("<&-", 2), ("--blank wrong >&-", 0), ("--blank wrong 2>&-", 0)]
)
def test_a_closed_stream_is_no_crash(files, redirect, code):
    network, responses = files
    responses.write_text(sheet_text({"a": (1, "", 0, 1, 1, 0), "b": (1, 1, 0, 1, 1, 0)}))
    run = shell("evaluate", network, responses, "--json", redirect=redirect)
    assert (run.returncode, "Traceback" in run.stderr) == (code, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output_gets_one_line(files):
    run = shell("explain", files[0], redirect=">/dev/full")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "No space left" in run.stderr


def test_a_path_that_the_system_refuses_is_bad_input(cli, files):
    for arguments in (["report"], ["simulate", files[0], "--candidates", 2, "-o"]):
        run = cli(*arguments, "x" * 300)
        assert (run.code, "x" * 300 in run.err) == (2, True)


def workers(process):
    listing = subprocess.run(["ps", "-Aww", "-o", "pgid=,args="], capture_output=True, text=True).stdout
    return [line for line in listing.splitlines() if line.split()[0] == str(process.pid) and "Loky" in line]


@posix
@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_study_leaves_no_worker_and_no_file(tmp_path, ending):
    study = ["compare-criteria", CLINIC_NETWORK, "--simulate", "500", "--jobs", "2", "--csv", "out.csv"]
    with subprocess.Popen(
        [*COMMAND, *study],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # Background jobs ignore it.
    ) as process:
        try:
            while len(workers(process)) < 2:
                assert process.poll() is None
                time.sleep(0.1)
            time.sleep(0.5)
            process.send_signal(ending)
            assert process.wait() == 1
            assert workers(process) == []
            assert b"interrupted" in process.stderr.read()
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    assert list(tmp_path.iterdir()) == []


def test_the_list_of_commands_cuts_no_sentence_short(cli):
    for arguments in (["-h"], ["import", "-h"]):
        assert "..." not in cli(*arguments).out.partition("Commands:")[2] != ""


def test_a_narrow_terminal_splits_a_table_and_no_word(monkeypatch, capsys):
    for name, value in {"FORCE_COLOR": "1", "NO_COLOR": "1", "COLUMNS": "40", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    header = ["Candidate", "Date", "Verdict", "Ending", "Asked", "Posterior", "SDP"]
    row = ["Candidate-7", "2027-01-04", "pass", "settled", "14", "99.2%", "99.5%"]
    show(Table("Results", header, [row], text_columns=4))
    out = capsys.readouterr().out
    assert [out.count(cell) for cell in row] == [3, 1, 1, 1, 1, 1, 1]


def test_the_example_is_named_and_its_folder_is_not(cli):
    run = cli("evaluate", "--max-questions", 3, "--html", "e.html")
    page = Path("e.html").read_text(encoding="utf-8")
    assert "From the simulated clinic example." in page
    assert str(CLINIC_NETWORK.parent) not in run.out + run.err + page


def test_the_marking_command_asks_the_whole_paper_whatever_the_maximum(cli):
    Path("n.yaml").write_text(TEXT.replace("min_questions: 1,", "min_questions: 1, max_questions: 2,"))
    marking = shlex.split(cli("shorten", "n.yaml", "--questions", 4, "-o", "marks.csv").out.splitlines()[-1])
    paper = Path("marks.csv").read_text().strip().split(",")[1:]
    Path("marks.csv").write_text(sheet_text({"a": (1, 1, 0, 1)}, paper))
    (result,) = cli(*marking[1:], "--json").json["candidates"]
    assert result["questions"] == 4
    assert result["posterior"] == pytest.approx(posterior(dict(zip(paper, (1, 1, 0, 1), strict=True))))


def test_explain_takes_any_seed(cli, files):
    assert cli("explain", files[0], "--select", "random", "--seed", 10**30, "--json").json["next"] in IDS


def test_explain_and_shorten_take_a_path_and_no_text_for_a_mark(files):
    assert cat_cli.explain(files[0], {"Q1": False}).posterior == pytest.approx(posterior({"Q1": 0}))
    assert cat_cli.shorten(files[0], 2) == cat_cli.shorten(cat_cli.load_network(files[0]), 2)
    with pytest.raises(cat_cli.InputError, match="the answer to Q1 is '0'"):
        cat_cli.explain(files[0], {"Q1": "0"})
