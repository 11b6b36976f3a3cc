"""String literals in Go, Java, C#, Ruby and their kin, and in the expressions of templates."""

import re
from collections.abc import Iterator

from qflow.suites.triangulate.source.phrases import TRANSLATORS, SourcePhrase

_TOKEN = r'''
    (?P<comment> COMMENT[^\n]* | /\*[\s*](?:.*?\*/|.*) )
  | (?P<string> """(?:.*?"""|.*) | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | `[^`]*+` )
  | (?P<name> [\w$]+ )
  | (?P<end> [;}] | \)(?!\s*\() )
'''
_TOKENS = {mark: re.compile(_TOKEN.replace("COMMENT", re.escape(mark)), re.VERBOSE | re.DOTALL) for mark in ("//", "#")}


def phrases(code: str, line: int = 1, comment: str = "//") -> Iterator[SourcePhrase]:
    """A string's cue is the name before it, or the translating filter after it, as in `'key' | translate`."""
    cue, position = "", 0
    for token in _TOKENS[comment].finditer(code):
        if token.lastgroup == "string":
            line, position = line + code.count("\n", position, token.start()), token.start()
            before, bar, after = code[token.end() : token.end() + 40].partition("|")
            piped = after.replace(":", " ").split()[:1] if bar and not before.strip() else []
            text = token[0].strip(token[0][0]).replace("\\'", "'").replace('\\"', '"')
            is_key = before.startswith((":", " =>", "=>"))
            yield SourcePhrase(text, line, "key" if is_key else piped[0] if TRANSLATORS.intersection(piped) else cue)
            cue = text if is_key else cue
        elif token.lastgroup != "comment":
            cue = token["name"] or ""


def without_comments(code: str, comment: str) -> str:
    """Comments and docstrings become blank. Lines keep their numbers."""

    def kept(token: re.Match[str]) -> str:
        return "\n" * token[0].count("\n") if token["comment"] or token[0].startswith('"""') else token[0]

    return _TOKENS[comment].sub(kept, code)
