import csv
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cat_cli.api.examples import CLINIC_NETWORK
from cat_cli.api.load import load_network
from cat_cli.api.studies import compare_criteria, evaluate, simulate
from cat_cli.studies.baselines import stop_on_posterior
from cat_cli.studies.protocol import Protocol
from tests.studies.exams import SHEETS, TEXT, full_posterior, sheet_text, small

QUICK = "--thresholds", "0.8,0.95", "--permutations", 2


@pytest.fixture(scope="module")
def cohort():
    return simulate(small(), 150)


@pytest.fixture(scope="module")
def comparison(cohort):
    protocol = Protocol(
        rules=("random", "sdp-gain", "lookahead"), sdp_thresholds=(0.8, 0.9, 1), permutations=1
    )
    return compare_criteria(small(), cohort, protocol)


def test_every_runnable_row_is_what_evaluate_gives_with_its_settings(comparison, cohort):
    runnable = [row for row in (*comparison.stopping, *comparison.selection) if row.settings]
    assert len(runnable) == 6 + 3 + 9
    for row in runnable:
        summary = evaluate(small(), cohort, **row.settings).summary.to_json()
        assert row.measures.to_json().items() <= summary.items()


def test_a_random_start_is_a_minimum_length_for_the_random_rule(comparison, cohort):
    for row in comparison.selection[:3]:
        assert (row.rule, row.start_after) == ("random", 3)
        alone = evaluate(small(), cohort, select="random", min_questions=3, sdp_threshold=row.sdp_threshold)
        assert row.measures.mean_questions == alone.summary.mean_questions
        assert row.extra_questions.value == pytest.approx(alone.lengths.mean() - 3)


def test_rules_share_their_random_orders(cohort):
    protocol = Protocol(sdp_thresholds=(0.01,), start_after=2, permutations=3)  # All stop after the start.
    rows = [row for row in compare_criteria(small(), cohort, protocol).selection if row.start_after]
    assert len(rows) == 4
    assert len({(row.measures, tuple(row.exposure)) for row in rows}) == 1


@given(
    st.lists(st.sampled_from([0.05, 0.2, 0.5, 0.8, 0.95]), min_size=1, max_size=8),
    st.integers(0, 9),
    st.booleans(),
)
def test_the_posterior_rules_match_a_plain_loop(walk, shortest, two_sided):
    expected = len(walk) - 1, False
    for asked in range(min(shortest, len(walk) - 1), len(walk)):
        if walk[asked] > 0.8 or (two_sided and walk[asked] < 0.2):
            expected = asked, walk[asked] > 0.8
            break
    padded, ends = np.array([[*walk, 1.0, np.nan]]), np.array([len(walk) - 1])
    lengths, passing = stop_on_posterior(padded, ends, 0.8, shortest, two_sided=two_sided)
    assert (lengths[0], passing[0]) == expected


def test_the_protocol_is_the_papers_on_63_questions_and_scales():
    plan = Protocol().scaled(load_network(CLINIC_NETWORK), 22)
    assert (plan.lengths, plan.start_after) == ((*range(10, 61, 5), 62), 30)
    plan = Protocol().scaled(small(), 1600)
    assert (plan.lengths, plan.start_after, plan.permutations) == ((1, 2, 3, 4, 5, 6), 3, 1)


def test_the_recommendation_is_the_shortest_that_keeps_the_level(cli, files):
    document = cli(
        "compare-criteria", files[0], "--simulate", 300, *QUICK, "--agreement", 0.97, "--json"
    ).json
    live = [row for row in document["selection"] if row["start_after"] == 0]
    live += [row for row in document["stopping"] if row["rule"] == "fixed"]
    for name, figure in (("recommendation", "agreement"), ("assured", "agreement_low")):
        assert document[name]["mean_questions"] == min(
            row["mean_questions"] for row in live if row[figure] >= 0.97
        )


def test_a_recommendation_keeps_the_examiners_controls(cohort):
    network = small(TEXT.replace("exam: {", "exam: {required: [Q1, Q2, Q4], "))
    best = compare_criteria(network, cohort, Protocol(sdp_thresholds=(0.9,), agreement=0.5)).recommended
    assert best.settings == {"select": "random", "min_questions": 3, "max_questions": 3}


def test_an_unreachable_level_is_said_plainly(cli, files):
    run = cli("compare-criteria", *files, *QUICK, "--lengths", 2, "--agreement", 1)
    assert "No setting tried keeps agreement with the full exam at 100%" in run.out


def test_all_tables_reach_the_terminal_the_json_and_the_csv(cli, files, tmp_path):
    out = cli("compare-criteria", *files, *QUICK, "--timings", "--csv", "out.csv").out
    titles = "Table 2", "one-sided", "two-sided", "Table 4", "after 3 random", "from the first", "Figure 6"
    assert all(title in out for title in titles)
    document = cli("compare-criteria", *files, *QUICK, "--json").json
    assert {row["rule"] for row in document["stopping"]} == {
        "fixed",
        "posterior",
        "posterior-two-sided",
        "sdp",
    }
    written = [
        row for row in csv.DictReader((tmp_path / "out.csv").read_text().splitlines()) if row["recall"]
    ]
    assert [float(row["recall"]) for row in written] == [
        row["recall"] for row in document["stopping"] + document["selection"]
    ]
    whole = next(row for row in document["stopping"] if row["setting"] == 6)
    passed = [sheet for sheet in SHEETS if full_posterior(sheet) >= 0.7]
    assert whole["agreement"] == 1
    assert whole["precision"] == pytest.approx(np.mean([sum(sheet) >= 4 for sheet in passed]))


def test_without_labels_or_whole_rows_the_shares_are_null(cli, files):
    files[1].write_text(sheet_text({"a": [1, 0, 1, "", "", 1], "b": ["", 0, 0, 0, 1, ""]}))
    run = cli("compare-criteria", *files, *QUICK, "--blank", "unasked", "--json", "--html", "page.html")
    rows = run.json["stopping"] + run.json["selection"]
    assert {(row["agreement"], row["precision"], row["recall"]) for row in rows} == {(None, None, None)}
    assert max(row["mean_questions"] for row in rows) == 4
    assert "no recommendation" in run.err


def test_results_do_not_depend_on_the_number_of_jobs(cohort):
    protocol = Protocol(rules=("margin",), sdp_thresholds=(0.9,), permutations=8)
    one, two = (compare_criteria(small(), cohort, protocol, jobs=jobs).to_json() for jobs in (1, 2))
    assert one == two


def test_progress_only_rises_and_finishes(cohort):
    shares = []
    compare_criteria(
        small(),
        cohort,
        Protocol(sdp_thresholds=(0.9,)),
        progress=lambda done, total: shares.append(done / total),
    )
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--rules", "best"), "no rule 'best'"),
        (("--thresholds", "0.9,high"), "--thresholds: cannot read"),
        (("--thresholds", "99"), "SDP threshold is 99"),
        (("--agreement", "nan"), "agreement level is nan"),
        (("--lengths", 7), "from 1 to 6"),
        (("--start-after", -1), "from 0 to 6"),
        (("--permutations", 0), "permutations is 0"),
        (("--permutations", 10**9), "past the limit"),
        (("--simulate", 5), "either"),
    ],
)
def test_bad_options_are_refused(cli, files, options, message):
    run = cli("compare-criteria", *files, *options)
    assert run.code == 2
    assert message in run.err


def test_a_narrow_terminal_never_splits_a_figure(cli, files, monkeypatch):
    figure = r"[\d.]+%? \([\d.]+-[\d.]+\)"
    wide = cli("compare-criteria", *files, *QUICK).out
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "44"}.items():
        monkeypatch.setenv(name, value)
    narrow = re.sub(r"\x1b\[[\d;]*m", "", cli("compare-criteria", *files, *QUICK).out)
    assert max(map(len, narrow.splitlines())) <= 44
    assert sorted(re.findall(figure, narrow)) == sorted(re.findall(figure, wide))
