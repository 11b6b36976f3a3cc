"""Whether an event has anything for auto-fix-ci, judged without a request."""

from qflow.ci import approval_box
from qflow.github.event import Event
from qflow.github.runs import FAILED
from qflow.landing.commands import command_for
from qflow.settings import Settings


def skip_reason(event: Event, settings: Settings) -> str | None:
    if event.name == "issue_comment":
        return _comment_reason(event)
    is_for_a_fork = settings.stage == "fork" or (event.name, settings.stage) == ("pull_request", "prepare")
    if settings.run_id or is_for_a_fork or event.name == "schedule":
        return None
    if event.name == "workflow_run":
        conclusion = event.get("workflow_run", "conclusion")
        if event.get("workflow_run", "event") == "dynamic":
            return "GitHub started the run itself, from no workflow of this repository"
        # A run in which a job timed out is cancelled.
        if conclusion in (*FAILED, "cancelled") or (conclusion == "success" and _follows_our_work(event)):
            return None
        return f"the run's conclusion is {conclusion}" if conclusion else "the run has not finished"
    if settings.pr_number or event.name == "workflow_dispatch":
        return None
    return f"a {event.name} event names no failed run; set `run-id` or `pr-number`"


def _follows_our_work(event: Event) -> bool:
    """A re-run, or a run on qflow's fix, may have an analysis to close. The sweep finds the other green runs."""
    message = event.get("workflow_run", "head_commit", "message") or ""
    return (event.get("workflow_run", "run_attempt") or 1) > 1 or "[auto-fix attempt " in message


def _comment_reason(event: Event) -> str | None:
    if not event.pull_number:
        return "the comment is on an issue, not a pull request"
    if approval_box.was_ticked(event):
        return None
    if event.get("action") != "created":
        return "only a new comment can give a command"
    if event.get("comment", "user", "type") == "Bot":
        return "a bot wrote the comment"
    return (
        None
        if command_for("auto-fix-ci", event.get("comment", "body") or "")
        else "the comment has no command for auto-fix-ci"
    )
