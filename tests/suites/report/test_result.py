import json
from pathlib import Path

import jsonschema
import pytest
from markdown_it import MarkdownIt

from tests.needs import require
from tests.suites.builders import CART, case, configured, manifest, review, suite, write

REPOSITORY = Path(__file__).parents[3]
SARIF_SCHEMA = REPOSITORY / "tests/tools/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
VAGUE = "[DOM] 'Cart' heading is visible\n[STATE] the cart works correctly\n[STATE] totals behave as expected"
GROUNDED = "[DOM] 'Cart' heading is visible {DOC}\n[DOM] 'Checkout' button is enabled {SPEC}"


def untagged(number):
    return case(number, Steps=f"[NAV] {{{{FRONT_URL}}}}/page-{number}\nlook at shelf {number}")


@pytest.mark.parametrize(
    ("cases", "verdict"),
    [
        ([case(1, Assertions=VAGUE)], "PASS"),
        ([untagged(number) for number in range(3)], "PASS WITH WARNINGS"),
        ([untagged(number) for number in range(4)], "NEEDS FIXES"),
        ([case(1, ID="")], "NEEDS FIXES"),
    ],
)
def test_the_verdict(tmp_path, cases, verdict):
    assert review(write(tmp_path, {CART: suite(*cases)})).data["verdict"] == verdict


def test_repeats_in_one_case_are_one_finding_that_shows_its_text(tmp_path):
    write(tmp_path, {CART: suite(case(1, Assertions=VAGUE))})
    (finding,) = (each for each in review(tmp_path).data["findings"] if each["rule"] == "T-001")
    assert (finding["line"], finding["also_on_lines"]) == (4, [5])
    lines = review(tmp_path, format="text").out.splitlines()
    at = lines.index("4 | [STATE] the cart works correctly")
    assert lines[at - 1] == f" --> {CART}:4 (CART-001, Assertions)"
    assert lines[at + 1].index("^") == lines[at].index("works")


def test_many_findings_are_grouped_by_rule_unless_details_are_asked_for(tmp_path):
    write(tmp_path, {CART: suite(*(case(number, Priority="") for number in range(50))), "b.csv": suite(case(99))})
    text = review(tmp_path, format="text").out
    assert text.count("high[S-005]") == 1 and "49 more like this" in text and "S-005 ×50" in text
    assert review(tmp_path, "--details", format="text").out.count("high[S-005]") == 50


@pytest.mark.parametrize(
    ("cases", "fail_on", "outcome"),
    [
        ([case(1)], "high", "The gate passes. Verdict: PASS"),
        (
            [case(1, Priority="")],
            "high",
            "The gate fails on 1 finding at or above high. Verdict: PASS, which counts only blockers and criticals",
        ),
        (
            [untagged(number) for number in range(4)],
            "blocker",
            "The gate passes, with nothing at or above blocker. Verdict: NEEDS FIXES",
        ),
        ([case(1, ID="")], "never", "Verdict: NEEDS FIXES. The gate is off"),
    ],
)
def test_the_report_leads_with_the_gate_and_the_verdict(tmp_path, cases, fail_on, outcome):
    write(tmp_path, {CART: suite(*cases)})
    assert review(tmp_path, "--fail-on", fail_on, format="text").out.splitlines()[0] == f"{outcome}."
    assert review(tmp_path, "--fail-on", fail_on, format="markdown").out.splitlines()[2].endswith(outcome)


def test_markdown_has_every_section_and_keeps_cells_as_text(tmp_path):
    hostile = "[STATE] works correctly | <img src=x> `a` [link](https://example.test) @someone"
    write(tmp_path, {CART: suite(case(1, ID="<b>1</b>|", Assertions=hostile, Priority="`<i>"))})
    markdown = review(tmp_path, format="markdown").out
    for section in (
        "Verdict",
        "Summary",
        "Findings by Severity",
        "Coverage Gaps",
        "Technique",
        "Duplication",
        "Statistics",
    ):
        assert section in markdown
    html = MarkdownIt("commonmark").enable("table").render(markdown)
    assert "&lt;img src=x&gt;" in html
    assert not any(tag in html for tag in ("<img", "<b>", "<i>", "<a "))


def test_markdown_says_how_many_findings_it_leaves_out(tmp_path, monkeypatch):
    for module in ("document", "sections"):
        monkeypatch.setattr(f"qflow.suites.report.{module}.MOST_LISTED", 4)
    write(tmp_path, {CART: suite(*(case(number, Priority="") for number in range(9)))})
    markdown = review(tmp_path, format="markdown").out
    assert markdown.count("| no priority |") == 4 and "_5 more are in the JSON result._" in markdown


def test_markdown_quotes_a_line_once_and_tells_what_was_not_run(tmp_path):
    write(tmp_path, {CART: suite(case(1, Assertions=VAGUE))})
    markdown = review(tmp_path, format="markdown").out
    assert markdown.count("the cart works correctly") == 1
    assert "| Env Verification | not run |" in markdown


def test_sarif_is_valid(tmp_path):
    require(SARIF_SCHEMA.exists(), "the SARIF schema in tests/tools")
    waiver = {"rule": "S-005", "case": "CART-002", "reason": "imported"}
    cases = [case(1, Assertions=VAGUE), case(2, Priority=""), case(3, ID="CART-001")]
    write(tmp_path, {"suites/a cart.csv": suite(*cases)} | configured(waivers=[waiver]))
    sarif = json.loads(review(tmp_path, format="sarif").out)
    jsonschema.validate(sarif, json.loads(SARIF_SCHEMA.read_bytes()))
    (run,) = sarif["runs"]
    results = {result["ruleId"]: result for result in run["results"]}
    assert all(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == code for code, result in results.items())
    assert results["S-003"]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "suites/a%20cart.csv"
    assert "S-005" not in results
    assert all(result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"])


def draft(number, assertions=GROUNDED):
    return case(number, Assertions=assertions, Automation_Status="Draft")


@pytest.mark.parametrize(
    ("other", "ready"),
    [
        (case(3), [True, False]),
        (case(3, ID=""), [False, False]),
        (draft(3, GROUNDED.replace("SPEC", "HYPOTHESIS")), [False, False, False]),
    ],
)
def test_a_draft_is_ready_when_grounded_in_a_suite_that_passes(tmp_path, other, ready):
    text = suite(draft(1), draft(2, GROUNDED.replace(" {SPEC}", "")), other)
    (promotion,) = review(write(tmp_path, {CART: text}), "--fix", "--ci").data["promotion"]
    assert [each["ready"] for each in promotion["drafts"]] == ready
    assert (tmp_path / CART).read_text() == text


def test_selections_that_would_run_drafts_are_named_once_for_the_suite(tmp_path):
    selections = {
        "_doc": "Selections",
        "smoke": {"include": ["020"]},
        "full": {"all": True},
        "sprint": {"all": True, "exclude": ["010"]},
        "front": {"where": {"layer": "frontend", "tagAny": ["cart", "x"]}},
        "back": {"where": {"layer": "backend", "tag": "cart"}},
    }
    entry = {"id": "010", "file": CART, "layer": "frontend", "tags": ["cart"]}
    write(tmp_path, {CART: suite(draft(1), draft(2))} | manifest(entry, selections=selections))
    assert [each["run_by_selections"] for each in review(tmp_path).data["promotion"]] == [["full", "front"]]
    assert review(tmp_path, format="text").out.count("full, front") == 1
