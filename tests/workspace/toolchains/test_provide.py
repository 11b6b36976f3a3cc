import platform

import pytest

from qflow.errors import QflowError
from qflow.workspace import toolchains
from tests.ci.broken import write

# Stands in for conda-forge's client. Its channel has Python 3.9.7 only, and is down when asked for 3.8.
RATTLER = """
    from pathlib import Path
    from rattler.exceptions import SolverError
    class VirtualPackage:
        detect = list
    async def solve(channels, specs, virtual_packages):
        assert ">=3.8" not in specs[0], "the channel is down"
        if specs[0] != "python >=3.9.0,<3.10.0a0":
            raise SolverError
        return specs
    async def install(packages, prefix, execute_link_scripts, show_progress):
        Path(prefix).mkdir()
        Path(prefix, "installed").write_text(f"{packages[1:]}, scripts: {execute_link_scripts}")
"""


@pytest.fixture
def provide(tmp_path, monkeypatch):
    write(
        tmp_path / "installer/rattler", {"__init__.py": RATTLER, "exceptions.py": "class SolverError(Exception): ..."}
    )
    write(tmp_path, {"bin/python": f"#!/bin/sh\necho Python {platform.python_version()}\n"})
    (tmp_path / "bin/python").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    monkeypatch.setenv("QFLOW_CONTAINER", "1")
    monkeypatch.setattr(toolchains, "HOME", tmp_path)
    return toolchains.provide.__wrapped__


def test_nothing_is_installed_if_the_images_version_fits_or_outside_the_image(provide, monkeypatch):
    assert provide("python", ">=3.9") is None
    monkeypatch.delenv("QFLOW_CONTAINER")
    assert provide("python", "3.9") is None


def test_another_release_of_the_series_stands_in_for_one_that_is_not_to_be_had(provide):
    programs = provide("python", "3.9.1")
    toolchains.provide.cache_clear()
    assert programs.with_name("installed").read_text() == "['pip'], scripts: False"


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("pypy", "cannot tell which python"), ("3.4", "conda-forge has no python 3.4"), ("3.8", "the channel is down")],
)
def test_a_version_that_cannot_be_installed_is_an_error(provide, wanted, cause):
    with pytest.raises(QflowError, match=cause):
        provide("python", wanted)
