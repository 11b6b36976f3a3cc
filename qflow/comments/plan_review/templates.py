"""Finds a plan's template, and pairs the template's headings and fields with the plan's."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry
from qflow.comments.repository import PlanRepository
from qflow.comments.sections import section_named
from qflow.text.phrases import Phrases
from qflow.text.words import content_words, overlap

# The share of headings that a plan has in common with a template that it was made from.
_MADE_FROM = 0.4
# The share of words that make two labels the same.
_ALIKE = 0.65


class Templates:
    def __init__(self, repository: PlanRepository, words: Mapping[str, Phrases]) -> None:
        self._repository = repository
        self._words = words
        self._read: dict[str, PlanDocument | None] = {}

    def has(self, path: str) -> bool:
        """By its name, which a plan for a feature called "template" has too."""
        file = PurePosixPath(path.lower())
        if path == self._repository.config.template or file.parent.name.endswith(("template", "templates")):
            return True
        start = filter(None, file.stem.removesuffix("template").strip("-_.").replace("_", "-").split("-"))
        return file.stem.endswith("template") and all(map(self._words["template-names"].is_all_of, start))

    def of(self, plan: PlanDocument) -> PlanDocument | None:
        """The configured one, or else the likest of those in and beside the folders above the plan."""
        configured = self._repository.template if self._repository.config.template else None
        paths = [configured.path] if configured else self._near(plan.file.path)
        # A child plan leaves much to its parent, so only a template for children fits it.
        fitting = [
            each for each in map(self._document, paths) if each and (each.parts("parent") or not plan.parts("parent"))
        ]
        best = max(fitting, key=lambda each: overlap(_titles(each), _titles(plan)), default=None)
        must_follow = configured or (best and best.is_standard and plan.is_standard)
        return best if best and (must_follow or overlap(_titles(best), _titles(plan)) >= _MADE_FROM) else None

    def _document(self, path: str) -> PlanDocument | None:
        if path not in self._read:
            file = self._repository.read(path)
            self._read[path] = PlanDocument(file, self._words, self._repository) if file else None
        return self._read[path]

    def _near(self, path: str) -> list[str]:
        found = []
        for folder in PurePosixPath(path).parents:
            named = [each for each in self._inside(folder) if "template" in each.name.lower()]
            found += [*named, *(inner for each in named for inner in self._inside(each))]
        return [str(each) for each in found if each.suffix == ".md" and str(each) != path and self.has(str(each))]

    def _inside(self, folder: PurePosixPath) -> list[PurePosixPath]:
        real = self._repository.root / folder
        return sorted(folder / each.name for each in real.iterdir()) if real.is_dir() else []


def _titles(plan: PlanDocument) -> set[str]:
    return {entry.name for entry in plan.entries if entry.kind == "heading" and entry.level > 1}


def is_fixed(entry: Entry) -> bool:
    """Whether a plan is to repeat this label of the template's, and not put its own in its place."""
    is_numbered_example = entry.name.rpartition(" ")[2].isdigit()
    is_prompt = any(mark in entry.label.lower().replace("[optional]", "") for mark in "[{<")
    return bool(entry.name) and entry.is_marked and entry.level != 1 and not (is_prompt or is_numbered_example)


def owner_of(entry: Entry) -> Entry:
    """The heading or item that a field belongs to. Plans group fields freely, so groups do not count."""
    return next(above for above in entry.above() if above.kind != "group")


@lru_cache(maxsize=4)
def counterparts(plan: PlanDocument) -> dict[Entry, Entry]:
    """For the template's headings, groups and fields, those of the plan."""
    found = {plan.model.root: plan.root}
    wanted = [entry for entry in plan.model.entries if is_fixed(entry) and entry.kind != "cell"]
    titles = [entry for kind in ("heading", "group") for entry in plan.entries if entry.kind == kind]
    # Exact names first, so that a missing heading does not take a neighbour's.
    for is_exact in (True, False):
        for entry in (entry for entry in wanted if entry.kind == "heading" and entry not in found):
            free = [each for each in titles if each not in found.values() and (each.name == entry.name or not is_exact)]
            key = section_named(entry.label) if plan.is_standard and entry.level > 2 else None
            same_section = (
                each for each in free if key and each.kind == "heading" and section_named(each.label) == key
            )
            if match := _likest(entry, free) or next(same_section, None):
                found[entry] = match
    for entry in (entry for entry in wanted if entry.kind != "heading" and owner_of(entry) in found):
        other_names = {"", *(each.name for each in owner_of(entry).below())} - {entry.name}
        free = [each for each in found[owner_of(entry)].below() if each.name not in other_names]
        # The tracker's fields have had several names.
        renamed = (each for each in free if plan.is_a(each, "tracking") and each not in found.values())
        if match := _likest(entry, free) or (next(renamed, None) if plan.is_a(entry, "tracking") else None):
            found[entry] = match
    return found


def _likest(wanted: Entry, entries: Sequence[Entry]) -> Entry | None:
    if same := next((entry for entry in entries if entry.name == wanted.name), None):
        return same
    stems = content_words(wanted.name)

    def likeness(entry: Entry) -> float:
        own = content_words(entry.name)
        return max(overlap(stems, own), _ALIKE * bool(own and stems and (own <= stems or stems <= own)))

    best = max(entries, key=likeness, default=None)
    return best if best and likeness(best) >= _ALIKE else None
