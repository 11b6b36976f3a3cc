import pytest

from qflow.suites.findings import Severity
from tests.suites.builders import CART, case, configured, review, suite, write
from tests.suites.rules.support import operation, table

ADD = "mutation { addItem(command: {}) { id } }"


@table(
    C_001="""
        + N/A
        + —
        - A guest with an empty basket
    """,
    C_008="""
        + Uses the shelf created in SHELF-004
        + SHELF-004 has been carried out
        + EX-007 executed; the user is on the last page
        + DEPENDENCY: EX-007 must run first
        + The list is open (EX-007 passed)
        + Run AFTER EX-007
        + Needs EX-007 to have been run
        + Depends on EX-007 leaving a card behind
        + The order from the previous test exists
        - state from EX-007 (two items in the basket)
        - Same data as EX-007; the other side is covered by EX-008
        - Requires SHOP-812 deployed
        - After SHOP-812 the field is optional
        - No items left from the previous test
    """,
)
def test_preconditions(bench, code, text, flagged):
    assert bool(bench.findings(code, Preconditions=text)) is flagged


def test_only_an_anonymous_smoke_case_needs_no_preconditions(bench):
    assert not bench.findings("C-001", Section="Smoke", Preconditions="")
    assert bench.findings("C-001", Section="Smoke", Preconditions="", Steps="[ACT] sign in")


@pytest.mark.parametrize(
    ("steps", "severity"),
    [
        ("[ACT] open {{QUOTE}}", Severity.HIGH),
        ("[ACT] open {{STORE_ID}}", Severity.INFORMATIONAL),
        ("[ACT] note the number, store as QUOTE\n[ACT] open {{QUOTE}}", None),
        ("[ACT] type a{{timestamp}} at {{FRONT_URL}}, and {{ name }} as text", None),
    ],
)
def test_unbound_variables(bench, steps, severity):
    assert [finding.severity for finding in bench.findings("C-002", Steps=steps)] == [severity] * (severity is not None)


def test_assertions_on_one_line_are_counted(bench):
    assert not bench.findings("C-003", Assertions="[DOM] it is shown; [STATE] it is stored")
    assert bench.findings("C-003", Assertions="[DOM] it is shown; it is stored")


@table(
    C_004="""
        + 1. Open the shelf ¶ 2. Click Archive
        + [HTTP] DELETE {{BACK_URL}}/api/shelves/{{ID}}
        + [ACT] Disable 'Reviews'
        + [ACT] Cancel the appointment
        + [ACT] Enter a note & click 'Post'
        + [ACT] Type an address ¶ [ACT] Click 'Invite'
        - [ACT] Click 'Invite'
        - [ACT] Close the order dialog
        - [HTTP] POST {{BACK_URL}}/api/shelves/search
        - [ACT] Add a filter on colour ¶ [ACT] Remove the filter
        - [ACT] Change the name but don't save
        - [ASSERT] Verify 'Delete' is visible
    """
)
def test_changes_of_data(bench, code, text, flagged):
    assert bool(bench.findings(code, Steps=text, Cross_Layer_Checks="")) is flagged


def test_no_cross_layer_check_is_made_up_for_a_click(bench):
    cells = {"Steps": "1. Add a comment\n2. Click Save", "Cross_Layer_Checks": "—"}
    assert bench.findings("C-004", **cells)
    assert bench.fixed("C-004", **cells) == bench.offered("C-004", **cells) == {}


def test_a_status_check_is_only_offered(bench):
    cells = {"Steps": "[HTTP] PUT /api/shelves/7", "Cross_Layer_Checks": ""}
    assert bench.fixed("C-004", **cells) == {}
    assert bench.offered("C-004", **cells) == {"Cross_Layer_Checks": "[API] PUT /api/shelves/7 returns 2xx"}


def test_each_asserted_mutation_needs_its_errors_check_but_scaffolding_does_not(bench):
    steps = "\n".join(operation(ADD, label) for label in ("setup", "first", "second"))
    assertions = "[ERRORS label=first] errors[] non-empty\n[DATA label=second] data.addItem.id is non-null"
    fixed = bench.fixed("C-005", Steps=steps, Assertions=assertions)
    assert fixed == {"Cross_Layer_Checks": "[CONSOLE] no errors\n[API] addItem (second) response: errors[] is empty"}


def test_a_mutation_that_is_only_an_alternative_needs_no_errors_check(bench):
    assert bench.findings("C-005", Steps="[HTTP] POST /api/password (or changePassword mutation)") == []


def test_a_negative_case_is_not_told_to_expect_no_errors(bench):
    cells = {"Title": "Unknown product", "Steps": f"[GQL] send {ADD}"}
    assert bench.findings("C-005", **cells)
    assert bench.fixed("C-005", **cells) == {}


@pytest.mark.parametrize(
    ("config", "api", "flagged"),
    [({}, "xAPI", True), ({}, "ShopQL", False), ({"ShopQL": "GraphQL"}, "ShopQL", True), ({"a": "b"}, "xAPI", False)],
)
def test_config_replaces_the_products_own_terms(tmp_path, config, api, flagged):
    files = {CART: suite(case(1, Steps=f"[ACT] call addItem through {api}"))} | (config and configured(terms=config))
    assert (("CART-001", "C-005") in review(write(tmp_path, files)).found) is flagged
