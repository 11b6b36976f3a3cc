"""The event that started the job, and where the job runs."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from qflow.errors import QflowError

# Starts every comment that qflow writes.
MARKER = "<!-- qflow:"


@dataclass(frozen=True)
class Event:
    name: str
    payload: Mapping[str, Any]
    repository: str
    sha: str = ""
    ref: str = ""
    run_id: str = ""
    server_url: str = "https://github.com"
    api_url: str = "https://api.github.com"
    graphql_url: str = "https://api.github.com/graphql"

    @classmethod
    def read(cls, environment: Mapping[str, str]) -> "Event":
        help = "run `qflow action` as a workflow step; elsewhere use a mode's own command (see `qflow --help`)"
        for name in ("GITHUB_EVENT_PATH", "GITHUB_EVENT_NAME", "GITHUB_REPOSITORY"):
            if not environment.get(name):
                raise QflowError(f"{name} is not set", help)
        try:
            payload = json.loads(Path(environment["GITHUB_EVENT_PATH"]).read_bytes())
        except (OSError, ValueError) as error:
            raise QflowError(f"cannot read the event at GITHUB_EVENT_PATH: {error}", help) from error
        api_url = (environment.get("GITHUB_API_URL") or cls.api_url).rstrip("/")
        return cls(
            name=environment["GITHUB_EVENT_NAME"],
            payload=payload,
            repository=environment["GITHUB_REPOSITORY"],
            sha=environment.get("GITHUB_SHA", ""),
            ref=environment.get("GITHUB_REF", ""),
            run_id=environment.get("GITHUB_RUN_ID", ""),
            server_url=(environment.get("GITHUB_SERVER_URL") or cls.server_url).rstrip("/"),
            api_url=api_url,
            graphql_url=environment.get("GITHUB_GRAPHQL_URL") or f"{api_url.removesuffix('/v3')}/graphql",
        )

    def get(self, *keys: str) -> Any:
        """A nested value of the payload, or None."""
        value: Any = self.payload
        for key in keys:
            value = value.get(key) if isinstance(value, Mapping) else None
        return value

    @property
    def pull_number(self) -> int | None:
        """The pull request that a pull request, review or comment event is about."""
        number = (
            self.get("issue", "number") if self.get("issue", "pull_request") else self.get("pull_request", "number")
        )
        return int(number) if number else None

    @property
    def is_our_comment(self) -> bool:
        """Enough to stop a loop, not to trust the comment: anyone can type the marker."""
        return str(self.get("comment", "body") or self.get("review", "body")).startswith(MARKER)

    @property
    def is_edit_by_a_person(self) -> bool:
        """As when someone ticks a box in another's comment."""
        author = self.get("comment", "user", "login")
        return self.get("action") == "edited" and author is not None and self.get("sender", "login") != author

    @property
    def has_secrets(self) -> bool:
        """GitHub withholds them from the events of a fork's pull request, and of Dependabot's."""
        if self.name == "pull_request_target" or not self.get("pull_request"):
            return True
        is_fork = self.get("pull_request", "head", "repo", "id") != self.get("pull_request", "base", "repo", "id")
        return not is_fork and self.get("sender", "login") != "dependabot[bot]"

    @property
    def repository_url(self) -> str:
        return f"{self.server_url}/{self.repository}"

    @property
    def run_url(self) -> str:
        return f"{self.repository_url}/actions/runs/{self.run_id}"

    def file_url(self, sha: str, path: str, line: int | None = None) -> str:
        # Without `plain`, GitHub renders Markdown and CSV, and the line's anchor is lost.
        return f"{self.repository_url}/blob/{sha}/{quote(path)}" + (f"?plain=1#L{line}" if line else "")
