"""The one way to run a repository's own code: its installers, tools and tests."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from qflow.secrets import is_secret_name
from qflow.workspace import process
from qflow.workspace.files import inside
from qflow.workspace.process import Completed

# What a package manager needs to reach its registry.
FOR_REGISTRIES = (
    *("PATH", "LANG", "LC_*", "TZ", "*_PROXY", "SSL_CERT_*", "*_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "GIT_SSL_CAINFO"),
    *("PIP_*", "UV_*", "COREPACK_*", "NPM_CONFIG_*", "YARN_*", "PNPM_*"),
)
# What tells a developer's tools where they are.
_FOR_TOOLS = (
    *("HOME", "USER", "LOGNAME", "SHELL", "TMPDIR", "XDG_*_HOME", "*_LIBRARY_PATH", "CC", "CXX", "SDKROOT", "NIX_*"),
    *("PYTHON*", "PYTEST_*", "VIRTUAL_ENV", "CONDA_*", "PYENV_*", "POETRY_*", "PRE_COMMIT_HOME", "ASDF_*", "MISE_*"),
    *("NODE_*", "NVM_*", "VOLTA_*", "FNM_*", "BUN_*", "DENO_DIR", "PLAYWRIGHT_BROWSERS_PATH", "JAVA_HOME"),
    *("GOPATH", "GOROOT", "GOPROXY", "GOFLAGS", "GOCACHE", "GOMODCACHE", "GOSUMDB", "CARGO_*", "RUSTUP_*"),
)
_SECRET_WORDS = ("AUTH", "TOKEN", "PASS", "SECRET", "USERNAME", "KEY", "CREDENTIAL")
CREDENTIAL_IN_URL = re.compile(r"://[^/@\s]+@")

#: `process.run` with all its options given but the command, the variables and how it is started.
Starter = Callable[..., Completed]


def names_secret(name: str) -> bool:
    """Wider than what is masked: to keep a harmless variable from a command costs nothing."""
    return is_secret_name(name) or any(word in name.upper() for word in _SECRET_WORDS)


def passed_on(patterns: Sequence[str]) -> dict[str, str]:
    """Those of our variables that match, unless they hold a credential."""
    return {
        name: value
        for name, value in os.environ.items()
        if any(fnmatchcase(name.upper(), pattern) for pattern in patterns)
        and not names_secret(name)
        and not CREDENTIAL_IN_URL.search(value)
    }


class Shell:
    """Runs commands as the current user, with only the variables that tools need. This is not isolation."""

    def __init__(self, root: Path, temp: Path) -> None:
        self.root = root
        #: A folder outside the repository that commands may write to, removed when the shell closes.
        self.temp = temp
        #: A trusted store of git objects that already holds most of the tree's files.
        self.objects: Path | None = None
        #: Further variables for installers, which lead to the user's credentials for registries.
        self.for_installing: Mapping[str, str] = {}

    def run(
        self,
        command: str | Sequence[str | Path],
        *,
        cwd: str | Path = ".",
        env: Mapping[str, str] | None = None,
        path: Sequence[Path] = (),
        timeout: float = 600,
        input: bytes | None = None,
        merge: bool = True,
        trusted: bool = False,
    ) -> Completed:
        """Run a program, or a script as a workflow step would. `cwd` is under the root; `path` goes before PATH.

        A `trusted` command is one that the user named, and on their own machine it may write wherever they can.
        """
        arguments = ["bash", "-e", "-o", "pipefail", "-c", command] if isinstance(command, str) else command
        variables = {**self.environment(), "CI": "true", "NO_COLOR": "1", **(env or {})}
        variables["PATH"] = os.pathsep.join([*map(str, path), variables.get("PATH", os.defpath)])
        start = partial(process.run, cwd=inside(self.root, cwd), timeout=timeout, input=input, merge=merge)
        return self._start(start, arguments, variables, trusted)

    def environment(self) -> dict[str, str]:
        return passed_on((*FOR_REGISTRIES, *_FOR_TOOLS))

    def before_installing(self, language: str) -> None:
        """Called before a command that may change the packages of a language, or of any if none is named."""

    def _start(
        self, start: Starter, arguments: Sequence[str | Path], env: Mapping[str, str], trusted: bool
    ) -> Completed:
        return start(arguments, env=env)


@contextmanager
def local_shell(root: Path) -> Iterator[Shell]:
    with process.temporary_folder() as temp:
        yield Shell(root, temp)
