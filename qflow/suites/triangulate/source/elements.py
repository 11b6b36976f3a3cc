"""Finds the line of source that renders an element of the live page.

The same words stand in many files, so a match alone proves nothing. A place counts when the texts around it are
those around the element, when it is named after the page, or when it is the only one; and no better place may hold
another text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from qflow.suites.live.labels import ALIKE, key_words, likeness, normal, tidy
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.suites.triangulate.source.files import Occurrence, name_words
from qflow.suites.triangulate.source.history import CommittedHunk, has_history, last_removal, recent_removals
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.phrases import HOLE, PLAIN, TRANSLATORS, UNKNOWN
from qflow.suites.triangulate.source.surroundings import WINDOW, Surroundings
from qflow.text.words import split_camel_case, words

_SHORT_LABEL = 2
_CLEARLY_BETTER = 1.25
_ATTRIBUTE = re.compile(r"""([A-Za-z][\w-]*)\]?(?:=["']?((?<=")[^"]*|(?<=')[^']*|\S*))?""")
_MARKUP_ROLES = {
    **dict.fromkeys(CLICK_ROLES, ("control",)),
    **dict.fromkeys(FIELD_ROLES | TICK_ROLES, ("field",)),
    "heading": ("heading",),
    "columnheader": ("column", "control"),
    "option": ("option",),
}


@dataclass(frozen=True)
class ElementSearch:
    """`node` is the element or its successor. If the page has neither, `role` says what the case takes it for."""

    source: SourceIndex
    label: str
    role: str
    screen: Screen
    node: Node | None
    # The case's test data, which may fill the holes of a text.
    data: str = ""
    is_documented: bool = False

    def evidence(self) -> AxisEvidence:
        best = next(iter(self.anchors), None)
        if change := self._change(best):
            return change
        if best and (other := next((each for each in self._rivals if self._competes(each, best)), None)):
            return silent(f"{best.place} has '{self.label}', but {other.place} fits the page as well, and does not")
        if best and not self.around.neighbours_at(best) and (gap := next(self.around.gaps(), None)):
            return silent(f"{best.place} has '{self.label}', but {gap.place} has the texts around it, and does not")
        if best:
            surfaces = {each.file.surface: each for each in reversed(self.anchors)}
            cited = sorted(surfaces.values(), key=self.anchors.index)
            return AxisEvidence(Stance.AGREES, ", ".join(map(_describe, cited)), best.place, doubt=self._doubt(best))
        if self.occurrences:
            where = (self.fitting or self.occurrences)[0].place
            return silent(f"'{self.label}' is in {where}, but nothing ties that to this page", arguable=True)
        return silent(f"no source file shows '{self.label}'")

    def replaced(self, old: str) -> bool | None:
        """Whether this label took the place of `old`, by its history, its key or its meaning. None if none shows."""
        place = self.anchors[0]
        if removal := last_removal(old, place.file.folder, place.home):
            return _brought(removal, place)
        is_same = key_words(old) in (name_words(place.phrase.key.rpartition(".")[2]), key_words(self.label))
        return True if is_same and not replace(self, label=old).anchors else None

    @cached_property
    def around(self) -> Surroundings:
        return Surroundings(self.source, self.screen, self.node)

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        return self.source.showing(self.label, self.data)

    @cached_property
    def fitting(self) -> list[Occurrence]:
        """The occurrences whose markup can be this kind of element, the best first."""
        return sorted(filter(self._fits, self.occurrences), key=self.score, reverse=True)

    @cached_property
    def anchors(self) -> list[Occurrence]:
        """The places that can be taken to render the element, the best first."""
        if tied := list(filter(self._is_tied, self.fitting)):
            return tied
        likely = list(filter(self._is_own_markup, self.fitting)) or list(filter(self._is_distinctive, self.fitting))
        likely = list(filter(self.around.is_in_folder_of_page, likely)) or likely
        return likely[:1] if len({each.phrase.definition or each.place for each in likely}) == 1 else []

    def score(self, place: Occurrence) -> float:
        if place not in self._scores:
            self._scores[place] = self.around.score(place) + self._is_own_markup(place)
        return self._scores[place]

    @cached_property
    def _scores(self) -> dict[Occurrence, float]:
        return {}

    @cached_property
    def _roles(self) -> frozenset[str]:
        """The kinds of markup that can hold the element's text. Empty for plain text."""
        nodes = (self.node, *self.screen.around(self.node)) if self.node else ()
        roles = [node.role for node in nodes] or [self.role]
        return frozenset(each for role in roles for each in _MARKUP_ROLES.get(role, ()))

    def _is_own_markup(self, place: Occurrence) -> bool:
        return bool(place.phrase.roles & self._roles)

    def _can_be(self, place: Occurrence) -> bool:
        roles = place.phrase.roles
        if not self._roles:
            return "control" not in roles or not self.node or self.node.clickable
        return not roles or UNKNOWN in roles or self._is_own_markup(place)

    def _fits(self, place: Occurrence) -> bool:
        """A script can make a control of plain markup, and a style can make a link of a label."""
        return self._can_be(place) or (PLAIN in place.phrase.roles and len(self.around.neighbours_at(place)) > 1)

    def _is_distinctive(self, place: Occurrence) -> bool:
        """Whether a text outside the element's own markup is long enough to be about one thing."""
        enough = _SHORT_LABEL + (HOLE in place.phrase.text or "control" in self._roles)
        is_translated = bool(self._roles and (place.phrase.key or place.phrase.cue in TRANSLATORS))
        return place.phrase.is_shown and (len(self.label.split()) >= enough or is_translated)

    def _is_tied(self, place: Occurrence) -> bool:
        around = self.around
        neighbours, is_named = len(around.neighbours_at(place)), around.is_named_after_page(place)
        if place.phrase.roles:
            return neighbours > 0 or is_named
        # A string in code has no markup to say what it labels, so one neighbour somewhere near is not enough.
        return neighbours > 1 or around.adjoining(place) > 0 or (is_named and HOLE not in place.phrase.text)

    @cached_property
    def _rivals(self) -> list[Occurrence]:
        """Texts for this kind of element that the page does not show, away from any that could be its own."""
        own = (each for place in self.fitting for each, _ in self.around.with_includers(place))
        near = {Occurrence(file, position + step) for file, position in own for step in range(-WINDOW, WINDOW + 1)}
        places = dict.fromkeys([*self.around.nearby, *self.source.sharing_words(self.label)])
        shown = (each for each in places if each.phrase.is_shown and each not in near)
        return [each for each in shown if self._can_be(each) and not self.around.page.shows(each)]

    def _change(self, best: Occurrence | None) -> AxisEvidence | None:
        """What the source has done with the label, if the place that fits the page best no longer has it."""
        bar = self.score(best) if best else -1
        ahead = sorted((each for each in self._rivals if self.score(each) > bar), key=self.score, reverse=True)
        if successor := max((each for each in ahead if self._replaces(each, best)), key=self._likeness, default=None):
            return _differing(successor)
        return next(self._committed_changes(best), None) if self.node else None

    def _replaces(self, rival: Occurrence, best: Occurrence | None) -> bool:
        """Any text exactly between the element's two neighbours, or a rewording in a place that is vouched for."""
        adjoining, is_reworded = self.around.adjoining(rival), self._is_reworded(rival)
        if best:
            is_between = adjoining == 2 and not self.around.adjoining(best)
            is_twin = is_reworded and adjoining > 0 and len(self.label.split()) > _SHORT_LABEL
            return self._is_own_markup(rival) and (is_between or is_twin)
        # A text that only the site has may be data, which the source rightly knows nothing of.
        if self.fitting or not self.is_documented:
            return is_reworded and adjoining > len(self.fitting[:1])
        if self._is_own_markup(rival) and (is_reworded or adjoining > 0):
            return True
        return adjoining == 2 or (self._likeness(rival) >= ALIKE and self._is_tied(rival))

    def _competes(self, rival: Occurrence, best: Occurrence) -> bool:
        """Whether the rival may be what renders this page, while `best` serves another."""
        is_own = self._is_own_markup(best)
        if self.score(rival) <= self.score(best) or (is_own and not self._is_own_markup(rival)):
            return False
        adjoining = self.around.adjoining(rival)
        if adjoining == 2 or (self._is_reworded(rival) and (adjoining or " " in self.label)):
            return True
        # A short label stands on many pages. It yields to a short text that fits twice as well, outside its own part.
        is_short = max(len(self.label.split()), len(rival.phrase.text.split()) - 1) <= _SHORT_LABEL
        is_own_part = name_words(best.file.name if is_own else best.file.path) & key_words(self.label)
        is_as_close = adjoining >= max(self.around.adjoining(best), not is_own)
        return is_short and is_as_close and not is_own_part and self.score(rival) > 2 * self.score(best)

    def _doubt(self, best: Occurrence) -> str:
        """Only history shows that the page's own line did not lose a short label, which `best` has for another page."""
        is_outdone = any(self.score(each) > _CLEARLY_BETTER * self.score(best) for each in self._rivals)
        if is_outdone and len(self.label.split()) <= _SHORT_LABEL and not has_history(best.file.folder):
            return f"{best.place} may have '{self.label}' for another page, and the source has no history to ask"
        return ""

    def _is_reworded(self, rival: Occurrence) -> bool:
        return self._likeness(rival) > ALIKE

    def _likeness(self, rival: Occurrence) -> float:
        return likeness(self.label, rival.phrase.text.replace(HOLE, " "))

    def _committed_changes(self, best: Occurrence | None) -> Iterator[AxisEvidence]:
        """Recent commits that took the label, or its key, from a place that fits the page better than `best`."""
        for repository in self.source.repositories:
            names = (self.label, *repository.catalog.keys_by_text.get(self.label, ()))
            for removal in (each for name in names for each in recent_removals(name, repository.folder)):
                places = repository.at_home.get(removal.path, ())
                successors = [each for each in places if _brought(removal, each) or removal.gain(each.phrase.key) > 0]
                # If the page shows the new text too, that change is deployed, and the label comes from elsewhere.
                pending = (each for each in successors if self._fits(each) and not self.around.page.shows(each))
                yield from (_differing(each) for each in pending if not best or self._fits_better(each, best))
                file = repository.by_path.get(removal.path)
                if file and not successors and (not best or self.around.fit(file) > self.around.fit(best.file)):
                    what = f"{file.folder.name}/{file.path} no longer has '{self.label}' (see commit {removal.commit})"
                    yield AxisEvidence(Stance.GONE, what, f"commit {removal.commit}")

    def _fits_better(self, place: Occurrence, best: Occurrence) -> bool:
        return self.score(place) > self.score(best) or self.around.fit(place.file) > self.around.fit(best.file)


def family_of(role: str) -> str | None:
    """`control`, `field`, `heading` or `column`; None for a role that says nothing of how it is written."""
    return None if role == "option" else next(iter(_MARKUP_ROLES.get(role, ())), None)


def state_evidence(element: ElementSearch, state: str) -> AxisEvidence:
    """What the element's own tag says of a state. A script may change any of them, so the tag never speaks against."""
    found = element.evidence()
    if found.stance is not Stance.AGREES:
        return found
    phrase = element.anchors[0].phrase
    # Each attribute as its last word and its value: `isDisabled={busy}`, `aria-disabled="true"`, `disabled`.
    given = {words(split_camel_case(name))[-1]: value for name, value in _ATTRIBUTE.findall(phrase.attributes)}
    if opposite := {"enabled": "disabled", "unchecked": "checked"}.get(state):
        is_shown = given.get(opposite) not in ("", "true", opposite) or "{" in phrase.attributes
    else:
        is_shown = given.get(state, "false") != "false"
    why = f"{found.anchor} has the element, but does not make it {state}"
    return found if phrase.roles and is_shown else silent(why, arguable=True)


def _brought(hunk: CommittedHunk, place: Occurrence) -> bool:
    fixed = max(place.phrase.text.split(HOLE), key=len)
    return hunk.added.count(fixed) > hunk.removed.count(fixed) if HOLE in place.phrase.text else hunk.gain(fixed) > 0


def _differing(rival: Occurrence) -> AxisEvidence:
    text = tidy(rival.phrase.text.replace(HOLE, "…"))
    return AxisEvidence(Stance.DIFFERS, f"{_describe(rival)} has '{text}' there", rival.place, normal(text))


def _describe(place: Occurrence) -> str:
    phrase = place.phrase
    return f"{place.place} (key {phrase.key} at {phrase.definition})" if phrase.key else place.place
