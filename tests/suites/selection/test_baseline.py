import pytest

from tests.suites.builders import CART, case, commit, git, manifest, review, suite, write

VAGUE = "[DOM] 'Cart' heading is visible\n[STATE] the cart works correctly"
OLD = [case(1, Assertions=VAGUE), case(2, Priority="Urgent"), case(3)]


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_BASE_REF", raising=False)
    root = write(tmp_path / "repo", {CART: suite(*OLD)})
    git(root, "init", "-qb", "main")
    commit(root, {})
    git(root, "checkout", "-qb", "topic")
    return root


def outcome(root, *more):
    """The exit status, the cases reviewed, and whether each finding is new."""
    run = review(root, "diff", *more)
    findings = [each for each in run.data["findings"] if each["severity"] != "informational"]
    return run.status, run.data["cases"], {(each["case"], each["rule"]): each["introduced"] for each in findings}


def test_only_new_rows_are_reviewed_from_the_merge_base(root):
    commit(root, {CART: suite(case(4, Priority=""), *OLD)})
    git(root, "checkout", "-q", "main")
    commit(root, {CART: suite(OLD[0], case(2), OLD[2])})
    git(root, "checkout", "-q", "topic")
    assert outcome(root) == (1, 1, {("CART-004", "S-005"): True})


@pytest.mark.parametrize("cells", [{"Title": "Renamed"}, {"Assertions": VAGUE.replace("the cart", "the whole cart")}])
def test_an_old_finding_in_a_touched_row_does_not_fail_the_gate(root, cells):
    write(root, {CART: suite(OLD[0] | cells, *OLD[1:])})
    assert outcome(root) == (0, 1, {("CART-001", "T-001"): False})


def test_one_more_occurrence_of_an_old_finding_is_new(root):
    write(root, {CART: suite(case(1, Assertions=VAGUE + "\n[STATE] checkout behaves as expected"), *OLD[1:])})
    assert outcome(root) == (1, 1, {("CART-001", "T-001"): True})


def test_a_new_row_that_breaks_an_untouched_one_fails_the_gate(root):
    write(root, {CART: suite(case(7, ID="CART-003"), *OLD)})
    assert outcome(root) == (1, 1, {("CART-003", "S-003"): True})


def test_saving_in_another_form_or_renaming_changes_no_row(root):
    git(root, "mv", CART, "suites/011-basket.csv")
    assert outcome(root) == (0, 0, {})
    git(root, "mv", "suites/011-basket.csv", CART)
    write(root, {CART: suite(*OLD, delimiter=";").replace("\n", "\r\n").encode("utf-16")})
    assert outcome(root) == (0, 0, {})


def test_a_case_moved_to_a_new_suite_brings_its_old_findings(root):
    write(root, {CART: suite(*OLD[1:]), "suites/020-new.csv": suite(OLD[0])})
    assert outcome(root) == (0, 1, {("CART-001", "T-001"): False})


def test_a_shallow_clone_fetches_its_merge_base(root, tmp_path):
    commit(root, {CART: suite(*OLD, case(4, Priority=""))})
    commit(root, {"README.md": "Later"})
    git(root, "checkout", "-q", "main")
    commit(root, {"NOTES.md": "Meanwhile"})
    git(tmp_path, "clone", "-q", "--depth=1", "--branch=topic", root.as_uri(), "clone")
    assert outcome(tmp_path / "clone") == (1, 1, {("CART-004", "S-005"): True})


def test_the_base_can_be_named(root):
    commit(root, {CART: suite(*OLD, case(4, Priority=""))})
    assert outcome(root, "HEAD") == (0, 0, {})
    assert review(root, "diff", "nowhere").status == 2


def test_fixes_stay_within_the_changed_rows(root):
    commit(root, {CART: suite(case(1, Cleanup=""))})
    write(root, {CART: suite(case(1, Cleanup=""), case(2, Cleanup=""))})
    review(root, "diff", "HEAD", "--fix", "--ci")
    assert (root / CART).read_text() == suite(case(1, Cleanup=""), case(2))


def test_a_suite_may_be_deleted_unless_the_manifest_still_lists_it(root):
    (root / CART).unlink()
    assert outcome(root) == (0, 0, {})
    assert outcome(write(root, manifest({"id": "010", "file": CART}))) == (1, 0, {("", "S-001"): True})
