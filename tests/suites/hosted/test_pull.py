from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.suites.builders import CART, case, configured, found, suite

OLD = case(1, Priority="Urgent", Cleanup="")
BASE = {CART: suite(OLD)}
FIXABLE = {CART: suite(OLD, case(2, Cleanup=""))}
FIXED = suite(OLD, case(2))


def run(github, pull, **inputs):
    return github.run_action("review-suite", github.events.pull_request(pull), **inputs)


def statuses(outcome):
    return [fix["status"] for fix in outcome.result["fixes"]]


def test_a_new_finding_fails_the_job_until_it_is_corrected(github):
    pull = github.seed(BASE, {CART: suite(OLD, case(2, Priority=""))} | configured(rules={"S-005": "off"}))
    github.repo.commit({"suites/later.csv": suite(case(8, ID=""))})
    outcome = run(github, pull)
    assert (outcome.status, found(outcome.result)) == (1, {("CART-002", "S-005")})
    assert [
        (each.properties["file"], each.properties["line"]) for each in outcome.annotations if each.name == "error"
    ] == [(CART, "5")]
    assert f"/blob/{pull.head}/{CART}?plain=1#L5" in pull.bot_comments[0].body

    pull.push({CART: suite(OLD | {"Title": "Touched"}, case(2))})
    outcome = run(github, pull, checkout=False)
    (comment,) = pull.bot_comments
    assert (outcome.status, outcome.outputs["verdict"]) == (0, "PASS")
    assert "The gate passes" in comment.body and "before the change" in comment.body


def test_a_change_to_no_suite_gets_no_comment(github):
    outcome = run(github, github.seed(BASE, {"README.md": "# Shop"}), fix=True)
    assert (outcome.status, outcome.result["cases"], outcome.writes) == (0, 0, [])


def test_fixes_are_committed_once_though_the_run_is_killed_after_its_push(github):
    pull = github.seed(BASE, FIXABLE)
    killed = github.kill("POST .*/comments")
    run(github, pull, fix=True)
    outcome = run(github, pull, fix=True)
    assert killed.fired and outcome.status == 0
    assert (pull.read(CART), len(pull.commits()), len(pull.bot_comments)) == (FIXED, 2, 1)


def test_a_moved_branch_is_reviewed_again_and_keeps_its_commits(github):
    pull = github.seed(BASE, FIXABLE)
    github.move_branch(pull)
    outcome = run(github, pull, fix=True)
    assert (pull.read(CART), outcome.outputs["commit"]) == (FIXED, pull.head)
    assert [commit.author for commit in pull.commits()] == ["developer", "developer", "github-actions[bot]"]
    assert "Applied 1 fix" in pull.bot_comments[0].body


@pytest.mark.parametrize("why", ["fork", "dry run", "protected"])
def test_fixes_that_cannot_land_are_only_proposed(github, why):
    pull = github.seed(BASE, FIXABLE, fork=why == "fork")
    if why == "protected":
        github.repo.protected.add(pull.branch)
    outcome = run(github, pull, fix=True, dry_run=why == "dry run")
    assert (outcome.status, statuses(outcome), len(pull.commits())) == (0, ["proposed"], 1)
    assert ("CART-002", "C-007") in found(outcome.result)
    assert "+none" in outcome.summary and "Applied" not in outcome.summary
    assert len(pull.bot_comments) == (why == "protected")


def test_a_merge_queue_reviews_only_the_change(github):
    pull = github.seed(BASE, {CART: FIXED})
    outcome = github.run_action("review-suite", github.events.merge_group(pull))
    assert (outcome.status, outcome.result["cases"]) == (0, 1)


def test_with_no_pull_request_fixes_go_to_a_draft_of_their_own(github):
    github.seed({CART: suite(case(2, Cleanup=""))})
    main = github.repo.head()
    assert found(github.run_action("review-suite", github.events.push()).result) == {("CART-002", "C-007")}
    lost_answer = github.fail(502, "POST .*/pulls", after=True)
    outcome = github.run_action("review-suite", github.events.workflow_dispatch(), fix=True)
    (pull,) = github.repo.pulls
    assert lost_answer.fired and pull.draft and github.repo.head() == main
    assert pull.read(CART) == suite(case(2))
    assert outcome.result["pull_request"].endswith(f"/pull/{pull.number}")


def test_two_runs_at_once_leave_one_commit_and_one_comment(github):
    pull = github.seed(BASE, FIXABLE)
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(lambda _: run(github, pull, fix=True), range(2)))
    assert [outcome.status for outcome in outcomes] == [0, 0]
    assert (pull.read(CART), len(pull.commits()), len(pull.bot_comments)) == (FIXED, 2, 1)


def test_another_mode_s_commit_does_not_swallow_the_report(github):
    pull = github.seed(BASE, {CART: FIXED})
    run(github, pull)
    pull.push({CART: suite(OLD, case(2, Priority=""))})
    github.when(
        "git-upload-pack", lambda _: pull.push({"plan.md": "x\n"}, "Apply 1 review comment\n\nQflow-Comment: 1")
    )
    assert run(github, pull).status == 1 and "S-005" in pull.bot_comments[0].body


@pytest.mark.parametrize("message", ["Keep it blank\n\nThis reverts commit {}.", "Keep it blank"])
def test_once_a_person_has_reverted_its_fixes_they_are_only_offered(github, message):
    pull = github.seed(BASE, FIXABLE)
    run(github, pull, fix=True)
    head = pull.push(FIXABLE, message.format(pull.head))
    run(github, pull, fix=True)
    assert (pull.head, len(pull.suggestions)) == (head, 1) and "reverted" in pull.bot_comments[0].body
