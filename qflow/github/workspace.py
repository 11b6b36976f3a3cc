"""Whether the files in the job's workspace are its own. A self-hosted runner keeps those of earlier jobs."""

import os
from pathlib import Path

from qflow.workspace.files import RESULTS_FOLDER
from qflow.workspace.git import Git


def commit_in(root: Path) -> str | None:
    done = Git(root).attempt("rev-parse", "HEAD") if (root / ".git").exists() else None
    return done.stdout.decode().strip() if done and done.ok else None


def is_filled_by_this_job(root: Path, sha: str) -> bool:
    if os.environ.get("RUNNER_ENVIRONMENT") == "github-hosted":
        return any(entry.name != RESULTS_FOLDER for entry in root.iterdir())
    # The runner empties this folder for each job, and adds files to it for each step.
    steps = Path(os.environ["GITHUB_OUTPUT"]).parent.iterdir() if os.environ.get("GITHUB_OUTPUT") else ()
    started = min((file.stat().st_mtime for file in steps), default=0)
    head = root / ".git/HEAD"
    return head.is_file() and head.stat().st_mtime >= started and commit_in(root) == sha
