"""A review comment and its classification."""

from dataclasses import dataclass
from enum import StrEnum

CommentId = int | str
UNKNOWN_SECTION = "unknown"


class CommentRoute(StrEnum):
    AUTO_FIX = "auto_fix"
    PROPOSE_FIX = "propose_fix"
    NEEDS_HUMAN = "needs_human"
    SKIPPED = "skipped"


class Category(StrEnum):
    RULE_VIOLATION = "rule-violation"
    MISSING_SCENARIO = "missing-scenario"
    STRUCTURAL = "structural"
    TIER_MISMATCH = "tier-mismatch"
    METADATA_ERROR = "metadata-error"
    CHECKBOX_FIX = "checkbox-fix"
    TEXT_REMOVAL = "text-removal"
    SUGGESTION = "suggestion"
    TEXT_REPLACEMENT = "text-replacement"
    RESEARCHABLE = "researchable"
    DOMAIN_VALUE = "domain-value"
    MISSING_DETAIL = "missing-detail"
    SCOPE_DECISION = "scope-decision"
    REQUIREMENT_DISPUTE = "requirement-dispute"
    APPROVAL_NEEDED = "approval-needed"
    AMBIGUOUS = "ambiguous"

    @property
    def route(self) -> CommentRoute:
        if self in DECISIONS or self is Category.AMBIGUOUS:
            return CommentRoute.NEEDS_HUMAN
        return CommentRoute.PROPOSE_FIX if self in _RESEARCHED else CommentRoute.AUTO_FIX


# Only a person may settle these.
DECISIONS = frozenset({Category.SCOPE_DECISION, Category.REQUIREMENT_DISPUTE, Category.APPROVAL_NEEDED})
_RESEARCHED = frozenset({Category.RESEARCHABLE, Category.DOMAIN_VALUE, Category.MISSING_DETAIL})


class CommentSeverity(StrEnum):
    """Most urgent first."""

    CRITICAL = "CRITICAL"
    MAJOR = "MAJOR"
    MINOR = "MINOR"


@dataclass(frozen=True)
class PlanComment:
    """Lines count from 1; `line` is the last of a range. A comment on the pull request as a whole has no path."""

    id: CommentId
    body: str
    author: str = ""
    path: str | None = None
    line: int | None = None
    start_line: int | None = None
    section: str | None = None
    in_reply_to: CommentId | None = None
    resolved: bool = False
    outdated: bool = False


@dataclass(frozen=True)
class Citation:
    """The rule in the repository's AGENTS.md that a comment rests on."""

    line: int
    heading: str
    text: str


@dataclass(frozen=True)
class Classification:
    comment: PlanComment
    route: CommentRoute
    reason: str
    category: Category | None = None
    rule: str | None = None
    severity: CommentSeverity | None = None
    fix_skill: str | None = None
    fix_action: str | None = None
    guidance: str | None = None
    section: str = UNKNOWN_SECTION
    # The request in the reviewer's words, without boilerplate, and the text of the lines it points at.
    request: str = ""
    target_text: str = ""
    requirement_id: str | None = None
    also_lines: tuple[int, ...] = ()
    citation: Citation | None = None
    # For "ditto": the comment whose request this one repeats, with chains already followed.
    repeats: PlanComment | None = None
    replies: tuple[PlanComment, ...] = ()
    # Other categories that the comment might well belong to.
    alternatives: tuple[Category, ...] = ()
    # Why its edit should be offered and not written, as far as the classifier can tell.
    doubt: str = ""
    # How likely it is that the comment asks for something now, and does not just mention it.
    belief: float = 1
