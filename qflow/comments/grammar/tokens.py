"""Splits a reviewer's prose into tokens. Quoted text is one token, so its words are never read as an order."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
    (?<![^\s(])s/(?P<sed_old>(?:[^/\\\n]|\\.)+)/
        (?:(?P<sed_new>(?:[^/\\\n]|\\.){0,300})(?<!\ s)/(?P<sed_flags>[gi]*)(?![\w/]))?
    | (?P<TICKED>\[[xX]\](?!\()) | (?P<UNTICKED>\[\ ?\](?!\())
    | \[?\b(?: (?P<PRIORITY>[Pp][0-4]) | (?P<TIER>(?i:tier[ -]?|T)[1-4]) )(?![\w/-]|\.\d)\]?
    | "(?P<straight>[^"\n]*)" | “(?P<curly>[^“”\n]*)” | «(?P<angled>[^«»\n]*)»
    | ``(?P<long_code>[^\n]{1,400}?)`` | `(?P<code>[^`\n]+)`
    | (?<![\w'])['‘](?P<single>\S(?:[^'’\n]|['’](?=\w)){0,400}?)['’](?!\w)
    | (?P<link>\[[^\[\]\n]{1,200}\]\([^()\s]+\))
    | <?(?P<url>https?://[^\s<>]*[^\s<>.,;:!?)])>?
    | (?P<ARROW>-{1,2}>|={1,2}>|[→⇒➜➔⟶]|-&gt;)
    | (?P<ignored>\*\*|(?<!\S):(?:-?[)D]|[a-z_+1]+:)(?!\w)|^\ *(?:[-•]|\d[.)])\ )
    | (?P<word>(?i:e\.g\.|i\.e\.)|[@\#]?\w(?:[\w.@/+'’-]*\w)?[+%]?)
    | (?P<DASH>[–—]|-+) | (?P<BREAK>\n\s*?(?=[^\n]*\S)) | (?P<ELLIPSIS>\.{3}|…) | (?P<mark>\S)
    """,
    re.VERBOSE | re.MULTILINE,
)
_QUOTES = ("straight", "curly", "angled", "long_code", "code", "single", "link", "url")
# These mean the same with or without quotes.
_SYMBOLS = {"TICKED", "UNTICKED", "PRIORITY", "TIER", "ARROW"}
_MARKS = {"(": "OPEN", ")": "CLOSE", "+": "PLUS", "*": "STAR"}
_ESCAPE = re.compile(r"\\(\W)")


class ProseToken(NamedTuple):
    text: str
    # What a template can call it: its word in lower case, and its kinds in capitals.
    keys: frozenset[str]
    start: int
    end: int

    @property
    def word(self) -> str:
        return "" if "QUOTE" in self.keys else self.text.lower().replace("’", "'")


def tokenise(prose: str, attached: str = "") -> list[ProseToken]:
    """`attached` is a block of new text. It is put, as a quotation, after the colon that announces it."""
    tokens: list[ProseToken] = []
    for token in _tokens(prose + "\n."):
        follows_colon = "BREAK" in token.keys and tokens and tokens[-1].text == ":"
        if follows_colon and attached:
            tokens += [_token(attached, token.start, token.start, "QUOTE"), token]
            attached = ""
        elif not follows_colon:
            tokens.append(token)
    return [token for token in tokens if token.start < len(prose) or "QUOTE" in token.keys]


def _tokens(prose: str) -> Iterator[ProseToken]:
    for found in _TOKEN.finditer(prose):
        kind, (start, end) = found.lastgroup or "", found.span()
        if kind.startswith("sed"):
            yield from _substitution(found, start, end)
        elif kind in _QUOTES:
            yield from _quotation(found[kind], start, end)
        elif kind == "word":
            yield _word(found[kind], start, end)
        elif kind == "mark":
            # An emoji says nothing that an edit could depend on, but it does end a clause.
            key = _MARKS.get(found[0], found[0]) if found[0].isascii() else "DASH"
            yield _token(found[0], start, end, key)
        elif kind != "ignored":
            yield _token(found[kind], start, end, kind, *["RANK"] * (kind in ("TIER", "PRIORITY")))


def _substitution(found: re.Match[str], start: int, end: int) -> Iterator[ProseToken]:
    yield _token("s/", start, start, "SED")
    for part in found.group("sed_old", "sed_new"):
        if part is not None:
            yield from _quotation(_ESCAPE.sub(r"\1", part), start, end)
    if "g" in (found["sed_flags"] or ""):
        yield _token("g", start, end, "SED_ALL")


def _quotation(text: str, start: int, end: int) -> Iterator[ProseToken]:
    inner = _TOKEN.fullmatch(text.lstrip("-* ").rstrip("*")) if len(text) < 15 else None
    if inner and inner.lastgroup in _SYMBOLS:
        yield next(_tokens(inner[0]))._replace(start=start, end=end)
    elif (
        text.startswith("s/")
        and (command := _TOKEN.fullmatch(text) or _TOKEN.fullmatch(f"{text}/"))
        and command["sed_old"]
    ):
        yield from _substitution(command, start, end)
    else:
        yield _token(text, start, end, "QUOTE")


def _word(text: str, start: int, end: int) -> ProseToken:
    is_name = any(character.isdigit() or character in "-_@/" for character in text) or text[1:] != text[1:].lower()
    kinds = {"TEXT_WORD": True, "NAME": is_name, "NUMBER": text[0].isdigit(), "CAPITALISED": text[0].isupper()}
    keys = [kind for kind, holds in kinds.items() if holds] + ["HANDLE"] * text.startswith("@")
    return _token(text, start, end, text.lower().replace("’", "'"), *keys)


def _token(text: str, start: int, end: int, *keys: str) -> ProseToken:
    return ProseToken(text, frozenset(keys), start, end)
