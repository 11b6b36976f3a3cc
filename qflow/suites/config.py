"""The `review-suite` section of the config file, typed."""

import codecs
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from qflow.errors import QflowError
from qflow.rulebook import RuleLevels, names_of


@cache
def default_terms() -> Mapping[str, str]:
    return tomllib.loads(Path(__file__).with_name("terms.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Waiver:
    rule: str
    reason: str
    # Empty for any.
    case: str = ""
    file: str = ""


@dataclass(frozen=True)
class Config:
    manifest: str = ""
    suites: tuple[str, ...] = ()
    encoding: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    terms: Mapping[str, str] = field(default_factory=default_terms)
    levels: RuleLevels = field(default_factory=RuleLevels)
    waivers: tuple[Waiver, ...] = ()
    stale_after_days: int = 180
    audit_batch: int = 3
    # Subsections, each typed by the package that reads it.
    references: Mapping[str, Any] = field(default_factory=dict)
    live: Mapping[str, Any] = field(default_factory=dict)
    triangulate: Mapping[str, Any] = field(default_factory=dict)

    def waiver(self, rule: str, file: str, case: str) -> Waiver | None:
        for waiver in self.waivers:
            if waiver.rule.lower() in names_of(rule) and waiver.case in ("", case) and waiver.file in ("", file):
                return waiver
        return None

    @classmethod
    def of(cls, section: Mapping[str, Any]) -> "Config":
        """Build it from a config section that has passed the schema."""
        return cls(
            manifest=section.get("manifest", ""),
            suites=tuple(section.get("suites", ())),
            encoding=_known_encoding(section.get("encoding", "")),
            columns=section.get("columns", {}),
            terms=section.get("terms", default_terms()),
            levels=RuleLevels(section.get("rules")),
            waivers=tuple(Waiver(**waiver) for waiver in section.get("waivers", ())),
            stale_after_days=section.get("stale-after-days", cls.stale_after_days),
            audit_batch=section.get("audit-batch", cls.audit_batch),
            references=section.get("references", {}),
            live=section.get("live", {}),
            triangulate=section.get("triangulate", {}),
        )


def _known_encoding(name: str) -> str:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise QflowError(f"there is no encoding `{name}`", "set `review-suite.encoding` to one like `cp1251`") from None
