"""flake8 has no fixer, but Ruff has one for many of its rules and its plug-ins', under the same codes."""

import re
from collections import defaultdict

from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.syntax import SUFFIXES

RUFF_VERSION = "0.17.8"
# Layout, imports and unused names have fixers of their own. In other families, a code need not mean the same to both.
_SHARED_RULES = re.compile(r"E7[1-3]\d|W605|F(?:50[45]|52[23]|541|6\d\d|901)|B0\d\d|C4\d\d|D[24]\d\d|Q00\d|SIM\d+")
_UNSAFE = "Ruff, whose fix it is, marks it as unsafe"


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES).items():
        by_rule = defaultdict(list)
        for error in errors:
            if error.code and error.tool != "ruff" and _SHARED_RULES.fullmatch(error.code):
                by_rule[error.code].append(error)
        if not by_rule or not (ruff := failing.environment.python_tool("ruff", RUFF_VERSION)):
            continue
        for rule, own in by_rule.items():
            for options, risk in (([], ""), (["--unsafe-fixes"], _UNSAFE)):
                command = [ruff, "check", "--isolated", "--fix-only", "--select", rule, *options, "-"]
                done = failing.environment.run(command, input=failing.project.read(path))
                if done.ok and done.stdout not in (b"", failing.project.read(path)):
                    description = f"Apply Ruff's fix for {rule} to {path}"
                    failing.sink.take(Patch(f"{rule} {path}", description, tuple(own), {path: done.stdout}, risk=risk))
                    break
