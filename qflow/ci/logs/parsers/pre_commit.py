"""pre-commit's failed hooks. Those that run a known tool are left to that tool's parser."""

from collections.abc import Iterator
from functools import partial

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, Parser, ToolOutput, blocks, error, first_line, pattern

_HOOK = pattern(r"^(?P<name>[^\n.].*?)\.{3}(?:\(no files to check\))?(?P<result>Failed|Passed|Skipped)$")
_END = pattern(r"^(?:pre-commit hook\(s\) made changes|All changes made by hooks)")
_ID = pattern(r"^- hook id: (?P<code>.*)")
_FIELD = pattern(r"^- (?:hook id|exit code|duration|files were modified).*")
_REWRITTEN = pattern(
    r"^(?:Fixing|Fixed|reformatted|Rewriting|Sorting|Reordering imports in) (?:file )?`?(?P<file>[^\s`]+[./][^\s`]+)`?$"
)
_NAMED = pattern(rf"^(?P<file>[\w.][\w./-]*\.\w+)(?::{LINE})?(?::\d+)?[: ] ?(?P<message>.*)")
_YAML = pattern(rf'^(?P<message>.*)\n  in "(?P<file>.+)", line {LINE}, column {COLUMN}\n(?!.*\n  in ")')
_DIFF = pattern(r"^diff --git a/(?P<file>.+) b/")


def parse(output: ToolOutput, tools: Parser) -> Iterator[Error]:
    if "- hook id: " not in output.text:
        return
    # Some hooks rewrite files without naming them. The closing diff, if it was asked for, does.
    named = set(_REWRITTEN.findall(output.text))
    unnamed = [file for file in _DIFF.findall(output.text) if file not in named]
    for hook, body in blocks(_HOOK, output.text, _END):
        if hook["result"] == "Failed":
            yield from _hook_errors(hook["name"].rstrip("."), body, tools, unnamed)


def _hook_errors(name: str, body: str, tools: Parser, unnamed: list[str]) -> list[Error]:
    hook_id, said = _ID.search(body), _FIELD.sub("", body)
    of_hook = partial(error, ErrorType.LINT, "pre-commit", hook_id)
    rewritten = partial(of_hook, message=f"Rewritten by {name}")
    errors = [*map(rewritten, _REWRITTEN.finditer(said)), *tools(ToolOutput(said, hook_id["code"] if hook_id else ""))]
    if errors:
        return errors
    if "- files were modified" in body:
        return [rewritten(file=file) for file in unnamed] or [rewritten()]
    places = [*_YAML.finditer(said)] or [*_NAMED.finditer(said)]
    return [*map(of_hook, places)] or [of_hook(message=first_line(said) or f"{name} failed")]
