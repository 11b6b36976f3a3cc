"""Adds to a module mock the export that the code under test has begun to use."""

import re

from tree_sitter import Node

from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.node import resolve
from qflow.ci.fixers.node.syntax import SUFFIXES, exports, field, first_argument, parse, text, walk
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_test
from qflow.text.splices import Splice

MISSING = re.compile(r'No "([\w$]+)" export is defined on the|(?<![\w$])([\w$]+)\)? is not a (?:function|constructor)')
RISK = "it changes a test's mock"


def complete(failing: FailingCheck) -> None:
    for name, cause in failing.faults(MISSING):
        tests = (path for path in sorted(failing.project.paths) if is_test(path) and path.endswith(SUFFIXES))
        for path in (path for path in tests if path.rpartition("/")[2] in failing.output):
            draft = FileDraft(failing, path)
            for call in walk(parse(path, draft.content), "call_expression"):
                runner, _, method = text(field(call, "function")).partition(".")
                if runner in ("vi", "jest") and method == "mock" and (factory := _lacking(failing, path, call, name)):
                    module = text(first_argument(call))[1:-1]
                    description = f"Add `{name}` to the mock of `{module}` in {path}"
                    patch = Patch(
                        f"mock {path} {module} {name}", description, cause.errors, risk=RISK, symptom=cause.symptom
                    )
                    draft.offer(patch, [_insertion(draft.content, factory, f"{name}: {runner}.fn()")])


def _lacking(failing: FailingCheck, path: str, call: Node, name: str) -> Node | None:
    """The object that the mock's factory returns, if the real module exports the name and the object does not."""
    target = resolve.target_of(failing.project, path, text(first_argument(call))[1:-1])
    real = resolve.existing(failing.project, target[0]) if target else None
    factory = next(walk(call, "object"), None)
    if not real or not factory or name not in (exports(parse(real, failing.project.read(real))) or ()):
        return None
    return None if any(text(field(member, "key") or member) == name for member in factory.named_children) else factory


def _insertion(content: bytes, factory: Node, member: str) -> Splice:
    if not factory.named_children:
        return Splice(factory.start_byte, factory.end_byte, f"{{ {member} }}")
    first = factory.named_children[0]
    gap = content[factory.start_byte + 1 : first.start_byte].decode() or " "
    return Splice(first.start_byte, first.start_byte, f"{member},{gap}")
