"""A plan's text, addressed by line and by offset whatever its line ends."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from qflow.comments.edits import yaml_tree
from qflow.comments.sections import Outline, outline
from qflow.text.diffs import changed_lines
from qflow.text.splices import LINE_BREAK, Span, Splice, first_line_break, spliced

_BOM = "\ufeff"


class PlanFile:
    """`text` has LF line ends, one of them last, and no BOM; `source` is the file as it was saved."""

    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.source = source
        self.is_yaml = path.lower().endswith((".yaml", ".yml"))
        self.lines = LINE_BREAK.split(source.removeprefix(_BOM))
        if not self.lines[-1]:
            self.lines.pop()
        self.text = "".join(f"{line}\n" for line in self.lines)
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    @cached_property
    def outline(self) -> Outline:
        return Outline.of(yaml_tree.key_paths(self), len(self.lines)) if self.is_yaml else outline(self.text)

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def start_of(self, number: int) -> int:
        return self._starts[min(number, len(self._starts)) - 1]

    def number_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def numbers(self, splice: Splice) -> range:
        return range(self.number_at(splice.start), self.number_at(splice.end) + 1)

    def span(self, first: int, last: int | None = None) -> Span:
        """These lines, without the last line end."""
        return Span(self.start_of(first), self.start_of((last or first) + 1) - 1)

    def read(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def replace_lines(self, first: int, last: int, lines: Sequence[str]) -> Splice:
        return Splice(self.start_of(first), self.start_of(last + 1), "".join(f"{line}\n" for line in lines))

    def insert_after(self, number: int, lines: Sequence[str]) -> Splice:
        return self.replace_lines(number + 1, number, lines)

    def delete_lines(self, first: int, last: int) -> Splice:
        """Takes a blank line along where two would meet."""
        between_blanks = last < len(self.lines) and not (self.line(first - 1) + self.line(last + 1)).strip()
        return self.replace_lines(first, last + between_blanks, [])

    def last_filled(self, first: int, last: int) -> int:
        return next((number for number in range(last, first, -1) if self.line(number).strip()), first)

    def edited(self, splices: Iterable[Splice]) -> "PlanFile":
        """New lines end as the first line does. Insertions at one place keep their order."""
        body = self.source.removeprefix(_BOM)
        bom = self.source[: len(self.source) - len(body)]
        line_end = first_line_break(body) or "\n"
        unended = not body.endswith(("\n", "\r"))
        body += line_end * unended
        pairs = [pair.start() - index for index, pair in enumerate(re.finditer("\r\n", body))]

        def in_body(offset: int) -> int:
            return offset + bisect_left(pairs, offset)

        moved = (Splice(in_body(splice.start), in_body(splice.end), splice.text) for splice in splices)
        result = bom + spliced(body, moved, line_end)
        return PlanFile(self.path, result.removesuffix(line_end) if unended else result)

    def preview(self, splices: Sequence[Splice]) -> tuple[str, ...]:
        """The lines that go and those that come, as in a diff."""
        part, moved = self.excerpt(range(0), *self.reach(splices), splices)
        return tuple(changed_lines(part.lines, part.edited(moved).lines))

    def reach(self, splices: Sequence[Splice]) -> tuple[int, int]:
        """The first and the last line that the splices touch or stand next to."""
        start, end = min(splice.start for splice in splices), max(splice.end for splice in splices)
        return self.number_at(max(start - 1, 0)), self.number_at(end)

    def excerpt(self, head: range, first: int, last: int, splices: Sequence[Splice]) -> tuple["PlanFile", list[Splice]]:
        """These lines as a plan of their own, after the `head` lines, and the splices as they apply to it."""
        lead = "".join(f"{self.line(number)}\n" for number in head)
        shift = len(lead) - self.start_of(first)
        part = PlanFile(self.path, lead + self.text[self.start_of(first) : self.start_of(last + 1)])
        return part, [Splice(splice.start + shift, splice.end + shift, splice.text) for splice in splices]
