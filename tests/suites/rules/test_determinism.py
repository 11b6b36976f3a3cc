import pytest

from tests.suites.rules.support import table

LEGACY = (
    "ID,Title,Section,Type,Priority,Estimate,Preconditions,Steps,Expected Result,References,Automation Status\n"
    'OLD-001,Rename a shelf,Shelves,Functional,High,1m,Signed in,"1. Click Save\n2. Verify results",Saved,,None\n'
)


@table(
    D_001="""
        + 1. Open the basket ¶ 2. Click 'Pay'
        + [NAV] {{FRONT_URL}} ¶ Click 'Pay'
        + [Enter] to send the form
        - 1. [NAV] {{FRONT_URL}} ¶ [ACT] 2. Click 'Pay'
        - --- ADMIN --- ¶ [NAV] {{ADMIN_URL}} ¶ # the list takes a while
        - [GQL-OP a] ¶ query { ¶ me { id } ¶ } ¶ [GQL-EXEC a]
        - [MANUAL-BLOCKED] needs a second currency ¶ ask the owner of the environment
    """,
    D_002="""
        + [ACT] type 'lamp' in the search box
        + [ACT] click the button
        + [ACT] open the sort dropdown
        + [ACT] The clerk clicks on the print icon
        + [ACT] Please push the green button
        - [ACT] open the reset link from email
        - [ACT] open the Status dropdown
        - [ACT] click the first link in the results grid
        - [ACT] click the close icon (data-testid="close")
        - [ACT] click the 'Edit' link or pencil icon
        - [ACT] click the button labelled 'Pay'
        - [KEY] press Tab to commit input
        - [ASSERT] verify the submit button is disabled
    """,
    D_003="""
        + [ASSERT] Verify the response structure
        + [ASSERT] Check caching headers
        + 1. Rename the shelf > Verify
        + [ASSERT] ensure the export works
        + [ASSERT] Verify validation errors
        + [ASSERT] Tester needs to check the amounts
        - [ASSERT] Verify the lines keep their status
        - [ASSERT] Verify the pager is visible and functional
        - [ASSERT] Verify the discount is not applied
        - [ASSERT] Verify the form advances
        - [ASSERT] Verify shelf in list
        - [ASSERT] verify validation error for the missing postcode
        - [ACT] check the newsletter checkbox
        - [ACT] click 'Check availability'
        - [ACT] Confirm the deletion
        - [ACT] run the health check
        - [ACT] check the inbox and verify that the invitation arrived
    """,
    D_004="""
        + [ACT] click 'Save' ¶ [ASSERT] the name is 'Oak'
        + [ACT] Save changes
        + [ACT] add the lamp to cart ¶ [NAV] {{FRONT_URL}}/cart
        + [ACT] Confirm deletion in the dialog ¶ [ASSERT] the row is gone
        + [ACT] click 'Orders' ¶ [ASSERT] URL ends in /orders
        + 1. Click Publish ¶ 2. Verify the page is live
        - [ACT] click 'Save' ¶ [BLADE] Wait for the list to load
        - [ACT] click 'Delete' ¶ [ACT] click 'Confirm' ¶ [WAIT] the row is gone
        + [ACT] I click 'Submit' ¶ [ASSERT] I see the receipt
        + [ACT] Create a shelf ¶ [ASSERT] it is listed
        + [ACT] click 'Shelves' ¶ [ASSERT] Shelves page loads
        - [ACT] Create a shelf ¶ [ACT] fill 'Name': Oak
        - [ACT] click search input ¶ [ACT] type 'lamp'
        - [ACT] fill 'Name': Oak ¶ [ASSERT] 'Save' is enabled
        - [ACT] POST {{BACK_URL}}/api/shelves ¶ [ASSERT] status is 200
        - [ACT] click 'Save' and wait for the toast
    """,
    D_005="""
        + [ACT] Open a draft and click Publish
        + [ACT] fill 'Name': Oak; fill 'Size': 3
        + [ACT] Proceed to checkout and set shipping address
        + 1. Change the name > Save
        + [ACT] Enter content and Save
        + [ACT] Scan the barcode and weigh the parcel
        + [ACT] Manager opens the request and approves it
        - [ACT] Right-click the shelf > Delete
        - [ACT] open the list and the map
        - [ACT] click 'Save' and then the toast
        - [ACT] click 'Save and close'
        - [ACT] fill in name and description
        - [NAV] Navigate to Settings > Search > Import
        - [ACT] Upload the file by drag and drop
        - [ACT] Click Images > Add button
        - [ACT] Locate and click 'Invite'
        - [ACT] Hover over the Save and Reset buttons
        - [ACT] click 'Clear' (or deselect it and click 'Apply')
    """,
    D_006="""
        + [ACT] type '5' ¶ [ASSERT] the total is updated
        + [ACT] type '5'; [ASSERT] the total is updated; [LOG] keep the total
        - [ASSERT] 'Pay' is enabled ¶ [ACT] click 'Pay'
    """,
)
def test_steps(bench, code, text, flagged):
    assert bool(bench.findings(code, Steps=text)) is flagged


def test_a_legacy_suite_needs_no_tags_or_waits_but_must_be_definite(bench):
    assert bench.findings("D-001", LEGACY) == bench.findings("D-004", LEGACY) == []
    assert bench.findings("D-003", LEGACY)


@pytest.mark.parametrize("code", ["C-004", "D-004"])
@pytest.mark.parametrize(
    ("step", "assertion", "flagged"),
    [
        ("[ACT] click 'Dispatch'", "[DOM] the badge reads 'Dispatched'", True),
        ("[ACT] The clerk terminates the contract", "[STATE] the contract is terminated", True),
        ("[ACT] click 'Legend'", "[DOM] the badge reads 'Dispatched'", False),
        ("[ACT] zoom the map", "[STATE] the map is zoomed", False),
    ],
)
def test_a_verb_of_the_product_changes_data_if_the_case_expects_its_outcome(bench, code, step, assertion, flagged):
    assert bool(bench.findings(code, Steps=step, Assertions=assertion, Cross_Layer_Checks="")) is flagged


def test_the_described_control_is_underlined(bench):
    assert bench.marked("D-002", Steps="[NAV] {{FRONT_URL}}; [ACT] clear the price field") == "price field"


def test_tags_are_inferred_and_an_unclear_step_is_left_alone(bench):
    steps = {
        "1. Go to {{FRONT_URL}}": "1. [NAV] Go to {{FRONT_URL}}",
        "2. Check the terms checkbox": "2. [ACT] Check the terms checkbox",
        "3. Press Enter": "3. [KEY] Press Enter",
        "4. Wait for the list": "4. [WAIT] Wait for the list",
        "5. Check that it has 2 rows": "5. [ASSERT] Check that it has 2 rows",
        "6. GET /api/shelves and verify 200": "6. [HTTP] GET /api/shelves and verify 200",
        "7. Confirm overwrite": "7. [ACT] Confirm overwrite",
        "8. Ten percent off > Verify discount": "8. Ten percent off > Verify discount",
        "9. The user verifies that it is empty": "9. [ASSERT] The user verifies that it is empty",
        "10. User is signed out": "10. User is signed out",
        "11. Notice the banner": "11. Notice the banner",
    }
    assert bench.fixed("D-001", Steps="\n".join(steps)) == {"Steps": "\n".join(steps.values())}


def test_a_note_and_a_final_check_get_no_tag(bench):
    steps = "As a guest: open the cart\nManual only. The old suite has these steps: open it, pay\nVerify it is empty"
    assert bench.fixed("D-001", Steps=steps) == {"Steps": f"[ACT] {steps}"}
