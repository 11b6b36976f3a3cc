"""What `--fix` did on this machine, so that the same file of comments can be run again.

Line numbers in that file are those of the unedited plan, and without a commit there is no trailer to say what has
been applied. An edit counts as made only while the plan still shows it.
"""

import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from qflow.comments.classification import PlanComment
from qflow.comments.edits.anchor import anchor_at
from qflow.comments.edits.plan_edit import digest
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.outcome import AppliedEdit, CommentOutcome, PlanReview
from qflow.comments.repository import PlanRepository
from qflow.errors import QflowError
from qflow.report.console import say
from qflow.workspace.files import write_atomically

Entry = dict[str, Any]


class Journal:
    def __init__(self, repository: PlanRepository) -> None:
        self._repository = repository
        self._name_of = cache(repository.name_of)
        home = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")  # noqa: PTH111 (never raises)
        self._path = Path(home, "qflow", f"comments-{digest(str(repository.root))}.json")
        try:
            # By plan: the digest of the plan as it was left, and an entry for each comment.
            self._plans: dict[str, Any] = json.loads(self._path.read_bytes())["plans"]
        except (OSError, ValueError, KeyError):
            self._plans = {}
        self._entries: dict[PlanFile, dict[str, Entry]] = {}

    def recall(self, review: PlanReview) -> PlanReview:
        known = ((comment, self._entries_of(plan)) for comment in review.comments if (plan := self._plan(comment)))
        entries = {comment.id: entry for comment, all_of in known if (entry := all_of.get(_key(comment)))}
        anchors = {id: tuple(entry["anchor"]) for id, entry in entries.items()}
        fixes = {id: AppliedEdit(entry["fix"]) for id, entry in entries.items() if "fix" in entry}
        return replace(review, anchors={**review.anchors, **anchors}, fixes=fixes)

    def record(self, review: PlanReview, outcomes: Sequence[CommentOutcome], files: Mapping[str, bytes]) -> None:
        """Call it before the plans are written."""
        for given, outcome in zip(review.comments, outcomes, strict=True):
            if (plan := self._plan(given)) and plan.path in files:
                last = outcome.comment.line or 0
                anchor = anchor_at(plan.lines, outcome.comment.start_line or last, last)
                entry = self._entries_of(plan).setdefault(_key(given), {"anchor": anchor})
                if outcome.applied:
                    entry |= {
                        "fix": outcome.summary,
                        "was": {line: plan.lines.count(line[1:]) for line in outcome.preview},
                    }
        for plan, entries in self._entries.items():
            if plan.path in files:
                self._plans[plan.path] = {"left": digest(files[plan.path].decode()), "comments": entries}
        try:
            write_atomically(self._path, json.dumps({"plans": self._plans}).encode())
        except QflowError as error:
            say(f"warning: {error.cause}; do not run --fix again with the same comments")

    def _plan(self, comment: PlanComment) -> PlanFile | None:
        return self._repository.read(self._name_of(comment.path)) if comment.path else None

    def _entries_of(self, plan: PlanFile) -> dict[str, Entry]:
        if plan not in self._entries:
            stored = self._plans.get(plan.path, {"left": None, "comments": {}})
            is_as_left = stored["left"] == digest(plan.source)
            self._entries[plan] = stored["comments"] if is_as_left else _still_true(stored["comments"], plan)
        return self._entries[plan]


def _still_true(entries: Mapping[str, Entry], plan: PlanFile) -> dict[str, Entry]:
    """Forgets the edits that are not in the plan, and everything if none is, as after `git restore`."""
    copies = Counter(plan.lines)

    def shows(entry: Entry) -> bool:
        """`was` has each line of the edit's diff, with how many such lines the plan had before."""
        return "fix" in entry and all(
            copies[line[1:]] > was if line[0] == "+" else copies[line[1:]] < was for line, was in entry["was"].items()
        )

    if not any(map(shows, entries.values())):
        return {}
    return {key: entry if shows(entry) else {"anchor": entry["anchor"]} for key, entry in entries.items()}


def _key(comment: PlanComment) -> str:
    return digest(comment.id, comment.line, comment.body)
