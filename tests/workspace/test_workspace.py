import subprocess
import sys
from pathlib import Path

import pytest

from qflow.errors import QflowError
from qflow.workspace import files, process, yaml_files
from qflow.workspace.messages import compose, read_trailers
from qflow.workspace.shell import local_shell
from qflow.workspace.snapshots import open_snapshots


def test_a_command_that_overruns_is_ended_with_its_children():
    done = process.run(["sh", "-c", "sleep 600 & echo $!; wait"], timeout=0.5)
    assert done.timed_out
    assert not done.ok
    state = subprocess.run(["ps", "-o", "stat=", "-p", done.output.strip()], capture_output=True, text=True).stdout
    assert state.strip()[:1] in ("", "Z")


def test_long_output_keeps_its_start_and_its_end():
    done = process.run([sys.executable, "-c", "print('start', 'x' * 5_000_000, 'end')"], limit=200_000)
    assert done.truncated
    assert done.output.startswith("start")
    assert done.output.endswith("end\n")
    assert len(done.stdout) < 300_000


def test_a_missing_program_is_a_status():
    assert process.run(["no-such-program"]).returncode == process.NOT_FOUND


def test_the_repository_s_code_gets_none_of_our_variables(tmp_path, monkeypatch):
    for name in ("INPUT_GITHUB-TOKEN", "ACTIONS_RUNTIME_TOKEN", "GITHUB_TOKEN", "QFLOW_MODEL_API_KEY", "GITHUB_ENV"):
        monkeypatch.setenv(name, "ours")
    with local_shell(tmp_path) as shell:
        output = shell.run(["env"], env={"EXTRA": "given"}).output
    assert "=ours" not in output
    assert "EXTRA=given" in output


@pytest.mark.parametrize("path", ["../outside", "link", "/dev/null", ".git/config", "a/../.GIT/config", "nul\0"])
def test_a_path_cannot_leave_the_repository(tmp_path, path):
    root = tmp_path / "root"
    root.mkdir()
    (tmp_path / "outside").touch()
    (root / "link").symlink_to(tmp_path / "outside")
    with pytest.raises(files.OutsideRepository):
        files.inside(root, path)


def test_a_rewritten_file_keeps_its_mode(tmp_path):
    script = tmp_path / "run"
    script.touch(0o755)
    files.write_atomically(script, b"new")
    assert (script.read_bytes(), script.stat().st_mode & 0o777, [*tmp_path.iterdir()]) == (b"new", 0o755, [script])


def tree(root):
    return {
        path.relative_to(root): path.readlink() if path.is_symlink() else (path.read_bytes(), path.stat().st_mode)
        for path in root.rglob("*")
        if ".git" not in path.parts and not path.is_dir()
    }


def test_snapshots_undo_a_tool_byte_for_byte(tmp_path):
    setup = r"""git init -q; printf '* text eol=lf\n' > .gitattributes; echo '*.gen' > .gitignore; printf 'a\r\n' > crlf
        echo 1 > kept.gen; git add -f kept.gen; echo x > tool; chmod +x tool; echo gone > gone; ln -s crlf link"""
    damage = "echo b > crlf; echo 2 > kept.gen; chmod -x tool; rm gone link; mkdir -p gone/d; echo n > gone/d/new"
    with local_shell(tmp_path) as shell:
        assert shell.run(setup).ok
        before = tree(tmp_path)
        with open_snapshots(shell) as snapshots:
            start = snapshots.take()
            assert shell.run(damage).ok
            assert snapshots.changed(start) == ["crlf", "gone", "gone/d/new", "kept.gen", "link", "tool"]
            snapshots.restore(start, ["crlf"])
            assert "crlf" not in snapshots.changed(start)
            snapshots.restore(start)
    assert tree(tmp_path) == before


def test_snapshots_run_nothing_from_a_nested_repository(tmp_path):
    plant = "git init -q d; cd d; git -c user.name=t -c user.email=t@t commit -q --allow-empty -m x"
    with local_shell(tmp_path) as shell, open_snapshots(shell) as snapshots:
        assert shell.run(f"{plant}; git config core.fsmonitor 'touch {tmp_path}/ran'").ok
        assert snapshots.changed(snapshots.take()) == []
    assert not Path(tmp_path, "ran").exists()


def test_foreign_text_in_a_commit_message_does_nothing():
    message = compose("Fix [skip ci]", ["x\n\nQflow-Attempt: 9", "Fixes #12, thanks @team"], [("Qflow-Attempt", "1")])
    assert read_trailers(message) == [("Qflow-Attempt", "1")]
    assert [active for active in ("[skip ci]", "#12", "@team") if active in message] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12)), "aliases expand"),
        ("&a [*a]", "aliases expand"),
        ("[" * 150 + "]" * 150, "nest"),
        ("a:\n\tb: 1", "f.yml:2"),
        ("a: 2027-13-45", "impossible date"),
        (b"a: caf\xe9", "not UTF-8"),
    ],
    ids=["aliases", "cycle", "depth", "tab", "date", "encoding"],
)
def test_unusable_yaml_is_refused_with_its_cause(content, cause):
    with pytest.raises(QflowError, match=cause):
        yaml_files.load(content, "f.yml")
