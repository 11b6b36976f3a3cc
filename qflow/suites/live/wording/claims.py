"""What an assertion claims about a page. A line proves out only if every word of it was understood."""

import re
from dataclasses import replace

from qflow.suites.live.terms import Aspect, Claim, ElementKind, Target
from qflow.suites.live.wording.elements import about_elements
from qflow.suites.live.wording.phrases import (
    HEDGE,
    LEAD,
    LONGEST_LINE,
    QUOTE,
    SIGN_IN_WORDS,
    TIMING,
    Text,
    address_in,
    has_placeholder,
    pattern,
)
from qflow.suites.script import Line
from qflow.text.words import vocabulary

_PAGE_TAGS = vocabulary(
    "DOM STATE NAV FORM GRID BLADE TOAST CONSOLE NETWORK STATUS DIALOG ALERT FIELD ASSERT UI TEXT URL"
) | {""}
_URL = pattern(
    rf"{LEAD}(?:(?:current|page|browser|final)\s+)?(?:url|address|path|location)\s+(?:should\s+|still\s+|now\s+)?"
    r"(?P<not>does not\s+|no longer\s+|not\s+)?(?:(?P<contains>contains?|includes?|has)|(?P<ends>ends? with)"
    r"|is|be|equals?|=|==|becomes|remains|stays|changes to)\s+"
    rf"|{LEAD}(?:(?:user|admin|browser|visitor|guest|page)\s+)?(?:is\s+|gets\s+)?(?P<never>not\s+)?"
    r"(?:(?:redirect|navigat|return)(?:s|es|ed)?|taken|sent|lands|stays|remains|still|ends up)"
    r"\s+(?:back\s+)?(?:to|on|at)\s+"
)
_TITLE = pattern(
    rf"{LEAD}(?:(?P<window>browser|document|tab|window|browser tab)\s+|page\s+)?title\s+"
    rf"(?:(?P<contains>contains|includes|starts with|ends with)"
    rf"|is|equals|=|reads|shows)\s+(?P<value>{QUOTE})"
)
_VALUE = pattern(
    rf"{LEAD}(?P<field>{QUOTE}\s+(?:field|input|textbox|box|dropdown|select))\s+(?:still\s+)?"
    r"(?:(?P<contains>contains)|(?:has|keeps|retains|holds) (?:the )?value|value (?:is|equals|=)"
    r"|is set to|is pre-?filled with"
    rf"|defaults to|=)\s+(?P<value>{QUOTE}|\{{\{{\w+\}}\}}|\d+)"
)
_LOGGED = (
    r"(?:(?:are|is)\s+)?(?:logged|thrown|reported|occur|appear)"
    r"|(?:in|on|during)\s+(?:the\s+)?(?:browser\s+)?(?:console|network tab|(?:page )?load|page)"
)
_CONSOLE = pattern(
    rf"{LEAD}(?:no\s+(?:(?:unhandled|uncaught|js|javascript|browser|console)\s+)+(?:errors?|exceptions?)"
    r"|no errors(?= in)|console (?:has|shows) no errors)"
    rf"(?:\s+(?:{_LOGGED}))*"
)
_NETWORK = pattern(
    rf"{LEAD}no\s+(?:(?:failed|failing)(?:\s+network)?\s+requests|network errors"
    rf"|4xx(?:\s?/\s?| or )5xx(?:\s+(?:network\s+)?(?:requests|responses|errors))?)(?:\s+(?:{_LOGGED}))*"
)
_SIGN_IN_PAGE = pattern(rf"(?:the\s+)?{SIGN_IN_WORDS.pattern}\s+(?:page|screen|form)")
_STATUS = pattern(
    rf"{LEAD}(?:(?:page|response|request|endpoint|get|server|api|http|status|code|is|returns?|responds|loads|answers|with|=)"
    r"[\s:]+)*\(?(?:http\s+)?(?P<codes>[1-5]\d\d(?:\s*(?:/|or)\s*[1-5]\d\d)*)"
    r"(?:\s+(?:ok|created|no content|bad request|unauthori[sz]ed|forbidden|not found|response|status))*"
)


def claims_of_assertion(line: Line) -> tuple[Claim, ...]:
    """Only what is said of the page, and said without a condition."""
    claims = claims_of(line.text) if line.tag in _PAGE_TAGS and not line.condition and not line.body else ()
    # A page's status says nothing of the calls that it makes.
    is_of_call = re.search(r"\b(?:api|endpoint)\b", line.text, re.IGNORECASE)
    return tuple(claim for claim in claims if not (is_of_call and claim.aspect is Aspect.STATUS))


def claims_of(written: str) -> tuple[Claim, ...]:
    """The claims in the text of an assertion; none if it cannot be interpreted."""
    if len(written) > LONGEST_LINE:
        return ()
    text = Text(written)
    claims = _about_health(text) or _about_url(text) or _about_value(text) or about_elements(text)
    if any(not re.fullmatch(r"\([A-Z][A-Z0-9-]*-\d+\)", aside) for aside in text.asides):
        return tuple(replace(claim, complete=False) for claim in claims)
    return claims


def _about_health(text: Text) -> tuple[Claim, ...]:
    if _CONSOLE.fullmatch(text.own):
        return (Claim(Aspect.CONSOLE),)
    if _NETWORK.fullmatch(text.own):
        return (Claim(Aspect.NETWORK),)
    if found := _STATUS.fullmatch(text.own):
        return (Claim(Aspect.STATUS, None, " ".join(re.findall(r"\d+", found["codes"])), found.span("codes")),)
    return ()


def _about_url(text: Text) -> tuple[Claim, ...]:
    if not (found := _URL.match(text.own)) or HEDGE.search(text.own) or text.is_hedged():
        return ()
    negated = bool(found["not"] or found["never"])
    if _SIGN_IN_PAGE.fullmatch(text.own, found.end()):
        return (Claim(Aspect.SIGN_IN_PAGE, negated=negated),)
    rest = text.own[found.end() :].split()
    if not rest:
        return ()
    start = text.own.index(rest[0], found.end())
    address = address_in(text.written[start:])
    end = start + (address.end() if address and address.start() == 0 else len(rest[0].rstrip(",;")))
    span = text.unquoted(start, end)
    value, tail = text.written[slice(*span)], text.own[end:].strip()
    partial = found["contains"] or found["ends"]
    named = address_in(value) or (partial and (span[0] > start or re.search(r"[=?/#]", value)))
    if not named or has_placeholder(value) or TIMING.search(tail.removeprefix("after")):
        return ()
    relation = "contains" if found["contains"] else "ends" if found["ends"] else "is"
    return (Claim(Aspect.URL, None, value, span, relation, negated, complete=not tail),)


def _about_value(text: Text) -> tuple[Claim, ...]:
    if found := _TITLE.fullmatch(text.own):
        # A page's title may be its heading; a window's cannot.
        heading = None if found["window"] else Target(text.at(*found.span("value")), ElementKind.HEADING)
        return (_valued(Aspect.TITLE, heading, text, found),)
    if (found := _VALUE.fullmatch(text.own)) and (field := text.target(*found.span("field"), ElementKind.FIELD)):
        return (_valued(Aspect.VALUE, field, text, found),)
    return ()


def _valued(aspect: Aspect, target: Target | None, text: Text, found: re.Match[str]) -> Claim:
    span = text.unquoted(*found.span("value"))
    claim = Claim(aspect, target, text.written[slice(*span)], span, "contains" if found["contains"] else "is")
    return replace(claim, complete="with" not in (found["contains"] or ""))
