import pytest

from qflow.errors import QflowError
from qflow.workspace import files
from tests.ci.broken import write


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


def test_a_planted_link_is_removed_rather_than_followed(tmp_path):
    root, outside = tmp_path / "root", tmp_path / "outside"
    write(tmp_path, {"root/a.txt": "", "outside/report.json": "theirs"})
    (root / "results").symlink_to(outside)
    assert files.find(root, "results/report.json") is None
    files.write_atomically(files.without_links(root, "results/report.json"), b"ours")
    assert files.find(root, "results/report.json").read_text() == "ours"
    assert (outside / "report.json").read_text() == "theirs"


def test_a_walk_leaves_out_what_is_hidden_installed_or_skipped(tmp_path):
    write(tmp_path, dict.fromkeys(["b", "a/c", ".git/d", "node_modules/e", "Build/f"], ""))
    assert [*files.walk(tmp_path, {"build"})] == [tmp_path / "b", tmp_path / "a/c"]


def test_a_file_that_cannot_be_read_or_written_is_named(tmp_path):
    write(tmp_path, {"big": "12345"})
    with pytest.raises(QflowError, match="the log is larger than"):
        files.read_bytes(tmp_path / "big", 4, "the log")
    with pytest.raises(QflowError, match=r"cannot read .*gone: No such file"):
        files.read_bytes(tmp_path / "gone", 4)
    with pytest.raises(QflowError, match=r"cannot write .*big/inner"):
        files.write_atomically(tmp_path / "big/inner", b"")
