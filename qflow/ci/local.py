"""`qflow auto-fix-ci`: repairs the working tree from a saved log."""

import codecs
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from qflow.ci.analysis import Analysis, CiOutcome
from qflow.ci.config import Config
from qflow.ci.failure import Failure
from qflow.ci.logs import read_log
from qflow.ci.logs.conflicts import with_conflicts_named
from qflow.ci.repair.result import RepairRequest
from qflow.ci.repairing import run_repair
from qflow.ci.report import sections
from qflow.ci.report.result import CiResult
from qflow.errors import QflowError
from qflow.settings import Settings
from qflow.workspace.files import MEGABYTE
from qflow.workspace.git import Git

_WHERE_FROM = "save a failed job's log as text, for example with `gh run view RUN --log-failed > ci.log`"


def run(settings: Settings) -> CiResult:
    assert settings.log
    files = _tracked_files(settings.root)
    failure = _real_failure(read_log(_chunks(settings.log)), settings.root, files)
    analysis = Analysis(failure, files)
    if not failure.steps:
        analysis = replace(analysis, notes=("The log shows no failed step, and no error of a tool that qflow knows.",))
    elif failure.flaky:
        analysis = replace(analysis, notes=("Nothing was changed. Run the job again.",))
    elif settings.dry_run:
        analysis = replace(analysis, notes=("This is a dry run: no fix was tried.",))
    else:
        analysis = _repair(analysis, failure.without_flakes(), settings)
    blocks = [sections.TITLE, sections.verdict(analysis), *sections.body(analysis)]
    return CiResult(analysis, blocks, failed=analysis.outcome not in (CiOutcome.FIXED, CiOutcome.NOTHING_TO_DO))


def _real_failure(failure: Failure, root: Path, files: frozenset[str]) -> Failure:
    """What the log alone cannot tell: which steps may fail, and which files hold conflict markers."""
    if len(failure.steps) > 1:
        from qflow.ci.commands.failed_steps import without_tolerated
        from qflow.ci.commands.repo_files import RepoFiles
        from qflow.ci.commands.workflow import WORKFLOW

        failure = without_tolerated(failure, map(RepoFiles(root, files).yaml, filter(WORKFLOW.fullmatch, files)))
    return with_conflicts_named(failure, root)


def _repair(analysis: Analysis, failure: Failure, settings: Settings) -> Analysis:
    request = RepairRequest(settings.root, failure, Config.read(settings.config).repair, approved=settings.approve)
    repair = run_repair(request, None, settings)
    notes = ("To accept the fixes that need approval, run again with `--approve`.",) if repair.offers else ()
    return replace(analysis, repair=repair, notes=notes)


def _chunks(path: Path) -> Iterator[bytes]:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            first = file.read(MEGABYTE)
            chunks = chain([first], iter(partial(file.read, MEGABYTE), b""))
            if not first.strip():
                raise QflowError(f"{path} is empty", _WHERE_FROM)
            if first.startswith((b"PK\x03\x04", b"\x1f\x8b")):
                raise QflowError(f"{path} is an archive", "unpack it, and give the failed job's log")
            # Windows PowerShell's `>` writes UTF-16.
            wide = first.startswith(codecs.BOM_UTF16_LE)
            yield from map(str.encode, codecs.iterdecode(chunks, "utf-16", "replace")) if wide else chunks
    except OSError as error:
        raise QflowError(f"cannot read {path}: {error.strerror}", _WHERE_FROM) from error


def _tracked_files(root: Path) -> frozenset[str]:
    """Outside a git repository there are none, and paths stay as they were logged."""
    return frozenset(Git(root).attempt("ls-files", "-z").stdout.decode(errors="replace").split("\0"))
