"""What 1.0.0 stored still opens whole. But for the config, it wrote the files in version-1/, which must not change."""

import json
from datetime import date
from pathlib import Path

import pytest
import yaml

from qflow import config
from qflow.ci.config import Config as CiConfig
from qflow.cli import main
from qflow.comments.config import Config as CommentsConfig
from qflow.comments.edits.plan_edit import digest
from qflow.suites.config import Config as SuitesConfig
from qflow.suites.stamps import audited_on
from tests.ci.hosted.conftest import COMPARED, Project
from tests.comments.samples import PATH, line_of, sample
from tests.suites.builders import read

FOLDER = Path(__file__).with_name("version-1")
SOURCE = f"import os\n\n\n{COMPARED}"


def stored(name):
    return (FOLDER / name).read_text()


def test_the_config_keeps_every_key():
    parsed = config.parse(stored("qflow.yml").encode(), "qflow.yml")
    assert parsed == yaml.safe_load(stored("qflow.yml"))
    assert CiConfig.read(parsed["auto-fix-ci"]).total_attempts == 4
    assert CommentsConfig.parse(parsed["classify-comments"]).template == "qa/template.md"
    assert SuitesConfig.of(parsed["review-suite"]).stale_after_days == 90


@pytest.mark.parametrize("kept_in", ["trailers", "comment"])
def test_a_reverted_fix_stays_reverted(github, forked, kept_in):
    project = Project(github)
    pull = project.open(SOURCE)
    if kept_in == "trailers":
        pull.push({"cart.py": COMPARED}, stored("fix-commit.txt"))
        pull.push({"cart.py": SOURCE}, stored("revert-commit.txt"))
    else:
        pull.add_comment(stored("analysis-after-revert.txt"), github.token.login)
    outcome = project.act(project.fail())
    assert pull.read("cart.py") == SOURCE and "rolled-back" in [fix["status"] for fix in outcome.result["proposals"]]
    assert f"Attempts used: {int(kept_in == 'trailers')} of 3" in project.comment.body


def test_a_run_that_was_analysed_is_not_analysed_again(github, forked):
    project = Project(github)
    project.open(SOURCE)
    event = project.fail()
    project.pull.add_comment(stored("analysis-with-offer.txt"), github.token.login)
    assert "already been analysed" in project.act(event).outputs["skipped"]


def test_an_applied_comment_and_a_proposal_keep_their_meaning(github, forked):
    pull = github.seed(change={PATH: sample()})
    pull.add_thread(PATH, line_of("shedule"), "`shedule` -> `schedule`")
    pull.add_thread(PATH, line_of("Storage"), "s/Any/S3/", by="stranger")
    pull.push({PATH: sample().replace("shedule", "schedule")}, stored("comments-commit.txt"))
    pull.add_comment(stored("triage-with-proposal.txt"), github.token.login)
    event = github.events.issue_comment(pull.add_comment("/qflow approve P1"))
    outcome = github.run_action("classify-comments", event, checkout=False, fix=True)
    assert [one["status"] for one in outcome.result["comments"]] == ["fixed", "fixed"]
    assert "**Storage:** S3" in pull.read(PATH)


def test_the_journal_keeps_an_edit_from_being_made_twice(tmp_path, monkeypatch, capsys):
    edited = sample().replace("- **Storage:** Any\n", "")
    for name, text in {
        PATH: edited,
        f"state/qflow/comments-{digest(str(tmp_path))}.json": stored("journal.json"),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    main(["classify-comments", str(FOLDER / "comments.json"), "--fix", "--root", str(tmp_path), "--format", "json"])
    assert json.loads(capsys.readouterr().out)["comments"][0]["status"] == "fixed"
    assert (tmp_path / PATH).read_text() == edited


def test_a_stamp_keeps_its_date():
    assert audited_on(read(stored("audited.csv")).cases[0]) == date(2027, 1, 2)


def test_an_audit_s_turn_and_open_branch_are_found(github, forked):
    github.seed({"suites/010-shop.csv": stored("audited.csv").replace("Audited:", "Seen")})
    branch, turn = stored("audit-refs.txt").split()
    github.repo.bare.set_ref(turn, github.repo.head())
    pull = github.repo.open_pull({"a.md": "a\n"}, branch=branch.removeprefix("refs/heads/"))
    result = github.run_action("review-suite", github.events.schedule(), scope="stale").result
    [suite] = result["queue"]
    assert suite["last_attempt"] == "2027-01-02" and suite["open_audit"].endswith(f"/pull/{pull.number}")
