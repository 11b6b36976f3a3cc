"""Puts questions to TypeScript's language service, which runs as the repository's own code does."""

import json
import posixpath
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from qflow.ci.commands.repo_files import upwards
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.workspace.files import inside, write_atomically

# For plain JavaScript, and for TypeScript 7, which has no such interface.
FALLBACK = ("typescript@5.9.3", "@types/node@20.19.25")


def ask(failing: FailingCheck, questions: Mapping[str, Sequence[Mapping[str, Any]]]) -> dict[str, Any]:
    """The service's report on each file, or nothing if it cannot run."""
    temp = failing.environment.shell.temp
    for script in files(__package__).iterdir():
        if script.name.endswith(".cjs"):
            write_atomically(inside(temp, f"service/{script.name}"), script.read_bytes())
    modules = [failing.tree.root / place / "node_modules" for place in upwards(posixpath.dirname(min(questions)))]
    own = next((place for place in modules if (place / "typescript/lib/typescript.js").is_file()), None)
    home = own or _fallback(failing)
    request = {
        "typescript": str(home / "typescript"),
        "types": None if own else str(home / "@types"),
        "root": str(failing.tree.root),
        "files": questions,
    }
    done = failing.environment.run(["node", temp / "service/main.cjs"], input=json.dumps(request).encode())
    return dict(json.loads(done.stdout)) if done.ok and done.stdout.startswith(b"{") else {}


def _fallback(failing: FailingCheck) -> Path:
    home = failing.environment.shell.temp / "typescript"
    if not home.exists():
        failing.environment.run(["npm", "install", "--ignore-scripts", "--prefix", home, *FALLBACK], installing=True)
    return home / "node_modules"
