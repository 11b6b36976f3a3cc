"""Refers to a case's own steps, and to the things they touch, in the text that a fix writes."""

import re
from collections.abc import Iterable

from qflow.suites.cases import Case, Column
from qflow.suites.script import Line, script_of
from qflow.suites.script.actions import CREATING, DELETING, EDITING, READING, VERBS, Clause, clauses, request_method
from qflow.suites.script.effects import Effect, Write
from qflow.suites.script.prose import FIXTURE_REFERENCE, QUOTED, VARIABLE
from qflow.text.words import vocabulary

_OPAQUE = re.compile(f"{QUOTED.pattern}|{FIXTURE_REFERENCE.pattern}|{VARIABLE.pattern}")
_END_OF_ACTION = re.compile(
    r"(?: \([^()]*\))?(?:\.?$|(?:[>→—–;,]|[:.] | [-&] | (?:and|then|but) )\W*(?:(?:and|then) )*(?P<next>[\w-]*))"
)
# Copying one of these would spread a literal that another rule reports, or split a failure signal in two.
_UNQUOTABLE = re.compile(r"\w@\w|://|[Pp]assword|[,;]")
_LONGEST_ACTION = 60
_LONGEST_STEP = 400
_DOUBLING = vocabulary("set reset submit drop drag log tap hit run swap cancel transfer")
_GERUNDS = {"login": "logging in", "logout": "logging out", "signin": "signing in"}
_STEP_NUMBER = re.compile(r"(?:^|[\s;|\]\"]|\\n)(?:[Ss]tep )?(\d{1,3}[a-z]?)[.):]\s+(?:\[[^\[\]]*\]\s*)?$")
_ATTEMPT = re.compile(r"\b(?:attempt|try|without|invalid|empty|non-?existent|duplicate|error|reject\w*)\b", re.I)
_THING = re.compile(
    r"(?:(?:an?|the|new|existing|another|one|created|same|two|three|multiple|\d+) )*+"
    r"(?P<noun>[A-Za-z][\w-]*(?: [A-Za-z][\w-]*){0,2}?)"
    r"(?: (?:with|without|for|via|to|in|into|from|by|on|as|at|using|under|named|called)\b| §|\.?$)",
    re.IGNORECASE,
)
# A phrase with one of these names a control or a vague amount, or is not a noun at all.
_NO_THING = vocabulary(
    "changes change fields field entity value values details form button icon toolbar widget switch toggle it them "
    "all any both each more new is are be can and or back again true false on off valid invalid via to with for from "
    "the a an in by same that this"
)
_ONLY_VERBS = VERBS - vocabulary("review note record filter block import export refund search query view test transfer")


def doing(case: Case, step: Line, clause: Clause | None = None) -> str:
    """What a step, or one clause of it, does: "clicking 'Save'". Where that will not read well, "step 4"."""
    parts = clauses(step.prose)
    clause = clause or next((part for part in parts if not part.joint), None)
    if not clause or "_" in clause.verb or clause.verb in READING or request_method(step) or step.body:
        return steps_named(case, [step])
    masked = _OPAQUE.sub(lambda found: "_" * len(found[0]), step.text[:_LONGEST_STEP])
    starts = [found.end() for found in re.finditer(rf"(?<![\w-]){clause.verb}(?![\w-])", masked, re.IGNORECASE)]
    alike = [part for part in parts if part.verb == clause.verb]
    if len(starts) != len(alike):
        return steps_named(case, [step])
    start = starts[alike.index(clause)]
    end = _END_OF_ACTION.search(masked, start)
    rest = step.text[start : end.start() if end else None].rstrip(": ")
    # The action must end where the next one starts: a list or a menu path would be cut short.
    is_whole = end and (not end["next"] or end["next"].lower() in VERBS) and (rest or clause.verb == "save")
    if not is_whole or len(rest) > _LONGEST_ACTION or _UNQUOTABLE.search(rest):
        return steps_named(case, [step])
    return _gerund(clause.verb) + rest


def action_of(case: Case, write: Write) -> str:
    """What follows "after" or "from": "clicking 'Save'", "PUT /api/profile" or "the addItem mutation"."""
    if write.via == "graphql":
        return f"the {write.verb} mutation"
    if write.via == "rest":
        path = write.subject.partition(" ")[0].partition("?")[0].rstrip(";,:")
        return f"{write.verb} {path}" if "/" in path and "://" not in path else f"the {write.verb} request"
    return doing(case, write.step, write.clause) if write.clause else "saving"


def _gerund(verb: str) -> str:
    return _GERUNDS.get(verb) or (verb + verb[-1] if verb in _DOUBLING else verb.removesuffix("e")) + "ing"


def steps_named(case: Case, steps: Iterable[Line]) -> str:
    """As in "steps 2, 3 and 5": by the numbers that they are written with, or else by position."""
    *others, last = dict.fromkeys(_number(case, step) for step in steps)
    return f"steps {', '.join(others)} and {last}" if others else f"step {last}"


def _number(case: Case, step: Line) -> str:
    written = _STEP_NUMBER.search(case[Column.STEPS][max(step.start - 12, 0) : step.text_start])
    return written[1] if written else str(script_of(case).steps.index(step) + 1)


def thing_of(case: Case, write: Write) -> str:
    """What the write is done to, such as "order": by its own words, or by a title that says the same. Often empty."""
    if write.via != "ui":
        return ""
    if write.subject.strip() and not write.subject.startswith(("button", "toolbar")):
        return _noun(write.subject)
    kin = DELETING if write.effect is Effect.DELETES else CREATING if write.verb in ("add", "create") else {write.verb}
    titled = [clause for clause in clauses(case.title) if not clause.joint]
    is_about_it = titled and titled[0].verb in kin and " and " not in case.title
    return _noun(titled[0].rest) if is_about_it else ""


def _noun(phrase: str) -> str:
    found = _THING.match(phrase[:120].strip())
    parts = found["noun"].lower().split() if found else []
    if not found or not _NO_THING.isdisjoint(parts) or parts[0] in EDITING or parts[-1] in _ONLY_VERBS:
        return ""
    return found["noun"]


def is_attempt(write: Write) -> bool:
    """Whether the step's own words allow that it is refused."""
    return bool(_ATTEMPT.search(write.step.prose))
