"""The auto-fix-ci section of the config file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from qflow.ci.failure import ErrorType
from qflow.ci.repair.config import RepairConfig

_ATTEMPTS = {"total": 3, "lint": 2, "type": 1, "build": 1}


@dataclass(frozen=True)
class Config:
    total_attempts: int
    attempts: Mapping[ErrorType, int]
    rerun_flakes: bool
    rollback: bool
    workflows: tuple[str, ...]
    bots: tuple[str, ...]
    repair: RepairConfig

    @classmethod
    def read(cls, section: Mapping[str, Any]) -> Self:
        attempts = _ATTEMPTS | section.get("attempts", {})
        return cls(
            total_attempts=attempts["total"],
            attempts={kind: attempts.get(kind.word, attempts["total"]) for kind in ErrorType},
            rerun_flakes=section.get("rerun-flakes", True),
            rollback=section.get("rollback", True),
            workflows=tuple(section.get("workflows", ())),
            bots=tuple(bot.removesuffix("[bot]") + "[bot]" for bot in section.get("bots", ())),
            repair=RepairConfig.read(section),
        )
