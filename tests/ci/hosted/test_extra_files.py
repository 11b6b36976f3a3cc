import pytest

from tests.ci.hosted.conftest import BASE, UNUSED, WORKFLOW
from tests.ci.runner_log import job_log, step
from tests.standin.bare import Submodule
from tests.standin.repository import Repository

CI = ".github/workflows/ci.yml"
CONFIG = {".github/qflow.yml": "auto-fix-ci: {commands: {install: []}}"}


def open_with(project, inputs, files):
    """CI's lint step reads a file that the plain checkout lacks."""
    script = "grep -q kept lib/data && ruff check ."
    workflow = WORKFLOW.replace("@v4\n", f"@v4\n        with: {inputs}\n").replace("ruff check .", script)
    project.pull = project.github.seed({**BASE, **CONFIG, CI: workflow, **files}, {"cart.py": UNUSED})
    return project.fail(job_log(step(script, "cart.py:1:8: F401 [*] `os` imported but unused\nFound 1 error.")))


@pytest.mark.parametrize(("inputs", "outcome"), [("{submodules: recursive}", "fixed"), ("{}", "needs-human")])
def test_submodules_are_checked_out_when_ci_does(project, github, inputs, outcome):
    library = Repository(github, "acme/lib")
    library.commit({"data": "kept\n"})
    # The stand-in serves nothing without a token, so the address carries one of its own.
    url = library.html_url.replace("://", f"://reader:{github.add_token('reader').value}@")
    files = {
        ".gitmodules": f'[submodule "lib"]\npath = lib\nurl = {url}\n',
        "lib": Submodule(library.bare.resolve("main")),
    }
    assert project.act(open_with(project, inputs, files)).outputs["outcome"] == outcome


def test_a_test_that_needs_a_private_submodule_is_listed_as_not_run(project, github):
    workflow = (
        WORKFLOW.replace("@v4\n", "@v4\n        with: {submodules: true}\n") + "      - run: python -m unittest\n"
    )
    files = {".gitmodules": '[submodule "lib"]\npath = lib\nurl = ../lib.git\n', "lib": Submodule("a" * 40)}
    project.pull = github.seed(
        {**BASE, **CONFIG, CI: workflow, "test_a.py": "open('lib/data')\n", **files}, {"cart.py": UNUSED}
    )
    assert project.act(project.fail()).outputs["outcome"] == "fixed"
    assert "the submodule lib" in project.comment.body
    assert [request.token for request in github.requests if "/lib.git/" in request.path][:1] == [None]
