"""Finds elements by CSS selector, tooltip or placeholder, which the accessibility tree leaves out."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace

from playwright.async_api import Page

from qflow.suites.live.screen import Node, Screen, nodes_of
from qflow.suites.live.terms import ElementKind, Target
from qflow.suites.live.wording.phrases import CSS

# Bootstrap moves a tooltip out of `title`.
_HINTS = ("placeholder", "title", "data-original-title", "data-bs-original-title")
_MOST_PICKS = 3

Picks = Mapping[Target, list[Node]]


async def pick(page: Page, targets: Collection[Target]) -> Picks:
    """Handles are valid until the next snapshot, so that of the whole page must come after this."""
    picks = {}
    for target in targets:
        if selector := _selector(target):
            elements = await page.locator(f"css={selector}").filter(visible=True).all()
            trees = [await element.aria_snapshot_json(mode="ai") for element in elements[:_MOST_PICKS]]
            picks[target] = [next(iter(nodes_of(tree)), Node(0, "generic", "")) for tree in trees]
    return picks


def with_picks(screen: Screen, picks: Picks) -> Screen:
    nodes, selected = list(screen.nodes), []
    by_ref = {node.ref: node for node in reversed(nodes) if node.ref}
    for target, found in picks.items():
        if target.kind is ElementKind.SELECTED:
            selected.append((target.label, tuple(by_ref.get(node.ref, node) for node in found)))
            continue
        for index in (by_ref[node.ref].index for node in found if node.ref in by_ref):
            nodes[index] = replace(nodes[index], aliases=(*nodes[index].aliases, target.label))
    return replace(screen, nodes=tuple(nodes), selected=tuple(selected))


def _selector(target: Target) -> str:
    if target.kind is ElementKind.SELECTED:
        return target.label if CSS.fullmatch(target.label) else ""
    text = json.dumps(target.label, ensure_ascii=False)
    return ", ".join(f"[{name}={text} i]" for name in _HINTS) if target.label.isprintable() else ""
