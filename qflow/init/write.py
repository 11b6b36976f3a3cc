"""`qflow init`: the example workflows and a config file, fitted to a repository."""

import json
import os
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from qflow.init.survey import Survey, survey
from qflow.report.console import count
from qflow.settings import CONFIG_PATH
from qflow.workspace.files import inside, write_atomically

_SCHEMA_URL = "https://raw.githubusercontent.com/org/qflow-action/v1/qflow/schemas/config.schema.json"
_EXAMPLES = "https://github.com/org/qflow-action/tree/v1/workflows-examples"
_NOTHING_FOUND = (
    "Found no workflow that lints, builds or tests pull requests, no test suite and no test plan.\n"
    f"Nothing was written. Name your suites or plans in {CONFIG_PATH} and run this again, or copy a workflow from\n"
    f"{_EXAMPLES}"
)


def initialise(root: Path) -> str:
    """Write the files that are missing, and say what was done."""
    found = survey(root)
    modes = list(_modes(found))
    if not modes:
        return _NOTHING_FOUND
    lines = []
    for mode, reason, examples in modes:
        lines.append(f"{mode}: {reason}")
        if re.search(rf"mode: *['\"]?{mode}", found.existing, re.IGNORECASE):
            lines.append("  a workflow already runs it")
        else:
            lines += [_create(root, f".github/workflows/{name}", _workflow(name, found)) for name in examples]
    if not re.search(r"stage: *['\"]?fork", found.existing):
        examples = ["auto-fix-ci-forks.yml"] * bool(found.ci_workflows and not found.commands) + ["forks.yml"]
        lines.append("forks: suggestions on their pull requests; delete these if you take none")
        lines += [_create(root, f".github/workflows/{name}", _workflow(name, found)) for name in examples]
    lines += ["config:", _create(root, CONFIG_PATH, _config(found))]
    if found.commands:
        lines.append(
            f"\nCheck `auto-fix-ci.commands` in {CONFIG_PATH}, and set up your toolchain in the `prepare` job."
        )
    if found.suites:
        lines.append(f"\nFor the weekday audit, which needs your site's address, copy\n{_EXAMPLES}/suite-audit.yml")
    return "\n".join([*lines, "\nCommit these to the default branch: GitHub takes most triggers only from there."])


def _modes(found: Survey) -> Iterator[tuple[str, str, list[str]]]:
    if found.ci_workflows:
        examples = ["auto-fix-ci-two-jobs.yml"] if found.commands else ["auto-fix-ci.yml", "auto-fix-ci-commands.yml"]
        yield "auto-fix-ci", f"repairs {', '.join(found.ci_workflows)}", examples
    if found.plans:
        yield "classify-comments", f"found {count(len(found.plans), 'test plan')}", ["classify-comments.yml"]
    if found.suites:
        examples = ["review-suite.yml", "review-suite-dispatch.yml"]
        yield "review-suite", f"found {count(len(found.suites), 'suite')}", examples


def _workflow(example: str, found: Survey) -> str:
    text = files("qflow.init").joinpath("workflows", example).read_text(encoding="utf-8")
    # GitHub reads these names as patterns.
    names = [re.sub(r"[*?+\[\]!]", r"\\\g<0>", name) for name in found.ci_workflows]
    return text.replace("workflows: [CI]", f"workflows: {json.dumps(names, ensure_ascii=False)}")


def _config(found: Survey) -> str:
    lines = [f"# yaml-language-server: $schema={_SCHEMA_URL}", "# Every key is optional.", "version: 1"]
    if found.commands:
        lines += ["", "auto-fix-ci:", "  commands:"]
        lines += [f"    {kind}: {command}" for kind, command in found.commands.items()]
    if found.plans:
        lines += ["", "classify-comments:", "  bots: [] # review bots whose edits are applied without approval"]
    if found.suites:
        lines += ["", "review-suite:", "  rules: {} # a rule's code, then `off` or another severity"]
    return "\n".join(lines) + "\n"


def _create(root: Path, path: str, text: str) -> str:
    if os.path.lexists(root / path):
        return f"  kept  {path}, which exists"
    write_atomically(inside(root, path), text.encode())
    return f"  wrote {path}"
