import time

import pytest

from qflow.errors import QflowError
from qflow.github import pulls
from qflow.github.comments import Comment
from qflow.github.people import can_write
from qflow.report.markdown import Bullets, Document
from tests.standin.messages import Refusal

REPORT = Document(["report"])


@pytest.fixture
def pull(github):
    return github.seed(change={"a.txt": "a\n"})


def comment(job, document=REPORT, state=None):
    return job.comment(job.pull(1), document, state)


@pytest.mark.parametrize("enterprise", [False, True])
def test_the_one_comment_is_found_on_any_page_and_edited_in_place(github, pull, new_job, pauses, enterprise):
    github.enterprise = enterprise
    for number in range(150):
        pull.add_comment(f"chat {number}")
    comment(new_job(), state={"note": "--> é"})
    job = new_job()
    assert job.find_comment(job.pull(1)).state == {"note": "--> é"}
    comment(job, Document(["newer"]))
    comment(new_job(), Document(["newer"]))
    assert [one.body.splitlines()[-1] for one in pull.bot_comments] == ["newer"]
    assert len(github.writes) == 2
    assert pauses == []


def test_state_in_the_first_stored_format_still_opens():
    body = "<!-- qflow:auto-fix-ci v1 eNqrVspITUxRslJQSkxKVqoFACU8BJM= -->\nreport"
    assert Comment(1, "", "", body).state == {"head": "abc"}


def test_a_marker_is_not_ours_from_another_author_or_inside_a_quotation(github, pull, new_job):
    pull.add_comment("<!-- qflow:review-suite -->\nforged", by="stranger")
    pull.add_comment("Another workflow quotes: <!-- qflow:review-suite -->", by=github.token.login)
    job = new_job()
    assert job.find_comment(job.pull(1)) is None


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("kind", [502, "drop"])
def test_a_failed_post_leaves_one_comment(github, pull, new_job, kind, after):
    github.fail(kind, "POST .*/comments", after=after)
    comment(new_job())
    assert len(pull.bot_comments) == 1
    assert len(github.writes) == (1 if after else 2)


def test_two_runs_at_once_leave_one_comment(github, pull, new_job):
    github.when("POST .*/comments", lambda _: pull.add_comment("<!-- qflow:review-suite -->\nx", github.token.login))
    comment(new_job())
    assert [one.body.splitlines()[-1] for one in pull.bot_comments] == ["report"]


def test_a_long_report_is_cut_to_fit(pull, new_job):
    comment(new_job(), Document([Bullets(["x" * 100] * 5_000)]), {"kept": True})
    assert len(pull.bot_comments[0].body) < 65_536
    assert "more items left out" in pull.bot_comments[0].body


def test_a_missing_permission_names_the_line_to_add(github, pull, new_job):
    github.read_only()
    job = new_job()
    assert comment(job) is None
    assert [warning.help for warning in job.warnings] == ["add `pull-requests: write` to this job's permissions"]


@pytest.mark.parametrize(("headers", "wait"), [({"Retry-After": "7"}, 7), ({}, 60)])
def test_a_rate_limit_is_waited_out(github, pull, new_job, pauses, headers, wait):
    github.fail(Refusal(429, "Slow down", headers).response)
    assert new_job().pull(1).head_sha == pull.head
    assert pauses == [wait]


def test_a_distant_reset_is_an_error_and_not_a_wait(github, pull, new_job, pauses):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 1_800)}
    github.fail(Refusal(403, "API rate limit exceeded", headers).response)
    with pytest.raises(QflowError, match="rate limit is used up"):
        new_job().pull(1)
    assert pauses == []


def test_only_writers_can_write(pull, new_job):
    client = new_job().github
    assert [can_write(client, login) for login in ("developer", "stranger", "Copilot", "x[bot]")] == [True] + [
        False
    ] * 3


def test_a_draft_is_opened_once(github, new_job):
    github.seed()
    github.repo.commit({"a.txt": "a\n"}, branch="fixes")
    github.fail(502, "POST .*/pulls", after=True)
    for text in ("first", "second"):
        new_job().open_draft("fixes", "main", "Fix", Document([text]))
    assert [(pull.draft, pull.body) for pull in github.repo.pulls] == [(True, "second")]


def test_a_pull_request_s_commits_are_its_own(github, pull, new_job):
    github.repo.commit({"other.txt": "x\n"}, "Unrelated")
    pull.push({"a.txt": "b\n"}, "Second")
    job = new_job()
    assert [commit.message.strip() for commit in pulls.commits(job.github, job.pull(1))] == ["Change files", "Second"]


def open_draft(github, new_job, refusal):
    github.seed()
    github.repo.commit({"a.txt": "b\n"}, branch="fixes")
    github.fail(refusal.response, "POST .*/pulls$")
    return new_job().open_draft("fixes", "main", "Fix", REPORT)


def test_a_plan_without_drafts_gets_an_ordinary_pull_request(github, new_job):
    open_draft(github, new_job, Refusal(422, "Draft pull requests are not supported in this repository."))
    assert [pull.draft for pull in github.repo.pulls if pull.branch == "fixes"] == [False]


def test_the_setting_that_forbids_pull_requests_is_named(github, new_job):
    with pytest.raises(QflowError) as raised:
        open_draft(github, new_job, Refusal(403, "GitHub Actions is not permitted to create or approve pull requests."))
    assert "under Settings, Actions" in raised.value.help


@pytest.mark.parametrize(("header", "help"), [("v2 e30=", "upgrade the action"), ("v1 e30=", "delete that comment")])
def test_state_that_cannot_be_read_is_not_taken_for_none(header, help):
    with pytest.raises(QflowError) as raised:
        assert Comment(1, "url", "bot", f"<!-- qflow:auto-fix-ci {header} -->\n").state
    assert raised.value.help == help
