"""Only the checks that can give or refute evidence run, and none for long."""

import shutil

from qflow.ci.analysis import Analysis
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.repair import checks
from qflow.ci.repair.result import CheckStatus
from qflow.ci.report.wording import headline
from tests.ci.broken import workflow
from tests.ci.fixers.package_registry import npm_registry
from tests.needs import require

RUFF = "ruff check --no-cache --select F ."
FORMAT = "ruff format --no-cache --check ."
UNITTEST = "python -m unittest -q"


def test_a_change_of_layout_runs_no_other_jobs_tests(broken, marks):
    files = {"a.py": "A  = 1\n", "test_a.py": f'open("{marks}/ran", "w")\n'}
    result = broken.make({**files, ".github/workflows/tests.yml": workflow(UNITTEST)}, FORMAT).repair()
    assert result.green and result.fixes[0].evidence is EvidenceKind.SAME_PROGRAM
    assert result.checks[-1].status is CheckStatus.UNAVAILABLE and not (marks / "ran").exists()


def test_a_change_of_layout_is_not_called_whole_when_it_uncovers_a_failing_test(broken):
    result = broken.make({"a.py": "A  = 1\n", "test_a.py": "assert 0\n"}, FORMAT, UNITTEST).repair()
    assert result.files and result.remaining and not result.green


def test_a_later_step_that_is_cut_short_is_named_in_the_verdict(broken, monkeypatch):
    monkeypatch.setattr(checks, "_LEAST_OTHER", 0)
    files = {"a.py": "A  = 1\n", "test_a.py": "import time\n\ntime.sleep(600)\n"}
    result = broken.make(files, FORMAT, UNITTEST).repair()
    said = headline(Analysis(broken.logged, repair=result))
    assert said == "Fixed 1 lint error; 1 later step of the job went unchecked and may still fail"


def test_a_slow_fixer_is_given_only_the_files_with_errors(broken, capsys):
    files = {"src/a b.js": "a( )\n", "src/b.js": "b();\n"}
    assert broken.node(files, "prettier --tab-width 3 --check src").repair().green
    assert "Running prettier --tab-width 3 --write './src/a b.js'" in capsys.readouterr().err


def test_a_test_that_hangs_costs_only_its_own_limit(broken, monkeypatch):
    monkeypatch.setattr(checks, "_TO_REFUTE", 1)
    files = {"a.py": "import os\n", "test_a.py": "import time\n\ntime.sleep(600)\n"}
    result = broken.make(files, RUFF, UNITTEST).repair()
    assert result.green and result.checks[-1].reason == "it did not finish within 1 s"


def test_a_doubtful_import_does_not_hold_back_the_files_other_fixes(broken):
    source = "import heif_codec\nimport os\n\nNAME = f'a'\n"
    result = broken.make({"a.py": source}, RUFF).repair()
    assert result.files == {"a.py": b"import heif_codec\n\nNAME = 'a'\n"}
    assert [fix.files["a.py"].lstrip() for fix in result.offers] == [b"NAME = 'a'\n"]


def test_a_step_is_fixed_only_if_all_of_it_passes(broken):
    files = {"a.py": "import os\n", "check.sh": f"set -e\n{RUFF}\nhouse-rules a.py\n"}
    result = broken.make(files, "sh check.sh").repair()
    assert result.files and not result.green and not result.confirmed


def test_the_repositorys_own_fix_task_is_judged_by_what_it_changes(broken):
    require(shutil.which("make"), "make")
    files = {
        "Makefile": f"check:\n\t{FORMAT}\n\tpython tidy.py --check\nstyle:\n\truff format .\n\tpython tidy.py\n",
        "tidy.py": """
            import pathlib
            import sys

            file = pathlib.Path("a.py")
            tidy = file.read_text().replace("TODO ", "TODO: ")
            if "--check" in sys.argv:
                sys.exit(tidy != file.read_text())
            file.write_text(tidy)
        """,
        "a.py": "A = 1  # TODO more\n",
    }
    result = broken.make(files, "make check").repair()
    assert result.green and result.files == {"a.py": b"A = 1  # TODO: more\n"}


def test_a_manager_that_cannot_be_had_costs_only_its_own_check(broken, monkeypatch):
    require(shutil.which("npm"), "npm")
    with npm_registry({}) as (address, _):
        monkeypatch.setenv("npm_config_registry", address)
        files = {"a.py": "import os\n", "package.json": {"packageManager": "pnpm@1.0.0"}}
        result = broken.make(files, RUFF, "pnpm exec pyright").repair(install=True)
    assert result.green and "cannot set up pnpm@1.0.0" in result.checks[-1].reason
