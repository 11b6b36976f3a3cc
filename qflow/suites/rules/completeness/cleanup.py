"""C-007: a case says how to undo what it did, or that there is nothing to undo."""

import re
from collections.abc import Iterator, Sequence

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Severity
from qflow.suites.rules.base import Dimension, Problem, Rule, RuleContext
from qflow.suites.rules.common.intent import is_negative, runnable_steps
from qflow.suites.rules.completeness.step_references import is_attempt, steps_named, thing_of
from qflow.suites.script import Line, script_of
from qflow.suites.script.actions import CHECKING, NAVIGATING, POINTING, READING, TYPING, Clause, clauses, kind_of
from qflow.suites.script.effects import Effect, Write, caption, stored_writes, writes
from qflow.suites.script.tags import RUNNER_TAGS
from qflow.text.words import vocabulary

_LOOKING = (
    CHECKING
    | READING
    | NAVIGATING
    | TYPING
    | vocabulary("wait open reopen re-open select choose search filter sort expand collapse hover scroll resize")
    | vocabulary("refresh download login logout deselect unselect query preview")
) - {"confirm"}
# These only look if what follows them fits: "close the dialog", but not "close the account".
_LOOKING_AT = {
    **dict.fromkeys(("log", "sign"), re.compile(r"(?:back )?(?:in|out|on|off)")),
    **dict.fromkeys(
        ("close", "clear", "switch", "leave", "return", "record", "capture", "copy"),
        re.compile(
            r"$|(?:back )?to\b|.*\b(?:dialog|modal|popup|blade|panel|menu|drawer|tab|window|page|view|search"
            r"|filters?|field|input|empty|blank|screenshot|count|url|link|id|value|time)\b",
            re.IGNORECASE,
        ),
    ),
}
_RISKY_CAPTIONS = vocabulary(
    "ok yes confirm apply continue finish run start stop execute cancel revert done post share reply comment like "
    "follow unfollow vote rate mark star pin mute join leave buy order checkout purchase transfer deposit claim "
    "request schedule upgrade downgrade close clear resolve complete check connect disconnect enable disable retry"
)
# An outcome that shows a change, whatever the step that made it is called.
_CHANGED = re.compile(
    r"\b(?:saved|created|deleted|added|posted|submitted|stored|booked|cancell?ed|charged|persist\w*"
    r"|status (?:changes|becomes))\b",
    re.IGNORECASE,
)
_QUIET_KINDS = RUNNER_TAGS | vocabulary("ASSERT WAIT NAV SCROLL HTTP GQL AUTH STATUS BODY LOG MATH VAR CAPTURE BLADE")
_UNDO = {
    "publish": "unpublish {}",
    "unpublish": "publish {} again",
    "archive": "restore {} from the archive",
    "install": "uninstall {}",
    "uninstall": "reinstall {}",
    "lock": "unlock {}",
    "block": "unblock {}",
    "book": "cancel {}",
}
# Verb, then what undoes it and what it did.
_REMOVALS = {
    "add": ("remove", "added"),
    "upload": ("delete", "uploaded"),
}
# These make something other than the thing that the step names.
_BY_PRODUCTS = {
    "clone": "delete the copy made in {steps}",
    "duplicate": "delete the copy made in {steps}",
    "import": "delete the imported records",
    "invite": "delete the invited users",
    "register": "delete the registered account",
    "sign": "delete the registered account",
    "place": "cancel the order",
    "complete": "cancel the order",
}
# These leave nothing that could be put back.
_IRREVERSIBLE = vocabulary("send resend rebuild reindex")
# Nobody can say in general how to undo these.
_BEYOND_UNDOING = vocabulary("pay refund withdraw donate redeem merge convert transfer POST")
_MOST_WRITES = 30
_MOST_UNDOINGS = 4


def missing_cleanup(case: Case, _: RuleContext) -> Iterator[Problem]:
    if case.is_blank(Column.CLEANUP):
        text = _cleanup_for(case)
        fix = f"write “{text}” in Cleanup" if text else "say how to undo what the steps change, or write “none”"
        yield Problem("Cleanup is empty", fix, Column.CLEANUP)


def add_cleanup(case: Case, _: RuleContext) -> Iterator[CellEdit]:
    if text := _cleanup_for(case):
        yield CellEdit.whole(case, Column.CLEANUP, text)


def _cleanup_for(case: Case) -> str:
    """Empty when the steps do not show what is left behind."""
    found = writes(case)
    if not found:
        return "none" if _is_read_only(case) else ""
    attempts_only = all(map(is_attempt, found))
    found = tuple(write for write in found if attempts_only or write.effect is Effect.EDITS or not is_attempt(write))
    if len(found) > _MOST_WRITES or any(map(_is_obscure, found)):
        return ""
    if not stored_writes(case) and any(map(_makes_something, found)):
        # A form is opened, and nothing shows that it is sent.
        return ""
    lasting = [write for index, write in enumerate(found) if _lasts(write, found[:index], found[index + 1 :])]
    undoings = list(_undoings(case, lasting, found))
    if not 0 < len(undoings) <= _MOST_UNDOINGS:
        return ""
    text = "; ".join(undoings)
    return f"If it was accepted, {text}" if is_negative(case) or attempts_only else text[0].upper() + text[1:]


def _is_read_only(case: Case) -> bool:
    steps = runnable_steps(case)
    outcomes = (*script_of(case).assertions, *(step for step in steps if kind_of(step) in ("ASSERT", "WAIT")))
    acts = any(kind_of(step) not in _QUIET_KINDS for step in steps)
    shows_change = acts and any(_CHANGED.search(line.text) for line in outcomes)
    return bool(steps) and all(map(_only_looks, steps)) and not shows_change


def _only_looks(step: Line) -> bool:
    if kind_of(step) in _QUIET_KINDS:
        return True
    parts = clauses(step.prose)
    return bool(parts) and not parts[0].joint and all(_is_harmless(step, part) for part in parts)


def _is_harmless(step: Line, clause: Clause) -> bool:
    if clause.verb in POINTING:
        return _RISKY_CAPTIONS.isdisjoint(caption(step, clause)[:1])
    if clause.verb in _LOOKING_AT:
        return bool(_LOOKING_AT[clause.verb].match(clause.rest[:80]))
    return clause.verb in _LOOKING


def _is_obscure(write: Write) -> bool:
    """Whether the step changes something, or may, that cannot be named or put back."""
    return write.verb in _BEYOND_UNDOING or (write.verb == "submit" and is_attempt(write))


def _makes_something(write: Write) -> bool:
    return write.effect is Effect.CREATES or write.verb in _REMOVALS or write.verb in _BY_PRODUCTS


def _lasts(write: Write, earlier: Sequence[Write], later: Sequence[Write]) -> bool:
    """False if the write leaves nothing, or if undoing another undoes it too."""
    if write.verb in _IRREVERSIBLE:
        return False
    if write.effect is Effect.EDITS and _makes_something(write):
        # The Add button opens the form that Create stores.
        return not any(other.verb in ("create", write.verb) and not other.subject for other in later)
    if write.verb in ("save", "submit"):
        return not earlier
    # What a case changes or deletes after making something is most likely that thing.
    return _makes_something(write) or not any(map(_makes_something, earlier))


def _undoings(case: Case, lasting: Sequence[Write], every: Sequence[Write]) -> Iterator[str]:
    """In reverse, so that nothing is removed while something else still refers to it. Plain edits come last, as one."""
    groups: dict[str, list[Write]] = {}
    for write in lasting:
        groups.setdefault(_undoing(case, write, every), []).append(write)
    edits = groups.pop("", [])
    for text, group in reversed(groups.items()):
        yield text.format(steps=steps_named(case, (write.step for write in group)))
    if edits:
        yield _restoration(case, edits)


def _undoing(case: Case, write: Write, every: Sequence[Write]) -> str:
    """With `{steps}` for where it was done. Empty for a plain edit."""
    thing = thing_of(case, write)
    if write.verb in _UNDO and thing:
        return _UNDO[write.verb].format(f"the {thing}")
    if _makes_something(write):
        deleted = any(other.effect is Effect.DELETES and other.step.start > write.step.start for other in every)
        return _removal(write, thing) + (", if still there" if deleted else "")
    if write.effect is Effect.DELETES:
        restore, gone = ("put back", "removed") if write.verb in ("remove", "clear") else ("recreate", "deleted")
        return f"{restore} the {thing} {gone} in {{steps}}" if thing else f"{restore} what {{steps}} {gone}"
    return ""


def _removal(write: Write, thing: str) -> str:
    if write.verb.startswith("createOrder"):
        return _BY_PRODUCTS["place"]
    if write.verb.startswith("invite"):
        return _BY_PRODUCTS["invite"]
    if write.verb in _BY_PRODUCTS and (write.verb != "place" or "order" in write.subject.lower()):
        return _BY_PRODUCTS[write.verb]
    if write.verb == "add" and (holder := re.search(r"\bto (?:the )?(cart|basket|bag)\b", write.subject.lower())):
        return f"remove the added items from the {holder[1]}"
    remove, made = _REMOVALS.get(write.verb, ("delete", "created"))
    return f"{remove} the {thing} {made} in {{steps}}" if thing else f"{remove} what {{steps}} {made}"


def _restoration(case: Case, edits: Sequence[Write]) -> str:
    where = steps_named(case, (write.step for write in edits))
    if all(write.effect is Effect.EDITS or write.verb == "update" for write in edits):
        return f"restore the original values changed in {where}"
    if all(write.verb == "assign" for write in edits):
        return (
            f"remove the assignments made in {where}" if "steps" in where else f"remove the assignment made in {where}"
        )
    return f"revert the changes {'saved' if edits[-1].verb == 'save' else 'made'} in {where}"


RULE = Rule(
    "C-007",
    Severity.MEDIUM,
    Dimension.COMPLETENESS,
    "Empty Cleanup",
    "What one case leaves behind changes the result of the next. An empty cell does not say if it leaves anything.",
    "`none`.",
    bad={"Cleanup": ""},
    good={"Cleanup": "none"},
    check_case=missing_cleanup,
    fix=add_cleanup,
)
