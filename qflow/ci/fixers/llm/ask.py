"""After approval, asks a language model for a patch, and again with the reason when one is turned down."""

import posixpath
from collections import Counter
from dataclasses import replace
from typing import Any

from qflow.ci.commands.plan import CiCommand
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.failure import ErrorType
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.llm import limits
from qflow.ci.fixers.patch import Patch
from qflow.llm.gateway import Gateway, ModelTask, record
from qflow.text.splices import Splice

TRIES_PER_CHECK = 3
MOST_ERRORS = 20
TEXT = {"type": "string"}
TASK = ModelTask(
    "A check of a software project fails. Cure the errors with the smallest change to the files that you are shown. "
    "Fix the cause in the code. Never edit a test's assertions, skip a test, suppress a warning, weaken a type, or "
    "treat a test's values specially. `rejected` says why earlier attempts were turned down. If you cannot tell "
    "what the author meant, give no edits.",
    {
        "summary": {**TEXT, "description": "What the change does, as one short imperative sentence."},
        "edits": {
            "type": "array",
            "items": record(
                {
                    "file": TEXT,
                    "old": {**TEXT, "description": "Text to replace, copied exactly. It must occur once in the file."},
                    "new": TEXT,
                }
            ),
        },
    },
    tokens=3000,
)


class LlmFixer:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._tries: Counter[CiCommand] = Counter()

    def __call__(self, failing: FailingCheck) -> None:
        errors = tuple(error for error in failing.errors if error.type is not ErrorType.LINT)[:MOST_ERRORS]
        shown = limits.related_files(failing.project, errors, failing.output)
        places = ", ".join(sorted({error.file or "" for error in errors}))
        risk = f"parts of the repository would be sent to {self._gateway.name}, which would write the fix"
        patch = Patch(f"model {places}", f"Ask a language model to fix {places}", errors, risk=risk)
        while shown and self._tries[failing.check] < TRIES_PER_CHECK:
            patch = replace(patch, model_try=self._tries.total() + 1)
            if not failing.sink.wants(patch):
                self._tries[failing.check] = TRIES_PER_CHECK
                return
            self._tries[failing.check] += 1
            answer = self._gateway.ask(TASK, _question(failing, patch, shown))
            if not answer or not answer["edits"]:
                self._tries[failing.check] = TRIES_PER_CHECK
            elif _hand_in(failing, patch, answer, shown):
                return


def _question(failing: FailingCheck, patch: Patch, shown: list[str]) -> dict[str, Any]:
    return {
        "command": failing.check.command,
        "errors": [{"place": e.place, "test": e.test, "message": e.message, "detail": e.detail} for e in patch.errors],
        "files": {path: failing.project.text(path).replace("\r\n", "\n") for path in shown},
        "rejected": [
            {"change": fix.diff or fix.description, "reason": fix.reason}
            for fix in failing.sink.held
            if not set(fix.errors).isdisjoint(patch.errors)
        ],
        "try": patch.model_try,
    }


def _hand_in(failing: FailingCheck, patch: Patch, answer: dict[str, Any], shown: list[str]) -> bool:
    patch = replace(patch, description=" ".join(answer["summary"].split())[:200] or patch.description)
    files: dict[str, bytes] = {}
    for edit in answer["edits"]:
        path = posixpath.normpath(edit["file"])
        if path not in shown:
            return failing.sink.refuse(patch, f"it edits {path}, which is not a source file related to the failure")
        content = _edited(failing.project, files, path, edit)
        if content is None:
            return failing.sink.refuse(patch, f"the text to replace does not occur exactly once in {path}")
        files[path] = content
    patch = patch.with_files(files)
    reason = limits.objection(failing.project, files)
    return failing.sink.refuse(patch, reason) if reason else failing.sink.take(patch)


def _edited(project: RepoFiles, files: dict[str, bytes], path: str, edit: dict[str, str]) -> bytes | None:
    content = files.get(path, project.read(path))
    old, new = (edit[side].encode(errors="replace") for side in ("old", "new"))
    old = old.replace(b"\n", b"\r\n") if b"\r\n" in content else old
    if not old or content.count(old) != 1:
        return None
    return apply(content, [Splice(content.index(old), content.index(old) + len(old), new.decode())])
