"""The HTML pages of an evaluation and of a comparison. Importing this module loads Matplotlib."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from cat_cli.model.arrays import Floats
from cat_cli.model.network import Network
from cat_cli.model.phrases import counted
from cat_cli.reports import charts
from cat_cli.reports import comparison as compared
from cat_cli.reports import evaluation as evaluated
from cat_cli.reports.diagram import network_diagram
from cat_cli.reports.page import render_page
from cat_cli.studies.cohort import Cohort, Measures
from cat_cli.studies.compare import Comparison
from cat_cli.studies.evaluate import Evaluation, course


def evaluation_page(evaluation: Evaluation) -> str:
    network, lengths, passing = evaluation.network, evaluation.lengths, evaluation.passing
    settings = network.settings
    agreement = evaluation.summary.agreement and charts.agreement_chart(
        {settings.select: evaluation.cut_short()}, settings.sdp_threshold, "SDP threshold"
    )
    by_length = np.argsort(lengths, kind="stable")
    examples = {
        int(by_length[-1]): "The longest exam",
        int(by_length[len(lengths) // 2]): "An exam of median length",
    }
    return render_page(
        "evaluation.html",
        network=network,
        source=evaluation.cohort.responses.source,
        introduction=evaluated.introduction(evaluation),
        headlines=evaluated.headlines(evaluation),
        findings=evaluated.findings(evaluation),
        misfit=evaluation.summary.misfit,
        notes=evaluation.notes,
        agreement=agreement,
        lengths=charts.length_histogram(lengths[passing], lengths[~passing], len(network.questions)),
        courses=[_course(network, evaluation.cohort, row, why) for row, why in reversed(examples.items())],
        diagram=network_diagram(network),
        candidates=evaluated.candidate_table(evaluation),
        **_exposure(network, evaluation.exposure),
    )


def comparison_page(comparison: Comparison) -> str:
    """The detailed charts show the recommended setting, or else the last one tried."""
    cohort, level, best = comparison.cohort, comparison.plan.agreement, comparison.recommended
    live = [row for row in comparison.selection if row.start_after == 0]
    shown = next((row for row in live if best and row is best.row), live[-1])
    settings = comparison.network.settings.override(select=shown.rule, sdp_threshold=shown.sdp_threshold)
    network = replace(comparison.network, settings=settings)
    selection: dict[str, list[Measures]] = defaultdict(list)
    stopping: dict[str, list[Measures]] = defaultdict(list)
    for row in live:
        selection[row.rule].append(row.measures)
    for stop in comparison.stopping:
        stopping[stop.rule].append(stop.measures)
    counts = {row.rule: row.length_counts for row in live if row.sdp_threshold == shown.sdp_threshold}
    middling = int(np.argsort(np.nan_to_num(cohort.scores), kind="stable")[len(cohort) // 2])
    known, wanted = cohort.complete.any(), f"{100 * level:g}% wanted"
    return render_page(
        "comparison.html",
        network=network,
        introduction=compared.introduction(comparison),
        recommendation=compared.recommendation(comparison),
        recommended=best,
        notes=comparison.notes,
        shown=shown,
        selection_chart=known and charts.agreement_chart(selection, level, wanted),
        stopping_chart=known and charts.agreement_chart(stopping, level, wanted),
        lengths=charts.length_curves(counts),
        courses=[_course(network, cohort, middling, "The candidate with the median score")],
        diagram=network_diagram(network),
        tables=[*compared.stopping_tables(comparison), *compared.selection_tables(comparison, wide=True)],
        timing_chart=comparison.timings and charts.timing_chart(compared.timing_curves(comparison)),
        timing_table=comparison.timings and compared.timing_table(comparison),
        **_exposure(network, shown.exposure),
    )


def _exposure(network: Network, exposure: Floats) -> dict[str, object]:
    return {
        "exposure_chart": charts.exposure_chart(network.ids, exposure),
        "exposure": evaluated.exposure_list(network.ids, exposure),
        "never_asked": evaluated.never_asked(network.ids, exposure),
    }


def _course(network: Network, cohort: Cohort, row: int, why: str) -> tuple[Markup, str]:
    """A chart of one exam, and its caption."""
    result = course(network, cohort, row)
    steps = result["steps"]
    svg = charts.course_chart(
        np.array([step["posterior"] for step in steps]),
        np.array([step["sdp"]["value"] for step in steps]),
        np.array([step["correct"] for step in steps], dtype=np.bool_),
        (network.decision.threshold, network.settings.sdp_threshold),
    )
    full = f" The full exam gives a {result['full_verdict']}." if result["full_verdict"] else ""
    return svg, f"{why}: {result['id']}, a {result['verdict']} after {counted(len(steps), 'question')}.{full}"
