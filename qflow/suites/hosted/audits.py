"""Remembers which suites have had their turn, so that none can block the queue.

An audit that stamps nothing leaves no commit. So each audit leaves a ref, `refs/qflow/audits/SUITE/DATE`, which is
neither a branch nor a tag and which clones do not fetch.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from qflow.errors import QflowError
from qflow.github import pulls
from qflow.github.pulls import PullRequest
from qflow.job import Job
from qflow.suites.selection.queue import QueuedSuite, slug_of
from qflow.workspace.checkout import Checkout
from qflow.workspace.git import complaint

_REFS = "refs/qflow/audits"


def audit_prefix(file: str) -> str:
    """How the branch of each audit of a suite begins."""
    return f"qflow/audit/{slug_of(file)}-"


def open_pull(candidates: Sequence[PullRequest], prefix: str) -> PullRequest | None:
    return next((pull for pull in candidates if pull.head_ref.startswith(prefix) and not pull.is_fork), None)


class AuditLog:
    def __init__(self, job: Job, checkout: Checkout) -> None:
        self._job = job
        self._checkout = checkout
        self._url = f"{job.event.repository_url}.git"

    def with_history(self, queue: Sequence[QueuedSuite]) -> list[QueuedSuite]:
        """The queue, with each suite's last turn and its open audit."""
        turns, candidates = self._turns(), pulls.search(self._job.github)
        return [
            replace(
                suite,
                last_attempt=max(turns.get(slug_of(suite.entry.file), ()), default=None),
                open_audit=pull.url if (pull := open_pull(candidates, audit_prefix(suite.entry.file))) else "",
            )
            for suite in queue
        ]

    def record(self, file: str, today: date) -> None:
        slug = slug_of(file)
        earlier = self._turns().get(slug, [])
        if self._job.inputs.dry_run or today in earlier:
            return
        changes = [f"{self._checkout.sha}:{_REFS}/{slug}/{today}", *(f":{_REFS}/{slug}/{day}" for day in earlier)]
        done = self._checkout.git.attempt("push", "--no-verify", self._url, *changes)
        if not done.ok and today not in self._turns().get(slug, []):
            cause = f"cannot record this audit, so {file} stays at the head of the queue: {complaint(done)}"
            self._job.warnings.append(QflowError(cause, "add `contents: write` to this job's permissions"))

    def _turns(self) -> dict[str, list[date]]:
        turns: dict[str, list[date]] = {}
        for ref in self._checkout.remote_refs(f"{_REFS}/*"):
            *_, slug, day = ref.split("/")
            with suppress(ValueError):
                turns.setdefault(slug, []).append(date.fromisoformat(day))
        return turns
