import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cat_cli.errors import InputError
from cat_cli.files.text import decode, read_bytes


@settings(max_examples=300)
@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@example("::q0:: What is ✓ here? {=H₂O ~b}\n\n", "utf-8")
@example("Does charset=windows-1252 keep é?", "utf-8")
def test_unicode_text_comes_back_as_typed(text, encoding):
    assert decode(f"x{text}".encode(encoding), "file") == f"x{text}"


def test_windows_text_and_a_named_encoding():
    assert decode("Chloé Müller, 121 °C".encode("cp1252"), "file") == "Chloé Müller, 121 °C"
    assert decode("Жанна".encode("cp1251"), "file", "windows-1251") == "Жанна"
    assert decode("Жанна".encode(), "file", "windows-1251") == "Жанна"
    assert decode("id,Q1".encode("utf-16-le"), "file", "utf-16-le") == "id,Q1"


def test_an_unknown_encoding_and_a_large_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="check the encoding's name"):
        decode(b"abc", "file", "no-such")
    (tmp_path / "big").write_bytes(bytes((1 << 20) + 1))
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_bytes(tmp_path / "big", 1)
