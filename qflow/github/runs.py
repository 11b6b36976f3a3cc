"""Workflow runs, their jobs and their logs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote

from qflow.github.errors import ApiError, Forbidden, Unavailable

if TYPE_CHECKING:
    from qflow.github.client import GitHub

T = TypeVar("T")

READ, WRITE = "actions: read", "actions: write"
FAILED = ("failure", "timed_out")
_DOWNLOAD_TRIES = 3
# A matrix may cancel many jobs, and to ask why costs a request for each.
_MOST_CANCELLED = 4
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Run:
    id: int
    attempt: int
    #: The workflow's `run-name`, or else its name.
    name: str
    #: The workflow file's path.
    workflow: str
    event: str
    #: None while it runs.
    conclusion: str | None
    head_sha: str
    branch: str
    #: Where the head lives. Empty for a fork that was deleted.
    repository: str
    url: str
    created_at: str = ""

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> Run:
        return cls(
            id=data["id"],
            attempt=data.get("run_attempt") or 1,
            name=data.get("name") or "CI",
            workflow=(data.get("path") or "").partition("@")[0],
            event=data["event"],
            conclusion=data["conclusion"],
            head_sha=data["head_sha"],
            branch=data["head_branch"] or "",
            repository=(data.get("head_repository") or {}).get("full_name", ""),
            url=data["html_url"],
            created_at=data["created_at"],
        )

    @property
    def failed(self) -> bool:
        return self.conclusion in FAILED


@dataclass(frozen=True)
class RunJob:
    id: int
    name: str
    conclusion: str | None
    #: Each step's conclusion, by name.
    steps: Mapping[str, str | None]
    #: How long each step that ran took, by name.
    seconds: Mapping[str, float] = field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return self.conclusion in FAILED

    @property
    def failed_steps(self) -> tuple[str, ...]:
        return tuple(name for name, conclusion in self.steps.items() if conclusion in FAILED)


def get(github: GitHub, run_id: int) -> Run:
    return Run.parse(github.get(f"actions/runs/{run_id}", needs=READ))


def search(github: GitHub, **filters: str) -> Iterator[Run]:
    """Runs, newest first. The filters are GitHub's: `head_sha`, `branch`, `status`."""
    return map(Run.parse, github.pages("actions/runs", needs=READ, key="workflow_runs", **filters))


def latest_on(github: GitHub, sha: str) -> list[Run]:
    """The newest run of each workflow that tested this commit."""
    newest: dict[str, Run] = {}
    for run in search(github, head_sha=sha):
        # A run that is held for approval has tested nothing.
        if run.workflow in newest or run.conclusion in ("skipped", "action_required"):
            continue
        if (judged := with_timeouts(github, run)).conclusion != "cancelled":
            newest[run.workflow] = judged
    return list(newest.values())


def with_timeouts(github: GitHub, run: Run) -> Run:
    """GitHub calls a run cancelled when one of its jobs has run out of time."""
    timed_out = run.conclusion == "cancelled" and any(job.conclusion == "timed_out" for job in jobs(github, run))
    return replace(run, conclusion="timed_out") if timed_out else run


def workflow_name(github: GitHub, run: Run) -> str:
    found = github.find(f"actions/workflows/{quote(run.workflow.rpartition('/')[2])}", needs=READ)
    return str(found["name"]) if found else run.name


def jobs(github: GitHub, run: Run) -> list[RunJob]:
    """The jobs of the run's latest attempt."""
    listed = list(github.pages(f"actions/runs/{run.id}/jobs", needs=READ, key="jobs"))
    cancelled = [job for job in listed if job["conclusion"] == "cancelled" and job.get("steps")]
    for job in sorted(cancelled, key=lambda job: job["started_at"])[:_MOST_CANCELLED]:
        if _ran_out_of_time(github, job["id"]):
            for part in (job, *job["steps"]):
                part["conclusion"] = "timed_out" if part["conclusion"] == "cancelled" else part["conclusion"]
    return list(map(_job, listed))


def _job(data: Mapping[str, Any]) -> RunJob:
    steps = data.get("steps") or []
    ran = (
        step
        for step in steps
        if step["conclusion"] != "skipped" and step.get("started_at") and step.get("completed_at")
    )
    times = {
        step["name"]: [datetime.fromisoformat(step[key]) for key in ("started_at", "completed_at")] for step in ran
    }
    seconds = {name: (end - start).total_seconds() for name, (start, end) in times.items()}
    return RunJob(data["id"], data["name"], data["conclusion"], {s["name"]: s["conclusion"] for s in steps}, seconds)


def _ran_out_of_time(github: GitHub, job_id: int) -> bool:
    """Only an annotation tells this from a cancellation. A job without `checks: read` cannot tell."""
    with suppress(Forbidden):
        notes = github.find(f"check-runs/{job_id}/annotations", needs="checks: read", per_page=100) or []
        return any("exceeded the maximum execution time" in (note["message"] or "") for note in notes)
    return False


def read_log(github: GitHub, job: RunJob, reader: Callable[[Iterable[bytes]], T]) -> T | None:
    """What `reader` makes of the job's streamed log, or None if GitHub no longer has it."""
    import requests

    from qflow.github.client import TIMEOUT_SECONDS

    for _ in range(_DOWNLOAD_TRIES):
        try:
            address = github.location(f"actions/jobs/{job.id}/logs", needs=READ)
            with requests.get(address, stream=True, timeout=TIMEOUT_SECONDS) as response:
                if response.status_code == 404:
                    return None
                response.raise_for_status()
                return reader(response.iter_content(_CHUNK))
        except ApiError as error:
            if error.status in (404, 410):
                return None
            raise
        except requests.RequestException as error:
            # Its message would show the signed address.
            reason = type(error).__name__
    raise Unavailable(f"cannot download the log of job {job.name} ({reason})", "run the job again", 0)


def rerun_failed_jobs(github: GitHub, run: Run) -> None:
    """Start the attempt after this one, unless someone already has."""

    def started() -> Run | None:
        return now if (now := get(github, run.id)).attempt > run.attempt else None

    if started():
        return
    try:
        path = f"actions/runs/{run.id}/rerun-failed-jobs"
        github.write("POST", path, needs=WRITE, doing="re-run the failed jobs", landed=started)
    except Forbidden:
        # A run that is already under way is refused in the same way as a missing permission.
        if not started():
            raise


def tracked_files(github: GitHub, sha: str) -> frozenset[str]:
    """The paths in a commit, without checking it out."""
    tree = github.find(f"git/trees/{sha}", needs="contents: read", recursive=1) or {"tree": []}
    return frozenset(entry["path"] for entry in tree["tree"] if entry["type"] == "blob")


def thumbs_up(github: GitHub, comment_id: int) -> dict[int, str]:
    """Who gave a comment a thumbs-up, by the reaction's id."""
    path = f"issues/comments/{comment_id}/reactions"
    reactions = github.pages(path, needs="pull-requests: read", content="+1")
    return {reaction["id"]: reaction["user"]["login"] for reaction in reactions if reaction["user"]}
