"""A repair on a developer's machine. It works in a copy, and only the final patch reaches their files."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import FrameType

from qflow.ci.commands.planner import learn
from qflow.ci.commands.repo_files import RepoFiles, upwards
from qflow.ci.repair.engine import repair
from qflow.ci.repair.environment import CommandEnvironment
from qflow.ci.repair.patch_stack import diff_of
from qflow.ci.repair.result import HeldFix, Hold, Repair, RepairRequest, Revision
from qflow.llm.gateway import Gateway
from qflow.workspace.files import find, inside, set_executable, write_atomically
from qflow.workspace.git import Git
from qflow.workspace.scratch import scratch_shell
from qflow.workspace.shell import local_shell

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_RECENT_CHANGES = 5


def repair_working_tree(request: RepairRequest, gateway: Gateway | None = None) -> Repair:
    root = request.root
    with _when_stopped(signal.default_int_handler), scratch_shell(root) as shell:
        result = repair(replace(request, earlier=partial(_revisions, root), edits_workflows=True), shell, gateway)
    if saved := [path for path, content in result.originals.items() if _read(root, path) != content]:
        return _unapplied(result, request, saved[0])
    # The patch is applied whole or not at all.
    with _when_stopped(lambda *_: None):
        for path, content in result.files.items():
            write_atomically(inside(root, path), content)
        for path, executable in result.modes.items():
            set_executable(inside(root, path), executable)
    if result.installs and not request.install:
        return replace(result, notes=(*result.notes, *_install(request, result.installs)))
    return result


@contextmanager
def _when_stopped(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    previous = {stop: signal.signal(stop, handler) for stop in _STOPS if signal.getsignal(stop) != signal.SIG_IGN}
    try:
        yield
    finally:
        for stop, former in previous.items():
            signal.signal(stop, former)


def _read(root: Path, path: str) -> bytes:
    return found.read_bytes() if (found := find(root, path)) else b""


def _revisions(root: Path, path: str) -> list[Revision]:
    """Those of the file's last few changes, since the pull request's base is not known here."""
    git = Git(root)
    commits = git.attempt("log", f"-{_RECENT_CHANGES}", "--format=%H", "--", path).stdout.decode().split()
    return [partial(git.read, commit) for commit in commits]


def _unapplied(result: Repair, request: RepairRequest, path: str) -> Repair:
    reason = f"{path} changed while qflow worked, so nothing was written: run qflow again"
    description = "; ".join(fix.description for fix in result.fixes)
    held = HeldFix(Hold.UNVERIFIED, description, reason, (), diff_of(result.originals, result.files))
    return Repair(True, held=(held,), remaining=request.failure.errors)


def _install(request: RepairRequest, installs: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Installs where the project has an environment of its own. Yields what is left to do."""
    root = request.root.resolve()
    project = RepoFiles(root, frozenset(Git(root).attempt("ls-files", "-z").stdout.decode().split("\0")))
    plan = learn(project, request.failure, request.workflow, request.config.commands)
    with local_shell(root) as shell:
        environment = CommandEnvironment(shell, project, plan, request)
        for script, directory in installs:
            places = (root / parent / name for parent in upwards(directory) for name in (".venv", "venv"))
            has_home = any(map(Path.is_dir, places)) or {"VIRTUAL_ENV", "CONDA_PREFIX"} & set(os.environ)
            is_global = script.startswith("pip ") and not has_home
            if is_global or not environment.run_fixer(script, directory, installing=True).ok:
                yield f"To install the new dependency, run `{script}` in the project's environment."
