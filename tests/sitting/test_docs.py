"""The examples in docs/api.md and docs/sitting.md run, and the pages name what there is."""

import inspect
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import cat_cli
from tests.sitting.exams import lines

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _examples(tmp_path):
    for folder in ("networks", "question_banks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)


@pytest.mark.parametrize("name", ["api.md", "sitting.md"])
def test_the_python_examples_run(name):
    code = "\n".join(re.findall(r"```python\n(.*?)```", page(name), re.DOTALL))
    assert "assert" in code
    exec(compile(code, name, "exec"), {})


def test_the_commands_run(cli):
    (commands,) = re.findall(r"```sh\n(.*?)```", page("sitting.md"), re.DOTALL)
    for command in commands.splitlines():
        assert cli(*shlex.split(command)[1:], stdin="/skip\n" * 7).code == 0


def test_every_function_is_listed():
    functions = {name for name in dir(cat_cli) if inspect.isfunction(getattr(cat_cli, name))}
    assert functions == set(re.findall(r"`(\w+)`", page("api.md").partition("## Every function")[2]))


def test_every_field_of_a_record_and_of_the_protocol_is_named(cli, files):
    run = cli("take-exam", *files, "--json", "--practice", "--record", "r.jsonl", stdin="\n" + "/skip\n" * 24)
    events = [*map(json.loads, run.out.splitlines()), *lines("r.jsonl")]
    fields = {field for event in events for field in (*event, *event.get("feedback", ()))}
    assert fields <= set(re.findall(r"`(\w+)`", page("sitting.md")))
