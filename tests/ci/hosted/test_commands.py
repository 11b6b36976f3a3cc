from tests.ci.hosted.conftest import COMPARED, COMPARED_LOG, UNUSED


def offer(project):
    pull = project.open(COMPARED)
    assert project.act(project.fail(COMPARED_LOG)).result["outcome"] == "needs-approval"
    assert "/qflow approve ci" in project.comment.body
    return pull


def test_only_a_writer_approves_and_only_once(project):
    pull = offer(project)
    assert "write access" in project.say("/qflow approve ci", by="stranger")
    assert pull.read("cart.py") == COMPARED
    assert "Fixed" in project.say("Looks right.\r\n/qflow approve CI")
    assert "is None" in pull.read("cart.py") and "Qflow-Approved-By: maintainer" in pull.commits()[-1].message
    assert "/qflow approve ci" not in project.comment.body
    assert not project.act(project.command).writes


def test_approval_holds_only_for_the_head_that_was_analysed(project, github):
    pull = project.open(COMPARED)
    early = github.events.issue_comment(pull.add_comment("/qflow approve ci"))
    project.act(project.fail(COMPARED_LOG))
    project.act(early)
    assert "older than the analysis" in pull.comments[-1].body
    pull.push({"later.md": "x\n"})
    assert "has moved" in project.say("/qflow approve ci")
    assert pull.read("cart.py") == COMPARED


def test_approval_goes_on_from_a_partial_fix_that_ci_has_not_seen(project):
    pull = project.open(f"import os\n\n\n{COMPARED}")
    assert project.act(project.fail()).result["outcome"] == "partial"
    assert "remain" not in project.say("/qflow approve ci")
    assert "is None" in pull.read("cart.py") and project.subjects[-1].endswith("2/3]")


def test_the_sweep_takes_only_a_writers_new_thumbs_up(project, github):
    pull = offer(project)
    project.comment.react()
    pull.push({"later.md": "x\n"})
    project.act(project.fail(COMPARED_LOG))
    project.comment.react(by="stranger")
    project.comment.react("heart", by="developer")
    assert not project.act(github.events.schedule()).writes
    project.comment.react(by="developer")
    assert project.act(github.events.schedule()).outputs["commit"] == pull.head
    assert "Qflow-Approved-By: developer" in pull.commits()[-1].message
    assert not project.act(github.events.schedule()).writes


def test_state_that_someone_else_posted_is_not_trusted(project):
    pull = offer(project)
    project.comment.author = "stranger"
    assert "No fix is waiting" in project.say("/qflow approve ci")
    assert pull.read("cart.py") == COMPARED


def test_triage_explains_and_changes_nothing(project):
    pull = project.open()
    project.fail()
    assert "F401" in project.say(f"/triage-pr {pull.number}")
    assert pull.read("cart.py") == UNUSED


def test_commands_with_nothing_to_act_on_are_answered(project):
    project.open()
    assert "No run has failed" in project.say("/qflow retry")
    assert "no fix of qflow's" in project.say("/qflow revert")
    assert "/qflow retry" in project.say("/qflow rerty")


def test_a_command_that_cannot_finish_is_answered_and_can_be_run_again(project, github):
    pull = offer(project)
    event = github.events.issue_comment(pull.add_comment("/qflow approve ci"))
    github.permit(contents="read", pull_requests="write")
    project.act(event, status=2)
    [answer] = pull.comments[2:]
    assert "could not finish" in answer.body
    github.permit(contents="read", actions="read", pull_requests="write")
    project.act(event)
    assert "Nothing was pushed" in answer.body
    github.permit(contents="write", actions="read", pull_requests="write")
    project.act(event)
    assert pull.comments[2:] == [answer] and "Fixed" in answer.body and "is None" in pull.read("cart.py")


def tick(project, by="maintainer"):
    project.comment.edit(project.comment.body.replace("- [ ]", "- [x]"), by)
    return project.github.events.issue_comment(project.comment, "edited")


def test_a_writer_s_tick_approves_at_once_and_once(project):
    pull = offer(project)
    assert "write access" in project.act(tick(project, by="stranger")).outputs["skipped"]
    project.comment.body = project.comment.previous_body
    event = tick(project)
    assert project.act(event).outputs["commit"] == pull.head
    assert "Qflow-Approved-By: maintainer" in pull.commits()[-1].message and "[x]" not in project.comment.body
    assert not project.act(event).writes


def test_a_tick_holds_only_for_the_offer_that_it_saw(project):
    pull = offer(project)
    event = tick(project)
    pull.push({"later.md": "x\n"})
    project.act(project.fail(COMPARED_LOG))
    assert "no longer on offer" in project.act(event).outputs["skipped"]


def test_any_other_edit_of_the_analysis_is_no_approval(project, github):
    offer(project)
    project.comment.edit(project.comment.body + "\n/qflow approve ci", "maintainer")
    assert not project.act(github.events.issue_comment(project.comment, "edited")).requests
