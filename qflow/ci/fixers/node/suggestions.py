"""ESLint's suggestions: fixes that `--fix` leaves out because they may change what the code does."""

import codecs
import json
import os
from dataclasses import replace
from itertools import pairwise
from typing import Any

from qflow.ci.commands.plan import ToolCall
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.node.syntax import parse
from qflow.ci.fixers.node.unused import RULES as UNUSED
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice

_AS_JSON = {"eslint": "--format=json", "xo": "--reporter=json"}
_OUTPUT_OPTIONS = ("-f", "--format", "--reporter", "-o", "--output-file")
_RISK = "ESLint only suggests this, as it may change what the code does"
# Before one of these, a needless backslash in a string was probably meant for a regular expression.
_SPECIAL = b".$^*+?()[]{}|"


def offer(failing: FailingCheck) -> None:
    open_errors = {
        (path, error.line, error.code): error
        for path, errors in failing.by_file().items()
        for error in errors
        if error.tool in _AS_JSON and error.code and not UNUSED.search(error.code)
    }
    calls = [call for call in failing.check.calls if call.tool in _AS_JSON] if open_errors else []
    for report in (report for call in calls for report in _reports(failing, call)):
        path = os.path.relpath(report["filePath"], failing.tree.root)
        draft = FileDraft(failing, path) if report["messages"] and path in failing.project.paths else None
        for message in report["messages"]:
            if draft and (error := open_errors.get((path, message.get("line"), message["ruleId"]))):
                draft.choose(_candidates(draft, error, message.get("suggestions", [])))


def _reports(failing: FailingCheck, call: ToolCall) -> list[dict[str, Any]]:
    kept = (
        arg
        for before, arg in pairwise(("", *call.args))
        if before not in _OUTPUT_OPTIONS and arg.partition("=")[0] not in (*_OUTPUT_OPTIONS, "--fix", "--cache")
    )
    script = replace(call, args=(*kept, _AS_JSON[call.tool])).script
    done = failing.environment.run(script, call.directory, dict(failing.check.env), input=b"")
    # Plug-ins and package managers print their notices to the same stream.
    report = next((line for line in done.stdout.splitlines() if line.startswith(b'[{"filePath"')), b"[]")
    try:
        return list(json.loads(report))
    except ValueError:
        return []


def _candidates(draft: FileDraft, error: Error, suggestions: list[dict[str, Any]]) -> list[tuple[Patch, list[Splice]]]:
    candidates = []
    for suggestion in suggestions:
        start, end = (_offset(draft.content, units) for units in suggestion["fix"]["range"])
        edit = Splice(start, end, suggestion["fix"]["text"])
        line = draft.content.splitlines()[(error.line or 1) - 1]
        subject = f"suggestion {draft.path} {error.code} {line.strip()!r} {error.column} {suggestion['desc']}"
        patch = Patch(subject, f"{suggestion['desc'].rstrip('.')} ({draft.path})", (error,), risk=_RISK)
        escaped = draft.content[end : end + 1]
        is_needless = error.code == "no-useless-escape" and suggestion.get("messageId") == "removeEscape"
        if is_needless and (_is_in_pattern(draft, start) or not (escaped.isalnum() or escaped in _SPECIAL)):
            return [(replace(patch, risk="", claim=EvidenceKind.SAME_PROGRAM), [edit])]
        candidates.append((patch, [edit]))
    return candidates


def _is_in_pattern(draft: FileDraft, offset: int) -> bool:
    node = parse(draft.path, draft.content).descendant_for_byte_range(offset, offset + 1)
    return node is not None and node.type == "regex_pattern"


def _offset(content: bytes, units: int) -> int:
    """ESLint counts UTF-16 units, after any byte order mark."""
    before = content.decode("utf-8-sig", "replace").encode("utf-16-le")[: 2 * units].decode("utf-16-le", "replace")
    return len(before.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"))
