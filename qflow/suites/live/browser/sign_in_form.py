"""Tells a sign-in form from every other form with a password, since only it may be submitted."""

import re

from qflow.report.console import clip
from qflow.suites.live.browser.tab import Tab
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.regions import furniture
from qflow.suites.live.screen import Node, Screen
from qflow.suites.script.addresses import SIGN_IN_WORDS, is_sign_in_address

_OTHER_PURPOSE = re.compile(r"regist|sign[ -]?up|create|join|reset|forgot|delete|remove|change|update|save|send", re.I)
_TROUBLE = re.compile(r"incorrect|invalid|wrong|fail|error|locked|disabled|denied|correct|inactive", re.IGNORECASE)
_ITS_FORM = "xpath=ancestor::form[.//input[@type='password']]"


def is_sign_in_form(screen: Screen) -> bool:
    if not screen.asks_password:
        return False
    if is_sign_in_address(screen.url) or any(node.role == "button" and says_sign_in(node) for node in screen.nodes):
        return True
    around = furniture(screen)
    own = (node.name for node in screen.nodes if node.role in ("button", "heading") and node.index not in around)
    signs = [screen.url.partition("?")[0], *own]
    return sum(node.role == "textbox" for node in screen.nodes) == 2 and not any(map(_OTHER_PURPOSE.search, signs))


def credential_field(screen: Screen, *, is_password: bool) -> Node:
    """Raises Unchecked on any other form: `a valid email` for a new account is not the test user's."""
    boxes = [node for node in screen.nodes if node.role == "textbox"]
    at = next((index for index, node in enumerate(boxes) if "masked" in node.states), 0)
    if not at or not is_sign_in_form(screen):
        raise Unchecked("the step does not say what to type")
    return boxes[at if is_password else at - 1]


async def is_sign_in_password(tab: Tab, screen: Screen, field: Node | None) -> bool:
    if not field or not is_sign_in_form(screen):
        return False
    return await tab.element(field).and_(tab.password_fields).count() > 0


async def submits_sign_in(tab: Tab, screen: Screen, control: Node | None) -> bool:
    """Whether clicking `control`, or else pressing Enter, sends the sign-in form and no other."""
    if not is_sign_in_form(screen) or (control and (control.role != "button" or _OTHER_PURPOSE.search(control.name))):
        return False
    if control and says_sign_in(control):
        return True
    form = (tab.element(control) if control else tab.page.locator(":focus")).locator(_ITS_FORM)
    if await form.get_by_role("button", name=SIGN_IN_WORDS).count():
        return not control
    is_in_password = not control and await tab.page.locator("input[type=password]:focus").count() > 0
    return is_sign_in_address(screen.url) and (is_in_password or await form.count() > 0)


def refusal_on(screen: Screen) -> str:
    """Why the screen that follows a sign-in shows that it failed; empty if it did not."""
    said = trouble_on(screen)
    if is_sign_in_form(screen) and said:
        return f"the site says “{clip(said, 140)}”"
    # A landing page that is missing or forbidden says nothing against the sign-in.
    if screen.status >= 400 and (screen.status not in (403, 404) or is_sign_in_address(screen.url)):
        return f"the sign-in answers HTTP {screen.status}"
    return next(iter(screen.failed_requests), "the sign-in form is shown again") if is_sign_in_form(screen) else ""


def trouble_on(screen: Screen) -> str:
    texts = (node for node in screen.nodes if node.name and not node.clickable and node.role != "textbox")
    return next(
        (node.name for node in texts if node.role == "alert" or (node.named and _TROUBLE.search(node.name))), ""
    )


def says_sign_in(node: Node) -> bool:
    """Not `Sign in with …`, which leads to another site."""
    return bool(SIGN_IN_WORDS.search(node.name)) and not re.search(r"\b(?:with|via|using|as)\b", node.name)


def entrance_on(screen: Screen) -> Node | None:
    return next((node for node in screen.nodes if node.role in ("link", "button") and says_sign_in(node)), None)
