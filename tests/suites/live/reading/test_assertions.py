"""Assertions as testers write them, on pages that a real browser has drawn."""

import asyncio
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.async_api import async_playwright

from qflow.suites.live.browser.guard import Guard
from qflow.suites.live.browser.tab import Tab
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.policy import Policy
from qflow.suites.live.reading.assertions import check
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.recorder import Observation
from qflow.suites.script.tokens import TokenRun

HERE = Path(__file__).parent


def examples():
    page = ""
    for line in (HERE / "assertions.txt").read_text().splitlines()[1:]:
        result, _, rest = line.partition(" ")
        assertion, _, note = rest.partition(" | ")
        page = page if rest else line
        if rest:
            yield pytest.param(page, assertion, result, note, id=f"{page}: {assertion}")


@pytest.fixture(scope="module")
def screens(chromium):
    async def draw():
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium)
            tab = Tab(browser, Guard(Policy(frozenset())), LiveConfig(), "en")
            await tab.start()
            tab.seek({"#start", "#stop"})
            drawn = {}
            for page in (HERE / "pages.html").read_text().split("<!-- ")[1:]:
                name, _, html = page.partition(" -->")
                await tab.page.set_content(html)
                drawn[name] = replace(await tab.look(), url=f"https://shop.test/{name}", status=200)
            return drawn

    return asyncio.run(draw())


@pytest.mark.parametrize(("page", "assertion", "result", "note"), list(examples()))
def test_an_assertion_gets_its_result(screens, page, assertion, result, note):
    seen = Observation(None, None, tuple(check(TokenRun.of(assertion), Scene(screens[page]))))
    assert seen.result == result, seen.notes
    assert note in seen.notes


WORDS = "the no not is are shows visible in and , : ( ) 2 row table button message title URL contains page each with"


@given(
    st.lists(st.sampled_from([*WORDS.split(), "'Assam'", "''", "Total", "/orders"]) | st.text(max_size=5), max_size=9)
)
def test_any_line_gets_a_result_and_a_label_that_is_nowhere_never_holds(screens, pieces):
    scene = Scene(screens["orders"])
    assert check(TokenRun.of(" ".join(pieces)), scene)
    if not {"no", "not"} & set(pieces) and all(piece in WORDS for piece in pieces):
        assert not all(each.is_proof for each in check(TokenRun.of(" ".join([*pieces, "'Zebra' is visible"])), scene))
