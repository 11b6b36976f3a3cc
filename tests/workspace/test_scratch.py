import subprocess
import sys

import pytest

from qflow.workspace.scratch import scratch_shell
from tests.ci.broken import write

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
        shell.before_installing("python")
        assert shell.run("rm $VIRTUAL_ENV/lib/*/site-packages/lathe/*").ok
    assert (packages / "lathe/__init__.py").exists()


def test_a_linked_work_tree_with_a_repository_inside_it(tmp_path):
    project(tmp_path / "main", {"a.txt": "one"}, "git worktree add -q --detach ../side; git init -q ../side/inner")
    with scratch_shell(tmp_path / "side") as shell:
        assert shell.run("git status --short; git log --format=%s; cat a.txt").output == "start\none"
