import pytest

from qflow.suites.selection.repository import SuiteRepository
from tests.suites.builders import CART, case, configured, manifest, review, suite, write

ORDERS = "suites/020-orders.csv"
SUITES = {CART: suite(case(1), case(2, Priority="Urgent")), ORDERS: suite(case(3))}
ENTRIES = [
    {"id": "010", "file": CART, "domain": "buying", "tags": ["cart"]},
    {"id": "020b", "file": ORDERS, "domain": "buying"},
]


@pytest.fixture
def root(tmp_path):
    return write(tmp_path, SUITES | manifest(*ENTRIES) | {"suites/unlisted.csv": suite(case(4))})


def files_of(run):
    return sorted(each["file"] for each in run.data["suites"])


@pytest.mark.parametrize(
    ("scope", "files"),
    [
        ("", [CART, ORDERS]),
        ("suite 010", [CART]),
        ("suite 10 020B", [CART, ORDERS]),
        ("domain buying", [CART, ORDERS]),
        ("domain cart", [CART]),
        (f"file ./{ORDERS} suites/unlisted.csv {ORDERS}", [ORDERS, "suites/unlisted.csv"]),
        (CART, [CART]),
    ],
)
def test_a_scope_selects_its_suites(root, scope, files):
    assert files_of(review(root, *scope.split())) == files


@pytest.mark.parametrize(
    ("scope", "said"),
    [
        ("suite 021b", "did you mean `020b`"),
        ("suite", "write `suite ID...`"),
        ("domain buyng", "did you mean `buying`"),
        ("file suites/010-crat.csv", f"did you mean `{CART}`"),
        ("file ../elsewhere.csv", "outside"),
        ("file suites", "is a folder"),
        ("stail", "did you mean `stale`"),
        ("all 010", "write `all`"),
        ("diff", "needs a git repository"),
    ],
)
def test_a_wrong_scope_says_what_to_type(root, scope, said):
    run = review(root, *scope.split())
    assert run.status == 2 and said in run.err


def test_suites_are_found_without_a_manifest(tmp_path):
    write(
        tmp_path,
        SUITES | {"data/users.csv": "id,title,email\n1,Dr,a@example.test\n", "node_modules/x.csv": suite(case(5))},
    )
    assert files_of(review(tmp_path)) == [CART, ORDERS]
    assert files_of(review(tmp_path, "suite", "020")) == [ORDERS]
    assert files_of(review(write(tmp_path, configured(suites=["**/*-cart.csv"])))) == [CART]


def test_a_repository_with_no_suites_cannot_pass(tmp_path):
    assert review(tmp_path).status == 2


@pytest.mark.parametrize("file", ["suites/gone.csv", "../outside.csv", "suites/link.csv"])
def test_a_manifest_entry_that_cannot_be_read_costs_only_itself(tmp_path, file):
    write(tmp_path, {"outside.csv": suite(case(9))})
    root = write(tmp_path / "repo", SUITES | manifest(*ENTRIES, {"id": "030", "file": file}))
    (root / "suites/link.csv").symlink_to(tmp_path / "outside.csv")
    run = review(root)
    assert run.data["cases"] == 3
    assert run.found == {("", "S-001"), ("CART-002", "S-005")}


def test_a_broken_manifest_names_the_place(root):
    run = review(write(root, {"config/test-suites.json": '{"suites": [\n,]}'}))
    assert run.status == 2 and "test-suites.json:2" in run.err


def test_a_file_past_the_limit_is_refused(root, monkeypatch):
    monkeypatch.setattr(SuiteRepository, "largest_file", 100)
    run = review(root, "file", CART)
    assert run.status == 2 and "limit" in run.err


@pytest.mark.parametrize(("level", "status"), [("critical", 0), ("high", 1), ("never", 0)])
def test_the_gate_fails_at_or_above_its_severity(root, level, status):
    assert review(root, "--fail-on", level).status == status


def test_config_turns_a_rule_off_and_says_so(root):
    run = review(write(root, {".github/qflow.yml": "review-suite:\n  rules:\n    S-005: off\n"}))
    assert run.status == 0
    assert {"rule": "S-005", "reason": "turned off in the config"} in run.data["not_run"]


def test_config_changes_a_severity(root):
    assert review(write(root, configured(rules={"S-005": "blocker"}))).data["verdict"] == "NEEDS FIXES"


@pytest.mark.parametrize(
    ("place", "waived"), [({"case": "CART-002"}, 1), ({"file": CART}, 1), ({"case": "CART-001"}, 0)]
)
def test_a_waiver_covers_only_what_it_names(root, place, waived):
    run = review(write(root, configured(waivers=[{"rule": "S-005", "reason": "imported", **place}])))
    assert [each["reason"] for each in run.data["waived"]] == ["imported"] * waived
    assert run.status == 1 - waived


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ({"rules": {"S005": "off"}}, "did you mean `S-005`"),
        ({"waivers": [{"rule": "S-005", "case": "CART-002", "file": CART}]}, "reason"),
        ({"suites": ["../*.csv"]}, "inside the repository"),
        ({"encoding": "klingon"}, "no encoding"),
    ],
)
def test_wrong_config_is_refused(root, section, said):
    run = review(write(root, configured(**section)))
    assert run.status == 2 and said in run.err


def test_a_rule_without_its_reference_is_reported_as_not_run(root):
    reasons = {each["rule"]: each["reason"] for each in review(root).data["not_run"]}
    assert "business-logic.md" in reasons["BL-002"]


def test_a_legacy_suite_gets_only_its_four_dimensions(tmp_path):
    columns = "ID,Title,Section,Type,Priority,Estimate,Preconditions,Steps,Expected Result,References,Automation Status"
    old = {"ID": "OLD-001", "Title": "Old", "Priority": "Critical", "Steps": "1. Open {{NOWHERE}}"}
    write(tmp_path, {CART: suite(old | {"Expected Result": "It works correctly"}, columns=columns.split(","))})
    rules = {each["rule"] for each in review(tmp_path).data["findings"]}
    assert "T-001" in rules and {rule.split("-")[0] for rule in rules} <= {"S", "D", "T", "DUP"}


def test_a_suite_that_the_manifest_leaves_out_is_named(root):
    assert review(root).data["notes"] == ["Not in the manifest, and so not reviewed: suites/unlisted.csv"]
