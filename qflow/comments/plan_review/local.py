"""`qflow review-plan PATH...`."""

from collections.abc import Iterator
from pathlib import Path

from qflow.comments.config import Config
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.result import PlanReviewResult
from qflow.comments.plan_review.review import PlanFinding, PlanReviewer
from qflow.comments.repository import PlanRepository, may_be_plan
from qflow.errors import QflowError
from qflow.settings import Settings
from qflow.text.splices import Splice
from qflow.text.words import words
from qflow.workspace.files import inside, write_atomically

_MOST_ROUNDS = 3


def run(settings: Settings) -> PlanReviewResult:
    repository = PlanRepository(settings.root, Config.parse(settings.config))
    reviewer = PlanReviewer(repository)
    paths = dict.fromkeys(path for given in settings.scope or (".",) for path in _plans_at(given, repository, reviewer))
    findings, fixed, templates = list[PlanFinding](), list[PlanFinding](), dict[str, str | None]()
    for plan in filter(None, map(repository.read, paths)):
        document = reviewer.document(plan)
        templates[plan.path] = document.template.file.path if document.template else None
        found = reviewer.findings(document)
        # A template is meant to keep its prompts and guidance.
        if settings.fix and not reviewer.templates.has(plan.path):
            edited, found, made = _fixed(reviewer, plan, found, settings.approve)
            if made:
                write_atomically(inside(repository.root, plan.path), edited.source.encode())
                fixed += made
        findings += found
    notes = [f"{repository.problems[path]}, so it was not reviewed" for path in paths if path not in templates]
    return PlanReviewResult(findings, templates, fixed, settings.fail_on, notes)


def _plans_at(given: str, repository: PlanRepository, reviewer: PlanReviewer) -> Iterator[str]:
    """A file that is named is reviewed whatever it is called."""
    root, given = repository.root, given.replace("\\", "/")
    real = next((each.resolve() for each in (root / given, Path(given)) if each.exists()), None)
    if real is None:
        raise QflowError(f"{given} does not exist", "name a plan, or a folder of plans")
    if not real.is_relative_to(root):
        raise QflowError(f"{given} is outside {root}", "name its repository's top folder with `--root`")
    name = real.relative_to(root).as_posix()
    if real.is_dir():
        inner = [path for path in repository.paths if name == "." or path.startswith(f"{name}/")]
        inner = sorted(filter(reviewer.is_reviewed, inner))
        pages = [path for path in inner if path.lower().endswith(".md")]
        named = {path for path in pages if "testplan" in "".join(words(Path(path).name))}
        plans = [path for path in inner if path in named or repository.is_plan(path)]
        # Whoever names a folder says that it holds plans.
        plans = plans or (pages if name != "." else [])
        if not plans:
            raise QflowError(f"there is no test plan in {real}", "name the files, or set `classify-comments.plans`")
        yield from plans
    elif not may_be_plan(name, repository.config):
        raise QflowError(f"{name} is not a test plan", "name a Markdown plan or a YAML test description")
    elif repository.read(name) is None:
        raise QflowError(repository.problems[name], "save it as UTF-8 text of at most 1 MB")
    else:
        yield name


def _fixed(
    reviewer: PlanReviewer, plan: PlanFile, findings: list[PlanFinding], approved: bool
) -> tuple[PlanFile, list[PlanFinding], list[PlanFinding]]:
    """The plan after its fixes, what remains, and what was fixed. A fix that collides waits for the next round."""
    fixed: list[PlanFinding] = []
    for _ in range(_MOST_ROUNDS):
        taken, splices = [], list[Splice]()
        for finding in findings:
            made = finding.fix.splices if finding.fix and (approved or finding.fix.keeps_meaning) else ()
            if made and not any(one.overlaps(other) for one in made for other in splices):
                taken.append(finding)
                splices += made
        if not taken:
            break
        plan = plan.edited(splices)
        findings = reviewer.review(plan)
        fixed += taken
    return plan, findings, fixed
