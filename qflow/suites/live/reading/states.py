"""What state an element is in, and what value it holds."""

from collections.abc import Sequence
from dataclasses import replace

from qflow.suites.live.claim_checks import Claim, ClaimOutcome, ClaimResult, decided, undecided
from qflow.suites.live.labels import contains, keeps_figures, key_words, normal, short_forms
from qflow.suites.live.locate import Closeness, Located, captioned
from qflow.suites.live.qualifiers import topic_of
from qflow.suites.live.reading.absence import missing
from qflow.suites.live.reading.messages import denies, whole_of
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.reading.things import Thing, find, may_be_another, vouched
from qflow.suites.live.regions import column_of, texts_in
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, INPUT_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.targets import ElementKind, likeliest
from qflow.text.words import words

# The flag that a class of words speaks of, whether it says that the flag is set, and the word for the reverse.
STATES = {
    "DISABLED": ("disabled", True, "enabled"),
    "ENABLED": ("disabled", False, "disabled"),
    "CHECKED": ("checked", True, "unchecked"),
    "UNCHECKED": ("checked", False, "checked"),
    "EXPANDED": ("expanded", True, "collapsed"),
    "COLLAPSED": ("expanded", False, "expanded"),
    "SELECTED": ("selected", True, "not selected"),
    "REQUIRED": ("required", True, "not required"),
    "EMPTY": ("empty", True, "not empty"),
    "MASKED": ("masked", True, "not masked"),
    "FOCUSED": ("active", True, "not focused"),
    "READONLY": ("readonly", True, "editable"),
    "EDITABLE": ("readonly", False, "read-only"),
    "INVALID": ("invalid", True, "valid"),
}
_MOST_TEXTS = 6
_NAMING = key_words("name title subject summary")
_BADGES = frozenset({"badge", "label", "status", "state", "tag", "chip", "pill"})


def check_state(thing: Thing, claim: Claim, scene: Scene, place: Place) -> ClaimResult:
    """`claim.value` is a key of STATES in lower case."""
    screen, found = scene.screen, find(thing.targets, scene, place)
    if found and may_be_another(screen, found):
        return _unsure(claim, found)
    if found:
        claim, nodes = replace(claim, target=found.target), [_control(screen, node) for node in found.nodes]
        nodes = [node for node in nodes if node.role in CLICK_ROLES | INPUT_ROLES] or nodes
    elif thing.words.keys[-1] in ("fields", "inputs") and thing.words.keys[:-1] in ((), ("the",), ("all",), ("both",)):
        nodes = [node for node in place.nodes if node.role == "textbox"]
    elif thing.targets:
        target = likeliest(thing.targets)
        return missing(replace(claim, target=target), target, scene, place)
    else:
        nodes = []
    return vouched(_agreed([_state(claim, node, screen) for node in nodes], claim), scene, place)


def _unsure(claim: Claim, found: Located) -> ClaimResult:
    node, target = found.nodes[0], found.target
    return undecided(replace(claim, target=target), f"the page has '{node.name}', which may not be {target}", node)


def _agreed(results: Sequence[ClaimResult], claim: Claim) -> ClaimResult:
    known = [result for result in results if result.outcome is not ClaimOutcome.UNKNOWN] or results
    if len({result.outcome for result in known}) == 1:
        return known[0]
    return undecided(claim, f"cannot tell which element is {claim.target or 'meant'}", known[0].node if known else None)


def _control(screen: Screen, node: Node) -> Node:
    """The control that a text stands in, or beside."""
    holders = (part for part in (node, *screen.around(node)[:3]) if part.role in CLICK_ROLES | INPUT_ROLES | {"option"})
    return next(holders, None) or captioned(screen, node) or node


def _state(claim: Claim, node: Node, screen: Screen) -> ClaimResult:
    flag, asserted, reverse = STATES[claim.value.upper()]
    flags = _flags(node, screen)
    is_box = node.role == "textbox"
    others = [each for part in screen.around(node)[:2] for each in screen.below(part) if each.role == node.role]
    # Where markup often leaves the flag out, a missing flag says nothing.
    decisive = {
        "disabled": node.role in INPUT_ROLES | CLICK_ROLES - {"link"} or (not asserted and node.clickable),
        "checked": node.role in TICK_ROLES,
        "selected": node.role in TICK_ROLES | {"option"} or any("selected" in _flags(each, screen) for each in others),
        "empty": node.role in ("textbox", "searchbox", "spinbutton"),
        "masked": is_box and bool(node.hints),
        "readonly": is_box and bool(node.hints),
        "active": node.role in INPUT_ROLES,
    }
    if flag not in flags and not decisive.get(flag):
        return undecided(claim, f"the page does not say whether {claim.target} is {claim.value}", node)
    true = (flag in flags) == asserted
    observed = claim.value if true else reverse
    return decided(claim, true, f"{claim.target or repr(node.name)} is {observed}", observed, node)


def _flags(node: Node, screen: Screen) -> set[str]:
    flags = set(node.states) | (node.heads & {"disabled", "readonly"})
    heads = node.heads | {head for part in screen.around(node)[:1] if part.name == node.name for head in part.heads}
    if flags & {"checked", "pressed"} or (heads & {"active", "selected", "current"} and node.role not in TICK_ROLES):
        flags.add("selected")
    if node.role in FIELD_ROLES and not value_of(node, screen):
        flags.add("empty")
    return flags | ({"readonly"} if "disabled" in flags else set())


def value_of(node: Node, screen: Screen) -> str:
    below = screen.below(node)
    chosen = [option.name for option in below if option.role == "option" and "selected" in option.states]
    is_closed = not any(each.role == "option" for each in below)
    shown = " ".join(each.text for each in below if is_closed and each.role != "img")
    return node.text or ", ".join(chosen) or shown.strip()


def check_value(thing: Thing, claim: Claim, scene: Scene) -> ClaimResult | None:
    """Of a field, or of the text beside a caption. With no value, the claim is of what was typed."""
    screen, place = scene.screen, scene.everywhere
    found = find(thing.targets, scene, place)
    if not found:
        target = likeliest(thing.targets) if thing.targets else None
        if target and target.kind is ElementKind.FIELD and target.label:
            return missing(replace(claim, target=target), target, scene, place)
        return _unpaired(thing, claim, screen)
    if may_be_another(screen, found):
        return _unsure(claim, found)
    claim, results = replace(claim, target=found.target), []
    for node in [node for node in found.nodes if node.role in FIELD_ROLES] or found.nodes:
        field = node if node.role in FIELD_ROLES else captioned(screen, node)
        if field and field.role in FIELD_ROLES and normal(value_of(field, screen)) != normal(found.target.label):
            wanted = claim.value or scene.typed.get(field.name)
            value = value_of(field, screen)
            true = _reads(value, replace(claim, value=wanted)) if wanted else None
            if true and field.role == "textbox" and wanted != value and str(wanted).lower() == value.lower():
                results.append(undecided(claim, f"{claim.target} holds '{value}', in other capitals", field))
            elif true is not None and (true or field.role != "combobox" or screen.below(field)):
                results.append(decided(claim, true, f"{claim.target} holds '{value}'", value, field))
        elif claim.value and node.named and found.closeness is Closeness.SAME:
            results += filter(None, [_beside(claim, node, screen)])
    return vouched(_agreed(results, claim), scene, place) if results else _unpaired(thing, claim, screen)


def _reads(text: str, claim: Claim) -> bool:
    if claim.relation == "contains":
        return contains(text, claim.value) and keeps_figures(claim.value, text) and not denies(text, claim.value)
    return normal(text) == normal(claim.value) and keeps_figures(claim.value, text)


def _beside(claim: Claim, caption: Node, screen: Screen) -> ClaimResult | None:
    header = next((part for part in (caption, *screen.around(caption)) if part.role == "columnheader"), None)
    if header:
        cells = column_of(screen, header)
        # Of rows that differ, the line does not say which.
        cells = cells[:1] if len({cell.name for cell in cells}) == 1 else []
        texts, is_sure = [text for cell in cells for text in texts_in(screen, cell)], True
    else:
        own = len(texts_in(screen, caption))
        top = [caption, *(part for part in screen.around(caption) if len(texts_in(screen, part)) == own)][-1]
        others = [each for each in screen.siblings(top) if each is not top and texts_in(screen, each)]
        later = [each for each in others if each.index > top.index]
        partner = next(iter(later), others[0] if len(others) == 1 else None)
        texts = [*([partner] if partner and partner.name else []), *(texts_in(screen, partner) if partner else [])]
        is_caption = top.role in ("term", "rowheader", "cell") or caption.name.endswith(":")
        # What ends a pair may be its value: `Type: Book` does not say what the book is.
        is_sure = (is_caption or len(others) == 1) and len(texts) <= 2 and not caption.clickable and bool(later)
    # More texts than that are a part of the page, and no value.
    texts = [text for text in texts if text.role != "option" or "selected" in text.states]
    for text in texts if len(texts) <= _MOST_TEXTS else ():
        whole = whole_of(screen, text)
        is_same = _reads(text.name, claim) or normal(claim.value) in short_forms(text.name)
        if is_same and not denies(whole.name, claim.value):
            return decided(claim, True, f"{claim.target} is '{text.name}'", text.name, text)
    if is_sure and texts and not any(contains(text.name, claim.value) for text in texts):
        return decided(claim, False, f"{claim.target} is '{texts[0].name}'", texts[0].name, texts[0])
    return None


def _marked_as(thing: Thing, value: str, screen: Screen) -> Node | None:
    """A value with no caption, which its class, or its being the page's heading, shows to be what the line calls it."""
    is_plain = WORDS["claims"].isdisjoint(thing.words.keys)
    said = key_words(thing.words.text) - topic_of(screen) - {"its"} if is_plain else frozenset()
    headings = [node for node in screen.nodes if node.role == "heading"][:3]
    for node in (node for node in screen.nodes if said and normal(value) in node.labels and not node.clickable):
        own = [node, *(part for part in screen.around(node)[:3] if len(texts_in(screen, part)) <= 2)]
        is_name = len(said) == 1 and said <= _NAMING and node in headings
        is_marked = said <= key_words(" ".join(head for part in own for head in (*part.heads, ".")))
        if (is_name or is_marked) and keeps_figures(value, node.name) and not node.is_unseen:
            return node
    return None


def _unpaired(thing: Thing, claim: Claim, screen: Screen) -> ClaimResult | None:
    """One text that holds both, as in `Total: 12` or `3 Open`; or a badge, for `The status is Open`."""
    if not claim.value or claim.negated:
        return None
    names = [normal(target.label) for target in thing.targets if not target.about and not target.place]
    pairs = [words(pair) for name in names for pair in (f"{name} {claim.value}", f"{claim.value} {name}")]
    for node in (whole_of(screen, each) for each in screen.nodes if len(each.name) < 200):
        if words(node.name) in pairs[:: 1 if claim.value.isdecimal() else 2] and keeps_figures(claim.value, node.name):
            return decided(claim, True, f"the page reads '{node.name}'", node.name, node)
    if marked := _marked_as(thing, claim.value, screen):
        return decided(claim, True, f"{thing.words.text} is '{marked.name}'", marked.name, marked)
    texts = [node for node in screen.nodes if node.text and not node.clickable]
    given = [node for node in texts if ": " in node.name and normal(node.name.partition(": ")[0]) in names]
    if len(given) == 1 and whole_of(screen, given[0]) is given[0]:
        value = given[0].name.partition(": ")[2]
        is_reformatted = words(value)[:1] == words(claim.value)[:1] or len(words(value)) > 3
        if not is_reformatted and not _reads(value, replace(claim, relation="contains")):
            return decided(claim, False, f"the page reads '{given[0].name}'", value, given[0])
    subject, status = key_words(thing.words.text), key_words("status state")
    badges = {normal(node.name): node for node in texts if node.hints & {"status", "state"} and node.heads & _BADGES}
    if len(badges) == 1 and subject - status <= topic_of(screen):
        ((label, node),) = badges.items()
        if subject & status or label == normal(claim.value):
            return decided(claim, label == normal(claim.value), f"the status is '{node.name}'", node.name, node)
    return None
