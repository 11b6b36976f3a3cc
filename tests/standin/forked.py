"""Runs the action in a fork of a process that has already imported it, for tests that start it very often."""

import multiprocessing
import os
import pkgutil
import signal
import sys
from importlib import import_module
from pathlib import Path

from coverage import Coverage

import qflow
from qflow import action
from qflow.ci.hosted import forks
from qflow.github import client
from qflow.workspace import checkout
from tests.standin.runner import TIME_LIMIT

for module in pkgutil.walk_packages(qflow.__path__, "qflow."):
    if not module.name.endswith("__main__"):
        import_module(module.name)

# Otherwise each fork would save all that these imports ran.
if measured := Coverage.current():
    measured.save()

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["pytest", __name__])


def run_process(step, inputs, env, python):
    """Takes the place of `Step.run_process`."""
    log = step.root / "log"
    own = {"PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}", "TMPDIR": str(step.root / "runner_temp")}
    process = CONTEXT.Process(target=_act, args=(own | step.environment(step.root, inputs) | env, log))
    step.kill = lambda: os.killpg(process.pid, signal.SIGKILL)
    process.start()
    process.join(TIME_LIMIT)
    if process.is_alive():
        step.kill()
    return process.exitcode, log.read_bytes()


def _act(environment, log):
    os.setsid()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(environment["GITHUB_WORKSPACE"])
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    for retrying in (client, checkout, forks):
        retrying._PAUSES = (0,) * len(retrying._PAUSES)
    sys.exit(action.main())
