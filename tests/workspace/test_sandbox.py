"""What holds outside the image too. The container's tests run commands in the sandbox."""

import os

import pytest

from qflow.errors import QflowError
from qflow.workspace.sandbox import Sandbox, sandbox, scratch_folder


def test_commands_get_the_registrys_address_and_nothing_of_the_runner(tmp_path, monkeypatch):
    given = {"PIP_INDEX_URL": "https://index.example.test", "INPUT_GITHUB-TOKEN": "t", "NPM_CONFIG__AUTH": "t"}
    monkeypatch.setattr(os, "environ", given | {"HOME": "/github/home"})
    seen = Sandbox(tmp_path, tmp_path / "own").environment()
    assert set(seen) == {"PIP_INDEX_URL", "HOME", "TMPDIR", "USER"} and seen["HOME"] == str(tmp_path / "own")


def test_a_container_that_is_not_root_refuses_to_run_code(tmp_path, monkeypatch):
    monkeypatch.setenv("QFLOW_CONTAINER", "1")
    monkeypatch.setattr(os, "geteuid", lambda: 1001)
    assert scratch_folder() is None
    with pytest.raises(QflowError, match="does not run as root"), sandbox(tmp_path):
        pytest.fail("the code would run")
