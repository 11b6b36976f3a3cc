"""Whether a file may stand in for a missing one, or supply a missing name. A name in common does not show that."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from rapidfuzz.distance import Indel

from qflow.ci.evidence.kinds import Doubt, Remedy
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.node.syntax import SUFFIXES
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_like, is_test

# A folder's name is reason enough to ask, though never to write.
_SET_ASIDE = "legacy/ old/ deprecated/ archive*/ backup*/ example*/ sample*/ *20[0-9][0-9]*/ fake*/ stub*/ mock*/"
# The share of lines in common at which git, too, calls a file renamed.
_RENAMED = 0.5
_SOURCE = (".py", *SUFFIXES)
# An import in Python or JavaScript, up to some part of the module's name.
_IMPORT = r"""(?:^(?:import|from) [\w.]*|\b(?:from |require\()["'][^"'\n]*)"""


def following(
    failing: FailingCheck, cause: Patch, importer: str, old: Sequence[str], new: str, name: str = ""
) -> Patch:
    """The fault's patch, with a doubt unless `new` is shown to be meant.

    `old` are the paths that the missing file may have had. With a `name`, only that name is missing from the file.
    """
    reason = f"nothing shows that {f'`{name}`' if name else 'the missing file'} moved to {new}"
    moved = _history(failing, old, new, name.encode())
    if moved or (moved is None and _belongs(failing, importer, old, new)):
        return cause
    return replace(cause, claim=Doubt(reason, Remedy.THOROUGH_TESTS if moved is None else Remedy.APPROVAL))


def supplying(failing: FailingCheck, cause: Patch, importer: str, origin: str) -> Patch:
    """The patch that imports an unknown name, with a doubt if it is from a tree that the importer's does not use."""
    tree = origin.split("/")[:-1][:1]
    if origin not in failing.project.paths or is_test(importer) or _is_in_use(failing, tree, importer):
        return cause
    return replace(cause, claim=Doubt(f"nothing beside {importer} imports from {tree[0]}/"))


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


def _belongs(failing: FailingCheck, importer: str, old: Sequence[str], new: str) -> bool:
    """Whether it is in folders that are in use, or came into the importer's own tree no earlier than the import."""
    entered = [folder for folder in new.split("/")[:-1] if not any(folder in path.split("/") for path in old)]
    if _is_in_use(failing, entered, importer):
        return True
    is_near = "/" not in importer or new.split("/")[0] not in set(entered).difference(importer.split("/")[:1])
    missing = PurePosixPath(old[0]).stem.encode()
    revisions = failing.environment.request.earlier(new)
    is_older = any(read(new) is not None and missing not in (read(importer) or b"") for read in revisions)
    return is_near and not is_older and not is_like("/".join([*entered, ""]), _SET_ASIDE)


def _is_in_use(failing: FailingCheck, folders: Sequence[str], importer: str) -> bool:
    """Each is above the importer, or is one that other code of the importer's tree imports from."""
    above = importer.split("/")[:-1]
    tree = [path for path in failing.project.paths if path.endswith(_SOURCE) and path.split("/")[:-1][:1] == above[:1]]
    for folder in set(folders).difference(above):
        imports = re.compile(rf"{_IMPORT}\b{re.escape(folder)}\b", re.M)
        users = (path for path in tree if folder not in path.split("/") and not is_test(path))
        if not any(imports.search(failing.project.text(path)) for path in users):
            return False
    return True
