"""Finds Chromium and Playwright. The action's container has neither until a run needs them."""

import importlib.util
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from qflow.errors import QflowError
from qflow.report.console import clip, say
from qflow.workspace import process
from qflow.workspace.sandbox import in_container

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_APPLICATIONS = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_HOME = Path("/opt/qflow-browser")
_APT = ("apt-get", "--quiet", "--yes", "--option=Acquire::Retries=3", "--option=Acquire::Languages=none")
# Drivers for graphics cards are a quarter of the download, and the browser draws in software.
_NEVER_LOADED = ("libllvm", "libz3", "mesa-libgallium")
_NOBODY = 65534
# All that the browser may know of our environment.
_PASSED_ON = ("PATH", "HOME", "LANG", "TZ", "TMPDIR", "SYSTEMROOT", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


def prepare_browser(configured: str) -> str:
    """The executable to launch. Afterwards, Playwright can be imported."""
    wanted = configured or os.environ.get("QFLOW_BROWSER", "")
    if in_container():
        _install(chromium=not wanted and not shutil.which(_NAMES[0]))
    found = next(filter(None, map(shutil.which, [wanted] if wanted else [*_NAMES, *_APPLICATIONS])), None)
    if not found:
        cause = f"the browser {wanted} is not an executable file"
        raise QflowError(
            cause if wanted else "live checks need Chromium, and none is on PATH",
            "install it (`apt-get install chromium-headless-shell`, `brew install --cask google-chrome`), "
            "or set QFLOW_BROWSER or review-suite.live.browser to its path",
        )
    return _unprivileged(found) if in_container() else found


def browser_environment() -> dict[str, str | float | bool]:
    return {name: value for name, value in os.environ.items() if name.upper() in _PASSED_ON}


def _install(*, chromium: bool) -> None:
    """Both at once: one waits for the network while the other unpacks."""
    jobs = [_install_playwright] * (not importlib.util.find_spec("playwright")) + [_install_chromium] * chromium
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(job) for job in jobs]:
            job.result()


def _install_playwright() -> None:
    say("Installing Playwright")
    lock = str(Path(__file__).with_name("requirements.txt"))
    uv = ("uv", "pip", "install", "--no-config", "--no-cache", "--python", sys.executable, "--only-binary", ":all:")
    _run("Playwright", *uv, "--require-hashes", "--no-deps", "--target", str(_HOME), "--requirements", lock)
    sys.path.append(str(_HOME))
    importlib.invalidate_caches()


def _install_chromium() -> None:
    """The container is thrown away, so packages are only unpacked, side by side. That halves the time."""
    say("Installing Chromium")
    run = partial(_run, "Chromium")
    run(*_APT, "update")
    steps = run(*_APT, "--simulate", "install", "--no-install-recommends", _NAMES[0], "fonts-dejavu-core")
    names = [line.split()[1] for line in steps.splitlines() if line.startswith("Inst ")]
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        run(*_APT, "download", *(name for name in names if not name.startswith(_NEVER_LOADED)), cwd=folder)
        list(pool.map(lambda package: run("dpkg-deb", "--extract", str(package), "/"), sorted(Path(folder).iterdir())))
    run("ldconfig")


def _run(what: str, *command: str, cwd: str = "/") -> str:
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("INPUT_", "ACTIONS_"))}
    done = process.run(command, cwd=Path(cwd), env=environment, merge=True)
    if not done.ok:
        cause = clip(" ".join(done.output.strip().splitlines()[-2:]), 300)
        raise QflowError(f"cannot install {what}: {cause}", "let the runner reach its package mirrors, then run again")
    return done.output


def _unprivileged(executable: str) -> str:
    """A launcher that drops root first, since root could read the token from our own process."""
    launcher = _HOME / "chromium"
    _HOME.mkdir(exist_ok=True)
    become = f"setpriv --reuid={_NOBODY} --regid={_NOBODY} --clear-groups --no-new-privs"
    launcher.write_text(
        f"#!/bin/sh\nHOME=$({become} mktemp -d)\nexport HOME\n"
        f'exec {become} {shlex.quote(executable)} "$@" --user-data-dir="$HOME"\n'
    )
    launcher.chmod(0o755)
    return str(launcher)
