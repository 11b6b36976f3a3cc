import io
import zipfile
from datetime import datetime

from openpyxl import Workbook

from qflow.suites.cases import Column, SuiteFormat
from qflow.suites.reading.header import ENRICHED
from tests.suites.builders import case, read, review, scripts, write

HEADER = ["ID", "Title", "Steps", "Expected Result"]


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_the_sheets_of_cases_are_read_and_the_others_are_not():
    data = workbook(
        Bugs=[HEADER, [1, "It crashes", "Open", "No crash"]],
        Index=[["ID", "Title"], [1, "Access"]],
        Access=[["Front desk"], [], HEADER, [1.0, "Sign in", "1. Open\n2. Submit", datetime(2030, 2, 1)]],
        Old=[HEADER, [1, "Gone", "Open", "Shown"]],
    )
    suite = read(data, file="cases.xlsx")
    assert scripts(suite) == [("Sign in", ["Open", "Submit"], ["2030-02-01"])]
    (first,) = suite.cases
    assert (first.id, first.sheet, first.line_of(Column.STEPS, len("1. Open\n"))) == ("1", "Access", 4)


def test_a_case_whose_steps_are_on_another_sheet_is_counted_once():
    cases = [["ID", "Title", "Description", "Expected Result"], ["TC-1", "Sign in", "A clerk gets in", "The desk"]]
    steps = [["ID", "Step #", "Action", "Expected Result"], ["TC-1", 1, "Open", "A form"], ["TC-1", 2, "Send", "Done"]]
    (only,) = read(workbook(Cases=cases, Steps=steps), file="cases.xlsx").cases
    assert only[Column.STEPS] == "Open\nSend"


def test_a_finding_names_its_sheet_and_ids_count_anew_in_each(tmp_path):
    rows = [HEADER, [1, "Sign in", "Open", "It works correctly"]]
    write(tmp_path, {"test-cases.xlsx": workbook(A=rows, B=rows)})
    findings = review(tmp_path).data["findings"]
    assert [(each["rule"], each["sheet"], each["line"]) for each in findings] == [("T-001", "A", 2), ("T-001", "B", 2)]
    assert "test-cases.xlsx, sheet B, row 2" in review(tmp_path, format="text").out


def test_a_workbook_is_never_edited(tmp_path):
    cells = case(1, Cleanup="")
    data = workbook(Cart=[[*map(str, ENRICHED)], [cells.get(column) for column in ENRICHED]])
    assert read(data).format is SuiteFormat.ENRICHED
    (fix,) = review(write(tmp_path, {"cases.xlsx": data}), "--fix", "--ci").data["fixes"]
    assert (fix["status"], fix["reason"]) == ("proposed", "a workbook is never edited")
    assert (tmp_path / "cases.xlsx").read_bytes() == data


def test_a_workbook_that_unpacks_too_far_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (64 << 20))
    assert "unpacks to more than" in read(data.getvalue()).header_flaw.message


def test_a_workbook_with_no_cases_says_so():
    assert "no sheet has" in read(workbook(Prices=[["Item", "Price"], ["Lamp", 3]])).header_flaw.message
