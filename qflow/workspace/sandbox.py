"""Containment of a repository's code inside qflow's own container."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from qflow.errors import QflowError
from qflow.workspace import process
from qflow.workspace.files import give_tree, is_root
from qflow.workspace.process import Completed
from qflow.workspace.shell import FOR_REGISTRIES, Shell, Starter, passed_on

USER = "qflow"
# Scratch folders live apart from /tmp, where a runner may have mounted something that must be closed off.
SCRATCH = Path("/var/lib/qflow")

_RUNNER_PATHS = (
    *("GITHUB_WORKSPACE", "GITHUB_EVENT_PATH", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE"),
    *("GITHUB_STEP_SUMMARY", "RUNNER_TEMP"),
)
_FIXED_PATHS = ("/github/home", "/github/runner_temp", "/var/run/docker.sock")
_AS_USER = ("/usr/bin/setpriv", f"--reuid={USER}", f"--regid={USER}", "--clear-groups", "--no-new-privs", "--")


def in_container() -> bool:
    return os.environ.get("QFLOW_CONTAINER") == "1"


class Sandbox(Shell):
    """Runs commands as an unprivileged user, with only the variables that tools need. One at a time."""

    def environment(self) -> dict[str, str]:
        return {**passed_on(FOR_REGISTRIES), "HOME": str(self.temp), "TMPDIR": str(self.temp), "USER": USER}

    def _start(
        self, start: Starter, arguments: Sequence[str | Path], env: Mapping[str, str], trusted: bool
    ) -> Completed:
        # The variables are set only once privileges are gone: a workflow's LD_PRELOAD must not reach setpriv.
        command = [*_AS_USER, "/usr/bin/env", "--", *(f"{name}={value}" for name, value in env.items()), *arguments]
        try:
            return start(command, env={})
        finally:
            # A survivor could swap a file for a link while root reads it.
            process.run([*_AS_USER, "/bin/sh", "-c", "kill -KILL -1"], env={})


@contextmanager
def sandbox(root: Path) -> Iterator[Sandbox]:
    """Give a scratch tree to the unprivileged user, having closed off all that the runner mounted."""
    import pwd

    if not is_root():
        raise QflowError(
            "the container does not run as root, so it cannot contain the repository's code", "remove `--user`"
        )
    # Only qflow's image has this user, so no other machine's folders are ever locked.
    user = pwd.getpwnam(USER)
    _close_runner_paths()
    with tempfile.TemporaryDirectory(prefix="home-", dir=scratch_folder(), ignore_cleanup_errors=True) as home:
        for tree in (root, Path(home)):
            give_tree(tree, user.pw_uid, user.pw_gid)
        yield Sandbox(root, Path(home))


def scratch_folder() -> Path | None:
    """Where scratch checkouts go; None stands for the system's temporary folder."""
    if not (in_container() and is_root()):
        return None
    SCRATCH.mkdir(mode=0o755, exist_ok=True)
    return SCRATCH


def _close_runner_paths() -> None:
    """Lock the container's own folder above each mount. The mounts are the host's, and their modes stay."""
    named = [*filter(None, map(os.environ.get, _RUNNER_PATHS)), *_FIXED_PATHS]
    mounts = {
        Path(line.split()[4].replace("\\040", " ")) for line in Path("/proc/self/mountinfo").read_text().splitlines()
    }
    mounts.discard(Path("/"))
    for path in {Path(name).resolve() for name in named if Path(name).exists()}:
        outermost = next((place for place in [*reversed(path.parents), path] if place in mounts), None)
        door = outermost.parent if outermost else path
        if not SCRATCH.is_relative_to(door):
            door.chmod(0o700)
        if process.run([*_AS_USER, "/usr/bin/test", "-r", path, "-o", "-w", path], env={}).returncode != 1:
            raise QflowError(
                f"cannot hide {path} from the repository's code",
                "mount it under a folder of its own, as the runner does with /github/workspace",
            )
