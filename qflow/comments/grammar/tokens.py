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
_MARKS = {"(": "OPEN", ")": "CLOSE", "+": "PLUS", "*": "STAR"} | dict.fromkeys("🙂😊👍🙏", "DASH")
_NAME_MARKS = frozenset("0123456789-_@/")
_ESCAPE = re.compile(r"\\(\W)")


class ProseToken(NamedTuple):
    text: str
    # In lower case. Empty for a quotation.
    word: str
    # What a template can call it: its word in lower case, and its kinds in capitals.
    keys: frozenset[str]
    start: int
    end: int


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
            # A sign that is not known, such as a laughing face, counts as a word that is not understood.
            key = _MARKS.get(found[0], found[0] if found[0].isascii() else "TEXT_WORD")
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
    lower = text.lower()
    keys = ["TEXT_WORD", lower.replace("’", "'")]
    if text[1:] != lower[1:] or not _NAME_MARKS.isdisjoint(text):
        keys += ["NAME", *["NUMBER"] * text[0].isdigit(), *["HANDLE"] * text.startswith("@")]
    return _token(text, start, end, *keys, *["CAPITALISED"] * text[0].isupper())


def _token(text: str, start: int, end: int, *keys: str) -> ProseToken:
    return ProseToken(text, "" if "QUOTE" in keys else text.lower().replace("’", "'"), frozenset(keys), start, end)
