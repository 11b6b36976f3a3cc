"""Reads a Markdown plan or a YAML test description into entries."""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml

from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.entries import Entry, EntryKind
from qflow.text.markdown import tokens, without_code_blocks
from qflow.text.splices import Span, Splice, spliced

_DEEPEST = 50
_CODE_OR_COMMENT = re.compile(r"`[^`\n]{1,200}`|(?P<comment><!--.*?(?:-->|\Z))", re.DOTALL)
_BOX = re.compile(r"\[([ xX])\](?: +|$)")
_LABEL = re.compile(
    r"""(?P<mark>\*\*|__|\*|_) (?P<marked>[^*\s][^*\n]{0,400}?)
          (?: :(?P=mark) | (?P=mark) (?: : | [ ]*[—–] | [ ]+-(?!\S) | [ ]*(?=\n|$) ) | (?<=\])(?P=mark) ) \s*
      | (?P<bare> \w[\w/&().-]{0,40} (?:[ ][\w/&().-]{1,40}){0,4} ) (?: :(?!\S) | [ ]=[ ] ) \s*""",
    re.VERBOSE,
)
_PIPE = re.compile(r"(?<!\\)\|")
_APPLIES = {"y": True, "yes": True, "n": False, "no": False, "n/a": False}


def comment_spans(plan: PlanFile) -> list[Span]:
    """The HTML comments outside code."""
    if plan.is_yaml or "<!--" not in plan.text:
        return []
    kept = without_code_blocks(plan.text).split("\n")
    text = "\n".join(
        line if line.lstrip().startswith("<!--") or "-->" in line else shown.ljust(len(line))
        for line, shown in zip(plan.lines, kept, strict=False)
    )
    return [Span(*found.span()) for found in _CODE_OR_COMMENT.finditer(text) if found["comment"]]


class MarkdownEntries:
    def __init__(self, plan: PlanFile, comments: list[Span]) -> None:
        self._plan = plan
        end = plan.text.find("\n---\n") if plan.text.startswith("---\n") else -1
        hidden = [Span(0, end + 4), *(span for span in comments if span.start > end)] if end > 0 else comments
        blanks = (Splice(*span, "\n".join(" " * len(part) for part in plan.read(span).split("\n"))) for span in hidden)
        self._text = spliced(plan.text, blanks)
        self.root = Entry("heading", 1, 0, "")
        self._section = self._owner = self.root
        self._items: list[Entry | None] = []
        self._columns: list[str] = []
        self._read()

    def _read(self) -> None:
        for token, following in pairwise([*tokens(self._text), None]):
            assert token
            first, last = (token.map[0] + 1, token.map[1]) if token.map else (0, 0)
            content = following.content if following else ""
            match token.type:
                case "heading_open" if not token.level:
                    self._heading(first, int(token.tag[1]), content)
                case "list_item_open":
                    self._items.append(None)
                case "list_item_close":
                    self._items.pop()
                case "paragraph_open":
                    self._paragraph(first, content)
                case "table_open":
                    self._columns = [self._text[slice(*span)].strip("*_: ") for span in self._cells(first)]
                    for line in range(first + 2, last + 1):
                        self._row(line)
                case "fence" | "code_block" | "html_block":
                    # Content, though none that is read.
                    self._parent.add(Entry("paragraph", first, self._plan.start_of(first), "", level=-1, last=last))

    @property
    def _parent(self) -> Entry:
        return next(filter(None, reversed(self._items)), self._owner)

    def _heading(self, line: int, level: int, title: str) -> None:
        while self._section.level >= level and self._section.parent:
            self._section = self._section.parent
        title = title.partition("\n")[0]
        start = self._text.find(title, self._plan.start_of(line))
        heading = Entry("heading", line, max(start, 0), title, title.strip("*_: "), level=level)
        self._section = self._owner = self._section.add(heading)

    def _paragraph(self, first: int, content: str) -> None:
        """A line that opens with a marked label starts an entry of its own."""
        parts: list[Span] = []
        for line, text in enumerate((text.strip() for text in content.split("\n")), first):
            start = self._text.find(text, self._plan.start_of(line), self._plan.start_of(line + 1))
            start = self._plan.start_of(line) if start < 0 else start
            label = _LABEL.match(text)
            if not parts or (label and label["marked"] and ":" in label[0]) or self._is_title(parts[-1]):
                parts.append(Span(start, start))
            parts[-1] = Span(parts[-1].start, start + len(text))
        for span in parts:
            if self._items and self._items[-1] is None:
                self._items[-1] = self._parent.add(self._entry("item", span))
            elif not self._items and self._is_title(span):
                self._owner = self._section.add(self._entry("group", span))
            else:
                self._parent.add(self._entry("paragraph", span))

    def _is_title(self, span: Span) -> bool:
        label = _LABEL.fullmatch(self._text, *span)
        return bool(not self._items and label and label["mark"] in ("**", "__"))

    def _entry(self, kind: EntryKind, span: Span) -> Entry:
        box = _BOX.match(self._text, *span) if kind == "item" else None
        start = box.end() if box else span.start
        text = self._text[start : span.end]
        entry = Entry(kind, self._plan.number_at(start), start, text, value=text, last=self._plan.number_at(span.end))
        if label := _LABEL.match(text):
            entry.label, entry.value = label["marked"] or label["bare"], text[label.end() :]
            entry.is_marked = bool(label["marked"])
        if box:
            entry.box, entry.ticked = box.start(1), box[1] != " "
        return entry

    def _row(self, line: int) -> None:
        cells = self._cells(line)
        title = self._text[slice(*cells[0])].strip("*_: ") if cells else ""
        row = self._parent.add(Entry("row", line, cells[0].start if cells else self._plan.start_of(line), "", title))
        for column, span in zip(self._columns, cells, strict=False):
            text = self._text[slice(*span)]
            row.add(Entry("cell", line, span.start, text, column, text))
            if box := _BOX.fullmatch(text):
                row.box, row.ticked = span.start + 1, box[1] != " "
            elif column.lower().startswith("applicable"):
                row.ticked = _APPLIES.get(text.lower())

    def _cells(self, line: int) -> list[Span]:
        start, end = self._plan.span(line)
        edges = [start - 1, *(pipe.start() for pipe in _PIPE.finditer(self._text, start, end)), end]
        spans = []
        for left, right in pairwise(edges):
            text = self._text[left + 1 : right]
            if text.strip(" \t>") or (left >= start and right < end):
                begin = left + 1 + (len(text) - len(text.lstrip()) if text.strip() else min(len(text), 1))
                spans.append(Span(begin, begin + len(text.strip())))
        return spans


def yaml_entries(plan: PlanFile) -> Entry:
    """Events are read, so an alias is never expanded. Raises `yaml.YAMLError`."""
    root = Entry("heading", 1, 0, "")
    # Each open collection, and whether it is a mapping.
    stack: list[tuple[Entry, bool]] = []
    key: Entry | None = None
    for event, line, span in _events(plan):
        if isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
            continue
        parent, is_mapping = stack[-1] if stack else (root, False)
        if is_mapping and key is None and isinstance(event, yaml.ScalarEvent):
            key = parent.add(Entry("key", line, span.end, "", event.value))
            continue
        entry, key = key or parent.add(Entry("key", line, span.start, "")), None
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > _DEEPEST:
                raise yaml.YAMLError(f"it nests more than {_DEEPEST} deep")
            stack.append((entry, isinstance(event, yaml.MappingStartEvent)))
        else:
            entry.start, entry.text = span.start, plan.read(span).rstrip()
            entry.value = entry.text
    return root


def _events(plan: PlanFile) -> Iterator[tuple[yaml.Event, int, Span]]:
    """A scalar's span leaves out its quotes, or its block's header."""
    for event in yaml.parse(plan.text, Loader=yaml.SafeLoader):
        if isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent) and event.start_mark and event.end_mark:
            start, end = event.start_mark.index, event.end_mark.index
            style = getattr(event, "style", None)
            if style in ("'", '"'):
                start, end = start + 1, end - 1
            elif style:
                start = end - len(plan.text[start:end].partition("\n")[2].lstrip())
            yield event, event.start_mark.line + 1, Span(start, end)
