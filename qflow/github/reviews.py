"""Review threads and review bodies, and replies on threads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from qflow.github.comments import is_ours
from qflow.github.errors import unless_deleted
from qflow.github.event import MARKER
from qflow.github.people import rest_login
from qflow.github.pulls import READ, WRITE

if TYPE_CHECKING:
    from qflow.github.client import GitHub

_PAGE = "pageInfo { hasNextPage endCursor }"
_REMARK = "fullDatabaseId url body state isMinimized author { __typename login }"
# Only GraphQL knows whether a thread is resolved. Both lists are paged in the same requests.
_REVIEW = f"""
query($owner: String!, $name: String!, $number: Int!, $threads: String, $reviews: String) {{
  repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{
    threads: reviewThreads(first: 100, after: $threads) {{ {_PAGE} nodes {{
      id path line startLine originalLine diffSide subjectType isResolved isOutdated
      opening: comments(first: 1) {{ nodes {{ diffHunk }} }}
      comments(first: 100) {{ {_PAGE} nodes {{ {_REMARK} }} }}
    }} }}
    reviews(first: 100, after: $reviews) {{ {_PAGE} nodes {{ {_REMARK} }} }}
  }} }}
}}"""
_MORE_REPLIES = f"""
query($id: ID!, $after: String) {{ node(id: $id) {{ ... on PullRequestReviewThread {{
  comments(first: 100, after: $after) {{ {_PAGE} nodes {{ {_REMARK} }} }}
}} }} }}"""


@dataclass(frozen=True)
class Remark:
    """An inline comment or the body of a review."""

    id: int
    url: str
    # As REST spells it, with `[bot]`.
    author: str
    body: str
    # Hidden by a maintainer, or dismissed.
    is_withdrawn: bool


@dataclass(frozen=True)
class Thread:
    path: str
    line: int | None
    start_line: int | None
    # The diff up to the commented line.
    hunk: str
    is_resolved: bool
    is_outdated: bool
    remarks: tuple[Remark, ...]


@dataclass(frozen=True)
class LineComment:
    path: str
    first: int
    last: int
    body: str


def fetch(github: GitHub, number: int) -> tuple[list[Thread], list[Remark]]:
    """The threads, and the reviews that have a body. Nothing from a review that is not yet submitted."""
    owner, name = github.repository.split("/")
    nodes: dict[str, list[Any]] = {"threads": [], "reviews": []}
    cursors: dict[str, Any] = dict.fromkeys(nodes)
    more = True
    while more:
        variables = {"owner": owner, "name": name, "number": number, **cursors}
        pull = github.graphql(_REVIEW, needs=READ, doing="read the review", **variables)["repository"]["pullRequest"]
        for key, found in nodes.items():
            found += pull[key]["nodes"]
            cursors[key] = pull[key]["pageInfo"]["endCursor"] or cursors[key]
        more = any(pull[key]["pageInfo"]["hasNextPage"] for key in nodes)
    threads = (_thread(github, node) for node in nodes["threads"] if node)
    return [thread for thread in threads if thread.remarks], [each for each in _remarks(nodes["reviews"]) if each.body]


def post(github: GitHub, number: int, commit: str, comments: Sequence[LineComment], landed: Callable[[], Any]) -> None:
    """One review of these comments, with no verdict and no text of its own."""
    listed = [
        {"path": one.path, "line": one.last, "side": "RIGHT", "body": one.body}
        | ({"start_line": one.first, "start_side": "RIGHT"} if one.first < one.last else {})
        for one in comments
    ]
    review = {"commit_id": commit, "event": "COMMENT", "body": "", "comments": listed}
    github.write("POST", f"pulls/{number}/reviews", review, needs=WRITE, doing="suggest edits", landed=landed)


def change_comment(github: GitHub, comment_id: int, body: str | None) -> None:
    """Edit a review comment, or with None delete it."""
    verb, fields = ("DELETE", None) if body is None else ("PATCH", {"body": body})
    with unless_deleted():
        github.write(verb, f"pulls/comments/{comment_id}", fields, needs=WRITE, doing="update a review comment")


def reply_marker(key: str) -> str:
    return f"{MARKER}{key} -->"


def reply_once(github: GitHub, number: int, key: str, bodies: Mapping[int, str]) -> None:
    """Reply under each of these first comments. If another run replied as well, only the oldest reply stays."""
    marker = reply_marker(key)

    def ours() -> list[Any]:
        listed = github.pages(f"pulls/{number}/comments", needs=READ)
        marked = (each for each in listed if each["body"].startswith(marker) and each["user"])
        return sorted((each for each in marked if is_ours(github, each["user"]["login"])), key=lambda each: each["id"])

    def under(parent: int) -> Any:
        return next((each for each in ours() if each.get("in_reply_to_id") == parent), None)

    for parent, body in bodies.items():
        path, fields = f"pulls/{number}/comments/{parent}/replies", {"body": f"{marker}\n{body}"}
        with unless_deleted():
            github.write("POST", path, fields, needs=WRITE, doing="reply on a thread", landed=partial(under, parent))
    answered = set()
    for reply in ours():
        if (parent := reply.get("in_reply_to_id")) in answered:
            change_comment(github, reply["id"], None)
        answered.add(parent)


def _thread(github: GitHub, node: Mapping[str, Any]) -> Thread:
    page, listed = node["comments"], list(node["comments"]["nodes"])
    while page["pageInfo"]["hasNextPage"]:
        after = page["pageInfo"]["endCursor"]
        page = github.graphql(_MORE_REPLIES, needs=READ, id=node["id"], after=after)["node"]["comments"]
        listed += page["nodes"]
    # A comment on the left of the diff is on a line that the pull request deletes. One on a whole file says line 1.
    is_present = node["diffSide"] != "LEFT" and node["subjectType"] != "FILE"
    return Thread(
        path=node["path"],
        line=(node["line"] or node["originalLine"]) if is_present else None,
        start_line=node["startLine"] if is_present and node["startLine"] != node["line"] else None,
        hunk="".join(opening["diffHunk"] for opening in node["opening"]["nodes"]),
        is_resolved=node["isResolved"],
        is_outdated=node["isOutdated"],
        remarks=tuple(_remarks(listed)),
    )


def _remarks(nodes: Iterable[Any]) -> Iterator[Remark]:
    for node in nodes:
        if node and node["state"] != "PENDING":
            is_withdrawn = node["isMinimized"] or node["state"] == "DISMISSED"
            yield Remark(
                int(node["fullDatabaseId"]), node["url"], rest_login(node["author"]), node["body"], is_withdrawn
            )
