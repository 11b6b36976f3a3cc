"""Finds where the source defines an address, or a parameter of one."""

from collections.abc import Sequence
from typing import NamedTuple

from qflow.suites.live.screen import Screen
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.suites.triangulate.source.files import PAGE_FILE, SourceFile, name_words
from qflow.suites.triangulate.source.history import edits_of
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.phrases import HOLE
from qflow.suites.triangulate.source.surroundings import Surroundings
from qflow.text.words import words

_PARAMETER_MARKS = frozenset(f"<{{:([*%{HOLE}")


class Definition(NamedTuple):
    file: SourceFile
    line: int

    @property
    def place(self) -> str:
        return self.file.place(self.line)


def cite_all(definitions: Sequence[Definition], absence: str) -> AxisEvidence:
    """The first definition on each surface."""
    if not definitions:
        return silent(absence)
    surfaces = {each.file.surface: each.place for each in reversed(definitions)}
    return AxisEvidence(Stance.AGREES, ", ".join(sorted(surfaces.values())), definitions[0].place)


def route_evidence(source: SourceIndex, path: str) -> AxisEvidence:
    routes = routes_for(source, path, is_page="api" not in words(path))
    return cite_all(routes or _links_to(source, path), f"no route in the source spells out {path}")


def has_moved(source: SourceIndex, old: str, new: str) -> bool:
    """Whether one commit rewrote the route of the old path into that of the new."""
    gone, come = ([each for each in _segments(a) if each not in _segments(b)] for a, b in ((old, new), (new, old)))
    edits = (
        hunk for file, _ in routes_for(source, new) for each in gone for hunk in edits_of(each, file.folder, file.path)
    )
    return bool(come) and any(gone[-1] in each.removed and come[-1] in each.added for each in edits)


def _serves_api(file: SourceFile) -> bool:
    """An API often has the same paths as the pages, under a prefix."""
    return "api" in words(file.path) and not file.path.endswith((".jsx", ".tsx", ".vue"))


def parameter_evidence(source: SourceIndex, name: str, screen: Screen) -> AxisEvidence:
    """A short name, such as `q`, counts only as a field or in a link, in a file that has several texts of this page."""
    around, is_short = Surroundings(source, screen, None), len(name_words(name)) < 2
    own = (file for file in around.page.weights if len(around.texts_in(file)) > 1)
    files = sorted(own if is_short else source.files, key=around.fit, reverse=True)
    forms = (f'name="{name}"', f"?{name}=", f"&{name}=", *(() if is_short else (f'"{name}"', f"'{name}'")))
    found = [
        Definition(file, file.code.count("\n", 0, file.code.index(form)) + 1)
        for form in forms
        for file in files
        if form in file.text and form in file.code
    ]
    return cite_all(found[:1], f"no source file of this page has the parameter {name}")


def routes_for(source: SourceIndex, path: str, *, is_page: bool = False) -> list[Definition]:
    """The definitions that spell out the end of the path; of several, those that spell out most of it."""
    segments = _segments(path)
    scored = [
        (length, route.cue == PAGE_FILE, Definition(file, route.line))
        for file in source.files
        for route in (() if is_page and _serves_api(file) else file.routes)
        if (length := _matched(route.text, segments))
    ]
    longest, is_file = max((each[:2] for each in scored), default=(0, False))
    best = [definition for *score, definition in scored if score == [longest, is_file]]
    if longest > 1 or len(best) == 1 or len(segments) == 1:
        return best
    # `add/` ends many paths: it is this one's only in a file that is named after the rest, or defines it too.
    rest = name_words(" ".join(segments[:-1]))
    return [
        each
        for each in best
        if rest & name_words(each.file.name) or any(_matched(other.text, segments[:-1]) for other in each.file.routes)
    ]


def _links_to(source: SourceIndex, path: str) -> list[Definition]:
    """Where routes are put together at run time, a link may still spell out the whole path."""
    wanted = _segments(path)
    links = ((file, link) for file in source.files for link in file.links if "/" in link.text)
    return [Definition(file, link.line) for file, link in links if wanted == _segments(link.text.lstrip(HOLE)) != []]


def _segments(path: str) -> list[str]:
    return [segment for segment in path.partition("?")[0].strip("#!^$").split("/") if segment.strip("#!")]


def _matched(written: str, path: list[str]) -> int:
    """How many fixed segments of a route match the end of `path`; none if any differs."""
    route = _segments(written)
    if not route or len(route) > len(path) or (written[0] in "/#" and len(route) == 1 < len(path) - 1):
        return 0
    pairs = zip(route, path[-len(route) :], strict=True)
    fixed = [(ours, theirs) for ours, theirs in pairs if _PARAMETER_MARKS.isdisjoint(ours)]
    ends_alike = _PARAMETER_MARKS.isdisjoint(route[-1]) or not path[-1].isalpha()
    return len(fixed) if ends_alike and all(ours == theirs for ours, theirs in fixed) else 0
