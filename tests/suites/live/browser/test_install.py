"""What the container does to get a browser, with stand-ins for its package managers."""

import sys

import pytest

from qflow.errors import QflowError
from qflow.suites.live.browser import install


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """Each stand-in logs its arguments and the action's token, if it was given that."""
    for name in ("apt-get", "dpkg-deb", "ldconfig", "uv", "chromium"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "{name} $* $INPUT_TOKEN" >> {tmp_path}/log\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("INPUT_TOKEN", "our-own-token")
    monkeypatch.delenv("QFLOW_BROWSER", raising=False)
    monkeypatch.setattr(install, "in_container", lambda: True)
    monkeypatch.setattr(install, "_HOME", tmp_path / "home")
    monkeypatch.setattr(install.importlib.util, "find_spec", lambda _: None)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return tmp_path


def test_both_are_installed_without_the_token_and_the_browser_drops_root(tools):
    launcher = install.prepare_browser("")
    log = (tools / "log").read_text()
    assert "--require-hashes" in log and "install --no-install-recommends chromium-headless-shell" in log
    assert "our-own-token" not in log
    assert launcher == str(tools / "home/chromium")
    assert f"--no-new-privs {tools}/chromium" in (tools / "home/chromium").read_text()


def test_graphics_drivers_are_not_unpacked(tools):
    (tools / "apt-get").write_text(
        """#!/bin/sh
case "$*" in
*--simulate*) echo "Inst libllvm19 (19.1)"; echo "Inst libnss3 (3.1)"; echo "Conf libnss3 (3.1)" ;;
*download*) for word; do case $word in lib*) : >"$word.deb" ;; esac; done ;;
esac
"""
    )
    install.prepare_browser("")
    [unpacked] = [line for line in (tools / "log").read_text().splitlines() if line.startswith("dpkg-deb")]
    assert "libnss3.deb" in unpacked


def test_a_mirror_that_cannot_be_reached_is_named_as_the_cause(tools):
    (tools / "apt-get").write_text("#!/bin/sh\necho Could not resolve the mirror\nexit 100\n")
    with pytest.raises(QflowError, match="cannot install Chromium: Could not resolve"):
        install.prepare_browser("")


def test_a_browser_that_is_named_must_exist(tools):
    with pytest.raises(QflowError, match="/no/chrome is not an executable"):
        install.prepare_browser("/no/chrome")
