"""Other teams' tables, as their tools export them and as people make them by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.cases import Column, SuiteFormat
from tests.suites.builders import read, review, scripts

SIGN_IN = ("Sign in", ["Open the form", "Submit it"], ["The form is shown", "The desk opens"])
SIGN_OUT = ("Sign out", ["Click Exit"], ["The form is back"])

EXPORTS = {
    "TestRail, a row for each step": """\
sep=;
ID;Title;Expected Result;Priority;Steps;Steps;Steps (Expected Result);Steps (Step)
C11;Sign in;;High;1. Open the form Expected Result: The form is shown;;The form is shown;Open the form
;;;;;;The desk opens;Submit it
C12;Sign out;The form is back;Low;Click Exit;;;
""",
    "Xray": """\
Issue ID,Issue Key,Test Summary,Action,Data,Result,Issue Type
1,,The site is up,,,,precondition
2,,Sign in,Open the form,,The form is shown,Test
2,,,Submit it,ann,The desk opens,Test
3,,Sign out,Click Exit,,The form is back,Test
""",
    "Zephyr": """\
Key,Name,Objective,Test Script (Step-by-Step) - Step,Test Script (Step-by-Step) - Expected Result
DESK-T1,Sign in,Get in,<p>Open the <b>form</b></p>,<p>The form is shown</p>
,,,<p>Submit&nbsp;it</p>,<p>The desk opens<br /></p>
DESK-T2,Sign out,Get out,Click Exit,The form is back
""",
    "Qase": '''\
v2.id,title,description,steps_actions,steps_result,suite_id,suite,suite_without_cases
,,,,,1,Access,1
,Sign in,,"1. ""Open the form""
2. ""Submit it""","1. ""The form is shown""
2. ""The desk opens""",1,Access,
,Sign out,,"1. ""Click Exit""","1. ""The form is back""",1,Access,
''',
    "Azure DevOps": """\
ID,Work Item Type,Title,Test Step,Step Action,Step Expected
,Test Case,Sign in,,,
,,,1,Open the form,The form is shown
,,,2,Submit it,The desk opens
,Test Case,Sign out,,,
,,,1,Click Exit,The form is back
""",
    "the id and title on each row": """\
TC ID,Test Case Name,Step,Description,Expected
T1,Sign in,1,Open the form,The form is shown
T1,Sign in,2,Submit it,The desk opens
T2,Sign out,1,Click Exit,The form is back
""",
    "numbers that count steps": """\
#,Title,Action,Expected
1,Sign in,Open the form,The form is shown
2,,Submit it,The desk opens
1,Sign out,Click Exit,The form is back
""",
    "numbered columns": """\
Title,Step 1,Result 1,Step 2,Result 2
Sign in,Open the form,The form is shown,Submit it,The desk opens
Sign out,Click Exit,The form is back
""",
    "title rows, sections, a misspelling and lists on one line": """\
Project,Front desk
Module,Access

No,Scenario,Steps to Follow,Exepcted Result,Actual Result,Status
Getting in
1,Sign in,1.Open the form 2.Submit it,1) The form is shown; 2) The desk opens,As expected,Pass
Getting out,,,,,
2,Sign out,1. Click Exit,The form is back
3
""",
    "Russian": """\
№;Название;Шаги;Ожидаемый результат
1;Sign in;1. Open the form 2. Submit it;1. The form is shown 2. The desk opens
2;Sign out;Click Exit;The form is back
""",
    "an unknown and a merged heading": """\
ID,Gist,Step,,Résultat attendu
A1,Sign in,1,Open the form,The form is shown
,,2,Submit it,The desk opens
A2,Sign out,1,Click Exit,The form is back
""",
    "results among the steps": """\
Title,Steps
Sign in,"Open the form
Expected: The form is shown
Submit it
Expected Result:
The desk opens"
Sign out,"Click Exit
Expected: The form is back"
""",
    "a form for each case": """\
Test Case ID,T1,Title,Sign in
Preconditions
1,The desk is closed
Step,Action,Expected Result
1,Open the form,The form is shown
2,Submit it,The desk opens

Test Case ID,T2,Title,Sign out
Step,Action,Expected Result
1,Click Exit,The form is back
""",
}


@pytest.mark.parametrize("export", EXPORTS)
def test_each_layout_gives_the_same_cases(export):
    suite = read(EXPORTS[export])
    assert scripts(suite) == [SIGN_IN, SIGN_OUT]
    assert (suite.format, suite.header_flaw, suite.record_flaws) == (SuiteFormat.OWN, None, ())
    first = suite.cases[0]
    pair = first.result_at(first[Column.ASSERTIONS].index("The desk"))
    assert first[Column.STEPS][slice(*pair.step)].endswith("Submit it")


def test_a_step_keeps_the_line_that_it_is_on():
    first = read(EXPORTS["Azure DevOps"]).cases[0]
    assert (first.id, first.line, first.line_of(Column.STEPS, first[Column.STEPS].index("Submit"))) == ("Sign in", 2, 4)


def test_each_steps_data_is_kept_once():
    (case,) = read("Title,Step,Data\nA,Type,ann\n,Type again,ann\n,Pay,9.50\n").cases
    assert case[Column.TEST_DATA] == "ann\n9.50"


def test_a_section_row_names_the_section():
    cases = read(EXPORTS["title rows, sections, a misspelling and lists on one line"]).cases
    assert [case[Column.SECTION] for case in cases] == ["Getting in", "Getting out"]


@pytest.mark.parametrize(
    ("results", "paired"),
    [
        ("1. Shown 2. Stored", []),
        ("2. Shown", ["2. Save"]),
        ("Shown", []),
        ("1. A 2. B 3. C", ["1. Open", "2. Save", "3. Go"]),
    ],
)
def test_numbered_results_pair_with_steps_unless_they_are_a_mere_list(results, paired):
    (case,) = read(f"Title,Steps,Expected\nT,1. Open 2. Save 3. Go,{results}\n").cases
    assert [case[Column.STEPS][slice(*pair.step)] for pair in case.step_results] == paired


@pytest.mark.parametrize(
    ("cell", "steps"),
    [
        ("1. Wait 5. Then pay 2.50 2. Go", ["Wait 5. Then pay 2.50", "Go"]),
        ("1. Type <script>alert(1)</script>", ["Type <script>alert(1)</script>"]),
        ("1. 'Save' is beside 'Undo'", ['"Save" is beside "Undo"']),
        ("Open the long\nlist\n- Scroll", ["Open the long list", "Scroll"]),
        ("Given a desk\nWhen I ring\nThen it opens\nAnd stays open", ["Given a desk", "When I ring"]),
    ],
)
def test_the_items_of_a_cell(cell, steps):
    quoted = cell.replace("'", '""')
    assert scripts(read(f'Title,Steps\nT,"{quoted}"\n'))[0][1] == steps


def test_the_reading_is_told_and_a_doubtful_column_is_named():
    text = "Name,Description,Expected\nSign in,Open the form,It is shown\n"
    assert read(text).reading == (
        "CSV with a row for each case: no id, title `Name`, steps `Description`, expected result `Expected`. "
        'If that is wrong, set `review-suite.columns`; this reading is `{"Description": Steps}`'
    )
    assert "steps" not in read(text, columns={"Description": "Preconditions"}).reading.replace("no steps", "")


def test_a_column_of_passes_is_no_expected_result():
    assert scripts(read("Title,Steps,Result\nA,Open,Pass\nB,Close,Fail\n")) == [
        ("A", ["Open"], []),
        ("B", ["Close"], []),
    ]


@pytest.mark.parametrize("broken", ['"Go" is shown', "It is shown, in red"])
def test_a_broken_row_costs_no_other(broken):
    suite = read(f"ID,Title,Steps,Expected\nA1,One,Open,{broken}\nA2,Two,Open,{broken}\nA3,Three\n")
    assert ([case.id for case in suite.cases], len(suite.record_flaws)) == (["A1", "A2", "A3"], 2)


def test_a_very_wide_row_is_one_flaw():
    suite = read("Title,Steps\nA,Open\n" + "," * 500_000)
    assert (len(suite.cases), [flaw.message for flaw in suite.record_flaws]) == (
        1,
        ["the row reaches the limit of 2,000 cells"],
    )


def test_a_very_wide_header_is_found_and_refused(tmp_path):
    (tmp_path / "cases.csv").write_text("ID,Title,Steps,Expected" + ",x" * 500_000)
    (tmp_path / "readings.csv").write_text("a" + ",1" * 500_000)
    found = [(each["file"], each["message"]) for each in review(tmp_path, "all").data["findings"]]
    assert found == [("cases.csv", "the header is over the limit of 2,000 columns")]


CELLS = st.sampled_from(
    ["", "ID", "Title", "Steps", "Step 1", "Expected", "#", "1", "1. a 2. b", '"', "<br>", "A-1", "a b"]
)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=8))
def test_any_rows_give_cases_whose_pairs_lie_inside_their_cells(rows):
    for case in read("ID,Title,Steps,Expected\n" + "\n".join(map(",".join, rows))).cases:
        for step, result, _ in case.step_results:
            assert step.end <= len(case[Column.STEPS]) and result.end <= len(case[Column.ASSERTIONS])


def test_a_stray_carriage_return_ends_no_row():
    assert scripts(read("Title,Steps,Expected\nSign in\r,Open,Shown\n")) == [("Sign in", ["Open"], ["Shown"])]
    assert len(read("ID,Title,Steps\r1,In,Open\r,Out,Leave\r").cases) == 2


@pytest.mark.parametrize(
    "header", ["No,Title,Test,\n,,Action,Expected", "Szám (ID),Név (Name),Lépés (Steps),Elvárt (Expected Result)"]
)
def test_a_header_of_two_tiers_or_two_languages(header):
    assert scripts(read(f"{header}\n1,In,Open,Shown\n2,Out,Leave,Gone\n"))[1] == ("Out", ["Leave"], ["Gone"])


def test_a_language_in_plain_letters_is_not_taken_for_english():
    row = "Masuk aplikasi,Buka halaman masuk lalu isi kata sandi benar,Pengguna berhasil masuk halaman utama aplikasi\n"
    assert not read("Title,Steps,Expected\n" + row * 2).is_english


def test_a_finding_names_the_files_own_column(tmp_path):
    (tmp_path / "cases.csv").write_text("Name,Action,Outcome wanted (Expected)\nIn,Open,It works correctly\n")
    assert "(In, Outcome wanted (Expected))" in review(tmp_path, "all", format="text").out


def test_a_second_table_under_a_like_header_may_count_anew(tmp_path):
    rows = "1,{0} in,Shown\n2,{0} out,Gone\n"
    text = f"No,Smoke cases,Output\n{rows.format('Sign')}No,Slow cases,Output\n{rows.format('Walk')}"
    (tmp_path / "cases.csv").write_text(text.replace("Smoke cases", "Test case"))
    result = review(tmp_path, "file", "cases.csv").data
    assert (result["cases"], result["findings"]) == (4, [])


def test_queries_are_not_taken_for_another_language():
    query = "query { shelves(first: 2) { items { id title isbn loans { due fee } } totalCount pageInfo { cursor } } }"
    assert read(f"Title,Steps\nShelves,{query}\nBooks,{query}\n").is_english


def test_a_banner_above_each_table_of_steps_names_its_case():
    block = "Test Case (TC) {},,\nStep,Action,Expected result\n1,Open the form,It opens\n2,Submit it,It closes\n"
    suite = read(block.format("1 - Book") + block.format("2 - Cancel"))
    assert [case.title for case in suite.cases] == ["Test Case (TC) 1 - Book", "Test Case (TC) 2 - Cancel"]
    assert all("Submit it" in case[Column.STEPS] for case in suite.cases)


def test_a_table_of_scenarios_above_the_cases_is_left_out():
    scenarios = "Scenario ID,Test Scenario,Description,Priority\nTS1,Lending,Verify lending,High\n"
    suite = read(f"{scenarios}Test Case ID,Title,Steps,Expected Result\nTC1,Lend,Scan the book,It is lent\n")
    assert [case.id for case in suite.cases] == ["TC1"]


def test_a_header_written_again_without_its_last_headings_keeps_them():
    suite = read("No,Title,Type,Expected\n1,In,Smoke,Shown\nNo,Title,Type,\n1,Out,Slow,Gone\n")
    assert [case[Column.ASSERTIONS] for case in suite.cases] == ["Shown", "Gone"]
