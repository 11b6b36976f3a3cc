"""What a step does, as a sequence of the fixed actions."""

import re
from collections.abc import Callable
from dataclasses import replace

from qflow.suites.live.terms import Action, ElementKind, Target, Verb
from qflow.suites.live.wording.claims import claims_of
from qflow.suites.live.wording.phrases import LONGEST_LINE, Text, address_in, has_placeholder
from qflow.suites.script import Line

UNKNOWN = Action(Verb.UNKNOWN)
_PASSIVE_TAGS = frozenset({"SCROLL", "LOG", "NOTE", "READ", "EVIDENCE", "MATH", "CAPTURE", "VAR"})
_CHECKING_TAGS = frozenset({"ASSERT", "DOM", "STATE"})
_ACTING = (
    r"click|tap|press|hit|fill|type|enter|input|select|choose|pick|tick|untick|uncheck|check|open|navigate|go|visit"
    r"|log ?in|sign ?in|log ?out|sign ?out|wait|verify|confirm|observe|hover|clear|set|submit|reload|refresh|search"
    r"|add|create|save|delete|remove|edit|apply|upload|switch|change|toggle|drag|proceed|complete|place|attempt|try"
)
_JOINT = re.compile(
    rf"(?:;\s*|,?\s+(?:and then|and|then|→|->)\s+|,\s+)(?=(?:{_ACTING})\b(?!\s+(?:button|link|page)))", re.I
)
KEYS = {"enter": "Enter", "return": "Enter", "esc": "Escape", "escape": "Escape", "tab": "Tab", "space": "Space"} | {
    "shift+tab": "Shift+Tab",
    "backspace": "Backspace",
    **{f"{prefix}{way}": f"Arrow{way.title()}" for way in ("up", "down", "left", "right") for prefix in ("arrow", "")},
}
_VALUE = r"'[^']*'|\S*(?:\{\{\w+\}\}|@td\([^()]*\))\S*|\d[\d.]*"
Reader = Callable[[Text, re.Match[str]], list[Action]]


def actions_of(step: Line) -> tuple[Action, ...]:
    """Never empty. The first UNKNOWN among them is where interpretation ended."""
    if step.condition or step.tag.startswith(("MANUAL", "LOOP", "ALT")) or len(step.text) > LONGEST_LINE:
        return (UNKNOWN,)
    if step.tag == "PRE":
        return (preflight(step.argument),)
    if step.tag == "AUTH" and (role := re.match(r"role\s*=\s*(\w+)", step.argument)):
        return (Action(Verb.SIGN_IN, value=role[1]),)
    text = Text(step.text)
    starts = [0, *(joint.end() for joint in _JOINT.finditer(text.own))]
    ends = [*(joint.start() for joint in _JOINT.finditer(text.own)), len(text.own)]
    if step.tag == "WAIT":
        return (_wait(step.text),)
    if step.tag in _CHECKING_TAGS:
        return (Action(Verb.EXPECT, claims=claims_of(step.text)),)
    if step.tag in _PASSIVE_TAGS and len(starts) == 1:
        return (Action(Verb.WAIT),)
    actions = [
        action for start, end in zip(starts, ends, strict=True) for action in _clause(text, start, end, step.tag)
    ]
    if step.body or any(re.search(r"\b(?:log|sign) ?in\b", aside) for aside in text.asides):
        actions.append(_signs_in_aside(step.text) if not step.body else UNKNOWN)
    return tuple(actions)


def preflight(argument: str) -> Action:
    """A `[PRE:…]` instruction."""
    name, _, user = argument.partition(":")
    if name in ("SIGNIN_AS", "VERIFY_AUTH"):
        return Action(Verb.SIGN_IN, value=user.strip())
    if name in ("SIGNOUT", "CLEAR_SESSION"):
        return Action(Verb.SIGN_OUT)
    return Action(Verb.WAIT) if name == "CLEAR_CACHE" else UNKNOWN


def _signs_in_aside(written: str) -> Action:
    found = re.search(r"[—–(]\s*(?:log|sign) ?in\b([^()]*)\)?$", written)
    return Action(Verb.SIGN_IN, value=found[1].strip()) if found else Action(Verb.WAIT)


def _wait(written: str) -> Action:
    seconds = re.match(r"(?:wait\s+)?(?:for\s+)?(\d+(?:\.\d+)?)\s*(?:s|secs?|seconds?)\b", written, re.IGNORECASE)
    return Action(Verb.WAIT, value=seconds[1] if seconds else "", claims=claims_of(written))


def _clause(text: Text, start: int, end: int, tag: str) -> list[Action]:
    if re.search(r"\b(?:if|unless|repeat\w*|until|twice|times)\b", text.own[start:end]):
        return [UNKNOWN]
    for pattern, read in _READERS:
        if (found := pattern.fullmatch(text.own, start, end)) and (actions := read(text, found)):
            return actions
    # The tag may stand for the verb: [CLICK] 'Save', [KEY] Enter, [NAV] {{URL}}/cart.
    implied = {"CLICK": _click, "KEY": _press, "NAV": _open, "FILL": _fill_pairs}.get(tag)
    whole = re.compile(r"(?P<what>.+)").fullmatch(text.own, start, end)
    return (implied and whole and implied(text, whole)) or [UNKNOWN]


def _open(text: Text, found: re.Match[str]) -> list[Action]:
    start, end = found.span("what")
    written = text.written[start:end]
    address = address_in(written)
    if re.match(r"(?:GET|POST|PUT|PATCH|DELETE)\b", written):
        return [UNKNOWN]
    if not address and (aside := re.match(r"\s*\(([^()\s]+)\)", text.written[end:])) and address_in(aside[1]):
        return [UNKNOWN if has_placeholder(aside[1]) else Action(Verb.OPEN, value=aside[1])]
    if not address:
        return _follow_menu(text, start, end)
    before, after = written[: address.start()].strip(" '\"`("), written[address.end() :].strip(" '\"`)")
    if has_placeholder(address[0]):
        return [UNKNOWN]
    opening = Action(Verb.OPEN, value=address[0])
    # "the cart page at URL/cart" is that page; "any category page on URL" is somewhere behind it.
    has_path = bool(re.search(r"(?<!/)/\w", address[0].split("://")[-1]))
    elsewhere = not has_path and not re.fullmatch(
        r"(?:the )?(?:\w+ )?(?:home ?page|index|site|storefront|admin)? ?(?:at|on)?:?", before
    )
    if user := re.fullmatch(r"(?:(?:logged|signed) in )?as (.+)", after):
        anonymous = re.search(r"guest|anonymous|unauthenticated|logged.out|signed.out", user[1])
        actions = [Action(Verb.SIGN_OUT) if anonymous else Action(Verb.SIGN_IN, value=user[1]), opening]
        return [*actions, UNKNOWN] if elsewhere else actions
    plain = re.fullmatch(r"(?:directly|again|page|home ?page|in (?:the|a) browser)?", after)
    return [opening] if plain and not elsewhere else [opening, UNKNOWN]


def _follow_menu(text: Text, start: int, end: int) -> list[Action]:
    """`Catalog > Products`, or one named page: each name is clicked if the page offers it."""
    actions = []
    for name in re.compile(r"[^>→]+").finditer(text.own, start, end):
        trimmed = re.sub(r"\s+(?:page|module|screen|blade)\s*$", "", name[0])
        target = text.target(name.start(), name.start() + len(trimmed), ElementKind.CONTROL)
        if not target:
            return []
        is_link = target.kind is not ElementKind.CONTROL and "'" in trimmed
        actions.append(Action(Verb.CLICK, replace(target, firm=target.firm and is_link)))
    return actions


def _on(verb: Verb, kind: ElementKind) -> Reader:
    def read(text: Text, found: re.Match[str]) -> list[Action]:
        target = text.target(*found.span("what"), kind)
        return [Action(verb, target)] if target else []

    return read


_click = _on(Verb.CLICK, ElementKind.CONTROL)


def _press(text: Text, found: re.Match[str]) -> list[Action]:
    key = KEYS.get(re.sub(r"^the\b|\bkey\b|[\s\[\]'\"]", "", text.written[slice(*found.span("what"))].lower()))
    return [Action(Verb.PRESS, value=key)] if key else []


def _with_value(verb: Verb) -> Reader:
    def read(text: Text, found: re.Match[str]) -> list[Action]:
        target = text.target(*found.span("what"), ElementKind.FIELD)
        if not target:
            return []
        return [Action(verb, target, _value(text, *found.span("value"), described=verb is Verb.FILL))]

    return read


def _value(text: Text, start: int, end: int, *, described: bool) -> str | None:
    """What to type, or None where the step only describes it: `a long name`."""
    own = text.own[start:end].strip()
    literal = re.fullmatch(_VALUE, own) or not described or (" " not in own and "<" not in own)
    return text.at(start, end) if literal else None


def _fill_pairs(text: Text, found: re.Match[str]) -> list[Action]:
    """`'Name': 'Ann', 'City' = {{CITY}}`, or a single field with `with`."""
    start, end = found.span("what")
    cuts = list(re.compile(r"(?:,|\s+and)\s+(?='[^']*'\s*(?:[:=]|with\b))").finditer(text.own, start, end))
    actions = []
    for first, last in zip([start, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), end], strict=True):
        pair = re.compile(r"(?P<what>.+?)(?:\s*[:=]\s*|\s+(?:with|to|as)\s+)(?P<value>.+)").fullmatch(
            text.own, first, last
        )
        actions += (pair and _with_value(Verb.FILL)(text, pair)) or [UNKNOWN]
    return actions if actions != [UNKNOWN] else []


def _type_here(text: Text, found: re.Match[str]) -> list[Action]:
    return [Action(Verb.FILL, None, text.at(*found.span("value")))]


def _search(text: Text, found: re.Match[str]) -> list[Action]:
    box = Target("search", ElementKind.FIELD, firm=False)
    return [Action(Verb.FILL, box, text.at(*found.span("value"))), Action(Verb.PRESS, value="Enter")]


def _choose(text: Text, found: re.Match[str]) -> list[Action]:
    """An option with no word on which list holds it."""
    span = text.unquoted(*found.span("value"))
    return [Action(Verb.SELECT, Target(text.written[slice(*span)], ElementKind.OPTION, span, firm=False))]


def _sign_in(text: Text, found: re.Match[str]) -> list[Action]:
    who = text.written[slice(*found.span("what"))]
    if re.search(r"\b(?:wrong|invalid|incorrect|new|old|expired|without)\b", who):
        return [UNKNOWN]
    address = address_in(who)
    if not address:
        return [Action(Verb.SIGN_IN, value=who.strip())]
    return [Action(Verb.SIGN_IN, value=who.replace(address[0], "").strip()), Action(Verb.OPEN, value=address[0])]


def _look(text: Text, found: re.Match[str]) -> list[Action]:
    """Claims keep their offsets in the whole line, so what precedes the clause is blanked, not cut."""
    clause = " " * found.start() + text.written[found.start() : found.end()]
    return [_wait(clause) if found[0].lower().startswith("wait") else Action(Verb.EXPECT, claims=claims_of(clause))]


def _just(verb: Verb) -> Reader:
    return lambda text, found: [Action(verb)]


_READERS: list[tuple[re.Pattern[str], Reader]] = [
    (re.compile(r"\s*" + pattern, re.IGNORECASE), read)
    for pattern, read in (
        (r"(?:log|sign)[ -]?(?:in|on)\b(?P<what>.*)", _sign_in),
        (r"(?:log|sign)[ -]?(?:out|off)", _just(Verb.SIGN_OUT)),
        (r"(?:(?:go|navigate) back|(?:press|click|use) (?:the )?browser(?:'s)? back(?: button)?)", _just(Verb.BACK)),
        (r"(?:reload|refresh)(?: (?:the )?(?:page|browser))?", _just(Verb.RELOAD)),
        (r"(?:press|hit)\s+(?P<what>.+)", _press),
        (r"(?:browser_)?(?:click|tap|press|hit|follow|expand)\s+(?P<what>.+)", _click),
        (r"submit\s+(?:the form\s+)?(?:with|using|via|by clicking)\s+(?P<what>(?:the\s+)?'.+)", _click),
        (r"hover\s+(?:over\s+)?(?P<what>.+)", _on(Verb.HOVER, ElementKind.ANY)),
        (r"(?:navigate|go|browse|return)\s+(?:directly\s+|back\s+)?to:?\s+(?P<what>.+)", _open),
        (r"(?:open|visit|load|reopen|access)\s+(?P<what>.+)", _open),
        (r"(?:uncheck|untick|deselect)\s+(?P<what>.+)", _on(Verb.UNTICK, ElementKind.CHECKBOX)),
        (r"(?:toggle|switch|turn|set)\s+(?P<what>.+?)\s+(?:to\s+)?on", _on(Verb.TICK, ElementKind.CHECKBOX)),
        (r"(?:toggle|switch|turn|set)\s+(?P<what>.+?)\s+(?:to\s+)?off", _on(Verb.UNTICK, ElementKind.CHECKBOX)),
        (r"tick\s+(?P<what>.+)", _on(Verb.TICK, ElementKind.CHECKBOX)),
        (r"check\s+(?P<what>(?:the\s+)?'[^']*'|(?!that\b).*(?:checkbox|box))", _on(Verb.TICK, ElementKind.CHECKBOX)),
        (r"(?:select|enable)\s+(?P<what>.*(?:checkbox|radio|radio button))", _on(Verb.TICK, ElementKind.CHECKBOX)),
        (r"(?:clear|empty)\s+(?P<what>.*(?:'|field|input|box))(?P<value>)", _with_value(Verb.FILL)),
        (r"leave\s+.+\s(?:empty|blank|unchanged|as is)", _just(Verb.WAIT)),
        (
            rf"(?:type|enter|input|paste|fill)\s+(?P<value>{_VALUE})\s+(?:in|into|as)\s+(?P<what>.+)",
            _with_value(Verb.FILL),
        ),
        (rf"(?:type|enter)\s+(?P<value>{_VALUE})", _type_here),
        (r"(?:type|enter)\s+(?P<value>[^':=]+)\s+(?:in|into)\s+(?P<what>.+)", _with_value(Verb.FILL)),
        (r"(?:fill(?:\s+in|\s+out)?|enter|set|change|type(?:\s+in(?:to)?)?)\s+(?P<what>.+)", _fill_pairs),
        (rf"search\s+(?:for\s+)?(?P<value>{_VALUE})", _search),
        (
            r"(?:select|choose|pick)\s+(?P<value>'[^']*'|[^\s']+)(?: option)?\s+(?:from|in|as|for)\s+(?P<what>.+)",
            _with_value(Verb.SELECT),
        ),
        (r"(?:select|choose|pick)\s+(?P<what>[^:=]+?)\s*[:=]\s*(?P<value>[^:=]+)", _with_value(Verb.SELECT)),
        (r"(?:select|choose|pick)\s+(?:the\s+)?(?:[a-z]+\s+){0,3}(?P<value>'[^']*')(?:\s+[a-z]+){0,3}", _choose),
        (r"(?:verify|check|ensure|confirm that|assert|wait)\b.*", _look),
        (
            r"(?:observe|inspect|note|record|review|read|look|locate|view|scroll|capture|take a screenshot)\b.*",
            _just(Verb.WAIT),
        ),
    )
]
