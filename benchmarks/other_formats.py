"""Made-up questions, written as other tools write them."""

import io
import random
import zipfile
from html import escape
from typing import NamedTuple

WORDS = ("rope", "knot", "sail", "mast", "keel", "tide", "wind", "chart", "buoy", "anchor", "rudder")


class Question(NamedTuple):
    stem: str
    choices: list[str]
    right: int
    feedback: str

    @property
    def html(self) -> str:
        return f'<p dir="ltr">{self.stem}&nbsp;</p><p>It is 10<sup>2</sup> m. <b>Choose one.</b></p>'


def questions(count: int, seed: int = 0) -> list[Question]:
    rng = random.Random(seed)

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
        return f"::Q{n}::[html]{stem}{{\n{answers}####{q.feedback}\n}}\n\n"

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
