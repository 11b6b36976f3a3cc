"""A comment's wording together with the lines that it points at."""

import re
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.fuzz import ratio

from qflow.comments.edits import markdown, yaml_tree
from qflow.comments.edits.fields import PlanField, field_at
from qflow.comments.edits.plan_edit import Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.wording import Wording
from qflow.text.splices import Span

_WHOLE_FILE = (
    r"\b(?:everywhere(?! else)|throughout|globally|(?:all|every|other) (?:the )?(?:occurrences?|instances?|places)"
    r"|(?:whole|entire|across the) (?:file|doc|document|plan))\b"
)
_EVERY_MATCH = r"\b(?:both|twice|each|all|x2|2x|two (?:times|places))\b"
_SAME_CHARACTERS = {"'": "['’]", "’": "['’]", '"': r'\\?["“”]', "-": "[-–—]", "—": "[-–—]", "–": "[-–—]"}


@dataclass(frozen=True)
class EditRequest:
    wording: Wording
    plan: PlanFile
    # Both are 0 for a comment on the whole file.
    first: int
    last: int
    # Text of the plan that the reviewer quotes with ">".
    quotations: tuple[str, ...] = ()
    template: PlanFile | None = None
    # The wording was written about another line, as with "ditto".
    borrowed: bool = False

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

    def on_lines(self, text: str) -> list[Span]:
        return find(self.plan, text, self.span)

    def locate(self, text: str, every: bool = False) -> list[Span]:
        """The places that the reviewer means by this text: on the lines, else near them, else its only place."""
        whole = Span(0, len(self.plan.text))
        if self.wording.says(_WHOLE_FILE) and not self.borrowed:
            return [span for span in find(self.plan, text, whole, exact=True) if not _in_link(self.plan, span)]
        found = self.on_lines(text) or find(self.plan, text, self.reach)
        if found and (every or self.wording.says(_EVERY_MATCH)):
            return found
        if not found and not self.borrowed and (len(text) >= 12 or not self.last):
            found = find(self.plan, text, whole, exact=True)
        found = [span for span in found if not _in_link(self.plan, span)] or found
        if len(found) > 1:
            raise Undetermined(f"{quoted(text)} stands in {len(found)} places, and the comment does not say which")
        return found


def find(plan: PlanFile, text: str, within: Span, exact: bool = False) -> list[Span]:
    """Whole words. Failing an exact match, allows for what is lost when text is copied from the rendered page."""
    if not text.strip():
        return []
    before = r"(?<![^\W_])(?<!\d\.)" if text[0].isalnum() else ""
    after = r"(?![^\W_])(?!\.\d)" if text[-1].isalnum() else ""
    matches = list(re.compile(before + re.escape(text) + after).finditer(plan.text, *within))
    if not matches and not exact and (pieces := re.findall(r"[^\W_]+|[^\s*`]", text)):
        loose = r"[\s*`]{0,12}".join(_SAME_CHARACTERS.get(piece, re.escape(piece)) for piece in pieces)
        matches = list(re.compile(before + loose + after, re.IGNORECASE).finditer(plan.text, *within))
        return [_with_markup(plan, Span(*match.span())) for match in matches]
    return [Span(*match.span()) for match in matches]


def nearest(plan: PlanFile, text: str, within: Span, least: int) -> Span | None:
    """The one run of words that reads almost as `text` does, such as its misspelling."""
    words = list(re.compile(r"[^\W_](?:[^\s*`|]*[^\W_])?\+?").finditer(plan.text, *within))
    count = len(text.split())
    if len(words) * count > 20_000:
        return None
    runs = [
        Span(word.start(), words[index + size - 1].end())
        for size in range(max(count - 2, 1), count + 3)
        for index, word in enumerate(words[: max(len(words) - size + 1, 0)])
    ]
    # A run that takes in a label, another cell or the next member of a list is not the text's twin.
    runs = [run for run in runs if all(plan.text.count(mark, *run) <= text.count(mark) for mark in ",:|")]
    scores = {run: ratio(plan.read(run).lower(), text.lower()) for run in runs}
    best = max(runs, key=scores.__getitem__, default=None)
    if best is None or scores[best] < least:
        return None
    rivals = (run for run in runs if (run.end <= best.start or run.start >= best.end))
    return None if any(scores[run] > scores[best] - 5 for run in rivals) else best


def _with_markup(plan: PlanFile, span: Span) -> Span:
    """Widens a span that would cut emphasis or code in two."""
    start, end = span
    for mark in ("`", "**"):
        if plan.text.count(mark, start, end) % 2:
            if plan.text.startswith(mark, end):
                end += len(mark)
            elif plan.text.endswith(mark, 0, start):
                start -= len(mark)
    return Span(start, end)


def _in_link(plan: PlanFile, span: Span) -> bool:
    return bool(re.search(r"(?:://|\]\()[^\s)]*$", plan.text[max(span.start - 300, 0) : span.start]))
