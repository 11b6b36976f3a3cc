"""Uses Ruff where the failing linter has no fix: for many rules of flake8 and pylint, and for its own long lines."""

import posixpath
import re
import shlex
from dataclasses import replace
from itertools import product

from qflow.ci.commands.plan import listed
from qflow.ci.failure import Error
from qflow.ci.fixers.failing_check import FailingCheck, grouped
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.syntax import SUFFIXES
from qflow.text.diffs import differences

RUFF_VERSION = "0.17.8"
# Layout, imports and unused names have fixers of their own. In other families, a code need not mean the same to both.
_SHARED_RULES = re.compile(r"E7[1-3]\d|W605|F(?:50[45]|52[23]|541|6\d\d|811|901)|B0\d\d|C4\d\d|D[24]\d\d|Q00\d|SIM\d+")
# Ruff's codes for the rules of pylint's that it can fix.
_FROM_PYLINT = {
    **dict.fromkeys(listed("R1705 R1720 R1723 R1724"), "RET505,RET506,RET507,RET508"),
    **{code: f"PL{code}" for code in listed("C0208 R0402 R1711 R1714 R1722 R1730 R1736 W0120")},
    "C0121": "E711,E712",
    "C0209": "UP031,UP032",
    "C0411": "I001",
    "R0205": "UP004",
    "R1725": "UP008",
    "R1734": "C408",
    "R1735": "C408",
    "W0107": "PIE790",
    "W0404": "F811",
    "W1309": "F541",
    "W1401": "W605",
}
_UNSAFE = "Ruff marks this fix as unsafe"


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES, only=_ruff_code).items():
        if not (ruff := failing.environment.tools.python_tool("ruff", RUFF_VERSION)):
            return
        for rule, own in grouped(errors, _ruff_code).items():
            for options, risk in (([], ""), (["--unsafe-fixes"], _UNSAFE)):
                command = [ruff, "check", "--isolated", "--fix-only", "--select", rule, *options, "-"]
                done = failing.environment.run(command, input=failing.project.read(path))
                if done.ok and done.stdout not in (b"", failing.project.read(path)):
                    description = f"Apply Ruff's fix for {own[0].code} to {path}"
                    failing.sink.take(Patch(f"{rule} {path}", description, own, {path: done.stdout}, risk=risk))
                    break


def break_long_lines(failing: FailingCheck) -> None:
    """Ruff's linter leaves them to its formatter. The project may not use that, so other lines stay as they are."""
    long = failing.by_file(*SUFFIXES, only=lambda error: (error.tool, error.code) == ("ruff", "E501"))
    calls = [call for call in failing.check.calls if call.tool == "ruff"]
    for call, (path, errors) in product(calls[:1], long.items()):
        name = shlex.quote(posixpath.relpath(path, call.directory or "."))
        script = replace(call, program=(call.program[0], "format"), args=(f"--stdin-filename={name}", "-")).script
        done = failing.environment.run(script, call.directory, input=failing.project.read(path))
        lines, formatted = (side.splitlines(keepends=True) for side in (failing.project.read(path), done.stdout))
        for old, new in reversed(differences(lines, formatted) if done.ok else []):
            if any(old.start < (error.line or 0) <= old.stop for error in errors):
                lines[old] = formatted[new]
        files = {path: b"".join(lines)}
        failing.sink.take(Patch(f"long lines {path}", f"Break the long lines of {path}", errors, files))


def _ruff_code(error: Error) -> str:
    code = error.code or ""
    if error.tool == "pylint":
        return _FROM_PYLINT.get(code, "")
    return code if error.tool != "ruff" and _SHARED_RULES.fullmatch(code) else ""
