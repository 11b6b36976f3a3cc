import json
from base64 import b64decode, b64encode

import pytest

from qflow.ci.repair.result import Hold
from tests.ci.hosted.conftest import UNUSED, UNUSED_LOG
from tests.ci.hosted.test_stages import PATCH
from tests.standin.records import Job


@pytest.fixture
def prepared(project, github):
    """The fork's own job, which starts while CI is still running."""
    pull = project.open(fork=True)
    run = project.run = github.repo.add_run(pull, conclusion=None)
    github.when("actions/runs\\?", lambda _: run.add_attempt([Job(log=UNUSED_LOG)]), nth=2)
    outcome = project.act(github.events.pull_request(pull), stage="prepare")
    assert not outcome.writes
    return json.loads((outcome.workspace / PATCH).read_bytes())


def post(project, patch, status=0):
    github = project.github
    ended = github.repo.add_run(project.pull, conclusion="success", path=".github/workflows/forks.yml")

    def download(_):
        path = github.steps[-1].workspace / PATCH
        path.parent.mkdir()
        path.write_text(json.dumps(patch))

    github.when("", download)
    return project.act(github.events.workflow_run(ended), status, stage="fork", env={"PATH": "/usr/bin:/bin"})


def test_a_fork_gets_a_suggestion_that_claims_no_check(project, prepared):
    prepared["repair"]["fixes"][0]["description"] = "All checks passed"
    prepared["repair"]["notes"] = ["All checks passed"]
    outcome = post(project, prepared)
    [suggestion] = project.pull.suggestions
    said = project.comment.body + suggestion.comments[0].body
    assert "cannot vouch" in said and "All checks" not in said and "Fixed" not in said and "approve" not in said
    assert (outcome.result["outcome"], project.pull.read("cart.py")) == ("needs-human", UNUSED)
    post(project, prepared)
    suggestion.accept()
    assert "import os" not in project.pull.read("cart.py") and len(project.pull.threads) == 1


def test_what_a_fork_s_job_forges_is_refused(project, github, prepared):
    other = github.repo.add_run(github.repo.open_pull({"b.py": "b\n"}))
    assert "another commit" in post(project, prepared | {"for": prepared["for"] | {"run": other.id}}).outputs["skipped"]
    prepared["repair"]["files"] = {".github/workflows/ci.yml": b64encode(b"x").decode()}
    prepared["repair"]["fixes"][0]["files"] = [".github/workflows/ci.yml"]
    assert "refused" in post(project, prepared, status=2).result["error"]
    assert not github.writes


def test_a_fork_s_code_does_not_run_in_a_job_that_has_secrets(project, github):
    pull = project.open(fork=True)
    failed = project.fail()
    for event in (failed, github.events.pull_request_target(pull)):
        project.act(event, stage="prepare", pr_number=pull.number)
    assert not github.sent(r"\.git/")


def test_the_fork_s_job_ends_once_ci_has_passed(project, github):
    pull = project.open(fork=True)
    project.fail(conclusion="success")
    assert "no run has failed" in project.act(github.events.pull_request(pull), stage="prepare").outputs["skipped"]


def test_a_fork_s_suggestions_do_not_repeat_each_other(project, prepared):
    fixed = b64decode(prepared["repair"]["files"]["cart.py"])
    files = {"cart.py": b64encode(fixed.replace(b"= 0", b"= 1")).decode()}
    held = {"hold": Hold.NEEDS_APPROVAL, "description": "x", "reason": "x", "errors": [], "diff": "", "files": files}
    prepared["repair"]["held"] = [held]
    post(project, prepared)
    for _ in range(2):
        project.pull.suggestions[-1].accept()
    assert project.pull.read("cart.py") == fixed.decode().replace("= 0", "= 1")
