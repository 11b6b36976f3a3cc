import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.cases import Column
from tests.suites.builders import read, review, scripts, write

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


SHAPES = {
    "an HTML table": """\
<table>
<tr><th>ID</th><th>Title</th><th>Steps</th><th>Expected</th></tr>
<tr><td><b>TC-1</b></td><td>Sign in</td>

<td>1. Open the form<br>2. Submit it</td><td>The desk opens</td></tr>
<td>TC-2</td><td>Sign out</td><td>Click Exit</td><td>The form is back</td></tr>
</table>
""",
    "a column for each case": """\
| ID | TC-1 | TC-2 |
|---|---|---|
| Title | Sign in | Sign out |
| Steps | 1. Open the form 2. Submit it | Click Exit |
| Expected | The desk opens | The form is back |
""",
    "a table split in two, between an index and a record of results": """\
| ID | Title |
|---|---|
| TC-1 | In |
| TC-2 | Out |

## Cases
| ID | Title | Steps | Expected |
|---|---|---|---|
| TC-1 | Sign in | 1. Open the form 2. Submit it | The desk opens |

Later:

| TC-2 | Sign out | Click Exit | The form is back |

## Run
| ID | Expected | Status |
|---|---|---|
| TC-1 | Opens | Pass |
""",
    "unknown headings above ids": """\
| Kennung | Worum | Wie | Soll |
|---|---|---|---|
| TC-1 | Sign in | 1. Open the form 2. Submit it | The desk opens |
| TC-2 | Sign out | Click Exit | The form is back |
""",
    "unknown labels that repeat": """\
Sign in
-------
**Do:**
1. Open the form
2. Submit it

**See:** The desk opens

Sign out
--------
**Do:** Click Exit
**See:** The form is back
""",
    "list items": """\
# Desk
- [ ] Sign in
  - Steps: 1. Open the form 2. Submit it
  - Expected: The desk opens
- [ ] Sign out
  - Input: Click Exit
  - Expected: The form is back
""",
    "plain lines": """\
TC-1 - Sign in
Step 1: Open the form
Step 2: Submit it
Expected result: The desk opens
-----
TC-2 - Sign out
Step 1: Click Exit
Expected result: The form is back
""",
    "folded sections, after a template": """\
## Test case template
Steps: what to do
Expected: what to see

## Desk
<details>
<summary>Sign in</summary>

### Steps
1. Open the form
2. Submit it
### Expected
The desk opens
</details>
<details>
<summary>Sign out</summary>

### Steps
1. Click Exit
### Expected
The form is back
</details>
""",
    "a legend of the fields, and headings that give an id after a label": """\
## Fields
- **Test case ID**: A unique key
- **Steps**: What to do
- **Expected**: What to see
## Test case: TC-1 Sign in
Kroki (steps)
1. Open the form
2. Submit it

Oczekiwany wynik (expected)
The desk opens
## Test case: TC-2 Sign out
Steps: Click Exit
Expected: The form is back
""",
    "a bold line between two titled cases": """\
# Desk
- **Test case**: Sign in
  - **Input**: 1. Open the form 2. Submit it
  - **Expected**: The desk opens

**Leaving**
- **Test case**: Sign out
  - **Input**: Click Exit
  - **Expected**: The form is back
""",
    "a table of steps that has no known heading": """\
### Test 1: Sign in
| Done | To do |
|---|---|
| ⏳ | 1. Open the form |
| ⏳ | 2. Submit it |
| ⏳ | **Expected:** The desk opens |
### Test 2: Sign out
| Done | To do |
|---|---|
| ⏳ | 1. Click Exit |
| ⏳ | **Expected:** The form is back |
""",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_what_repeats_gives_the_cases(shape):
    assert scripts(read(SHAPES[shape], file="cases.md")) == [SIGN_IN, SIGN_OUT]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("# QA tests\n## In\n1. Open\n2. Send\n## Out\n1. Leave\n2. Wait\n", ["In", "Out"]),
        ("# Desk\n## In\n- Open it\n- Verify it opens\n## Out\n- Leave\n- Check it shuts\n", ["In", "Out"]),
        (
            "# Tests\n## In\n- Check that it opens\n## Out\n- It should shut\n",
            ["Check that it opens", "It should shut"],
        ),
        ("# Login cases\n- A wrong PIN\n- No PIN\n", ["A wrong PIN", "No PIN"]),
        ("TC-1 - A wrong PIN\nTC-2 - No PIN\n", ["A wrong PIN", "No PIN"]),
        ("# Desk\n1. In\n   - Open\n   - Expect a desk\n2. Out\n   - Leave\n   - Expect a form\n", ["1. In", "2. Out"]),
        ("# Desk\n## Install\n1. Download\n2. Unpack\n## Upgrade\n1. Stop\n2. Start\n", []),
    ],
)
def test_a_file_with_no_labels(text, titles):
    assert [case.title for case in read(text, file="cases.md").cases] == titles


def test_a_result_among_the_steps_belongs_to_its_step():
    text = (
        "## TC-1 In\nSteps:\n1. Open\n   - Expected: A form\n2. Send\n   - Expected: A desk\n### On a phone\nThe same\n"
    )
    (case,) = read(text, file="cases.md").cases
    pairs = [
        (case[Column.STEPS][slice(*each.step)], case[Column.ASSERTIONS][slice(*each.result)])
        for each in case.step_results
    ]
    assert pairs == [("1. Open", "A form"), ("2. Send", "A desk")]


def test_the_numbered_sections_of_a_file_with_one_id_are_one_case():
    text = (
        "## 1. About\n- **ID:** TC-1\n- **Title:** Sign out\n## 2. Rig\n- A laptop\n## 3. Test data\n"
        "| Field | Meaning | Value |\n|-|-|-|\n| page title | Expected title | Desk |\n| pin | A code | 7 |\n"
        "## 4. Steps\n1. Click Exit\n## 5. Expected\nThe form is back\n## 6. Afterwards\n- Nothing to do\n"
    )
    assert scripts(read(text, file="cases.md")) == [SIGN_OUT]


def test_a_coloured_mark_does_not_hide_a_priority():
    (case,) = read("## TC-1 In\nPriority: High 🔴\n\nSteps: Ring\nExpected: It opens\n", file="cases.md").cases
    assert case.priority == "High"


def test_a_checklist_is_found_by_its_name_and_passes_the_gate(tmp_path):
    text = "# Cases\n- Check that the desk opens\n- The form should come back\n"
    result = review(write(tmp_path, {"docs/test-cases.md": text, "docs/testing.md": text}), "all").data
    assert ([suite["file"] for suite in result["suites"]], result["findings"]) == (["docs/test-cases.md"], [])


def test_labelled_fields_in_a_plain_code_block_are_read():
    suite = read(
        "## TC-1 Sign in\n```\nSteps:\n1. Open the form\n2. Submit it\nExpected: The desk opens\n```\n", "a.md"
    )
    assert scripts(suite) == [SIGN_IN]


def test_a_numbered_row_with_no_steps_heads_the_rows_numbered_below_it():
    header = "| ID | Title | Steps | Expected |\n|-|-|-|-|\n"
    rows = header + "| 1 | Access | | |\n| 1.1 | Sign out | Click Exit | The form is back |\n"
    suite = read(rows, "a.md")
    assert scripts(suite) == [SIGN_OUT]
    assert suite.cases[0][Column.SECTION] == "Access"


def test_bold_list_items_with_a_body_and_a_result_are_cases():
    item = "{}. **{}**\n   ```\n   desk --{}\n   ```\n   > **Expected:** It is listed\n\n"
    suite = read("# Options\n" + item.format(1, "One room", "room") + item.format(2, "All rooms", "all"), "a.md")
    assert [case[Column.STEPS] for case in suite.cases] == ["`desk --room`", "`desk --all`"]


def test_a_word_before_a_cases_id_does_not_hide_it():
    case = "{} - Desk\nSteps: Ring\nExpected: It opens\n\n"
    assert len(read(case.format("Happy Test case 1") + case.format("Negative Test case 2"), "cases.md").cases) == 2


def test_a_result_at_the_end_of_unmarked_prose_is_refused_and_not_taken_for_the_one_case():
    prose = "## Lending\n\nA reader borrows a book.\n\n## Fees\n\nA late book costs a fee.\n\n"
    suite = read(f"{prose}## How to run\nRun make.\nExpected: no failures\n", "cases.md")
    assert not suite.cases
    assert suite.header_flaw.message.startswith("only the section at line 9 has a result")
