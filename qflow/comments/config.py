"""The `classify-comments` section of the config file, typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from qflow.comments.classification import Category


@dataclass(frozen=True)
class GitHubHost:
    url: str
    api_url: str | None = None
    token_env: str | None = None


@dataclass(frozen=True)
class JiraSite:
    url: str
    api_url: str | None = None
    email: str | None = None
    token_env: str | None = None
    projects: Sequence[str] = ()
    acceptance_field: str = "Acceptance Criteria"


@dataclass(frozen=True)
class Upstream:
    files: Sequence[str]
    repository: str | None = None
    ref: str | None = None


@dataclass(frozen=True)
class ResearchConfig:
    docs: Sequence[str] = ("docs/*.md",)
    github: Sequence[GitHubHost] = ()
    jira: Sequence[JiraSite] = ()
    upstream: Sequence[Upstream] = ()
    quote_private: bool = False
    enhancement_type: str = ""


@dataclass(frozen=True)
class PlanRulesConfig:
    on_pull_requests: bool = True
    severity: Mapping[str, str | bool] = field(default_factory=dict)
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Config:
    plans: Sequence[str] = ()
    template: str | None = None
    bots: Sequence[str] = ()
    phrases: Mapping[Category, Sequence[str]] = field(default_factory=dict)
    research: ResearchConfig = field(default_factory=ResearchConfig)
    plan_rules: PlanRulesConfig = field(default_factory=PlanRulesConfig)

    @classmethod
    def parse(cls, section: Mapping[str, Any]) -> "Config":
        research = _keywords(section.get("research", {}))
        for key, kind in (("github", GitHubHost), ("jira", JiraSite), ("upstream", Upstream)):
            research[key] = [kind(**_keywords(entry)) for entry in research.get(key, ())]
        phrases = {Category(name): listed for name, listed in section.get("phrases", {}).items()}
        plans, bots = section.get("plans", ()), section.get("bots", ())
        plan_rules = PlanRulesConfig(**_keywords(section.get("plan-rules", {})))
        return cls(plans, section.get("template"), bots, phrases, ResearchConfig(**research), plan_rules)


def _keywords(section: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in section.items()}
