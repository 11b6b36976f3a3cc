"""CI tests a pull request's merge commit, so that is what is repaired. This carries the result back to the head."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from qflow.ci.repair.working_tree import Files, WorkingTree
from qflow.workspace.files import find, inside, write_atomically
from qflow.workspace.git import Git

MERGE_FIRST = "merge the base branch into this one first"
FROM_BASE = f"it changes lines that come from the base branch: {MERGE_FIRST}"


def enter_merge(root: Path, merged: Files) -> Files:
    """Turn a checkout of the head into the merge commit, and return the files that would turn it back."""
    head = {path: found.read_bytes() if (found := find(root, path)) else None for path in merged}
    # Removals come first, as a file may stand where a folder has to.
    for path, content in sorted(merged.items(), key=lambda item: item[1] is not None):
        if content is None:
            inside(root, path).unlink(missing_ok=True)
        else:
            write_atomically(inside(root, path), content)
    return head


def carried(tree: WorkingTree, head: Files, files: Mapping[str, bytes]) -> dict[str, bytes] | None:
    """The same changes made to the head's files. None if they touch lines that only the base branch has."""
    result = dict(files)
    for path in files.keys() & head.keys():
        merge, own = tree.original(path) or b"", head[path]
        changed = None if own is None else _merge(own, merge, files[path])
        if own is None or changed is None or _merge(changed, own, merge) != files[path]:
            return None
        result[path] = changed
    return result


def _merge(ours: bytes, ancestor: bytes, theirs: bytes) -> bytes | None:
    with tempfile.TemporaryDirectory(prefix="qflow-") as folder:
        for name, content in zip("abc", (ours, ancestor, theirs), strict=True):
            Path(folder, name).write_bytes(content)
        done = Git(Path(folder), isolated=True).attempt("merge-file", "--stdout", *"abc")
    return done.stdout if done.ok else None
