import pytest

from tests.ci.hosted.conftest import UNUSED, UNUSED_LOG
from tests.ci.runner_log import job_log, step
from tests.standin.github import is_push
from tests.standin.records import Job

BROKEN = job_log(step("pytest", "FAILED tests/test_cart.py::test_total - assert 0 == 1"))


def fix_then_fail(project, tests_before):
    project.open()
    project.act(project.fail(jobs=[Job(log=UNUSED_LOG, steps={"Lint": "failure", "Test": tests_before})]))
    return project.fail(jobs=[Job(log=BROKEN, steps={"Lint": "success", "Test": "failure"})])


def test_a_fix_that_makes_ci_worse_is_reverted_and_never_made_again(project):
    event = fix_then_fail(project, "success")
    pull, start = project.pull, project.pull.commits()[0].sha
    assert project.act(event).outputs["commit"] == pull.head
    assert pull.read("cart.py") == UNUSED and project.subjects[-1].startswith("revert")
    assert "made CI worse" in project.comment.body
    assert not project.act(event).writes
    # Even after a force-push has dropped both commits.
    pull.repo.commit({"later.md": "x\n"}, branch=pull.branch, parents=[start])
    assert [fix["status"] for fix in project.act(project.fail()).result["proposals"]] == ["rolled-back"]
    assert pull.read("cart.py") == UNUSED


def test_the_sweep_finds_a_regression_that_raised_no_event(project, github):
    fix_then_fail(project, "success")
    project.act(github.events.schedule())
    assert project.pull.read("cart.py") == UNUSED


def test_a_failure_that_was_only_hidden_is_no_regression(project):
    project.act(fix_then_fail(project, "skipped"))
    assert len(project.subjects) == 1 and "test_total" in project.comment.body


def test_a_revert_on_request_keeps_later_work_and_happens_once(project, github):
    lines = [f"LINE_{number} = 0\n" for number in range(12)]
    pull = project.open("".join(lines))
    project.push_attempt(1)
    project.push_attempt(2, files={"cart.py": "".join(lines[1:])})
    pull.push({"cart.py": "".join(lines[1:]) + "LATER = 1\n"})
    event = github.events.issue_comment(pull.add_comment("/qflow revert"))
    github.kill(is_push, after=True)
    github.run_action("auto-fix-ci", event, checkout=False)
    project.act(event)
    assert pull.read("cart.py") == "".join(lines) + "LATER = 1\n"
    assert pull.read("note-1.md") and pull.head[:7] in pull.comments[-1].body


def test_a_revert_that_conflicts_is_left_to_a_person(project):
    pull = project.open()
    project.push_attempt(1, files={"cart.py": "TOTAL = 0\n"})
    head = pull.push({"cart.py": "TOTAL = 5\n"})
    assert "same lines" in project.say("/qflow revert")
    assert pull.head == head


@pytest.mark.parametrize("is_in_the_fix", [False, True])
def test_once_the_base_has_moved_a_fix_is_blamed_only_for_its_own_files(project, github, is_in_the_fix):
    pull = project.open()
    project.act(project.fail(jobs=[Job(name="lint", log=UNUSED_LOG), Job(name="test", conclusion="success")]))
    github.repo.commit({"tests/test_cart.py": "def test_total():\n    assert 0 == 1\n"})
    log = (
        job_log(step("mypy .", 'cart.py:1: error: Name "os" is not defined  [name-defined]'))
        if is_in_the_fix
        else BROKEN
    )
    project.act(project.fail(jobs=[Job(name="lint", conclusion="success"), Job(name="test", log=log)]))
    assert (pull.read("cart.py") == UNUSED) == is_in_the_fix


def test_a_fix_is_not_blamed_for_a_file_that_the_base_has_changed_too(project, github):
    pull = project.open()
    project.act(project.fail(jobs=[Job(name="lint", log=UNUSED_LOG), Job(name="test", conclusion="success")]))
    github.repo.commit({"cart.py": "TOTAL = 0\nNAME: str = 1\n"})
    log = job_log(step("mypy .", "cart.py:2: error: Incompatible types in assignment  [assignment]"))
    project.act(project.fail(jobs=[Job(name="lint", conclusion="success"), Job(name="test", log=log)]))
    assert pull.read("cart.py") != UNUSED


def test_a_run_on_the_merge_is_not_compared_with_one_on_the_branch_alone(project):
    pull = project.open()
    project.act(project.fail(jobs=[Job(log=UNUSED_LOG, steps={"Lint": "failure", "Test": "success"})], event="push"))
    project.act(project.fail(jobs=[Job(log=BROKEN, steps={"Lint": "success", "Test": "failure"})]))
    assert pull.read("cart.py") != UNUSED


def test_a_fix_that_cannot_be_taken_back_is_left_to_a_person(project, github):
    event = fix_then_fail(project, "success")
    head = project.pull.head
    github.permit(actions="read", contents="read", pull_requests="write")
    project.act(event)
    assert project.pull.head == head
    assert "Please revert it" in project.comment.body and "may not push" in project.comment.body
