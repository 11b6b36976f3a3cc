"""Git, run so that nothing in a repository or the environment makes it run a program."""

import io
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qflow.errors import QflowError
from qflow.workspace import process
from qflow.workspace.files import MEGABYTE
from qflow.workspace.process import Completed

_OUTPUT_LIMIT = 512 * MEGABYTE
_ALWAYS = {"core.hooksPath": os.devnull, "core.fsmonitor": "false", "core.quotePath": "false", "gc.auto": "0"}
# A hook that calls qflow passes on variables that would point git at another repository.
_INHERITED = ("GIT_SSL_", "GIT_EXEC_PATH")


class GitError(QflowError):
    pass


@dataclass(frozen=True)
class Git:
    directory: Path
    #: A git folder of our own, for a tree whose `.git` is absent or cannot be trusted.
    git_dir: Path | None = None
    config: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    #: Whether to leave out the user's own configuration.
    isolated: bool = False

    def attempt(
        self, *arguments: str, input: bytes | None = None, env: Mapping[str, str] | None = None, timeout: float = 300
    ) -> Completed:
        variables = {**self._environment(), **(env or {})}
        return process.run(
            ["git", *arguments], cwd=self.directory, env=variables, input=input, timeout=timeout, limit=_OUTPUT_LIMIT
        )

    def run(self, *arguments: str, input: bytes | None = None, env: Mapping[str, str] | None = None) -> bytes:
        done = self.attempt(*arguments, input=input, env=env)
        if done.returncode == process.NOT_FOUND:
            raise GitError("cannot run git", "install git, and put it on PATH")
        if not done.ok or done.truncated:
            raise GitError(f"git {arguments[0]} failed: {complaint(done)}", "check the repository, then run again")
        return done.stdout

    def text(self, *arguments: str, input: bytes | None = None, env: Mapping[str, str] | None = None) -> str:
        return self.run(*arguments, input=input, env=env).decode(errors="replace").strip()

    def paths(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return [os.fsdecode(name) for name in self.run(*arguments).split(b"\0") if name]

    def read(self, revision: str, path: str) -> bytes | None:
        """A file's content in a commit or tree, if it is there."""
        done = self.attempt("cat-file", "blob", f"{revision}:./{path}")
        return done.stdout if done.ok and not done.truncated else None

    def read_all(self, revision: str, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        """Each of these paths that is a file in a commit, or a link to one, with its content."""
        paths = [path for path in paths if "\n" not in path]
        prefix = self.text("rev-parse", "--show-prefix") if paths else ""
        asked = b"".join(os.fsencode(f"{revision}:{prefix}{path}\n") for path in paths)
        answers = io.BytesIO(self.run("cat-file", "--batch", "--follow-symlinks", input=asked) if paths else b"")
        for path in paths:
            *_, kind, size = answers.readline().split()
            content = answers.read(int(size) + 1)[:-1] if size.isdigit() else None
            if kind == b"blob" and content is not None:
                yield path, content

    def _environment(self) -> dict[str, str]:
        env = {
            name: value
            for name, value in os.environ.items()
            if name.startswith(_INHERITED) or not name.startswith(("GIT_", "INPUT_"))
        }
        env |= {"GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}
        if self.git_dir:
            env |= {"GIT_DIR": str(self.git_dir), "GIT_WORK_TREE": str(self.directory)}
        if self.isolated:
            env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        config = [*_ALWAYS.items(), *self.config]
        # Only the runner's checkout: git itself then refuses any tree that was handed to the sandbox.
        if workspace := os.environ.get("GITHUB_WORKSPACE"):
            config.append(("safe.directory", workspace))
        # In the environment, a credential shows in neither a file nor the list of processes.
        for index, (key, value) in enumerate(config):
            env |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        return env | {"GIT_CONFIG_COUNT": str(len(config))}


def complaint(done: Completed) -> str:
    return "timed out" if done.timed_out else " ".join(done.stderr.decode(errors="replace").split())[-400:]
