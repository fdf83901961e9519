"""Simulated exams of any size."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks import other_formats
from cat_cli import Responses, import_bank, save_responses, simulate, start_exam
from cat_cli.files.network_yaml import dump_network
from cat_cli.model.network import Network, PassMark, Question
from tests.engine.networks import tree_network


class Generated:
    """Every file that the commands read, each written when first wanted. The network is a tree."""

    def __init__(self, folder: Path, questions: int, skills: int, candidates: int, seed: int = 0) -> None:
        self.folder = folder / f"{questions}-{skills}-{candidates}"
        self.folder.mkdir(exist_ok=True)
        self.candidates, self.seed = candidates, seed
        self.model = tree_network(np.random.default_rng(seed), questions, skills)
        self._questions = other_formats.questions(questions, seed)

    def _write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def _network(self, name: str, network: Network) -> Path:
        return self._write(f"{name}.yaml", dump_network(network))

    @cached_property
    def network(self) -> Path:
        return self._network("tree", self.model)

    @cached_property
    def pass_mark(self) -> Path:
        return self._network("mark", replace(self.model, decision=PassMark(Fraction(11, 20))))

    @cached_property
    def two_parents(self) -> Path:
        """Each question also depends on the decision node, so the SDP is sampled."""
        questions = tuple(
            Question(one.id, (*one.parents, "D"), one.correct[:, None] + [-0.03, 0.03])
            for one in self.model.questions
        )
        return self._network("two_parents", replace(self.model, questions=questions))

    @cached_property
    def gift(self) -> Path:
        """With each question's skill as its category."""
        blocks = other_formats.gift(self._questions).split("\n\n")
        pairs = zip(self.model.questions, blocks, strict=False)
        return self._write(
            "quiz.gift", "".join(f"$CATEGORY: {q.parents[0]}\n\n{text}\n\n" for q, text in pairs)
        )

    @cached_property
    def netica(self) -> Path:
        return self._write("network.dne", other_formats.netica(self._questions))

    @cached_property
    def bank(self) -> Path:
        import_bank(self.gift, self.folder / "bank.yaml", force=True)
        return self.folder / "bank.yaml"

    @cached_property
    def skills(self) -> Path:
        rows = (f"{question.id},{question.parents[0]}\n" for question in self.model.questions)
        return self._write("skills.csv", "question,skill\n" + "".join(rows))

    @cached_property
    def responses(self) -> Path:
        return self.drawn_from(self.network)

    def drawn_from(self, network: Path) -> Path:
        path = network.with_suffix(".csv")
        save_responses(simulate(network, self.candidates, seed=self.seed), path, force=True)
        return path

    def sit(self, answers: int | None = None, **options: object) -> Path:
        """The record of someone who types A so many times, or to the end."""
        (folder := self.folder / "records").mkdir(exist_ok=True)
        with start_exam(self.network, self.bank, **{"record": folder, **options}) as sitting:
            while sitting.question and sitting.answered != answers:
                sitting.answer("A")
        return sitting.record

    @cached_property
    def records(self) -> Path:
        """A folder with one for every tenth candidate."""
        (folder := self.folder / "cohort").mkdir()
        for _ in range(self.candidates // 10):
            self.sit(record=folder)
        return folder


def simulated_exam(
    candidates: int, questions: int, skills: int = 1, *, per_question: int = 1, shown: int | None = None
) -> tuple[Responses, dict[str, tuple[str, ...]]]:
    """Four-choice questions on continuous skills that correlate 0.64, which no fitted network can copy."""
    rng = np.random.default_rng(0)
    needs = rng.integers(skills, size=(questions, per_question))
    needs[:, 0] = np.arange(questions) % skills
    slopes, difficulties = rng.lognormal(0.2, 0.3, questions), rng.normal(0.0, 1.0, questions)
    marks = np.full((candidates, questions), -1, dtype=np.int8)
    for sheet in marks:
        asked = rng.choice(questions, shown, replace=False) if shown else slice(None)
        levels = (0.8 * rng.normal() + 0.6 * rng.normal(size=skills))[needs[asked]].mean(axis=1)
        chance = 0.25 + 0.75 / (1 + np.exp(slopes[asked] * (difficulties[asked] - levels)))
        sheet[asked] = rng.random(len(chance)) < chance
    ids = tuple(f"Q{at + 1}" for at in range(questions))
    named = {name: tuple(f"S{skill + 1}" for skill in own) for name, own in zip(ids, needs, strict=True)}
    return Responses(tuple(map(str, range(candidates))), ids, marks), named
