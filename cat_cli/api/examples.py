"""Where the bundled clinic example is."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the examples inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parent

CLINIC_NETWORK = _ROOT / "networks" / "clinic.yaml"
CLINIC_RESPONSES = _ROOT / "networks" / "clinic_responses.csv"
CLINIC_BANK = _ROOT / "question_banks" / "clinic.yaml"
