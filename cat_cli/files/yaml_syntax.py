"""libyaml's syntax errors, put in terms of what the author most likely did."""

import re

import yaml

from cat_cli.model.limits import MAX_YAML_DEPTH

QUOTE_IT = "put the whole text in 'single quotes'"
TOO_DEEP = (
    f"lists and mappings are nested past the limit of {MAX_YAML_DEPTH} levels",
    "Look for brackets or indents that do not belong",
)

# The first whose words are in libyaml's message.
_MENDS = (
    ("escape|hexdecimal", "A backslash is special in double quotes: use 'single quotes'"),
    ("quoted", "Close the quote that opens on this line"),
    ("flow", "Close the bracket, and put quotes round any text inside it that holds , : ? [ ] { or }"),
    ("simple key", "Write the line as 'key: value', with a space after the colon"),
    ("", f"Check the indents here and just above; if text holds ': ' or starts with a symbol, {QUOTE_IT}"),
)
_ODD_SPACE = re.compile(r"^ *(?:- )?[^\S ]|^[^:]*:[^\S \t]")  # In the indent, or after the key.


def explain(error: yaml.MarkedYAMLError, text: str) -> tuple[int, str, str]:
    """The line, problem and mend."""
    unclosed = re.search("flow|quoted|simple key", error.context or "")
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    line = mark.line + 1 if mark else 1
    if "nesting" in str(error.problem):  # Newer versions of libyaml have a limit too, and look ahead to it.
        return line, *TOO_DEEP
    problem = f"this is not valid YAML ({error.problem})"
    lines = dict(enumerate(text.split("\n", line)[:line], 1))
    if lines.get(line, "").startswith("```"):
        return line, problem, "Remove the lines that start with ```"
    for near in (line, line - 1):
        if _ODD_SPACE.match(lines.get(near, "")):
            return near, problem, "Use ordinary spaces here, not tabs or no-break spaces"
    message = f"{error.context} {error.problem}"
    return line, problem, next(mend for words, mend in _MENDS if re.search(words, message))
