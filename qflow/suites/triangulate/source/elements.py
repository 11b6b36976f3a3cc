"""Finds the line of source that renders an element of the live page.

The same words stand in many files, so a match alone proves nothing. A place counts when the texts around it are
those around the element, when it is named after the page, or when it is the only one; and no better place may hold
another text.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from qflow.suites.live.labels import ALIKE, key_words, likeness, normal, tidy
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.suites.triangulate.source.files import Occurrence, name_words
from qflow.suites.triangulate.source.history import CommittedHunk, last_removal, recent_removals
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.phrases import HOLE, PLAIN, UNKNOWN
from qflow.suites.triangulate.source.surroundings import WINDOW, Surroundings
from qflow.text.words import split_camel_case, stem, words

_DISTINCTIVE_WORDS = 2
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
    # The values of the variables in the assertion.
    data: Sequence[str] = ()
    is_documented: bool = False

    def evidence(self) -> AxisEvidence:
        best = next(iter(self.anchors), None)
        if normal(self.label) not in map(normal, self.data) and (change := self._change(best)):
            return change
        if best and (other := next(self._doubts(best), None)):
            return silent(f"{best.place} has '{self.label}', but {other.place} fits the page as well, and does not")
        if best:
            surfaces = {each.file.surface: each for each in reversed(self.anchors)}
            cited = sorted(surfaces.values(), key=self.anchors.index)
            return AxisEvidence(Stance.AGREES, ", ".join(map(_describe, cited)), best.place)
        if self.occurrences:
            where = (self.fitting or self.occurrences)[0].place
            return silent(f"'{self.label}' is in {where}, but nothing ties that to this page", arguable=True)
        return silent(f"no source file shows '{self.label}'")

    def replaced(self, old: str) -> bool:
        """Whether this label took the place of `old`, rather than being another thing all along."""
        place = self.anchors[0]
        if removal := last_removal(old, place.file.folder, place.home):
            return _brought(removal, place)
        if _is_key_of(place, old):
            return True
        # `Save` is as likely to have stood beside `Save draft` as to have replaced it.
        is_shortening = key_words(self.label) < key_words(old)
        were_both_there = self.source.catalogued(old) and self.source.catalogued(self.label)
        return likeness(old, self.label) > ALIKE and not is_shortening and not were_both_there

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
        enough = _DISTINCTIVE_WORDS + (2 if HOLE in place.phrase.text else "control" in self._roles)
        return place.phrase.is_shown and (len(self.label.split()) >= enough or bool(place.phrase.key and self._roles))

    def _is_tied(self, place: Occurrence) -> bool:
        around = self.around
        neighbours, is_named = len(around.neighbours_at(place)), around.is_named_after_page(place)
        if place.phrase.roles:
            return neighbours > 0 or is_named or around.links(place)
        # A string in code has no markup to say what it labels, so one neighbour somewhere near is not enough.
        return neighbours > 1 or around.adjoining(place) > 0 or (is_named and HOLE not in place.phrase.text)

    @cached_property
    def _rivals(self) -> list[Occurrence]:
        """Texts for this kind of element that the page does not show, away from any that could be its own."""
        own = (each for place in self.fitting for each, _ in self.around.with_includers(place))
        near = {Occurrence(file, position + step) for file, position in own for step in range(-WINDOW, WINDOW + 1)}
        places = dict.fromkeys([*self.around.places(), *self.source.sharing_words(self.label)])
        shown = (each for each in places if each.phrase.is_shown and not each.phrase.is_tooltip and each not in near)
        return [each for each in shown if self._can_be(each) and not self.around.page.shows(each)]

    def _change(self, best: Occurrence | None) -> AxisEvidence | None:
        """What the source has done with the label, if the place that fits the page best no longer has it."""
        bar = self.score(best) if best else -1
        ahead = sorted((each for each in self._rivals if self.score(each) > bar), key=self.score, reverse=True)
        if successor := max((each for each in ahead if self._replaces(each, best)), key=self._likeness, default=None):
            return _differing(successor)
        if not self.node:
            return None
        if committed := next(self._committed_changes(best), None):
            return committed
        if not self.occurrences and (entry := self.source.catalogued(self.label)) and not self._is_written():
            return AxisEvidence(Stance.GONE, f"'{self.label}' is still in {entry}, but no code uses it", entry)
        return None

    def _replaces(self, rival: Occurrence, best: Occurrence | None) -> bool:
        """Any text exactly between the element's two neighbours, or a rewording in a place that is vouched for."""
        adjoining, is_reworded = self.around.adjoining(rival), self._is_reworded(rival)
        if best:
            is_between = adjoining == 2 and self._is_own_markup(rival) and not self.around.adjoining(best)
            return is_between or (is_reworded and self._is_twin(rival, best))
        # A text that only the site has may be data, which the source rightly knows nothing of.
        if self.fitting or not (self.is_documented or self.source.catalogued(self.label)):
            return is_reworded and adjoining > len(self.fitting[:1])
        if self._is_own_markup(rival) and (is_reworded or adjoining > 0):
            return True
        return adjoining == 2 or (self._likeness(rival) >= ALIKE and self._is_tied(rival))

    def _is_reworded(self, rival: Occurrence) -> bool:
        """`Close` and `Closed` are two labels, of which neither is a rewording of the other."""
        ours, theirs = (
            {stem(word) for word in words(text) if word.isalpha()} for text in (self.label, rival.phrase.text)
        )
        return ours != theirs and self._likeness(rival) > ALIKE

    def _is_twin(self, rival: Occurrence, best: Occurrence) -> bool:
        """Whether the rival's file lacks the label, but has every other text of the page that `best`'s has."""
        ours, theirs = (self.around.texts_in(each.file) for each in (best, rival))
        lacks_label = all(each.file is not rival.file for each in self.occurrences)
        is_fuller = ours < theirs or (ours == theirs and self.around.fit(rival.file) > self.around.fit(best.file))
        return self._is_same_sort(rival, best) and lacks_label and bool(ours) and is_fuller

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

    def _is_written(self) -> bool:
        """Whether any file has the label, even in a form that no extractor reads."""
        forms = [f"{before}{self.label}{after}" for before, after in ('""', "''", "}{", "><")]
        return any(form in file.text for file in self.source.files for form in forms)

    def _doubts(self, best: Occurrence) -> Iterator[Occurrence]:
        """Places that may be the ones that render this page, while `best` serves another."""
        if not self.around.neighbours_at(best):
            yield from self.around.gaps()
        yield from (rival for rival in self._rivals if self._competes(rival, best))

    def _competes(self, rival: Occurrence, best: Occurrence) -> bool:
        around, lead = self.around, self.score(rival) - self.score(best)
        if lead > 0 and (_is_key_of(rival, self.label) or (around.adjoining(rival) and self._is_twin(rival, best))):
            return True
        if not self._is_same_sort(rival, best):
            return False
        if lead > self.score(best) and self._is_loose(best):
            return True
        is_better_file = bool(rival.phrase.roles) and around.fit(rival.file) > around.fit(best.file)
        is_synonym = is_better_file and key_words(rival.phrase.text) == key_words(self.label)
        return (lead > 1 or is_synonym) and self._is_reworded(rival) and self._is_tied(rival)

    def _is_same_sort(self, rival: Occurrence, best: Occurrence) -> bool:
        return self._is_own_markup(rival) if self._is_own_markup(best) else not rival.phrase.roles

    def _is_loose(self, place: Occurrence) -> bool:
        """Whether the label is short enough to be on many pages, and nothing close by ties it to this one."""
        around = self.around
        is_short = len(self.label.split()) <= (_DISTINCTIVE_WORDS if place.phrase.roles else 1)
        is_own_part = bool(place.phrase.roles and name_words(place.file.name) & key_words(self.label))
        return is_short and not (
            is_own_part or around.adjoining(place) or around.links(place) or around.density(place) >= 0.5
        )


def _is_key_of(place: Occurrence, label: str) -> bool:
    """Whether the place's translation key is named after the label, as `cart.placeOrder` is after 'Place order'."""
    return bool(place.phrase.key) and name_words(place.phrase.key.rpartition(".")[2]) == key_words(label)


def family_of(role: str) -> str | None:
    """`control`, `field`, `heading` or `column`; None for a role that says nothing of how it is written."""
    return None if role == "option" else next(iter(_MARKUP_ROLES.get(role, ())), None)


def state_evidence(element: ElementSearch, state: str) -> AxisEvidence:
    """What the element's own tag says of a state. One that a script sets cannot be read off the source."""
    found = element.evidence()
    if found.stance is not Stance.AGREES:
        return found
    attribute, reverse = {"enabled": ("disabled", True), "unchecked": ("checked", True)}.get(state, (state, False))
    phrase = element.anchors[0].phrase
    is_fixed = re.search(rf"""\s{attribute}(?:=["'](?:{attribute}|true|)["'])?(?=\s|/|$)""", phrase.attributes)
    if reverse and is_fixed and "{" not in phrase.attributes:
        return AxisEvidence(Stance.DIFFERS, f"{found.anchor} makes it {attribute}", found.anchor, attribute)
    if phrase.roles and (reverse or attribute in words(split_camel_case(phrase.attributes))):
        return found
    return silent(f"{found.anchor} has the element, but does not make it {state}", arguable=True)


def _brought(hunk: CommittedHunk, place: Occurrence) -> bool:
    fixed = max(place.phrase.text.split(HOLE), key=len)
    return hunk.added.count(fixed) > hunk.removed.count(fixed) if HOLE in place.phrase.text else hunk.gain(fixed) > 0


def _differing(rival: Occurrence) -> AxisEvidence:
    text = tidy(rival.phrase.text.replace(HOLE, "…"))
    return AxisEvidence(Stance.DIFFERS, f"{_describe(rival)} has '{text}' there", rival.place, normal(text))


def _describe(place: Occurrence) -> str:
    phrase = place.phrase
    return f"{place.place} (key {phrase.key} at {phrase.definition})" if phrase.key else place.place
