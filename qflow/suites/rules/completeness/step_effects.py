"""What each step is known to do to the product's data. A step that fits nothing here is unknown, never harmless."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from qflow.suites.cases import Case, per_case
from qflow.suites.rules.common.intent import DELIBERATE, runnable_steps
from qflow.suites.rules.common.vagueness import states_an_outcome
from qflow.suites.script import Line, script_of
from qflow.suites.script.actions import (
    COMMITTING,
    CREATING,
    DELETING,
    EDITING,
    NAVIGATING,
    POINTING,
    SIGNING,
    TYPING,
    StepClause,
    clauses,
    is_check,
    request_method,
)
from qflow.suites.script.effects import caption, step_writes, writes
from qflow.suites.script.prose import LABEL, LINKING, words_of
from qflow.suites.script.tags import RUNNER_TAGS
from qflow.text.words import stem, vocabulary, words


class StepEffect(Enum):
    READS = auto()
    # Types, picks or presses a key: harmless in a form that is never sent, but some fields save at once.
    INPUTS = auto()
    SETS = auto()
    # Presses an Add or New button, which creates something if a later step saves.
    OPENS_FORM = auto()
    CREATES = auto()
    SAVES = auto()
    UNKNOWN = auto()


class StepPart(NamedTuple):
    step: Line
    effect: StepEffect
    verb: str = ""
    # The words after the verb, in lower case.
    rest: tuple[str, ...] = ()


_LOOKING = vocabulary(
    "inspect observe locate find look view hover scroll search compare examine measure "
    "monitor login logout browser_snapshot browser_hover"
)
_SHOWN = vocabulary("page browser window viewport list grid table results section menu tree panel row column widget")
# These only look when one of the words after them says so: "record the current total", but not "record a payment".
_LOOKING_AT = {
    **dict.fromkeys(("log", "sign"), vocabulary("in out")),
    **dict.fromkeys(("execute", "re-execute", "run"), vocabulary("query")),
    **dict.fromkeys(("reload", "refresh", "resize", "expand", "collapse"), _SHOWN),
    **dict.fromkeys(("sort", "filter"), _SHOWN),
    **dict.fromkeys(("record", "read"), vocabulary("current value text label title")),
    "clear": vocabulary("search filter filters"),
}
# These only look when their object is already there: "note the total", but not "note 'call back' on the order".
_LOOKING_AT_KNOWN = vocabulary("note count identify")
_KNOWN = vocabulary("the its their all each every current how which whether that down")
# These only look when nothing after them is a change: "wait until the order is refunded".
_WATCHING = vocabulary("wait query")
_UNUSUAL_SIGNING = vocabulary("times first all every other everywhere")
# To verify one of these may be to confirm it, which changes it.
_CONFIRMED_BY_VERIFYING = vocabulary("account email address phone number identity user code domain ticket")
STATUS_CHANGES = vocabulary("publish unpublish archive unarchive activate deactivate lock unlock block unblock")
_PICKING = TYPING | vocabulary("select choose pick tick uncheck deselect tab leave")
_CHECKING_TAGS = vocabulary("ASSERT WAIT STATUS BODY LOG MATH VAR CAPTURE SCROLL AUTH")
_CHANGES = CREATING | DELETING | COMMITTING | vocabulary("update edit change cancel send confirm insert drop truncate")
# A check with one of these has the tester do something: "verify that you can ban a user".
_HIDES_AN_ACTION = vocabulary("can able by after when upon try attempt works")
# Controls that only show something, by the noun that ends their description, or by their whole caption.
_SHOWING_CONTROLS = vocabulary("tab breadcrumb tooltip widget filter logo header accordion thumbnail")
_SHOWING_CAPTIONS = {
    "back",
    "search",
    "preview",
    "details",
    "view",
    "home",
    "sign in",
    "log in",
    "login",
    "refresh",
    "next page",
}
_HARMLESS_FIELDS = vocabulary("search filter sort viewport")
_BY_VERB = {"create": StepEffect.CREATES, "save": StepEffect.SAVES, "assign": StepEffect.SETS}
_BY_CAPTION = {
    **dict.fromkeys(("save", "save changes", "create", "invite"), StepEffect.SAVES),
    **dict.fromkeys(("add", "new", "add new", "create new"), StepEffect.OPENS_FORM),
    **dict.fromkeys(STATUS_CHANGES, StepEffect.SETS),
}
_FORM_VERBS = vocabulary("add new create invite")
_OPENED_BY_MAKING = vocabulary("a an new another")
_PLACES = vocabulary("page tab window browser dialog modal menu existing detail details that where")


@per_case
def step_parts(case: Case) -> list[StepPart]:
    changing = {write.step.start for write in writes(case) if write.via != "ui"}
    declared = {operation.step.start for operation in script_of(case).operations}
    parts = []
    for step in runnable_steps(case):
        if step.start in changing:
            parts.append(StepPart(step, StepEffect.UNKNOWN))
        elif step.tag in RUNNER_TAGS:
            is_read = step.start not in declared or "mutation" not in f"{step.text} {step.body}"
            parts.append(StepPart(step, StepEffect.READS if is_read else StepEffect.UNKNOWN))
        else:
            parts += _parts_of(step)
    return parts


def _orders_change(text: str) -> bool:
    return not _CHANGES.isdisjoint(words(text))


def mentions_change(text: str) -> bool:
    """In any form of the verb."""
    return not {*map(stem, _CHANGES)}.isdisjoint(map(stem, words(text)))


def _parts_of(step: Line) -> Iterator[StepPart]:
    found = clauses(step.prose)
    if method := request_method(step):
        # A POST that changes nothing is a search or a sign-in.
        is_read = not any(step_writes(step)) and (method in ("GET", "HEAD", "OPTIONS") or "/" in step.text)
        yield StepPart(step, StepEffect.READS if is_read and "graphql" not in step.text.lower() else StepEffect.UNKNOWN)
    elif step.words[:2] in (("tab", "through"), ("tab", "to")) and all(map(is_check, found)):
        yield StepPart(step, StepEffect.READS)
    elif not found or found[0].joint:
        is_address = step.tag == "NAV" and not _orders_change(step.text)
        is_read = is_address or (step.tag in _CHECKING_TAGS and _HIDES_AN_ACTION.isdisjoint(step.words))
        yield StepPart(step, StepEffect.READS if is_read else StepEffect.UNKNOWN)
    for clause in () if method else found:
        part = _part(step, clause)
        is_unsure = part.effect is StepEffect.READS and (_may_hold_another_action(clause) or _implies_change(step))
        yield part._replace(effect=StepEffect.UNKNOWN) if is_unsure else part


def _implies_change(step: Line) -> bool:
    """Outside its clauses: "after deleting a row", "(cancel it first)"."""
    asides = (words(aside)[:1] for aside in step.prose.split("(")[1:])
    gerunds = " ".join(word for word in step.words if word.endswith("ing"))
    return mentions_change(gerunds) or any(not (_CHANGES | EDITING).isdisjoint(opening) for opening in asides)


def _may_hold_another_action(clause: StepClause) -> bool:
    """One whose verb is not known, so that it has no clause of its own: "and void it", "by dragging a row"."""
    rest, said = clause.rest.replace("vs. ", "").rstrip(",.; "), words_of(clause.rest)
    if ". " in rest or "then" in said:
        return True
    has_means = any(word == "by" and means.endswith("ing") for word, means in pairwise(said[:-1]))
    return not is_check(clause) and (has_means or "and" in said or "," in rest or ";" in rest)


def _part(step: Line, clause: StepClause) -> StepPart:
    verb, rest = clause.verb, words_of(clause.rest)
    if verb in POINTING:
        named = caption(step, clause)
        verb, rest = (named[0], named[1:]) if named else ("", ())
        return StepPart(step, _effect_of_click(clause, named), verb, rest)
    if is_check(clause):
        effect = StepEffect.READS if _only_checks(step, clause, rest) else StepEffect.UNKNOWN
    elif verb in NAVIGATING - {"proceed", "return"} or verb in ("open", "reopen"):
        makes = verb == "open" and not _OPENED_BY_MAKING.isdisjoint(rest[:1]) and _PLACES.isdisjoint(rest)
        # A link in a message may confirm or cancel something.
        makes |= "link" in rest
        # An address such as /unsubscribe does more than show a page.
        effect = StepEffect.UNKNOWN if makes or _orders_change(_addresses(step)) else StepEffect.READS
    elif verb in _WATCHING or ("query" in rest and _looks_at(verb, rest)):
        effect = StepEffect.UNKNOWN if mentions_change(step.text) else StepEffect.READS
    elif verb in _LOOKING or _looks_at(verb, rest):
        # Failed sign-ins can lock an account, and a first one can make it.
        is_unusual = verb in SIGNING and (not _UNUSUAL_SIGNING.isdisjoint(rest) or DELIBERATE.search(clause.rest))
        effect = StepEffect.INPUTS if is_unusual else StepEffect.READS
    elif verb in _PICKING or verb in EDITING:
        is_harmless = not _HARMLESS_FIELDS.isdisjoint(rest[-2:]) and not mentions_change(clause.rest)
        effect = StepEffect.READS if is_harmless else StepEffect.SETS if verb in EDITING else StepEffect.INPUTS
    else:
        effect = (
            StepEffect.SAVES if verb in ("confirm", "create") and not rest else _BY_VERB.get(verb, StepEffect.UNKNOWN)
        )
    # "Create without a name" is an attempt.
    return StepPart(step, StepEffect.UNKNOWN if rest[:1] == ("without",) else effect, verb, rest)


def _only_checks(step: Line, clause: StepClause, rest: tuple[str, ...]) -> bool:
    if not _HIDES_AN_ACTION.isdisjoint(rest) or (clause.verb == "check" and rest[:1] in (("in",), ("out",))):
        return False
    may_confirm = clause.verb in ("review", "validate") or not _CONFIRMED_BY_VERIFYING.isdisjoint(rest[-1:])
    return step.tag == "ASSERT" or not may_confirm or states_an_outcome(clause.rest)


def _looks_at(verb: str, rest: tuple[str, ...]) -> bool:
    shown = rest[:1] if verb in ("log", "sign") else rest[:5]
    is_whole_view = (verb in ("reload", "refresh") and not rest) or (verb in ("sort", "filter") and rest[:1] == ("by",))
    is_named = not _LOOKING_AT.get(verb, frozenset()).isdisjoint(shown)
    is_known = verb in _LOOKING_AT_KNOWN and not _KNOWN.isdisjoint(rest[:1]) and "as" not in rest
    return (is_whole_view or is_named or is_known) and "mutation" not in rest and "sql" not in rest


def _addresses(step: Line) -> str:
    return "".join(f" {word}" for word in step.text.split() if "/" in word)


def _effect_of_click(clause: StepClause, named: tuple[str, ...]) -> StepEffect:
    label = " ".join(word for word in named if word not in ("button", "link", "toolbar"))
    # The noun that is clicked comes before any preposition: "the tooltip for Price", "Ban in the Users tab".
    control = [*takewhile(lambda word: word not in LINKING, words_of(clause.rest.removeprefix("on ")))]
    if clause.verb == "press" and label.removesuffix(" key") in ("tab", "escape", "esc"):
        return StepEffect.READS
    if label in _SHOWING_CAPTIONS or (not _SHOWING_CONTROLS.isdisjoint(control[-1:]) and not _orders_change(label)):
        return StepEffect.READS
    if " to open its " in clause.rest and LABEL not in clause.rest and "button" not in control:
        return StepEffect.READS
    verb, _, thing = label.partition(" ")
    if verb in _FORM_VERBS and thing and LINKING.isdisjoint(named):
        return StepEffect.OPENS_FORM
    return _BY_CAPTION.get(label, StepEffect.UNKNOWN)
