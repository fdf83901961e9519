"""Start an exam, or resume one. Either way, its record is on disk before a question is."""

import os
import re
import secrets
from dataclasses import replace
from pathlib import Path

from cat_cli import __version__
from cat_cli.api.load import load_exam
from cat_cli.api.overrides import overridden
from cat_cli.errors import InputError
from cat_cli.exam.clock import charge_for, now, running_clock
from cat_cli.exam.draws import SEEDS
from cat_cli.exam.record import Asked, Noted, Opening, Record, Source
from cat_cli.exam.sitting import Sitting, digest
from cat_cli.exam.step import Exam
from cat_cli.files.journal import RecordFile
from cat_cli.model.bank import Bank
from cat_cli.model.network import PassMark

RECORDS_FOLDER = Path("records")


def start_exam(
    network: str | Path,
    bank: str | Path,
    *,
    candidate: str | None = None,
    record: str | Path | None = None,
    practice: bool = False,
    select: str | None = None,
    sdp_threshold: float | None = None,
    min_questions: int | None = None,
    max_questions: int | None = None,
    seed: int | None = None,
    sitting_seed: int | None = None,
) -> Sitting:
    """Begin the exam in these two files, with any overrides of the network's `exam` block.

    `record` is a new file, or a folder (end a new one with a slash). The default is `records/`.
    `sitting_seed` decides shuffling, random order and trial questions, and is fresh unless given.
    """
    if candidate and re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", candidate):
        raise InputError(f"the name {candidate!a} holds a control character or is not text. Type it again.")
    if sitting_seed is not None and not 0 <= sitting_seed < SEEDS:
        raise InputError(f"sitting_seed is {sitting_seed}. Give a whole number from 0 to 2^64 - 1.")
    model, questions = load_exam(network, bank)
    model = overridden(
        model,
        select=select,
        sdp_threshold=sdp_threshold,
        min_questions=min_questions,
        max_questions=max_questions,
        seed=seed,
    )
    exam = Exam(model)
    decision, total = model.decision, int(model.points.sum())
    opening = Opening(
        version=__version__,
        time=now(),
        candidate=candidate,
        practice=practice,
        title=questions.title or model.name,
        network=_source(Path(network)),
        bank=_source(Path(bank)),
        settings=model.settings,
        sitting_seed=secrets.randbits(53) if sitting_seed is None else sitting_seed,  # Exact in any JSON.
        threshold=decision.threshold,
        points_to_pass=decision.needed(total) if isinstance(decision, PassMark) else None,
        points={question.id: question.points for question in model.questions},
        prior=float(exam.start([0]).beliefs.posterior[0]),
    )
    journal = RecordFile.create(_record_path(record, opening), opening)
    try:
        return Sitting(exam, questions, Record(journal.path, opening), journal, running_clock())
    except BaseException:
        journal.close()
        raise


def resume_exam(
    record: str | Path, *, network: str | Path | None = None, bank: str | Path | None = None
) -> Sitting:
    """Continue an interrupted exam at the question that was on screen, with its own settings.

    `network` and `bank` say where the files are if they have moved; their content must be the same.
    """
    journal, past = RecordFile.reopen(Path(record))
    try:
        if past.result:
            raise InputError(f"{record}: this exam is finished. See it with `report`, or start a new one.")
        if past.broken_off:
            raise InputError(  # Resuming would be a second try at a question whose mark is now known.
                f"{record}: this exam broke off at an answer that the network calls impossible. "
                "Replace the 0s and 1s in the network's tables, and start a new exam."
            )
        exam, questions = load_recorded_exam(past, network, bank)
        moment = now()
        used = round(past.last.elapsed + charge_for((moment - past.last.time).total_seconds()), 3)
        journal.append(Noted("resume", time=moment, elapsed=used))
        return Sitting(exam, questions, past, journal, running_clock(used))
    except BaseException:
        journal.close()
        raise


def load_recorded_exam(
    record: Record, network: str | Path | None, bank: str | Path | None
) -> tuple[Exam, Bank]:
    """The files of a record, refused unless they, and the pictures it showed, are unchanged."""
    opening = record.opening
    network_path, bank_path = Path(network or opening.network.path), Path(bank or opening.bank.path)
    expected = {network_path: opening.network.sha256, bank_path: opening.bank.sha256}
    for event in record.events:
        if isinstance(event, Asked) and event.question.image and event.image_sha256:
            expected[bank_path.parent / event.question.image] = event.image_sha256
    for path, sha256 in expected.items():
        if not path.is_file():
            raise InputError(
                f"{record.path}: needs {path}, which is missing. Put it back, or name the network and "
                "the bank if they have moved."
            )
        if digest(path) != sha256:
            raise InputError(
                f"{record.path}: {path} has changed since the exam began. Restore the file as it was then."
            )
    model, questions = load_exam(network_path, bank_path)
    return Exam(replace(model, settings=opening.settings)), questions


def _source(path: Path) -> Source:
    return Source(str(path.absolute()), digest(path))


def _record_path(record: str | Path | None, opening: Opening) -> Path:
    if record is not None and not (Path(record).is_dir() or str(record).endswith(("/", os.sep))):
        return Path(record)
    # Nothing that a candidate or a bank supplies is part of the name.
    kind = "practice" if opening.practice else "exam"
    name = f"{kind}-{opening.time.astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"
    return Path(record or RECORDS_FOLDER) / name
