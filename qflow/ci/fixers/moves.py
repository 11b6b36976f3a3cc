"""Whether a file may stand in for a missing one. A name in common does not show that it moved."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import replace

from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_like

_SOURCE_ROOTS = ("src", "lib")
_SET_ASIDE = (
    "*legacy*/ example*/ sample*/ demo/ demos/ doc/ docs/ old/ _old/ *[-_]old/ *deprecated*/ archive*/ backup*/ "
    "attic/ vendor/ third[-_]party/ template*/ playground/ sandbox/ experiment*/ v[0-9]*/"
)


def following(failing: FailingCheck, cause: Patch, home: str, importer: str, old: Sequence[str], new: str) -> Patch:
    """The fault's patch, with a risk unless `new` is meant. `old` are the paths that the missing file may have had."""
    if cause.risk or _is_same_source(home, importer, old[0], new) or _was_renamed(failing, old, new):
        return cause
    return replace(cause, risk=f"nothing shows that the missing file moved to {new}")


def _is_same_source(home: str, importer: str, old: str, new: str) -> bool:
    """It is in the source tree that the import already uses, and in no folder for code that is kept apart."""
    importer_root, old_root, new_root = (_root(home, path) for path in (importer, old, new))
    entered = new.removeprefix(posixpath.commonpath([posixpath.dirname(importer), posixpath.dirname(new)]))
    is_near = new_root in (importer_root, old_root) or (not old_root and new_root in _SOURCE_ROOTS)
    return is_near and not is_like(entered.lower(), _SET_ASIDE)


def _root(home: str, path: str) -> str:
    return posixpath.dirname(path).removeprefix(home).lstrip("/").partition("/")[0]


def _was_renamed(failing: FailingCheck, old: Iterable[str], new: str) -> bool:
    """It holds exactly what the missing file last held."""
    earlier, content = failing.environment.request.earlier, failing.project.read(new)
    return any(next(iter(earlier(path)), None) == content for path in old)
