"""The things that a line names, where the page has them, and whether they are all that the line calls them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult
from qflow.suites.live.labels import key_words, normal, tidy
from qflow.suites.live.locate import Closeness, Located, closest, locate
from qflow.suites.live.qualifiers import is_called, topic_of, unaccounted
from qflow.suites.live.reading.places import place_of
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.regions import REGION_NOUNS, contents, regions
from qflow.suites.live.screen import CLICK_ROLES, Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import fit
from qflow.suites.script.targets import ElementKind, Target, noun_of, targets_in
from qflow.suites.script.tokens import TokenRun

_SEPARATORS = (",", "and", "/", "nor", "&", "|")
# A label that goes on with one of these still names the same thing: 'Email address', 'Login or email'.
_SAME_THING = ("or", "/", "address", "number", "name")


@dataclass(frozen=True)
class Thing:
    """One item of a list of things, in every way that it can be read."""

    words: TokenRun
    targets: tuple[Target, ...]

    @classmethod
    def of(cls, words: TokenRun, scene: Scene, noun: TokenRun | None = None) -> "Thing":
        """`noun` is one that a whole list shares."""
        name, kind, _ = noun_of(noun) if noun else ("", ElementKind.ANY, 0)
        targets = scene.expanded(targets_in(words, kind))
        tone = tuple(key for key in noun.keys if key in WORDS["messages"]) if noun and kind is ElementKind.TEXT else ()
        # The last word of 'Price tags' does not also say what it is.
        named = (each if each.noun or noun == words else replace(each, noun=name) for each in targets)
        named = (replace(each, about=(*each.about, *tone)) for each in named)
        return cls(words, tuple(named))

    def firmed(self) -> "Thing":
        return Thing(self.words, tuple(replace(each, firm=True) for each in self.targets))


def things_in(words: TokenRun, scene: Scene, noun: TokenRun | None = None, *, or_too: bool = False) -> list[Thing]:
    """`Name, Terms and conditions and Price fields`: a separator that is in one of the page's names cuts nothing."""
    if (parts := fit("[its|their] <sort> , <name>", words)) and _is_apposition(words, parts["sort"]):
        return things_in(parts["sort"] + parts["name"], scene, noun)
    pieces = words.split((*_SEPARATORS, *["or"] * or_too))
    if not pieces or (len(pieces) == 2 and _is_one_control(words)):
        return [Thing.of(words, scene)]
    leads = (pieces[0][:end] for end in range(1, min(len(pieces[0]), 4)))
    noun = next(filter(_is_plural_noun, (noun, pieces[-1], *leads)), noun)
    things, at = [], 0
    while at < len(pieces):
        for end in range(min(len(pieces), at + 4), at, -1):
            first, last = (words.tokens.index(token) for token in (pieces[at].tokens[0], pieces[end - 1].tokens[-1]))
            thing = Thing.of(words[first : last + 1], scene, noun)
            found = find(thing.targets, scene, scene.everywhere) if end > at + 1 else None
            start, stop = found.target.span if found and found.closeness is Closeness.SAME else (0, 0)
            if start <= pieces[at].span[1] < pieces[end - 1].span[0] < stop:
                break
        # In `Name and City fields`, the first word's capital is that of a label too.
        if noun and len(pieces) > 1 and len(thing.words) == 1 and thing.words.text[:1].isupper():
            thing = thing.firmed()
        things.append(thing)
        at = end
    return things


def _is_apposition(words: TokenRun, sort: TokenRun) -> bool:
    return sort.text.islower() and words.written[: sort.span[0]].lower().endswith(("its ", "their "))


def _is_one_control(words: TokenRun) -> bool:
    """`A Save and continue button` has one article, one capital and one noun."""
    parts = fit("a|an|the <first> and <second> button|link", words)
    if not parts or words.quotes or noun_of(parts["first"])[0] or fit("THE <rest>", parts["second"]) is not None:
        return False
    return parts["first"].text[:1].isupper() and parts["second"].text.islower()


def _is_plural_noun(words: TokenRun | None) -> bool:
    if not words or not (noun := noun_of(words)[0]):
        return False
    # 'Options' at the end of a list is a label.
    last = words.tokens[-1]
    return not last.key.endswith(noun.split()[-1]) and (last.text.islower() or not last.start)


def place_for(target: Target, scene: Scene, place: Place) -> Place | None:
    own = place_of(scene, target.place) if target.place else place
    return own.within(place) if own and own is not place else own


def find(targets: Sequence[Target], scene: Scene, place: Place) -> Located | None:
    """The best of a thing's readings among those that stand where they are said to."""
    placed = ((target, place_for(target, scene, place)) for target in targets)
    screen = scene.screen
    found = closest(locate(screen, target, _fitting(screen, target, own.nodes)) for target, own in placed if own)
    called = [node for node in found.nodes if is_called(screen, node, found.target.noun)] if found else []
    return found._replace(nodes=called) if found and called else found


def _fitting(screen: Screen, target: Target, among: Sequence[Node]) -> Sequence[Node]:
    """The 'Delete' dialog is not the button that opens it."""
    if REGION_NOUNS.get(target.noun) == "dialog":
        inside = contents(screen, regions(screen, "dialog"))
        return [node for node in among if node.index in inside]
    is_part = target.noun in ("section", "panel", "form", "table", "list")
    return [node for node in among if node.role not in CLICK_ROLES or "expanded" in node.states] if is_part else among


def may_be_another(screen: Screen, found: Located) -> bool:
    """'Delete all' is not the Delete button. 'Delete order' is, on a page about an order."""
    if found.closeness is not Closeness.START or found.target.kind is ElementKind.CHECKBOX:
        return False
    label = normal(found.target.label)
    rests = (name[len(label) :] for node in found.nodes for name in node.labels if name.startswith(f"{label} "))
    return not any(rest.split()[0] in _SAME_THING or key_words(rest) <= topic_of(screen) for rest in rests)


def doubt_about(target: Target | None, node: Node, scene: Scene, place: Place) -> str:
    """What the line calls the element or its place, and the page does not bear out."""
    screen, name = scene.screen, f"{node.role} '{tidy(node.name)[:60]}'"
    place = (target and place_for(target, scene, place)) or place
    if target and not is_called(screen, node, target.noun):
        return f"{name} is on the page, but does not look like any {target.noun}"
    if target and "page" in target.about and node.role != "heading" and not key_words(target.label) <= topic_of(screen):
        return f"{name} is on the page, but the page is not named after it"
    is_message = target and target.kind is ElementKind.TEXT
    about = [word for word in (target.about if target else ()) if not (is_message and word in WORDS["messages"])]
    # A menu or a list of results is named after the step that brought it up.
    done = scene.done if len(place.nodes) < len(screen.nodes) else ()
    for words, known in ((about, ()), (place.about, done)):
        if unaccounted(screen, words, node, known):
            return f"{name} is on the page, but nothing there says “{' '.join(words)}”"
    return ""


def vouched(result: ClaimResult, scene: Scene, place: Place) -> ClaimResult:
    """What rests on an element being the one meant is known only if every word about it is accounted for."""
    rests_on_it = result.outcome is ClaimOutcome.HOLDS or (result.failed and result.claim.negated)
    doubt = doubt_about(result.claim.target, result.node, scene, place) if result.node and rests_on_it else ""
    return result.unknown(doubt) if doubt else result
