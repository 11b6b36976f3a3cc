"""The values that a case declares in Test_Data or captures while it runs, and its failure signals."""

import re

from qflow.suites.cases import Case, Column, per_case
from qflow.suites.script.parse import script_of

_STORING = frozenset({"capture", "captured", "store", "save", "extract", "record", "note", "remember", "generate"})
_KEY = re.compile(r"(?:^|[;,\n])[ \t]*(?:- )?([A-Za-z_][\w.-]*)[ \t]*=")
_CAPTURE_IN_WORDS = re.compile(
    r"(?:→|->|\b(?:as|into)\s|\b(?i:captur|stor|sav|extract|record|not)(?:e|ed)?\s)\s*(?:as |into )?\{*(\w+)"
)


@per_case
def bindings(case: Case) -> dict[str, str]:
    """Test_Data's `key=value` pairs, which semicolons, commas or line breaks separate. Values stay unexpanded."""
    _, *parts = _KEY.split(case[Column.TEST_DATA])
    return {key: value.strip(" \n;,") for key, value in zip(parts[::2], parts[1::2], strict=True)}


@per_case
def captured_names(case: Case) -> frozenset[str]:
    """Names that get their value at run time: by a capture step, or by "store it as NAME" and the like."""
    script = script_of(case)
    names = {capture.name for capture in script.captures}
    for step in script.steps:
        if step.tag in ("CAPTURE", "VAR"):
            names.update(re.findall(r"\w+", f"{step.argument} {step.text}"))
        elif not _STORING.isdisjoint(step.words) or "→" in step.text or "->" in step.text:
            names.update(_CAPTURE_IN_WORDS.findall(f"{step.text} {step.body}"))
    return frozenset(names)


@per_case
def failure_signals(case: Case) -> list[str]:
    cell = "" if case.is_blank(Column.FAILURE_SIGNALS) else case[Column.FAILURE_SIGNALS]
    return list(filter(None, map(str.strip, cell.replace(",", "\n").replace(";", "\n").split("\n"))))
