"""Our comment on every open pull request, in one request for each 25."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from qflow.github.comments import Comment, is_ours
from qflow.github.people import rest_login
from qflow.github.pulls import READ

if TYPE_CHECKING:
    from qflow.github.client import GitHub

_COMMENTS = """pageInfo { hasNextPage endCursor } nodes {
  fullDatabaseId url body author { __typename login } editor { __typename login }
  reactions(content: THUMBS_UP, first: 1) { totalCount }
}"""
_PULLS = f"""query($owner: String!, $name: String!, $after: String) {{ repository(owner: $owner, name: $name) {{
  pullRequests(states: [OPEN], first: 25, after: $after) {{
    pageInfo {{ hasNextPage endCursor }} nodes {{ id number headRefOid comments(first: 30) {{ {_COMMENTS} }} }}
  }}
}} }}"""
_MORE = f"""query($id: ID!, $after: String) {{ node(id: $id) {{ ... on PullRequest {{
  comments(first: 100, after: $after) {{ {_COMMENTS} }}
}} }} }}"""


@dataclass(frozen=True)
class MarkedPull:
    number: int
    head_sha: str
    comment: Comment
    thumbs_up: int
    #: Who last edited the comment.
    editor: str


def with_comment(github: GitHub, key: str) -> Iterator[MarkedPull]:
    owner, name = github.repository.split("/")
    page: Mapping[str, Any] = {"hasNextPage": True, "endCursor": None}
    while page["hasNextPage"]:
        answer = github.graphql(_PULLS, needs=READ, owner=owner, name=name, after=page["endCursor"])
        listed = answer["repository"]["pullRequests"]
        page = listed["pageInfo"]
        for pull in listed["nodes"]:
            for node in _comments(github, pull):
                comment = Comment(int(node["fullDatabaseId"]), node["url"], rest_login(node["author"]), node["body"])
                if comment.key == key and is_ours(github, comment.author):
                    thumbs_up, editor = node["reactions"]["totalCount"], rest_login(node["editor"])
                    yield MarkedPull(pull["number"], pull["headRefOid"], comment, thumbs_up, editor)
                    break


def _comments(github: GitHub, pull: Mapping[str, Any]) -> Iterator[Any]:
    page = pull["comments"]
    yield from page["nodes"]
    while page["pageInfo"]["hasNextPage"]:
        page = github.graphql(_MORE, needs=READ, id=pull["id"], after=page["pageInfo"]["endCursor"])["node"]["comments"]
        yield from page["nodes"]
