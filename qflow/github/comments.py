"""Our comments on a pull request: found by author and marker, edited in place, never posted twice."""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from qflow.errors import QflowError
from qflow.github.errors import unless_deleted
from qflow.github.event import MARKER
from qflow.github.pulls import BODY_LIMIT, READ, WRITE
from qflow.report.markdown import Document
from qflow.secrets import mask_data

if TYPE_CHECKING:
    from qflow.github.client import GitHub

STATE_VERSION = 1
_STATE_LIMIT = 45_000
_HEADER = re.compile(re.escape(MARKER) + r"(?P<key>\S+)(?: v(?P<version>\d+) (?P<state>[\w+/=]+))? -->")


@dataclass(frozen=True)
class Comment:
    id: int
    url: str
    author: str
    body: str

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> Comment:
        author = (data.get("user") or {}).get("login", "ghost")
        return cls(data["id"], data["html_url"], author, data.get("body") or "")

    @property
    def key(self) -> str | None:
        """Only a marker at the very start counts, where no quoted text can stand."""
        return header["key"] if (header := _HEADER.match(self.body)) else None

    @property
    def state(self) -> dict[str, Any]:
        header = _HEADER.match(self.body)
        if header is None or header["state"] is None:
            return {}
        if int(header["version"]) > STATE_VERSION:
            raise QflowError(f"a newer qflow wrote {self.url}", "upgrade the action")
        try:
            return dict(json.loads(zlib.decompress(base64.b64decode(header["state"]))))
        except (ValueError, zlib.error) as error:
            raise QflowError(f"the hidden state in {self.url} was edited", "delete that comment") from error


class Conversation:
    """The comments on one pull request, listed once."""

    def __init__(self, github: GitHub, number: int) -> None:
        self._github = github
        self._number = number
        self._listed: list[Comment] | None = None

    def comments(self, fresh: bool = False) -> list[Comment]:
        if self._listed is None or fresh:
            listing = self._github.pages(f"issues/{self._number}/comments", needs=READ)
            self._listed = [Comment.parse(data) for data in listing]
        return self._listed

    def find(self, key: str, fresh: bool = False) -> Comment | None:
        """The comment with this key that our own account wrote."""
        return next(iter(self._ours(key, fresh)), None)

    def put(self, key: str, document: Document, state: Mapping[str, Any] | None, whole: str) -> Comment:
        """Make the one comment with this key say this. `whole` says where a report that had to be cut is."""
        header = _header(key, state)
        body = f"{header}\n{document.render(BODY_LIMIT - len(header), whole)}"
        if self.find(key) is None:
            self._create(key, body)
        # Two runs at once may each have created one. Both keep the oldest.
        kept, *extras = self._ours(key)
        for extra in extras:
            self._change("DELETE", extra)
        if kept.body != body:
            edited = self._change("PATCH", kept, {"body": body})
            kept = Comment.parse(edited) if edited else self._create(key, body)
        self._listed = [
            *(comment for comment in self.comments() if comment not in extras and comment.id != kept.id),
            kept,
        ]
        return kept

    def _ours(self, key: str, fresh: bool = False) -> list[Comment]:
        marked = sorted((comment for comment in self.comments(fresh) if comment.key == key), key=lambda one: one.id)
        return [comment for comment in marked if is_ours(self._github, comment.author)]

    def _create(self, key: str, body: str) -> Comment:
        made = self._github.write(
            "POST",
            f"issues/{self._number}/comments",
            {"body": body},
            needs=WRITE,
            doing=f"comment on pull request #{self._number}",
            landed=lambda: self.find(key, fresh=True),
        )
        if isinstance(made, Comment):
            return made
        comment = Comment.parse(made)
        # A listing can lag behind a write.
        self._listed = [*(other for other in self.comments(fresh=True) if other.id != comment.id), comment]
        return comment

    def _change(self, verb: str, comment: Comment, fields: Mapping[str, str] | None = None) -> Any:
        """Edit or delete a comment; None if it is gone."""
        doing = f"update qflow's comment on pull request #{self._number}"
        with unless_deleted():
            return self._github.write(verb, f"issues/comments/{comment.id}", fields, needs=WRITE, doing=doing)
        return None


def is_ours(github: GitHub, author: str) -> bool:
    """Whether the token's own account is this REST login. GraphQL may leave out a bot's suffix."""
    return author in (github.login, f"{github.login}[bot]")


def _header(key: str, state: Mapping[str, Any] | None) -> str:
    if not state:
        return f"{MARKER}{key} -->"
    packed = base64.b64encode(zlib.compress(json.dumps(mask_data(state), sort_keys=True).encode(), 9)).decode()
    if len(packed) > _STATE_LIMIT:
        raise QflowError("this pull request has more state than one comment can hold", "split the pull request")
    return f"{MARKER}{key} v{STATE_VERSION} {packed} -->"
