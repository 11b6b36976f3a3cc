import json
import os

import pytest

from qflow.github import pulls
from qflow.github.event import Event
from qflow.job import Job
from qflow.settings import Settings
from tests.standin.runner import Step

GRANTS = {
    "auto-fix-ci": {"install-env": ["NPM_TOKEN"]},
    "classify-comments": {"research": {"jira": [{"url": "https://jira.example.test"}]}},
    "review-suite": {"live": {"origins": ["https://shop.example.test"]}},
}
CONFIG = ".github/qflow.yml"


@pytest.mark.parametrize("mode", GRANTS)
@pytest.mark.parametrize("granted_on", ["main", "mine"])
def test_only_the_default_branch_grants_credentials_and_origins(github, new_job, mode, granted_on):
    github.seed()
    github.repo.commit({"a": "a\n"}, branch="mine")
    github.repo.commit({CONFIG: json.dumps({mode: GRANTS[mode]})}, branch=granted_on)
    pull = github.repo.open_pull({"b": "b\n"}, base="mine")
    job = new_job(mode=mode, pr_number=pull.number)
    assert job.settings.config == (GRANTS[mode] if granted_on == "main" else {})
    assert len(job.warnings) == (granted_on == "mine")


def test_files_past_the_end_of_github_s_list_are_seen(github, new_job, monkeypatch):
    monkeypatch.setattr(pulls, "_MOST_LISTED", 2)
    github.seed({"gone": "x\n"}, {"a": "a\n", "b": "b\n", "z.md": "z\n", "gone": None})
    job = new_job()
    assert list(job.changed_files(job.pull(1))) == ["a", "b", "z.md"] and github.sent("git-upload-pack")


@pytest.mark.parametrize(
    ("runner", "commit", "age", "is_used"),
    [
        ("self-hosted", "this", 0, True),
        ("self-hosted", "this", 3600, False),
        ("self-hosted", "another", 0, False),
        ("github-hosted", "another", 0, True),
    ],
)
def test_a_workspace_that_an_earlier_job_left_is_not_used(github, monkeypatch, runner, commit, age, is_used):
    github.seed()
    earlier, sha = github.repo.head(), github.repo.commit({"a": "a\n"})
    step = Step(github, github.events.push(), github.token)
    step.check_out(sha if commit == "this" else earlier)
    head = step.workspace / ".git/HEAD"
    os.utime(head, (0, head.stat().st_mtime - age))
    monkeypatch.setenv("RUNNER_ENVIRONMENT", runner)
    monkeypatch.setenv("GITHUB_OUTPUT", str(step.root / "file_commands/GITHUB_OUTPUT"))
    job = Job(Event("push", {}, "acme/shop", sha), Settings("review-suite", step.workspace))
    assert job.has_checkout == is_used
