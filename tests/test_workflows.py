"""The README's workflow and the examples do their work, both today's and those that users copied from 1.0.0."""

import pytest

from tests.ci.hosted.conftest import COMPARED, COMPARED_LOG, UNUSED, Project
from tests.comments.samples import PATH, line_of, sample
from tests.standin.runner import PROJECT
from tests.standin.workflow import run_workflow
from tests.suites.builders import CART, case, suite
from tests.suites.hosted.shop import CONFIRMABLE, PRODUCT, SHOP, served
from tests.test_docs import blocks

FOLDERS = {"today": PROJECT / "workflows-examples", "1.0.0": PROJECT / "tests/stored/version-1/workflows"}


@pytest.fixture(params=FOLDERS)
def run(request, github, forked):
    def run(name, event, env=None):
        is_in_readme = (request.param, name) == ("today", "readme")
        path = FOLDERS[request.param] / f"{name}.yml"
        text = blocks(PROJECT / "README.md", "yaml")[0] if is_in_readme else path.read_text()
        return run_workflow(github, text, event, env)

    return run


@pytest.mark.parametrize("name", ["readme", "auto-fix-ci", "auto-fix-ci-app-token", "auto-fix-ci-two-jobs"])
def test_a_failed_run_is_repaired(github, run, name):
    project = Project(github)
    pull = project.open()
    assert run(name, project.fail())[-1].outputs["outcome"] == "fixed"
    assert pull.read("cart.py") == UNUSED.replace("import os\n", "")


def test_an_approval_is_obeyed(github, run):
    project = Project(github)
    pull = project.open(COMPARED)
    run("auto-fix-ci", project.fail(COMPARED_LOG))
    assert pull.read("cart.py") == COMPARED
    run("auto-fix-ci-commands", github.events.issue_comment(pull.add_comment("/qflow approve ci")))
    assert "cart is None" in pull.read("cart.py")


def test_a_review_comment_is_applied(github, run):
    pull = github.seed(change={PATH: sample()})
    review = pull.add_review()
    pull.add_thread(PATH, line_of("shedule"), "`shedule` -> `schedule`", review=review)
    run("classify-comments", github.events.review(review))
    assert pull.read(PATH) == sample().replace("shedule", "schedule")


def test_a_new_finding_fails_the_pull_request(github, run):
    pull = github.seed({CART: suite(case(1))}, {CART: suite(case(1), case(2, Priority=""))})
    [outcome] = run("review-suite", github.events.pull_request(pull))
    assert outcome.status == 1 and "S-005" in pull.bot_comments[0].body


def test_fixes_on_request_open_a_draft(github, run):
    github.seed({CART: suite(case(1, Cleanup=""))})
    run("review-suite-dispatch", github.events.workflow_dispatch({"fix": True}))
    assert github.repo.pulls[-1].read(CART) == suite(case(1))


@pytest.mark.parametrize("name", ["suite-audit", "suite-audit-matrix"])
def test_the_audit_stamps_a_suite(github, run, name):
    github.seed(PRODUCT | {SHOP: CONFIRMABLE})
    with served() as env:
        run(name, github.events.schedule(), env)
    assert "Audited: " in github.repo.pulls[-1].read(SHOP)
