"""Whether a file may stand in for a missing one, or supply a missing name. A name in common does not show that."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Indel

from qflow.ci.commands.plan import listed
from qflow.ci.evidence.kinds import Doubt, Remedy
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch

# Folders that by custom hold code for the rest of a program to import.
_SHARED = listed("src lib libs util utils helpers shared common core components services hooks models types")
# The share of lines in common at which git, too, calls a file renamed.
_RENAMED = 0.5


def following(
    failing: FailingCheck, cause: Patch, importer: str, old: Sequence[str], new: str, name: str = ""
) -> Patch:
    """The fault's patch, with a doubt unless `new` is shown to be meant.

    `old` are the paths that the missing file may have had. With a `name`, only that name is missing from the file.
    """
    reason = f"nothing shows that {f'`{name}`' if name else 'the missing file'} moved to {new}"
    moved = _history(failing, old, new, name.encode())
    if moved or (moved is None and _is_within_reach(new, importer, old[0])):
        return cause
    return replace(cause, claim=Doubt(reason, Remedy.THOROUGH_TESTS if moved is None else Remedy.APPROVAL))


def _history(failing: FailingCheck, old: Sequence[str], new: str, name: bytes) -> bool | None:
    """Whether `new` took the place of what is missing. None if history never had it."""
    now = failing.project.read(new)
    for path in old:
        for read in failing.environment.request.earlier(path):
            if (last := read(path)) is not None and name in last:
                beside = read(new)
                if name:
                    return name not in (beside or b"")
                alike = Indel.normalized_similarity(last.splitlines(), now.splitlines()) >= _RENAMED
                return last == now or (beside is None and alike)
    return None


def _is_within_reach(new: str, importer: str, old: str) -> bool:
    """Each folder on the way to it is one that the import already involves, or is for shared code."""
    known, folders = (posixpath.dirname(path).lower().split("/") for path in (f"{importer}/{old}", new))
    return {*known, *_SHARED, ""}.issuperset(folders)
