import errno
import hashlib
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from cat_cli.api.records import load_record, responses_from_records, verify_record
from cat_cli.api.sit import resume_exam, start_exam
from cat_cli.errors import CatError, ExamInterruptedError, FaultsError, InputError
from cat_cli.files.output import RECORD_OPENING
from cat_cli.files.record_jsonl import encode
from tests.sitting.exams import SIZE, borderline, lines, sit, write_exam


@pytest.fixture
def paused(files):
    sit(start_exam(*files, record="r.jsonl"), borderline, stop_after=3)
    return Path("r.jsonl")


@pytest.fixture
def finished(paused):
    sit(resume_exam(paused), borderline)
    return paused


def test_a_record_holds_the_whole_sitting(files):
    with start_exam(*files, candidate="Zoë", max_questions=1, min_questions=1) as sitting:
        shown = sitting.question
        sitting.answer(" /Skip ")
    opening, asked, answer, result = lines(sitting.record)
    assert sitting.record.read_bytes().startswith(RECORD_OPENING)
    assert os.name != "posix" or sitting.record.stat().st_mode & 0o777 == 0o600
    assert (opening["format"], opening["candidate"], opening["settings"]["max_questions"]) == (1, "Zoë", 1)
    assert opening["bank"]["sha256"] == hashlib.sha256(files[1].read_bytes()).hexdigest()
    assert (asked["question"]["text"], asked["question"]["choices"]) == (shown.text, shown.choices)
    assert (answer["typed"], answer["correct"], answer["skipped"]) == (" /Skip ", False, True)
    assert answer["sdp"].keys() == {"value", "low", "high", "method"}
    assert (result["verdict"], result["stop"], result["settled"]) == ("fail", "max_questions", False)


def test_every_byte_is_synced_before_the_next_question(files, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_size))
    with start_exam(*files) as sitting:
        while sitting.question:
            sitting.answer("/skip")
            assert synced[-1] == sitting.record.stat().st_size


def test_a_failed_sync_acknowledges_nothing(files, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with start_exam(*files) as sitting:
        monkeypatch.setattr(os, "fsync", full)
        with pytest.raises(ExamInterruptedError, match="No space"):
            sitting.answer("/skip")
        assert sitting.answered == 0
    with pytest.raises(CatError, match="No space"):
        start_exam(*files, record="never.jsonl")
    assert not Path("never.jsonl").exists()


def test_a_record_replaces_nothing(files, paused):
    for path in (paused, files[1]):
        before = path.read_bytes()
        with pytest.raises(InputError, match="already exists"):
            start_exam(*files, record=path)
        assert path.read_bytes() == before


def test_a_record_cut_anywhere_resumes_to_the_same_end(finished):
    whole, expected = finished.read_bytes(), load_record(finished)
    breaks = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    for cut in [at + offset for at in breaks[:4] + breaks[-3:-1] for offset in (0, 1, 30)]:
        finished.write_bytes(whole[:cut])
        sit(resume_exam(finished), borderline)
        record = load_record(finished)
        assert (record.shown, record.result.posterior) == (expected.shown, expected.result.posterior)
        assert not record.torn


@pytest.mark.parametrize("tail", [b'{"event": "ans', b"\0" * 300, b'{"event": "answer", "typed": "\xc3\n'])
def test_a_torn_last_line_is_survived(paused, tail):
    paused.write_bytes(paused.read_bytes() + tail)
    assert load_record(paused).torn
    sit(resume_exam(paused), borderline)
    assert lines(paused)[-1]["event"] == "result"


@pytest.mark.parametrize(
    ("damage", "line"),
    [
        (lambda rows: [*rows[:2], rows[2][:40], *rows[3:]], 3),
        (lambda rows: [*rows[:2], rows[2].replace(b'"skipped": false', b'"skipped": true'), *rows[3:]], 3),
        (lambda rows: rows[:3] + rows[5:], 4),
        (lambda rows: rows[:5] + rows[4:], 6),
        (lambda rows: [rows[0].replace(b'"practice": false', b'"practice": true'), *rows[1:]], 1),
        (lambda rows: [rows[0][:100], *rows[1:]], 1),
        (lambda rows: [*rows[:6], rows[6] + rows[7]], 7),
        (lambda rows: [*rows[:6], rows[6].replace(b":", b";", 1)], 7),
        (lambda rows: [b"\r".join(rows)], 1),
        (lambda rows: [*rows[:2], b"[" * 100_000, *rows[3:]], 3),
    ],
)
def test_other_damage_is_refused_by_line(paused, damage, line):
    paused.write_bytes(damaged := b"\n".join(damage(paused.read_bytes().splitlines())) + b"\n")
    with pytest.raises(FaultsError, match=f"line {line}: the record is damaged"):
        resume_exam(paused)
    assert paused.read_bytes() == damaged


def test_a_record_saved_by_a_windows_editor_still_resumes(paused):
    paused.write_bytes(b"\xef\xbb\xbf" + paused.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    sit(resume_exam(paused), borderline)
    assert verify_record(paused).matches


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no exam"),
        (b"id,Q1\n", "not the start"),
        (b'{"record": "cat-sdp", "format": 2}\n', "Upgrade"),
    ],
)
def test_other_files_are_refused(content, message):
    Path("other").write_bytes(content)
    with pytest.raises(InputError, match=message):
        resume_exam("other")


def test_a_finished_exam_is_not_resumed(finished):
    with pytest.raises(InputError, match="finished"):
        resume_exam(finished)


@pytest.mark.parametrize("which", [0, 1])
def test_changed_files_are_refused(files, paused, which):
    before = paused.read_bytes()
    files[which].write_text(files[which].read_text() + "# edited\n")
    with pytest.raises(InputError, match=f"{files[which].name} has changed"):
        resume_exam(paused)
    assert paused.read_bytes() == before
    assert "has changed" in verify_record(paused).problem


def test_a_changed_picture_is_refused(files):
    picture = files[1].parent / "p.png"
    picture.write_bytes(b"\x89PNG\r\n\x1a\none")
    files[1].write_text(files[1].read_text().replace("  text:", "  image: p.png\n  text:"))
    start_exam(*files, record="r.jsonl").close()
    picture.write_bytes(b"\x89PNG\r\n\x1a\ntwo")
    with pytest.raises(InputError, match=r"p\.png has changed"):
        resume_exam("r.jsonl")


def test_moved_files_can_be_named(files, paused):
    shutil.move(files[0].parent, "moved")
    with pytest.raises(InputError, match="missing"):
        resume_exam(paused)
    moved = {"network": "moved/network.yaml", "bank": "moved/bank.yaml"}
    sit(resume_exam(paused, **moved))
    assert verify_record(paused, **moved).matches


@pytest.mark.parametrize(
    ("at", "change"),
    [
        (1, lambda event: {"correct": not event.correct}),
        (1, lambda event: {"posterior": event.posterior + 1e-6}),
        (1, lambda event: {"typed": "what?"}),
        (2, lambda event: {"question": replace(event.question, text="Another")}),
        (-1, lambda event: {"verdict": "fail" if event.verdict == "pass" else "pass"}),
    ],
)
def test_verify_finds_a_forgery_with_valid_checks(finished, at, change):
    record = load_record(finished)
    events = list(record.events)
    events[at] = replace(events[at], **change(events[at]))
    check = ""
    with finished.open("wb") as stream:
        for entry in (record.opening, *events):
            line, check = encode(entry, check)
            stream.write(line)
    assert f"line {at % len(events) + 2}:" in verify_record(finished).problem


def test_a_folder_of_records_is_a_table_of_responses(tmp_path):
    files = write_exam(tmp_path / "exam", trial=["T50"])
    first = start_exam(*files, candidate="Ann")
    seen = sit(first, borderline)
    sit(start_exam(*files, candidate="Ann"))
    sit(start_exam(*files, practice=True))
    sit(start_exam(*files), stop_after=1)
    shutil.copy(first.record, "records/backup")
    Path("records/notes.txt").write_text("Room 4")
    Path("records/cut.jsonl").touch()
    responses = responses_from_records("records")
    assert responses.candidates == ("Ann", "Ann (attempt 2)")
    assert len(responses.questions) == SIZE + 1
    answered = {
        name: mark for name, mark in zip(responses.questions, responses.marks[0], strict=True) if mark >= 0
    }
    assert answered == {shown.id: borderline(shown.id) for shown in seen}
    assert [note.split()[0] for note in responses.notes] == ["Practice", "Further", "Records", "Unfinished"]


def test_records_of_different_exams_are_not_mixed(files, tmp_path):
    sit(start_exam(*files))
    sit(start_exam(*write_exam(tmp_path / "other", title="Other")))
    with pytest.raises(InputError, match="different exams"):
        responses_from_records("records")
