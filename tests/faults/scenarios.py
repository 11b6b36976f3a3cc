"""The flows that write to GitHub. Each sets up a repository, and says how to run its job and what that should do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from tests.ci.hosted import conftest as ci
from tests.ci.hosted.test_fixing import OUTAGE
from tests.ci.hosted.test_rollback import fix_then_fail
from tests.comments.samples import PATH, line_of, sample
from tests.suites.builders import CART, case, suite
from tests.suites.hosted.shop import CONFIRMABLE, PRODUCT, SHOP, served


@dataclass(frozen=True)
class Flow:
    run: Callable
    #: The file that the job changes.
    file: str
    #: A pattern for the words by which a report says that the change has landed.
    claim: str
    #: Whether the same job, run again, still makes its change once someone has moved the branch.
    follows_the_branch: bool = True
    #: Whether a job that is run again reports the change that an earlier one made.
    reports_late: bool = True


def _job(github, mode, event, **inputs):
    return partial(github.run_action, mode, event, checkout=False, **inputs)


def _ci(github, event, claim):
    return Flow(_job(github, "auto-fix-ci", event), "cart.py", claim, follows_the_branch=False)


def ci_fix(github, stack):
    project = ci.Project(github)
    project.open()
    return _ci(github, project.fail(), r"\*\*Fixed")


def ci_approval(github, stack):
    project = ci.Project(github)
    pull = project.open(ci.COMPARED)
    project.act(project.fail(ci.COMPARED_LOG))
    return _ci(github, github.events.issue_comment(pull.add_comment("/qflow approve ci")), r"\*\*Fixed|Done in")


def ci_revert(github, stack):
    project = ci.Project(github)
    pull = project.open()
    project.push_attempt(1, files={"cart.py": "TOTAL = 0\n"})
    return _ci(github, github.events.issue_comment(pull.add_comment("/qflow revert")), "The revert is")


def ci_roll_back(github, stack):
    return _ci(github, fix_then_fail(ci.Project(github), "success"), "reverted its own fix")


def ci_flake(github, stack):
    project = ci.Project(github)
    project.open()
    # While the failed jobs run again there is no failure to report.
    return replace(_ci(github, project.fail(OUTAGE), "started the failed jobs again"), reports_late=False)


def ci_suggestion(github, stack):
    project = ci.Project(github)
    project.open(ci.COMPARED)
    return _ci(github, project.fail(ci.COMPARED_LOG), "1 suggestion")


def comments_suggestion(github, stack):
    pull = github.seed(change={PATH: sample()})
    pull.add_thread(PATH, line_of("shedule"), "`shedule` -> `schedule`", by="stranger")
    event = github.events.review(pull.add_review())
    return Flow(_job(github, "classify-comments", event, fix=True), PATH, "1 suggestion")


def comments_fix(github, stack):
    pull = github.seed(change={PATH: sample()})
    pull.add_thread(PATH, line_of("shedule"), "`shedule` -> `schedule`")
    pull.add_thread(PATH, line_of("Storage"), "s/Any/S3/")
    return Flow(_job(github, "classify-comments", github.events.review(pull.add_review()), fix=True), PATH, "Done in")


def suite_fix(github, stack):
    pull = github.seed({CART: suite(case(1))}, {CART: suite(case(1), case(2, Cleanup=""))})
    return Flow(_job(github, "review-suite", github.events.pull_request(pull), fix=True), CART, r"Applied \d")


def suite_approval(github, stack):
    pull = github.seed({CART: suite(case(1))}, {CART: suite(case(1), case(2, Cleanup=""))})
    github.run_action("review-suite", github.events.pull_request(pull))
    event = github.events.issue_comment(pull.add_comment("/qflow approve S1"))
    return Flow(_job(github, "review-suite", event), CART, "Applied in")


def suite_draft(github, stack):
    github.seed({CART: suite(case(2, Cleanup=""))})
    return Flow(_job(github, "review-suite", github.events.workflow_dispatch(), fix=True), CART, r"Applied \d")


def suite_audit(github, stack):
    github.seed(PRODUCT | {SHOP: CONFIRMABLE})
    inputs = {"scope": "stale", "triangulate": True, "fix": True, "docs": "docs", "source": "src", "fail_on": "never"}
    env = stack.enter_context(served())
    return Flow(_job(github, "review-suite", github.events.schedule(), env=env, **inputs), SHOP, r"Applied \d")


SCENARIOS = (
    ci_fix,
    ci_approval,
    ci_revert,
    ci_roll_back,
    ci_flake,
    ci_suggestion,
    comments_suggestion,
    comments_fix,
    suite_fix,
    suite_approval,
    suite_draft,
    suite_audit,
)
