import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.settings import Settings
from qflow.suites.cases import Column
from qflow.suites.config import Config
from qflow.suites.edits import CellEdit
from qflow.suites.fixing.plan import content_with, plan_fixes
from qflow.suites.fixing.writer import SuiteWriter, edited
from qflow.suites.review.outcome import FixRecord
from qflow.suites.review.pipeline import Reviewer
from qflow.suites.review.runner import RuleRunner
from qflow.suites.rules.registry import RULES
from qflow.suites.selection.repository import SuiteRepository
from qflow.suites.selection.scope import Scope
from tests.suites.builders import CART, case, configured, read, review, suite, values, write

BEFORE = [case(1, Title="Café"), case(2, Cleanup=""), case(3)]
AFTER = [case(1, Title="Café"), case(2), case(3)]
FORMS = {
    "plain": lambda cases: suite(*cases).encode(),
    "CRLF and a mark": lambda cases: suite(*cases, quoting=csv.QUOTE_ALL).replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": lambda cases: ("Title\n\n" + suite(*cases, delimiter=";")).encode("cp1252"),
    "UTF-16": lambda cases: ("\ufeff" + suite(*cases, delimiter="\t").rstrip("\n")).encode("utf-16-be"),
}


@pytest.fixture
def root(tmp_path):
    return write(tmp_path, {CART: suite(*BEFORE)})


@pytest.fixture
def fixing_with(monkeypatch):
    """Give C-007 another fix."""

    def use(fix):
        rules = [replace(rule, fix=fix) if rule.code == "C-007" else rule for rule in RULES.values()]
        monkeypatch.setattr(RuleRunner.__init__, "__defaults__", (rules,))

    return use


@pytest.mark.parametrize("form", FORMS)
def test_only_the_cell_changes_and_a_second_run_changes_nothing(tmp_path, form):
    write(tmp_path, {CART: FORMS[form](BEFORE)})
    run = review(tmp_path, "--fix", "--ci")
    assert (tmp_path / CART).read_bytes() == FORMS[form](AFTER)
    assert [(fix["case"], fix["rule"], fix["status"]) for fix in run.data["fixes"]] == [
        ("CART-002", "C-007", "applied")
    ]
    assert run.found == set()
    assert review(tmp_path, "--fix", "--ci").data["fixes"] == []


@pytest.mark.parametrize(
    ("typed", "status"), [("y\n", "applied"), ("n\n", "proposed"), ("\n", "proposed"), ("", "proposed")]
)
def test_it_shows_the_diff_and_asks(root, typed, status):
    run = review(root, "--fix", typed=typed)
    assert "@@ CART-002 Cleanup" in run.err and "\n+none\n" in run.err and "[y/N]" in run.err
    assert run.data["fixes"][0]["status"] == status
    assert (root / CART).read_text() == suite(*(AFTER if status == "applied" else BEFORE))
    assert (("CART-002", "C-007") in run.found) == (status == "proposed")


def test_without_fix_nothing_is_written(root):
    review(root, "--ci")
    assert (root / CART).read_text() == suite(*BEFORE)


def test_a_waived_finding_is_not_fixed(root):
    write(root, configured(waivers=[{"rule": "C-007", "case": "CART-002", "reason": "the runner resets"}]))
    assert review(root, "--fix", "--ci").data["fixes"] == []


def test_a_broken_record_is_left_alone_and_its_neighbours_are_fixed(tmp_path):
    def text(cleanup):
        return suite(case(1, Cleanup="", Preconditions="MARK"), case(2, Cleanup=cleanup)).replace("MARK", '"a "b" c"')

    review(write(tmp_path, {CART: text("")}), "--fix", "--ci")
    assert (tmp_path / CART).read_text() == text("none")


@pytest.mark.parametrize(
    ("column", "text", "rule"),
    [(Column.STEPS, "look around", "D-001"), (Column.ASSERTIONS, "[DOM] 'Tax' is visible {HYPOTHESIS}", "GRD-001")],
)
def test_a_fix_that_brings_a_critical_finding_is_reverted(root, fixing_with, column, text, rule):
    fixing_with(lambda each, _: [CellEdit.whole(each, Column.CLEANUP, "none"), CellEdit.append(each, column, text)])
    (fix,) = review(root, "--fix", "--ci").data["fixes"]
    assert (fix["status"], fix["reason"]) == ("reverted", f"it would bring a new {rule}")
    assert (root / CART).read_text() == suite(*BEFORE)


@pytest.mark.parametrize("column", [Column.ID, Column.STATUS])
def test_no_fix_can_touch_an_id_or_a_status(root, fixing_with, column):
    fixing_with(lambda each, _: [CellEdit.whole(each, Column.CLEANUP, "none"), CellEdit.whole(each, column, "NEW-001")])
    review(root, "--fix", "--ci")
    assert (root / CART).read_text() == suite(*BEFORE)


def test_text_that_the_encoding_cannot_hold_is_not_written(tmp_path, fixing_with):
    fixing_with(lambda each, _: [CellEdit.whole(each, Column.CLEANUP, "cart → empty")])
    write(tmp_path, {CART: FORMS["Windows-1252"](BEFORE)})
    assert review(tmp_path, "--fix", "--ci").data["fixes"][0]["status"] == "reverted"
    assert (tmp_path / CART).read_bytes() == FORMS["Windows-1252"](BEFORE)


def test_a_file_saved_meanwhile_is_not_overwritten(root, fixing_with):
    def fix(each, _):
        write(root, {CART: suite(case(9))})
        return [CellEdit.whole(each, Column.CLEANUP, "none")]

    fixing_with(fix)
    assert review(root, "--fix", "--ci").status == 2
    assert (root / CART).read_text() == suite(case(9))


def rewritten(text, make_edit):
    old = read(text).cases[0]
    return SuiteWriter(text.encode(), Config(), CART).write([(old, edited(old, [make_edit(old)]))]).decode()


def test_a_cell_never_becomes_a_formula():
    text = rewritten(suite(case(1)), lambda old: CellEdit.whole(old, Column.CLEANUP, "=1+1"))
    assert read(text).cases[0][Column.CLEANUP] == " =1+1"


def test_each_line_keeps_its_own_line_end():
    text = rewritten(suite(case(1, Steps="a\r\nb\nc\r\nd")), lambda old: CellEdit(Column.STEPS, 2, 2, "[ACT] "))
    assert text == suite(case(1, Steps="a\r\n[ACT] b\nc\r\nd"))


@given(st.text('ab ,;"\n\té', max_size=15), st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n"]))
def test_any_text_reads_back_and_leaves_the_rest_alone(new, separator, line_end):
    text = suite(case(1, Cleanup="OLD"), case(2), delimiter=separator).replace("\n", line_end)
    written = rewritten(text, lambda old: CellEdit.whole(old, Column.CLEANUP, new))
    before, after = text.split("OLD")
    assert written.startswith(before) and written.endswith(after)
    assert values(read(written)) == values(read(suite(case(1, Cleanup=new), case(2))))
    assert written.count("\n") == written.count(line_end)


def test_a_cell_that_is_a_formula_stays_one(tmp_path):
    steps = "[NAV] https://qa.shop.test/refunds\n[WAIT] 'Refunds' heading is visible"
    review(write(tmp_path, {CART: suite(case(1, Steps=steps, Test_Data='="00123"'))}), "--fix", "--ci")
    (fixed,) = read((tmp_path / CART).read_bytes()).cases
    assert (fixed[Column.TEST_DATA], "{{FRONT_URL}}" in fixed[Column.STEPS]) == ('="00123"', True)


def typed(cleanup):
    return case(1, Steps="[ACT] type 3 in 'Quantity'", Cleanup=cleanup)


def test_an_offer_is_written_only_when_a_person_agrees(tmp_path):
    write(tmp_path, {CART: suite(typed(""))})
    (fix,) = review(tmp_path, "--fix", "--ci").data["fixes"]
    assert (fix["status"], fix["reason"]) == ("proposed", "what step 1 enters may be saved at once")
    assert fix["reason"] in review(tmp_path, "--fix", typed="y\n").err
    assert (tmp_path / CART).read_text() == suite(typed("none"))


def test_an_offer_fits_the_file_before_and_after_the_written_fixes(tmp_path):
    write(tmp_path, {CART: suite(case(2, Cleanup=""), typed(""))})
    project = SuiteRepository(tmp_path, Config())
    plan = plan_fixes(Reviewer(project, Settings("review-suite", tmp_path), Scope("all")), attended=False)
    offers = plan.landed.fixes_that_were("proposed")
    assert content_with(project, project.read(CART), offers) == suite(case(2, Cleanup=""), typed("none")).encode()
    assert content_with(project, plan.files[CART], offers) == suite(case(2), typed("none")).encode()
    assert content_with(project, suite(typed("Empty the cart")).encode(), offers) is None


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.csv", 'Title,Step,Expected\nBuy,Open the cart,It opens\n,"Click ""{}""",It is paid\n'),
        ("a.md", '## Buy\n\n**Steps:**\n\n1) Open the cart\n2) Click "{}"\n\n**Expected:** It is paid\n'),
        ("a.md", '| Title | Steps | Expected |\n|-|-|-|\n| Buy | 1. Open the cart<br>2. Click "{}" | It is paid |\n'),
    ],
)
def test_a_line_is_reworded_where_the_file_has_it(tmp_path, file, text):
    project = SuiteRepository(write(tmp_path, {file: text.format("Pay")}), Config())
    (old,) = project.suite(file).cases
    at = old[Column.STEPS].index("Pay")

    def content(edit):
        return content_with(project, project.read(file), [FixRecord("ENV-003", "proposed", old, edited(old, [edit]))])

    assert content(CellEdit(Column.STEPS, at, at + 3, "Order")) == text.format("Order").encode()
    assert content(CellEdit.append(old, Column.STEPS, "Wait")) is None
