import json

import pytest

from qflow import cli
from qflow.validation import validate
from tests.comments.plan_review.support import CLEAN, DRAFT, EXPORT, shop, write


@pytest.fixture
def call(tmp_path, capsys):
    write(tmp_path, shop() | {EXPORT: DRAFT})

    def run(*arguments):
        return cli.main(["review-plan", *arguments, "--root", str(tmp_path)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(("format", "name"), [("text", "draft.txt"), ("markdown", "draft.md")])
def test_reports(call, snapshot, format, name):
    snapshot(name, call(EXPORT, "--format", format)[1])


def test_json_and_the_gate(call):
    status, out, _ = call("--format", "json")
    result = json.loads(out)
    validate(result, "review-plan.result.schema.json")
    assert (status, result["plans"]) == (1, [{"file": EXPORT, "template": "stps/template/stp.md"}])
    assert [finding["rule"] for finding in result["findings"]] == ["B", "B", "K", "B", "J"]
    assert call("--fail-on", "never")[0] == 0


def test_fix_keeps_the_meaning_unless_approved(call, tmp_path):
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    write(tmp_path, {EXPORT: saved(DRAFT)})
    without_comment = DRAFT.replace("<!-- Only what the product cannot do. -->\n\n", "")

    assert "fixed[B-template-text]" in call("--fix")[1]
    assert (tmp_path / EXPORT).read_bytes().decode() == saved(without_comment)
    assert "fixed[" not in call("--fix")[1]
    call("--fix", "--approve")
    assert (tmp_path / EXPORT).read_bytes().decode() == saved(without_comment.replace("[x] **Cloud", "[ ] **Cloud"))


def test_a_template_that_is_named_is_not_edited(call, tmp_path):
    write(tmp_path, {"stps/template/child.md": DRAFT})
    call("stps/template/child.md", "--fix", "--approve")
    assert (tmp_path / "stps/template/child.md").read_text(encoding="utf-8") == DRAFT


def test_a_folder_that_is_named_holds_plans(call, tmp_path):
    write(tmp_path, {EXPORT: CLEAN, "qa/cart.md": "Owner: TBD", "qa/README.md": "TBD", "qa/template.md": "TBD"})
    assert call()[:2] == (0, "No findings in 1 plan.\n")
    assert "1 finding in 1 plan" in call("qa")[1]


def test_an_unreadable_plan_in_a_folder_is_named(call, tmp_path):
    (tmp_path / "stps/old.md").write_bytes("café".encode("utf-16"))
    assert "stps/old.md is not UTF-8 text, so it was not reviewed" in call("stps")[1]
    assert call("stps/old.md")[0] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nope.md"], "does not exist"),
        ([".."], "is outside"),
        (["src/a.py"], "not a test plan"),
        (["src"], "no test plan"),
        (["--approve"], "needs --fix"),
    ],
)
def test_a_wrong_call(call, tmp_path, arguments, cause):
    write(tmp_path, {"src/a.py": ""})
    status, _, error = call(*arguments)
    assert status == 2 and cause in error
