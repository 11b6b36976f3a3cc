from textwrap import dedent

import pytest

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.evidence.assess import Assessor
from qflow.ci.evidence.kinds import Doubt, EvidenceKind
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.patch import Patch
from tests.ci.broken import write


@pytest.fixture
def assess(tmp_path):
    """The evidence for a linter's change to a file, or else what would settle the doubt."""

    def assess(path, old, new, others=None, earlier=(), claim=EvidenceKind.LINTER, rules=""):
        files = {path: old, **(others or {})}
        write(tmp_path, files)
        project = RepoFiles(tmp_path, frozenset(files))
        assessor = Assessor(project, project.read, lambda _: [{path: text.encode()}.get for text in earlier])
        errors = tuple(Error(ErrorType.LINT, "linter", "", path, code=rule) for rule in rules.split())
        finding = assessor.assess(Patch("", "", errors, {path: dedent(new).lstrip("\n").encode()}, claim=claim))
        return finding.remedy if isinstance(finding, Doubt) else finding

    return assess
