"""Makes scripts executable, and other files not."""

import posixpath
import re
from dataclasses import replace

from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch

_HAS_SHEBANG = re.compile(r"(?i)shebang (?:is present )?but (?:the )?(?:file )?is not (?:marked )?executable")
_HAS_NO_SHEBANG = re.compile(r"executable but (?:has )?no (?:\(or invalid\) )?shebang")
_DENIED = re.compile(r"(?m)(?:^|\s)([\w./-]+): Permission denied$")


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file().items():
        for error in errors:
            if _HAS_SHEBANG.search(error.message):
                failing.sink.take(Patch(f"mode {path}", f"Make {path} executable", (error,), modes={path: True}))
            elif _HAS_NO_SHEBANG.search(error.message):
                is_script = posixpath.splitext(path)[1] in ("", ".sh", ".bash")
                risk = "a shell runs such a file without a shebang, so that may be what is missing" if is_script else ""
                description = f"Make {path} not executable"
                failing.sink.take(Patch(f"mode {path}", description, (error,), risk=risk, modes={path: False}))
    for name, blank in failing.faults(_DENIED):
        path = posixpath.relpath(failing.tree.root / failing.check.directory / name, failing.tree.root)
        if path in failing.project.paths and failing.project.read(path).startswith(b"#!"):
            patch = replace(blank, subject=f"mode {path}", description=f"Make {path} executable", modes={path: True})
            failing.sink.take(patch)
