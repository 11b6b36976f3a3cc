"""The kinds of comment that kinds.yaml lists, each with the fix that goes with it."""

from dataclasses import dataclass
from pathlib import Path

from qflow.comments.classification import Category, CommentRoute, CommentSeverity
from qflow.comments.grammar.english import yaml_data


@dataclass(frozen=True)
class CommentKind:
    category: Category | None
    meaning: str
    guidance: str | None = None
    severity: CommentSeverity | None = None
    fix_skill: str | None = None
    fix_action: str | None = None
    rule: str | None = None
    topic: str | None = None

    @property
    def route(self) -> CommentRoute:
        return self.category.route if self.category else CommentRoute.SKIPPED


def _kind(category: str | None = None, severity: str | None = None, **texts: str) -> CommentKind:
    return CommentKind(
        Category(category) if category else None, severity=CommentSeverity(severity) if severity else None, **texts
    )


_LISTED = yaml_data(Path(__file__).with_suffix(".yaml"))
KINDS: dict[str, CommentKind] = {name: _kind(**fields) for name, fields in _LISTED.items()}
# What the learned model tells apart. A suggestion is known by its block, not by its words.
LEARNED = tuple(name for name in KINDS if name != "suggestion")
# The name of each category's kind. A rule violation has one kind for each rule.
NAMES = {kind.category: name for name, kind in KINDS.items() if not kind.rule}
