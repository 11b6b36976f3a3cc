"""Tells a sign-in form from every other form with a password, since only it may be submitted."""

import re
from typing import NamedTuple

from qflow.report.console import clip
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.regions import furniture
from qflow.suites.live.screen import Node, Screen, per_screen
from qflow.suites.script.addresses import SIGN_IN_WORDS, is_sign_in_address

_OTHER_PURPOSE = re.compile(r"regist|sign[ -]?up|create|join|reset|forgot|delete|remove|change|update|save|send", re.I)
_TROUBLE = re.compile(
    r"incorrect|invalid|wrong|fail|error|locked|disabled|denied|correct|inactive|bad|match", re.IGNORECASE
)


class SignInForm(NamedTuple):
    login: Node | None
    password: Node
    # The button that says that it signs in.
    button: Node | None


@per_screen
def sign_in_form(screen: Screen) -> SignInForm | None:
    """A form with one password, and a sign-in button; or the page's only one, if nothing gives it another purpose."""
    for password in screen.passwords:
        boxes = [node for node in screen.nodes if node.role == "textbox" and node.form == password.form]
        buttons = [node for node in screen.nodes if node.role == "button" and node.form in (0, password.form)]
        senders = [node for node in buttons if "submits" in node.states] or buttons
        button = next(filter(_says_sign_in, reversed(senders)), None)
        is_only = screen.asks_password and (is_sign_in_address(screen.url) or (len(boxes) == 2 and _is_plain(screen)))
        if sum("masked" in box.states for box in boxes) == 1 and (button or is_only):
            return SignInForm(next(reversed(boxes[: boxes.index(password)]), None), password, button)
    return None


def _is_plain(screen: Screen) -> bool:
    around = furniture(screen)
    own = (node.name for node in screen.nodes if node.role in ("button", "heading") and node.index not in around)
    return not any(map(_OTHER_PURPOSE.search, [screen.url.partition("?")[0], *own]))


def credential_field(screen: Screen, *, is_password: bool) -> Node:
    """Raises Unchecked on any other form: `a valid email` for a new account is not the test user's."""
    form = sign_in_form(screen)
    if not form or not form.login:
        raise Unchecked("the step does not say what to type")
    return form.password if is_password else form.login


def submits_sign_in(screen: Screen, control: Node | None) -> bool:
    """Whether clicking `control`, or else pressing Enter, sends the sign-in form and no other."""
    form = sign_in_form(screen)
    if not form or (control and (control.role != "button" or _OTHER_PURPOSE.search(control.name))):
        return False
    used = control or next((node for node in reversed(screen.nodes) if "active" in node.states), None)
    is_inside = used is form.password or bool(used and used.form and used.form == form.password.form)
    if control and (form.button or _says_sign_in(control)):
        return _says_sign_in(control) and control.form in (0, form.password.form)
    if form.button and form.button.form:
        return is_inside
    return is_inside and is_sign_in_address(screen.url)


def refusal_on(screen: Screen) -> str:
    """Why the screen that follows a sign-in shows that it failed; empty if it did not."""
    said = trouble_on(screen)
    if sign_in_form(screen) and said:
        return f"the site says “{clip(said, 140)}”"
    # A landing page that is missing or forbidden says nothing against the sign-in.
    if screen.status >= 400 and (screen.status not in (403, 404) or is_sign_in_address(screen.url)):
        return f"the sign-in answers HTTP {screen.status}"
    return next(iter(screen.failed_requests), "the sign-in form is shown again") if sign_in_form(screen) else ""


def trouble_on(screen: Screen, old: frozenset[str] = frozenset()) -> str:
    """`old` are the labels that were there before the form was sent."""
    texts = (node for node in screen.nodes if node.labels - old and not node.clickable and node.role != "textbox")
    said = (node.name for node in texts if node.role == "alert" or (node.named and _TROUBLE.search(node.name)))
    return next(said, "")


def entrance_on(screen: Screen) -> Node | None:
    return next((node for node in screen.nodes if node.role in ("link", "button") and _says_sign_in(node)), None)


def _says_sign_in(node: Node) -> bool:
    """Not `Sign in with …`, which leads to another site."""
    return bool(SIGN_IN_WORDS.search(node.name)) and not re.search(r"\b(?:with|via|using|as)\b", node.name)
