"""The keys of the auto-fix-ci section that steer repairs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from qflow.secrets import is_runners


@dataclass(frozen=True)
class RepairConfig:
    # Shell commands by kind: install, lint, type-check, build, test and fix.
    commands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    install_env: tuple[str, ...] = ()
    # From the name that code imports to the package that provides it.
    packages: Mapping[str, str] = field(default_factory=dict)
    seconds: float = 20 * 60

    @classmethod
    def read(cls, section: Mapping[str, Any]) -> Self:
        commands = section.get("commands", {})
        return cls(
            commands={kind: (run,) if isinstance(run, str) else tuple(run) for kind, run in commands.items()},
            install_env=tuple(name for name in section.get("install-env", ()) if not is_runners(name)),
            packages=dict(section.get("packages", {})),
            seconds=section["time-budget-minutes"] * 60 if "time-budget-minutes" in section else cls.seconds,
        )
