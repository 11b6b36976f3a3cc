from qflow.ci.evidence.kinds import EvidenceKind

SOURCE = """\
def check(flag, items):
    label = f"none"
    if not flag in items:
        return label
    return flag == True
"""


def test_ruff_s_fixes_are_judged_like_any_other(broken):
    result = broken.make({"a.py": SOURCE}, "flake8").repair()
    assert {fix.evidence for fix in result.fixes} == {EvidenceKind.SAME_PROGRAM}
    assert result.files == {"a.py": SOURCE.replace('f"', '"').replace("not flag", "flag not").encode()}
    assert {fix.errors[0].code for fix in result.offers} == {"E712"}
    assert broken.repair(approved=True).green and "== True" not in broken.read("a.py")


def test_pylint_s_rules_are_fixed_under_ruff_s_codes(broken):
    report = "a.py:1:4: W1309: Using an f-string that does not have any interpolated variables (f-string)"
    check = f"if grep -q \"f'\" a.py; then echo '{report}'; exit 1; fi"
    assert broken.make({"a.py": "A = f'a'\n"}, check).repair().files == {"a.py": b"A = 'a'\n"}


def test_ruff_s_formatter_breaks_a_long_line_and_leaves_the_others(broken):
    files = {"a.py": "A = [ 'a' ]\n\nB = max(1000, 2000, 3000)\n", "ruff.toml": "line-length = 22\n"}
    result = broken.make(files, "ruff check --no-cache --select E501").repair()
    assert result.green and broken.read("a.py") == "A = [ 'a' ]\n\nB = max(\n    1000, 2000, 3000\n)\n"
