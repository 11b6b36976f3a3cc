import pytest

from qflow.validation import validate
from tests.comments.samples import PATH, line_of, sample
from tests.standin.github import is_push

PLAN = sample()
TYPO = ("shedule", "`shedule` -> `schedule`")


@pytest.fixture
def pull(github):
    return github.seed(change={PATH: PLAN})


def say(pull, where, body, **fields):
    return pull.add_thread(PATH, line_of(where, pull.read(PATH)), body, **fields)


def run(github, pull, **inputs):
    outcome = github.run_action("classify-comments", github.events.review(pull.add_review()), checkout=False, **inputs)
    assert outcome.status == 0
    return outcome


def command(github, pull, body, by="maintainer", **inputs):
    event = github.events.issue_comment(pull.add_comment(body, by=by))
    assert github.run_action("classify-comments", event, checkout=False, **{"fix": True} | inputs).status == 0
    return pull.bot_comments[-1].body


def statuses(outcome):
    return [comment["status"] for comment in outcome.result["comments"]]


def test_reports_without_editing_and_leaves_other_files_alone(github):
    pull = github.seed(change={PATH: PLAN, "README.md": "# Shop\n\nTeh shop.\n", "app.py": "x = 1\n"})
    say(pull, *TYPO)
    say(pull, "Exports to FTP", "This requirement is out of scope for 2.8").reply("Is it?", by="developer")
    say(pull, "Storage", "```suggestion\n- **Storage:** S3\n```", resolved=True)
    pull.add_thread("README.md", 3, "s/Teh/The/")
    pull.add_thread("app.py", 1, "remove this line")
    pull.add_review("We need PM approval before this merges")
    pull.add_review("s/a/b/", state="PENDING")
    pull.add_comment("LGTM, thanks!")

    outcome = run(github, pull)

    validate(outcome.result, "classify-comments.result.schema.json")
    assert statuses(outcome) == ["ready", "needs-person", "skipped", "skipped", "needs-person", "skipped"]
    assert outcome.result["comments"][1]["section"] == "II.1"
    assert (outcome.outputs["auto-fixable"], outcome.outputs["needs-human"]) == ("1", "2")
    assert pull.read(PATH) == PLAN
    [comment] = pull.bot_comments
    assert comment.body.index("Needs a person") < comment.body.index("Ready to apply")


def test_commits_once_replies_and_never_repeats(github, pull):
    threads = [
        say(pull, *TYPO),
        say(pull, "[Tier 1] Verify the export", "P1"),
        say(pull, "Only CSV", "```suggestion\n```"),
    ]
    assert statuses(run(github, pull, fix=True)) == ["fixed"] * 3

    _, commit = pull.commits()
    assert all(f"Qflow-Comment: {thread.comments[0].id}" in commit.message for thread in threads)
    expected = PLAN.replace("shedule", "schedule").replace("*Priority:* P0", "*Priority:* P1")
    assert pull.read(PATH) == expected.replace("- Only CSV is supported.\n\n", "")
    assert all(commit.sha[:7] in thread.comments[1].body for thread in threads)

    again = run(github, pull, fix=True)
    assert statuses(again) == ["fixed"] * 3
    assert not again.writes

    pull.push({PATH: PLAN}, "Revert")
    run(github, pull, fix=True)
    assert pull.read(PATH) == PLAN
    assert "has been undone since" in pull.bot_comments[0].body


def test_strangers_and_unlisted_bots_need_approval(github):
    config = "classify-comments:\n  bots: [listed]\n"
    pull = github.seed(
        {".github/qflow.yml": config}, {PATH: PLAN, ".github/qflow.yml": config.replace("listed", "other")}
    )
    say(pull, *TYPO, by="stranger")
    say(pull, "GA: 2.8", "Should be 2.9", by="other[bot]")
    say(pull, "Network", "s/IPv4/IPv6/", by="listed")
    say(pull, "Storage", "s/Any/S3/", by="listed[bot]")
    pull.add_comment("/qflow approve P1")

    assert statuses(run(github, pull, fix=True)) == ["proposed", "proposed", "proposed", "fixed"]
    assert "no such proposal" in pull.bot_comments[-1].body
    assert "write access" in command(github, pull, "/qflow approve P1", by="stranger")
    assert "Give only ids" in command(github, pull, "/qflow approve P1 but not P2")
    assert pull.read(PATH) == PLAN.replace("** Any", "** S3")

    answer = command(github, pull, "/qflow approve P1, p3 P9")
    assert pull.read(PATH) == PLAN.replace("** Any", "** S3").replace("shedule", "schedule").replace("IPv4", "IPv6")
    assert "Qflow-Approved-By: maintainer" in pull.commits()[-1].message
    assert answer.count(pull.head[:7]) == 4
    assert "**P2**" in pull.bot_comments[0].body


def test_text_that_changes_after_it_was_proposed_gets_a_new_id(github, pull):
    thread = say(pull, *TYPO, by="stranger")
    run(github, pull, fix=True)
    thread.comments[0].edit("`shedule` -> `steal`")

    assert "it is now P2" in command(github, pull, "/qflow approve P1")
    assert pull.read(PATH) == PLAN


def test_follows_lines_when_the_branch_moves_under_it(github, pull):
    say(pull, "*Priority:* P1", "P2")
    extra = "- **[SHOP-9]** — As a clerk, I want it\n  - *Test Scenario:* [Tier 1] Verify it\n  - *Priority:* P1\n\n"
    moved = PLAN.replace("- **[SHOP-411]**", extra + "- **[SHOP-411]**")
    github.move_branch(pull, files={PATH: moved})

    run(github, pull, fix=True)

    assert pull.read(PATH) == moved.replace("export\n  - *Priority:* P1", "export\n  - *Priority:* P2")


@pytest.mark.parametrize(
    ("fault", "on"),
    [
        ("kill", is_push),
        ("kill", "POST .*/issues/1/comments"),
        (502, "POST .*/replies"),
        ("twin", "POST .*/replies"),
        ("twin", is_push),
    ],
)
def test_nothing_is_written_twice(github, pull, fault, on):
    thread = say(pull, *TYPO)
    if fault == "kill":
        github.kill(on, after=True)
        github.run_action("classify-comments", github.events.review_comment(thread), checkout=False, fix=True)
    elif fault == "twin":
        github.when(on, lambda _: run(github, pull, fix=True) and None)
    else:
        github.fail(fault, on, after=True)

    run(github, pull, fix=True)

    assert github.faults[0].fired
    assert (len(pull.commits()), len(pull.bot_comments), len(thread.comments)) == (2, 1, 2)
    assert "Replaced “shedule” with “schedule”" in pull.bot_comments[0].body


def test_a_refused_push_is_not_called_fixed(github, pull):
    thread = say(pull, *TYPO)
    github.permit(contents="read", pull_requests="write")

    outcome = run(github, pull, fix=True)

    assert statuses(outcome) == ["ready"]
    assert "contents: write" in outcome.summary
    assert len(thread.comments) == 1


@pytest.mark.parametrize("fork", [True, False])
def test_a_fork_or_a_dry_run_is_only_summarised(github, fork):
    pull = github.seed(change={PATH: PLAN}, fork=fork)
    say(pull, *TYPO)

    outcome = run(github, pull, fix=True, dry_run=not fork)

    assert "+Merchants can schedule" in outcome.summary
    assert (pull.read(PATH), pull.bot_comments) == (PLAN, [])


def test_200_comments_take_at_most_10_requests(github, pull):
    for number in range(200):
        pull.add_thread(PATH, number % 100 + 1, "Why?", by=f"reviewer-{number}")

    outcome = run(github, pull)

    assert len(outcome.result["comments"]) == 200
    assert len([request for request in outcome.requests if ".git/" not in request.path]) <= 10


def test_a_long_thread_is_read_to_its_end(github, pull):
    thread = say(pull, *TYPO)
    for _ in range(100):
        thread.reply("+1")
    thread.reply("I disagree, it is the name of the product")
    event = github.events.workflow_dispatch()

    outcome = github.run_action("classify-comments", event, checkout=False, pr_number=pull.number, fix=True)

    assert statuses(outcome)[0] == "proposed"


def test_events_with_nothing_to_classify(github):
    pull = github.seed(change={"app.py": "x = 1\n"})
    on_issue = github.events.issue_comment(github.repo.open_issue().add_comment("P1"))

    assert not github.run_action("classify-comments", on_issue).requests
    assert run(github, pull).outputs["skipped"] == "the pull request changes no test plan"


def test_another_mode_s_command_does_the_work_of_the_run_that_it_displaced(github, pull):
    say(pull, *TYPO)
    command(github, pull, "/qflow retry")
    assert "shedule" not in pull.read(PATH)


def test_a_thread_that_our_commit_outdates_stays_in_the_report(github, pull):
    say(pull, *TYPO)
    decision = say(pull, TYPO[0], "Nightly exports are out of scope for this release")
    run(github, pull, fix=True)
    assert decision.outdated

    assert statuses(run(github, pull, fix=True)) == ["fixed", "needs-person"]


@pytest.mark.parametrize("why", ["stranger", "no fix", "long-lived"])
def test_an_edit_that_is_not_written_is_a_suggestion(github, pull, why):
    say(pull, *TYPO, by="stranger" if why == "stranger" else "maintainer")
    if why == "long-lived":
        github.repo.open_pull({"b": "b\n"}, base=pull.branch)
    run(github, pull, fix=why != "no fix")
    [suggestion] = pull.suggestions
    assert "1 suggestion" in pull.bot_comments[0].body and pull.read(PATH) == PLAN

    suggestion.reply("Looks right, remove the rest")
    assert len(run(github, pull, fix=why != "no fix").result["comments"]) == 1
    suggestion.accept()
    assert pull.read(PATH) == PLAN.replace("shedule", "schedule")


def test_an_approval_lands_on_a_long_lived_branch_and_withdraws_its_suggestion(github, pull):
    say(pull, *TYPO)
    github.repo.open_pull({"b": "b\n"}, base=pull.branch)
    run(github, pull, fix=True)
    command(github, pull, "`/qflow approve P1`")
    assert "shedule" not in pull.read(PATH)
    assert "no longer applies" in pull.threads[1].comments[0].body


def test_a_comment_on_the_whole_file_is_on_no_line(github, pull):
    pull.add_thread(PATH, None, "Remove this line")
    assert run(github, pull, fix=True).result["comments"][0]["line"] is None
    assert pull.read(PATH) == PLAN


def test_a_fork_s_review_is_posted_by_the_job_that_follows_it(github):
    pull = github.seed(change={PATH: PLAN}, fork=True)
    say(pull, *TYPO)
    assert "read-only" in run(github, pull, fix=True).summary
    ended = github.repo.add_run(pull, conclusion="success", event="pull_request_review", head_repo=github.repo)
    github.run_action("classify-comments", github.events.workflow_run(ended), checkout=False, stage="fork")
    assert (len(pull.suggestions), len(pull.bot_comments), pull.read(PATH)) == (1, 1, PLAN)
