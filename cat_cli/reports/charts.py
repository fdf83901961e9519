"""Charts as inline SVG. Importing this module loads Matplotlib."""

import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

import matplotlib.style
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from cat_cli.model.arrays import Bools, Floats, Ints
from cat_cli.reports.wording import clipped
from cat_cli.studies.cohort import Measures

# Okabe and Ito's colours, with a marker each so that they survive a black-and-white print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "osD^vP"
_GREY = "#566372"
_STYLE = {
    "svg.fonttype": "none",  # The browser draws the text, in whatever script it is.
    "svg.hashsalt": "cat-sdp",
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _GREY,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={[colour[1:] for colour in _COLOURS]})",
    "grid.color": "#e6eaee",
    "legend.frameon": False,
    "lines.markersize": 4,
}
_MOST_LABELS, _MOST_BARS = 70, 80
P = ParamSpec("P")


def chart(label: str, height: float) -> Callable[[Callable[Concatenate[Axes, P], None]], Callable[P, Markup]]:
    """Turn a function that draws on axes into one that returns SVG. The height is in inches."""

    def decorate(draw: Callable[Concatenate[Axes, P], None]) -> Callable[P, Markup]:
        @wraps(draw)
        def render(*args: P.args, **kwargs: P.kwargs) -> Markup:
            stream = io.StringIO()
            with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
                figure = Figure(figsize=(8, height), layout="constrained")
                draw(figure.subplots(), *args, **kwargs)
                figure.savefig(
                    stream, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
                )
            _, box, body = re.split(r'<svg [^>]*(viewBox="[^"]*")[^>]*>', stream.getvalue(), maxsplit=1)
            return Markup(f'<svg {box} role="img" aria-label="{label}">{body}')

        return render

    return decorate


@chart("Agreement with the full exam against mean length", 3.4)
def agreement_chart(
    axes: Axes, curves: Mapping[str, Sequence[Measures]], level: float, level_name: str
) -> None:
    for at, (name, curve) in enumerate(curves.items()):
        points = [(one.mean_questions.value, one.agreement) for one in curve if one.agreement]
        lengths = [length for length, _ in points]
        axes.plot(
            lengths, [share.value for _, share in points], marker=_MARKERS[at], label=name, clip_on=False
        )
        if len(curves) == 1:
            bounds = [share.low for _, share in points], [share.high for _, share in points]
            axes.fill_between(lengths, *bounds, alpha=0.15, linewidth=0, label="95% interval")
    axes.axhline(level, color=_GREY, linestyle="--", linewidth=1, label=level_name)
    axes.set(xlabel="Mean questions asked", ylabel="Agreement with the full exam", ylim=(None, 1.002))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes)


@chart("Number of candidates at each test length", 2.4)
def length_histogram(axes: Axes, passed: Ints, failed: Ints, longest: int) -> None:
    edges = np.arange(0, longest + (width := -(-longest // _MOST_BARS)) + 2, width) - 0.5
    axes.hist([passed, failed], bins=edges.tolist(), stacked=True, rwidth=0.85, label=["pass", "fail"])
    axes.set(xlabel="Questions asked", ylabel="Candidates", xlim=(edges[0], edges[-1]))
    axes.xaxis.set_major_locator(_whole_numbers())
    axes.yaxis.set_major_locator(_whole_numbers(5))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    _legend(axes)


@chart("Share of exams over by each length", 2.8)
def length_curves(axes: Axes, counts: Mapping[str, Ints]) -> None:
    """counts: for each rule, the number of exams of each length from 0."""
    for at, (name, count) in enumerate(counts.items()):
        over = np.trim_zeros(count, "b").cumsum() / count.sum()
        axes.plot(over, drawstyle="steps-post", marker=_MARKERS[at], markevery=0.15, label=name)
    axes.set(xlabel="Questions asked", ylabel="Exams over")
    axes.xaxis.set_major_locator(_whole_numbers())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes)


@chart("Share of candidates who are asked each question", 2.9)
def exposure_chart(axes: Axes, ids: Sequence[str], exposure: Floats) -> None:
    order = np.argsort(-exposure, kind="stable")
    if len(ids) <= _MOST_LABELS:
        axes.bar(range(len(ids)), exposure[order])
        axes.set_xticks(range(len(ids)), [clipped(ids[at], 20) for at in order], rotation=90, fontsize=7)
        axes.set_xlim(-0.7, len(ids) - 0.3)
    else:
        axes.stairs(exposure[order], fill=True)
        axes.set(xlabel="Questions, from the most used to the least", xlim=(0, len(ids)))
    axes.set(ylabel="Exams that ask it", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.grid(False)


@chart("Posterior and SDP after each answer", 2.5)
def course_chart(
    axes: Axes, posteriors: Floats, sdps: Floats, right: Bools, thresholds: tuple[float, float]
) -> None:
    """One exam, answer by answer. thresholds: for passing, and for stopping."""
    asked = np.arange(1, len(posteriors) + 1)
    axes.plot(asked, posteriors, color=_COLOURS[0], label="posterior")
    axes.axhline(thresholds[0], color=_COLOURS[0], linestyle=":", linewidth=1, label="pass threshold")
    axes.plot(asked, sdps, color=_COLOURS[1], linestyle="--", label="SDP")
    axes.axhline(thresholds[1], color=_COLOURS[1], linestyle=":", linewidth=1, label="SDP threshold")
    for name, rows, face in (("right", right, _COLOURS[0]), ("wrong", ~right, "white")):
        axes.plot(asked[rows], posteriors[rows], "o", color=_COLOURS[0], mfc=face, label=f"{name} answer")
    axes.set(xlabel="Questions asked", ylabel="Probability", ylim=(-0.03, 1.03))
    axes.xaxis.set_major_locator(_whole_numbers())
    _legend(axes)


@chart("Running time against unasked questions", 3.0)
def timing_chart(axes: Axes, seconds: Mapping[str, Mapping[int, float]]) -> None:
    for at, (name, times) in enumerate(seconds.items()):
        line = "--" if at >= len(_COLOURS) else "-"
        milliseconds = [1000 * time for time in times.values()]
        axes.plot(list(times), milliseconds, line, marker=_MARKERS[at % len(_MARKERS)], label=name)
    axes.set(xlabel="Unasked questions", ylabel="Milliseconds", yscale="log")
    axes.xaxis.set_major_locator(_whole_numbers())
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.yaxis.set_minor_formatter(NullFormatter())
    _legend(axes)


def _whole_numbers(most: int = 10) -> MaxNLocator:
    return MaxNLocator(most, integer=True, steps=[1, 2, 5, 10])


def _legend(axes: Axes) -> None:
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
