"""Which checks can be affected by a file. When in doubt, a check is."""

import posixpath

from qflow.ci.commands.plan import CiCommand
from qflow.ci.fixers.node.syntax import SUFFIXES

LANGUAGES = {".py": "python", ".pyi": "python", ".go": "go", ".rs": "rust", **dict.fromkeys(SUFFIXES, "node")}
PROSE = (".md", ".rst")


def covers(check: CiCommand, path: str) -> bool:
    """Directories do not count: one package of a repository can import another."""
    language = LANGUAGES.get(posixpath.splitext(path)[1])
    checked = {call.language for call in check.calls if call.kind is check.kind}
    if path.endswith(PROSE):
        return False
    return not language or not checked or "" in checked or language in checked
