from pathlib import Path

from qflow.workspace.shell import local_shell
from qflow.workspace.snapshots import open_snapshots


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
            snapshots.restore(start)
    assert tree(tmp_path) == before


def test_snapshots_run_nothing_from_a_nested_repository(tmp_path):
    plant = "git init -q d; cd d; git -c user.name=t -c user.email=t@t commit -q --allow-empty -m x"
    with local_shell(tmp_path) as shell, open_snapshots(shell) as snapshots:
        assert shell.run(f"{plant}; git config core.fsmonitor 'touch {tmp_path}/ran'").ok
        assert snapshots.changed(snapshots.take()) == []
    assert not Path(tmp_path, "ran").exists()
