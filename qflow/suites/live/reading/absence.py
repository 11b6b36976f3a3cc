"""For a thing that is not where a line says: whether the site has changed, and what it has instead."""

from dataclasses import replace

from qflow.report.console import clip
from qflow.suites.live.claim_checks import Claim, ClaimOutcome, ClaimResult, undecided
from qflow.suites.live.labels import contains, keeps_figures, key_words, normal, tidy
from qflow.suites.live.locate import CLICKABLE_KINDS, PLAIN_ROLES, mentions, nearest, renamed
from qflow.suites.live.qualifiers import all_words, unaccounted
from qflow.suites.live.reading.messages import said_instead
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.reading.things import find
from qflow.suites.live.regions import ANY_ITEM
from qflow.suites.live.screen import FIELD_ROLES, Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.targets import ElementKind, Target
from qflow.text.words import words

_UNNAMING = WORDS["claims"] | WORDS["describing"]


def missing(claim: Claim, target: Target, scene: Scene, place: Place | None) -> ClaimResult:
    screen = scene.screen
    if target.kind is ElementKind.SELECTED:
        return ClaimResult(claim, ClaimOutcome.ABSENT, f"no visible element matches {target}")
    if elsewhere := find([replace(target, place="")], scene, scene.everywhere):
        # `The row shows Date` speaks of a value by its column.
        parts = (part for node in elsewhere.nodes for part in (node, *screen.around(node)))
        is_name = target.firm or (target.label[:1].isupper() and target.label == elsewhere.nodes[0].name)
        is_bounded = place and place.is_sure and 0 < len(place.nodes) < len(screen.nodes)
        # The first item of some list need not be `the first comment`.
        is_bounded = place and is_bounded and not unaccounted(screen, place.about, place.nodes[0], ANY_ITEM)
        if is_bounded and is_name and all(part.role != "columnheader" for part in parts):
            return ClaimResult(claim, ClaimOutcome.REFUTED, f"{target} is on the page, but not in that part of it")
        return undecided(claim, f"{target} is on the page; whether in that part of it is not known", elsewhere.nodes[0])
    if not target.firm and not _is_unknown_name(screen, target):
        return undecided(claim, f"nothing is labelled {target}, which may only describe it")
    if target.label.startswith(("/", "http")):
        return undecided(claim, f"the page does not spell out {target}, which may be where something leads")
    if recounted := _with_other_figures(screen, target):
        return ClaimResult(claim, ClaimOutcome.REFUTED, f"the page says '{recounted.name}', not {target}", recounted)
    is_sentence = target.kind is ElementKind.ANY and (target.label.endswith((".", "!")) or target.label.count(" ") > 3)
    is_typed_in = any(node.role in FIELD_ROLES and contains(node.text, target.label) for node in screen.nodes)
    if (target.kind is ElementKind.TEXT or is_sentence) and not is_typed_in and (instead := said_instead(claim, scene)):
        return instead
    if target.kind is ElementKind.ANY and not target.is_literal:
        for whole in mentions(screen, target.label, screen.nodes):
            return undecided(claim, f"{target} is only a part of '{clip(whole.name, 80)}'", whole)
    successor = None if any(map(str.isdecimal, words(target.label))) else renamed(screen, target, scene.known)
    if not (successor and target.kind in CLICKABLE_KINDS) and (plain := _plain_text(screen, target)):
        within = f"{plain.role} '{clip(plain.name, 80)}'"
        return undecided(claim, f"'{target.label}' is on the page, but only within {within}", plain)
    if successor:
        label = tidy(successor.name)
        return ClaimResult(claim, ClaimOutcome.RENAMED, f"{target} is now labelled '{label}'", successor, label)
    other = nearest(screen, target, scene.known)
    note = f"{target} is not on the page" + (f"; the nearest is '{tidy(other.name)}'" if other else "")
    return ClaimResult(claim, ClaimOutcome.ABSENT, note)


def _is_unknown_name(screen: Screen, target: Target) -> bool:
    """`Privacy policy` has the capital of a name. Without one, a word may be the tester's own: `the help link`."""
    said = words(target.label)
    is_name = target.label[:1].isupper() and target.span[0] > 0 and len(said) == 2 and _UNNAMING.isdisjoint(said)
    is_bare = target.kind is ElementKind.ANY and not target.about
    return is_name and is_bare and key_words(target.label).isdisjoint(all_words(screen))


def _with_other_figures(screen: Screen, target: Target) -> Node | None:
    """'2 Branches', for '3 Branches'."""

    def letters(text: str) -> list[str]:
        return [word for word in words(text) if not word.isdecimal()]

    wanted = letters(target.label)
    recounted = (node for node in screen.nodes if node.named and letters(node.name) == wanted != words(node.name))
    return next(recounted, None) if wanted and wanted != words(target.label) else None


def _plain_text(screen: Screen, target: Target) -> Node | None:
    """Markup need not say what an element is: a heading may be bold text, a button a styled span, a value typed."""
    is_input = target.kind in (ElementKind.FIELD, ElementKind.CHECKBOX, ElementKind.OPTION)
    may_be_heading = target.kind is ElementKind.ANY or target.noun == "headers"
    others = {"button", "rowheader"} if is_input else {"heading"} if may_be_heading else set()
    # A row's checkbox is called after the row.
    others |= {"link"} if target.kind is ElementKind.CHECKBOX else set()
    roles, label = PLAIN_ROLES | others, normal(target.label)
    for node in screen.nodes:
        if node.role in FIELD_ROLES and target.kind not in CLICKABLE_KINDS and contains(node.text, target.label):
            return node
        # Neighbouring spans reach us as one short text.
        is_short = len(node.name) < 3 * len(label) + 20 and not node.name.endswith(".") and not node.clickable
        is_same = label in node.labels or (is_short and target.label in node.name and contains(node.name, label))
        is_apart = any(part.role in ("navigation", "link", "heading") for part in screen.around(node))
        if node.role in roles and node.named and is_same and not is_apart and keeps_figures(target.label, node.name):
            return node
    return None
