"""What no patch may do, whichever fixer wrote it and whoever approves it."""

import re

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.evidence.same_program import same_program
from qflow.ci.fixers.patch import Patch

PROTECTED = (".github/workflows/", ".github/actions/", ".github/qflow.yml", ".github/qflow.yaml")
SILENCERS = re.compile(
    rb"eslint-disable|@ts-(?:ignore|nocheck|expect-error)|(?:biome|prettier|istanbul|c8|v8)[- ]ignore|oxlint-disable"
    rb"|noqa|type: *ignore|(?:pyright|ty|mypy|pyrefly): *(?:ignore|basic|disable)|pylint: *disable|fmt: *(?:off|skip)"
    rb"|isort: *(?:skip|off)|no cover|nolint|#!?\[allow|no_type_check|SkipTest|expectedFailure"
    rb"|\.(?:skip\w*|only|todo|fails|failing|xfail|importorskip)\b|\b(?:xit|xtest|xdescribe|fdescribe)\(",
    re.I,
)


def objection(patch: Patch, project: RepoFiles) -> str:
    for path in sorted(patch.paths):
        content = patch.files.get(path, b"")
        if path.startswith(PROTECTED) and (patch.modes or not same_program(path, project.read(path), content)):
            return f"it would change what {path} means, and qflow never does that to workflows or its own config"
        if (project.root / path).resolve() != project.root / path:
            return f"{path} is a symbolic link"
        if not patch.dependencies and len(SILENCERS.findall(content)) > len(SILENCERS.findall(project.read(path))):
            return "it would silence a check or skip a test"
    return ""
