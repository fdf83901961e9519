"""Real processes, ended in every way that an exam can be."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cat_cli.api.records import load_record, verify_record
from cat_cli.api.sit import resume_exam, start_exam
from tests.sitting.exams import borderline, reply, sit, write_exam

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals, fork and pseudo-terminals")
COMMAND = [sys.executable, "-m", "cat_cli", "take-exam"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def converse(process, answers):
    """Answer up to this many questions. Returns every event read."""
    events = []
    for line in process.stdout:
        events.append(event := json.loads(line))
        if len(events) > answers or event["event"] != "question":
            break
        process.stdin.write(reply(event["id"], event["choices"], borderline(event["id"])).encode() + b"\n")
        process.stdin.flush()
    return events


def test_two_hundred_kills_lose_nothing_and_change_nothing(tmp_path):
    files = write_exam(tmp_path / "exam", trial=["T50", "T51"], choose_among=3, min_questions=12)
    killer = [sys.executable, "-m", "tests.sitting.killer", *files, "200"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    exams = json.loads(subprocess.run(killer, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    assert sum(not run["finished"] for runs in exams.values() for run in runs) >= 200
    for path, runs in exams.items():
        record = load_record(path)
        calm = start_exam(*files, sitting_seed=record.opening.sitting_seed)
        expected = sit(calm, borderline)
        saved = 0
        for run in runs:
            assert run["finished"] or run["code"] in (3, -signal.SIGKILL)
            for at, event in enumerate(run["events"], start=saved):
                if event["event"] == "question":
                    assert (event["id"], event["choices"]) == (expected[at].id, expected[at].choices)
            # Each event after the first acknowledges an answer.
            assert run["saved"] >= saved + max(0, len(run["events"]) - 1)
            saved = run["saved"]
        assert list(record.shown.values()) == expected
        assert (record.result.verdict, record.result.stop) == (calm.result.verdict, calm.result.stop)
        assert record.result.posterior == pytest.approx(calm.result.posterior, abs=1e-12)
        assert verify_record(path).matches


def test_a_second_process_is_refused_and_ctrl_c_saves(files, cli):
    with subprocess.Popen([*COMMAND, *files, "--json", "--record", "r.jsonl"], **PIPES) as process:
        waiting = converse(process, 2)[-1]
        second = cli("take-exam", "--resume", "r.jsonl")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 3
        assert b"--resume r.jsonl" in process.stderr.read()
    assert second.code == 2
    assert "another process" in second.err
    with resume_exam("r.jsonl") as sitting:
        assert (sitting.answered, sitting.question.id) == (2, waiting["id"])


def test_a_full_disk_loses_no_acknowledged_answer(files):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2600, 2600))

    command = [*COMMAND, *files, "--json", "--record", "r.jsonl"]
    with subprocess.Popen(command, preexec_fn=small_disk, **PIPES) as process:
        events = converse(process, 99)
        assert process.wait() == 3
        assert b"cannot be written" in process.stderr.read()
    record = load_record("r.jsonl")
    assert len(record.answers) >= len(events) - 1 > 0
    sit(resume_exam("r.jsonl"), borderline)
    assert verify_record("r.jsonl").matches
    assert not load_record("r.jsonl").torn


def test_a_closed_terminal_is_an_interruption(files):
    ours, theirs = os.openpty()
    command = [*COMMAND, *files, "--record", "r.jsonl"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        os.write(ours, b"/skip\n12")  # The second line is still being typed.
        screen = b""
        while b"Question 2" not in screen:
            screen += os.read(ours, 4096)
        os.close(ours)
        assert process.wait() == 3
    assert [answer.typed for answer in load_record("r.jsonl").answers] == ["/skip"]


def test_a_closed_pipe_is_an_interruption(files):
    with subprocess.Popen([*COMMAND, *files, "--record", "r.jsonl"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Traceback" not in process.communicate(b"/skip\n" * 2)[1]
        assert process.returncode == 3


def test_time_runs_out_with_nothing_typed(tmp_path):
    files = write_exam(tmp_path / "exam", time_limit_minutes=0.01)
    with subprocess.Popen([*COMMAND, *files, "--json"], **PIPES) as process:
        assert process.wait() == 0
        result = json.loads(process.stdout.readlines()[-1])
        assert process.stderr.read() == b""
    assert (result["verdict"], result["stop"]) == ("fail", "time_limit")


def test_a_half_typed_answer_never_reaches_the_shell(tmp_path):
    files = write_exam(tmp_path / "exam", time_limit_minutes=0.02)
    ours, theirs = os.openpty()
    os.write(ours, b"half")
    subprocess.run([*COMMAND, *files], stdin=theirs, stdout=subprocess.DEVNULL, check=True)
    os.write(ours, b"\n")
    assert os.read(theirs, 100) == b"\n"
    os.close(ours)
    os.close(theirs)


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_a_viewer_that_stays_open_holds_nothing_up(tmp_path):
    network, bank = write_exam(tmp_path / "exam")
    (bank.parent / "p.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    bank.write_text(bank.read_text().replace("  text:", "  image: p.png\n  alt: Dots\n  text:"))
    viewer, log = tmp_path / "xdg-open", tmp_path / "opened"
    viewer.write_text(f'#!/bin/sh\necho "$1" >> {log}\nwhile kill -0 $PPID; do sleep 0.1; done\n')
    viewer.chmod(0o700)
    ours, theirs = os.openpty()
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    with subprocess.Popen([*COMMAND, network, bank], stdin=theirs, stdout=theirs, env=environment) as process:
        os.close(theirs)
        os.write(ours, b"/picture\n/skip\n")
        screen = b""
        while screen.count(b"It shows: Dots") < 2:
            screen += os.read(ours, 4096)
        for _ in range(500):
            if log.exists() and len(log.read_text().splitlines()) == 3:
                break
            time.sleep(0.02)
        os.write(ours, b"\x04")
        assert process.wait() == 3
        os.close(ours)
    assert log.read_text().splitlines() == [str(bank.parent / "p.png")] * 3
    assert b"p.png" in screen
