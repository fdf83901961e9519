"""Keys in a form that is short to write in a test."""

from cat_cli.model.bank import Choice, Typed

PNG = b"\x89PNG\r\n\x1a\n"


def key_of(item):
    """Choices as "*right|wrong", in brackets if all that apply; a list if typed; a pair if a number."""
    key = item.key
    if isinstance(key, Choice):
        text = "|".join("*" * (label in key.answer) + choice for label, choice in key.choices.items())
        return f"[{text}]" if key.all_that_apply else text
    return list(key.accept) if isinstance(key, Typed) else (float(key.number), float(key.tolerance))


def outcomes(imported):
    """Each source question's key, or the reason it was skipped."""
    return [entry.reason or key_of(imported.bank.by_id[entry.id]) for entry in imported.entries]
