"""Plain data into YAML for people to read. Text that looks like another type is quoted."""

from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import yaml

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeDumper
else:
    from yaml import CSafeDumper as SafeDumper


class OneLine(dict[str, Any]):
    """A mapping written in braces. A tuple is likewise a list written in brackets."""


class _Dumper(SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def text(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)

    def decimal(self, number: Decimal) -> yaml.Node:
        digits = f"{number:f}"
        return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in digits else 'int'}", digits)

    def brackets(self, values: tuple[Any, ...]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", values, flow_style=True)

    def braces(self, mapping: OneLine) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=True)


_Dumper.add_multi_representer(float, lambda dumper, number: dumper.represent_float(float(number)))
_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(Decimal, _Dumper.decimal)
_Dumper.add_representer(tuple, _Dumper.brackets)
_Dumper.add_representer(OneLine, _Dumper.braces)


def given(**fields: Any) -> dict[str, Any]:
    """The fields that are not None."""
    return {key: value for key, value in fields.items() if value is not None}


def dump_yaml(document: Mapping[str, Any], comment: str) -> str:
    printable = yaml.reader.Reader.NON_PRINTABLE.sub("?", comment)
    heading = "".join(f"# {line}".rstrip() + "\n" for line in printable.splitlines())
    return heading + yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
