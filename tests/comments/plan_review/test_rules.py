import pytest

from tests.comments.plan_review.support import CLEAN, EXPORT, review, shop

GOALS = "- **[P0]** Verify an export has one row for each order\n"
TABLE = "| Requirement ID | Requirement Summary | Test Scenario | Tier | Priority |\n|-|-|-|-|-|\n"
ROWS = "| SHOP-410 | As an owner, I want exports | Verify each order has one row in an export | T1 | P0 |\n"
ROWS += "| | | Verify an empty shop cannot start an export | 2 | P1 |\n\n"
SCENARIOS = CLEAN[CLEAN.index("- **[SHOP-410]") : CLEAN.index("## Sign-off")]
CLOUD = "- [ ] **Cloud Testing**\n  - *Details:* Not applicable: the export runs on premises only\n"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Alan Moor, 2030-01-15", "Alan Moor", "this sign-off has no date"),
        ("Alan Moor, 2030-01-15", "Jan 15, 2030", "this sign-off has no name"),
        ("Alan Moor, 2030-01-15", "@alan 15.01.30", ""),
        ("Alan Moor, 2030-01-15", "TBD", "a placeholder is left in"),
        ("- **Only CSV is supported**\n  - *Sign-off:* Alan Moor, 2030-01-15", "None", "nobody is named"),
        ("- **Only CSV is supported**\n  - *Sign-off:*", "None, as confirmed with", ""),
        ("Alan Moor, 2030-01-15", "Pending", "this sign-off has no name or date"),
        ("Alan Moor, 2030-01-15", "Name/Date", "a placeholder is left in"),
        ("https://example.com/designs/12", "SHOP-XXXX", "a placeholder is left in"),
        (
            "Each column is compared with its order",
            "Functional testing is not needed here; it is a report",
            "is ticked",
        ),
        ("Each column is compared with its order", "Verify each column; a header is not required", ""),
        (GOALS, GOALS + "- **[P0]** Verify an export has one OrderExportRecord for each order\n", "is how it is built"),
        ("** fast-ssd", "** fast-ssd, as the TODO app has it", ""),
        ("** fast-ssd", "** fast-ssd, whose size is TBD for now", "a placeholder is left in"),
        ("https://example.com/designs/12", "Link to the design", "a placeholder is left in"),
        ("Ada Byron (@ada)", "Ada Byron", "gives no way to reach them"),
        ("(@grace)", "(@grace), Tim Lee", "somebody here has no handle"),
        ("https://example.com/designs/12", "N/A", "with no reason"),
        ("https://example.com/designs/12", "N/A: too small for a design", ""),
        ("https://example.com/designs/12", "[the design](design.md)", "leads to no file"),
        ("https://example.com/designs/12", "[the guide](../AGENTS.md#review-guide)", ""),
        ("https://example.com/designs/12", "[SHOP-1](https://example.com/browse/SHOP-2)", "but leads to SHOP-2"),
        ("https://example.com/designs/12", "the `[Name]` and `TODO` fields of the todo list", ""),
        ("- **QE Owner", "- **Status:** Draft\n- **QE Owner", "the template has no “Status”"),
        ("** fast-ssd", "** Any class that supports snapshots", "is only"),
        ("** fast-ssd", "** Any shared class (e.g., fast-ssd)", ""),
        (CLOUD, "", "lacks “Cloud Testing”"),
        (CLOUD, "- [ ] **Cloud Testing**\n  - Verify exports on two clouds\n", "is not ticked"),
        (CLOUD, "- [x] **Cloud Testing**\n  - No new cloud code. Existing exports will be tested there\n", ""),
        (GOALS, GOALS + "\n```\n- TBD works properly\n```\n<!-- TODO: mine -->\n", ""),
        (SCENARIOS, TABLE + ROWS, ""),
        (SCENARIOS, TABLE + ROWS.replace("| 2 |", "| 1, 2 |"), "several tiers"),
        (SCENARIOS, TABLE + ROWS.replace("| P1 |", "| P4 |"), "there is no P4"),
        ("[Tier 2] ", "", "has no tier"),
        ("[Tier 2]", "[Tier 3]", "there is no Tier 3"),
        ("## Test Environment\n\n- **Storage:** fast-ssd\n", "", "“Test Environment” is missing"),
        ("## Test Environment", "## 3. Test environment & lab", ""),
        ("https://example.com/designs/12", "https://example.com/browse/SHOP-XXXX", "a placeholder is left in"),
        ("https://example.com/designs/12", "(add the link once it exists)", "a placeholder is left in"),
        *(
            ("** fast-ssd", f"** {value}", "a placeholder is left in")
            for value in ("???", "_to be added_", "<disk type>", "tbd, asked the lab", "...", "______", "ssd 2.XX")
        ),
        ("** fast-ssd", "** fast-ssd, chosen with the [Add disk] button", ""),
        ("** fast-ssd", "** Whatever the lab has", "is only"),
        ("Alan Moor, 2030-01-15", "PM, 2030-01-15", "this sign-off has no name"),
        ("(@grace)", "(@grace) and Tim Lee", "somebody here has no handle"),
        *(
            ("Not applicable: the export runs on premises only", details, "with no reason")
            for details in ("Not relevant for this feature.", "None needed", "Cloud testing is not required")
        ),
        *(
            (CLOUD, f"- [x] **Cloud Testing**\n  - *Details:* {details}\n", "is ticked")
            for details in ("The export does not need a cloud", "Deferred to May", "On premises, no cloud runs planned")
        ),
        (CLOUD, "- [x] **Cloud Testing**\n  - *Details:* An export there does not need a restart\n", ""),
        (CLOUD, "- [ ] **Cloud Testing**\n  - *Details:* Ensure that no export is lost in a cloud\n", "is not ticked"),
        *(
            ("** fast-ssd", f"** {value}", "a placeholder is left in")
            for value in ("[the lab's disks]", "fast-ssd of X GB", "fast-ssd (size to be agreed)")
        ),
        ("** fast-ssd", "** Regular lab disks", "is only"),
        ("https://example.com/designs/12", "No design", "has no link"),
        ("(@grace)", "(grace@example.com)", "somebody here has no handle"),
        (" (@grace)", ", @grace", ""),
        ("Alan Moor, 2030-01-15", "[ ] Alan Moor, 2030-01-15", "is not ticked"),
        ("Not applicable: the export runs on premises only", "No cloud testing", "with no reason"),
        (CLOUD, "- [ ] **Cloud Testing**\n  - *Details:* Two clouds are covered by a new test\n", "is not ticked"),
        (CLOUD, "- [ ] **Cloud Testing**\n  - *Details:* Clouds are tested by the existing suite\n", ""),
        (CLOUD, "- [x] **Cloud Testing**\n  - *Details:* Clouds are not supported\n", "is ticked"),
        (CLOUD, "- [x] **Cloud Testing**\n  - *Details:* No new code. We verify one export there\n", ""),
        (CLOUD, CLOUD + "- [x] **Fuzzing**\n  - *Details:* Random orders\n", "the template has no “Fuzzing”"),
        ("## Test Strategy", "**Non-Goals**\n\n- Faxes\n\n## Test Strategy", "the template has no “Non-Goals”"),
        ("*Priority:* P0", "*Priority:* P0/P1", "several priorities"),
        ("[Tier 2]", "[Tier 2.5]", "has no tier"),
        ("# Order export", "---\nowner: TBD\n---\n# Order export", ""),
    ],
)
def test_one_change_gives_one_finding_or_none(tmp_path, old, new, expected):
    assert old in CLEAN
    messages = [finding.message for finding in review(tmp_path, CLEAN.replace(old, new, 1), shop(), EXPORT)]
    assert len(messages) == bool(expected) and expected in "".join(messages), messages


@pytest.mark.parametrize(("said", "is_found"), [("None.", True), ("No risk. The lab is booked for the month.", False)])
def test_a_mitigation_on_its_own_has_to_say_why_there_is_no_risk(tmp_path, said, is_found):
    findings = review(tmp_path, f"## Risks\n\n- [x] **Test Environment**\n  - Mitigation: {said}\n")
    assert any(finding.rule.code == "B-mitigation" for finding in findings) == is_found


def test_several_edits_to_a_line_are_shown_as_one(tmp_path):
    text = CLEAN.replace("Ada Byron (@ada)", "[Ada Byron](@ada), [Tim Lee](@tim)", 1)
    (finding,) = review(tmp_path, text, shop(), EXPORT)
    assert len(finding.diff) == 2 and finding.diff[1].endswith("Ada Byron (@ada), Tim Lee (@tim)")
