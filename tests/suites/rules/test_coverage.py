from qflow.suites.findings import CoverageGap
from qflow.suites.review.runner import RuleRunner
from tests.suites.rules.support import table

LOGIC = """
## Domain 1: Baskets (BL-CART)
### BL-CART-001: Stock limit `[P0]`
See also BL-CART-009.
### BL-CART-002: Merge at sign-in
## Domain 2: Companies (BL-B2B)
### BL-B2B-005: Roles
"""


@table(
    BL_002="""
        + BL-CART-001, BL-CART-009
        - BL-B2B-005; PROPOSED-BL-CART-003; WEB-CMS-001
    """
)
def test_business_rules(bench, code, text, flagged):
    assert bool(bench.add({"notes/business-logic.md": LOGIC}).findings(code, Business_Rule=text)) is flagged


@table(
    REQ_001="""
        + Platform API; C184253
        + BL-CART-001, ECL-3.2, GAP-12, WCAG 4.1.2
        + EX-012, TC-POS-101
        + Synced: PR #105 (2030-01-02)
        + Audited: 2030-01-02 (TCA-2030-01-02); Docs: https://docs.shop.test/cart
        - C184253, WEB-660
        - REQ-CART-7
        - https://tracker.shop.test/story/4
        - smoke-baseline
    """
)
def test_references(bench, code, text, flagged):
    assert bool(bench.findings(code, Priority="P1", References=text)) is flagged


def test_the_config_can_name_the_ticket_projects(bench):
    bench.options = {"ticket-projects": ["SHOP"]}
    assert bench.findings("REQ-001", Priority="High", References="WEB-660")
    assert not bench.findings("REQ-001", Priority="High", References="SHOP-007")


def test_a_case_about_looks_needs_no_business_rule_unless_it_changes_data(bench):
    looks = {"Priority": "High", "Title": "Basket layout on a phone"}
    assert not bench.findings("BL-001", **looks)
    assert bench.findings("BL-001", Steps="[ACT] click 'Save'", **looks)


def test_gaps_are_those_of_the_suites_own_domain_that_no_neighbour_covers(bench):
    bench.add({"business-logic.md": LOGIC})
    ours = {"file": "regression/suites/cart/010-cart.csv"}
    neighbour = {"file": "regression/suites/cart/011-merge.csv", "Business_Rule": "BL-CART-002"}
    assert {finding.detail for finding in bench.findings("BL-004", [ours, neighbour])} == {
        CoverageGap("BL-CART-001", "Stock limit")
    }


def test_a_rule_without_its_reference_is_not_run(bench):
    not_run = {entry.rule for entry in RuleRunner(bench.project({"Title": "Any"}).context).not_run}
    needing = {"BL-002", "BL-004", "BL-005", "DV-004", "DV-005", "DV-020"}
    assert not_run == needing | {f"DV-{number:03}" for number in range(6, 12)}


def test_a_boundary_case_is_wanted_only_where_an_input_is_ordered(bench):
    def gap(*titles):
        found = bench.findings("TC-001", [{"Title": title, "Section": "Cart > Lines > Edit"} for title in titles])
        return found[0].detail if found else None

    assert gap("Add a line", "Remove a line", "Unknown product") is None
    assert gap("Add a line", "Change quantity", "Quantity above the maximum is rejected") is None
    assert gap("Add a line", "Change quantity") is None
    lacking = gap("Add a line", "Change quantity", "Unknown product")
    assert (lacking.group, lacking.boundary) == ("Cart > Lines", False)
    assert lacking.seed_titles == ("Cart > Lines — Quantity at Its Minimum and Maximum",)


def test_sections_of_one_level_are_grouped_by_ticket(bench):
    cases = [{"Title": f"Page {n} opens", "References": f"SHOP-{1 + n // 3}"} for n in range(5)]
    assert [finding.detail.group for finding in bench.findings("TC-001", cases)] == ["SHOP-1"]
