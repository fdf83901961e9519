import pytest

from tests.sitting.exams import write_exam


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def files(tmp_path):
    return write_exam(tmp_path / "exam")
