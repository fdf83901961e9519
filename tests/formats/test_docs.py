"""The examples in docs/formats.md work, and the page names every key."""

import dataclasses
import re
from fractions import Fraction
from pathlib import Path

from cat_cli.api.check import check
from cat_cli.files import bank_yaml, network_yaml
from cat_cli.model.settings import RULES, Settings
from tests.formats.samples import write_pair

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
NETWORK, PASS_MARK, EXAM, BANK, ANCHORS = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


def replaced(block):
    section = block.partition("\n")[0]
    return network_yaml.parse_network(re.sub(rf"{section}\n(  .*\n)+", block, NETWORK), "n")


def test_the_examples_make_a_sound_exam(tmp_path):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures" / "board.png").touch()
    findings = check(*write_pair(tmp_path, NETWORK + EXAM, BANK))
    assert findings.faults + findings.warnings == ()


def test_the_fragments_fit_the_network():
    assert replaced(PASS_MARK).decision.share == Fraction(3, 5)
    assert [question.form.slip for question in replaced(ANCHORS).questions] == [0.1, 0.1, 0.2]


def test_the_session_is_what_check_prints(cli):
    command, printed = re.search(r"```console\n\$ cat-sdp (.*?)\n(.*?)```", PAGE, re.DOTALL).groups()
    write_pair(Path(), NETWORK.replace("threshold", "treshold").replace("[0.3, 0.7]", "[0.3, 0.8]"))
    assert cli(*command.split()).out == printed


def test_every_key_and_rule_is_explained():
    keys = [field.name for field in dataclasses.fields(Settings)]
    keys += [*RULES, *network_yaml._NODE_KEYS, *network_yaml._QUESTION_KEYS, *bank_yaml._ITEM_KEYS]
    assert [key for key in keys if f"`{key}`" not in PAGE] == []
