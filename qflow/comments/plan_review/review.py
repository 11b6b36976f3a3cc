"""Runs the rules on plans."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import PurePosixPath

from qflow.comments.classification import UNKNOWN_SECTION, CommentSeverity
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.guidelines import Guideline, house_rules, template_guidance
from qflow.comments.plan_review.rules.base import PlanFix, PlanProblem, PlanRule, Reach
from qflow.comments.plan_review.rules.registry import RULES
from qflow.comments.plan_review.templates import Templates
from qflow.comments.plan_review.word_lists import word_lists
from qflow.comments.repository import PlanRepository
from qflow.rulebook import RuleLevels
from qflow.text.sentences import sentences


@dataclass(frozen=True, eq=False)
class PlanFinding:
    rule: PlanRule
    severity: CommentSeverity
    plan: PlanFile
    # In the order of the text. They share their message, and the first is where it is reported.
    problems: Sequence[PlanProblem]
    guideline: Guideline | None
    # On a pull request, the id by which its edit is approved.
    proposal_id: str | None = None

    @property
    def message(self) -> str:
        return self.problems[0].message

    @property
    def sentence(self) -> str:
        return self.message[:1].upper() + self.message[1:]

    @property
    def help(self) -> str:
        return self.problems[0].help

    @cached_property
    def fix(self) -> PlanFix | None:
        """Those of its problems, as one. Of two that collide, the second is left out."""
        fixes = [problem.fix for problem in self.problems if problem.fix]
        splices = sorted({splice for fix in fixes for splice in fix.splices})
        apart = [
            each
            for before, each in zip([None, *splices], splices, strict=False)
            if not (before and before.overlaps(each))
        ]
        return PlanFix(fixes[0].summary, apart, all(fix.keeps_meaning for fix in fixes)) if fixes else None

    @cached_property
    def diff(self) -> tuple[str, ...]:
        """Of its fix. A line at a time, since they may lie far apart."""
        by_line = groupby(self.fix.splices if self.fix else (), lambda splice: self.plan.number_at(splice.start))
        return tuple(line for _, splices in by_line for line in self.plan.preview([*splices]))

    @cached_property
    def lines(self) -> list[int]:
        return list(dict.fromkeys(self.plan.number_at(problem.span.start) for problem in self.problems))

    @property
    def line(self) -> int:
        return self.lines[0]


class PlanReviewer:
    def __init__(self, repository: PlanRepository) -> None:
        config = repository.config.plan_rules
        RULES.check_names(config.severity)
        self.words = word_lists(config.words)
        self.templates = Templates(repository, self.words)
        self._repository = repository
        self._levels = RuleLevels(config.severity)

    def is_reviewed(self, path: str) -> bool:
        """Whether a file among the plans is one itself."""
        is_page = PurePosixPath(path).name.lower() in ("readme.md", "agents.md", "index.md")
        return not (is_page or self.templates.has(path))

    def document(self, plan: PlanFile) -> PlanDocument:
        document = PlanDocument(plan, self.words, self._repository, guidelines=self._house_rules)
        if not (plan.is_yaml or plan.path.endswith("-std.md")) and (template := self.templates.of(document)):
            prompts = (entry.span for entry in template.entries if entry.value.startswith("["))
            document.template = template
            document.guidelines = [
                *self._house_rules,
                *template_guidance(template.file, [*template.comments, *prompts]),
            ]
        return document

    def review(self, plan: PlanFile) -> list[PlanFinding]:
        return self.findings(self.document(plan))

    def findings(self, document: PlanDocument, rules: Collection[PlanRule] = RULES.values()) -> list[PlanFinding]:
        found = (each for rule in rules if not self._levels.is_off(rule.code) for each in self._run(rule, document))
        return sorted(found, key=lambda finding: (finding.line, finding.rule.code))

    def _run(self, rule: PlanRule, plan: PlanDocument) -> Iterable[PlanFinding]:
        stated = plan.guidelines_on(rule.code)
        groups: dict[tuple[CommentSeverity, str, object], list[PlanProblem]] = {}
        for problem in sorted(rule.check(plan) if _applies(rule, plan, stated) else (), key=lambda each: each.span):
            groups.setdefault((problem.severity or rule.severity, problem.message, problem.part), []).append(problem)
        for (severity, *_), problems in groups.items():
            cited = _cited(stated, problems[0], plan.file)
            yield PlanFinding(rule, self._levels.severity(rule.code, severity), plan.file, problems, cited)

    @cached_property
    def _house_rules(self) -> list[Guideline]:
        file = self._repository.read("AGENTS.md")
        return list(house_rules(file)) if file else []


def _applies(rule: PlanRule, plan: PlanDocument, stated: list[Guideline]) -> bool:
    if stated and plan.find("permissions", sentences(stated[0].text)[0]):
        return False
    if rule.reach is Reach.TEMPLATE:
        return plan.template is not None
    return rule.reach is Reach.EVERY_PLAN or bool(stated) or (rule.reach is Reach.STANDARD and plan.is_standard)


def _cited(stated: list[Guideline], problem: PlanProblem, plan: PlanFile) -> Guideline | None:
    """What is said of another section is not cited."""
    sections = (plan.outline.section_at(plan.number_at(problem.span.start)), UNKNOWN_SECTION)
    on_subject = [each for each in stated if problem.subject.lower() in each.text.lower()]
    return next((each for section in sections for each in on_subject if each.section == section), None)


def introduced(findings: Sequence[PlanFinding], earlier: Sequence[PlanFinding]) -> list[PlanFinding]:
    """Without what an earlier version of the plan had too, wherever its lines have moved."""

    def key(finding: PlanFinding, problem: PlanProblem) -> tuple[str, str, str]:
        return finding.rule.code, problem.message, finding.plan.line(finding.plan.number_at(problem.span.start)).strip()

    known = Counter(key(finding, problem) for finding in earlier for problem in finding.problems)

    def is_new(finding: PlanFinding, problem: PlanProblem) -> bool:
        known[key(finding, problem)] -= 1
        return known[key(finding, problem)] < 0

    new = ((finding, [each for each in finding.problems if is_new(finding, each)]) for finding in findings)
    return [replace(finding, problems=problems) for finding, problems in new if problems]
