"""A damaged file is refused with a message, or gives a file that loads. It never ends in a traceback."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cat_cli.api.import_network import import_network
from cat_cli.api.load import load_network
from cat_cli.errors import InputError

FILES = sorted((Path(__file__).parent / "files").iterdir())
SCRAPS = [
    *"{}()=~#%:;,|\\\"'<>&/*-.0 \n\r\t\x00\x01\x85\u2028é²",
    "",
    "::",
    "####",
    "\n\n",
    "1e999",
    "&#0;",
    "[html]",
]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS)), min_size=1, max_size=3
)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(edits=EDITS)
def test_damage(convert, tmp_path, file, edits):
    text = file.read_text(encoding="utf-8")
    for place, cut, scrap in edits:
        at = int(place * len(text))
        text = text[:at] + scrap + text[at + cut :]
    source = tmp_path / file.name
    source.write_text(text, encoding="utf-8")
    try:
        if file.stem == "questions":
            convert(file.name, text)
        else:
            network = import_network(source, tmp_path / "network.yaml", force=True).network
            assert load_network(tmp_path / "network.yaml").ids == network.ids
    except InputError as error:
        refusal = str(error)
    else:
        return
    assert refusal.startswith(str(source))  # And not the file that was written.
