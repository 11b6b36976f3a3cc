import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from qflow.workspace import scratch
from qflow.workspace.confinement import confine
from qflow.workspace.scratch import scratch_shell
from tests.ci.broken import write
from tests.ci.fixers.package_registry import wheel
from tests.needs import require

COMMIT = "git init -q; git add -A; git -c user.name=t -c user.email=t@example.test commit -qm start; git tag v1"


def project(root, files, script=""):
    write(root, {".gitignore": "node_modules\n.venv\n*.gen\nbig/\n", **files})
    subprocess.run(["bash", "-ec", f"{COMMIT}\n{script}"], cwd=root, check=True)
    return root


def test_the_copy_has_the_history_the_uncommitted_work_and_small_generated_files(tmp_path):
    files = {"api/a.txt": "", "top.txt": "", "api/b.gen": "", **{f"big/{number}": "" for number in range(2001)}}
    root = project(tmp_path, files, "echo new > api/c.txt; ln -s $PWD/top.txt api/link")
    with scratch_shell(root / "api") as shell:
        seen = shell.run("echo changed > link; git describe --tags; git remote; ls; ls ..").output
    assert seen.split() == ["v1", "a.txt", "b.gen", "c.txt", "link", "api", "top.txt"]
    assert (root / "top.txt").read_text() == "" and not shell.root.exists()


def test_a_folder_that_is_no_repository_is_copied_too(tmp_path):
    write(tmp_path, {"a.txt": "one"})
    with scratch_shell(tmp_path) as shell:
        assert shell.run("git ls-files; cat a.txt").output == "a.txt\none"


def test_a_workspace_package_is_the_copys_own_and_installs_leave_the_developers_packages(tmp_path):
    files = {"lib/index.js": "own", "node_modules/left/index.js": "installed"}
    root = project(tmp_path, files, "mkdir node_modules/@app; ln -s ../../lib node_modules/@app/lib")
    with scratch_shell(root) as shell:
        seen = shell.run("echo patched > lib/index.js; cat node_modules/{@app/lib,left}/index.js").output
        shell.before_installing("node")
        assert shell.run("echo updated > node_modules/left/index.js").ok
    assert seen == "patched\ninstalled"
    assert [(root / name).read_text() for name in files] == list(files.values())


@pytest.mark.parametrize("home", ["app/.venv", "elsewhere"])
def test_an_editable_install_leads_to_the_copy(tmp_path, monkeypatch, home):
    root = project(tmp_path / "app", {"src/mill.py": "print('own')"})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / home], check=True)
    (packages,) = (tmp_path / home).glob("lib/*/site-packages")
    write(packages, {"mill.pth": f"{root}/src\n", "lathe/__init__.py": "print('installed')"})
    monkeypatch.setenv("PATH", str(tmp_path / home / "bin"), prepend=":")
    with scratch_shell(root) as shell:
        assert shell.run("echo 'print(1)' > src/mill.py; python -Bc 'import mill, lathe'").output == "1\ninstalled\n"
        assert shell.run("rm $VIRTUAL_ENV/lib/*/site-packages/lathe/*").ok
    assert (packages / "lathe/__init__.py").exists()


def test_a_linked_work_tree_with_a_repository_inside_it(tmp_path):
    project(tmp_path / "main", {"a.txt": "one"}, "git worktree add -q --detach ../side; git init -q ../side/inner")
    with scratch_shell(tmp_path / "side") as shell:
        assert shell.run("git status --short; git log --format=%s; cat a.txt").output == "start\none"


@pytest.fixture
def home(tmp_path, monkeypatch):
    npmrc = "registry=https://me:secret@keys.example.test/\n//keys.example.test/:_authToken=secret\n"
    write(tmp_path / "home", {"notes.txt": "mine", ".npmrc": npmrc, ".npm/entry": "", ".cargo/credentials.toml": "x"})
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CARGO_HOME", str(tmp_path / "home/.cargo"))
    monkeypatch.delenv("npm_config_cache", raising=False)
    return tmp_path / "home"


@pytest.fixture
def confining(tmp_path):
    require(confine([tmp_path]), "Landlock or Seatbelt")


def test_commands_have_a_home_of_their_own_and_only_installers_get_a_registrys_credentials(tmp_path, home):
    with scratch_shell(project(tmp_path / "app", {})) as shell:
        seen = shell.run("echo $CARGO_HOME; cat ~/.npmrc; echo changed > ~/notes.txt; touch $npm_config_cache/new")
        for_installer = shell.run("cat ~/.npmrc", env=shell.for_installing).output
    assert seen.output == "\nregistry=https://keys.example.test/\n" and for_installer == (home / ".npmrc").read_text()
    assert (home / "notes.txt").read_text() == "mine" and (home / ".npm/new").exists()


@pytest.mark.parametrize("script", ["echo x > {}", ": > {}", "rm {}", "mv {} .", "ln {} link && echo x > link"])
def test_no_program_writes_outside_the_copy(tmp_path, home, confining, script):
    root = project(tmp_path / "app", {"notes.txt": "mine"})
    with scratch_shell(root) as shell:
        for file in (home / "notes.txt", root / "notes.txt"):
            assert not shell.run(script.format(file)).ok and file.read_text() == "mine"
        assert shell.run('mkdir a b; touch a/c; mv a/c b; echo x > /dev/null; echo x > "$(mktemp)"').ok


def test_a_command_that_the_user_named_is_not_confined(tmp_path, home, confining, capsys):
    with scratch_shell(project(tmp_path / "app", {})) as shell:
        for trusted in (False, False, True):
            shell.run(f"echo changed > {home}/notes.txt", trusted=trusted)
    assert "".join(capsys.readouterr()).count("under `commands`") == 1
    assert (home / "notes.txt").read_text() == "changed\n"


@pytest.mark.parametrize("can_confine", [True, False])
def test_any_program_that_changes_a_package_changes_a_copy_of_it(tmp_path, monkeypatch, can_confine):
    files = {"node_modules/left/index.js": "installed", ".venv/lib/python3/site-packages/mill/a.py": "installed"}
    root = project(tmp_path, {**files, ".venv/pyvenv.cfg": ""})
    monkeypatch.setenv("PATH", str(root / ".venv/bin"), prepend=":")
    (root / ".venv/bin").mkdir()
    (root / ".venv/bin/python3").symlink_to(sys.executable)
    if not can_confine:
        monkeypatch.setattr(scratch, "confine", lambda _: None)
    with scratch_shell(root) as shell:
        done = shell.run(f"for file in {' '.join(files)}; do printf changed > $file || true; cat $file; done")
    assert done.output == "changedchanged" and [(root / name).read_text() for name in files] == list(files.values())


def test_the_copy_is_removed_when_qflow_is_killed(tmp_path):
    program = "with scratch_shell(Path()) as shell: print(shell.root, flush=True); os.kill(os.getpid(), 9)"
    imports = "import os; from pathlib import Path; from qflow.workspace.scratch import scratch_shell\n"
    killed = subprocess.run([sys.executable, "-c", imports + program], cwd=project(tmp_path, {}), capture_output=True)
    folder = Path(killed.stdout.decode().strip()).parents[1]
    for _ in range(200):
        time.sleep(0.05 * folder.exists())
    assert killed.returncode == -9 and folder.name.startswith("qflow-") and not folder.exists()


def test_a_system_that_cannot_confine_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin" if sys.platform == "linux" else "freebsd")
    assert confine([tmp_path]) is None


def test_the_machines_own_python_sees_the_copy_and_gets_no_packages(tmp_path, monkeypatch):
    root = project(tmp_path / "app", {"src/mill.py": "print('own')"})
    # It skips the slow start of pip, which the test does not need.
    write(tmp_path, {"bin/python3": f'#!/bin/sh\nexec {Path(sys.executable).resolve()} "$@" ${{3:+--without-pip}}\n'})
    (tmp_path / "bin/python3").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    monkeypatch.setenv("PYTHONPATH", str(root / "src"))
    with scratch_shell(root) as shell:
        shell.before_installing("python")
        seen = shell.run("echo 'print(1)' > src/mill.py; python3 -Bc 'import mill, sys; print(sys.prefix)'").output
        assert seen.split() == ["1", str(shell.temp / "venv")]


def test_a_package_is_upgraded_cleanly_in_the_copy_alone(tmp_path):
    uv = require(shutil.which("uv", path=Path(sys.executable).parent), "uv")
    for version in ("1.0", "2.0"):
        wheel(tmp_path / "wheels", "Mill", version, {"mill/__init__.py": version})
    install = f"{uv} pip install -q --no-cache --no-index -f {tmp_path}/wheels -p .venv mill=="
    root = project(tmp_path / "app", {}, f"{sys.executable} -m venv --without-pip .venv; {install}1.0")
    (packages,) = (each.relative_to(root) for each in root.glob(".venv/lib/*/site-packages"))
    with scratch_shell(root) as shell:
        seen = shell.run(f"{install}2.0; cd {packages}; ls -d *.dist-info; cat mill/__init__.py").output
    assert seen == "Mill-2.0.dist-info\n2.0" and (root / packages / "mill/__init__.py").read_text() == "1.0"
