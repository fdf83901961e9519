"""A small exam of our own, written to files, and a candidate for it."""

import json
from pathlib import Path

import yaml

SIZE = 24


def write_exam(folder, *, decision=None, trial=(), title="Sums", **settings):
    """Question Qn asks for n + n. Every third is typed as a number, and the rest are shuffled choices."""
    folder.mkdir(exist_ok=True)
    skill = {"parents": ["Ready"], "states": ["weak", "strong"], "table": [[0.85, 0.15], [0.1, 0.9]]}
    network = {
        "format": 1,
        "name": title,
        "decision": decision or {"node": "Ready", "pass_states": ["able"], "threshold": 0.8},
        "exam": {"min_questions": 6, **settings, **({"trial": list(trial)} if trial else {})},
        "nodes": {
            "Ready": {"states": ["unable", "able"], "prior": [0.45, 0.55]},
            "Odd": skill,
            "Even": {**skill, "states": ["strong", "weak"], "table": [[0.15, 0.85], [0.9, 0.1]]},
        },
        "questions": {
            f"Q{n}": {"parents": ["Odd"], "correct": [0.2 + n / 100, 0.9 - n / 200]}
            if n % 2
            else {"parents": ["Even"], "correct": [0.9 - n / 200, 0.2 + n / 100]}
            for n in range(1, SIZE + 1)
        },
    }
    items = [_item(name) for name in [*network["questions"], *trial]]
    bank = {"format": 1, "title": title, "shuffle": True, "questions": items}
    for name, document in (("network", network), ("bank", bank)):
        text = yaml.safe_dump(json.loads(json.dumps(document)), sort_keys=False)
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    return folder / "network.yaml", folder / "bank.yaml"


def _item(name):
    n = int(name[1:])
    item = {"id": name, "text": f"What is {n} + {n}?", "explanation": f"Double {n}."}
    if n % 3 == 0:
        return item | {"number": 2 * n}
    return item | {"choices": {label: str(2 * n + at) for at, label in enumerate("ABCD")}, "answer": "A"}


def reply(question_id, choices, correct):
    total = str(2 * int(question_id[1:]) + (not correct))
    return next((label for label, text in choices.items() if text == total), total)


def borderline(question_id):
    return int(question_id[1:]) % 5 in (0, 1, 3)


def sit(sitting, knows=lambda question_id: True, stop_after=None):
    """Answer until the end, or `stop_after` answers, and close. Returns the questions shown."""
    seen = []
    with sitting:
        while sitting.question and len(seen) != stop_after:
            seen.append(shown := sitting.question)
            sitting.answer(reply(shown.id, shown.choices, knows(shown.id)))
    return seen


def lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
