"""Reading and writing files without leaving the repository, and without leaving half a file."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path

from qflow.errors import QflowError

MEGABYTE = 1024 * 1024
RESULTS_FOLDER = "qflow-results"
_INSTALLED = frozenset({"node_modules", "venv", "site-packages", "__pycache__"})


class OutsideRepository(QflowError):
    pass


def inside(root: Path, path: str | Path) -> Path:
    """The real location of `path`, symbolic links followed. It must be under `root` and not part of `.git`."""
    base = Path(os.path.realpath(root))
    if "\0" not in str(path):
        real = Path(os.path.realpath(base / path))
        if real.is_relative_to(base) and ".git" not in (part.lower() for part in real.relative_to(base).parts):
            return real
    raise OutsideRepository(f"{path} leads outside the repository's files", "use a path under the repository's root")


def without_links(root: Path, path: str) -> Path:
    """A place of qflow's own under `root`. A link on the way, which a pull request may have planted, is removed."""
    for part in (*reversed(Path(path).parents[:-1]), Path(path)):
        if (root / part).is_symlink():
            (root / part).unlink()
    return inside(root, path)


def find(root: Path, path: str | Path) -> Path | None:
    """The regular file that a foreign path names under `root`, if there is one."""
    try:
        real = inside(root, path)
        return real if real.is_file() else None
    except (OutsideRepository, OSError):
        return None


def walk(root: Path, skipped: Collection[str] = ()) -> Iterator[Path]:
    """A project's own files, in order. It enters no folder that is hidden, installed or (in lower case) `skipped`."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(
            name for name in folders if not (name.startswith(".") or name in _INSTALLED or name.lower() in skipped)
        )
        yield from (Path(folder, name) for name in sorted(names))


def read_bytes(path: Path, limit: int, name: str | None = None) -> bytes:
    """The content of a file of at most `limit` bytes. Errors call it `name`."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise QflowError(
            f"cannot read {name or path}: {error.strerror}", "check the path and its permissions"
        ) from error
    check_size(len(content), limit, name or str(path))
    return content


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise QflowError(f"{name} is larger than the limit of {limit / MEGABYTE:g} MB", "split it, or leave it out")


def write_atomically(path: Path, content: bytes) -> None:
    """Replace or create a file in one step. It keeps its mode and owner; a new one takes its folder's owner."""
    try:
        make_directory(path.parent)
        # A folder of its own lets the file be created with the usual permissions.
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".qflow-") as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(content)
            existing = path.exists() and not path.is_symlink()
            if existing:
                shutil.copymode(path, draft)
            copy_owner(path if existing else path.parent, draft)
            draft.replace(path)
    except OSError as error:
        raise QflowError(
            f"cannot write {path}: {error.strerror}", "check its permissions and the free space"
        ) from error


def set_executable(path: Path, executable: bool) -> None:
    mode = path.stat().st_mode
    if bool(mode & 0o100) != executable:
        path.chmod(mode | 0o111 if executable else mode & ~0o111)


def make_directory(path: Path) -> None:
    """Create a folder and its parents, each owned as the one above it."""
    if not path.is_dir():
        make_directory(path.parent)
        path.mkdir(exist_ok=True)
        copy_owner(path.parent, path)


def copy_owner(model: Path, path: Path) -> None:
    """The container runs as root, and a file that root owns would break the runner's next checkout."""
    if is_root():
        owner = model.stat()
        os.lchown(path, owner.st_uid, owner.st_gid)


def give_tree(path: Path, user: int, group: int) -> None:
    os.lchown(path, user, group)
    for folder, folders, files in os.walk(path):
        for name in folders + files:
            os.lchown(Path(folder, name), user, group)


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0
