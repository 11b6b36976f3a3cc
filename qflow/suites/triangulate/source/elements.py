"""Finds the line of source that renders an element of the live page.

The same words stand in many files, so a match alone proves nothing. A place counts when the texts around it are
those around the element, or when it is named after the page; and no better place may hold another text.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from qflow.suites.live.labels import ALIKE, contains, key_words, likeness, normal, tidy
from qflow.suites.live.locate import CLICKABLE_KINDS
from qflow.suites.live.screen import CLICK_ROLES, FIELD_ROLES, TICK_ROLES, Node, Screen
from qflow.suites.live.terms import ElementKind
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.suites.triangulate.source.index import Occurrence, SourceIndex
from qflow.suites.triangulate.source.losses import Loss, losses_for
from qflow.suites.triangulate.source.phrases import HOLE
from qflow.suites.triangulate.source.succession import Succession
from qflow.suites.triangulate.source.surroundings import WINDOW, Surroundings

_DISTINCTIVE_WORDS = 2
_MARKUP_ROLES = {
    **dict.fromkeys(CLICK_ROLES, ("control",)),
    **dict.fromkeys(FIELD_ROLES | TICK_ROLES, ("field",)),
    "heading": ("heading",),
    "columnheader": ("column", "control"),
    "option": ("option",),
}
_ROLE_OF_KIND = {
    ElementKind.FIELD: "textbox",
    ElementKind.CHECKBOX: "checkbox",
    ElementKind.HEADING: "heading",
    ElementKind.COLUMN: "columnheader",
}


@dataclass(frozen=True)
class ElementSearch:
    """`node` is the element or its successor; None if the page has neither."""

    source: SourceIndex
    label: str
    kind: ElementKind
    screen: Screen
    node: Node | None
    data: Sequence[str] = ()

    def reading(self) -> AxisEvidence:
        best = self.anchors[0] if self.anchors else None
        rival = self._replacement(best)
        # Many texts repeat a word of the label, and naming one of them as its successor would mislead.
        is_weak = not rival or key_words(rival.phrase.text) <= key_words(self.label)
        if loss := self.loss:
            return _differing(rival) if rival and rival == loss.heir else _lost(loss, self.label)
        if is_weak and self.node and not self.sites and (entry := self.source.disused(self.label)):
            return AxisEvidence(Stance.GONE, f"'{self.label}' is still in {entry}, but no code uses it", entry)
        if rival:
            return _differing(rival)
        if best and (rival := next(self._doubts(best), None)):
            return silent(f"{best.place} has '{self.label}', but {rival.place} fits the page as well, and does not")
        if best:
            return AxisEvidence(Stance.AGREES, ", ".join(map(_describe, self._one_per_surface())), best.place)
        if self.sites:
            where = (self.fitting or self.sites)[0].place
            return silent(f"'{self.label}' is in {where}, but nothing ties that to this page", arguable=True)
        return silent(f"no source file shows '{self.label}'")

    @cached_property
    def around(self) -> Surroundings:
        return Surroundings(self.source, self.screen, self.node)

    @cached_property
    def sites(self) -> list[Occurrence]:
        return self.source.showing(self.label, self.data)

    @cached_property
    def fitting(self) -> list[Occurrence]:
        """The sites whose markup can be this kind of element, the best first."""
        return sorted(filter(self._fits, self.sites), key=self.rank, reverse=True)

    @cached_property
    def anchors(self) -> list[Occurrence]:
        """The places that can be taken to render the element, the best first."""
        if tied := list(filter(self._is_tied, self.fitting)):
            return tied
        sole = list(filter(self._is_own_markup, self.fitting)) or list(filter(self._is_distinctive, self.fitting))
        return sole if len(sole) == 1 else []

    @cached_property
    def loss(self) -> Loss | None:
        """The file that gave up the label, if it fits the page better than any that could still render it."""
        return self._succession.proven()

    @cached_property
    def _succession(self) -> Succession:
        is_shown = self.node or contains(self.screen.title, self.label)
        may_be_lost = is_shown and normal(self.label) not in map(normal, self.data)
        losses = losses_for(self.source, self.label, self.data) if may_be_lost else []
        return Succession(losses, self.around, self.sites, self.fitting, self.anchors, self._fits, self._is_own_markup)

    def rank(self, site: Occurrence) -> tuple[bool, float]:
        return self._is_own_markup(site), self.around.support(site) + self.around.fit(site.file)

    @cached_property
    def _role(self) -> str:
        if self.node:
            roles = (node.role for node in (self.node, *self.screen.around(self.node)) if node.role in _MARKUP_ROLES)
            return next(roles, "text")
        return "button" if self.kind in CLICKABLE_KINDS else _ROLE_OF_KIND.get(self.kind, "text")

    def _is_own_markup(self, site: Occurrence) -> bool:
        return site.phrase.role in _MARKUP_ROLES.get(self._role, ())

    def _is_distinctive(self, site: Occurrence) -> bool:
        """Whether a string in code is long enough to be about one thing."""
        enough = _DISTINCTIVE_WORDS + (2 if HOLE in site.phrase.text else self._role in CLICK_ROLES)
        return site.phrase.is_shown and len(self.label.split()) >= enough

    def _fits(self, site: Occurrence) -> bool:
        role = site.phrase.role
        if self._role == "text":
            return role != "control" or self.node is None
        return not role or self._is_own_markup(site) or (role == "text" and len(self.around.neighbours_at(site)) > 1)

    def _is_tied(self, site: Occurrence) -> bool:
        around = self.around
        if site.phrase.role:
            return around.support(site) > 0
        # A string in code has no markup to say what it labels, so one neighbour somewhere near is not enough.
        is_named = around.is_named_after_page(site) and self._role != "button" and HOLE not in site.phrase.text
        return is_named or len(around.neighbours_at(site)) > 1 or around.adjoining(site) > 0

    @cached_property
    def _elsewhere(self) -> list[Occurrence]:
        """The places that fit the page but lack the label, the best first."""
        ours = {
            Occurrence(file, position + step) for file, position in self.fitting for step in range(-WINDOW, WINDOW + 1)
        }
        return sorted(
            (site for site in self.around.places() if site not in ours), key=self.around.support, reverse=True
        )

    def _is_rival(self, site: Occurrence) -> bool:
        """A text for this kind of element that the page does not show."""
        role = site.phrase.role
        is_same_kind = not role or self._is_own_markup(site) or (self._role == "text" and role != "control")
        return site.phrase.is_shown and is_same_kind and not self.around.is_on_page(site)

    def _likeness(self, site: Occurrence) -> float:
        return likeness(self.label, site.phrase.text.replace(HOLE, " "))

    def _replacement(self, best: Occurrence | None) -> Occurrence | None:
        """What the source has in the label's place."""
        if normal(self.label) in map(normal, self.data):
            return None
        rivals = [site for site in self._elsewhere if self._is_rival(site) and (not best or self._outranks(site, best))]
        if self.fitting:
            # The label is still in the source, so that a text is like it is not enough.
            rivals = [site for site in rivals if self.around.adjoining(site) or (best and self._is_twin(site, best))]
        if found := list(filter(self._replaces, rivals)):
            return max(found, key=self._likeness)
        # With the label in no such markup at all, one neighbour or a plain rewording of it is enough.
        if best or any(site.phrase.role or self._role not in CLICK_ROLES for site in self.fitting):
            return None
        alike = [site for site in self.source.sharing_words(self.label) if self._likeness(site) > ALIKE]
        alike = [site for site in alike if not (self.fitting and key_words(site.phrase.text) < key_words(self.label))]
        beside = [site for site in rivals if self.around.adjoining(site)]
        return next((site for site in (*alike, *beside) if self._is_rival(site) and self._is_own_markup(site)), None)

    def _outranks(self, rival: Occurrence, best: Occurrence) -> bool:
        return bool(rival.phrase.role) and (self.rank(rival)[1] > self.rank(best)[1] or self._is_twin(rival, best))

    def _replaces(self, rival: Occurrence) -> bool:
        """A rewording of the label in a place that is vouched for, or any text exactly between its two neighbours."""
        adjoining = self.around.adjoining(rival)
        is_vouched = (
            bool(rival.phrase.role) or adjoining > 0 or (self.around.is_named_after_page(rival) and not self.sites)
        )
        return adjoining == 2 or (is_vouched and self._likeness(rival) >= ALIKE)

    def _doubts(self, best: Occurrence) -> Iterator[Occurrence]:
        """Places that may be the ones that render this page, while `best` serves another."""
        heirs = filter(self._is_tied, self._succession.heirs())
        yield from (heir for heir in heirs if self._is_own_markup(heir) >= self._is_own_markup(best))
        for site in self._elsewhere:
            if self._is_twin(site, best) or (self._is_rival(site) and self._competes(site, best)):
                yield site

    def _is_twin(self, site: Occurrence, best: Occurrence) -> bool:
        around, neighbours = self.around, self.around.neighbours_at(best).keys()
        is_same_sort = site.file is not best.file and bool(site.phrase.role) == bool(best.phrase.role)
        if not is_same_sort or any(each.file is site.file for each in self.sites):
            return False
        is_sibling_page = bool(best.phrase.role) and around.naming(site) > around.naming(best) > 0
        has_neighbours = bool(neighbours) and neighbours <= around.neighbours_at(site).keys()
        is_left_out = not around.support(best) and around.is_gap(site)
        return is_sibling_page or is_left_out or (has_neighbours and around.fit(site.file) >= around.fit(best.file))

    def _competes(self, rival: Occurrence, best: Occurrence) -> bool:
        around = self.around
        is_unique = len(self.sites) == 1 and self._is_distinctive(best)
        if not rival.phrase.role and (self._is_own_markup(best) or is_unique):
            return False
        ours_is_named, theirs_is_named = around.is_named_after_page(best), around.is_named_after_page(rival)
        if self._is_own_markup(rival) and theirs_is_named and not ours_is_named and not around.adjoining(best):
            return True
        is_better_placed = around.adjoining(rival) > around.adjoining(best) and len(around.neighbours_at(rival)) > 1
        is_contender = self._replaces(rival) or (is_better_placed and theirs_is_named >= ours_is_named)
        return is_contender and self.rank(rival)[1] >= self.rank(best)[1]

    def _one_per_surface(self) -> list[Occurrence]:
        surfaces: dict[tuple[str, str], Occurrence] = {}
        for site in self.anchors:
            surfaces.setdefault(site.file.surface, site)
        return list(surfaces.values())


def state_reading(element: ElementSearch, state: str) -> AxisEvidence:
    """What the element's own tag says of a state. One that a script sets cannot be read off the source."""
    found = element.reading()
    if found.stance is not Stance.AGREES:
        return found
    attribute, reverse = {"enabled": ("disabled", True), "unchecked": ("checked", True)}.get(state, (state, False))
    attributes = element.anchors[0].phrase.attributes
    is_fixed = (
        re.search(rf"""\s{attribute}(?:=["'](?:{attribute}|true|)["'])?(?=\s|/|$)""", attributes)
        and "{" not in attributes
    )
    if reverse and is_fixed:
        return AxisEvidence(Stance.DIFFERS, f"{found.anchor} makes it {attribute}", found.anchor, attribute)
    if element.anchors[0].phrase.role and (reverse or re.search(rf"(?<![\"'\w]){attribute}\b", attributes)):
        return found
    return silent(f"{found.anchor} has the element, but does not make it {state}", arguable=True)


def _lost(loss: Loss, label: str) -> AxisEvidence:
    place = f"{loss.file.tree.name}/{loss.file.path}"
    return AxisEvidence(Stance.GONE, f"{place} no longer has '{label}' (see {loss.record})", loss.record)


def _differing(rival: Occurrence) -> AxisEvidence:
    text = tidy(rival.phrase.text.replace(HOLE, "…"))
    return AxisEvidence(Stance.DIFFERS, f"{_describe(rival)} has '{text}' there", rival.place, normal(text))


def _describe(site: Occurrence) -> str:
    phrase = site.phrase
    return f"{site.place} (key {phrase.key} at {phrase.definition})" if phrase.key else site.place
