import subprocess
import sys

from tests.suites.builders import write

HEAVY = {"graphql", "markdown_it", "openpyxl", "qflow.suites.derive", "qflow.suites.live"}


def test_a_plain_review_loads_no_heavy_library(tmp_path):
    write(tmp_path, {"cases.csv": "ID,Title,Steps,Expected\nTC-1,Ring,Press the bell,The door opens\n"})
    command = [sys.executable, "-X", "importtime", "-m", "qflow", "review-suite", "--root", tmp_path]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "qflow.suites.cases" in loaded
    assert HEAVY & loaded == set()
