"""Reads the documentation from folders, repositories and sites."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from urllib.parse import urldefrag, urljoin, urlsplit

from qflow.suites.live.api.client import Client, NoAnswer
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.policy import Policy, origin_of
from qflow.suites.triangulate.docs.manual import Manual
from qflow.suites.triangulate.locations import Folder, Locations, LocationUnavailable
from qflow.text.passages import SUFFIXES, HtmlPassages, Passage, passages_of
from qflow.text.words import words

_MOST_PAGES = 300
_CRAWL_SECONDS = 90
_NOT_PAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".zip", ".gz", ".mp4", ".css", ".js")


def gather_docs(places: Sequence[str], locations: Locations) -> tuple[Manual, list[str]]:
    """The manual, and a note for each place that could not be read."""
    passages: list[Passage] = []
    notes = []
    for place in places:
        try:
            passages += _crawl(place) if origin_of(place) else _read(locations.open(place))
        except LocationUnavailable as reason:
            notes.append(f"The documentation is incomplete: {reason}.")
    absence = "none could be read" if places else "none is given: pass --docs, or set triangulate.docs"
    return Manual(passages, absence), notes


def _read(folder: Folder) -> Iterator[Passage]:
    """`llms-full.txt` is generated from the pages beside it, their release notes included."""
    files = folder.files(SUFFIXES, is_wanted=lambda name: "llms" not in words(name) or folder.path.is_file())
    return (each for name, text in files for each in passages_of(name, text))


def _crawl(start: str) -> Iterator[Passage]:
    """The pages that the first links to, directly or not, in its own folder of the site."""
    is_file = "." in urlsplit(start).path.rpartition("/")[2]
    folder = urljoin(start, ".") if is_file else start.rstrip("/") + "/"
    queue, seen = deque([start]), {start}
    deadline = time.monotonic() + _CRAWL_SECONDS
    with Client(Policy(frozenset({origin_of(start)})), LiveConfig(page_seconds=20)) as client:
        while queue and time.monotonic() < deadline:
            url = queue.popleft()
            try:
                page, url = _fetch(client, url, folder)
            except (NoAnswer, Unchecked) as reason:
                if url == start:
                    raise LocationUnavailable(f"{start} cannot be read: {reason}") from reason
                continue
            yield from page.passages
            for link in (urldefrag(urljoin(url, href)).url for href in page.links if "[" not in href):
                is_page = link.startswith(folder) and "?" not in link and not link.endswith(_NOT_PAGES)
                if is_page and link not in seen and len(seen) < _MOST_PAGES:
                    seen.add(link)
                    queue.append(link)


def _fetch(client: Client, url: str, folder: str) -> tuple[HtmlPassages, str]:
    reply = client.send("GET", url, {"Accept": "text/html"})
    if reply.status != 200 or not reply.headers.get("content-type", "").startswith("text/"):
        raise NoAnswer(f"it answers HTTP {reply.status} with no page")
    return HtmlPassages(reply.url.removeprefix(folder) or "index", reply.content.decode(errors="replace")), reply.url
