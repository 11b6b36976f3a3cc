"""Issues, pull requests and files on the GitHub hosts that may be read."""

from __future__ import annotations

import base64
import os
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote, urlsplit

from qflow import secrets
from qflow.comments.config import GitHubHost
from qflow.comments.research.evidence import ResearchSource, ResearchSourceKind
from qflow.errors import QflowError

if TYPE_CHECKING:
    from qflow.github.client import GitHub

_NEEDS = "contents: read"
_MOST_FILES = 3
_REPOSITORY = r"/(?P<repository>[\w-]+/(?!\.+/)[\w.-]+)"
_LINK = _REPOSITORY + r"/(?:(?P<kind>issues|pull)/(?P<number>\d+)|blob/(?P<ref>[\w.-]+)/(?P<path>[\w./%-]*\w))"


@dataclass
class Host:
    """Each has a client of its own, so that a token goes only to the host that it was given for."""

    config: GitHubHost
    # The action's client, for the host that it runs on.
    own_client: GitHub | None = None
    may_quote_private: bool = True

    @property
    def url(self) -> str:
        return self.config.url.rstrip("/")

    @property
    def api_url(self) -> str:
        """GitHub's own hosts, those with data residency included, have an `api.` host. A server has a path."""
        name = urlsplit(self.url).hostname or ""
        is_cloud = name == "github.com" or name.endswith(".ghe.com")
        return self.config.api_url or (f"https://api.{name}" if is_cloud else f"{self.url}/api/v3")

    def links(self, text: str) -> list[str]:
        return list(dict.fromkeys(link[0] for link in re.finditer(re.escape(self.url) + _LINK, text)))

    def read_link(self, url: str) -> list[ResearchSource]:
        """A pull request comes with the documents that it adds, since that is how an enhancement is proposed."""
        link = re.fullmatch(_LINK, url.removeprefix(self.url))
        assert link
        repository, number = link["repository"], link["number"]
        if link["path"]:
            return self.read_files(ResearchSourceKind.ENHANCEMENT, repository, link["ref"], [unquote(link["path"])])
        self._check_quotable(repository)
        found = self._get(repository, f"/{'pulls' if link['kind'] == 'pull' else 'issues'}/{number}")
        sources = [
            ResearchSource(ResearchSourceKind.ENHANCEMENT, f"{repository}#{number}", found.get("body") or "", url)
        ]
        if "head" in found:
            changed = islice(self._client.pages(f"/repos/{repository}/pulls/{number}/files", needs=_NEEDS), 100)
            names = [file["filename"] for file in changed if file["status"] != "removed"]
            documents = [name for name in names if name.endswith(".md")][:_MOST_FILES]
            sources += [
                self._file(ResearchSourceKind.ENHANCEMENT, repository, found["head"]["sha"], name) for name in documents
            ]
        return sources

    def read_files(
        self, kind: ResearchSourceKind, repository: str, ref: str | None, paths: list[str]
    ) -> list[ResearchSource]:
        self._check_quotable(repository)
        return [self._file(kind, repository, ref, path) for path in paths]

    @cached_property
    def _client(self) -> GitHub:
        if self.own_client:
            return self.own_client
        from qflow.github.client import GitHub

        token = os.environ.get(self.config.token_env or "", "").strip()
        secrets.register(token)
        return GitHub("", token, self.api_url, "")

    def _check_quotable(self, repository: str) -> None:
        if not self.may_quote_private and self._get(repository, "").get("private", True):
            raise QflowError("it is private, and this repository is public", "set `research.quote-private` to allow it")

    def _file(self, kind: ResearchSourceKind, repository: str, ref: str | None, path: str) -> ResearchSource:
        if ".." in path.split("/"):
            raise QflowError("its path leads out of the repository", "correct the link")
        found = self._get(repository, f"/contents/{quote(path)}", **({"ref": ref} if ref else {}))
        text = base64.b64decode(found.get("content", "")).decode(errors="replace")
        return ResearchSource(
            kind, f"{repository}/{path}", text, f"{self.url}/{repository}/blob/{ref or 'HEAD'}/{path}"
        )

    def _get(self, repository: str, path: str, **parameters: object) -> dict[str, Any]:
        found = self._client.find(f"/repos/{repository}{path}", needs=_NEEDS, **parameters)
        if not isinstance(found, dict):
            raise QflowError("it was not found", "check the link, and that the token can read it")
        return found
