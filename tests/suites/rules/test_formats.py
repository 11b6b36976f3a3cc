"""A team's own file is held to its own conventions."""

import pytest

from tests.suites.builders import review, write


def table(**last):
    rows = [
        {"ID": f"TC{n:03}", "Title": f"Desk {n}", "Priority": "P1", "Steps": f"Ring {n} times", "Expected": "It opens"}
        for n in range(1, 7)
    ]
    rows[-1] |= last
    return "\n".join(",".join(row) for row in (rows[0], *(row.values() for row in rows)))


def findings(tmp_path, text):
    run = review(write(tmp_path, {"desk.csv": text}))
    return run.status, [(each["rule"], each["severity"]) for each in run.data["findings"]]


@pytest.mark.parametrize(
    ("last", "status", "found"),
    [
        ({}, 0, []),
        ({"Steps": "Enter a name and click the submit button; check the list"}, 0, []),
        ({"ID": ""}, 0, [("S-002", "medium")]),
        ({"ID": "tc_6"}, 0, [("S-004", "medium")]),
        ({"Priority": "High"}, 0, [("S-005", "medium")]),
        ({"Priority": ""}, 0, [("S-005", "medium")]),
        ({"Expected": "It works correctly"}, 0, [("T-001", "medium")]),
        ({"Expected": "Correct details are shown"}, 0, [("T-001", "medium")]),
        ({"Expected": "The correct quantity is added"}, 0, []),
        ({"Expected": "The total is correct"}, 0, [("T-001", "medium")]),
        ({"Expected": "The total is displayed correctly"}, 0, [("T-001", "medium")]),
        ({"Expected": "The door stays usable and the bell is silent"}, 0, []),
        ({"Expected": "The reader signs in correctly"}, 0, []),
        ({"Expected": "An error on work phone"}, 0, []),
        ({"Expected": "All features should work"}, 0, [("T-001", "medium")]),
        ({"Expected": "The old key no longer works"}, 0, []),
        ({"Steps": "1. Open it 2. Ring", "Expected": ""}, 1, [("S-006", "high")]),
        ({"ID": "TC001"}, 1, [("S-003", "blocker")]),
    ],
)
def test_only_what_departs_from_the_files_pattern_is_a_finding(tmp_path, last, status, found):
    assert findings(tmp_path, table(**last)) == (status, found)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ID,Title,Steps,Expected\n,A,Open,Shown\n,B,Close,Gone\n", []),
        ("ID,Section,Title,Steps,Expected\n1,In,A,Open,Shown\n2,In,B,Ring,Heard\n1,Out,C,Close,Gone\n", []),
        ("ID,Title,Refs,Steps,Expected\n,A,REQ-1,Open,Shown\n,B,REQ-1,Close,Gone\n,C,REQ-2,Ring,Heard\n", []),
        ("ID,Section,Title,Steps,Expected\n1,In,A,Open,Shown\n1,Out,C,Close,Gone\n", []),
        ("ID,Title,Steps,Expected\nT1,PIN,1. Open 2. Type 12,Refused\nT1,PIN,1. Open 2. Type 1234,Taken\n", []),
        ("Title,Input,Expected\nOne,id=1,It is listed\nTwo,id=2,It is gone\nAll,None,Both are listed\n", []),
        ("Title,Type,Steps,Expected\nA,Manual,Open,Shown\nB,Manual,Shut,Gone\nC,Exploratory,,\n", []),
        ("Title,Steps,Expected\nA,Open,\nB,Close,\n", [("S-006", "medium")]),
        ("Title,Step,Expected\nA,Verify the list,It has 3 rows\n,Check the total,It is 9\n", []),
        (
            "Title,Step,Expected\nA,Open,Shown\n,Verify the list,It has 3 rows\n,Check the total,\n",
            [("D-003", "medium")],
        ),
        ("Title,Steps,Expected\nBell,1. Open 2. Ring,Heard\nBell,1. Open 2. Ring,Heard\n", [("DUP-001", "medium")]),
        ("Title,Steps,Expected\nBell,1. Open 2. Ring,Heard\nGong,1. Open 2. Ring,Heard\n", []),
        ("Title,Steps,Test Data,Expected\nBell,1. Open 2. Ring,once,Heard\nBell,1. Open 2. Ring,twice,Heard\n", []),
    ],
)
def test_whole_files(tmp_path, text, found):
    assert findings(tmp_path, text) == (0, found)


@pytest.mark.parametrize(
    ("text", "status", "rules"),
    [
        ("# Desk test cases\n- A reader can borrow a book\n- A late book costs a fee\n", 0, []),
        ("## TC-1 In\nSteps: Open\nExpected: Shown\n## TC-2 Out\nSteps: Close\n", 1, ["S-006"]),
    ],
)
def test_in_a_document_only_what_is_surely_a_case_needs_a_result(tmp_path, text, status, rules):
    run = review(write(tmp_path, {"cases.md": text}), "file", "cases.md")
    assert (run.status, [each["rule"] for each in run.data["findings"]]) == (status, rules)


def test_rules_that_read_english_say_that_they_did_not_run(tmp_path):
    text = "Titel,Schritte,Erwartetes Ergebnis\nAnmelden,Die Seite öffnen und auf Start klicken,Das Menü ist OK\n"
    not_run = review(write(tmp_path, {"desk.csv": text})).data["not_run"]
    assert {each["rule"]: each["reason"] for each in not_run} == dict.fromkeys(
        ("D-003", "C-008", "T-001"), "reads only English, so not on desk.csv"
    )


def test_suites_are_found_with_no_config_and_other_documents_are_not(tmp_path):
    markdown = "## Sign in\nSteps: Open the form\nExpected: It is shown\n"
    files = dict.fromkeys(("qa/access.md", "docs/install.md", "qa/bug-17.md", "qa/test-plan.md"), markdown)
    files |= {"desk.csv": table(), "log.csv": "id,action,result\n1,sync,done twice\n", "qa/notes.md": "# Notes\n"}
    assert {each["file"] for each in review(write(tmp_path, files)).data["suites"]} == {"desk.csv", "qa/access.md"}


PLAIN = "## Sign in\nSteps: Open the form\nExpected: It is shown\n"
LOOSE = "## Build\nCommand: make all\nResult: it printed no warning\n"


@pytest.mark.parametrize(
    ("file", "text", "is_found"),
    [
        ("docs/manual/access.md", PLAIN, True),
        ("reports/TestCases/access.md", PLAIN, True),
        ("登录测试/access.md", PLAIN, True),
        ("packages/latest/access.md", PLAIN, False),
        ("manual-testing/bug-reports/access.md", PLAIN, False),
        ("qa/evidence/monday/access.md", PLAIN, False),
        ("qa/build.md", LOOSE, False),
        ("qa/build.md", LOOSE + LOOSE.replace("Build", "Pack") + PLAIN, False),
        ("qa/build.md", LOOSE.replace("Build", "TC-1 Build"), True),
        ("qa/build.md", LOOSE.replace("Command", "Steps"), True),
        ("qa/build.md", "## Build\n**When** I run make\n\n**Then** it prints no warning\n", True),
        ("test-cases/build.md", LOOSE, True),
    ],
)
def test_a_document_is_a_suite_only_if_its_path_and_its_labels_say_so(tmp_path, file, text, is_found):
    run = review(write(tmp_path, {"desk.csv": table(), file: text}))
    assert (file in {each["file"] for each in run.data["suites"]}) is is_found
