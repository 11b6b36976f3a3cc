"""What an assertion claims about the elements that it names."""

import re
from dataclasses import replace

from qflow.suites.live.terms import Aspect, Claim, ElementKind, Target
from qflow.suites.live.wording.phrases import (
    HEDGE,
    LEAD,
    NOUN,
    PLACE,
    QUOTE,
    TIMING,
    Text,
    has_placeholder,
    is_selector,
    kind_of,
    pattern,
)

_CONDITION = pattern(r"\b(?:when|while|until|during|only|hover\w*|scroll\w*|immediately)\b")
_NEGATION = pattern(r"\b(?:no longer|not|no|never|absent|hidden|gone|removed|disappears?|missing|without)\b|n't\b")
_PRESENCE = pattern(
    r"\b(?:visible|present|displayed|shown|shows?|displays?|appears?|exists?|rendered|renders?|listed|lists|available"
    r"|contain(?:s|ing)?|includes?|has|have|offers?|offered|reads|says|(?:can )?sees?|found|opens?)\b"
)
_STATE = pattern(r"\b(?:(?:dis|en)abled|(?:un)?(?:checked|ticked)|selected|required(?!-)|expanded|collapsed|empty)\b")
_FILLER = pattern(
    rf"{QUOTE}|\b(?:{NOUN}|the|an?|is|are|be|should|must|do|does|and|both|all|still|now|remains?|with|page|screen"
    r"|user|there|labell?ed|named|called|titled|by default|success|empty[- ]state|submit(?= button))\b|[,:]"
)
_WHOLE_PAGE = pattern(r"(?:the\s+)?(?:(?:[\w-]+\s+){0,3}(?:page|screen|form|view)|dashboard|homepage)")
_PLACE = pattern(rf"\s{PLACE}\s+(?P<place>(?:[\w-]+\s+){{0,4}}?(?:{QUOTE}(?:\s+[\w-]+)?|[\w-]+))\s*"
                  rf"(?=$|(?:is|are|{_PRESENCE.pattern})\b)")  # fmt: skip
_HOLDER = pattern(
    rf"{LEAD}(?P<place>(?:{QUOTE}\s+)?(?:[\w-]+\s+){{0,3}}?(?:header|footer|sidebar|nav|navigation|menu|dialog|modal"
    r"|table|list|form|page|toolbar|section|panel|breadcrumbs?|dropdown|row|filter))\s+"
    r"(?=(?:does not\s+|no longer\s+)?(?:shows?|displays?|contains?|includes?|has|have|lists?|offers?)\b)"
)
_BARE_ELEMENT = pattern(
    rf"(?:\s*(?=(?-i:(?:Confirm|Check|Verify) [A-Z]))|{LEAD})"
    rf"(?P<name>\w+(?: \w+){{0,3}}? (?:button|link|field|tab|checkbox|column|dropdown))"
    rf"(?=\s+(?:(?:is|should be|not)\s+)*(?:{_PRESENCE.pattern}|{_STATE.pattern}))"
)


_BARE_SELECTOR = pattern(rf"{LEAD}(?P<css>\S+)\s")
_LISTING = pattern(
    rf"{LEAD}(?P<before>(?:[\w-]+\s+){{0,5}}?)(?P<noun>(?:field|input|column|column header|button|link|tab|section)s)"
    rf"(?:\s+are)?(?:\s+{_PRESENCE.pattern})?:\s+(?P<items>[^':]+)"
)
_ITEM = re.compile(r"[A-Z][\w-]*(?: (?!and\b)[\w-]+){0,3}")
_IN_PART = pattern(rf"\b{NOUN}\s+(?:contain(?:s|ing)?|includes?|(?:starts|begins|ends) with)\s+'")
_OPENER = pattern(
    rf"{LEAD}(?:[\w-]+\s+){{0,2}}"
    rf"(?:{NOUN}\s+(?:(?:is\s+)?(?:labell?ed|named|titled)|(?:starts|begins|ends) with)\s+|placeholder\s+)?'"
)


def about_elements(text: Text) -> tuple[Claim, ...]:
    return _about_listing(text) or _about_named(text)


def _about_listing(text: Text) -> tuple[Claim, ...]:
    """`Columns: Name, Price and Stock`"""
    found = _LISTING.fullmatch(text.own)
    if not found or text.is_hedged() or any(each.search(found["before"]) for each in (HEDGE, TIMING, _NEGATION)):
        return ()
    items = list(_ITEM.finditer(text.own, *found.span("items")))
    if not re.fullmatch(r"(?:[\s,;]|and)*", _ITEM.sub("", found["items"])) or HEDGE.search(found["items"]):
        return ()
    complete = not _FILLER.sub("", _PRESENCE.sub("", found["before"])).strip()
    targets = (Target(item[0], kind_of(found["noun"]), item.span()) for item in items)
    return tuple(Claim(Aspect.PRESENT, each, complete=complete) for each in targets)


def _about_named(text: Text) -> tuple[Claim, ...]:
    own, place = _without_place(text)
    targets = _targets(text, own)
    if not targets or HEDGE.search(own):
        return ()
    if not text.quotations():
        own = " " * targets[0].span[1] + own[targets[0].span[1] :]
    states = list(_STATE.finditer(re.sub("empty[- ]state", lambda found: " " * len(found[0]), own)))
    negations = len(_NEGATION.findall(own))
    left = own
    for known in (re.compile("^" + LEAD, re.IGNORECASE), _FILLER, _NEGATION, _PRESENCE, _STATE):
        left = known.sub(" ", left)
    complete = not left.strip() and len(states) < 2 and "placeholder" not in own
    if negations > 1 or (negations and not (complete and (len(targets) == 1 or _is_one_list(own, targets)))):
        return ()
    if complete and len(targets) > 1 and not _is_one_list(own, targets):
        complete = False
    firm = not text.is_hedged() and not _CONDITION.search(left)
    targets = [
        replace(target, place=place, firm=target.firm and firm and (complete or _is_asserted(target, own)))
        for target in targets
    ]
    if states and complete:
        state = states[0]
        return tuple(
            Claim(Aspect.STATE, each, state[0].lower(), state.span(), "is", bool(negations)) for each in targets
        )
    # `The page contains 'Orders' heading` is not content with a longer heading.
    is_text = targets[0].kind is ElementKind.ANY and re.search(r"\b(?:contains?|includes?)\b", own)
    relation = "contains" if is_text or _IN_PART.search(own) else "is"
    return tuple(Claim(Aspect.PRESENT, each, "", (0, 0), relation, bool(negations), complete) for each in targets)


def _without_place(text: Text) -> tuple[str, str]:
    """The line with the phrase that says where blanked out, and that phrase."""
    holder = _HOLDER.match(text.own)
    found = holder if holder and "'" in text.own[holder.end() :] else _PLACE.search(text.own)
    if not found or HEDGE.search(found[0]) or TIMING.search(found[0]) or _NEGATION.search(found[0]):
        return text.own, ""
    own = text.own[: found.start()] + " " * len(found[0]) + text.own[found.end() :]
    if text.quotations() and "'" not in own:
        return text.own, ""
    place = text.written[slice(*found.span("place"))]
    return own, "" if _WHOLE_PAGE.fullmatch(place) else place


def _targets(text: Text, own: str) -> list[Target]:
    spans = [span for span in text.quotations() if own[span[0] - 1] == "'"]
    if not spans and (css := _BARE_SELECTOR.match(own)) and text.is_css(*css.span("css")):
        return [Target(text.written[slice(*css.span("css"))], ElementKind.SELECTED, css.span("css"))]
    if not spans:
        bare = _BARE_ELEMENT.match(own)
        target = bare and not _NEGATION.search(bare[0]) and text.target(*bare.span("name"), ElementKind.ANY)
        return [target] if target else []
    targets = []
    for start, end in spans:
        label = text.written[start:end]
        if text.is_css(start, end):
            targets.append(Target(label, ElementKind.SELECTED, (start, end)))
            continue
        is_open = has_placeholder(label.replace("*", "").rstrip(".…" if "placeholder" in own else ""))
        if not label.strip() or is_selector(label) or is_open or own[start - 2] == "=":
            return []
        after = re.match(rf"'(?:(?:,|\s+and|, and)\s+{QUOTE})*\s+(?:[\w-]+\s+)??({NOUN})\b", own[end:], re.IGNORECASE)
        before = re.search(
            rf"\b({NOUN})(?:\s+(?:is|are|reads|says|shows|displays|contain(?:s|ing)|includes|with text"
            r"|(?:is )?(?:labell?ed|named|called|titled)|(?:starts|begins|ends) with))?"
            rf":?\s+(?:{QUOTE}(?:,|\s+and|, and)\s+)*'$",
            own[:start],
            re.IGNORECASE,
        )
        noun = before if before and (not after or _PRESENCE.search(after[0]) or " and " in after[0][-15:]) else after
        targets.append(Target(label, kind_of(noun[1]) if noun else ElementKind.ANY, (start, end)))
    return targets


def _is_one_list(own: str, targets: list[Target]) -> bool:
    """Whether the labels are the items of one enumeration, so that what is said of one is said of all."""
    between = own[targets[0].span[0] - 1 : targets[-1].span[1] + 1]
    return not re.sub(rf"{QUOTE}|\b(?:and|the|an?|{NOUN})\b|[,\s]", "", between, flags=re.IGNORECASE)


def _is_asserted(target: Target, own: str) -> bool:
    """In a line understood only in part: whether it still plainly says that this control is there."""
    opener = own[: target.span[0]]
    opens_line = re.fullmatch(LEAD + "'", opener, re.IGNORECASE)
    is_introduced = _OPENER.fullmatch(opener) and not TIMING.search(own)
    is_plain = re.fullmatch(rf"'(?:\s+[\w-]+){{1,4}}?\s+{_PRESENCE.pattern}\s*", own[target.span[1] :], re.IGNORECASE)
    is_control = target.kind is not ElementKind.ANY and (
        _PRESENCE.search(own) or _STATE.search(own) or not own[target.span[1] + 1 :].strip()
    )
    return bool((opens_line and is_plain) or ((opens_line or is_introduced) and is_control))
