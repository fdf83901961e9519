"""A sound pair of files, to be broken one way at a time."""

import pytest

from cat_cli.errors import FaultsError

NETWORK = """\
format: 1
name: Small
decision:
  node: D
  pass_states: [able]
  threshold: 0.8
nodes:
  S:
    states: [weak, fair, strong]
    parents: [D]
    table:
      - [0.6, 0.3, 0.1]
      - [0.1, 0.2, 0.7]
  D:
    states: [unable, able]
    prior: [0.4, 0.6]
questions:
  Q1:
    parents: [D]
    correct: [0.2, 0.9]
    points: 2
    topic: Sums
  Q2: {parents: [S, D], guess: 0.25, slip: 0.1}
  Q3: {parents: [S], intercept: 0.5, slopes: [2]}
"""

BANK = """\
format: 1
title: Small
questions:
  - id: Q1
    text: What is 2 + 2?
    choices: {A: three, B: four}
    answer: B
    points: 2
    topic: Sums
  - id: Q2
    text: Spell 4.
    accept: [four]
  - id: Q3
    text: What is 1/8?
    number: 0.125
    tolerance: 0.005
"""


def edited(text, old, new):
    assert text.count(old) == 1
    return text.replace(old, new)


def write_pair(folder, network=NETWORK, bank=BANK):
    paths = folder / "network.yaml", folder / "bank.yaml"
    for path, text in zip(paths, (network, bank), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def faults_of(load, *arguments):
    with pytest.raises(FaultsError) as raised:
        load(*arguments)
    return raised.value.faults
