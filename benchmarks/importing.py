"""Time `import bank` and `import network` on generated files of each format."""

import io
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from cat_cli.api.import_bank import import_bank
from cat_cli.api.import_network import import_network

SIZES = (50, 500, 5_000)
WORDS = ("rope", "knot", "sail", "mast", "keel", "tide", "wind", "chart", "buoy", "anchor", "rudder")


class Question(NamedTuple):
    stem: str
    choices: list[str]
    right: int
    feedback: str

    @property
    def html(self) -> str:
        return f'<p dir="ltr">{self.stem}&nbsp;</p><p>It is 10<sup>2</sup> m. <b>Choose one.</b></p>'


def questions(count: int) -> list[Question]:
    rng = random.Random(count)

    def words(length: int) -> str:
        return " ".join(rng.choices(WORDS, k=length))

    return [
        Question(f"{words(20)}?", [f"{words(4)} {at}" for at in range(4)], rng.randrange(4), words(12))
        for _ in range(count)
    ]


def spreadsheet(bank: list[Question]) -> str:
    rows = (f"q{n},{q.stem},{','.join(q.choices)},{'ABCD'[q.right]},{q.feedback}" for n, q in enumerate(bank))
    return "\n".join(["id,question,A,B,C,D,answer,explanation", *rows])


def gift(bank: list[Question]) -> str:
    def block(n: int, q: Question) -> str:
        answers = "".join(
            f"{'=' if at == q.right else '~'}<p>{text}</p>\n" for at, text in enumerate(q.choices)
        )
        stem = q.html.replace("=", "\\=")
        return f"::q{n}::[html]{stem}{{\n{answers}####{q.feedback}\n}}\n\n"

    return "".join(block(n, q) for n, q in enumerate(bank))


def aiken(bank: list[Question]) -> str:
    layout = "{}\nA. {}\nB. {}\nC. {}\nD. {}\nANSWER: {}\n\n"
    return "".join(layout.format(q.stem, *q.choices, "ABCD"[q.right]) for q in bank)


def moodle_xml(bank: list[Question]) -> str:
    def block(n: int, q: Question) -> str:
        answers = "".join(
            f'<answer fraction="{100 * (at == q.right)}" format="html">'
            f"<text><![CDATA[<p>{text}<br></p>]]></text>"
            '<feedback format="html"><text></text></feedback></answer>\n'
            for at, text in enumerate(q.choices)
        )
        return (
            f'<question type="multichoice"><name><text>q{n}</text></name>'
            f'<questiontext format="html"><text><![CDATA[{q.html}]]></text></questiontext>'
            f'<generalfeedback format="html"><text>{q.feedback}</text></generalfeedback>'
            f"<defaultgrade>1.0</defaultgrade><single>true</single>{answers}</question>\n"
        )

    return f"<quiz>{''.join(block(n, q) for n, q in enumerate(bank))}</quiz>"


def canvas(bank: list[Question]) -> bytes:
    def material(text: str, kind: str = "plain") -> str:
        return f'<material><mattext texttype="text/{kind}">{escape(text)}</mattext></material>'

    def block(n: int, q: Question) -> str:
        fields = "".join(
            f"<qtimetadatafield><fieldlabel>{label}</fieldlabel>"
            f"<fieldentry>{entry}</fieldentry></qtimetadatafield>"
            for label, entry in (("question_type", "multiple_choice_question"), ("points_possible", "1.0"))
        )
        labels = "".join(
            f'<response_label ident="{at}">{material(c)}</response_label>' for at, c in enumerate(q.choices)
        )
        return (
            f'<item ident="i{n}" title="q{n}">'
            f"<itemmetadata><qtimetadata>{fields}</qtimetadata></itemmetadata>"
            f'<presentation>{material(q.html, "html")}<response_lid ident="r" rcardinality="Single">'
            f"<render_choice>{labels}</render_choice></response_lid></presentation><resprocessing>"
            '<respcondition continue="Yes"><conditionvar><other/></conditionvar>'
            '<displayfeedback linkrefid="general_fb"/></respcondition><respcondition continue="No">'
            f'<conditionvar><varequal respident="r">{q.right}</varequal></conditionvar>'
            '<setvar action="Set" varname="SCORE">100</setvar></respcondition></resprocessing>'
            f'<itemfeedback ident="general_fb">{material(q.feedback, "html")}</itemfeedback></item>\n'
        )

    items = "".join(block(n, q) for n, q in enumerate(bank))
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("quiz.xml", f"<questestinterop><assessment>{items}</assessment></questestinterop>")
    return package.getvalue()


def netica(bank: list[Question]) -> str:
    nodes = "".join(
        f"node q{n} {{\n kind = NATURE;\n discrete = TRUE;\n states = (Right, Wrong);\n parents = (Skill);\n"
        f' probs = (0.2, 0.8, // low\n 0.9, 0.1);\n title = "{q.stem}";\n}};\n'
        for n, q in enumerate(bank)
    )
    return f"bnet N {{\nnode Skill {{ states = (low, high); probs = (0.5, 0.5); }};\n{nodes}}};"


def bif(bank: list[Question]) -> str:
    names = [f"q{n}" for n in range(len(bank))]
    return "\n".join(
        [
            "network N { }\nvariable Skill { type discrete [2] {low, high}; }",
            *(f"variable {name} {{ type discrete [2] {{right, wrong}}; }}" for name in names),
            "probability (Skill) { table 0.5, 0.5; }",
            *(f"probability ({name} | Skill) {{ (low) 0.2, 0.8; (high) 0.9, 0.1; }}" for name in names),
        ]
    )


FORMATS: dict[str, tuple[str, str, Callable[[list[Question]], str | bytes]]] = {
    "Spreadsheet": ("bank", "csv", spreadsheet),
    "GIFT": ("bank", "gift", gift),
    "Aiken": ("bank", "txt", aiken),
    "Moodle XML": ("bank", "xml", moodle_xml),
    "QTI 1.2 zip": ("bank", "zip", canvas),
    "Netica": ("network", "dne", netica),
    "BIF": ("network", "bif", bif),
}


def measure(kind: str, source: Path, size: int) -> str:
    output = source.with_suffix(".yaml")
    start = time.perf_counter()
    command = [sys.executable, "-m", "cat_cli", "import", kind, source, "-o", output, "--force"]
    subprocess.run(command, check=True, capture_output=True)
    middle = time.perf_counter()
    if kind == "bank":
        kept = len(import_bank(source, output, force=True).bank.items)
    else:
        kept = len(import_network(source, output, force=True).network.questions)
    assert kept == size
    return f"{middle - start:.2f} / {time.perf_counter() - middle:.2f}"


def main() -> None:
    print("Seconds to import, through the command / the Python API.\n")
    print("| Format | " + " | ".join(f"{size:,} questions" for size in SIZES) + " |")
    print("| --- |" + " ---: |" * len(SIZES))
    with tempfile.TemporaryDirectory() as folder:
        for name, (kind, suffix, write) in FORMATS.items():
            if suffix == "bif" and not find_spec("pyagrum"):
                continue
            cells = []
            for size in SIZES:
                source, content = Path(folder, f"source.{suffix}"), write(questions(size))
                source.write_bytes(content if isinstance(content, bytes) else content.encode())
                cells.append(measure(kind, source, size))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
