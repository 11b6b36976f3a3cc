import pytest

from tests.ci.hosted.conftest import COMPARED, COMPARED_LOG, UNUSED, UNUSED_LOG
from tests.ci.runner_log import job_log, step
from tests.standin.records import Job

OUTAGE = job_log(step("npm ci", "npm error code E503\nnpm error 503 Service Unavailable - GET https://example.test/a"))
FIRST_ATTEMPT = "fix: repair lint errors [auto-fix attempt 1/3]"


def test_a_failed_run_gets_one_commit_and_one_comment(project):
    pull = project.open()
    event = project.fail()
    outcome = project.act(event)
    assert project.subjects == [FIRST_ATTEMPT]
    assert "import os" not in pull.read("cart.py")
    assert f"Qflow-Run: {project.run.id}\n" in pull.commits()[-1].message
    assert [outcome.outputs[key] for key in ("outcome", "commit", "lint-errors")] == ["fixed", pull.head, "1"]
    for said in (
        "CI Failure Analysis",
        "Fixed 1 lint error",
        f"{project.run.sha}/cart.py?plain=1#L1",
        "CI has not run",
    ):
        assert said in project.comment.body
    assert len([request for request in outcome.requests if ".git/" not in str(request)]) < 20
    assert not project.act(event).writes


def test_an_apps_push_starts_ci_so_nothing_is_said_of_it(project, github):
    pull = project.open()
    project.act(project.fail(), token=github.add_token("fixer[bot]", github.token.permissions))
    assert project.subjects == [FIRST_ATTEMPT]
    assert "CI has not run" not in pull.comments[0].body


def test_a_green_run_ends_without_a_request(project):
    project.open()
    assert not project.act(project.fail(conclusion="success")).requests


@pytest.mark.parametrize(("pull", "reason"), [({"fork": True}, "a fork"), ({"by": "dependabot[bot]"}, "`bots`")])
def test_others_branches_get_the_analysis_only(project, pull, reason):
    project.open(**pull)
    outcome = project.act(project.fail())
    assert reason in project.comment.body and "F401" in project.comment.body
    assert not [request for request in outcome.requests if ".git/" in str(request)]


def test_a_run_with_no_pull_request_is_only_summarised(project, github):
    project.open()
    outcome = project.act(github.events.workflow_run(github.repo.add_run("main", UNUSED_LOG)))
    assert "F401" in outcome.summary and not outcome.writes


def test_a_dry_run_by_number_writes_and_fetches_nothing(project, github):
    pull = project.open()
    project.fail()
    outcome = project.act(github.events.workflow_dispatch(), pr_number=pull.number, dry_run=True)
    assert [error["fixed"] for error in outcome.result["errors"]] == [False]
    assert not outcome.writes and not github.sent(r"\.git/")


def test_a_run_can_be_named_by_hand(project, github):
    project.open()
    project.fail()
    project.act(github.events.workflow_dispatch(), run_id=project.run.id)
    assert project.subjects == [FIRST_ATTEMPT]


def test_a_failure_that_does_not_reproduce_changes_nothing(project):
    project.open("TOTAL = 1\n")
    assert project.act(project.fail()).result["outcome"] == "needs-human"
    assert not project.subjects and "qflow could not reproduce" in project.comment.body


def test_a_branch_that_moves_is_left_alone(project, github):
    pull = project.open()
    github.move_branch(pull)
    assert "moved" in project.act(project.fail()).outputs["skipped"]
    assert project.subjects == ["Add notes"] and not pull.comments


def test_a_refused_push_is_not_called_fixed_and_can_be_run_again(project, github):
    project.open()
    event = project.fail()
    github.permit(contents="read", actions="read", pull_requests="write")
    outcome = project.act(event)
    assert (outcome.result["outcome"], outcome.result["errors"][0]["fixed"]) == ("needs-human", False)
    assert "contents: write" in project.comment.body and "-import os" in project.comment.body
    github.permit(contents="write", actions="read", pull_requests="write")
    assert project.act(event).result["outcome"] == "fixed"


def test_a_flake_is_run_again_once(project, github):
    project.open()
    event = project.fail(OUTAGE)
    github.fail(502, "rerun", after=True)
    assert project.act(event).result["outcome"] == "flaky"
    project.run.add_attempt([Job(log=OUTAGE)])
    project.act(github.events.workflow_run(project.run))
    assert len(github.sent("rerun")) == 1 and "already a re-run" in project.comment.body
    assert not project.subjects


def test_the_analysis_is_closed_when_the_rerun_passes(project, github):
    project.open()
    project.act(project.fail(OUTAGE))
    event = github.events.workflow_run(project.run.add_attempt([Job(conclusion="success")], "success"))
    assert project.act(event).outputs["outcome"] == "nothing-to-do"
    assert project.comment.body.index("The failure is gone") < project.comment.body.index("E503")
    assert not project.act(event).writes


def test_the_sweep_closes_an_analysis_once_every_failed_workflow_has_passed(project, github):
    pull = project.open("TOTAL = 1\n")
    project.act(project.fail())
    pull.push({"later.md": "x\n"})
    project.fail(conclusion="success", name="Docs", path=".github/workflows/docs.yml")
    assert not project.act(github.events.schedule()).writes
    project.fail(conclusion="success")
    project.act(github.events.schedule())
    assert "The failure is gone" in project.comment.body and pull.head[:7] in project.comment.body
    project.act(project.fail(COMPARED_LOG, name="Style", path=".github/workflows/style.yml"))
    assert "is gone" not in project.comment.body and "also failed" not in project.comment.body


def test_a_flake_names_the_permission_that_a_rerun_needs(project, github):
    project.open()
    github.permit(contents="write", actions="read", pull_requests="write")
    project.act(project.fail(OUTAGE))
    assert "`actions: write`" in project.comment.body


def test_a_matrix_reads_as_one_failure_and_its_gate_as_none(project):
    project.open(fork=True)
    gate = Job(name="all green", log=job_log(step("exit 1", "")), steps={"Run exit 1": "failure"})
    jobs = [Job(name=f"test ({version})", log=UNUSED_LOG) for version in ("3.11", "3.12")]
    outcome = project.act(project.fail(jobs=[*jobs, gate]))
    assert len(outcome.result["errors"]) == 1 and "**test (3.11)**, **test (3.12)**" in project.comment.body


def test_an_expired_log_is_said_to_be_gone(project):
    project.open(fork=True)
    assert "no log" in project.act(project.fail(None)).result["errors"][0]["message"]


def test_a_second_workflow_keeps_the_first_in_view(project):
    project.open(fork=True)
    project.act(project.fail())
    project.act(project.fail(COMPARED_LOG, name="Style", path=".github/workflows/style.yml"))
    assert all(said in project.comment.body for said in ("E711", "CI also failed", "F401"))


def test_a_second_workflow_s_failure_is_still_analysed_after_the_first_is_fixed(project):
    project.open(f"import os\n\n\n{COMPARED}")
    style = project.fail(COMPARED_LOG, name="Style", path=".github/workflows/style.yml")
    project.act(project.fail())
    assert "skipped" not in project.act(style).outputs
    assert "[Style]" in project.comment.body


def test_at_the_limit_it_says_so_once_and_a_retry_grants_one_more(project):
    pull = project.open()
    for number in (1, 2, 3):
        project.push_attempt(number, "test")
    pull.push({"later.md": "x\n"})
    assert project.act(project.fail()).result["outcome"] == "exhausted"
    assert "/qflow retry" in project.comment.body
    pull.push({"later.md": "y\n"})
    again = project.act(project.fail())
    assert again.result["outcome"] == "exhausted" and not again.writes
    assert "Fixed" in project.say("/qflow retry")
    assert project.subjects[-1].endswith("[auto-fix attempt 4/4]")


def test_a_types_count_starts_again_after_a_green_run(project):
    pull = project.open(config="attempts: {lint: 1}")
    project.push_attempt(1)
    pull.push({"later.md": "x\n"})
    assert project.act(project.fail()).result["outcome"] == "exhausted"
    assert pull.read("cart.py") == UNUSED
    project.fail(conclusion="success")
    project.act(project.fail())
    assert project.subjects[-1].endswith("[auto-fix attempt 2/3]")


@pytest.mark.parametrize("timed_out", [True, False])
def test_a_job_that_timed_out_is_told_from_one_that_was_cancelled(project, timed_out):
    project.open()
    notes = ("The job has exceeded the maximum execution time of 15m0s",) * timed_out
    job = Job(conclusion="cancelled", steps={"Test": "cancelled"}, annotations=(*notes, "The operation was canceled."))
    outcome = project.act(project.fail(jobs=[job], conclusion="cancelled"))
    assert outcome.result["outcome"] == ("needs-human" if timed_out else "nothing-to-do")
    assert ("ran out of time in the step “Test”" in project.say("/qflow triage")) == timed_out


def test_a_workflow_is_known_by_its_name_whatever_its_runs_are_called(project):
    project.open(config="workflows: [CI]")
    assert "leaves out" in project.act(project.fail(name="Docs", path=".github/workflows/docs.yml")).outputs["skipped"]
    assert project.act(project.fail(title="Checks for @developer")).result["outcome"] == "fixed"


def test_a_run_that_github_started_itself_is_left_alone(project):
    project.open()
    assert not project.act(project.fail(event="dynamic", path="dynamic/github-code-scanning/codeql")).requests
