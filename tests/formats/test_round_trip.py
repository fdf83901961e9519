"""Whatever is written is read back the same, and no damage gives anything but a fault."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from cat_cli.errors import FaultsError
from cat_cli.files.bank_yaml import dump_bank, parse_bank
from cat_cli.files.network_yaml import dump_network, parse_network
from cat_cli.files.yaml_tree import parse_tree
from cat_cli.model.bank import Bank, Choice, Item, Numeric, Typed
from cat_cli.model.network import GuessSlip, Logistic, Network, Node, PassMark, Question
from tests.formats.samples import BANK, NETWORK

AWKWARD = ["No", "010", "1.10", "12:30", "null", "~", "<<", "a: b", "a #1", "*a", "&a", "- a", " a\n\n b \n"]
texts = (st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), max_size=12)).filter(str.strip)
decimals = st.decimals(-1000, 1000, places=3) | st.sampled_from(
    [Decimal("1E-999"), Decimal("1E+30"), Decimal("1.6E-19")]
)


@st.composite
def choices(draw):
    labels = draw(st.lists(texts, min_size=2, max_size=4, unique_by=lambda text: text.strip().casefold()))
    many = draw(st.booleans())
    answer = draw(st.lists(st.sampled_from(labels), min_size=1, max_size=3 if many else 1, unique=True))
    return Choice({label: draw(texts) for label in labels}, tuple(answer), many)


keys = (
    choices()
    | st.builds(Typed, st.lists(texts, min_size=1, max_size=3).map(tuple))
    | st.builds(Numeric, decimals, decimals.map(abs))
)
optional = st.none() | texts
items = st.builds(
    Item,
    texts,
    texts,
    keys,
    alt=optional,
    topic=optional,
    explanation=optional,
    shuffle=st.none() | st.booleans(),
)
banks = st.builds(
    Bank, texts, st.lists(items, min_size=1, max_size=3, unique_by=lambda item: item.id).map(tuple)
)


@given(banks, st.text(max_size=20))
def test_banks_round_trip(bank, comment):
    assert parse_bank(dump_bank(bank, comment), "b", Path()) == bank


@st.composite
def networks(draw):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    nodes, questions = [], []

    def parents():
        chosen = [node for node in nodes if draw(st.booleans())]
        return chosen, tuple(node.name for node in chosen), [len(node.states) for node in chosen]

    for name in draw(st.lists(texts, min_size=1, max_size=3, unique=True)):
        states = tuple(draw(st.lists(texts, min_size=2, max_size=3, unique=True)))
        _, names, shape = parents()
        levels = tuple(random.normal(size=len(states))) if draw(st.booleans()) else None
        nodes.append(Node(name, states, names, random.dirichlet([0.2] * len(states), shape), levels))
    for name in draw(st.lists(texts, min_size=1, max_size=3, unique=True)):
        chosen, names, shape = parents()
        logistic = Logistic(random.normal(), tuple(random.normal(size=len(chosen))))
        form = draw(st.sampled_from([None, GuessSlip(1e-7, 0.1), logistic]))
        correct = random.random(shape) if form is None else form.table(chosen)
        questions.append(Question(name, names, correct, draw(st.integers(1, 3)), form, draw(optional)))
    mark = PassMark(draw(st.fractions(Fraction(1, 100), 1, max_denominator=300)))
    return Network(draw(texts), mark, tuple(reversed(nodes)), tuple(questions))


@given(networks())
def test_networks_round_trip_to_the_last_bit(network):
    again = parse_network(dump_network(network), "n")
    assert (again.name, again.decision) == (network.name, network.decision)
    for ours, theirs in zip(again.nodes + again.questions, network.nodes + network.questions, strict=True):
        np.testing.assert_equal(vars(ours), vars(theirs))


def bare(value):
    if isinstance(value.data, dict):
        return {key: bare(entry) for key, entry in value.data.items()}
    return [bare(entry) for entry in value.data] if isinstance(value.data, list) else value.data


@given(st.recursive(texts, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=6))
def test_the_tree_is_what_pyyaml_reads(data):
    text = yaml.safe_dump([data, data])  # The second is an alias of the first.
    tree, faults = parse_tree(text, "t")
    assert (bare(tree), faults) == (yaml.safe_load(text), [])


SCRAPS = [
    *"[]{}:,-#&*!|>'\"%?\n\t \x00é",
    "",
    "<<: ",
    "&a ",
    "*a",
    "\n---\n",
    "null",
    "[]",
    "{}",
    "1e400",
    "D",
]
damage = st.lists(st.tuples(st.integers(0, 500), st.integers(0, 12), st.sampled_from(SCRAPS)), max_size=3)


@settings(max_examples=300)
@given(st.booleans(), damage)
def test_damage_gives_faults_or_a_sound_file(is_bank, edits):
    text = BANK if is_bank else NETWORK
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    faults = ()
    try:
        if is_bank:
            bank = parse_bank(text, "f", Path())
            assert parse_bank(dump_bank(bank), "f", Path()) == bank
        else:
            saved = dump_network(parse_network(text, "f"))
            assert dump_network(parse_network(saved, "f")) == saved
    except FaultsError as error:
        faults = error.faults
        assert faults
    assert all(fault.problem and fault.mend and 1 <= fault.line <= text.count("\n") + 2 for fault in faults)
