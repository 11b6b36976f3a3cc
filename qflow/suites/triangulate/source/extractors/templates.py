"""HTML, with the expressions of any of the usual template languages in it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from html.parser import HTMLParser
from typing import NamedTuple

from qflow.suites.triangulate.source.extractors import literals
from qflow.suites.triangulate.source.phrases import COMPONENT, CONTENT, HOLE, UNKNOWN, SourcePhrase, Tag
from qflow.text.words import vocabulary

# An opening mark that is never closed takes the rest of the file, which keeps the search linear.
_SYNTAX = re.compile(
    r"""
      (?P<script> <script\b (?![^>]*(?:template|html)) [^<>]*> (?P<body>.*?) (?:</script>|\Z) )
    | (?P<comment> <!--.*?(?:-->|\Z) | <style\b.*?(?:</style>|\Z) | \{\#\s.*?(?:\#\}|\Z) | @\*.*?(?:\*@|\Z)
                 | \{\{-?\s?(?:/\*|!|--).*?(?:\}\}|\Z) | <%\#.*?(?:%>|\Z)
                 | \{%-?\ comment.*?(?:endcomment\ -?%\}|\Z) )
    | (?P<statement> \{%.*?(?:%\}|\Z) | <%(?!=).*?(?:%>|\Z) | <\?php.*?(?:\?>|\Z) | \{[\#:/@][^{}]*\}
                   | \{\{-?\s*(?:[\#/]|(?:if|else|end|range|with|template)\b).*?(?:\}\}|\Z) )
    | (?P<output> \{\{.*?(?:\}\}|\Z) | <%=.*?(?:%>|\Z) | <\?=.*?(?:\?>|\Z) | [$\#]?\{[^{}<]*\}
                | (?<!\w)@[\w.]+(?:\[[^\[\]]*\]|\([^()]*\)) )
    """,
    re.VERBOSE | re.DOTALL,
)
_OPEN, _CLOSE = "\ue002", "\ue003"
_VOID = vocabulary("input img br hr meta link")
_COMPARING = vocabulary("== != === eq ne if elif case when dict")
_BINDINGS = (":", "v-", "[", "ng-", "x-", "tal:", "metal:")
_DEEPEST = 100


class Expression(NamedTuple):
    """Code in the middle of markup."""

    phrases: Sequence[SourcePhrase]
    line_breaks: int
    # Whether its value takes its place in the text. A statement ends the text instead.
    is_output: bool = True


def phrases(text: str, read_script: Callable[[str, int], Iterable[SourcePhrase]], line: int = 1) -> list[SourcePhrase]:
    """`read_script` is given each script and the line on which it starts."""
    parts: list[str | Expression] = []
    position, current = 0, line
    for found in _SYNTAX.finditer(text):
        current += text.count("\n", position, found.start())
        if found["script"]:
            inner = read_script(found["body"], current + text.count("\n", found.start(), found.start("body")))
        else:
            inner = () if found["comment"] else _arguments(found[0], current)
        breaks = found[0].count("\n")
        parts += [text[position : found.start()], Expression(list(inner), breaks, bool(found["output"]))]
        position, current = found.end(), current + breaks
    return markup_phrases([*parts, text[position:]], line)


def _arguments(expression: str, line: int) -> Iterator[SourcePhrase]:
    """A capitalised text that is handed to a helper, as in `{% field form.name "Full name" %}`, is a label."""
    for phrase in literals.phrases(expression, line):
        is_label = phrase.text[:2].istitle() and not phrase.is_shown and not {"/", "."} & set(phrase.text[:-1])
        is_compared = not _COMPARING.isdisjoint(expression.replace("{", " ").replace("(", " ").split())
        yield phrase._replace(cue=CONTENT, roles=frozenset({UNKNOWN})) if is_label and not is_compared else phrase


def embedded(phrase: SourcePhrase) -> list[SourcePhrase]:
    """A string that holds markup stands for the texts in it."""
    return phrases(phrase.text, literals.phrases, phrase.line) if "</" in phrase.text else [phrase]


def markup_phrases(parts: Sequence[str | Expression], line: int) -> list[SourcePhrase]:
    """The parser sees each expression as its number, followed by as many line breaks as it had."""
    masked = (
        part.replace(_OPEN, "") if isinstance(part, str) else f"{_OPEN}{number}{_CLOSE}" + "\n" * part.line_breaks
        for number, part in enumerate(parts)
    )
    reader = _MarkupReader(parts, line)
    # Python's parser asserts on a declaration that it does not know; what came before it still counts.
    with suppress(AssertionError):
        reader.feed("".join(masked))
        reader.close()
    return reader.phrases


class _MarkupReader(HTMLParser):
    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, parts: Sequence[str | Expression], line: int) -> None:
        super().__init__()
        self.phrases: list[SourcePhrase] = []
        self._parts = parts
        self._lines_before = line - 1
        self._open = [Tag()]

    @property
    def _line(self) -> int:
        return self._lines_before + self.getpos()[0]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        written = self.get_starttag_text() or ""
        values = {name: value or "" for name, value in attrs}
        # The parser lowers names, and a component's is in its letter case.
        name, attributes = written[1 : len(tag) + 1], written[len(tag) + 1 : -1].replace(_OPEN, "{")
        element = self._open[-1].child(name, attributes, values.get("role", ""), values.get("type", ""))
        found = [SourcePhrase(name, self._line, COMPONENT)] if element.is_component else []
        for attribute, value in values.items():
            cue = "label" if attribute == "value" and "control" in element.roles else attribute
            is_code = attribute.startswith(_BINDINGS) and _OPEN not in value
            found += literals.phrases(f"{cue} {value}", self._line) if is_code else self._texts(value, cue)
        self.phrases += map(element.holding, found)
        if tag not in _VOID:
            self._open = [self._open[0], *self._open[1:][-_DEEPEST:], element]

    def handle_endtag(self, tag: str) -> None:
        names = [element.name.lower() for element in self._open]
        if tag in names[1:]:
            del self._open[len(names) - 1 - names[::-1].index(tag) :]

    def handle_data(self, data: str) -> None:
        self.phrases += map(self._open[-1].holding, self._texts(data, CONTENT))

    def _texts(self, masked: str, cue: str) -> Iterator[SourcePhrase]:
        """The text, cut at each statement, and the strings in its expressions."""
        line, (text, *rest) = self._line, masked.split(_OPEN)
        for piece in rest:
            number, _, following = piece.partition(_CLOSE)
            expression = self._parts[int(number)] if number.isdecimal() and int(number) < len(self._parts) else ""
            if isinstance(expression, str):
                continue
            if expression.is_output:
                text += HOLE + following
            else:
                yield from _text(text, line, cue)
                line, text = line + text.count("\n"), following
            yield from expression.phrases
        yield from _text(text, line, cue)


def _text(text: str, line: int, cue: str) -> Iterator[SourcePhrase]:
    if any(map(str.isalpha, text)):
        first_line = line + text[: len(text) - len(text.lstrip())].count("\n")
        yield SourcePhrase(text, first_line, cue)
        # Beside an icon or a counter, the words are a label of their own.
        if (bare := text.strip(f"{HOLE} \t\n")) != text.strip() and HOLE not in bare and bare[:1].isupper():
            yield SourcePhrase(bare, first_line, cue)
