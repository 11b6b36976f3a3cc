"""Backs up files that changed during a local repair."""

import tempfile
from pathlib import Path

from qflow.report.console import say
from qflow.workspace.files import write_atomically


def save(versions: list[tuple[str, bytes]]) -> None:
    """The last version of each file goes under its own name, and earlier ones beside it with a number."""
    folder = Path(tempfile.mkdtemp(prefix="qflow-undone-"))
    last = dict(versions)
    for number, (path, content) in enumerate(versions):
        write_atomically(folder / (path if last[path] == content else f"{path}.{number}"), content)
    names = ", ".join(sorted(last)[:3]) + (" and others" if len(last) > 3 else "")
    say(f"Changes that no fix needed were undone in {names}. If any was yours, its copy is in {folder}")
