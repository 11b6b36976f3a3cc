"""Whether an event has anything for classify-comments, judged without a request."""

from qflow.errors import QflowError
from qflow.github.event import Event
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
    # Even another mode's command gets a whole run, since its job may have replaced one that was waiting.
    return None
