"""The command line's front."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from qflow import arguments, config, secrets
from qflow.errors import QflowError
from qflow.memory import collect_rarely
from qflow.report.console import say, show
from qflow.report.result import Result, render
from qflow.settings import CONFIG_PATH, MODE_PACKAGES, Settings

_INTERRUPTED, _CLOSED_PIPE = 130, 141
# A command that is part of a mode reads that mode's config.
_PARTS_OF_MODES = {"review-plan": ("classify-comments", "qflow.comments.plan_review")}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    secrets.register_environment(os.environ)
    try:
        return _dispatch(arguments.parse(argv))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _CLOSED_PIPE
    except Exception as error:
        from qflow.report.failure import describe

        status, cause, help = describe(error)
        say(f"error: {cause}\nhelp: {help}")
        return status


def _dispatch(options: dict[str, Any]) -> int:
    command = options.pop("command")
    if command == "action":
        return int(import_module("qflow.action").main())
    if command == "explain":
        show(import_module("qflow.explain").explain(options["rule"]))
    elif command == "init":
        show(import_module("qflow.init.write").initialise(_root(options["root"])))
    elif command == "benchmark-model":
        show(import_module("qflow.comments.benchmark").run(_settings("classify-comments", options)))
    else:
        collect_rarely()
        format = options.pop("format")
        mode, package = _PARTS_OF_MODES.get(command) or (command, MODE_PACKAGES[command])
        settings = config.from_disk(_settings(mode, options))
        result: Result = import_module(f"{package}.local").run(settings)
        print(render(result, format), flush=True)
        if settings.model:
            say(settings.model_usage.describe(settings.model))
        if settings.model_usage.error:
            raise settings.model_usage.error
        return int(result.failed)
    return 0


def _settings(mode: str, options: dict[str, Any]) -> Settings:
    key = os.environ.get("QFLOW_MODEL_API_KEY") or None
    secrets.register(key)
    derived = {
        "root": _root(options.get("root")),
        "scope": tuple(options.get("scope", ())),
        "verify": options.get("verify", False) or options.get("triangulate", False),
    }
    return Settings(mode=mode, model_api_key=key, **(options | derived))


def _root(path: Path | None) -> Path:
    if path is None:
        return _root_around(Path.cwd())
    if not path.is_dir():
        raise QflowError(f"--root {path} is not a folder", "name the repository's top folder")
    return path.resolve()


def _root_around(here: Path) -> Path:
    """A repository with qflow's config is one project. In any other, a subfolder may be a project of its own."""
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    if top == here or (top / CONFIG_PATH).exists():
        return top
    say(f"note: only this folder is read; for the whole repository, add `--root {os.path.relpath(top)}`")
    return here
