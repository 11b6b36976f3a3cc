import json

import pytest

from tests.ci.hosted.conftest import UNUSED_LOG
from tests.ci.hosted.test_fixing import OUTAGE
from tests.standin.records import Job

PATCH = "qflow-results/auto-fix-ci.patch.json"


@pytest.fixture
def publish(project, github):
    """Runs `prepare` with a token that cannot write, and returns a function that runs `publish` on its patch."""
    project.open()
    event = project.fail()
    reader = github.add_token(github.token.login, dict.fromkeys(github.token.permissions, "read"))
    prepared = project.act(event, stage="prepare", token=reader)
    assert not prepared.writes and prepared.result["outcome"] != "fixed"

    def run(change=lambda patch: None, status=0):
        patch = json.loads((prepared.workspace / PATCH).read_bytes())
        change(patch)

        def download(_):
            path = github.steps[-1].workspace / PATCH
            path.parent.mkdir()
            path.write_text(json.dumps(patch))

        github.when("", download)
        # With no Ruff on the path, only the patch can be the source of a fix.
        return project.act(event, status, stage="publish", env={"PATH": "/usr/bin:/bin"})

    return run


def test_publish_pushes_only_a_patch_that_passes_its_checks(project, publish):
    def writing(name):
        def change(patch):
            patch["repair"]["files"] = {name: ""}
            patch["repair"]["fixes"][0]["files"] = [name]

        return change

    for name in (".github/workflows/ci.yml", "../outside.py"):
        assert "refused" in publish(writing(name), status=2).result["error"]
    assert "not a patch" in publish(lambda patch: patch["repair"].update(fixes=[{}]), status=2).result["error"]
    assert "another commit" in publish(lambda patch: patch["for"].update(head="0" * 40)).outputs["skipped"]
    assert not project.subjects
    assert publish().result["outcome"] == "fixed"
    assert "import os" not in project.pull.read("cart.py") and "Fixed 1 lint error" in project.comment.body


def test_the_two_jobs_sweep_for_a_flake_s_rerun(project, github):
    project.open()
    project.act(project.fail(OUTAGE), stage="publish")
    project.run.add_attempt([Job(log=UNUSED_LOG)])
    patch = (project.act(github.events.schedule(), stage="prepare").workspace / PATCH).read_bytes()

    def download(_):
        path = github.steps[-1].workspace / PATCH
        path.parent.mkdir()
        path.write_bytes(patch)

    github.when("", download)
    assert project.act(github.events.schedule(), stage="publish").result["outcome"] == "fixed"
