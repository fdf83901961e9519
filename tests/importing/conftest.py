import zipfile

import pytest

from cat_cli.api.import_bank import import_bank
from cat_cli.api.load import load_bank


@pytest.fixture
def convert(tmp_path):
    """Import text, bytes or a zip's members, and check what holds for every import."""

    def run(name, content, **options):
        source, output = tmp_path / name, tmp_path / "out" / "bank.yaml"
        output.parent.mkdir(exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(source, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, data in content.items():
                    archive.writestr(member, data)
        else:
            source.write_bytes(content if isinstance(content, bytes) else content.encode())
        imported = import_bank(source, output, force=True, **options)
        assert load_bank(output) == imported.bank
        assert [entry.id for entry in imported.entries if not entry.reason] == list(imported.bank.by_id)
        assert len(imported.bank.items) + len(imported.skipped) == len(imported.entries)
        return imported

    return run
