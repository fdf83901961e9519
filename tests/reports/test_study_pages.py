import csv
import io
import itertools
import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cat_cli.api.studies import compare_criteria, evaluate, simulate
from cat_cli.files.spreadsheet import dump_csv
from cat_cli.model.network import Network, Node, NodeDecision, Question
from cat_cli.model.responses import Responses
from cat_cli.reports.diagram import lay_out
from cat_cli.reports.study_pages import comparison_page, evaluation_page
from cat_cli.reports.wording import percent
from cat_cli.studies.protocol import Protocol
from tests.studies.exams import TEXT, small

AWKWARD = {"Q1": "<script>x</script>", "Q2": "$\\frac{a$", "Q3": "問題三", "Q4": "سؤال"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else "", data))


@pytest.mark.parametrize(
    "render",
    [
        lambda *exam: evaluation_page(evaluate(*exam)),
        lambda *exam: comparison_page(compare_criteria(*exam, Protocol(sdp_thresholds=(0.9,)), timings=True)),
    ],
    ids=["evaluate", "compare"],
)
def test_a_page_is_self_contained_and_keeps_text_as_text(render):
    text = re.sub("Q[1-4]", lambda match: f"'{AWKWARD[match[0]]}'", TEXT).replace("Small", "<iframe>")
    network = small(text)
    names = tuple(f"<img src=x> {number}" for number in range(9))
    html = render(network, Responses(names, network.ids, simulate(network, 9).marks))
    page = Page(html)
    assert page.tags.count("svg") >= 5
    assert {"script", "iframe", "img", "link"}.isdisjoint(page.tags)
    assert all(link.startswith("#") for link in page.links)
    assert "://" not in html
    for name in AWKWARD.values():
        assert ("text", name) in page.texts  # In a chart.
        assert any(name in text for tag, text in page.texts if tag in ("dt", "p"))


def test_the_same_study_gives_the_same_page():
    evaluation = evaluate(small(), simulate(small(), 5))
    assert evaluation_page(evaluation) == evaluation_page(evaluation)


@given(st.integers(0, 10_000), st.integers(1, 30))
def test_a_diagram_shows_everything_once_and_no_boxes_overlap(seed, size):
    generator = np.random.default_rng(seed)
    names = [f"skill{'_' * generator.integers(40)}{at}" for at in range(size)]

    def some(pool):
        return tuple(name for name in pool if generator.random() < 0.3)

    nodes = [Node(name, ("no", "yes"), some(names[:at]), np.empty(0)) for at, name in enumerate(names)]
    questions = tuple(Question(f"q{at}", some(names), np.empty(0)) for at in range(40))
    drawing = lay_out(Network("any", NodeDecision(names[0], ("yes",), 0.8), tuple(nodes[::-1]), questions))
    lines = [line for box in drawing.boxes if box.kind == "questions" for line in box.lines]
    assert sorted(re.findall(r"q\d+", " ".join(lines))) == sorted(question.id for question in questions)
    assert sum(box.kind != "questions" for box in drawing.boxes) == size
    assert all(box.x + box.width <= 820 and box.y + box.height <= drawing.bottom for box in drawing.boxes)
    strips = list(drawing.strips())
    assert [box for strip in strips for box in strip.boxes] == drawing.boxes
    assert all(box.y + box.height < strip.bottom for strip in strips for box in strip.boxes)
    for one, other in itertools.combinations(drawing.boxes, 2):
        assert one.x + one.width < other.x or one.y + one.height < other.y


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+A1", "@SUM(A1)", "\t=1", " =1", "\r=1"])
def test_a_formula_is_written_as_text(text):
    assert next(csv.reader(io.StringIO(dump_csv([[text, -1.5, None]]), newline=""))) == [
        "'" + text,
        "-1.5",
        "",
    ]


def test_only_a_sheet_that_needs_it_is_marked_as_unicode():
    assert dump_csv([["Zoe"]]) == "Zoe\r\n"
    assert dump_csv([["Zoë"]]) == "\ufeffZoë\r\n"


def test_nearly_all_never_reads_as_all():
    assert [percent(share) for share in (1, 0.99999, 0.00001, 0)] == ["100%", "99.9%", "0.1%", "0%"]


def test_a_quoted_command_is_set_as_code_and_an_id_is_left_alone():
    evaluation = evaluate(small(), replace(simulate(small(), 5), notes=("Run `cat-sdp fit` on <b>a`b`c.",)))
    assert "Run <code>cat-sdp fit</code> on &lt;b&gt;a`b`c." in evaluation_page(evaluation)
