"""The Bayesian Interchange Format (.bif)."""

import re

from cat_cli.files.networks.agrum import blank, with_tables
from cat_cli.files.networks.source import Source, Variable, by_node

_COMMENT = re.compile(r'("[^"\n]*")|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_PROPERTY = re.compile(r'(?<=[{;])\s*+property\b(?:"[^"\n]*"|[^;])*+;?')
_WORD = re.compile(r'"([^"\n]*)"|[^\s"{}()\[\],;|]+')
_VARIABLE = re.compile(r"\bvariable\s++(\w++)\s*+\{\s*type\s+discrete\s*\[[^\]]{0,20}\]\s*\{([^{}]*)\}")
_PROBABILITY = re.compile(r"\bprobability\s*\(([^()]*)\)")
_NAME_LISTS = re.compile(r"\b(?:network|variable)\s[^{}]{0,200}+\{|\]\s*\{[^{}]*\}|\([^()]*\)")
_BARE_POINT = re.compile(r"(?<![\w.])\.(?=[0-9])")


def read_bif(text: str, file: str) -> Source:
    stand_ins: dict[str, str] = {}

    def stand_in(word: re.Match[str]) -> str:
        """pyAgrum takes no quotes, accents or signs in a name."""
        name = word[0] if word[1] is None else word[1]
        if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            return name
        return stand_ins.setdefault(name, f"_name{len(stand_ins)}_")

    text = text.replace("\N{NO-BREAK SPACE}", " ")
    text = _PROPERTY.sub(blank, _COMMENT.sub(lambda match: match[1] or blank(match), text))
    text = _BARE_POINT.sub("0.", _NAME_LISTS.sub(lambda names: _WORD.sub(stand_in, names[0]), text))
    text = _NAME_LISTS.sub(_punctuate, text)
    spellings = {short: name for name, short in stand_ins.items()}

    def names(listing: str) -> tuple[str, ...]:
        return tuple(spellings.get(name, name) for name in re.findall(r"\w+", listing))

    states = [(spellings.get(name, name), names(listing)) for name, listing in _VARIABLE.findall(text)]
    families = filter(None, map(names, _PROBABILITY.findall(text)))
    parents = by_node([(family[0], family[1:]) for family in families], dict(states), file)
    variables = [Variable(name, None, own, parents.get(name)) for name, own in states]
    return Source("BIF", "", with_tables(variables, text, "BIF", file, stand_ins))


def _punctuate(names: re.Match[str]) -> str:
    """Early versions of the format put only spaces between names."""
    if names[0].startswith(("network", "variable")):
        return names[0]
    spaced = re.sub(r"(?<=\w)(?=\s++\w)", ",", names[0])
    is_family = names.string[max(0, names.start() - 40) : names.start()].rstrip().endswith("probability")
    return spaced.replace(",", "|", 1) if is_family and "|" not in spaced else spaced
