"""What each kind of live evidence may write. The evidence is given, so that every row of the matrix is reached."""

from datetime import date

import pytest

from qflow.suites.cases import Column
from qflow.suites.edits import CaseChange, CellEdit
from qflow.suites.observations import AuditJudgement, AuditVerdict, LiveCheck, LiveResult, Triangulation, Verification
from qflow.suites.rules.base import Problem
from qflow.suites.script import assertions
from qflow.suites.stamps import audited_on, is_due, stamp
from tests.suites.builders import CART, case, read, review, suite, write

ASSERTIONS = "[DOM] 'Checkout' button is hidden for {{USER_EMAIL}}\n[DOM] 'Cart' heading is visible"
ORIGINAL = case(
    1, Assertions=ASSERTIONS, References="SHOP-1; Audited: 2020-01-01 (TCA-2020-01-01); Source: a/b:1; Docs: Old"
)
STAMPED = f"SHOP-1; Audited: {date.today()} (TCA-{date.today()}); Source: shop/cart.py:4; Docs: Cart §Buttons"
DISABLED = "[DOM] 'Checkout' button is disabled for {{USER_EMAIL}}"


@pytest.fixture
def audit(tmp_path, monkeypatch):
    def run(*verdicts, rewrite=DISABLED, format="json"):
        def triangulate(suites, settings, context):
            each = suites[0].cases[0]
            anchors = {"source_anchor": "shop/cart.py:4", "docs_anchor": "Cart §Buttons", "source": "shop/cart.py:4"}
            judgements = tuple(
                AuditJudgement(
                    each,
                    each[Column.ASSERTIONS][line.start : line.end],
                    verdict,
                    -1 if verdict is AuditVerdict.MISSING else line.start,
                    rewrite=CellEdit(Column.ASSERTIONS, line.start, line.end, rewrite)
                    if verdict is AuditVerdict.DRIFT
                    else None,
                    **anchors,
                )
                for line, verdict in zip(assertions(each), verdicts, strict=False)
            )
            return Triangulation(Verification(), judgements)

        monkeypatch.setattr("qflow.suites.triangulate.triangulate.triangulate", triangulate)
        result = review(write(tmp_path, {CART: suite(ORIGINAL)}), "--triangulate", "--fix", "--ci", format=format)
        return result, (tmp_path / CART).read_text()

    return run


def test_confirmed_replaces_the_stamp_and_nothing_else(audit):
    run, text = audit(AuditVerdict.CONFIRMED, AuditVerdict.CONFIRMED)
    assert text == suite(ORIGINAL | {"References": STAMPED})
    assert not any(each["rule"].startswith("TRI") for each in run.data["findings"])


def test_drift_rewrites_one_assertion_and_stamps(audit):
    run, text = audit(AuditVerdict.DRIFT, AuditVerdict.CONFIRMED)
    assert text == suite(ORIGINAL | {"References": STAMPED, "Assertions": ASSERTIONS.replace("hidden", "disabled")})
    assert [each["action"] for each in run.data["triangulation"]] == ["assertion rewritten", "stamp refreshed"]
    assert run.found == set()


@pytest.mark.parametrize("first", [AuditVerdict.CONFIRMED, AuditVerdict.DRIFT])
@pytest.mark.parametrize(
    ("worst", "rule"),
    [(AuditVerdict.CONTRADICTORY, "TRI-004"), (AuditVerdict.UNGROUNDED, "TRI-005"), (AuditVerdict.RETIRE, "TRI-006")],
)
def test_a_worse_verdict_keeps_the_whole_case_unwritten(audit, first, worst, rule):
    run, text = audit(first, worst)
    assert text == suite(ORIGINAL)
    assert ("CART-001", rule) in run.found


def test_an_assertion_with_no_verdict_keeps_the_case_unstamped(audit):
    assert audit(AuditVerdict.CONFIRMED)[1] == suite(ORIGINAL)


def test_missing_is_only_a_proposal(audit):
    run, text = audit(AuditVerdict.MISSING)
    assert (text, run.found) == (suite(ORIGINAL), {("CART-001", "TRI-003")})


@pytest.mark.parametrize(
    ("rewrite", "reason"),
    [
        ("[DOM] 'Checkout' button is disabled for the buyer", "lose {{USER_EMAIL}}"),
        (DISABLED + " {OBSERVED}", "provenance tag"),
        (DISABLED + " in cart 3f2b8c1e-9d4a-4f6b-8a2c-1e5d7b9c0a34", "DV-013"),
    ],
)
def test_a_damaging_rewrite_lands_neither_itself_nor_a_stamp(audit, rewrite, reason):
    run, text = audit(AuditVerdict.DRIFT, AuditVerdict.CONFIRMED, rewrite=rewrite)
    assert text == suite(ORIGINAL)
    assert reason in run.data["fixes"][0]["reason"]
    assert ("CART-001", "TRI-002") in run.found


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_the_report_shows_evidence_and_totals(audit, format):
    run, _ = audit(AuditVerdict.DRIFT, AuditVerdict.UNGROUNDED, format=format)
    assert "shop/cart.py:4" in run.out and "DRIFT 1, UNGROUNDED 1" in run.out and f"+{DISABLED}" in run.out


@pytest.mark.parametrize(("flags", "status"), [(["--ci"], "proposed"), ([], "applied")])
def test_live_evidence_alone_is_written_only_with_a_person_there(tmp_path, monkeypatch, flags, status):
    def verify(suites, settings, context):
        each = suites[0].cases[0]
        start = each[Column.ASSERTIONS].index("Checkout")
        span = (Column.ASSERTIONS, start, start + len("Checkout"))
        return Verification(
            checks=(LiveCheck(each, "/cart", "'Checkout' button", LiveResult.CHANGED, "shot.png"),),
            problems=(("ENV-003", Problem("now labelled 'Pay'", "write 'Pay'", *span, each)),),
            offers=(CaseChange(each, "ENV-003", (CellEdit(*span, "Pay"),)),),
        )

    monkeypatch.setattr("qflow.suites.live.verify.verify", verify)
    run = review(write(tmp_path, {CART: suite(case(1))}), "--verify", "--fix", *flags, typed="y\n")
    assert run.data["fixes"][0]["status"] == status
    assert ("'Pay' button" in (tmp_path / CART).read_text()) == (status == "applied")
    assert run.found == (set() if status == "applied" else {("CART-001", "ENV-003")})
    assert run.data["verification"]["checks"][0]["screenshot"] == "shot.png"


def with_references(text):
    return read(suite(case(1, References=text))).cases[0]


@pytest.mark.parametrize(
    ("before", "kept"),
    [
        ("", ""),
        ("—", ""),
        ("SHOP-1, SHOP-2", "SHOP-1, SHOP-2; "),
        ("Audited: 2020-01-01 (TCA-2020-01-01); Source: a/b:1; Docs: N/A — a, b; Synced: 2021", "Synced: 2021; "),
        (
            "SHOP-1; Audited: 2020-01-01; Corrected: x; Audited: 2020-13-45; Docs: A, SHOP-2",
            "SHOP-1; Corrected: x, SHOP-2; ",
        ),
    ],
)
def test_stamps_never_pile_up(before, kept):
    today = date(2030, 1, 2)
    once = stamp(with_references(before), today, "shop/a.py:1", "Cart; §Add, Edit: one").text
    assert once == kept + "Audited: 2030-01-02 (TCA-2030-01-02); Source: shop/a.py:1; Docs: Cart §Add Edit: one"
    assert stamp(with_references(once), today, "shop/a.py:1", "Cart; §Add, Edit: one").text == once


def test_the_latest_real_date_counts_for_180_days():
    stamped = with_references("Audited: 2030-01-01; Audited: 2031-02-30; Audited: 2029-01-01")
    assert audited_on(stamped) == date(2030, 1, 1)
    assert [is_due(stamped, day, 180) for day in (date(2030, 6, 30), date(2030, 7, 1))] == [False, True]
