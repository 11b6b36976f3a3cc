"""A local run loses none of a developer's work, however it ends."""

import os
import signal
import subprocess
from functools import partial

import pytest

from tests.ci.broken import PROGRAMS, write

RUFF = "ruff check --no-cache --select F app.py"
COMMITTED = {"app.py": "NAME = 1\n", "notes.txt": "old\n", "gone.txt": "", ".gitignore": ".env\n", ".env.example": ""}
OWN = {"app.py": "import os\nNAME = 2\n", "notes.txt": "new\n", "draft.txt": "draft\n", ".env": "KEY=mine\n"}
CONFIG = {".github/qflow.yml": "auto-fix-ci:\n  commands: {test: sh test.sh}\n"}


def dirty(broken, test):
    broken.make({**COMMITTED, **CONFIG, "test.sh": test}, RUFF)
    write(broken.root, OWN)
    broken.shell(f"git add notes.txt; rm gone.txt; {RUFF} --output-format concise > ../ci.log")
    command = [PROGRAMS / "qflow", "auto-fix-ci", "--log", "../ci.log"]
    env = os.environ | {"TMPDIR": str(broken.root.parent), "DEPLOY_TARGET": "live", "NODE_AUTH_TOKEN": "t"}
    # A shell's background job ignores Ctrl-C, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(
        command, cwd=broken.root, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, preexec_fn=heed
    )


def test_only_the_patch_reaches_the_working_tree_and_what_is_saved_meanwhile_stays(broken):
    test = f"cp .env.example .env; echo junk | tee notes.txt junk.txt; echo saved > {broken.root}/later.txt\n"
    with dirty(broken, test) as run:
        said = run.communicate()[0]
    assert run.returncode == 0 and "Running sh test.sh" in said
    assert {name: broken.read(name) for name in OWN} == OWN | {"app.py": "NAME = 2\n"}
    status = broken.shell("git status --short").stdout
    assert status == " M app.py\n D gone.txt\nM  notes.txt\n?? draft.txt\n?? later.txt\n"


def test_a_file_that_is_saved_meanwhile_is_not_patched(broken):
    with dirty(broken, f"echo 'print(os.sep)' >> {broken.root}/app.py\n") as run:
        said = run.communicate()[0]
    assert run.returncode == 1 and "app.py changed while qflow worked" in said
    assert broken.read("app.py") == OWN["app.py"] + "print(os.sep)\n"


def test_commands_get_no_secrets(broken, tmp_path):
    with dirty(broken, f"{{ env; ls -A; }} > {tmp_path}/seen\n") as run:
        run.communicate()
    seen = {line.partition("=")[0] for line in (tmp_path / "seen").read_text().splitlines()}
    assert {"HOME", "draft.txt"} <= seen and not seen & {"DEPLOY_TARGET", "NODE_AUTH_TOKEN", ".env"}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_the_files_as_they_were(broken, tmp_path, stop):
    os.mkfifo(tmp_path / "started")
    with dirty(broken, f"cat app.py > {tmp_path}/started\nsleep 3\n") as run:
        assert (tmp_path / "started").read_text() == "NAME = 2\n"
        run.send_signal(stop)
        run.communicate()
    assert run.returncode in (130, -signal.SIGKILL) and {name: broken.read(name) for name in OWN} == OWN


def test_the_installed_packages_stay_as_they_are(broken, tmp_path):
    step = f"{RUFF} && rm node_modules/pad/index.js && npm install -g --offline ./tool"
    tool = {"tool/package.json": '{"name": "tool", "version": "1.0.0"}'}
    broken.make({"app.py": "import os\n", **tool}, step)
    write(broken.root, {"node_modules/pad/index.js": "mine\n"})
    broken.shell(f"{RUFF} --output-format concise > ../ci.log")
    env = os.environ | {"npm_config_prefix": str(tmp_path / "machine")}
    command = [PROGRAMS / "qflow", "auto-fix-ci", "--log", "../ci.log"]
    run = subprocess.run(command, cwd=broken.root, env=env, capture_output=True, text=True, check=False)
    assert f"passed: {step}" in run.stdout
    assert broken.read("node_modules/pad/index.js") == "mine\n" and not (tmp_path / "machine").exists()
