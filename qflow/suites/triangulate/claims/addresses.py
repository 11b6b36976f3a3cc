"""Claims about where the browser is: an address, or a page that the case calls by name."""

from dataclasses import replace
from urllib.parse import parse_qsl

from qflow.suites.live.claim_checks import Aspect, ClaimResult
from qflow.suites.live.labels import key_words
from qflow.suites.live.screen import Screen
from qflow.suites.triangulate.collector import EvidenceCollector
from qflow.suites.triangulate.evidence import UNREADABLE, Axes, AxisEvidence, Stance, first_spoken, waived
from qflow.suites.triangulate.source.routes import has_moved, parameter_evidence, route_evidence

_ROUTING = waived("implementation detail: routing")


def weigh_address(collector: EvidenceCollector, result: ClaimResult, live: AxisEvidence) -> Axes:
    index, manual, screen = collector.source, collector.manual, collector.screen
    page, _, query = result.claim.value.partition("?")
    page, query = ("", page) if "=" in page else (page, query)
    path = _path(page)
    # A few letters from the middle of an address name no route.
    is_route = page.startswith(("/", "#", "http")) or _path(screen.url).endswith(path)
    found = [route_evidence(index, path) if is_route else UNREADABLE] if page else []
    found += [parameter_evidence(index, name, screen) for name, _ in parse_qsl(query, True)]
    source = min(found, key=lambda each: each.stance is not Stance.SILENT, default=UNREADABLE)
    docs = manual.about_address(path)
    if live.stance is not Stance.DIFFERS:
        return Axes(first_spoken([docs, _ROUTING]), source, live)
    # Landing elsewhere may be a defect, so a commit must have moved the route, and the docs are never waived.
    reached = _path(result.observed)
    news = (manual.about_address(reached), route_evidence(index, reached))
    is_new = all(each.stance is Stance.AGREES for each in news) and Stance.AGREES not in (docs.stance, source.stance)
    if is_new and has_moved(index, path, reached):
        docs, source = (replace(each, stance=Stance.DIFFERS, instead=live.instead) for each in news)
    return Axes(docs, source, live)


def weigh_page(collector: EvidenceCollector, result: ClaimResult, live: AxisEvidence) -> Axes:
    """How an address is spelt or answered is a detail, but which pages there are is not."""
    claim, node, topic = result.claim, result.node, collector.topic
    # The route of the page that was reached says nothing of an error page, or of a page that was not reached.
    if collector.screen.status >= 400 or result.failed or "404" in claim.value:
        return Axes(UNREADABLE, UNREADABLE, live)
    path, name = _path(collector.screen.url), claim.value or "login"
    named = collector.manual.about_element(name, None, replace(topic, page=topic.page | key_words(name)))
    addressed = collector.manual.about_address(path)
    docs = first_spoken([addressed, _ROUTING] if claim.aspect is Aspect.STATUS else [named, addressed])
    headings = [collector.element(node).evidence()] if node else []
    return Axes(docs, first_spoken([route_evidence(collector.source, path), *headings]), live)


def _path(address: str) -> str:
    return f"/{Screen(address).route}"
