"""Finds the evidence that a patch has before any test runs, from what it does to each file."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rapidfuzz.distance import LCSseq

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.evidence.imports import FileImports, ImportChange
from qflow.ci.evidence.kinds import Doubt, EvidenceKind, Remedy
from qflow.ci.evidence.node_imports import NodeImports
from qflow.ci.evidence.operations import changed_operation, may_reorder
from qflow.ci.evidence.python_imports import PythonImports
from qflow.ci.evidence.same_program import keeps_templating, same_program
from qflow.ci.fixers.node import syntax
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_like, is_test
from qflow.ci.repair.result import Revision
from qflow.text import markdown
from qflow.text.diffs import differences

Finding = EvidenceKind | Doubt
# Languages that qflow does not read, but their linters do.
_LINTED = (".css", ".scss", ".less", ".vue", ".svelte", ".astro", ".go", ".rs", ".graphql", ".ipynb", ".md", ".mdx")
_OWN_TEMPLATING = (".vue", ".svelte", ".astro", ".go", ".rs", ".mdx")
# In these, white space at the end of a line is content.
_EXACT = (".patch", ".diff", ".tsv", ".snap", ".golden")
_DATA = "fixtures/ __fixtures__/ snapshots/ __snapshots__/ testdata/ golden/ *.golden.* *.expected.*"
# Any other file among the tests that is not code may be their input or their expected output.
_BESIDE_TESTS = "README* readme* *.sh *.bash"
_LOADING_LINE = re.compile(rb"^[ \t\"]*(?:@?(?:import|use|forward)|from|#include)\b.*|.*\brequire\(.*", re.M)
_PIECE = re.compile(rb"[^\n,;{}\[\]]+")
_LISTED_STRING = re.compile(rb"""(?<=[(\[,])\s*["']([^"'\n]*)["'](?=\s*[,)\]])""")
_WORD = re.compile(r"\w+")
_SPELLING = re.compile(r"""(?<=["'])node:|(?<=\d)_(?=\d)""")
_DIRECTIVE_WORDS = 3
_DECLARING = ("const", "let", "var", "type")
_LAYOUT = b" \t\r'\"();,"


class Assessor:
    def __init__(self, project: RepoFiles, original: Revision, earlier: Callable[[str], Iterable[Revision]]) -> None:
        self._project, self._original, self._earlier = project, original, earlier

    def assess(self, patch: Patch) -> Finding:
        """The patch's weakest evidence, or its gravest doubt. The files must not have the patch yet."""
        extended = (_extends_document(path, self._project.read(path), new) for path, new in patch.files.items())
        if patch.regenerates and isinstance(patch.claim, Doubt) and all(extended):
            patch = replace(patch, claim=EvidenceKind.LINTER)
        if patch.claim and patch.claim is not EvidenceKind.LINTER:
            data = (path for path in patch.files if patch.claim is EvidenceKind.SAME_PROGRAM and is_like(path, _DATA))
            findings: list[Finding] = [patch.claim, *map(_as_data, data)]
        else:
            findings = [self._file(patch, path, self._project.read(path), new) for path, new in patch.files.items()]
        findings += [Doubt(patch.risk, Remedy.APPROVAL)] if patch.risk else []
        return _worst(findings)

    def _file(self, patch: Patch, path: str, old: bytes, new: bytes) -> Finding:
        reader = reader_for(path)
        # In code, such marks are usually its own.
        is_code = reader or path.endswith(_OWN_TEMPLATING)
        may_be_template = not is_code or "{{" in path or (reader and "template" in posixpath.dirname(path))
        if may_be_template and not keeps_templating(old, new):
            return Doubt(f"{path} is also written in a template language, whose lines it changes", Remedy.APPROVAL)
        is_data = is_like(path, _DATA) or (is_test(path) and not is_code and not is_like(path, _BESIDE_TESTS))
        if is_data and not patch.regenerates:
            return _as_data(path)
        if reader and patch.claim and _comment_words(path, old) > _comment_words(path, new) + _DIRECTIVE_WORDS:
            return Doubt(f"it deletes a comment in {path}", Remedy.APPROVAL)
        if same_program(path, old, new):
            return EvidenceKind.SAME_PROGRAM
        if not reader or (reader is PythonImports and not all(map(PythonImports.can_read, (old, new)))):
            return _unread(patch, path, old, new)
        before, after, first = (reader(self._project, path, side) for side in (old, new, self._original(path) or b""))
        findings: list[Finding] = []
        if [(each, each.position) for each in before.names] != [(each, each.position) for each in after.names]:
            earlier = (reader(self._project, path, read(path) or b"") for read in self._earlier(path))
            findings += [EvidenceKind.INERT_IMPORT, *ImportChange(before, after, first, earlier).doubts()]
        if not same_program(path, before.rest(), after.rest()):
            findings.append(_vouched(patch, before.rest(), after.rest()))
            if operation := changed_operation(path, before.rest(), after.rest(), patch.errors):
                findings.append(Doubt(f"it {operation}, which may not do the same for every value"))
        return _worst(findings or [EvidenceKind.INERT_IMPORT])


def apart_from(project: RepoFiles, path: str, new: bytes, spared: set[int], imports: bool) -> bytes | None:
    """The file with the changes that touch none of these lines, from 0, and no import if `imports` is set."""
    old, reader = project.read(path), reader_for(path)
    new_spared: set[int] = set()
    if imports and reader:
        before, after = (reader(project, path, side) for side in (old, new))
        # The other changes may need a new import.
        if not set(after.names) <= set(before.names):
            return None
        spared, new_spared = spared | _import_lines(before), _import_lines(after)
    lines, new_lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    for hunk in reversed(differences(lines, new_lines)):
        if not _touches(hunk.old, spared) and not _touches(hunk.new, new_spared):
            lines[hunk.old] = new_lines[hunk.new]
    return b"".join(lines)


def changes_only_imports(project: RepoFiles, path: str, new: bytes) -> bool:
    """Apart from layout. Not even a comment is lost."""
    if not (reader := reader_for(path)):
        return False
    before, after = (reader(project, path, side).rest() for side in (project.read(path), new))
    texts = (side.decode(errors="replace") for side in (before, after))
    words = [[word for word in _WORD.findall(text) if word != "pass"] for text in texts]
    return words[0] == words[1] and same_program(path, before, after)


def _extends_document(path: str, old: bytes, new: bytes) -> bool:
    """No program reads the lines that a generator adds there, and every line that a person wrote stays."""
    later = iter(new.splitlines())
    is_document = path.endswith((".md", ".rst")) and not is_test(path) and not is_like(path, _DATA)
    return is_document and all(line in later for line in old.splitlines())


def _import_lines(file: FileImports) -> set[int]:
    ends = ([file.content.count(b"\n", 0, offset) for offset in span] for span in file.spans())
    return {line for first, last in ends for line in range(first, last + 1)}


def _touches(hunk: slice, lines: set[int]) -> bool:
    return not lines.isdisjoint(range(hunk.start, hunk.stop))


def reader_for(path: str) -> type[FileImports] | None:
    return PythonImports if path.endswith((".py", ".pyi")) else NodeImports if path.endswith(syntax.SUFFIXES) else None


def _as_data(path: str) -> Doubt:
    return Doubt(f"{path} may be a test's data, in which every byte can matter")


def _unread(patch: Patch, path: str, old: bytes, new: bytes) -> Finding:
    if patch.regenerates and patch.claim:
        return patch.claim
    if path.endswith((".md", ".mdx")) and _sample_words(old) != _sample_words(new):
        return Doubt(f"it rewrites a sample in {path}, which a linter reads without its context", Remedy.APPROVAL)
    if path.endswith((*_LINTED, ".py", ".pyi")):
        before, after = ([line.translate(None, _LAYOUT) for line in _LOADING_LINE.findall(s)] for s in (old, new))
        return _vouched(patch, old, new) if before == after else Doubt(f"it changes what {path} loads")
    trimmed = [[line.rstrip() for line in side.rstrip().splitlines()] for side in (old, new)]
    if trimmed[0] == trimmed[1] and posixpath.splitext(path)[1] not in _EXACT:
        return _vouched(patch, old, new)
    return Doubt(f"nothing shows that {path} still means the same")


def _sample_words(document: bytes) -> list[str]:
    """The names and values in its code, however they are declared and spelt."""
    tokens = markdown.parser().parse(document.decode(errors="replace"))
    code = "\n".join(token.content for token in tokens if token.type in ("fence", "code_block"))
    return [word for word in _WORD.findall(_SPELLING.sub("", code)) if word not in _DECLARING]


def _vouched(patch: Patch, old: bytes, new: bytes) -> Finding:
    if patch.claim is not EvidenceKind.LINTER:
        return Doubt("it changes what the code does")
    before, after = (
        [
            piece
            for found in _PIECE.findall(side)
            if len(piece := found.translate(None, _LAYOUT)) > 1 and piece != b"pass"
        ]
        for side in (old, new)
    )
    is_in_order = _keeps_order(before, after) and _keeps_order(*map(_LISTED_STRING.findall, (old, new)))
    return patch.claim if is_in_order or may_reorder(patch.errors) else Doubt("it changes the order of the code")


def _keeps_order(before: Sequence[bytes], after: Sequence[bytes]) -> bool:
    return LCSseq.similarity(before, after) == (Counter(before) & Counter(after)).total()


def _comment_words(path: str, content: bytes) -> int:
    """A directive such as `noqa: F401` has next to none."""
    if path.endswith(syntax.SUFFIXES):
        comments = [*map(syntax.text, syntax.walk(syntax.parse(path, content), "comment"))]
    else:
        comments = [line.partition("#")[2] for line in content.decode(errors="replace").splitlines()]
    return sum(word.isalpha() and word not in ("noqa", "ignore") for comment in comments for word in comment.split())


def _worst(findings: Sequence[Finding]) -> Finding:
    if doubts := [each for each in findings if isinstance(each, Doubt)]:
        return max(doubts, key=lambda doubt: doubt.remedy.value)
    kinds = [each for each in findings if isinstance(each, EvidenceKind)]
    return max(kinds, key=list(EvidenceKind).index, default=EvidenceKind.SAME_PROGRAM)
