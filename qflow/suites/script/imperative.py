"""Rewords a narrated step ("The clerk clicks Save") as the order that it stands for ("click Save")."""

import re

from qflow.suites.script.actions import VERBS
from qflow.suites.script.lines import Line
from qflow.suites.script.prose import words_of
from qflow.text.words import vocabulary

_PEOPLE = vocabulary(
    "i we you he she they user tester qa admin administrator operator manager customer buyer shopper guest visitor "
    "member employee clerk agent owner author editor reviewer approver patient doctor student teacher driver"
)
# Only a person does these, whatever the step calls them.
_GESTURES = vocabulary("clicks taps presses types enters fills selects chooses hovers scrolls goes signs verifies")
_NARRATED = vocabulary("ACT NAV ASSERT") | {""}
_SIGNS = _PEOPLE | _GESTURES
_SUBJECT = re.compile(
    rf"(?:(?:given|when|and|then) )?(?:the |an? )?(?:[\w-]+ )??(?:(?:{'|'.join(sorted(_PEOPLE))}) "
    rf"(?:then |now )?(?:should |must |will |needs? to |tries to |attempts to )?"
    rf"|[\w-]+ (?=(?:{'|'.join(sorted(_GESTURES))}) ))(?P<verb>[a-z-]+)(?P<object> (?:the|an?) )?",
    re.IGNORECASE,
)
_THIRD_PERSON = re.compile(r"(^|, | and | then )([a-z-]+s)\b(?=( (?:the|an?) )?)")
_STATES = vocabulary("is was has does sees gets receives")


def as_order(step: Line) -> Line:
    """The step with its prose and words in the imperative. Its text stays as it was written."""
    if step.tag not in _NARRATED or not step.words or step.words[0] in VERBS or _SIGNS.isdisjoint(step.words[:4]):
        return step
    found = _SUBJECT.match(step.prose)
    if not found or not found["verb"].islower():
        return step
    verb = base_form(found["verb"], bool(found["object"]) and step.tag == "ACT")
    if verb == found["verb"] and verb not in VERBS:
        return step
    prose = _THIRD_PERSON.sub(
        lambda each: each[1] + base_form(each[2], bool(each[3])), step.prose[found.start("verb") :]
    )
    return step._replace(prose=prose, words=words_of(prose))


def base_form(word: str, has_object: bool) -> str:
    """A verb without its ending. One that is not known is told by the object after it."""
    if not word.endswith("s") or word in VERBS or word in _STATES:
        return word
    known = VERBS.intersection((word[:-1], word[:-2], word[:-3] + "y"))
    return max(known, key=len) if known else word[:-1] if has_object else word
