"""The box in the analysis that approves its fixes. Unlike a reaction, a tick raises an event."""

from qflow.github.event import MARKER, Event

_LABEL = "Apply the fixes that need approval <!-- /qflow approve ci -->"
BOX = f"- [ ] {_LABEL}"


def ticks(body: str) -> int:
    return body.lower().count(f"\n- [x] {_LABEL.lower()}")


def was_ticked(event: Event) -> bool:
    """Whether this edit of the analysis ticked the box. Who did, and whether it is our comment, is not yet known."""
    body, before = event.get("comment", "body") or "", event.get("changes", "body", "from")
    return body.startswith(f"{MARKER}auto-fix-ci ") and before is not None and ticks(body) > ticks(before)
