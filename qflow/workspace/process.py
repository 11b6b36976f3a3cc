"""Child processes with limits on time and output."""

import os
import signal
import subprocess
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread, Timer
from typing import IO

from qflow.workspace.files import MEGABYTE

OUTPUT_LIMIT = 16 * MEGABYTE
NOT_FOUND = 127
# A daemon that left the process group may hold a pipe open for ever.
_DRAIN_SECONDS = 2

Spawn = Callable[..., subprocess.Popen[bytes]]


@dataclass(frozen=True)
class Completed:
    returncode: int
    stdout: bytes
    stderr: bytes = b""
    timed_out: bool = False
    truncated: bool = False

    @property
    def ok(self) -> bool:
        return self.returncode == 0 and not self.timed_out

    @property
    def output(self) -> str:
        return (self.stdout + self.stderr).decode(errors="replace")


def run(
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float = 600,
    input: bytes | None = None,
    merge: bool = False,
    limit: int = OUTPUT_LIMIT,
    spawn: Spawn = subprocess.Popen,
) -> Completed:
    """Run a command, and end all that it started. Past `limit` bytes, a stream keeps its start and its end.

    `merge` sends standard error to standard output, in the order written.
    """
    try:
        child = spawn(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL if input is None else subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if merge else subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        return Completed(NOT_FOUND, b"", f"{error.filename or command[0]}: {error.strerror}".encode())
    try:
        stdout, stderr = _Capture(child.stdout, limit), _Capture(child.stderr, limit)
        if child.stdin and input is not None:
            Thread(target=_feed, args=(child.stdin, input), daemon=True).start()
        timed_out = _wait(child, timeout)
    finally:
        _kill(child)
    output, errors = stdout.content(), stderr.content()
    return Completed(child.returncode, output, errors, timed_out, stdout.truncated or stderr.truncated)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """It is removed even if qflow is killed, by a process that waits for its input to close."""
    folder = Path(tempfile.mkdtemp(prefix="qflow-")).resolve()
    # Go, for one, makes folders that cannot be written to.
    remove = ["sh", "-c", 'read -r _; rm -rf "$0" || { chmod -R u+rwx "$0"; rm -rf "$0"; }', str(folder)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(remove, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env={}, start_new_session=True):
        yield folder


def _wait(child: subprocess.Popen[bytes], timeout: float) -> bool:
    expired = Event()

    def expire() -> None:
        expired.set()
        _kill(child)

    # Popen's own time-out polls, which delays every short command.
    timer = Timer(max(timeout, 0), expire)
    try:
        timer.start()
        child.wait()
    finally:
        timer.cancel()
    return expired.is_set()


def _kill(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if hasattr(os, "killpg"):
            os.killpg(child.pid, signal.SIGKILL)
        else:
            child.kill()


def _feed(pipe: IO[bytes], content: bytes) -> None:
    with suppress(OSError), pipe:
        pipe.write(content)


class _Capture:
    def __init__(self, pipe: IO[bytes] | None, limit: int) -> None:
        self.truncated = False
        self._head = bytearray()
        self._tail: deque[bytes] = deque()
        self._reader = Thread(target=self._read, args=(pipe, limit // 2), daemon=True)
        self._reader.start()

    def content(self) -> bytes:
        self._reader.join(_DRAIN_SECONDS)
        gap = b"\n[output left out]\n" if self.truncated else b""
        return bytes(self._head) + gap + b"".join(self._tail.copy())

    def _read(self, pipe: IO[bytes] | None, half: int) -> None:
        if pipe is None:
            return
        held = 0
        with pipe:
            while chunk := os.read(pipe.fileno(), min(half, 65_536)):
                if len(self._head) < half:
                    self._head += chunk
                    continue
                self._tail.append(chunk)
                held += len(chunk)
                while held > half:
                    held -= len(self._tail.popleft())
                    self.truncated = True
