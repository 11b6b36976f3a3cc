"""What a run was asked to do. Both fronts build this, and every mode reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qflow.llm.usage import ModelUsage
from qflow.workspace.files import RESULTS_FOLDER, without_links, write_atomically

MODE_PACKAGES = {"auto-fix-ci": "qflow.ci", "classify-comments": "qflow.comments", "review-suite": "qflow.suites"}
FAIL_ON = ("blocker", "critical", "high", "medium", "informational", "never")
CONFIG_PATH = ".github/qflow.yml"


@dataclass(frozen=True)
class Settings:
    mode: str
    root: Path
    config_path: str = CONFIG_PATH
    #: The mode's section of the config file, already validated.
    config: Mapping[str, Any] = field(default_factory=dict)
    scope: tuple[str, ...] = ()
    fix: bool = False
    #: Nobody is there to answer a question. Always true in the action.
    ci: bool = False
    details: bool = False
    verify: bool = False
    triangulate: bool = False
    dry_run: bool = False
    suggest: bool = True
    fail_on: str = "high"
    pr_number: int | None = None
    run_id: int | None = None
    stage: str | None = None
    approve: bool = False
    approved: list[str] | None = None
    docs: str | None = None
    source: str | None = None
    file: Path | None = None
    log: Path | None = None
    github_token: str = field(default="", repr=False)
    model: str | None = None
    model_url: str | None = None
    model_api_key: str | None = field(default=None, repr=False)
    #: Tokens that one run may spend on a model.
    model_budget: int = 200_000
    model_effort: str | None = None
    #: Shared by every copy of these settings.
    model_usage: ModelUsage = field(default_factory=ModelUsage, compare=False, repr=False)
    #: Where results go when `root` is a scratch checkout.
    workspace: Path | None = None

    def save(self, name: str, content: bytes) -> str:
        """Write a result, such as a screenshot, where later steps can read it. Returns its path from the workspace."""
        for file, data in ((".gitignore", b"*\n"), (name, content)):
            write_atomically(without_links(self.workspace or self.root, f"{RESULTS_FOLDER}/{file}"), data)
        return f"{RESULTS_FOLDER}/{name}"
