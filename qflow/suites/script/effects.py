"""What a case's steps do to the data of the system under test."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from qflow.suites.cases import Case, Column, per_case
from qflow.suites.script.actions import (
    COMMITTING,
    CREATING,
    DELETING,
    EDITING,
    POINTING,
    TYPING,
    VERBS,
    StepClause,
    clauses,
    kind_of,
    request_method,
)
from qflow.suites.script.lines import Line
from qflow.suites.script.parse import Script, script_of
from qflow.suites.script.prose import LABEL, quotations, words_of
from qflow.suites.script.tags import RUNNER_TAGS
from qflow.text.words import vocabulary


class Effect(Enum):
    CREATES = "creates"
    DELETES = "deletes"
    COMMITS = "commits"  # saves, submits or changes a status
    EDITS = "edits"  # changes a value, which may or may not be stored at once


class Write(NamedTuple):
    step: Line
    effect: Effect
    verb: str  # the step's verb, the caption of the button it presses, an HTTP method or a mutation's name
    subject: str  # the words after the verb
    via: str = "ui"  # or "rest" or "graphql"
    label: str = ""  # of the runner-native operation
    clause: StepClause | None = None  # of a step in prose


_PASSIVE_KINDS = RUNNER_TAGS | vocabulary("ASSERT WAIT STATUS BODY LOG MATH AUTH MANUAL-BLOCKED DEPRECATED VAR CAPTURE")
_METHODS = {"POST": Effect.COMMITS, "PUT": Effect.COMMITS, "PATCH": Effect.COMMITS, "DELETE": Effect.DELETES}
_READING_REQUEST = re.compile(
    r"\b(?:search|token|graphql|evaluate|introspect|login|logout|validate|query|list)\W*$", re.I
)
# What these verbs touch lives in the browser only.
_TRANSIENT = re.compile(
    r"\b(?:filters?|facets?|chips?|search|sort\w*|query|keyword|viewport|breakpoint|browser|devtools|tab|zoom|focus"
    r"|slider|network|throttling|header|cookies?|sign.?in|log.?in|credentials|screen reader|view|map)\b",
    re.IGNORECASE,
)
_MUTATION = re.compile(r"\bmutation\b\s*(?:\w+\s*)?(?:\([^()]*\)\s*)?\{\s*(?:\w+\s*:\s*)?(\w+)")
_MUTATION_IN_WORDS = re.compile(
    r"\b([a-z]+[A-Z]\w+)\W{0,3} (?:\w*(?:QL|API) )?mutation\b|\b[Mm]utation:? ([a-z]+[A-Z]\w+)"
)
_ALTERNATIVE = re.compile(r"\(or [^()]*\)")
_MUTATING_NAME = re.compile(
    r"\b(?:add|create|update|change|remove|delete|clear|merge|move|invite|select|unSelect)[A-Z]\w+(?!\w*[:=\]])"
)
# On a button these store something. In prose they are too often something else.
_STORING_CAPTIONS = vocabulary("post mark follow unfollow vote join resolve complete")
# These change what is shown, though an assertion may well say that they were done.
_SHOWING = vocabulary(
    "zoom rotate focus highlight maximize minimize pause play mute list show display print group order"
)
# Of other things, "cancel", "close" and "leave" only dismiss them.
_ENDED = re.compile(
    r"(?:(?:the|an?|my|this|that) )?(?:[\w-]+ )?(?:order|doc\w*|appointment|booking|reservation|subscription|account"
    r"|ticket|issue|invoice|invitation|review|comment|rating|group|team)s?(?: (?:with|for|from|in|on|via|as)\b|\W*$)"
)
_NOT_STATUSES = VERBS | _SHOWING | _STORING_CAPTIONS
_QUOTED_STATUS = re.compile(r"'([A-Z][a-z]{3,20})ed(?: \w+)?'")
_STATED_OUTCOME = re.compile(r" (?:is|are) ([a-z]{4,20})ed\.?$", re.MULTILINE)
_SENT = vocabulary("invite invitation message link notification email")
_GRAPHQL_WORDS = vocabulary("graphql graphiql mutation")


@per_case
def writes(case: Case) -> tuple[Write, ...]:
    """Every step that changes data, or may, in order."""
    script = script_of(case)
    found = [write for step in script.steps for write in step_writes(step)]
    found = [write._replace(effect=Effect.CREATES) if _sends_form(write, script) else write for write in found]
    found += status_changes(case)
    for operation in script.operations:
        if operation.protocol == "graphql" and (mutation := _MUTATION.search(operation.text)):
            found.append(_mutation(operation.step, mutation[1])._replace(label=operation.label))
        elif operation.method in _METHODS and not _only_reads(operation.method, operation.path):
            effect = _METHODS[operation.method]
            found.append(Write(operation.step, effect, operation.method, operation.path, "rest", operation.label))
    return tuple(sorted(found, key=lambda write: write.step.start))


@per_case
def status_changes(case: Case) -> list[Write]:
    """Writes in a product's own words: 'Dispatch' is one if the case then expects 'Dispatched'."""
    expected = case[Column.ASSERTIONS].replace('"', "'")
    outcomes = map(str.lower, _QUOTED_STATUS.findall(expected) + _STATED_OUTCOME.findall(expected))
    verbs = {verb for stem in outcomes for verb in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")}
    verbs -= _NOT_STATUSES
    found = []
    steps = case[Column.STEPS].lower() if verbs else ""
    for step in script_of(case).steps if any(verb in steps for verb in verbs) else ():
        for clause in clauses(step.prose) if kind_of(step) == "ACT" else ():
            pressed = caption(step, clause) if clause.verb in POINTING and LABEL in clause.rest[:5] else ()
            verb, subject = (pressed[0], " ".join(pressed[1:])) if pressed else (clause.verb, clause.rest)
            if verb in verbs:
                found.append(Write(step, Effect.COMMITS, verb, subject, clause=clause))
    return found


def _sends_form(write: Write, script: Script) -> bool:
    """A bare Invite, Import or Upload button opens a form, unless one has been filled in already."""
    if write.verb not in ("invite", "import", "upload") or write.subject not in ("", "button"):
        return False
    earlier = (step for step in script.steps[:100] if step.start <= write.step.start)
    return any(clause.verb in TYPING for step in earlier for clause in clauses(step.prose))


def stored_writes(case: Case) -> list[Write]:
    """The writes that are sure to reach the server."""
    return [write for write in writes(case) if write.effect is not Effect.EDITS]


def mutations(case: Case) -> list[Write]:
    steps = case.in_standard_terms(case[Column.STEPS])
    if not ("utation" in steps or "GQL" in steps or "Graph" in steps or "graph" in steps):
        return []
    return [write for write in writes(case) if write.via == "graphql"]


def step_writes(step: Line) -> Iterator[Write]:
    """What one step in prose changes."""
    kind = kind_of(step)
    if kind in _PASSIVE_KINDS or "don't" in step.words or "not save" in step.prose.lower():
        return
    if name := _mutation_name(step):
        yield _mutation(step, name)
    elif method := request_method(step):
        target = step.text.partition(method)[2].strip()
        path = next((word for word in target.split()[:3] if "/" in word), target[:30])
        if method in _METHODS and not _only_reads(method, path) and not target.startswith("same"):
            yield Write(step, _METHODS[method], method, target, "rest")
    elif kind == "SAVE":
        yield Write(step, Effect.COMMITS, "save", "")
    else:
        yield from filter(None, (_clause_write(step, clause) for clause in clauses(step.prose)))


def caption(step: Line, clause: StepClause) -> tuple[str, ...]:
    """The words that name what a click is aimed at."""
    target = clause.rest.removeprefix("on ").removeprefix("the ")
    if not target.startswith(LABEL):
        return words_of(target)
    earlier = step.prose.count(LABEL, 0, max(step.prose.lower().find(f"{clause.verb} {clause.rest[:8].lower()}"), 0))
    return words_of("".join(quotations(step.text)[earlier : earlier + 1]))


def _only_reads(method: str, path: str) -> bool:
    return method == "POST" and bool(_READING_REQUEST.search(path.partition("?")[0]))


def _mutation_name(step: Line) -> str:
    if step.tag != "GQL" and _GRAPHQL_WORDS.isdisjoint(step.words) and "mutation" not in step.body:
        return ""
    wording = _ALTERNATIVE.sub("", step.text)
    text = f"{wording}\n{step.body}"
    if found := _MUTATION.search(text) or _MUTATION_IN_WORDS.search(text):
        return found[found.lastindex or 0]
    named = _MUTATING_NAME.search(wording)
    return named[0] if named and "query" not in step.words else ""


def _mutation(step: Line, name: str) -> Write:
    effect = Effect.COMMITS
    if name.startswith(("create", "add", "clone", "invite", "register")):
        effect = Effect.CREATES
    elif name.startswith(("delete", "remove", "clear")):
        effect = Effect.DELETES
    return Write(step, effect, name, "", "graphql")


def _clause_write(step: Line, clause: StepClause) -> Write | None:
    verb, subject = clause.verb, clause.rest
    if verb in POINTING or (verb == "select" and subject[:1].isupper()):
        verb, *rest = caption(step, clause) or ("",)
        subject = " ".join(rest)
        if verb in ("add", "import", "upload", "invite") and not {"cart", "list", "wishlist"} & set(rest):
            # Such a button opens a form; a later step stores it.
            return Write(step, Effect.EDITS, verb, subject, clause=clause)
        if verb in _STORING_CAPTIONS:
            return Write(step, Effect.COMMITS, verb, subject, clause=clause)
        if verb in ("send", "reset"):
            return None if "filter" in step.prose else Write(step, Effect.COMMITS, verb, subject, clause=clause)
        if verb in EDITING - {"update"}:
            return None
    if _TRANSIENT.search(subject[:45]) and verb not in ("save", "create", "rebuild"):
        return None
    effect = _effect(verb, subject.lower())
    return Write(step, effect, verb, subject, clause=clause) if effect else None


def _effect(verb: str, subject: str) -> Effect | None:
    if verb == "sign" and subject.startswith("up"):
        return Effect.CREATES
    if verb in CREATING or (verb == "complete" and ("checkout" in subject or "order" in subject)):
        return Effect.CREATES
    if verb in DELETING or (verb == "clear" and "cart" in subject):
        return Effect.DELETES
    if verb == "submit" and not subject:
        return Effect.EDITS
    if verb in COMMITTING or verb == "update" or (verb in ("cancel", "close", "leave") and _ENDED.match(subject)):
        return Effect.COMMITS
    if verb == "apply" and ("coupon" in subject or "promo" in subject):
        return Effect.COMMITS
    if verb == "send" and not _SENT.isdisjoint(subject.split()[:3]):
        return Effect.COMMITS
    return Effect.EDITS if verb in EDITING else None
