"""EM with no prior, against the maximum log-likelihoods that the R package CDM 8.3 finds."""

import time
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from benchmarks.fit_exams import ABSENT, EXAMS, print_table, real_exam, skills_of
from cat_cli.api.fit import fit
from cat_cli.model.network import GuessSlip, Network, Node, PassMark, Question

MAXIMA = [("ecpe", "DINA", -42841.49), ("ecpe", "G-DINA", -42738.59), ("fraction", "DINA", -4402.29)]


def plain_start(exam: str, model: str) -> Network:
    """Two-state skills, each a child of all before it, so that any distribution of patterns is possible."""
    needs = skills_of(exam) or {}
    names = list(dict.fromkeys(skill for skills in needs.values() for skill in skills))
    nodes = {
        name: Node(name, ("no", "yes"), tuple(names[:at]), np.full((2,) * (at + 1), 0.5))
        for at, name in enumerate(names)
    }
    questions = []
    for name, parents in needs.items():
        form = GuessSlip(0.2, 0.2)
        table = form.table([nodes[parent] for parent in parents])
        questions.append(Question(name, parents, table, form=form if model == "DINA" else None))
    return Network(exam, PassMark(Fraction(3, 5)), tuple(nodes.values()), tuple(questions))


def results() -> Iterator[list[str]]:
    for exam, model, maximum in MAXIMA:
        responses, network, start = real_exam(exam), plain_start(exam, model), time.perf_counter()
        result = fit(responses, start=network, expert_weight=0, check=False)
        seconds = f"{time.perf_counter() - start:.2f}"
        yield [exam, model, f"{maximum:.2f}", f"{result.log_likelihood:.2f}", str(result.iterations), seconds]


def main() -> None:
    if not EXAMS.is_dir():
        print(ABSENT)
        return
    print_table("Maximum log-likelihood", ["Exam", "Model", "CDM", "cat-sdp", "Steps", "Seconds"], results())


if __name__ == "__main__":
    main()
