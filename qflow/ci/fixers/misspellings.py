"""Applies the corrections that codespell and typos name: unasked in comments and prose, on approval elsewhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.evidence.same_program import same_program
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import FileDraft, apply
from qflow.ci.fixers.failing_check import FailingCheck, grouped
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_test
from qflow.text.splices import Splice
from qflow.text.words import STOP_WORDS, words

_CORRECTION = re.compile(r"`?(?P<wrong>[\w'’-]+)`? (?:==>|->|should be) (?P<right>[^|\n]+)(?P<caveat>\|)?")
_PROSE_FILES = (".md", ".markdown", ".rst")
# A line of this many words has a small one such as "the", if it is English.
_SENTENCE = 7


@dataclass(frozen=True)
class Misspelling:
    start: int
    word: str
    # The rest of its line, and the next line.
    before: str
    after: str
    below: str

    def corrected(self, right: str) -> Splice:
        return Splice(self.start, self.start + len(self.word.encode()), right)

    @property
    def is_prose(self) -> bool:
        """Not a name, an abbreviation, a quotation, part of a path, or another language."""
        lead, trail = self.before.rpartition(" ")[2], self.after.partition(" ")[0]
        stands_alone = not any(map(str.isalnum, lead + trail.removeprefix("'s"))) and self.before.count("`") % 2 == 0
        is_name = not self.word[1:].islower() or (self.word[0].isupper() and self.before.rstrip()[-1:].isalpha())
        is_quoted = lead[-1:] == trail[:1] in ("'", '"')
        said = words(f"{self.before} {self.after}")
        is_english = len(said) < _SENTENCE or any(word in STOP_WORDS and len(word) > 1 for word in said)
        return len(self.word) > 2 and stands_alone and is_english and not is_name and not is_quoted

    @property
    def is_in_paragraph(self) -> bool:
        """Of reStructuredText, where code is indented and a heading is underlined."""
        is_heading = len(set(self.below.strip())) == 1
        return not is_heading and not self.before.startswith((" ", "\t", "..", ">>>", "|", ":"))


def correct(failing: FailingCheck) -> None:
    for path, errors in failing.by_file().items():
        draft = FileDraft(failing, path)
        for (wrong, named, caveat), own in grouped(errors, _correction).items():
            if places := list(_places(draft.content, wrong, own)):
                rights = filter(None, (word.strip(" `") for word in named.split(",")))
                draft.choose([_candidate(draft, places, right, own, bool(caveat)) for right in rights])


def _correction(error: Error) -> tuple[str, ...] | None:
    found = _CORRECTION.search(error.message)
    return found.groups() if found and error.tool in ("codespell", "typos") else None


def _places(content: bytes, wrong: str, errors: tuple[Error, ...]) -> Iterator[Misspelling]:
    lines = [*content.splitlines(keepends=True), b""]
    # typos also looks inside `snake_case` and `camelCase` names.
    edges = r"(?<![A-Za-z]){0}(?![a-z])|(?<=[a-z])(?=[A-Z]){0}(?![a-z])" if errors[0].tool == "typos" else r"\b{0}\b"
    pattern = re.compile(edges.format(re.escape(wrong)).encode())
    for row in sorted({error.line - 1 for error in errors if error.line and error.line < len(lines)}):
        line, start = lines[row].rstrip(), sum(map(len, lines[:row]))
        for found in pattern.finditer(line):
            around = (line[: found.start()], line[found.end() :], lines[row + 1])
            yield Misspelling(start + found.start(), wrong, *(part.decode(errors="replace") for part in around))


def _candidate(
    draft: FileDraft, places: list[Misspelling], right: str, errors: tuple[Error, ...], has_caveat: bool
) -> tuple[Patch, list[Splice]]:
    path, wrong = draft.path, places[0].word
    edits = [place.corrected(right) for place in places]
    patch = Patch(f"spelling {path} {wrong} {right}", f"Correct `{wrong}` to `{right}` in {path}", errors)
    is_text = path.endswith(".rst") and all(place.is_in_paragraph for place in places)
    is_text = is_text or same_program(path, draft.content, apply(draft.content, edits))
    if not is_text or (path.endswith(_PROSE_FILES) and is_test(path)):
        return replace(patch, risk=f"`{wrong}` is in code or data, and something may rely on that spelling"), edits
    if has_caveat or not all(place.is_prose for place in places):
        return replace(patch, risk=f"`{wrong}` may be meant as it is written"), edits
    return replace(patch, claim=EvidenceKind.SAME_PROGRAM), edits
