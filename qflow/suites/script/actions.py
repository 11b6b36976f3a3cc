"""Reads what a step does from its verbs."""

import re
from functools import lru_cache
from typing import NamedTuple

from qflow.suites.script.lines import Line
from qflow.suites.script.prose import LABEL, LINKING, without_asides
from qflow.suites.script.verbs import VERB_CLASSES
from qflow.text.words import vocabulary

NAVIGATING = VERB_CLASSES["NAVIGATING"]
POINTING = VERB_CLASSES["POINTING"]
TYPING = VERB_CLASSES["TYPING"]
CHECKING = VERB_CLASSES["CHECKING"]
READING = VERB_CLASSES["READING"]
SIGNING = VERB_CLASSES["SIGNING"]
CREATING = VERB_CLASSES["CREATING"]
DELETING = VERB_CLASSES["DELETING"]
COMMITTING = VERB_CLASSES["COMMITTING"]
EDITING = VERB_CLASSES["EDITING"]
VERBS = frozenset[str]().union(*VERB_CLASSES.values())
ACTIONS = VERBS - CHECKING - READING - VERB_CLASSES["NEUTRAL"]

_JOINT = re.compile(
    r"(;|,(?: and then| and| then)?\b|,| (?:and then |and |then |AND |& |[>→—–]|->|- )|\. (?=[A-Z])|: ) ?"
)
_LEAD_IN = re.compile(
    r"(?:(?:please|then|now|first|finally|also|[a-z]{3,12}(?<!pp|ep)ly|attempt to|try to) )*+"
    r"([A-Za-z_-]*) ?",
    re.IGNORECASE,
)
_MAKE_SURE = re.compile(r"\b(?:[Mm]ake|[Bb]e) sure\b")
_METHODS = vocabulary("get post put patch delete options head")
_REQUEST = re.compile(r"\b(GET|POST|PUT|PATCH|DELETE|OPTIONS|HEAD)\b")
_KEYS = vocabulary("enter tab escape esc space backspace ctrl shift alt arrow")
# "Confirm deletion" presses a button, while "confirm the row is gone" states something.
_STATEMENT = re.compile(
    r"\b(?:that|is|are|was|has|have|no|not|shows?|appears?|contains?|matches|exists?|visible|shown|present)\b"
    r"|=|\w \w+ed\b"
)
_TICKED = re.compile(
    r"§\W*$|(?:one|off|out)\b|(?:all|both)\W*$|.{0,60}\b(?:check ?box(?:es)?|box|option)\W*$", re.IGNORECASE
)


class StepClause(NamedTuple):
    """A part of a step that starts with a verb in the imperative."""

    joint: str  # what joins it to the text before: "and", ";", ">" and so on; empty if it opens the step
    verb: str  # in lower case
    rest: str  # prose, up to the next clause


@lru_cache(maxsize=1 << 15)
def clauses(prose: str) -> tuple[StepClause, ...]:
    found: list[StepClause] = []
    prose = _MAKE_SURE.sub("ensure", prose) if " sure" in prose else prose
    pieces = ["", *_JOINT.split(without_asides(prose))]
    for previous, joint, piece in zip(["", *pieces[1::2]], pieces[::2], pieces[1::2], strict=False):
        lead = _LEAD_IN.match(piece)
        if lead and _is_verb(lead[1].lower(), piece, lead.end()) and not _is_next_in_list(previous, joint, lead[1]):
            found.append(StepClause(joint.strip(", ") or joint.strip(), lead[1].lower(), piece[lead.end() :]))
        elif found:
            found[-1] = found[-1]._replace(rest=f"{found[-1].rest}{joint.rstrip()} {piece}")
    return tuple(found)


def _is_verb(word: str, piece: str, end: int) -> bool:
    """Each product has verbs of its own, which the article of their object gives away: "weigh the parcel"."""
    if word in VERBS:
        return True
    has_object = piece.startswith(("the ", "a ", "an "), end)
    return has_object and word.isalpha() and word not in LINKING and not word.endswith(("s", "ed", "ing", "ly"))


def is_action(verb: str) -> bool:
    """Whether a clause's verb does something to the product, rather than look at it."""
    return verb in ACTIONS or verb not in VERBS


def _is_next_in_list(previous: str, joint: str, word: str) -> bool:
    """In "the Save and Reset buttons", Reset is a label."""
    after_label = previous.rpartition(" ")[2][:1].isupper() or previous.endswith(LABEL)
    return (
        word[0].isupper()
        and after_label
        and joint.strip(", ") in ("", "and", "&")
        and word.lower() not in POINTING | {"save"}
    )


def request_method(step: Line) -> str:
    """The HTTP method that the step sends, if it is a request."""
    if step.tag != "REST" and _METHODS.isdisjoint(step.words):
        return ""
    found = _REQUEST.search(step.argument if step.tag == "REST" else step.prose[:80])
    watching = found and step.words and (step.words[0] in READING or step.words[0] in CHECKING)
    return found[1] if found and not watching and step.tag not in ("ASSERT", "WAIT", "STATUS", "BODY") else ""


def kind_of(step: Line) -> str:
    """The step's tag, or else the tag that its wording calls for; empty if the wording does not tell."""
    if step.tag:
        return step.tag
    parts = clauses(step.prose)
    verb = parts[0].verb if parts and not parts[0].joint else ""
    if verb in ("", "send", "execute") and request_method(step):
        return "HTTP"
    if not verb:
        # As in "As a guest: open the cart".
        return "ACT" if any(part.verb in ACTIONS and part.joint in (":", ">", "->", ",") for part in parts[:1]) else ""
    if verb not in VERBS:
        return ""
    if verb == "wait":
        return "WAIT"
    if is_check(parts[0]):
        return "ASSERT"
    if verb in NAVIGATING or (verb == "open" and step.words[1:2] == ("¤",)):
        return "NAV"
    if verb == "press" and not _KEYS.isdisjoint(step.words[1:3]):
        return "KEY"
    return "SCROLL" if verb == "scroll" else "ACT"


def is_check(clause: StepClause) -> bool:
    """Whether a verb of checking means that, rather than ticking a box or confirming a dialog."""
    if clause.verb == "confirm":
        return bool(_STATEMENT.search(clause.rest))
    if clause.verb == "check":
        return not _TICKED.match(clause.rest)
    return clause.verb in CHECKING
