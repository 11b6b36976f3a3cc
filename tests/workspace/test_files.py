import pytest

from qflow.workspace import files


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
