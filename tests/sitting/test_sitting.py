from datetime import timedelta

import numpy as np
import pytest

from cat_cli.api import sit as api
from cat_cli.api.load import load_network
from cat_cli.api.records import load_record, verify_record
from cat_cli.api.sit import resume_exam, start_exam
from cat_cli.errors import ImpossibleAnswerError, InputError, InvalidAnswerError
from cat_cli.exam import clock
from cat_cli.model.settings import RULES
from cat_cli.studies.replay import replay
from tests.sitting.exams import borderline, lines, reply, sit, write_exam


@pytest.mark.parametrize("decision", [None, {"pass_mark": "60%"}])
@pytest.mark.parametrize("rule", RULES)
def test_live_resumed_and_replayed_exams_agree(tmp_path, rule, decision):
    files = write_exam(tmp_path / "exam", decision=decision, select=rule, choose_among=2)
    live = start_exam(*files)
    seed, seen = live.opening.sitting_seed, sit(live, borderline)
    broken = start_exam(*files, sitting_seed=seed)
    again = sit(broken, borderline, stop_after=3) + sit(resumed := resume_exam(broken.record), borderline)
    assert again == seen
    assert resumed.result.verdict == live.result.verdict
    assert resumed.result.sdp.low == pytest.approx(live.result.sdp.low, abs=1e-12)
    network = load_network(files[0])
    walks = replay(network, np.array([list(map(borderline, network.ids))], np.int8), np.array([seed]))
    assert walks.lengths[0, 0] == len(seen)
    assert [network.ids[at] for at in walks.questions[walks.path(0, len(seen))]] == [
        shown.id for shown in seen
    ]


def test_each_sitting_has_a_fresh_seed_and_a_record_of_its_own(files):
    sittings = [start_exam(*files, candidate="../../Ann", select="random", seed=1) for _ in range(5)]
    assert len({tuple(shown.id for shown in sit(sitting)) for sitting in sittings}) > 1
    assert len({sitting.record for sitting in sittings}) == 5
    assert all(
        str(sitting.record.parent) == "records" and "Ann" not in sitting.record.name for sitting in sittings
    )


def test_only_practice_gives_feedback(files):
    with start_exam(*files) as real, start_exam(*files, practice=True) as practice:
        assert real.answer("/skip") is None
        question = practice.question
        feedback = practice.answer("/skip")
    assert not feedback.correct
    assert feedback.right_answer.startswith(reply(question.id, question.choices, True))
    assert feedback.posterior < practice.opening.prior


def test_a_mistyped_answer_costs_nothing_and_a_closed_sitting_takes_none(files):
    with start_exam(*files) as sitting:
        question, before = sitting.question, sitting.record.read_bytes()
        with pytest.raises(InvalidAnswerError):
            sitting.answer("what?")
        assert (sitting.question, sitting.record.read_bytes()) == (question, before)
    with pytest.raises(InputError, match="closed"):
        sitting.answer("/skip")


@pytest.mark.parametrize("knows_trials", [True, False])
def test_trial_questions_are_recorded_and_count_toward_nothing(tmp_path, knows_trials):
    plain = start_exam(*write_exam(tmp_path / "plain", max_questions=8), sitting_seed=7)
    tried = start_exam(*write_exam(tmp_path / "tried", max_questions=8, trial=["T50", "T51"]), sitting_seed=7)
    expected = [shown.id for shown in sit(plain, borderline)]
    seen = sit(tried, lambda name: knows_trials if name[0] == "T" else borderline(name))
    assert [shown.id for shown in seen if shown.id[0] == "Q"] == expected
    assert [shown.number for shown in seen] == list(range(1, len(expected) + 3))
    for field in ("verdict", "posterior", "sdp", "questions", "skills"):
        assert getattr(tried.result, field) == getattr(plain.result, field)
    trials = {answer.id: answer.correct for answer in load_record(tried.record).answers if answer.trial}
    assert trials == {"T50": knows_trials, "T51": knows_trials}


def test_an_impossible_answer_is_named_and_kept_as_typed(tmp_path):
    network, bank = tmp_path / "n.yaml", tmp_path / "b.yaml"
    network.write_text(
        "format: 1\nname: N\ndecision: {node: S, pass_states: [b], threshold: 0.5}\n"
        "nodes: {S: {states: [a, b], prior: [0.5, 0.5]}}\n"
        "questions: {Easy: {parents: [S], correct: [1, 1]}}\n"
    )
    bank.write_text("format: 1\ntitle: B\nquestions: [{id: Easy, text: One?, number: 1}]\n")
    with start_exam(network, bank) as sitting, pytest.raises(ImpossibleAnswerError, match="Easy"):
        sitting.answer("27")
    assert lines(sitting.record)[-2]["detail"].endswith("27")
    assert load_record(sitting.record).result is None
    with pytest.raises(InputError, match="start a new exam"):
        resume_exam(sitting.record)


class Time:
    """Stands in for the system's clocks."""

    def __init__(self, monkeypatch):
        self.steady = self.wall = 0.0
        start = clock.now()
        monkeypatch.setattr(clock, "time", self)
        for module in ("cat_cli.exam.sitting", api.__name__):
            monkeypatch.setattr(f"{module}.now", lambda: start + timedelta(seconds=self.wall))

    def monotonic(self):
        return self.steady

    def time(self):
        return self.wall

    def wait(self, seconds):
        self.steady += seconds
        self.wall += seconds


@pytest.fixture
def time(monkeypatch):
    return Time(monkeypatch)


@pytest.fixture
def timed(tmp_path):
    return write_exam(tmp_path / "exam", time_limit_minutes=30, min_questions=10, trial=["T50"])


@pytest.mark.parametrize("answered", range(6))
def test_waiting_ends_as_wrong_answers_would(timed, time, answered):
    waited, erred = (start_exam(*timed, sitting_seed=3) for _ in range(2))
    for sitting in (waited, erred):
        for _ in range(answered):
            sitting.answer(reply(sitting.question.id, sitting.question.choices, True))
    sit(erred, lambda _: False)
    time.wait(1800)
    waited.answer(reply(waited.question.id, waited.question.choices, True))  # Right, but late.
    assert (waited.result.stop, waited.result.verdict, waited.answered) == ("time_limit", "fail", answered)
    assert (waited.result.posterior, waited.result.questions) == (
        erred.result.posterior,
        erred.result.questions,
    )
    assert verify_record(waited.record).matches


@pytest.mark.parametrize(("away", "charged"), [(20, 20), (86_400, 300), (-3600, 300)])
def test_the_clock_runs_on_after_an_interruption(timed, time, away, charged):
    with start_exam(*timed) as sitting:
        time.wait(100)
    time.wall += away
    with resume_exam(sitting.record) as resumed:
        assert resumed.seconds_left == pytest.approx(1700 - charged, abs=0.01)


def test_a_kill_gives_back_none_of_the_time_spent_waiting(timed, time, tmp_path):
    with start_exam(*timed) as sitting:
        time.wait(1700)
        sitting.tick()
        (tmp_path / "killed.jsonl").write_bytes(sitting.record.read_bytes())
    time.wait(101)
    assert resume_exam("killed.jsonl").result.stop == "time_limit"
    assert verify_record("killed.jsonl").matches


@pytest.mark.parametrize(("steady", "wall"), [(60, -9000), (0, 60)])
def test_neither_a_changed_date_nor_sleep_stops_the_clock(timed, time, steady, wall):
    with start_exam(*timed) as sitting:
        time.steady, time.wall = steady, wall
        assert sitting.seconds_left == 1740
