"""Commits made through the Git Data API, which GitHub signs for the workflow's token and for an App's."""

from __future__ import annotations

import base64
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from qflow.errors import QflowError
from qflow.workspace.checkout import TreeEntry
from qflow.workspace.files import MEGABYTE, check_size

if TYPE_CHECKING:
    from qflow.github.client import GitHub

WRITE = "contents: write"
_LARGEST_BLOB = 40 * MEGABYTE
# A larger request risks GitHub's time limit.
_BYTES_PER_TREE = 2 * MEGABYTE
_UPDATE = """mutation($repository: ID!, $update: RefUpdate!) {
  updateRefs(input: {repositoryId: $repository, refUpdates: [$update]}) { clientMutationId }
}"""


def create_commit(
    github: GitHub, parent: str, trees: tuple[str, str], entries: Sequence[TreeEntry], message: str
) -> str:
    """A commit that is on no branch yet. `trees` are the parent's, and the one that `entries` should make of it."""
    tree, expected = trees
    for batch in _batches(entries):
        tree = _create(github, "trees", base_tree=tree, tree=[_item(github, entry) for entry in batch])
    if tree != expected:
        raise QflowError("GitHub stored other bytes than qflow sent, so nothing was pushed", "run the job again")
    # Naming an author or a committer would leave the commit unsigned.
    return _create(github, "commits", message=message, tree=tree, parents=[parent])


def move_branch(github: GitHub, repository_id: str, branch: str, before: str | None, after: str) -> None:
    """Compare and swap: the branch must be at `before`, or not exist if that is None."""
    update = {"name": f"refs/heads/{branch}", "beforeOid": before or "0" * len(after), "afterOid": after}
    github.graphql(_UPDATE, needs=WRITE, doing=f"push to {branch}", repository=repository_id, update=update)


def _batches(entries: Sequence[TreeEntry]) -> Iterator[list[TreeEntry]]:
    batch: list[TreeEntry] = []
    size = 0
    for entry in entries:
        if batch and size + len(entry.content or b"") > _BYTES_PER_TREE:
            yield batch
            batch, size = [], 0
        batch.append(entry)
        size += len(entry.content or b"")
    yield batch


def _item(github: GitHub, entry: TreeEntry) -> dict[str, Any]:
    """Text goes with its tree, which saves a request for each file."""
    item, content = {"path": entry.path, "mode": entry.mode, "type": "blob"}, entry.content
    if content is None:
        return {**item, "sha": None}
    check_size(len(content), _LARGEST_BLOB, entry.path)
    text = content.decode(errors="replace")
    if 0 < len(content) <= _BYTES_PER_TREE and "\0" not in text and text.encode() == content:
        return {**item, "content": text}
    return {**item, "sha": _create(github, "blobs", content=base64.b64encode(content).decode(), encoding="base64")}


def _create(github: GitHub, kind: str, **fields: object) -> str:
    """An object that no ref names is harmless, so the request may be repeated."""
    made = github.write("POST", f"git/{kind}", fields, needs=WRITE, doing="make the commit", landed=lambda: None)
    return str(made["sha"])
