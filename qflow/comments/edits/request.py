"""One reading of a comment, together with the lines that it points at."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from qflow.comments.edits import markdown, yaml_tree
from qflow.comments.edits.fields import PlanField, field_at
from qflow.comments.edits.plan_edit import Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.search import find, is_in_address
from qflow.comments.edits.shapes import shape_of
from qflow.comments.grammar.english import Prose
from qflow.text.splices import Span
from qflow.text.words import content_words

# Where each line is a label and a short value.
SETTINGS_SECTIONS = ("Metadata", "II.3", "II.3.1")
# A shorter text that is not on the commented lines is too likely to stand elsewhere by chance.
_TELLING_LENGTH = 12
# A comment may be attached this many lines from the one that it means.
_NEAR = 3


@lru_cache(maxsize=64)
def _stems(plan: PlanFile) -> frozenset[str]:
    return content_words(plan.text)


@dataclass(frozen=True)
class EditRequest:
    prose: Prose
    plan: PlanFile
    # Both are 0 for a comment on the whole file.
    first: int
    last: int
    # Text of the plan that the reviewer quotes with ">".
    quotations: tuple[str, ...] = ()
    template: PlanFile | None = None
    # The prose was written about another line, as with "ditto".
    is_borrowed: bool = False
    # Of the order that is being resolved: the tokens before it, its scope, and whether its form is only ever an order.
    before: range = range(0)
    scope: str = ""
    is_outright: bool = True

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1) if self.last else range(0)

    @property
    def span(self) -> Span:
        return self.plan.span(self.first, self.last) if self.last else Span(0, 0)

    @property
    def section(self) -> str:
        return self.plan.outline.section_at(self.last)

    @cached_property
    def field(self) -> PlanField | None:
        return field_at(self.plan, self.last) if len(self.numbers) == 1 else None

    @cached_property
    def block(self) -> range:
        """The commented lines, and those that are nested under them or wrap on from them."""
        if not self.last:
            return range(0)
        if self.plan.is_yaml:
            entry = yaml_tree.entry_at(self.plan, self.last)
            if entry and entry.parent and entry.parent.is_item and entry.parent.first == self.last:
                entry = entry.parent
            return range(self.first, (entry.last if entry else self.last) + 1)
        layout = markdown.layout(self.plan)
        item = layout.item_at(self.last)
        return range(self.first, (item.last if item else layout.paragraph_at(self.last)[1]) + 1)

    @property
    def reach(self) -> Span:
        return self.plan.span(self.block[0], self.block[-1]) if self.block else self.span

    @property
    def is_wrapped(self) -> bool:
        return markdown.layout(self.plan).paragraph_at(self.last) != (self.last, self.last)

    @property
    def quoted_before(self) -> list[str]:
        """Text of the line that the comment has quoted so far, which "it" may stand for."""
        texts = (self.prose.tokens[position].text for position in self.before if self.prose.has("QUOTE", position))
        return list(self.quotations) or [text for text in texts if self.on_lines(text)]

    @property
    def opens_with_a_quote(self) -> bool:
        """Then the quotation is what the comment is about, and not something that a reason mentions."""
        quote = next((position for position in self.before if self.prose.has("QUOTE", position)), 0)
        return bool(self.quotations) or self.prose.is_only("COURTESY", "NAMED", "THE", within=range(quote))

    def is_known(self, text: str) -> bool:
        """Whether the plan has this text, or a form of this word."""
        stems = content_words(text)
        return (
            stems <= _stems(self.plan)
            if len(stems) == 1 and " " not in text
            else bool(find(self.plan, text.rstrip(".,")))
        )

    def is_setting(self, field: PlanField) -> bool:
        return bool(field.label) and (self.plan.is_yaml or self.section in SETTINGS_SECTIONS)

    def is_named_by(self, words: str) -> bool:
        """Whether each of these words is on the commented lines."""
        return content_words(words) <= content_words(self.plan.read(self.span))

    def is_named_in_block(self, words: str) -> bool:
        return content_words(words) <= content_words(self.plan.read(self.reach))

    def labels_a_neighbour(self, word: str) -> bool:
        near = range(max(self.first - _NEAR, 1), min(self.last + _NEAR, len(self.plan.lines)) + 1) if self.last else ()
        labels = (field.label for line in near if (field := field_at(self.plan, line)))
        return not self.is_named_in_block(word) and any(content_words(word) <= content_words(each) for each in labels)

    def on_lines(self, text: str) -> list[Span]:
        return find(self.plan, text, self.span)

    def locate(self, text: str, *, every: bool = False) -> list[Span]:
        """The places that the reviewer means by this text: on the lines, else near them, else its only place."""
        if self.scope == "file" and not self.is_borrowed:
            found = find(self.plan, text, exact=True)
            return [span for span in found if shape_of(text) == "ticket" or not is_in_address(self.plan, span)]
        found = self.on_lines(text) or find(self.plan, text, self.reach)
        if found and (every or self.scope):
            return found
        if not found and not self.is_borrowed and (len(text) >= _TELLING_LENGTH or not self.last):
            found = find(self.plan, text, exact=True)
        found = [span for span in found if not is_in_address(self.plan, span)] or found
        if len(found) > 1:
            raise Undetermined(f"{quoted(text)} stands in {len(found)} places, and the comment does not say which")
        return found
