import pytest

from tests.suites.builders import CART, case, suite
from tests.suites.hosted.test_pull import BASE, FIXABLE, FIXED, OLD, run


def approve(github, pull, body, by="maintainer"):
    outcome = github.run_action("review-suite", github.events.issue_comment(pull.add_comment(body, by)))
    assert outcome.status == 0
    return pull.bot_comments[-1].body


def test_without_fix_a_proven_fix_is_a_suggestion_posted_once(github):
    pull = github.seed(BASE, FIXABLE)
    run(github, pull)
    assert not run(github, pull).writes
    [suggestion] = pull.suggestions
    assert "1 suggestion" in pull.bot_comments[0].body and "C-007" in suggestion.comments[0].body
    suggestion.accept()
    assert pull.read(CART) == FIXED


def test_a_fix_outside_the_diff_is_applied_on_a_writer_s_approval(github):
    others = [case(number) for number in range(3, 8)]
    pull = github.seed(
        {CART: suite(case(2, Cleanup=""), *others)}, {CART: suite(case(2, Cleanup=""), *others, case(9))}
    )
    github.run_action("review-suite", github.events.pull_request(pull), scope="all")
    assert not pull.suggestions and "`/qflow approve S1`" in pull.bot_comments[0].body
    for by, said in (("stranger", "write access"), ("maintainer", "Applied in")):
        event = github.events.issue_comment(pull.add_comment("/qflow approve S1", by))
        outcome = github.run_action("review-suite", event, scope="all")
        assert said in pull.bot_comments[-1].body
    assert (pull.read(CART), outcome.outputs["commit"]) == (suite(case(2), *others, case(9)), pull.head)
    assert pull.commits()[-1].trailers["Qflow-Approved-By"] == "maintainer"


@pytest.mark.parametrize(("id", "said"), [("S1", "has changed"), ("S2", "no such fix"), ("S1 but not S2", "only ids")])
def test_an_approval_applies_only_what_was_shown(github, id, said):
    pull = github.seed(BASE, FIXABLE)
    run(github, pull)
    head = pull.push({CART: suite(OLD, case(2, Cleanup="", Title="Another page opens"))})
    assert said in approve(github, pull, f"/qflow approve {id}") and pull.head == head


def test_a_fork_gets_its_suggestions_from_the_job_that_follows_its_own(github):
    pull = github.seed(BASE, {CART: suite(OLD, case(2, Cleanup=""), case(3, Priority=""))}, fork=True)
    assert run(github, pull).status == 1 and not pull.comments
    event = github.events.workflow_run(github.repo.add_run(pull))
    assert github.run_action("review-suite", event, checkout=False, stage="fork").status == 0
    assert len(pull.suggestions) == 1 and "/qflow approve" not in pull.bot_comments[0].body


def test_an_id_that_was_applied_on_another_pull_request_is_not_this_one_s(github):
    pull = github.seed(BASE, FIXABLE)
    pull.push({"a.md": "x\n"}, "Apply approved suite fixes\n\nQflow-Proposal: S1\nQflow-Pull: 99")
    run(github, pull)
    approve(github, pull, "/qflow approve S1")
    assert pull.read(CART) == FIXED


def test_a_quoted_approval_does_not_make_its_job_the_gate(github):
    pull = github.seed(BASE, {CART: suite(OLD, case(2, Priority=""))})
    approve(github, pull, "> /qflow approve S1\n\nShall I?")
