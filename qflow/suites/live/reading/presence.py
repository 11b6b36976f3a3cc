"""Whether a thing is on the page."""

from dataclasses import replace

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult, decided, undecided
from qflow.suites.live.labels import contains, keeps_figures, key_words, normal, segments, tidy
from qflow.suites.live.locate import Closeness, Located, is_of_kind, mentions
from qflow.suites.live.qualifiers import all_words
from qflow.suites.live.reading.absence import missing
from qflow.suites.live.reading.messages import check_any_message, check_text, denies, whole_of
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.reading.things import Thing, doubt_about, find, may_be_another, place_for, vouched
from qflow.suites.live.regions import (
    ITEM_NOUNS,
    REGION_NOUNS,
    collections,
    furniture,
    innermost,
    is_in_side_list,
    regions,
)
from qflow.suites.live.screen import Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.targets import ElementKind, Target, likeliest, unlabelled
from qflow.text.words import words

UNREAD = undecided(Claim(Aspect.UNREAD), "qflow cannot interpret the assertion")
_DESCRIBING = WORDS["claims"] - WORDS["neutral"] | WORDS["harmless"] | WORDS["messages"] | WORDS["describing"]
_SHORT_PAGE = 400
_PAGE_HEADINGS = ("page heading", "page title", "page header", "h1")


def check_presence(thing: Thing, claim: Claim, scene: Scene, place: Place) -> ClaimResult:
    """`claim` says whether it is denied, and whether a part of a text will do."""
    result = _look_for(thing, claim, scene, place)
    if result.node and result.node.is_unseen and (result.outcome is ClaimOutcome.HOLDS or claim.negated):
        other = _look_for(thing, claim, scene, replace(place, nodes=[n for n in place.nodes if not n.is_unseen]))
        is_in_sight = other.outcome is result.outcome and other.node and not other.node.is_unseen
        result = other if is_in_sight else result.unknown(f"{result.note}, but out of sight")
    node = result.node
    # In a shut list only the chosen option is shown. The others are offered.
    is_unchosen = node and node.role == "option" and not node.box.height and "selected" not in node.states
    if is_unchosen and WORDS["offering"].isdisjoint(words(thing.words.written)):
        return undecided(result.claim, f"{result.claim.target} is only an option of a list that is shut")
    return vouched(result, scene, place)


def _look_for(thing: Thing, claim: Claim, scene: Scene, place: Place) -> ClaimResult:
    found, bare = find(thing.targets, scene, place), unlabelled(thing.words)
    # In `Name, Link and Title`, each word is a label.
    is_label = len(thing.words) == 1 and thing.words.span[0] and thing.words.text[:1].isupper()
    if bare and not found and not is_label:
        result = _check_unlabelled(replace(claim, target=bare), bare, scene, place)
        if result.outcome is not ClaimOutcome.UNKNOWN or bare.kind is ElementKind.TEXT or not thing.targets:
            return result
    if not thing.targets:
        return UNREAD
    target = found.target if found else likeliest(thing.targets)
    claim, own = replace(claim, target=target), place_for(target, scene, place)
    if found and target.kind is not ElementKind.TEXT:
        return _present(claim, found, scene, place)
    if claim.negated:
        is_listing = not {"listed", "list", "results", "table"}.isdisjoint(words(thing.words.written))
        return _denied(claim, target, scene, own, is_listing=is_listing)
    said = own and (_across_texts(claim, target, own) or _within_text(claim, target, scene, own))
    return said or missing(claim, target, scene, own)


def _across_texts(claim: Claim, target: Target, place: Place) -> ClaimResult | None:
    """`Total: 12` and `Home > Teas` are often several elements."""
    if target.kind is not ElementKind.ANY or len(segments(target.label)) < 2:
        return None
    texts = [node for node in innermost(node for node in place.nodes if node.named) if words(node.name)]
    for start in range(len(texts)):
        for run in (texts[start : start + length] for length in range(2, len(segments(target.label)) + 1)):
            joined = " ".join(node.name for node in run)
            is_line = abs(run[0].box.y - run[-1].box.y) < max(run[0].box.height, run[-1].box.height)
            if is_line and words(joined) == words(target.label) and keeps_figures(target.label, joined):
                return decided(claim, True, f"the page reads '{joined}'", joined, run[-1])
    return None


def _within_text(claim: Claim, target: Target, scene: Scene, place: Place) -> ClaimResult | None:
    is_message = target.kind is ElementKind.TEXT
    if is_message or (target.kind is ElementKind.ANY and target.firm and target.noun in ("", *ITEM_NOUNS)):
        said = check_text(claim, scene, place.nodes)
        if said and (is_message or said.outcome is ClaimOutcome.HOLDS or not (said.node and said.node.clickable)):
            return said if target.firm or not said.failed else said.unknown(said.note)
    for node in place.nodes if claim.relation == "contains" and target.firm and not is_message else ():
        is_part = node.named and is_of_kind(node, target.kind) and contains(node.name, target.label)
        if is_part and keeps_figures(target.label, node.name) and not denies(node.name, target.label):
            return ClaimResult(claim, ClaimOutcome.HOLDS, f"the page reads '{node.name}'", node)
    return None


def _present(claim: Claim, found: Located, scene: Scene, place: Place) -> ClaimResult:
    screen, target = scene.screen, found.target
    nodes = [node for node in found.nodes if not denies(whole_of(screen, node).name, target.label)]
    if target.kind is ElementKind.ANY and not nodes and not claim.negated:
        whole = whole_of(screen, found.nodes[0])
        return ClaimResult(claim, ClaimOutcome.REFUTED, f"the page says '{whole.name}'", whole, whole.name)
    nodes = nodes or list(found.nodes)
    node = next((node for node in nodes if not doubt_about(target, node, scene, place)), nodes[0])
    label = tidy(node.name) or target.label
    is_quoted_control = target.is_literal and target.kind not in (ElementKind.FIELD, ElementKind.CHECKBOX)
    is_strict = claim.relation == "is" and (is_quoted_control or may_be_another(screen, found))
    # `The comment is shown` does not speak of the button 'Comment'.
    is_common_noun = target.label.islower() and not (target.firm or target.noun or target.label in node.name)
    is_common_noun &= node.clickable
    if target.label.isdecimal() and not target.firm:
        return undecided(claim, f"the page has a {target.label}, but not what it stands for")
    if is_common_noun or (found.closeness is not Closeness.SAME and (claim.negated or is_strict)):
        return undecided(claim, f"the page has '{label}', which may or may not be {target}", node)
    is_anywhere = len(place.nodes) == len(screen.nodes) and not target.place
    if claim.negated and is_anywhere and target.noun == "button" and all(is_in_side_list(screen, n) for n in nodes):
        return undecided(claim, f"only a list beside the page's subject has {target}", node)
    if target.noun in _PAGE_HEADINGS and any(0 < each.level < min(n.level for n in nodes) - 1 for each in screen.nodes):
        return undecided(claim, f"'{label}' heads only a part of the page", node)
    return decided(claim, True, f"{node.role} '{label}' is on the page", "", node)


def _check_unlabelled(claim: Claim, target: Target, scene: Scene, place: Place) -> ClaimResult:
    region = REGION_NOUNS.get(target.noun)
    if target.kind is ElementKind.TEXT and target.noun != "text":
        return check_any_message(claim, scene, place.nodes)

    def parts(screen: Screen) -> list[Node]:
        if target.noun in ("list", "row"):
            return [part for part, items in collections(screen) if items]
        return regions(screen, region) if region else [n for n in screen.nodes if target.noun in n.heads | {n.role}]

    found = [part for part in parts(scene.screen) if part.index in place.indices]
    part = next((part for part in found if not doubt_about(target, part, scene, place)), None)
    if part and (region == "dialog" or not claim.negated):
        return decided(claim, True, f"{target} is on the page", "", part)
    # Only if it was recognised when it was there does its absence say anything.
    is_gone = not (found if region else parts(scene.screen))
    if claim.negated and is_gone and any(map(parts, scene.earlier)):
        return decided(claim, False, f"{target} is gone")
    return undecided(claim, f"cannot tell whether the page has {target}")


def _is_unlisted_name(target: Target, screen: Screen) -> bool:
    """`Payroll` is a name. `Drafts` and `Closed order` describe, which the page's words or their endings give away."""
    said = words(target.label)
    is_plain = target.label[:1].isupper() and not target.noun and not target.about and target.kind is ElementKind.ANY
    is_described = any(word.endswith(("ed", "ing")) or word in _DESCRIBING for word in said)
    is_plural = len(said) < 3 and target.label.endswith("s")
    is_foreign = key_words(target.label).isdisjoint(all_words(screen))
    return is_plain and not is_described and not is_plural and is_foreign and bool(collections(screen))


def _is_barred(target: Target, screen: Screen) -> bool:
    """A bare error page or sign-in form shows no content, whatever a line calls it."""
    said = [node.text for node in screen.nodes if node.index not in furniture(screen) and not node.clickable]
    is_bare = (screen.status >= 400 or screen.asks_password) and len(" ".join(filter(None, said))) < _SHORT_PAGE
    called = {*words(target.label), target.noun, *target.about}
    is_content = called & {"content", "contents", "data", "details", "list", "table", *ITEM_NOUNS}
    return bool(is_bare and is_content) and key_words(target.label).isdisjoint(key_words(" ".join([*said, "."])))


def _denied(claim: Claim, target: Target, scene: Scene, place: Place | None, *, is_listing: bool) -> ClaimResult:
    screen, is_message = scene.screen, target.kind is ElementKind.TEXT
    if not place:
        return undecided(claim, f"cannot tell which part of the page is “{target.place}”")
    said = check_text(replace(claim, negated=False), scene, place.nodes) if is_message else None
    if said and said.outcome is ClaimOutcome.HOLDS:
        return decided(claim, True, said.note, said.observed, said.node)
    among = screen.nodes if is_message and not place.is_sure else place.nodes
    had_it = [each for each in scene.earlier if normal(target.label) in each.labels]
    holding = [node for node in mentions(screen, target.label, among) if is_of_kind(node, target.kind)]
    # A text that stood beside it on an earlier page is something else.
    if holding := [node for node in holding if not any(node.labels <= each.labels for each in had_it)]:
        return undecided(claim, f"the page has '{tidy(holding[0].name)}', which may or may not be {target}", holding[0])
    is_known = target.firm or (had_it and not target.about) or (is_listing and _is_unlisted_name(target, screen))
    if not is_known and not _is_barred(target, screen):
        return undecided(claim, f"nothing is labelled {target}, which may only describe it")
    return decided(claim, False, f"{target} is not on the page")
