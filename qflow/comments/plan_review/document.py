"""A plan as the rules see it: its entries, its parts, its template and the repository's guidance."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import yaml

from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.guidelines import Guideline
from qflow.comments.plan_review.reading import MarkdownEntries, comment_spans, yaml_entries
from qflow.comments.repository import PlanRepository
from qflow.text.phrases import Phrases
from qflow.text.splices import Span
from qflow.text.words import content_words

# Of the 13 sections of the standard layout.
_SECTIONS_OF_STANDARD_PLAN = 9
_WHOLE_PARTS = ("nfrs", "limitations", "exclusions")


@dataclass(eq=False)
class PlanDocument:
    file: PlanFile
    words: Mapping[str, Phrases]
    repository: PlanRepository
    template: "PlanDocument | None" = None
    guidelines: Sequence[Guideline] = ()
    syntax_error: yaml.YAMLError | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.comments: list[Span] = comment_spans(self.file)
        try:
            self.root = yaml_entries(self.file) if self.file.is_yaml else MarkdownEntries(self.file, self.comments).root
        except yaml.YAMLError as error:
            self.root, self.syntax_error = Entry("heading", 1, 0, ""), error
        self.entries = list(self.root.below())
        self._parts: dict[str, list[Entry]] = {}

    @cached_property
    def is_standard(self) -> bool:
        """Whether it is of the kind that rules A to P were written for."""
        path = f"/{self.file.path.lower()}"
        if self.file.is_yaml or "/stps/" in path or path.endswith(("-stp.md", "-std.md")):
            return True
        return len({heading.section for heading in self.file.outline.headings}) > _SECTIONS_OF_STANDARD_PLAN

    @property
    def model(self) -> "PlanDocument":
        """The template, for the rules that run only where there is one."""
        assert self.template
        return self.template

    @cached_property
    def title_words(self) -> frozenset[str]:
        return content_words(" ".join(entry.label for entry in self.entries[:2] if entry.kind == "heading"))

    def find(self, word_list: str, text: str) -> re.Match[str] | None:
        return self.words[word_list].find(text)

    def opens(self, word_list: str, text: str) -> bool:
        return bool(self.words[word_list].opens(text))

    def beyond(self, text: str, *word_lists: str) -> frozenset[str]:
        """The words that a text has apart from the phrases of these lists."""
        for name in word_lists:
            text = self.words[name].removed_from(text)
        return content_words(text)

    def occurrences(self, word_list: str, entries: Iterable[Entry]) -> Iterator[Span]:
        """The first phrase of the list in each entry's value."""
        return (each.place_of(found) for each in dict.fromkeys(entries) if (found := self.find(word_list, each.value)))

    def section_of(self, entry: Entry) -> str:
        return self.file.outline.section_at(entry.line)

    def section(self, key: str) -> list[Entry]:
        """The entries of a section of the standard layout, such as "II.3"."""
        return self._sections.get(key, [])

    @cached_property
    def _sections(self) -> dict[str, list[Entry]]:
        sections: dict[str, list[Entry]] = {}
        for entry in () if self.file.is_yaml else self.entries:
            sections.setdefault(self.section_of(entry), []).append(entry)
        return sections

    def is_a(self, entry: Entry, part: str) -> bool:
        """Whether the entry's label is in the word list `part`. A sentence in bold is no label."""
        return entry.name.count(" ") < 8 and bool(self.find(part, entry.name))

    def parts(self, part: str, section: str | None = None) -> list[Entry]:
        """The entries that have such a label: of nested ones the innermost, unless the outermost is the whole."""
        if part not in self._parts:
            found = [entry for entry in self.entries if entry.name and entry.kind != "cell" and self.is_a(entry, part)]
            nested = (each for entry in found for each in (entry.below() if part in _WHOLE_PARTS else entry.above()))
            passed_over = set(nested)
            self._parts[part] = [entry for entry in found if entry not in passed_over]
        return [entry for entry in self._parts[part] if section in (None, self.section_of(entry))]

    def child(self, entry: Entry, part: str) -> Entry | None:
        return next((child for child in entry.below() if self.is_a(child, part)), None)

    def items(self, part: str) -> list[Entry]:
        """The items and rows at the top of a part."""
        return top_level(entry for owner in self.parts(part) for entry in owner.children)

    def settings(self, section: str, part: str = "") -> list[Entry]:
        """The labelled items and rows at the top of a section, or those of them whose label is in a word list."""
        return [each for each in top_level(self.section(section)) if each.label and (not part or self.is_a(each, part))]

    def value_of(self, entry: Entry) -> Entry:
        """What holds an entry's value: a row's cell, an item's "Details", or else the entry itself."""
        if entry.kind == "row":
            cells = entry.children[1:]
            return next((cell for cell in cells if self.is_a(cell, "details")), cells[0] if cells else entry)
        return next((child for child in entry.children if self.words["details"].is_all_of(child.name)), entry)

    def statements(self, *parts: str) -> Iterator[Entry]:
        """Each text in these parts, but for notes of what is missing."""
        for owner in (entry for part in parts for entry in self.parts(part)):
            found = [self.value_of(owner)] if owner.kind == "row" else [owner, *owner.below()]
            gaps = {entry for each in found if self.is_a(each, "gaps") for entry in (each, *each.below())}
            yield from (entry for entry in found if entry.value and entry not in gaps)

    def is_nothing(self, text: str, subject: str = "") -> bool:
        """Whether it says "none" or "N/A" and gives no reason. To repeat the `subject` is none."""
        said = prose(text)
        is_denial = self.find("nothing", said) or said.lower().startswith("no ")
        is_bare = is_denial and self.beyond(said, "nothing", "no-reason") <= content_words(subject)
        return "http" not in text and bool(is_bare or said.strip(" .").lower() == "no")

    def is_unfilled(self, text: str) -> bool:
        return text.startswith("[") or bool(self.find("unfilled", text))

    def defines_link(self, bracketed: str) -> bool:
        return f"\n{bracketed}:" in self.file.text

    def is_optional(self, text: str) -> bool:
        return bool(self.find("optional", text)) or text.lower() == "other"

    def denies(self, text: str) -> bool:
        return self.opens("denials", prose(text))

    def guidelines_on(self, topic: str) -> list[Guideline]:
        """Those that have a phrase of the word list `stated-TOPIC`."""
        listed = self.words.get(f"stated-{topic}", Phrases([])).phrases
        # Most phrases are in no guideline, which is far quicker to see than to compile them.
        cues = [cue for cue in listed if all(part.strip() in self._all_guidance for part in cue.lower().split("*"))]
        phrases = Phrases(cues)
        return [guideline for guideline in self.guidelines if phrases.find(guideline.text)] if cues else []

    @cached_property
    def _all_guidance(self) -> str:
        return "\n".join(guideline.text for guideline in self.guidelines).lower()

    def unmentioned(self, topic: str, text: str) -> list[str]:
        """The names that the first guideline on a topic lists, and that the text has in none of their spellings."""
        names = next((guideline.listed for guideline in self.guidelines_on(topic)), [])
        others = {name: self.words.get(f"same-as-{name.lower().replace(' ', '-')}", Phrases([])) for name in names}
        return [name for name in names if not Phrases([name, *others[name].phrases]).find(text)]


def top_level(entries: Iterable[Entry]) -> list[Entry]:
    """The items and rows that stand under no other."""
    return [
        entry
        for entry in entries
        if entry.kind in ("item", "row") and entry.parent and entry.parent.kind in ("heading", "group")
    ]
