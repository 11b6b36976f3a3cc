"""Which files a model may see and edit, and the ways of turning a check green that cure nothing."""

import re
from collections.abc import Iterable, Mapping

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.evidence.assess import changes_only_imports, reader_for
from qflow.ci.failure import Error
from qflow.ci.fixers.node import syntax
from qflow.ci.fixers.paths import is_like, is_test
from qflow.secrets import MASK
from qflow.text.diffs import differences

MOST_FILES = 12
MOST_BYTES = 80_000
MOST_CHANGED_LINES = 80
SOURCE = (*syntax.SUFFIXES, ".py", ".go", ".rs", ".java", ".kt", ".c", ".cc", ".cpp", ".h", ".vue", ".svelte")
CONFIG = ".* .*/ conftest.py setup.py noxfile.py sitecustomize.py build.rs *.config.* *.setup.*"
# More of any of these than before, and the patch is turned down.
SIGNS = {
    "it copies the mask that hid a secret from the model": re.escape(MASK).encode(),
    "it weakens a type": rb"\bas (?:any|unknown|never)\b|[:<] *any\b|\bAny\b|\bcast\(|[\w)\]]!(?=[.;,)\[])",
    "it could end or notice a test run": rb"\b_?exit\(|\bpytest\b|PYTEST_|VITEST|JEST_"
    rb"|NODE_ENV|\b__eq__\b|\bexpect\b|\bunittest\b",
    "it reaches for the network, the environment or other programs": rb"https?://|\bfetch\b"
    rb"|\b(?:subprocess|socket|urllib|requests|httpx|child_process|environ|getenv|importlib)\b"
    rb"|\b(?:eval|exec|system|popen|__import__)\(|process\.env|node:(?:http|net)",
}


def related_files(project: RepoFiles, errors: Iterable[Error], output: str) -> list[str]:
    """The files with errors, the tests that the output names, and what they import, nearest first."""
    found = [error.file for error in errors if error.file and error.file in project.paths]
    found += sorted(path for path in project.paths if found and is_test(path) and path in output)
    shown: list[str] = []
    room = MOST_BYTES
    for path in found:
        size = len(project.read(path))
        if (
            path.endswith(SOURCE)
            and not is_like(path, CONFIG)
            and path not in shown
            and size <= room
            and len(shown) < MOST_FILES
        ):
            shown.append(path)
            room -= size
            if reader := reader_for(path):
                file = reader(project, path, project.read(path))
                found += [own for each in file.names for own in file.own_files(each)[-1:]]
    return shown


def objection(project: RepoFiles, files: Mapping[str, bytes]) -> str:
    changed = 0
    for path, new in files.items():
        old = project.read(path)
        # No rule can tell a corrected test from a weakened one.
        if is_test(path) and not changes_only_imports(project, path, new):
            return f"it changes a test in {path}"
        for reason, sign in SIGNS.items():
            if len(re.findall(sign, new)) > len(re.findall(sign, old)):
                return reason
        blocks = differences(old.splitlines(), new.splitlines())
        changed += sum(max(side.stop - side.start for side in block) for block in blocks)
    return f"it changes more than {MOST_CHANGED_LINES} lines" if changed > MOST_CHANGED_LINES else ""
