"""What a line says, apart from its markup: a label, if it has one, and a value that can be rewritten."""

import re
from dataclasses import dataclass

from qflow.comments.edits import markdown, yaml_tree
from qflow.comments.edits.plan_edit import Undetermined
from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Span, Splice

_LABEL = re.compile(
    r"(?P<mark>\*\*|\*|__|_)(?P<marked>[^*\n]{1,90}?)(?::(?P=mark)|(?P=mark):) *"
    r"|(?P<bare>[A-Z][\w/&()-]*(?: [\w/&()-]+){0,3})(?::(?: +|$)| = )"
)
_TAGS = re.compile(r"(?:\*\*\[[^\n]{1,200}?\*\*(?: [—–-])? +|\[(?:P|Tier ?|T)\d[^\]]{0,20}\] +)*")
_PLACEHOLDER = re.compile(r"|-|\?+|\.{3}|tb[dca]|todo|x{3,}|\[[^\]]*\]|<[^>]*>", re.IGNORECASE)
_VALUE_COLUMNS = ("detail", "value", "configuration", "tools", "test scenario")


@dataclass(frozen=True)
class PlanField:
    label: str
    span: Span
    value: str

    @property
    def is_placeholder(self) -> bool:
        return bool(_PLACEHOLDER.fullmatch(self.value))


def field_at(plan: PlanFile, line: int) -> PlanField | None:
    if plan.is_yaml:
        entry = yaml_tree.entry_at(plan, line)
        return (
            PlanField(entry.key or "", entry.span, plan.read(entry.span)) if entry and entry.value is not None else None
        )
    layout = markdown.layout(plan)
    if layout.table_at(line):
        cell = markdown.cell_under(plan, line, *_VALUE_COLUMNS)
        return cell and PlanField(plan.read(markdown.cells(plan, line)[0]).strip("*: "), cell, plan.read(cell))
    text = plan.line(line).rstrip()
    position = min(markdown.marker(text).end(), len(text))
    label = _LABEL.match(text, position)
    tags = _TAGS.match(text, label.end() if label else position)
    assert tags
    span = Span(plan.start_of(line) + tags.end(), plan.start_of(line) + len(text))
    return PlanField((label["marked"] or label["bare"]) if label else "", span, plan.read(span)) if text else None


def rewrite(plan: PlanFile, span: Span, text: str) -> tuple[Splice, ...]:
    """Puts text within a line, so that a table keeps its columns and a YAML value stays one value."""
    if "\n" in text:
        raise Undetermined("the new text has several lines; a suggestion block would show how they fit")
    if plan.read(span) == text:
        return ()
    if plan.is_yaml:
        return (_in_scalar(plan, span, text),)
    line = plan.number_at(span.start)
    if markdown.layout(plan).table_at(line):
        return _in_cell(plan, line, span, markdown.escape_pipes(text))
    after_label = span.start == span.end and plan.text[plan.start_of(line) : span.start].rstrip("*_").endswith(":")
    return (Splice(*span, " " + text.lstrip() if after_label else text),)


def append(plan: PlanFile, field: PlanField, text: str) -> tuple[Splice, ...]:
    """Adds a sentence to a value, or puts it in place of a placeholder."""
    if markdown.plain(text) in markdown.plain(field.value) and not field.is_placeholder:
        return ()
    if field.is_placeholder:
        return rewrite(plan, field.span, text)
    joint = " " if field.value.endswith((".", "!", "?", ":", ";")) or text.startswith("(") else ". "
    return rewrite(plan, Span(field.span.end, field.span.end), joint + text)


def _in_scalar(plan: PlanFile, span: Span, text: str) -> Splice:
    entry = yaml_tree.scalar_at(plan, span)
    if entry is None or entry.style:
        return Splice(*span, yaml_tree.escaped(text, entry.style if entry else ""))
    whole = plan.text[entry.span.start : span.start] + text + plan.text[span.end : entry.span.end]
    if not entry.value:
        return Splice(*span, " " + yaml_tree.scalar(whole, ""))
    if re.search(r": | #|^[^\w(/]|:$", whole):
        return Splice(*entry.span, yaml_tree.scalar(whole, '"'))
    return Splice(*span, text)


def _in_cell(plan: PlanFile, row: int, span: Span, text: str) -> tuple[Splice, ...]:
    """The cell's padding gives and takes, so that the pipes stay where they are while there is room."""
    cell = next((cell for cell in markdown.padded_cells(plan, row) if cell.start <= span.start <= cell.end), None)
    if cell is None or span.end > cell.end:
        raise Undetermined("the text runs across table cells")
    padding = cell.end - max(markdown.trimmed(plan, cell).end, span.end)
    table = markdown.layout(plan).table_at(row)
    aligned = padding > 1 or (table is not None and len(plan.line(row)) == len(plan.line(table.header)))
    wanted = max(padding - len(text) + span.end - span.start, 1) if aligned else padding
    if wanted == padding:
        return (Splice(*span, text),)
    return Splice(*span, text), Splice(cell.end - padding, cell.end, " " * wanted)
