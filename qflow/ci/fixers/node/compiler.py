"""Picks from the language service's fixes: imports, typos, coercions and annotations."""

import re
from functools import partial
from typing import Any

from qflow.ci.commands.plan import listed
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error
from qflow.ci.fixers import spelling
from qflow.ci.fixers.edits import FileDraft
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.moves import supplying
from qflow.ci.fixers.node import service
from qflow.ci.fixers.node.syntax import SUFFIXES
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_test
from qflow.text.splices import Splice

UNDEFINED = re.compile(r"(?:ReferenceError: |^'|^The |^)([\w$]+)(?:'? is not defined| variable is undeclared)")
SUGGESTED = re.compile(r"Did you mean(?: to write)? '([\w$]+)'\?")
# These silence the compiler instead of telling it something true.
VAGUE = re.compile(r"\b(?:any|as|unknown|never)\b")
# The service's fixes that only state a type, and those that change what runs.
OF_TYPES = listed("typeKeyword fixOverrideModifier inferFromUsage fixMissingTypeAnnotationOnExports")
OF_CODE = listed("coercion addMissingAwait forgottenThisPropertyAccess")
# Those that guess at what was meant. The ones that only silence the compiler, or write a stub, are left out.
GUESSES = listed(
    "fixMissingProperties fixMissingAttributes addMissingConst fixConvertConstToLet addMissingNewOperator "
    "addMissingAsync fixAwaitInSyncFunction fixReturnTypeInAsyncFunction returnValueCorrect fixNaNEquality "
    "addVoidToPromise addOptionalPropertyUndefined wrapJsxInFragment fixUnreachableCode fixUnusedLabel"
)
# Node also exports `format`, `log`, `type` and `version`, but code that lacks such a word rarely means Node's.
PLAIN_BUILT_INS = listed(
    "assert basename child_process crypto dirname exec extname fs homedir hostname http https inspect join mkdir "
    "mkdtemp os path pipeline promisify readdir readline relative resolve spawn stat tmpdir unlink url util zlib"
)

Candidate = tuple[Patch, list[Splice]]


def fix(failing: FailingCheck) -> None:
    asked = failing.by_file(*SUFFIXES, only=_question)
    questions = {path: list(map(_question, errors)) for path, errors in asked.items()}
    for path, report in (
        failing.tree.remember(repr(questions), partial(service.ask, failing, questions)) if questions else {}
    ).items():
        draft = FileDraft(failing, path)
        pairs = zip(asked[path], report["answers"], strict=True)
        found = [(answer, _candidates(failing, path, error, answer)) for error, answers in pairs for answer in answers]
        imported = _import_all(draft, found, report)
        for answer, candidates in found:
            # While a name is unknown, the file's other errors may only follow from that.
            may_follow = report["unknown"] and not any(patch.uncovers or patch.renames_to for patch, _ in candidates)
            if answer["name"] not in imported and not may_follow:
                draft.choose(candidates)


def _question(error: Error) -> dict[str, Any]:
    if error.code and error.code.startswith("TS") and error.code[2:].isdecimal():
        return {"line": error.line, "code": int(error.code[2:])}
    return {"name": found[1]} if (found := UNDEFINED.search(error.message)) else {}


def _import_all(draft: FileDraft, found: list[tuple[Any, list[Candidate]]], report: Any) -> set[str]:
    """When we agree with each of its choices, the service writes all the imports at once, merged as a person would."""
    importable = [(answer, candidates) for answer, candidates in found if answer["preferred"]]
    names = {answer["name"] for answer, _ in importable}
    agreed = all([edits for _, edits in each] == [_edits(answer["preferred"])] for answer, each in importable)
    agreed = agreed and all(each[0][0].claim is EvidenceKind.ONE_CURE for _, each in importable)
    if len(names) < 2 or not agreed or not {answer["name"] for answer, _ in found} >= set(report["unknown"]):
        return set()
    what = ", ".join(f"`{name}`" for name in sorted(names))
    errors = tuple(error for _, candidates in importable for error in candidates[0][0].errors)
    patch = Patch.loading(errors, f"import {draft.path} {what}", f"Import {what} in {draft.path}")
    return names if draft.offer(patch, _edits(report["allImports"])) else set()


def _candidates(failing: FailingCheck, path: str, error: Error, answer: Any) -> list[Candidate]:
    name, typos = answer["name"], _typos(path, error, answer)
    imports = []
    for fix in answer["fixes"]:
        if fix["kind"] == "import" and _plausible(failing, path, name, fix):
            description = f"Import `{name}` from `{fix['specifier']}` in {path}"
            patch = Patch.loading((error,), f"import {path} {name} {fix['specifier']}", description)
            imports.append((supplying(failing, patch, path, fix["origin"]), _edits(fix["edits"])))
    if imports:
        # A type `User` that is missing is no slip for the variable `user`.
        return imports + [typo for typo in typos if not typo[0].risk and spelling.distance(name, typo[1][0].text)]
    return typos or _rewrites(failing, path, error, answer)[:1]


def _plausible(failing: FailingCheck, path: str, name: str, fix: Any) -> bool:
    if not fix["builtIn"]:
        return is_test(path) or not is_test(fix["origin"])
    if fix["origin"] == "test":
        return is_test(path) and any(call.tool == "node-test" for call in failing.plan.calls)
    return not name.islower() or name in PLAIN_BUILT_INS


def _typos(path: str, error: Error, answer: Any) -> list[Candidate]:
    offered = [fix["edits"][0][2] for fix in answer["fixes"] if fix["kind"] == "spelling"]
    suggested = SUGGESTED.findall(f"{error.message}\n{error.detail}") or offered
    wrong, (start, end) = answer["name"], answer["span"]
    if not suggested or not f"_{wrong}{suggested[0]}".replace("$", "_").isidentifier():
        return []
    return [
        (spelling.typo_patch(path, wrong, right, [error]), [Splice(start, end, right)])
        for right in spelling.rivals(wrong, suggested[0], answer["neighbours"])
    ]


def _rewrites(failing: FailingCheck, path: str, error: Error, answer: Any) -> list[Candidate]:
    found = []
    for fix in answer["fixes"]:
        kind, edits = fix["kind"], _edits(fix["edits"])
        if kind in OF_CODE or (kind in (*OF_TYPES, *GUESSES) and not any(VAGUE.search(edit.text) for edit in edits)):
            description = f"{fix['description'].rstrip('.')} in {path}"
            claim = EvidenceKind.ONE_CURE if kind in OF_TYPES else None
            risk = "TypeScript proposes it, but cannot know what was meant" if kind in GUESSES else ""
            subject = f"{kind} {path} {answer['name']}"
            found.append((Patch(subject, description, (error,), claim=claim, risk=risk), edits))
    return found


def _edits(edits: list[Any]) -> list[Splice]:
    return [Splice(*edit) for edit in edits]
