"""The examiner's controls: which questions may come next, and when a stop is allowed."""

from collections.abc import Iterator
from difflib import get_close_matches

import numpy as np

from cat_cli.model.arrays import Bools, Ints
from cat_cli.model.network import Network
from cat_cli.rules.completion import Completion

Problem = tuple[str, str, str]  # The key in the exam block, the problem and the mend.
_MAX_HINTS = 10  # Each searches every name.


class Controls:
    """Every minimum is a quota: so many questions from a set. Arguments are (n, n_questions)."""

    def __init__(self, network: Network) -> None:
        settings, size = network.settings, len(network.questions)
        quotas = [(members, least) for _, _, members, least in _quotas(network) if least > 0]
        groups = [[network.question_index[name] for name in group] for group in settings.never_together]
        self._members = _masks([members for members, _ in quotas], size)
        self._least = np.array([least for _, least in quotas])
        self._groups = _masks(groups, size)
        self.longest = settings.longest(size)
        surely_askable = max(size - sum(len(group) - 1 for group in groups if group), 1)
        self.shortest = settings.shortest(surely_askable if settings.min_questions is None else size)
        if self.shortest > surely_askable:
            quotas.append((list(range(size)), self.shortest))
        # Only these two can turn a careless choice into a dead end.
        risky = quotas and (groups or self._least.sum() > self.longest)
        self.completion = Completion(quotas, groups, self.longest) if risky else None

    def lacking(self, asked: Bools) -> Bools:
        """(n, n_quotas)"""
        return np.asarray(asked @ self._members.T < self._least)

    def may_stop(self, asked: Bools) -> Bools:
        return np.asarray((asked.sum(axis=1) >= self.shortest) & ~self.lacking(asked).any(axis=1))

    def met_by(self, paper: Bools) -> bool:
        """Whether a whole exam of these questions, (n_questions,), keeps every rule."""
        return bool(self.may_stop(paper[None])[0] and (self._groups @ paper <= 1).all())

    def eligible(self, asked: Bools, available: Bools) -> Bools:
        """Questions that a quota needs come first: they are asked anyway, and inform later choices."""
        eligible = available & ~asked
        if len(self._groups):
            eligible &= (asked @ self._groups.T) @ self._groups == 0
        if len(self._members):
            needed = eligible & (self.lacking(asked) @ self._members > 0)
            eligible = np.where(needed.any(axis=1, keepdims=True), needed, eligible)
        return eligible

    def dead_ends(self, asked: Bools, available: Bools, questions: Ints) -> Bools:
        """(n,): whether asking this question would put a quota out of reach."""
        if (completion := self.completion) is None:
            return np.zeros(len(asked), dtype=np.bool_)
        rows = zip(asked, available, questions.tolist(), strict=True)
        return np.array([completion.spoiled_by(question, done, free) for done, free, question in rows])


def _masks(sets: list[list[int]], size: int) -> np.typing.NDArray[np.float32]:
    masks = np.zeros((len(sets), size), dtype=np.float32)
    for mask, members in zip(masks, sets, strict=True):
        mask[members] = 1
    return masks


def _quotas(network: Network) -> Iterator[tuple[str, str, list[int], int]]:
    """(key, name, questions, how many of them)"""
    settings = network.settings
    for name in dict.fromkeys(settings.required):
        yield "required", name, [network.question_index[name]], 1
    for name, least in settings.min_per_skill.items():
        yield "min_per_skill", name, network.questions_under(name), least
    for name, least in settings.min_per_topic.items():
        members = [at for at, question in enumerate(network.questions) if question.topic == name]
        yield "min_per_topic", name, members, least


def control_problems(network: Network) -> list[Problem]:
    """Unknown names, and rules that cannot all be met."""
    if problems := list(_name_problems(network)):
        return problems
    for key, name, members, least in _quotas(network):
        if least > len(members):
            problem = f"{key} asks for {least} questions on {name}, which has {len(members)}"
            problems.append((key, problem, f"Ask for at most {len(members)}, or add questions"))
    completion = None if problems else Controls(network).completion
    if completion is not None and not completion.possible(len(network.questions)):
        settings = network.settings
        keys = [
            "never_together",
            "max_questions",
            "required",
            "min_per_skill",
            "min_per_topic",
            "min_questions",
        ]
        used = [key for key in keys if getattr(settings, key)]
        problem = f"no exam can be found that meets all of {', '.join(used)}"
        problems.append((used[0], problem, "Ask for fewer questions, raise the maximum or loosen the groups"))
    return problems


def _name_problems(network: Network) -> Iterator[Problem]:
    settings = network.settings
    topics = {question.topic for question in network.questions if question.topic is not None}
    grouped = [name for group in settings.never_together for name in group]
    for key, names, known, kind, mend in (
        ("required", settings.required, network.question_index, "question", "Use a scored question's id"),
        ("never_together", grouped, network.question_index, "question", "Use a scored question's id"),
        ("min_per_skill", settings.min_per_skill, network.node_index, "node", "Use a node's name"),
        (
            "min_per_topic",
            settings.min_per_topic,
            topics,
            "topic",
            "Add `topic` to its questions here, since studies never see the bank",
        ),
    ):
        for count, name in enumerate(name for name in names if name not in known):
            near = get_close_matches(name, sorted(known), n=1) if count < _MAX_HINTS else []
            hint = f" (the nearest is {near[0]})" if near else ""
            yield key, f"{key} names {name}, but the network has no such {kind}{hint}", mend
