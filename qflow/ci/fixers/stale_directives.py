"""Removes `type: ignore` and `@ts-expect-error` where the type checker says that they hide nothing."""

import re

from qflow.ci.failure import Error
from qflow.ci.fixers.edits import FileDraft, remove_statement
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice

_STALE = re.compile(r"""Unused (?:"type: ignore(?:\[(?P<codes>.*?)\])?" comment$|'@ts-expect-error')""")
_DIRECTIVE = re.compile(
    rb"""[ \t]*(?: \#\ *type:\ *ignore(?:\[(?P<codes>[^\]]*)\])?
                 | //\ *@ts-expect-error.*
                 | (?P<jsx>\{)?/\*\ *@ts-expect-error.*?\*/(?(jsx)\}) )""",
    re.X,
)


def remove(failing: FailingCheck) -> None:
    for path, errors in failing.by_file().items():
        draft = FileDraft(failing, path)
        for error in errors:
            if (stale := _STALE.search(error.message)) and (edit := _edit(draft.content, error, stale["codes"])):
                line = draft.content.splitlines()[(error.line or 1) - 1].strip()
                description = f"Remove a needless suppression from {path}"
                draft.offer(Patch(f"stale directive {path} {line!r}", description, (error,)), [edit])


def _edit(content: bytes, error: Error, stale_codes: str | None) -> Splice | None:
    lines = content.splitlines(keepends=True)[: error.line or 0]
    start = sum(map(len, lines[:-1]))
    if not lines or not (found := _DIRECTIVE.search(content, start, start + len(lines[-1].rstrip()))):
        return None
    if stale_codes and found["codes"]:
        codes = (code.strip() for code in found["codes"].decode().split(","))
        if needed := [code for code in codes if code not in stale_codes.split(", ")]:
            return Splice(*found.span("codes"), ", ".join(needed))
    return remove_statement(content, *found.span()) if found.start() == start else Splice(*found.span())
