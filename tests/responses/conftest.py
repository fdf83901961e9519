import pytest

from cat_cli.api.responses import load_responses


@pytest.fixture
def read(tmp_path):
    """Load a sheet given as text or bytes."""

    def load(content, **options):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_responses(path, **options)

    return load
