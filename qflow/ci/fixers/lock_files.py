"""Brings a lock file into step with the manifest that its author changed."""

import posixpath
import re
from dataclasses import replace

from qflow.ci.commands.repo_files import RepoFiles, join
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch

NPM = "npm install --package-lock-only --ignore-scripts"
# What the manager says, the file, and the command that updates no more than it must.
STALE = (
    (r"package-lock\.json (?:or npm-shrinkwrap\.json )?are in sync", "package-lock.json", NPM),
    (r"npm-shrinkwrap\.json are in sync", "npm-shrinkwrap.json", NPM),
    (
        r"ERR_PNPM_(?:OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH)",
        "pnpm-lock.yaml",
        "pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts",
    ),
    (r"Your lockfile needs to be updated", "yarn.lock", "yarn install --ignore-scripts"),
    (r"YN0028", "yarn.lock", "YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn install --mode=update-lockfile"),
    (r"lockfile at `uv\.lock` needs to be updated", "uv.lock", "env -u UV_LOCKED -u UV_FROZEN uv lock"),
    (
        r"changed significantly since poetry\.lock|poetry\.lock is not (?:consistent|up to date)",
        "poetry.lock",
        "poetry lock --no-update || poetry lock",
    ),
    (r"Pipfile\.lock\s+\S+\s+is\s+out\s+of\s+date", "Pipfile.lock", "pipenv lock"),
)
# Each manager's install that writes no lock file, and leaves in place what is already there.
_INSTALLS = {
    "npm": "npm install --no-save",
    "pnpm": "pnpm install --frozen-lockfile",
    "yarn": "yarn install --frozen-lockfile",
    "bun": "bun install --no-save",
    "uv": "uv sync --frozen --inexact",
    "poetry": "poetry install --no-root",
    "pdm": "pdm sync --no-self",
    "pipenv": "pipenv sync --dev",
}
_FORMAT = re.compile(
    rb"""lockfileVersion\W+[\d.]+        # npm, pnpm and Bun
       | yarn\ lockfile\ v1 | __metadata:\s+version:\ \d+
       | \Aversion\ =\ \d+              # uv
       | lock[-_]version\ =\ "[\d.]+    # Poetry and PDM""",
    re.X,
)


def update(failing: FailingCheck) -> None:
    directory = next((call.directory for call in failing.check.calls), failing.check.directory)
    for sign, name, script in STALE:
        found, lock = re.search(sign, failing.output), failing.project.nearest(directory, name)
        if not found or not lock:
            continue
        patch = replace(Patch.loading(failing.errors, f"lock {lock}", f"Update {lock}", found[0]), dependencies=True)
        if failing.sink.wants(patch):
            folder = join(posixpath.dirname(lock))
            written = failing.try_out(script, folder, installing=True)
            manager = next(word for word in script.split() if word in _INSTALLS)
            patch = replace(patch, install=install_script(failing, manager), directory=folder)
            failing.sink.take(patch.with_files({path: new for path, new in written.items() if path == lock}))


def install_script(failing: FailingCheck, manager: str) -> str:
    """Packages' own scripts run only if CI lets them."""
    calls = (call for call in failing.plan.calls if call.tool == manager)
    return _INSTALLS.get(manager, "") + " --ignore-scripts" * any("--ignore-scripts" in call.args for call in calls)


def changed_format(project: RepoFiles, patch: Patch) -> str:
    """Why CI's package manager, or a colleague's, might not read a lock file that the patch writes."""
    for path, content in patch.files.items() if patch.dependencies else ():
        old, new = (_FORMAT.search(side) for side in (project.read(path), content))
        if old and (not new or old[0].split() != new[0].split()):
            return f"it changes the format of {path}: pin the package manager's version in the workflow"
    return ""
