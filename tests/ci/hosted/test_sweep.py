from tests.ci.hosted.conftest import UNUSED_LOG
from tests.ci.hosted.test_commands import offer, tick
from tests.ci.hosted.test_fixing import OUTAGE
from tests.standin.records import Job


def test_red_pull_requests_with_no_news_cost_no_request_each(project, github):
    project.open("TOTAL = 1\n")
    project.act(project.fail())
    for _ in range(5):
        github.repo.open_pull({"a.md": "a\n"}).add_comment(project.comment.body, github.token.login)
    for pull in github.repo.pulls[1:]:
        github.repo.bare.set_ref(f"refs/pull/{pull.number}/head", project.pull.head)
    assert len(project.act(github.events.schedule()).requests) <= 2


def test_a_flake_s_rerun_is_followed_up(project, github):
    pull = project.open()
    for number in range(35):
        pull.add_comment(f"Remark {number}")
    project.act(project.fail(OUTAGE))
    assert not project.act(github.events.schedule()).writes
    project.run.add_attempt([Job(log=UNUSED_LOG)])
    assert project.act(github.events.schedule()).result["outcome"] == "fixed"


def test_a_rerun_that_passes_closes_the_analysis(project, github):
    project.open()
    project.act(project.fail(OUTAGE))
    project.run.add_attempt([Job(conclusion="success")], "success")
    project.act(github.events.schedule())
    assert "The failure is gone" in project.comment.body


def test_a_tick_whose_event_started_no_job_is_found(project, github):
    pull = offer(project)
    tick(project)
    assert project.act(github.events.schedule()).outputs["commit"] == pull.head
