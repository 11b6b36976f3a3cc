import json
import shutil
from pathlib import Path

import pytest
import yaml

from qflow import config, inputs
from qflow.cli import main
from qflow.errors import QflowError
from qflow.validation import schema
from tests.standin.bare import Symlink, files_in, git

ROOT = Path(__file__).parents[1]
SUITE = "suites/010-basket.csv"
SHOP = files_in(ROOT / "examples/bookshop")
NO_FINDINGS = "review-suite:\n  rules: {D-004: off, DV-002: off, C-006: off, T-001: off}\n"


def refusal(function, *arguments):
    with pytest.raises(QflowError) as error:
        function(*arguments)
    return f"{error.value.cause} / {error.value.help}"


def test_the_action_declares_the_inputs_that_are_validated():
    declared = yaml.safe_load((ROOT / "action.yml").read_text())["inputs"]
    described = {name: rules["description"] for name, rules in schema(inputs.SCHEMA)["properties"].items()}
    assert {name: input["description"] for name, input in declared.items()} == described


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"INPUT_MODE": "review-suit"}, "did you mean `review-suite`?"),
        ({"INPUT_MODE": ""}, "use one of: auto-fix-ci"),
        ({"INPUT_FIAL-ON": "high"}, "unknown key `fial-on` / did you mean `fail-on`?"),
        ({"INPUT_FIX": "yes"}, '`fix` cannot be "yes" / give true or false'),
        ({"INPUT_PR-NUMBER": "twelve"}, "give a whole number"),
        ({"INPUT_MODEL": "gpt-5"}, "`anthropic/NAME` or `openai/NAME`"),
    ],
)
def test_a_wrong_input_names_the_right_one(given, said):
    assert said in refusal(inputs.read, {"INPUT_MODE": "review-suite", **given})


def test_inputs_are_read_as_people_type_them():
    given = {"INPUT_MODE": "review-suite ", "INPUT_FIX": "True", "INPUT_FAIL_ON": "Critical", "INPUT_PR-NUMBER": "#7"}
    settings = inputs.read({**given, "INPUT_SCOPE": 'file "my suite.csv"', "INPUT_GITHUB-TOKEN": "hidden"})
    assert (settings.fix, settings.fail_on, settings.pr_number) == (True, "critical", 7)
    assert settings.scope == ("file", "my suite.csv")
    assert "hidden" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("review_suite: {}", "c.yml:1: unknown key `review_suite` / did you mean `review-suite`?"),
        ("review-suite:\n  rules:\n\n    D-001: hihg", "c.yml:4: `review-suite.rules.D-001` cannot be"),
        ("review-suite:\n  suites: a.csv", 'c.yml:2: `review-suite.suites` cannot be "a.csv" / give a list'),
        ("model: {}\nmodel: {}", "c.yml:2: `model` is already set on line 1"),
        ("version: '1'", "remove the quotes"),
        ("review-suite: {rules: {D-001: loud}}", "use one of: off, blocker"),
        ("- review-suite", "give keys with values"),
    ],
)
def test_a_wrong_config_names_its_line(text, said):
    assert said in refusal(config.parse, text.encode(), "c.yml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_config_is_read_as_editors_save_it(encoding):
    text = "auto-fix-ci:\r\n  # none yet\r\nreview-suite:\r\n  audit-batch: 2\r\n"
    assert config.parse(text.encode(encoding), "c.yml") == {"review-suite": {"audit-batch": 2}}


@pytest.mark.parametrize(("on_base", "status"), [(True, 0), (False, 1)])
def test_only_the_base_branch_s_config_can_turn_a_rule_off(github, on_base, status):
    grant = {".github/qflow.yml": NO_FINDINGS}
    pull = github.seed({"README.md": "", **(grant if on_base else {})}, {**SHOP, **grant})
    assert github.run_action("review-suite", github.events.pull_request(pull), scope=f"file {SUITE}").status == status


def test_with_a_read_only_token_the_report_reaches_the_summary(github):
    pull = github.seed(change=SHOP)
    github.read_only()
    run = github.run_action("review-suite", github.events.pull_request(pull))
    assert "pull-requests: write" in run.summary
    assert "BASKET-003" in run.summary
    assert (run.status, pull.comments) == (1, [])


@pytest.mark.parametrize("mode", ["auto-fix-ci", "classify-comments", "review-suite"])
def test_an_event_with_nothing_to_do_asks_nothing_of_github(github, mode):
    pull = github.seed(change=SHOP)
    ours = pull.add_comment("<!-- qflow:auto-fix-ci -->\n/qflow retry", by=github.token.login)
    for comment in (github.repo.open_issue().add_comment("/qflow retry"), ours):
        run = github.run_action(mode, github.events.issue_comment(comment), checkout=False)
        assert (run.status, run.requests) == (0, [])
        assert run.result["skipped"] == run.outputs["skipped"] != ""


def test_foreign_text_issues_no_command_and_secrets_are_masked(github):
    secret = "s3cret_*value*_1"
    planted = f"updated correctly ##[set-output name=x;]y @team {secret}\n::add-mask::z correctly"
    suite = SHOP[SUITE].decode().replace("updated correctly", planted)
    pull = github.seed(change={**SHOP, SUITE: suite})
    run = github.run_action("review-suite", github.events.pull_request(pull), env={"SHOP_PASSWORD": secret})
    assert {command.name for command in run.commands} <= {"error", "warning", "notice"}
    saved = [path.read_text() for path in (run.workspace / "qflow-results").iterdir()]
    assert "add-mask" in run.summary
    assert not any("s3cret" in text for text in [run.stdout, run.summary, pull.bot_comments[0].body, *saved])


def test_a_failure_reaches_the_log_the_summary_and_the_result(github):
    github.seed({**SHOP, ".github/qflow.yml": "review-suit: {}"})
    run = github.run_action("review-suite", github.events.push())
    assert run.status == 2
    assert all(
        "did you mean `review-suite`" in text for text in (run.annotations[0].message, run.summary, run.result["help"])
    )


@pytest.mark.parametrize("link", ["qflow-results", "qflow-results/review-suite.md", "qflow-results/.gitignore"])
def test_results_are_not_written_through_a_link(github, link):
    target = "../tools/run.sh" if "/" in link else "tools"
    github.seed({**SHOP, "tools/run.sh": "echo hi\n", link: Symlink(target)})
    run = github.run_action("review-suite", github.events.push())
    assert run.result["cases"] and files_in(run.workspace / "tools") == {"run.sh": b"echo hi\n"}


@pytest.mark.parametrize(
    ("arguments", "help"),
    [
        (["review-suit"], "did you mean `review-suite`?"),
        (["auto-fix-ci"], "see `qflow auto-fix-ci --help`"),
        (["review-suite", "--failon=high"], "did you mean `--fail-on`?"),
        (["classify-comments", "a.yml", "b.yml"], "see `qflow classify-comments --help`"),
        (["review-suite", "--model-url", "http://127.0.0.1"], "add `--model openai/NAME`"),
        (
            ["review-suite", "--model", "gpt"],
            "write `anthropic/NAME`, or `openai/NAME` for any OpenAI-compatible server",
        ),
    ],
)
def test_a_wrong_call_gets_a_cause_and_help(capsys, arguments, help):
    assert main(arguments) == 2
    cause, *rest = capsys.readouterr().err.splitlines()
    assert (cause[:7], rest) == ("error: ", [f"help: {help}"])


@pytest.fixture
def shop(tmp_path, monkeypatch):
    root = shutil.copytree(ROOT / "examples/bookshop", tmp_path / "shop")
    git(root, "init", "--quiet")
    monkeypatch.chdir(root)
    return root


def test_in_a_subfolder_the_repository_s_config_holds(shop, monkeypatch, capsys):
    monkeypatch.chdir("suites")
    assert main(["review-suite", "file", "010-basket.csv"]) == 1
    assert "add `--root ..`" in capsys.readouterr().err
    (shop / ".github").mkdir()
    (shop / ".github/qflow.yml").write_text(NO_FINDINGS)
    assert main(["review-suite", "file", "--format=json", "010-basket.csv"]) == 0


def test_the_hook_reviews_what_is_added_even_in_a_first_commit(shop, capsys, monkeypatch):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    monkeypatch.setenv("PRE_COMMIT", "1")
    (shop / "config/test-suites.json").unlink()
    assert main(hook["entry"].split()[1:]) == 0
    git(shop, "add", "--all")
    assert main(hook["entry"].split()[1:]) == 1
    assert "high[DV-002]" in capsys.readouterr().out


def test_fixing_comments_in_the_wrong_folder_says_so(shop, capsys):
    (shop / "c.yml").write_text("comments: [{id: 1, author: a, path: stps/a.md, line: 1, body: teh -> the}]")
    assert main(["classify-comments", "c.yml", "--fix"]) == 0
    assert "no commented file is under" in capsys.readouterr().err


def test_evidence_that_would_not_be_read_is_a_wrong_call(capsys):
    assert main(["review-suite", "--docs", "docs"]) == 2
    assert "add `--triangulate`" in capsys.readouterr().err


def test_a_fault_of_ours_has_its_own_status(capsys, monkeypatch):
    monkeypatch.setattr("qflow.suites.local.run", lambda settings: 1 / 0)
    assert main(["review-suite"]) == 3
    assert "Traceback" in capsys.readouterr().err


def test_json_is_all_that_reaches_standard_output(capsys):
    assert main(["review-suite", "--root", str(ROOT / "examples/bookshop"), "--format", "json"]) == 1
    assert json.loads(capsys.readouterr().out)["findings"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (".github/qflow.yml", f"review-suite: {{suites: [{'x' * 300}]}}", "name too long"),
        (".github/qflow.yml", 'review-suite:\n  encoding: "\\0"', "qflow.yml:2: a value"),
        (".github/qflow.yml", "auto-fix-ci: {time-budget-minutes: .nan}", "not a finite number"),
        ("config/test-suites.json", '{"suites": [{"file": "\\udc00.csv"}]}', "half of a character"),
        ("config/test-suites.json", json.dumps({"suites": [{"file": "a.csv", "testCount": "9" * 5000}]}), "impossible"),
    ],
    ids=["long path", "null", "not a number", "surrogate", "count"],
)
def test_values_that_nothing_can_use_are_unusable_input(tmp_path, capsys, name, content, cause):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text(content)
    assert main(["review-suite", "all", "--root", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
