import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from qflow.cli import main
from qflow.validation import validate
from tests.ci.hosted.conftest import BASE, COMPARED, COMPARED_LOG, UNUSED, UNUSED_LOG
from tests.ci.runner_log import job_log, step
from tests.needs import require

NODE_MODULES = Path(__file__).parents[1] / "tools/node_modules"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    root = tmp_path / "app"

    def run(log, *options, files=None):
        for name, text in (BASE | (files or {})).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        subprocess.run("git init -q && git add .", shell=True, cwd=root, check=True)
        (tmp_path / "ci.log").write_bytes(log)
        status = main(["auto-fix-ci", "--root", str(root), "--log", str(tmp_path / "ci.log"), *options])
        return status, "".join(filter(None, capsys.readouterr()[: 1 if status < 2 else 2]))

    run.root = root
    return run


def test_the_working_tree_is_repaired(run):
    status, printed = run(UNUSED_LOG, "--format", "json", files={"cart.py": UNUSED})
    result = json.loads(printed)
    validate(result, "auto-fix-ci.result.schema.json")
    assert (status, result["outcome"], [error["fixed"] for error in result["errors"]]) == (0, "fixed", [True])
    assert "import os" not in (run.root / "cart.py").read_text()


def test_prettier_repairs_its_own_complaint(run, monkeypatch):
    require(shutil.which("node") and NODE_MODULES.is_dir(), "Node and the tools in tests/tools")
    monkeypatch.setenv("PATH", f"{NODE_MODULES / '.bin'}{os.pathsep}{os.environ['PATH']}")
    workflow = BASE[".github/workflows/ci.yml"].replace("ruff check .", "prettier --check src")
    log = job_log(step("prettier --check src", "Checking formatting...\n[warn] src/a.js"))
    assert run(log, files={".github/workflows/ci.yml": workflow, "src/a.js": "go( 1 )"})[0] == 0
    assert (run.root / "src/a.js").read_text() == "go(1);\n"


def test_an_unsafe_fix_waits_for_the_flag(run):
    status, printed = run(COMPARED_LOG, files={"cart.py": COMPARED})
    assert status == 1 and "--approve" in printed and (run.root / "cart.py").read_text() == COMPARED
    assert run(COMPARED_LOG, "--approve", files={"cart.py": COMPARED})[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_dry_run_only_reads(run, encoding):
    status, printed = run(UNUSED_LOG.decode("utf-8-sig").encode(encoding), "--dry-run", files={"cart.py": UNUSED})
    assert status == 1 and "lint-error[ruff F401]: `os` imported but unused\n  --> cart.py:1" in printed
    assert (run.root / "cart.py").read_text() == UNUSED


def test_a_green_log_has_nothing_to_do(run):
    status, said = run(job_log(step("ruff check .", "All checks passed!", 0)))
    assert status == 0 and "no failed step" in said and said.endswith("No failure found.\n")


@pytest.mark.parametrize(("log", "cause"), [(b"", "is empty"), (b"PK\x03\x04zip", "is an archive")])
def test_what_is_not_a_log_is_refused(run, log, cause):
    status, printed = run(log)
    assert status == 2 and cause in printed


OUTAGE_LOG = job_log(step("npm ci", "npm error code ECONNRESET\nnpm error network aborted"))
REPORTS = {
    "fixed": (UNUSED_LOG, UNUSED, ()),
    "needs-approval": (COMPARED_LOG, COMPARED, ()),
    "dry-run": (UNUSED_LOG, UNUSED, ("--dry-run",)),
    "flaky": (OUTAGE_LOG, UNUSED, ()),
}


@pytest.mark.parametrize(("form", "suffix"), [("text", "txt"), ("markdown", "md")])
@pytest.mark.parametrize("name", REPORTS)
def test_whole_reports(run, snapshot, name, form, suffix):
    log, source, options = REPORTS[name]
    _, printed = run(log, "--format", form, *options, files={"cart.py": source})
    snapshot(f"{name}.{suffix}", printed)


def test_a_named_step_that_may_fail_is_no_failure(run):
    allowed = "      - {name: Types, run: 'mypy ${{ env.WHAT }}', continue-on-error: true}\n"
    log = job_log(step("mypy .", "cart.py:1: error: No  [misc]"), step("ruff check .", "cart.py:1:8: F401 unused"))
    files = {".github/workflows/ci.yml": BASE[".github/workflows/ci.yml"] + allowed}
    _, printed = run(log, "--dry-run", "--format", "json", files=files)
    assert [error["type"] for error in json.loads(printed)["errors"]] == ["lint-error"]
