"""A local run loses none of a developer's work, however it ends."""

import os
import signal
import subprocess

import pytest

from tests.ci.broken import PROGRAMS, write

RUFF = "ruff check --no-cache --select F app.py"
COMMITTED = {"app.py": "NAME = 1\n", "notes.txt": "old\n", "gone.txt": "", ".gitignore": ".env\n", ".env.example": ""}
OWN = {"app.py": "import os\nNAME = 2\n", "notes.txt": "new\n", "draft.txt": "draft\n", ".env": "KEY=mine\n"}


def dirty(broken, test):
    broken.make({**COMMITTED, "test.sh": test}, RUFF, "cp .env.example .env\nsh test.sh")
    write(broken.root, OWN)
    broken.shell(f"git add notes.txt; rm gone.txt; {RUFF} --output-format concise > ../ci.log")
    command = [PROGRAMS / "qflow", "auto-fix-ci", "--log", "../ci.log"]
    return subprocess.Popen(command, cwd=broken.root, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def test_uncommitted_work_stays_and_what_was_saved_meanwhile_is_kept(broken, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with dirty(broken, "echo saved | tee notes.txt later.txt\npython -m doctest app.py\n") as run:
        said = run.communicate()[1]
    assert run.returncode == 0 and {name: broken.read(name) for name in OWN} == OWN | {"app.py": "NAME = 2\n"}
    assert broken.shell("git status --short").stdout == " M app.py\n D gone.txt\nM  notes.txt\n?? draft.txt\n"
    (copies,) = tmp_path.glob("qflow-undone-*")
    assert str(copies) in said
    assert {path.name: path.read_text() for path in copies.iterdir()} == {
        "notes.txt": "saved\n",
        "later.txt": "saved\n",
    }


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_takes_its_unverified_fix_back(broken, tmp_path, stop):
    os.mkfifo(tmp_path / "started")
    with dirty(broken, "echo > ../started\nsleep 20\n") as run:
        (tmp_path / "started").read_text()
        assert broken.read("app.py") == "NAME = 2\n"
        run.send_signal(stop)
    assert run.returncode == 130 and {name: broken.read(name) for name in OWN} == OWN
