"""Whether the things that an assertion names are on the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from qflow.report.console import clip
from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult, decided, undecided
from qflow.suites.live.labels import contains, keeps_figures, key_words, normal, tidy
from qflow.suites.live.locate import (
    CLICKABLE_KINDS,
    PLAIN_ROLES,
    Closeness,
    Located,
    best_located,
    is_of_kind,
    locate,
    mentions,
    nearest_label,
    renamed,
    topic_of,
)
from qflow.suites.live.places import Place
from qflow.suites.live.reading.messages import check_any_message, check_text, denies, said_instead, whole_of
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.regions import (
    ITEM_NOUNS,
    REGION_NOUNS,
    collections,
    column_of,
    contents,
    item_of,
    led_by,
    regions,
)
from qflow.suites.live.screen import FIELD_ROLES, Node, Screen
from qflow.suites.live.terms import Aspect, Claim
from qflow.suites.script.forms import fit
from qflow.suites.script.targets import ElementKind, Target, likeliest, noun_of, targets_in, unlabelled
from qflow.suites.script.tokens import TokenRun
from qflow.text.words import words as words_in

_SEPARATORS = (",", "and", "/", "nor", "&", "|")
# A label that goes on with one of these still names the same thing: 'Email address', 'Login or email'.
_SAME_THING = ("or", "/", "address", "number", "name")
_PAGE_HEADINGS = ("page heading", "page title", "page header", "h1")


@dataclass(frozen=True)
class Thing:
    """One item of a list of things, in every way that it can be read."""

    words: TokenRun
    targets: tuple[Target, ...]


def things_in(words: TokenRun, scene: Scene, noun: TokenRun | None = None, *, or_too: bool = False) -> list[Thing]:
    """`Name, Terms and conditions and Price fields`: a separator that is in one of the page's names cuts nothing."""
    pieces = words.split((*_SEPARATORS, *["or"] * or_too))
    if not pieces:
        return []
    if len(pieces) == 2 and _is_one_control(words):
        return [_thing(words, scene, None)]
    shared = next(filter(None, map(_plural_noun, (noun, pieces[-1], *_leads(pieces[0])))), None)
    shared = shared or (noun_of(noun) if noun else None)
    things, at = [], 0
    while at < len(pieces):
        for end in range(min(len(pieces), at + 4), at, -1):
            first, last = (words.tokens.index(token) for token in (pieces[at].tokens[0], pieces[end - 1].tokens[-1]))
            thing = _thing(words[first : last + 1], scene, shared)
            found = best_located(scene.screen, [each for each in thing.targets if not each.place], scene.screen.nodes)
            if end == at + 1 or (
                found
                and found.closeness is Closeness.SAME
                and found.target.span[0] <= pieces[at].span[1] < pieces[end - 1].span[0] < found.target.span[1]
            ):
                break
        things.append(_as_item(thing) if len(pieces) > 1 and shared else thing)
        at = end
    return things


def _is_one_control(words: TokenRun) -> bool:
    """`A Save and continue button` has one article, one capital and one noun."""
    parts = fit("a|an|the <first> and <second> button|link", words)
    if not parts or words.quotes or noun_of(parts["first"])[0] or fit("THE <rest>", parts["second"]) is not None:
        return False
    return parts["first"].text[:1].isupper() and parts["second"].text.islower()


def _as_item(thing: Thing) -> Thing:
    """In `Name and City fields`, the first word's capital is that of a label too."""
    is_word = len(thing.words) == 1 and thing.words.text[:1].isupper()
    return Thing(thing.words, tuple(replace(each, firm=each.firm or is_word) for each in thing.targets))


def _leads(piece: TokenRun) -> Iterator[TokenRun]:
    return (piece[:end] for end in range(1, min(len(piece), 4)))


def _plural_noun(words: TokenRun | None) -> tuple[str, ElementKind, int] | None:
    found = noun_of(words) if words else None
    is_plural = words and found and found[0] and not words.keys[-1].endswith(found[0].split()[-1])
    # 'Options' at the end of a list is a label.
    return found if is_plural and words and (words.tokens[-1].text.islower() or not words.tokens[-1].start) else None


def _thing(words: TokenRun, scene: Scene, shared: tuple[str, ElementKind, int] | None) -> Thing:
    targets = scene.expanded(targets_in(words, shared[1] if shared else ElementKind.ANY))
    return Thing(words, tuple(replace(each, noun=each.noun or shared[0]) if shared else each for each in targets))


def find(thing: Thing, scene: Scene, place: Place) -> Located | None:
    """The best reading of the thing among those that stand where they are said to."""
    found = []
    for target in thing.targets:
        own = scene.place(target.place) if target.place else place
        among = (place if own is place else own.within(place)).nodes if own else ()
        located = locate(scene.screen, target, _fitting_noun(scene.screen, target, among))
        if located and not target.is_literal and target.about and target.label.islower():
            # `the warehouse connection` is data only where the page spells it so.
            located = located._replace(nodes=[node for node in located.nodes if target.label in node.name])
        if located and located.nodes:
            found.append(located)
    return max(found, key=lambda each: each.closeness, default=None)


def _fitting_noun(screen: Screen, target: Target, among: Sequence[Node]) -> Sequence[Node]:
    """The 'Delete' dialog is not the button that opens it."""
    if REGION_NOUNS.get(target.noun) == "dialog":
        inside = contents(screen, regions(screen, "dialog"))
        return [node for node in among if node.index in inside]
    if target.noun in ("section", "panel", "form", "table", "list"):
        return [node for node in among if node.role != "link"]
    return among


def check_presence(thing: Thing, claim: Claim, scene: Scene, place: Place) -> ClaimResult:
    """`claim` says whether it is denied, and whether a part of a text will do."""
    result = _check_presence(thing, claim, scene, place)
    if not result.node or not result.node.is_unseen or result.outcome is ClaimOutcome.UNKNOWN:
        return result
    in_sight = Place([node for node in place.nodes if not node.is_unseen], place.is_sure)
    other = _check_presence(thing, claim, scene, in_sight)
    if other.outcome is result.outcome and other.node and not other.node.is_unseen:
        return other
    is_found = (result.outcome is ClaimOutcome.HOLDS) != claim.negated
    return result.unknown(f"{result.note}, but out of sight") if is_found else result


def _check_presence(thing: Thing, claim: Claim, scene: Scene, place: Place) -> ClaimResult:
    found, bare = find(thing, scene, place), unlabelled(thing.words)
    if bare and (not found or (found.closeness is Closeness.MEANING and bare.kind is ElementKind.TEXT)):
        result = _check_unlabelled(replace(claim, target=bare), bare, scene, place)
        if result.outcome is not ClaimOutcome.UNKNOWN or not any(each.firm for each in thing.targets):
            return result
    if not thing.targets:
        return undecided(Claim(Aspect.UNREAD), "qflow cannot interpret the assertion")
    target = found.target if found else likeliest(thing.targets)
    claim = replace(claim, target=target)
    if found and target.kind is not ElementKind.TEXT:
        return _present(claim, found, scene)
    own = scene.place(target.place) if target.place else place
    if claim.negated:
        return _denied(claim, target, scene, own)
    is_text = target.kind is ElementKind.TEXT or (
        target.kind is ElementKind.ANY and target.firm and target.noun in ("", *ITEM_NOUNS)
    )
    if own and is_text and (said := check_text(claim, scene, own.nodes)):
        is_sure = target.kind is ElementKind.TEXT or not said.node or not said.node.clickable or not said.failed
        if is_sure and (said.outcome is not ClaimOutcome.UNKNOWN or not (said.node and said.node.clickable)):
            return said if target.firm or not said.failed else said.unknown(said.note)
    if own and claim.relation == "contains" and target.firm:
        for node in own.nodes:
            is_part = node.named and is_of_kind(node, target.kind) and contains(node.name, target.label)
            if is_part and keeps_figures(target.label, node.name) and not denies(node.name, target.label):
                return ClaimResult(claim, ClaimOutcome.HOLDS, f"the page reads '{node.name}'", node, exact=False)
    return missing(claim, target, scene, own)


def _present(claim: Claim, found: Located, scene: Scene) -> ClaimResult:
    screen, target = scene.screen, found.target
    nodes = [node for node in found.nodes if not denies(whole_of(screen, node).name, target.label)]
    if target.kind is ElementKind.ANY and not nodes and not claim.negated:
        whole = whole_of(screen, found.nodes[0])
        return ClaimResult(claim, ClaimOutcome.REFUTED, f"the page says '{whole.name}'", whole, whole.name)
    nodes = nodes or list(found.nodes)
    node, label = nodes[0], tidy(nodes[0].name) or target.label
    is_quoted_control = target.is_literal and target.kind not in (ElementKind.FIELD, ElementKind.CHECKBOX)
    is_strict = claim.relation == "is" and (is_quoted_control or may_be_another(screen, found))
    if found.closeness is not Closeness.SAME and (claim.negated or is_strict):
        return undecided(claim, f"the page has '{label}', which may or may not be {target}", node)
    if target.noun in _PAGE_HEADINGS and any(0 < each.level < min(n.level for n in nodes) - 1 for each in screen.nodes):
        return undecided(claim, f"'{label}' heads only a part of the page", node)
    if not _stands_with_caption(screen, target, nodes):
        return undecided(claim, f"{target} is on the page, but not beside “{' '.join(target.about)}”", node)
    result = decided(claim, True, f"{node.role} '{label}' is on the page", "", node)
    return replace(result, exact=normal(target.label) in node.labels)


def may_be_another(screen: Screen, found: Located) -> bool:
    """'Delete all' is not the Delete button. 'Delete order' is, on a page about an order."""
    if found.closeness is not Closeness.START or found.target.kind is ElementKind.CHECKBOX:
        return False
    label = normal(found.target.label)
    rests = (name[len(label) :] for node in found.nodes for name in node.labels if name.startswith(f"{label} "))
    return not any(rest.split()[0] in _SAME_THING or key_words(rest) <= topic_of(screen) for rest in rests)


def _stands_with_caption(screen: Screen, target: Target, nodes: Sequence[Node]) -> bool:
    """`port 5432` is not any 5432 on the page."""
    caption = key_words(" ".join(target.about))
    is_figure = not any(letter.isalpha() for letter in target.label)
    signs = [node for node in screen.nodes if caption and any(key_words(label) == caption for label in node.labels)]
    for header in (node for node in signs if node.role == "columnheader"):
        inside = contents(screen, column_of(screen, header))
        return any(node.index in inside for node in nodes)
    if not caption or not is_figure:
        return True
    near = (item_of(screen, node) or next(iter(led_by(screen, node))) for node in nodes)
    return any(caption & key_words(" ".join([part.name, *part.hints, "."])) for part in near)


def _check_unlabelled(claim: Claim, target: Target, scene: Scene, place: Place) -> ClaimResult:
    screen, region = scene.screen, REGION_NOUNS.get(target.noun)
    if target.kind is ElementKind.TEXT and target.noun != "text":
        return check_any_message(claim, scene, place.nodes)

    def parts(screen: Screen) -> list[Node]:
        if target.noun in ("list", "row"):
            return [part for part, items in collections(screen) if items]
        return regions(screen, region) if region else [n for n in screen.nodes if target.noun in n.heads | {n.role}]

    wanted = key_words(" ".join(target.about)) - key_words("confirmation modal data main top left")
    found = [part for part in parts(screen) if part.index in place.indices]
    told = (part for part in found if wanted <= key_words(" ".join([part.name, screen.title, *part.hints, "."])))
    if part := next(told, None):
        is_passing = region == "dialog" or not claim.negated
        return (
            decided(claim, True, f"{target} is on the page", "", part)
            if is_passing
            else undecided(claim, f"cannot tell which is {target}")
        )
    # Only if it was recognised when it was there does its absence say anything.
    if claim.negated and not found and any(map(parts, scene.earlier)):
        return decided(claim, False, f"{target} is gone")
    return undecided(claim, f"cannot tell whether the page has {target}")


def _denied(claim: Claim, target: Target, scene: Scene, place: Place | None) -> ClaimResult:
    screen = scene.screen
    if not place:
        return undecided(claim, f"cannot tell which part of the page is “{target.place}”")
    said = target.kind is ElementKind.TEXT and check_text(replace(claim, negated=False), scene, place.nodes)
    if said and said.outcome is ClaimOutcome.HOLDS:
        return decided(claim, True, said.note, said.observed, said.node)
    holding = [node for node in mentions(screen, target.label, place.nodes) if is_of_kind(node, target.kind)]
    if not place.is_sure and target.kind is ElementKind.TEXT:
        holding += mentions(screen, target.label, screen.nodes)
    if holding:
        return undecided(claim, f"the page has '{tidy(holding[0].name)}', which may or may not be {target}", holding[0])
    was_there = any(normal(target.label) in each.labels for each in scene.earlier) and not target.about
    if not target.firm and not was_there:
        return undecided(claim, f"nothing is labelled {target}, which may only describe it")
    return decided(claim, False, f"{target} is not on the page")


def missing(claim: Claim, target: Target, scene: Scene, place: Place | None) -> ClaimResult:
    """For an element that is not where it should be: what is there instead."""
    screen = scene.screen
    if target.kind is ElementKind.SELECTED:
        return ClaimResult(claim, ClaimOutcome.ABSENT, f"no visible element matches {target}")
    if elsewhere := locate(screen, target, _fitting_noun(screen, target, screen.nodes)):
        # `The row shows Date` speaks of a value by its column.
        is_caption = any(
            part.role == "columnheader" for node in elsewhere.nodes for part in (node, *screen.around(node))
        )
        if place and place.is_sure and target.firm and not is_caption and len(place.nodes) < len(screen.nodes):
            return ClaimResult(claim, ClaimOutcome.REFUTED, f"{target} is on the page, but not in that part of it")
        return undecided(claim, f"{target} is on the page; whether in that part of it is not known", elsewhere.nodes[0])
    if not target.firm:
        return undecided(claim, f"nothing is labelled {target}, which may only describe it")
    if recounted := _with_other_figures(screen, target):
        return ClaimResult(claim, ClaimOutcome.REFUTED, f"the page says '{recounted.name}', not {target}", recounted)
    is_sentence = target.kind is ElementKind.ANY and (target.label.endswith((".", "!")) or target.label.count(" ") > 3)
    if (target.kind is ElementKind.TEXT or is_sentence) and (instead := said_instead(claim, scene)):
        return instead
    successor = renamed(screen, target, scene.known)
    if not (successor and target.kind in CLICKABLE_KINDS) and (plain := _plain_text(screen, target)):
        return undecided(
            claim, f"'{target.label}' is on the page, but only within {plain.role} '{clip(plain.name, 80)}'", plain
        )
    if successor:
        label = tidy(successor.name)
        return ClaimResult(claim, ClaimOutcome.RENAMED, f"{target} is now labelled '{label}'", successor, label)
    nearest = nearest_label(screen, target, scene.known)
    note = f"{target} is not on the page" + (f"; the nearest is '{nearest}'" if nearest else "")
    return ClaimResult(claim, ClaimOutcome.ABSENT, note)


def _with_other_figures(screen: Screen, target: Target) -> Node | None:
    """'2 Branches', for '3 Branches'."""

    def letters(text: str) -> list[str]:
        return [word for word in words_in(text) if not word.isdecimal()]

    wanted = letters(target.label)
    recounted = (node for node in screen.nodes if node.named and letters(node.name) == wanted != words_in(node.name))
    return next(recounted, None) if wanted and wanted != words_in(target.label) else None


def _plain_text(screen: Screen, target: Target) -> Node | None:
    """Markup need not say what an element is: a heading may be bold text, a button a styled span, a value typed."""
    is_input = target.kind in (ElementKind.FIELD, ElementKind.CHECKBOX, ElementKind.OPTION)
    roles, label = PLAIN_ROLES | ({"button"} if is_input else set()), normal(target.label)
    for node in screen.nodes:
        if node.role in FIELD_ROLES and target.kind is ElementKind.ANY and contains(node.text, target.label):
            return node
        # Neighbouring spans reach us as one short text.
        is_short = len(node.name) < 3 * len(label) + 20 and not node.name.endswith(".") and not node.clickable
        runs_together = is_short and target.label in node.name and contains(node.name, label)
        is_furniture = any(part.role in ("navigation", "link", "heading") for part in screen.around(node))
        is_same = (label in node.labels or runs_together) and keeps_figures(target.label, node.name)
        if node.role in roles and node.named and is_same and not is_furniture:
            return node
    return None


def holder_kind(holder: TokenRun) -> Target | None:
    """A holder that only says what its words are: `Heading reads …`, `Repository tabs: …`."""
    holder = (fit("<holder> SHOWN", holder) or {}).get("holder", holder)
    noun, kind, length = noun_of(holder)
    return unlabelled(holder) if noun and kind is not ElementKind.ANY and length else None
