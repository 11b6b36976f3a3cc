"""Tells a repair about the pull request's base, and about the merge commit that CI really tested."""

from dataclasses import replace
from functools import partial

from qflow.ci.repair.result import RepairRequest
from qflow.github.pulls import PullRequest
from qflow.github.runs import Run
from qflow.workspace.checkout import Checkout

_REGULAR_OR_ABSENT = {"100644", "100755", "000000"}


def with_base(request: RepairRequest, checkout: Checkout, pull: PullRequest, run: Run) -> RepairRequest:
    base, merged = pull.base_sha, {}
    ref = f"refs/pull/{pull.number}/merge"
    if run.event == "pull_request" and (merge := checkout.remote_refs(ref).get(ref)):
        checkout.fetch(merge, depth=2)
        parents = checkout.git.text("rev-parse", f"{merge}^@").split()
        # GitHub makes the merge anew a moment after each push, and not at all while there is a conflict.
        if parents[1:] == [checkout.sha]:
            base, merged = parents[0], _differences(checkout, merge)
    if base == pull.base_sha:
        checkout.fetch(base)
    return replace(request, merged=merged, earlier=lambda _: [partial(checkout.git.read, base)])


def _differences(checkout: Checkout, merge: str) -> dict[str, bytes | None]:
    fields = checkout.git.paths("diff-tree", "-r", "-z", checkout.sha, merge)
    files: dict[str, bytes | None] = {}
    for record, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, mode, _, blob, status = record.lstrip(":").split()
        if {old_mode, mode} <= _REGULAR_OR_ABSENT:
            files[path] = None if status == "D" else checkout.git.run("cat-file", "--filters", f"--path={path}", blob)
    return files
