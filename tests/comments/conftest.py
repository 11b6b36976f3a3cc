import json

import pytest

from qflow import cli
from qflow.validation import validate
from tests.comments.samples import PATH, line_of, sample


class PlanFolder:
    """A repository with one plan, and the command line run on it."""

    def __init__(self, parent, capsys):
        self.root, self.file, self.capsys = parent / "repo", parent / "comments.json", capsys
        self.write(PATH, sample())

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def configure(self, **section):
        self.write(".github/qflow.yml", json.dumps({"classify-comments": section}))

    @property
    def plan(self):
        return (self.root / PATH).read_bytes().decode()

    def call(self, *flags):
        status = cli.main(["classify-comments", str(self.file), "--root", str(self.root), *flags])
        return status, *self.capsys.readouterr()

    def review(self, *comments):
        """Each comment is (text on its line, body), or a mapping of its fields."""
        fields = (
            each if isinstance(each, dict) else {"path": PATH, "line": line_of(each[0]), "body": each[1]}
            for each in comments
        )
        listed = [{"id": number, "author": "quinn", **each} for number, each in enumerate(fields, 1)]
        self.file.write_text(json.dumps({"comments": listed}))

    def run(self, *comments, flags=()):
        if comments:
            self.review(*comments)
        status, out, err = self.call("--format", "json", *flags)
        assert status == 0, err
        validate(json.loads(out), "classify-comments.result.schema.json")
        return json.loads(out)

    def fix(self, *comments, flags=()):
        return self.run(*comments, flags=["--fix", *flags])["comments"]


@pytest.fixture
def folder(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return PlanFolder(tmp_path, capsys)
