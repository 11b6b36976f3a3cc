import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.cases import Column
from tests.suites.builders import read, scripts

SIGN_IN = ("Sign in", ["Open the form", "Submit it"], ["The desk opens"])
SIGN_OUT = ("Sign out", ["Click Exit"], ["The form is back"])

DOCUMENTS = {
    "tables under headings": """\
# Cases
| Field | Value |
|---|---|
| Browser | Any |

## In
| ID | Title | Steps | Expected |
|---|---|---|---|
| TC-1 | **Sign in** | 1\\. Open the form<br/>2\\. Submit it | The desk opens |

## Out
| ID | Title | Steps | Expected |
|---|---|---|---|
| TC-2 | Sign out | Click Exit | The form is back |
""",
    "a table that GitHub would not render": """\
| ID | Title | Steps | Expected |
|---|---|

| TC-1 | Sign in | 1. Open the form 2. Submit it | The desk opens |

| TC-2 | Sign out | Click Exit | The form is back |
""",
    "bold labels": """\
## TC-1: Sign in
**Description:** Get in
**Steps:**
1. Open the form
2. Submit it

**Expected result:** The desk opens
**Seen on:** Monday

## TC-2 — Sign out
- **Steps**: Click Exit
- **Expected**:
  - The form is back
- **Status**: Pass

## Success criteria
All cases pass.
""",
    "labels as headings": """\
## TC-1 Sign in
### Description
Get in
### Steps
1. Open the form
2. Submit it
### Expected Result
The desk opens
## TC-2 Sign out
### Steps
- Click Exit
### Expected Result
The form is back
""",
    "bold titles and unlabelled steps": """\
**TC-1: Sign in**

1. Open the form
2. Submit it

Expected: The desk opens

**TC-2: Sign out**

1. Click Exit
   - Expected: The form is back
""",
    "a table of fields and a table of steps": """\
### TC-1 Sign in
| Field | Value |
|---|---|
| Steps | 1. Open the form<br>2. Submit it |
| Expected Result | The desk opens |

### TC-2 Sign out
| # | Action | Expected |
|---|---|---|
| 1 | Click Exit | The form is back |
""",
}


@pytest.mark.parametrize("document", DOCUMENTS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_layout_gives_the_same_cases(document, line_end):
    suite = read(DOCUMENTS[document].replace("\n", line_end), file="cases.md")
    assert scripts(suite) == [SIGN_IN, SIGN_OUT]
    assert [case.id for case in suite.cases] == ["TC-1", "TC-2"]
    first = suite.cases[0]
    line = first.line_of(Column.STEPS, first[Column.STEPS].index("Submit"))
    assert "Submit it" in DOCUMENTS[document].splitlines()[line - 1]


@pytest.mark.parametrize("fence", ["", "```\n"])
def test_gherkin(fence):
    text = f"## Ring\n{fence}Given a desk\nWhen I ring\nThen it opens\n{fence}"
    assert scripts(read(text, file="cases.md")) == [("Ring", ["Given a desk", "When I ring"], ["Then it opens"])]


def test_a_label_inside_a_step_and_a_code_block_stay_in_their_field():
    text = "## Post\nSteps:\n1. Setup: sign in\n2. Fill in\n   - Title: Hello\n\nExpected:\n```json\n{\n}\n```\n"
    assert scripts(read(text, file="cases.md")) == [("Post", ["Setup: sign in", "Fill in", "Title: Hello"], ["`{ }`"])]


def test_prose_is_no_suite():
    assert "no table of cases" in read("# Notes\n1. Install it\n2. Run it\n", file="cases.md").header_flaw.message


LINES = [
    "",
    "# TC-1",
    "### Steps",
    "**Steps:**",
    "Expected: a",
    "1. b",
    "  - c",
    "```",
    "| ID | Steps |",
    "|-|-|",
    "| 1 |",
    "Then d",
]


@given(st.lists(st.sampled_from(LINES), max_size=14))
def test_any_document_gives_cases_on_its_own_lines(lines):
    assert all(1 <= case.line <= len(lines) + 1 for case in read("\n".join(lines), file="cases.md").cases)


def test_a_bare_list_under_a_numbered_case_is_its_steps():
    text = "# Cases\n- All manual\n## Test Case 1: Sign in\n- Open the form\n- Submit it\n## Notes\n- None\n"
    assert scripts(read(text, "cases.md")) == [("Sign in", ["Open the form", "Submit it"], [])]


def test_a_table_with_as_many_unknown_columns_as_known_ones_is_no_form():
    text = "| Case | Who | Expectation | Grader |\n|-|-|-|-|\n| Sign in | Ann | It opens | a |"
    text += "\n| Sign out | Bo | It shuts | b |"
    assert [case.title for case in read(text, "cases.md").cases] == ["Sign in", "Sign out"]


def test_a_verdict_labelled_test_is_no_id():
    (case,) = read("### Zbir\n- **Ulaz:** 1+1\n- **Očekivano:** 2\n- **Test:** Prošao\n", "cases.md").cases
    assert (case.id, case.title, case[Column.ASSERTIONS]) == ("Zbir", "Zbir", "2")


def test_among_labelled_cases_a_bare_list_counts_under_a_like_id():
    text = "## TC-1: In\nSteps: Open\n## TC-2: Out\n- Leave\n## BUG-1: Slow\n- Seen twice\n"
    assert scripts(read(text, "cases.md")) == [("In", ["Open"], []), ("Out", ["Leave"], [])]


def test_a_label_test_before_the_result_gives_the_steps():
    text = "## 1. Undo\n- **Test**: Undo 3 times\n- **Expected**: Empty\n## 2. Idle\n- **Expected**: Calm\n"
    suite = read(text + "## Afterwards\n- **Expected**: All pass\n", "cases.md")
    assert scripts(suite) == [("1. Undo", ["Undo 3 times"], ["Empty"]), ("2. Idle", [], ["Calm"])]
