"""Which element a step acts on, and so which reading of the step is meant."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimResult, undecided
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.labels import key_words, normal
from qflow.suites.live.locate import Closeness, Located, closest, locate
from qflow.suites.live.qualifiers import topic_of
from qflow.suites.live.reading.absence import missing
from qflow.suites.live.reading.places import place_of
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.reading.things import find
from qflow.suites.live.regions import (
    ANY_ITEM,
    ITEM_NOUNS,
    LAYOUT,
    contents,
    furniture,
    is_in_side_list,
    nth_item,
    regions,
)
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, INPUT_ROLES, Node, Screen
from qflow.suites.live.sign_in_form import sign_in_form
from qflow.suites.script.step_actions import Action, Verb
from qflow.suites.script.targets import ElementKind, Target, noun_of, targets_in
from qflow.suites.script.tokens import TokenRun

_OPENER_WORDS = key_words("menu icon button picture dropdown image own current name")
_LOGINS = key_words("username login email address user name")
_ANY_FIELD = key_words("page text content body editor area box field")
_AGREEING = key_words("ok yes confirm accept continue delete")
_SENDING = key_words("login register save submit continue")
_DECLINING = key_words("cancel no close dismiss")


def resolve(action: Action, scene: Scene) -> tuple[Action, Located] | None:
    """The reading whose element is on the page."""
    readings = [(each, _located(each.target, scene)) for each in action.readings or [action] if each.target]
    found = [(each, located) for each, located in readings if located]
    # With a firm label that is not there, a looser reading of the same words must not stand in.
    is_firm = action.target and action.target.firm and action.target.is_literal
    found = [pair for pair in found if not is_firm or pair[1].target.is_literal or pair[0].value != action.value]
    return max(found, key=lambda pair: pair[1].closeness, default=None)


def _located(target: Target, scene: Scene) -> Located | None:
    screen = scene.screen
    (target,) = scene.expanded([target])
    if target.ordinal and not target.is_literal and target.label.islower() and not target.noun:
        # `the first order` is an item of the list, which its first link opens.
        item = nth_item(screen, target.ordinal) if key_words(target.label) <= topic_of(screen) | ANY_ITEM else None
        links = [node for node in screen.below(item) if node.role == "link" and node.name][:1] if item else []
        return Located(replace(target, ordinal=0), links, Closeness.MEANING) if links else None
    found = find([target], scene, scene.everywhere)
    if not found and target.place and not _names_item(target.place):
        found = find([replace(target, place="")], scene, scene.everywhere)
    if found and found.closeness is Closeness.SAME:
        return found
    return _unlabelled_menu(target, screen) or found or _credential(target, screen) or _only_field(target, scene)


def _credential(target: Target, screen: Screen) -> Located | None:
    """A sign-in form's fields are known by their type and order, whether or not they have labels."""
    form, said = sign_in_form(screen), key_words(target.label)
    if not form or not said or target.kind is not ElementKind.FIELD:
        return None
    field = form.password if said == key_words("password") else form.login if said <= _LOGINS else None
    is_labelled = field and field.labels and target.firm
    return Located(target, [field], Closeness.MEANING) if field and not is_labelled else None


def _only_field(target: Target, scene: Scene) -> Located | None:
    """One with no label is known by being the only one: in its section, or of several lines, as `the page text` is."""
    if target.firm or target.kind not in (ElementKind.FIELD, ElementKind.TEXT):
        return None
    said = key_words(" ".join([target.label, target.noun, *target.about])) - topic_of(scene.screen)
    if target.place and (place := place_of(scene, target.place)):
        boxes = [node for node in place.nodes if node.role in FIELD_ROLES]
        boxes = boxes if said <= _ANY_FIELD or not any(node.labels for node in boxes) else []
    else:
        boxes = [node for node in scene.screen.nodes if "textarea" in node.heads or "editable" in node.states]
        boxes = boxes if said and said <= _ANY_FIELD else []
    return Located(target, boxes, Closeness.MEANING) if len(boxes) == 1 else None


def _names_item(place: str) -> bool:
    """Another row's button does something else, while a tester's idea of `the toolbar` may be off."""
    words = TokenRun.of(place)
    return any(token.is_literal or token.key in ITEM_NOUNS for token in words.tokens) or words.text[:1].isupper()


def _unlabelled_menu(target: Target, screen: Screen) -> Located | None:
    said = key_words(" ".join([target.label, target.noun, *target.about])) - _OPENER_WORDS
    menu = next((each for each in LAYOUT["unlabelled_menus"] if said and said <= key_words(each["said"])), None)
    if target.is_literal or target.firm or not menu:
        return None
    around = contents(screen, regions(screen, "navigation") + regions(screen, "header"))
    controls = [node for node in screen.nodes if node.index in around and node.clickable and not node.is_unseen]
    for marks in map(key_words, menu["marks"]):
        # A link that leads somewhere opens no menu, unless it is the avatar.
        named = (node for node in controls if not _leads_away(node) or "avatar" in marks)
        found = [node for node in named if marks & key_words(" ".join([*node.hints, node.name[:40], "."]))]
        if found:
            top = min(node.box.y for node in found)
            last = max((node for node in found if node.box.y < top + 20), key=lambda node: node.box.x)
            return Located(target, [last], Closeness.MEANING)
    return None


def _leads_away(node: Node) -> bool:
    return bool(node.url) and not node.url.endswith("#") and not node.url.startswith("javascript:")


def menu_opener(place: str, scene: Scene) -> Node | None:
    """The control that `the Actions menu` names, unless a step has just opened a menu."""
    words, screen = TokenRun.of(place), scene.screen
    is_open = scene.before.url == screen.url and screen.labels - scene.before.labels
    if noun_of(words)[0] not in ("menu", "dropdown", "drop-down") or is_open:
        return None
    found = closest(_located(target, scene) for target in targets_in(words, ElementKind.CONTROL) if target.noun)
    return found.nodes[0] if found and len(found.nodes) == 1 and "expanded" not in found.nodes[0].states else None


def why_not(action: Action, scene: Scene, *, is_open: bool = False) -> ClaimResult:
    """For a step whose element is not on the page."""
    assert action.target, "only an element can be missing"
    (target,) = scene.expanded([action.target])
    claim, screen = Claim(Aspect.PRESENT, target), scene.screen
    is_open = is_open or any(node.role in ("option", "menuitem") and node.box.height for node in screen.nodes)
    if target.kind is ElementKind.OPTION and not is_open and any(node.role == "combobox" for node in screen.nodes):
        return undecided(claim, f"{target} is not on the page, but may be in a list that is shut")
    return missing(claim, target, scene, None)


def choose(located: Located, scene: Scene) -> Node:
    """Raises Unchecked rather than guess between elements that do different things."""
    screen, target, found = scene.screen, located.target, list(located.nodes)
    dialog, around = contents(screen, regions(screen, "dialog")), furniture(screen)
    banner = contents(screen, (node for node in regions(screen, "header") if node.box.y < 10))
    old = {(node.role, node.name, node.url) for node in scene.before.nodes if scene.before.url == screen.url}
    typed_in = {node.form for node in screen.nodes if "active" in node.states and node.form and scene.typed}
    preferences: list[Callable[[Node], bool]] = [
        lambda node: not node.is_unseen,
        lambda node: "inert" not in node.states,
        lambda node: node.index in dialog,
        lambda node: node.form in typed_in and not target.ordinal,
        lambda node: node.role in CLICK_ROLES | INPUT_ROLES | {"option"},
        lambda node: bool(target.ordinal) or (node.role, node.name, node.url) not in old,
        lambda node: node.index not in banner or bool(target.place),
        lambda node: node.role == target.kind or (bool(scene.typed) and node.role == "button" and not target.noun),
        lambda node: node.index not in around or target.kind is ElementKind.TAB,
        lambda node: not is_in_side_list(screen, node),
        lambda node: normal(target.label) == normal(node.name),
    ]
    for is_preferred in preferences:
        found = [*filter(is_preferred, found)] or found
    if target.ordinal and target.ordinal <= len(found):
        return found[target.ordinal - (target.ordinal > 0)]
    if target.ordinal or (len(found) > 1 and (not found[0].url or len({node.url for node in found}) > 1)):
        raise Unchecked(f"{len(found)} elements are labelled {target}, and the step does not say which")
    return found[0]


def option_in(screen: Screen, value: str, before: Screen, box: Node | None = None) -> Node | None:
    """In a list that has just opened. Its entries may have no role."""
    target = Target(value, ElementKind.OPTION)
    among = screen.below(box) if box else [node for node in screen.nodes if node.box.height]
    listed = [node for node in among if node.role in ("option", "menuitem", "menuitemradio")]
    inside = contents(screen, listed)
    new = [node for node in screen.nodes if node.labels - before.labels and node.role not in INPUT_ROLES]
    found = locate(screen, target, [node for node in screen.nodes if node.index in inside])
    found = found or locate(screen, replace(target, kind=ElementKind.ANY), new)
    return found.nodes[0] if found and (found.closeness is Closeness.SAME or len(found.nodes) == 1) else None


def answer_in(action: Action) -> bool | None:
    """Whether a step accepts or dismisses the browser's own dialog, if there is one."""
    said = key_words(action.target.label) if action.verb is Verb.CLICK and action.target else frozenset()
    if action.verb is Verb.ACCEPT or (said and said <= _AGREEING - key_words("delete")):
        return True
    return False if action.verb is Verb.DISMISS or (said and said <= _DECLINING) else None


def button_for(verb: Verb, screen: Screen) -> Node:
    """The one button that submits the form, or that accepts or dismisses the modal. Raises Unchecked."""
    parts: Sequence[Node] = regions(screen, "dialog")
    if verb is Verb.SUBMIT:
        forms = regions(screen, "form")
        used = [form for form in forms if any("active" in node.states for node in screen.below(form))]
        parts = used or parts or forms
    buttons = {node.index: node for part in parts for node in screen.below(part) if node.role == "button"}.values()
    if verb is Verb.SUBMIT:
        found = [node for node in buttons if "submits" in node.states and not key_words(node.name) & _DECLINING]
        if len(found) != 1:
            # With several such buttons, or no form element at all, it is the next that is named for sending.
            at = next((node.index for node in screen.nodes if "active" in node.states and node.role in INPUT_ROLES), -1)
            later = found or [node for node in screen.nodes[at:] if node.role == "button" and at >= 0]
            found = [node for node in later if key_words(node.name) & _SENDING][:1]
    else:
        found = [node for node in buttons if key_words(node.name) & (_AGREEING if verb is Verb.ACCEPT else _DECLINING)]
    if len(found) != 1 and not (found and verb is Verb.DISMISS):
        raise Unchecked(f"qflow cannot tell which button would {verb} it")
    return found[-1]
