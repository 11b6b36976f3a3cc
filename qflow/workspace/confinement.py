"""Has the kernel confine commands' writes to a few folders: by Landlock on Linux, and by Seatbelt on macOS."""

import ctypes
import os
import struct
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from qflow.workspace import process
from qflow.workspace.process import Spawn

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/shm")

# From linux/landlock.h and linux/prctl.h. The calls have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_SET_NO_NEW_PRIVS = 38
_WRITE_FILE, _TRUNCATE = 1 << 1, 1 << 14
# Bits 4 to 13: remove, make and move each kind of entry.
_CHANGE_FOLDER = (1 << 14) - (1 << 4)
_SCOPE_SIGNAL = 1 << 1
# The first versions that let files move between folders, and that cover truncation and signals.
_WITH_MOVES, _WITH_TRUNCATE, _WITH_SIGNALS = 2, 3, 6


def confine(writable: Sequence[Path]) -> Spawn | None:
    """What starts commands that can write nowhere else. None if this system cannot do that."""
    return {"linux": _landlock, "darwin": _seatbelt}.get(sys.platform, lambda _: None)(writable)


def _landlock(writable: Sequence[Path]) -> Spawn | None:
    """Landlock binds one thread and its children, so a thread of its own starts the commands."""
    starter = ThreadPoolExecutor(1)
    try:
        starter.submit(_restrict_this_thread, [*writable, *map(Path, _DEVICES)]).result()
    except OSError:
        return None
    spawn: Spawn = subprocess.Popen
    return lambda command, **options: starter.submit(spawn, command, **options).result()


def _restrict_this_thread(writable: Sequence[Path]) -> None:
    version = _call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION)
    if version < _WITH_MOVES:
        raise OSError("this version of Landlock would break installers")
    on_files = _WRITE_FILE | (_TRUNCATE if version >= _WITH_TRUNCATE else 0)
    handled = struct.pack("=3Q", on_files | _CHANGE_FOLDER, 0, _SCOPE_SIGNAL if version >= _WITH_SIGNALS else 0)
    rules = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for path in filter(Path.exists, writable):
        opened = os.open(path, os.O_PATH)
        allowed = on_files | (_CHANGE_FOLDER if path.is_dir() else 0)
        _call("syscall", _ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", allowed, opened), 0)
        os.close(opened)
    _call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, rules, 0)
    os.close(rules)


def _call(function: str, *arguments: int | bytes) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = ctypes.CDLL(None, use_errno=True)[function](*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), function)
    return result


def _seatbelt(writable: Sequence[Path]) -> Spawn | None:
    folders = {f"FOLDER{number}": path.resolve() for number, path in enumerate(writable)}
    allowed = "".join(f'(subpath (param "{name}"))' for name in folders)
    profile = f'(version 1)(allow default)(deny file-write*)(allow file-write* (subpath "/dev"){allowed})'
    prefix = ["/usr/bin/sandbox-exec", "-p", profile, *(f"-D{name}={path}" for name, path in folders.items())]

    def spawn(command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen([*prefix, "/usr/bin/env", *command], **options)

    # It refuses to start inside another sandbox.
    return spawn if process.run(["touch", writable[0]], spawn=spawn).ok else None
