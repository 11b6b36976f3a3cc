"""A copy of a developer's working tree, in which commands can do no harm to it."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from qflow.report.console import say
from qflow.workspace import process
from qflow.workspace.confinement import confine
from qflow.workspace.files import MEGABYTE
from qflow.workspace.git import Git
from qflow.workspace.home import LEADING_HOME, ThrowAwayHome
from qflow.workspace.installed import Borrowed, relocated
from qflow.workspace.process import Completed
from qflow.workspace.shell import Shell, Starter

_INSTALLED = ("node_modules", ".venv", "venv")
# They hold secrets, or the address of the folder that they are in.
_LEFT_OUT = (".env", "__pycache__", ".tox", ".nox")
# Of what git ignores, only small things are copied: generated code, compiled modules, caches.
_MOST_FILES, _MOST_BYTES = 2000, 50 * MEGABYTE
_ENVIRONMENT_OF = {"poetry.lock": ("poetry", "env", "info", "--path"), "Pipfile": ("pipenv", "--venv")}
_DENIED = ("Permission denied", "Operation not permitted", "EACCES", "EPERM")


class ScratchShell(Shell):
    """Runs commands in the copy, with the packages that the developer has installed."""

    def __init__(self, original: Path, repository: Path | None, folder: Path) -> None:
        top = repository or original
        self._top, self._copy = top, folder / "copy" / top.name
        super().__init__(self._copy / original.relative_to(top), folder / "temp")
        self.original = original
        self._borrowed: list[Borrowed] = []
        home = ThrowAwayHome(self.temp)
        self._variables, self.for_installing = home.variables, home.for_installing
        self._has_explained = False
        self._machine_python: str | None = None
        self.root.mkdir(parents=True)
        self._copy_files(bool(repository))
        self.objects = self._copy / ".git/objects"
        self._borrow_python()
        self._confined = confine([folder, *home.caches, *self._shared_temporary_folders()])
        if not self._confined:
            # Nothing would stop a write through a link.
            self.before_installing("")

    def environment(self) -> dict[str, str]:
        given = {name: value for name, value in super().environment().items() if name.upper() not in LEADING_HOME}
        return given | self._variables

    def before_installing(self, language: str) -> None:
        for borrowed in self._borrowed:
            # Node's installers take a link for a package that is not installed. Python's leave it be.
            if not self._confined or (borrowed.language == "node" and language != "python"):
                borrowed.make_private()
        if language != "node" and self._machine_python:
            # Nothing is installed into the machine's own Python, but its packages stay in sight.
            home = self.temp / "venv"
            python, self._machine_python = self._machine_python, None
            self.run([python, "-m", "venv", "--system-site-packages", home])
            self._activate(home)

    def _start(
        self, start: Starter, arguments: Sequence[str | Path], env: Mapping[str, str], trusted: bool
    ) -> Completed:
        spawn = subprocess.Popen if trusted or not self._confined else self._confined
        done = start(arguments, env=env, spawn=spawn)
        # It was stopped from changing a package, as `prisma generate` and an upgrade do.
        denials = "\n".join(line for line in done.output.split("\n") if any(sign in line for sign in _DENIED))
        if lent := next((each for each in self._borrowed if denials and each.is_named_in(denials)), None):
            lent.make_private()
            return self._start(start, arguments, env, trusted)
        if denials and not done.ok and spawn is self._confined and not self._has_explained:
            self._has_explained = True
            say("Only commands that the config names under `commands` may write outside qflow's copy")
        # A traceback names the developer's own environment, as the copy will be gone.
        for each in (each for each in self._borrowed if not each.target.is_relative_to(self._copy)):
            done = replace(done, stdout=done.stdout.replace(os.fsencode(each.target), os.fsencode(each.source)))
        return done

    def _shared_temporary_folders(self) -> list[Path]:
        """Tests often name `/tmp`, so it can be written to, unless the developer's own files are in it."""
        own = [self._top, Path.home().resolve(), *(each.source for each in self._borrowed)]
        usual, fixed = Path(tempfile.gettempdir()).resolve(), Path("/tmp").resolve()
        shared = [folder for folder in (usual, fixed) if not any(path.is_relative_to(folder) for path in own)]
        if usual not in shared:
            (self.temp / "tmp").mkdir()
            self._variables["TMPDIR"] = str(self.temp / "tmp")
        return shared

    def _activate(self, home: Path) -> None:
        path = os.pathsep.join([str(home / "bin"), self.environment().get("PATH", "")])
        self._variables |= {"VIRTUAL_ENV": str(home), "PATH": path}

    def _copy_files(self, has_history: bool) -> None:
        own = Git(self._copy, isolated=True)
        if has_history:
            source = Git(self._top)
            own.run("clone", "--quiet", "--mirror", "--shared", "--template=", str(self._top), ".git")
            own.run("config", "--remove-section", "remote.origin")
            own.run("config", "core.bare", "false")
        else:
            own.run("init", "--quiet", "--template=")
            source = Git(self._top, self._copy / ".git")
        others = ("ls-files", "-z", "--others", "--exclude-standard", *(f"--exclude={name}" for name in _INSTALLED))
        names = source.paths(*others, "--cached")
        files = [name for name in names if not name.endswith("/") and self._copy_entry(name)]
        own.run("update-index", "--add", "--remove", "-z", "--stdin", input=b"\0".join(map(os.fsencode, files)))
        # A name that ends in a slash is another repository, which this one does not track.
        ignored = source.paths(*others, "--ignored", "--directory") + [name for name in names if name.endswith("/")]
        for name in ignored:
            self._copy_ignored(name)
        # Set-up scripts link their hooks into it.
        (self._copy / ".git/hooks").mkdir(exist_ok=True)
        (self._copy / ".git/info").mkdir(exist_ok=True)
        (self._copy / ".git/info/exclude").write_bytes(b"".join(b"/%s\n" % os.fsencode(n.rstrip("/")) for n in ignored))

    def _copy_entry(self, name: str) -> bool:
        """True if it is a file or a link."""
        source, target = self._top / name, self._copy / name
        target.parent.mkdir(parents=True, exist_ok=True)
        # A tracked file may be deleted, and any file may be unreadable or go while it is copied.
        with suppress(OSError):
            if source.is_symlink():
                target.symlink_to(relocated(source.readlink(), self._top, self._copy))
            elif source.is_dir():
                shutil.copytree(source, target, True, shutil.ignore_patterns(".git"), dirs_exist_ok=True)
                return False
            else:
                shutil.copy2(source, target)
            return True
        return False

    def _copy_ignored(self, name: str) -> None:
        source, target = self._top / name, self._copy / name
        if os.path.lexists(target):
            return
        if source.is_dir() and (source.name == "node_modules" or (source / "pyvenv.cfg").is_file()):
            self._borrowed.append(Borrowed(source, target, self._top, self._copy))
        elif not source.name.startswith(_LEFT_OUT) and _is_small(source):
            self._copy_entry(name)

    def _borrow_python(self) -> None:
        """An editable install, or a search path, would lead back to the developer's own files."""
        env = super().environment()
        python = shutil.which("python3", path=env.get("PATH"))
        asked = (command for name, command in _ENVIRONMENT_OF.items() if (self.original / name).exists())
        homes = [process.run(command, cwd=self.original, env=env).stdout.decode().strip() for command in asked]
        homes += [str(Path(python).parents[1])] if python else []
        search = env.get("PYTHONPATH", "").split(os.pathsep)
        if home := next((Path(each) for each in homes if each and Path(each, "pyvenv.cfg").is_file()), None):
            borrowed = next((each for each in self._borrowed if each.source == home.resolve()), None)
            if not borrowed:
                self._borrowed.append(borrowed := Borrowed(home, self.temp / "venv", self._top, self._copy))
            self._activate(borrowed.target)
        elif python and not any(each.language == "python" for each in self._borrowed):
            self._machine_python = python
            listing = process.run([python, "-c", "import sys; print(*sys.path, sep='\\n')"], cwd=self.temp, env=env)
            search += [path for path in listing.stdout.decode().splitlines() if Path(path).is_relative_to(self._top)]
        if any(search):
            moved = (relocated(Path(path), self._top, self._copy) for path in search if path)
            self._variables["PYTHONPATH"] = os.pathsep.join(map(str, moved))


def _is_small(path: Path) -> bool:
    found = list(islice(path.rglob("*"), _MOST_FILES + 1)) if path.is_dir() else [path]
    return len(found) <= _MOST_FILES and sum(each.stat().st_size for each in found if each.is_file()) <= _MOST_BYTES


@contextmanager
def scratch_shell(root: Path) -> Iterator[ScratchShell]:
    """Copies the whole repository, as tools look for settings and packages above the root."""
    root = root.resolve()
    git = Git(root)
    tracked = git.attempt("ls-files").stdout
    top = Path(git.text("rev-parse", "--show-toplevel")) if tracked else None
    with process.temporary_folder() as folder:
        yield ScratchShell(root, top, folder)
