"""Runs the rules on plans."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from qflow.comments.classification import UNKNOWN_SECTION, CommentSeverity
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.document import Guideline, PlanDocument
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.rules.base import PlanFix, PlanProblem, PlanRule, Reach
from qflow.comments.plan_review.rules.registry import RULES
from qflow.comments.plan_review.word_lists import word_lists
from qflow.comments.repository import PlanRepository
from qflow.rulebook import RuleLevels
from qflow.text.markdown import text_blocks
from qflow.text.sentences import sentences
from qflow.text.splices import Span
from qflow.text.words import overlap

# The share of headings that a plan has in common with a template that it was made from.
_MADE_FROM = 0.4
_LONGEST_GUIDELINE = 1_000


@dataclass(frozen=True, eq=False)
class PlanFinding:
    rule: PlanRule
    severity: CommentSeverity
    plan: PlanFile
    # The first is where it is reported.
    places: Sequence[Span]
    message: str
    help: str
    fix: PlanFix | None
    guideline: Guideline | None
    # On a pull request, the id by which its edit is approved.
    proposal_id: str | None = None

    @cached_property
    def diff(self) -> tuple[str, ...]:
        """Of its fix. A splice at a time, since they may lie far apart."""
        return tuple(line for splice in (self.fix.splices if self.fix else ()) for line in self.plan.preview([splice]))

    @property
    def sentence(self) -> str:
        return self.message[:1].upper() + self.message[1:]

    @property
    def lines(self) -> list[int]:
        return list(dict.fromkeys(self.plan.number_at(place.start) for place in self.places))

    @property
    def line(self) -> int:
        return self.plan.number_at(self.places[0].start)


class PlanReviewer:
    def __init__(self, repository: PlanRepository) -> None:
        self._repository = repository
        config = repository.config.plan_rules
        self.words = word_lists(config.words)
        RULES.check_names(config.severity)
        self._levels = RuleLevels(config.severity)
        self._rules = [rule for rule in RULES.values() if not self._levels.is_off(rule.code)]
        self._templates: dict[str, PlanDocument | None] = {}

    def is_reviewed(self, path: str) -> bool:
        """Whether a file among the plans is one itself."""
        return PurePosixPath(path).name.lower() not in ("readme.md", "agents.md", "index.md") and not self.is_template(
            path
        )

    def is_template(self, path: str) -> bool:
        """By its name, which a plan for a feature called "template" has too."""
        file = PurePosixPath(path.lower())
        if path == self._repository.config.template or file.parent.name.endswith(("template", "templates")):
            return True
        start = file.stem.removesuffix("template").strip("-_.")
        return file.stem.endswith("template") and all(
            map(self.words["template-names"].is_all_of, filter(None, start.replace("_", "-").split("-")))
        )

    def document(self, plan: PlanFile) -> PlanDocument:
        document = PlanDocument(plan, self.words, self._repository)
        document.template = None if plan.is_yaml or plan.path.endswith("-std.md") else self._template_of(document)
        document.guidelines = [*self._house_rules, *(_guidance(document.template) if document.template else ())]
        return document

    def review(self, plan: PlanFile) -> list[PlanFinding]:
        return self.findings(self.document(plan))

    def findings(self, document: PlanDocument, only: Collection[PlanRule] | None = None) -> list[PlanFinding]:
        findings: list[PlanFinding] = []
        for rule in self._rules:
            if only is None or rule in only:
                stated = document.guidelines_on(rule.code)
                if _applies(rule, document, stated):
                    findings += (
                        self._finding(rule, document.file, problem, stated) for problem in rule.check(document)
                    )
        return sorted(findings, key=lambda finding: (finding.line, finding.rule.code))

    def _finding(self, rule: PlanRule, plan: PlanFile, problem: PlanProblem, stated: list[Guideline]) -> PlanFinding:
        places = sorted(at.span if isinstance(at, Entry) else at for at in (problem.at, *problem.repeats))
        severity = self._levels.severity(rule.code, problem.severity or rule.severity)
        # What is said of another section is not cited.
        sections = (plan.outline.section_at(plan.number_at(places[0].start)), UNKNOWN_SECTION)
        stated = [each for each in stated if problem.subject.lower() in each.text.lower()]
        cited = next((each for section in sections for each in stated if each.section == section), None)
        return PlanFinding(rule, severity, plan, places, problem.message, problem.help, problem.fix, cited)

    @cached_property
    def _house_rules(self) -> list[Guideline]:
        file = self._repository.read("AGENTS.md")
        return [
            Guideline(file.path, block.line, _one_line(block.text), file.outline.section_at(block.line))
            for block in (text_blocks(file.text) if file else ())
            if file and block.kind != "heading"
        ]

    def _template_of(self, plan: PlanDocument) -> PlanDocument | None:
        """The configured one, or else the likest of those in and beside the folders above the plan."""
        configured = self._repository.template if self._repository.config.template else None
        paths = [configured.path] if configured else self._templates_near(plan.file.path)
        for path in paths:
            if path not in self._templates:
                file = self._repository.read(path)
                self._templates[path] = PlanDocument(file, self.words, self._repository) if file else None
        # A child plan leaves much to its parent, so only a template for children fits it.
        templates = [each for path in paths if (each := self._templates[path])]
        templates = [each for each in templates if each.parts("parent") or not plan.parts("parent")]
        best = max(templates, key=lambda each: overlap(_titles(each), _titles(plan)), default=None)
        must_follow = configured or (best and best.is_standard and plan.is_standard)
        return best if best and (must_follow or overlap(_titles(best), _titles(plan)) >= _MADE_FROM) else None

    def _templates_near(self, path: str) -> list[str]:
        found = []
        for folder in PurePosixPath(path).parents:
            entries = [folder / name for name in self._names_in(folder) if "template" in name.lower()]
            found += [*entries, *(entry / name for entry in entries for name in self._names_in(entry))]
        return [
            str(each) for each in found if each.suffix == ".md" and str(each) != path and self.is_template(str(each))
        ]

    def _names_in(self, folder: PurePosixPath) -> list[str]:
        real = self._repository.root / folder
        return sorted(each.name for each in real.iterdir()) if real.is_dir() else []


def introduced(findings: Sequence[PlanFinding], earlier: Sequence[PlanFinding]) -> list[PlanFinding]:
    """Without what an earlier version of the plan had too, wherever its lines have moved."""

    def key(finding: PlanFinding, place: Span) -> tuple[str, str, str]:
        return finding.rule.code, finding.message, finding.plan.line(finding.plan.number_at(place.start)).strip()

    known, new = Counter(key(finding, place) for finding in earlier for place in finding.places), []
    for finding in findings:
        places = []
        for place in finding.places:
            known[key(finding, place)] -= 1
            places += [place] * (known[key(finding, place)] < 0)
        if places:
            # The fix may be for the old places too.
            new.append(finding if len(places) == len(finding.places) else replace(finding, places=places, fix=None))
    return new


def _applies(rule: PlanRule, plan: PlanDocument, stated: list[Guideline]) -> bool:
    if stated and plan.words["permissions"].find(sentences(stated[0].text)[0]):
        return False
    if rule.reach is Reach.TEMPLATE:
        return plan.template is not None
    return rule.reach is Reach.EVERY_PLAN or bool(stated) or (rule.reach is Reach.STANDARD and plan.is_standard)


def _titles(plan: PlanDocument) -> set[str]:
    return {entry.name for entry in plan.entries if entry.kind == "heading" and entry.level > 1}


def _guidance(template: PlanDocument) -> Iterator[Guideline]:
    """What the template's comments and prompts say."""
    file = template.file
    for span in (*template.comments, *(entry.span for entry in template.entries if entry.value.startswith("["))):
        line = file.number_at(span.start)
        for sentence in sentences(file.read(span).removeprefix("<!--").removesuffix("-->")):
            yield Guideline(file.path, line, _one_line(sentence), file.outline.section_at(line))


def _one_line(text: str) -> str:
    return prose(text[:_LONGEST_GUIDELINE]).removeprefix("[ ] ").removeprefix("[x] ")
