"""Performs an action on an element, whatever kind of widget it is."""

from playwright.async_api import Error

from qflow.suites.live.browser.tab import Tab, complaint
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.reading.controls import option_in
from qflow.suites.live.screen import TICK_ROLES, Node
from qflow.suites.script.step_actions import Verb

_RESISTANCE = {
    "intercepts pointer events": "is covered by another element",
    "not enabled": "does not react",
    "not editable": "does not react",
}


class NotOperable(Exception):
    """The control is there, but a user could not work it."""


class NoSuchOption(Exception):
    """The list opened, and lacks the entry."""


async def perform(tab: Tab, verb: Verb, node: Node | None, value: str) -> None:
    """With no element, keys go to the one that has the focus. Raises NotOperable, NoSuchOption or Unchecked."""
    if node and "disabled" in node.states and verb is not Verb.HOVER:
        raise NotOperable(f"'{node.name}' is disabled")
    if node and "inert" in node.states and node.role not in TICK_ROLES | {"option"} and not _is_caption(tab, node):
        raise NotOperable(f"'{node.name}' does not react")
    try:
        await (_on_element(tab, verb, node, value) if node else _on_page(tab, verb, value))
    except Error as error:
        name = f"'{node.name}'" if node else "the page"
        if reason := next((reason for sign, reason in _RESISTANCE.items() if sign in error.message), ""):
            raise NotOperable(f"{name} {reason}") from error
        raise Unchecked(f"qflow could not {verb} {name}: {complaint(error)}") from error


def _is_caption(tab: Tab, node: Node) -> bool:
    """A text that lets the pointer through to what it is written on, whose handle it has."""
    holders = tab.last.around(node)[:1] if node in tab.last.nodes else []
    return node.role in ("generic", "text") and any(
        "inert" not in part.states and part.name == node.name for part in holders
    )


async def _on_page(tab: Tab, verb: Verb, value: str) -> None:
    match verb:
        case Verb.BACK:
            await tab.page.go_back(wait_until="domcontentloaded")
        case Verb.RELOAD:
            await tab.page.reload(wait_until="domcontentloaded")
        case Verb.PRESS:
            await tab.page.keyboard.press(value)
        case _:
            await tab.page.locator(":focus").fill(value)


async def _on_element(tab: Tab, verb: Verb, node: Node, value: str) -> None:
    element = tab.element(node)
    if node.role == "text":
        element = element.get_by_text(node.name).first
    if verb is Verb.HOVER:
        await element.hover()
    elif verb is Verb.DOUBLE_CLICK:
        await element.dblclick()
    elif verb is Verb.RIGHT_CLICK:
        await element.click(button="right")
    elif node.role in TICK_ROLES and verb is not Verb.FILL:
        await _tick(tab, node, {Verb.UNTICK: False, Verb.CLICK: "checked" not in node.states}.get(verb, True))
    elif verb is Verb.UNTICK:
        raise Unchecked("the page does not say whether the box is ticked")
    elif node.role == "option" and not value:
        await _pick(tab, node)
    elif value and (verb is Verb.SELECT or (node.role in ("combobox", "listbox") and not await _takes_text(tab, node))):
        await _open_and_pick(tab, node, value)
    elif verb is Verb.FILL:
        await element.fill(value)
        # Many suggestion lists listen for keys, which `fill` does not send.
        await tab.page.keyboard.press("Shift")
    else:
        # The wait for the next page belongs to the page's budget, not to the click's.
        await element.click(no_wait_after=True, force="checkbox" in node.heads)


async def _tick(tab: Tab, node: Node, wanted: bool) -> None:
    """A styled checkbox lies hidden under what is drawn for it, so the click must not insist on reaching it."""
    if ("checked" in node.states) == wanted:
        return
    element = tab.element(node)
    is_drawn = min(node.box.width, node.box.height) > 2 or "inert" in node.states
    await (element.click(force=True, no_wait_after=True) if is_drawn else element.press("Space"))


async def _takes_text(tab: Tab, node: Node) -> bool:
    return await tab.element(node).and_(tab.page.locator(":read-write")).count() > 0


async def _is_select(tab: Tab, node: Node) -> bool:
    return await tab.element(node).locator("xpath=self::select").count() > 0


async def _pick(tab: Tab, option: Node) -> None:
    """The options of a native list have no handle of their own, so theirs is the list's."""
    element = tab.element(option)
    await (
        element.select_option(label=option.name) if await _is_select(tab, option) else element.click(no_wait_after=True)
    )


async def _open_and_pick(tab: Tab, box: Node, value: str) -> None:
    before = screen = tab.last
    if await _is_select(tab, box):
        option = option_in(before, value, before, box)
        if not option:
            raise NoSuchOption
        return await _pick(tab, option)
    if "expanded" not in box.states:
        await tab.element(box).click()
        screen = await tab.settle()
    # A list with a search box may hold the entry back until it is typed.
    if not option_in(screen, value, before) and await tab.page.locator(":focus:read-write").count():
        await tab.page.keyboard.type(value)
        tab.begin_action()
    screen = await tab.wait_for(screen, lambda now: bool(option_in(now, value, before)), tab.config.appear_seconds)
    if option := option_in(screen, value, before):
        return await _pick(tab, option)
    if any(node.role in ("option", "menuitem") and node.box.height for node in screen.nodes):
        raise NoSuchOption
    raise Unchecked(f"no list with '{value}' opens at '{box.name}'")
