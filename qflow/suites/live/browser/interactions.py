"""Picks the one element that an action means, and performs the action on it."""

import re

from playwright.async_api import Error

from qflow.suites.live.browser.tab import Tab, complaint
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.labels import normal
from qflow.suites.live.locate import in_place, matches
from qflow.suites.live.screen import TICK_ROLES, Node, Screen
from qflow.suites.live.terms import Target, Verb

_RESISTANCE = re.compile(r"not enabled|not editable|intercepts pointer events|did not change its state")


class NotOperable(Exception):
    """The control is there, but a user could not work it."""


def choose(screen: Screen, target: Target) -> Node:
    """Raises Unchecked rather than guess between elements that do different things."""
    found = matches(screen, target)
    if not found:
        raise Unchecked(f"{target} is only a part of a longer text")
    for place in (target.place, "dialog", "main"):
        found = in_place(screen, found, place) or found
    is_one_destination = all(node.url for node in found) and len({node.url for node in found}) == 1
    if len(found) > 1 and not target.first and not is_one_destination:
        raise Unchecked(f"{len(found)} elements are labelled {target}, and the step does not say which")
    return found[0]


async def perform(tab: Tab, verb: Verb, node: Node | None, value: str) -> None:
    """With no element, keys go to the one that has the focus. Raises NotOperable or Unchecked."""
    if node and "disabled" in node.states and verb is not Verb.HOVER:
        raise NotOperable(f"'{node.name}' is disabled")
    try:
        await (_on_element(tab, verb, node, value) if node else _on_page(tab, verb, value))
    except Error as error:
        name = f"'{node.name}'" if node else "the page"
        if resistance := _RESISTANCE.search(error.message):
            reason = "is covered by another element" if "intercepts" in resistance[0] else "does not react"
            raise NotOperable(f"{name} {reason}") from error
        raise Unchecked(f"qflow could not {verb} {name}: {complaint(error)}") from error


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
        element = element.get_by_text(node.name, exact=True).first
    is_list = node.role in ("combobox", "listbox")
    if verb is Verb.HOVER:
        await element.hover()
    elif verb in (Verb.TICK, Verb.UNTICK) and node.role in TICK_ROLES:
        await element.set_checked(verb is Verb.TICK)
    elif verb is Verb.SELECT and node.role == "option" and not value:
        await _pick(tab, node)
    elif value and (
        verb is Verb.SELECT or ((is_list and not await element.is_editable()) or await _is_select(tab, node))
    ):
        await _open_and_pick(tab, node, value)
    elif verb is Verb.FILL:
        await element.fill(value)
    else:
        # The wait for the next page belongs to the page's budget, not to the click's.
        await element.click(no_wait_after=True)


async def _is_select(tab: Tab, node: Node) -> bool:
    return await tab.element(node).locator("xpath=self::select").count() > 0


async def _pick(tab: Tab, option: Node) -> None:
    """The options of a native list have no handle of their own, so theirs is the list's."""
    element = tab.element(option)
    await (element.select_option(label=option.name) if await _is_select(tab, option) else element.click())


async def _open_and_pick(tab: Tab, box: Node, value: str) -> None:
    if await _is_select(tab, box):
        options = (await tab.look()).below(box)
    else:
        await tab.element(box).click()
        options = [node for node in (await tab.settle()).nodes if node.role in ("option", "menuitem", "menuitemradio")]
    option = next((node for node in options if normal(value) in node.labels), None)
    if not option:
        raise Unchecked(f"'{box.name}' offers no option '{value}'")
    await _pick(tab, option)
