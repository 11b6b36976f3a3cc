"""Records new test snapshots, which only a person can say are right."""

import re
from dataclasses import replace

from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch

OPTIONS = {"jest": "-u", "vitest": "-u", "react-scripts": "-u", "pytest": "--snapshot-update"}
MISMATCH = re.compile(r"to\w*Match\w*Snapshot|Snapshot `.*` mismatched|== snapshot\b|snapshot ==")


def update(failing: FailingCheck) -> None:
    errors = tuple(error for error in failing.errors if MISMATCH.search(f"{error.message}\n{error.detail}"))
    for call in failing.check.calls if errors else ():
        names = sorted({error.file or "" for error in errors})
        patch = Patch(
            f"snapshots {names}",
            f"Update the snapshots of {', '.join(names)}",
            errors,
            risk="the new output would become what the tests expect",
        )
        if call.tool in OPTIONS and failing.sink.wants(replace(patch, risk="")):
            args = (*(arg for arg in call.args if arg != "--ci"), OPTIONS[call.tool])
            written = failing.try_out(replace(call, args=args).script, call.directory)
            stems = tuple(name.rpartition("/")[2].removesuffix(".py") for name in names)
            own = {path: new for path, new in written.items() if path.rpartition("/")[2].startswith(stems)}
            failing.sink.take(patch.with_files(own))
