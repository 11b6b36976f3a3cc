"""The marks are run by the real interpreters. `OLD` becomes `NEW`, which the code reaches only if `go` is true."""

import shutil
import subprocess
import sys

import pytest

from qflow.ci.evidence import probes
from tests.needs import require

PYTHON = [
    "if go:\n    x = NEW",
    "x = NEW if go else 0",
    "x = go and NEW",
    "x = [NEW for _ in range(go)]",
    "x = [1 for _ in range(go) if NEW]",
    "f = lambda: NEW\ngo and f()",
    "def f(a=NEW):\n    return a\ngo and f()",
    "try:\n    1 / (1 - go)\nexcept (ZeroDivisionError, NEW):\n    pass",
]
SCRIPTS = [
    "if (go) { x = NEW }",
    "if (go) x = NEW; else x = 0",
    "x = go ? NEW : 0",
    "x = go && NEW",
    "Array(go).fill().map(() => NEW)",
    "function f(a = NEW) { return a }\nif (go) f()",
    "class A { a = NEW }\nif (go) new A()",
    "switch (go) { case 1: x = `${NEW}` }",
]


def ran(folder, path, source):
    after = source.encode()
    places = probes.changed_places(after.replace(b"NEW", b"OLD", 1), after, after)
    (folder / path).write_bytes(probes.probed(path, after, places, lambda place: str(folder / "ran")))
    subprocess.run([sys.executable if path == "a.py" else "node", folder / path], check=True)
    return (folder / "ran").exists()


@pytest.mark.parametrize("go", [0, 1])
@pytest.mark.parametrize("code", PYTHON)
def test_a_python_mark_is_left_only_if_its_own_branch_runs(tmp_path, code, go):
    assert ran(tmp_path, "a.py", f"go, globals()['NE' 'W'] = {go}, KeyError\n{code}\n") == go


@pytest.mark.parametrize("go", [0, 1])
@pytest.mark.parametrize("code", SCRIPTS)
def test_a_script_mark_is_left_only_if_its_own_branch_runs(tmp_path, code, go):
    require(shutil.which("node"), "node")
    assert ran(tmp_path, "a.js", f"const go = {go}\n{code}\nvar NEW, x\n") == go


def test_a_change_is_followed_through_later_ones():
    final = b"import os\n\n\ndef f():\n    return (\n        total\n    )\n"
    places = probes.changed_places(b"def f(): return totl", b"def f(): return total", final)
    assert places == [final.index(b"total")]
