"""Pull requests, and the files and commits around them."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from qflow.errors import QflowError
from qflow.github.errors import ApiError
from qflow.workspace.messages import read_trailers

if TYPE_CHECKING:
    from qflow.github.client import GitHub
    from qflow.github.runs import Run

READ, WRITE = "pull-requests: read", "pull-requests: write"
BODY_LIMIT = 65_000
_MOST_LISTED, _MOST_COMPARED = 3000, 300


@dataclass(frozen=True)
class PullRequest:
    number: int
    url: str
    title: str
    body: str
    author: str
    is_open: bool
    is_fork: bool
    head_ref: str
    head_sha: str
    base_ref: str
    base_sha: str
    default_branch: str
    is_private: bool

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> PullRequest:
        head, base = data["head"], data["base"]
        return cls(
            number=data["number"],
            url=data["html_url"],
            title=data["title"],
            body=data.get("body") or "",
            author=(data.get("user") or {}).get("login", "ghost"),
            is_open=data["state"] == "open",
            # A fork that was deleted has no repository.
            is_fork=(head.get("repo") or {}).get("full_name") != base["repo"]["full_name"],
            head_ref=head["ref"],
            head_sha=head["sha"],
            base_ref=base["ref"],
            base_sha=base["sha"],
            default_branch=base["repo"]["default_branch"],
            is_private=base["repo"]["private"],
        )


@dataclass(frozen=True)
class Commit:
    sha: str
    message: str
    parents: tuple[str, ...]
    #: When it was committed, as GitHub writes times.
    date: str = ""

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> Commit:
        parents = tuple(parent["sha"] for parent in data["parents"])
        return cls(data["sha"], data["commit"]["message"], parents, (data["commit"]["committer"] or {}).get("date", ""))

    @property
    def subject(self) -> str:
        return self.message.strip().partition("\n")[0]

    @property
    def changes(self) -> list[str]:
        """The items of the list in its message."""
        return [line.removeprefix("- ") for line in self.message.split("\n") if line.startswith("- ")]

    def trailers(self, key: str) -> list[str]:
        return [value for name, value in read_trailers(self.message) if name == key]


def get(github: GitHub, number: int) -> PullRequest:
    return PullRequest.parse(github.get(f"pulls/{number}", needs=READ))


def search(
    github: GitHub, *, branch: str | None = None, owner: str | None = None, state: str = "open"
) -> list[PullRequest]:
    """Pull requests, newest first. `branch` narrows them to one head, of this repository or of `owner`'s fork."""
    head = {"head": f"{owner or github.repository.split('/')[0]}:{branch}"} if branch else {}
    return [PullRequest.parse(data) for data in github.pages("pulls", needs=READ, key=None, state=state, **head)]


def of_run(github: GitHub, run: Run) -> PullRequest | None:
    """The open pull request that a run tested. The run's own list is empty for forks, and can name strangers'."""
    if run.event == "merge_group" or not (run.branch and run.repository):
        return None
    found = search(github, branch=run.branch, owner=run.repository.partition("/")[0])
    if not found and run.event.startswith("pull_request_review"):
        # The run of a review may give this repository as the home of a fork's branch.
        found = [pull for pull in search(github) if (pull.head_ref, pull.head_sha) == (run.branch, run.head_sha)]
    return min(found, key=lambda pull: pull.number, default=None)


def commits(github: GitHub, pull: PullRequest) -> list[Commit]:
    """The pull request's own commits, oldest first. Its `commits` list stops at 250; a paged comparison does not."""
    path = f"compare/{quote(pull.base_ref)}...{pull.head_sha}"
    return [Commit.parse(data) for data in github.pages(path, needs="contents: read", key="commits")]


def find_commit(github: GitHub, ref: str) -> Commit | None:
    found = github.find("commits", needs="contents: read", sha=ref, per_page=1)
    return Commit.parse(found[0]) if found else None


def files_of_commit(github: GitHub, sha: str) -> set[str]:
    return {file["filename"] for file in github.pages(f"commits/{sha}", needs="contents: read", key="files")}


def has_changed_all(github: GitHub, base: str, head: str, paths: set[str]) -> bool:
    """Whether `base` may have changed each of these files since `head` left it."""
    files = github.get(f"compare/{head}...{quote(base)}", needs="contents: read", per_page=1)["files"]
    return len(files) >= _MOST_COMPARED or paths <= {file["filename"] for file in files}


def merge_base(github: GitHub, base: str, head: str) -> str:
    comparison = github.get(f"compare/{quote(base)}...{quote(head)}", needs="contents: read", per_page=1)
    return str(comparison["merge_base_commit"]["sha"])


def changed_files(github: GitHub, pull: PullRequest) -> dict[str, str | None] | None:
    """The files that a pull request adds or changes, and the path that each had. None if GitHub cannot list all."""
    files = list(github.pages(f"pulls/{pull.number}/files", needs=READ))
    changed = {
        file["filename"]: None if file["status"] == "added" else file.get("previous_filename", file["filename"])
        for file in files
        if file["status"] != "removed"
    }
    return changed if len(files) < _MOST_LISTED else None


def read_file(github: GitHub, path: str, ref: str | None = None) -> bytes | None:
    """A file of at most 1 MB at `ref`, or on the default branch, if it is there."""
    found = github.find(f"contents/{quote(path)}", needs="contents: read", **({"ref": ref} if ref else {}))
    if found is None:
        return None
    if not isinstance(found, dict) or found.get("encoding") != "base64":
        raise QflowError(f"{path} is not a file of at most 1 MB", "name a file, or make it smaller")
    return base64.b64decode(found["content"])


def open_draft(github: GitHub, branch: str, base: str, title: str, body: str) -> PullRequest:
    """Open a draft pull request for a branch, or update the description of the one that is open."""

    def existing() -> Any:
        return next(github.pages("pulls", needs=READ, head=f"{github.repository.split('/')[0]}:{branch}"), None)

    def create(draft: bool) -> Any:
        fields = {"head": branch, "base": base, "title": title, "body": body, "draft": draft}
        try:
            return github.write("POST", "pulls", fields, needs=WRITE, doing="open a pull request", landed=existing)
        except ApiError as error:
            if "not permitted to create" in error.cause:
                help = 'turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions'
                raise QflowError(error.cause, help) from error
            if draft and "draft pull requests are not supported" in error.cause.lower():
                return create(draft=False)
            # Another run may have opened it meanwhile.
            if error.status == 422 and (theirs := existing()):
                return theirs
            raise

    found = existing() or create(draft=True)
    if found["body"] != body:
        doing = f"update pull request #{found['number']}"
        found = github.write("PATCH", f"pulls/{found['number']}", {"body": body}, needs=WRITE, doing=doing)
    return PullRequest.parse(found)
