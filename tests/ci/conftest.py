import os
import subprocess
import sys
import tempfile

import pytest

from tests.ci.broken import PROGRAMS, Broken


@pytest.fixture(scope="session")
def bytecode(tmp_path_factory):
    """uv installs no bytecode and a repair writes none, so each run of a Python tool would compile it anew."""
    folder = tmp_path_factory.mktemp("bytecode")
    warm_up = "import flake8.main.cli, isort.main, pytest, unittest; pytest.main(['--co', '-p', 'no:cacheprovider'])"
    env = {"PYTHONPYCACHEPREFIX": str(folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run([sys.executable, "-c", warm_up], cwd=folder, env=env, capture_output=True, check=True)
    return folder


@pytest.fixture
def broken(tmp_path, monkeypatch, bytecode):
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(bytecode))
    monkeypatch.setenv("PATH", f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}")
    # The plug-ins of our own test run would only slow the repaired project's.
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return Broken(tmp_path / "app")


@pytest.fixture
def marks(tmp_path, monkeypatch):
    """A folder in which a command can show that it ran. Outside the copy, it can write only to a tool's cache."""
    monkeypatch.setenv("GOCACHE", str(tmp_path / "marks"))
    (tmp_path / "marks").mkdir()
    return tmp_path / "marks"
