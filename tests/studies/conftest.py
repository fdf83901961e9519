import pytest

from tests.studies.exams import IDS, SHEETS, TEXT, sheet_text


@pytest.fixture
def files(tmp_path):
    """The small exam, with one labelled candidate for every possible sheet."""
    network, responses = tmp_path / "small.yaml", tmp_path / "all.csv"
    network.write_text(TEXT)
    rows = {f"c{at}": (*sheet, int(sum(sheet) >= 4)) for at, sheet in enumerate(SHEETS)}
    responses.write_text(sheet_text(rows, (*IDS, "competent")))
    return network, responses
