"""What is legal in a network or a bank, but probably not meant."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

import numpy as np

from cat_cli.engine.engine import Engine
from cat_cli.engine.verdict import passes
from cat_cli.errors import Fault, ImpossibleAnswerError
from cat_cli.exam.draws import key_as_shown
from cat_cli.files.bank_yaml import BankFile
from cat_cli.files.network_yaml import NetworkFile
from cat_cli.files.yaml_reader import shown
from cat_cli.model.arrays import RIGHT, UNASKED, WRONG, Marks
from cat_cli.model.bank import Bank, Choice, Item, Typed

_ROUNDING = 1e-9
_FEWEST_KEYS = 4  # Fewer show no pattern.
_ABOVE_CHANCE = 0.25  # With true or false, one letter always holds at least half.
_SITTINGS = 12  # A key that stays put through this many shuffles is not shuffled.
_ORDER = "list each node's states from lowest to highest"


def network_suspects(file: NetworkFile) -> Iterator[Fault]:
    network, name = file.sound(), file.reader.name
    engine = Engine(network)

    def sheet(mark: int) -> Marks:
        return np.full((1, len(network.ids)), mark, dtype=np.int8)

    for mark, word in ((RIGHT, "right"), (WRONG, "wrong")):
        try:
            posterior = engine.beliefs(sheet(mark)).posterior
        except ImpossibleAnswerError:
            problem = f"the network calls a sheet with every answer {word} impossible"
            yield Fault(name, file.decision_line, problem, "Move probabilities of 0 and 1 a little way in")
            continue
        if (passing := passes(posterior, network.decision.threshold)[0]) != (mark == RIGHT):
            verdict = "passes" if passing else "fails"
            problem = f"a sheet with every answer {word} {verdict}, with a posterior of {posterior[0]:.3g}"
            yield Fault(
                name, file.decision_line, problem, f"Check the threshold and pass_states, and {_ORDER}"
            )
    start = engine.beliefs(sheet(UNASKED))
    before, after = start.posterior[0], start.posterior_after[0, :, RIGHT]
    for at in np.flatnonzero((after < before - _ROUNDING) & (start.right[0] > 0)):
        problem = (
            f"a right answer to question {shown(network.ids[at])} lowers the chance of passing, "
            f"from {before:.4g} to {after[at]:.4g}"
        )
        mend = "Check its key, and that its probabilities follow the order of its parents' states"
        if network.questions[at].form is not None:
            mend = f"Check its key and its numbers; for this compact form, {_ORDER}"
        yield Fault(name, file.question_lines[network.ids[at]], problem, mend)


def bank_suspects(file: BankFile) -> Iterator[Fault]:
    bank, name = file.sound(), file.reader.name
    fixed = {item.id: key for item in bank.items if (key := _fixed_key(bank, item))}
    if len(fixed) >= _FEWEST_KEYS:
        ((label, count),) = Counter(key.answer[0] for key in fixed.values()).most_common(1)
        chance = sum(1 / len(key.choices) for key in fixed.values())
        if count > len(fixed) / 2 and count >= chance + _ABOVE_CHANCE * len(fixed):
            first = next(item_id for item_id, key in fixed.items() if key.answer[0] == label)
            problem = f"{shown(label)} is the key to {count} of the {len(fixed)} unshuffled choice questions"
            mend = "Spread the keys over the letters" + ("" if bank.shuffle else ", or set shuffle: true")
            yield Fault(name, file.key_lines[first, "answer"], problem, mend)
    for item in bank.items:
        for place, problem, mend in _item_suspects(item):
            yield Fault(name, file.key_lines[item.id, place], f"question {shown(item.id)} {problem}", mend)


def _fixed_key(bank: Bank, item: Item) -> Choice | None:
    """The key, if one and the same letter answers the question at every sitting."""
    if not isinstance(item.key, Choice) or item.key.all_that_apply:
        return None
    for seed in range(_SITTINGS):
        key = key_as_shown(bank, item, seed)
        if isinstance(key, Choice) and key.answer != item.key.answer:
            return None
    return item.key


def _item_suspects(item: Item) -> Iterator[tuple[str, str, str]]:
    """(the key it is about, problem, mend)."""
    if isinstance(item.key, Choice):
        ((text, count),) = Counter(item.key.choices.values()).most_common(1)
        if count > 1:
            yield "choices", f"offers {shown(text)} more than once", "Reword or remove one"
    if item.image and _names_the_answer(item, PurePosixPath(item.image).stem):
        mend = "Rename it, since the candidate sees the path"
        yield "image", "has a picture whose file name gives the answer away", mend


def _names_the_answer(item: Item, file_name: str) -> bool:
    """Whether a word of the name is in the right answer, and nowhere else that the candidate looks."""
    right: list[str] = []
    rest = [item.text]
    if isinstance(item.key, Typed):
        right += item.key.accept
    elif isinstance(item.key, Choice):
        for label, text in item.key.choices.items():
            (right if label in item.key.answer else rest).append(text)
    return bool(_words(file_name) & _words(*right) - _words(*rest))


def _words(*texts: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", " ".join(texts).casefold()))
