"""Whether an event has anything for classify-comments, judged without a request."""

from qflow.errors import QflowError
from qflow.github.event import Event
from qflow.landing.commands import commands_in
from qflow.settings import Settings


def skip_reason(event: Event, settings: Settings) -> str | None:
    if settings.pr_number or settings.stage == "fork":
        return None
    if event.name == "workflow_dispatch":
        raise QflowError("a manual run of classify-comments names no pull request", "set the `pr-number` input")
    if not event.pull_number:
        is_comment = event.name == "issue_comment"
        return "the comment is on an issue, not a pull request" if is_comment else "the event names no pull request"
    if "closed" in (event.get("pull_request", "state"), event.get("issue", "state")):
        return "the pull request is closed"
    modes = {command.mode for command in commands_in(event.get("comment", "body") or "")}
    if event.name == "issue_comment" and modes and settings.mode not in modes:
        return "the command is not for classify-comments"
    return None
