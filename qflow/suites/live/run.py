"""What all the cases of one live run share."""

import time
from dataclasses import dataclass, field

from qflow.settings import Settings
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.policy import Policy
from qflow.suites.live.recorder import LiveRecorder


@dataclass
class LiveRun:
    settings: Settings
    config: LiveConfig
    policy: Policy
    language: str
    recorder: LiveRecorder = field(default_factory=LiveRecorder)
    # Pages whose console and network have been reported on.
    baselined: set[str] = field(default_factory=set)
    # Why a sign-in failed, by origin and user name: a second failure might lock the user out.
    refusals: dict[tuple[str, str], str] = field(default_factory=dict)
    deadline: float = 0
    _screenshots: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.deadline = time.monotonic() + self.config.total_seconds

    def save_screenshot(self, name: str, content: bytes) -> str:
        if not content:
            return ""
        self._screenshots.append(name)
        number = self._screenshots.count(name)
        return self.settings.save(f"screenshots/{name}{f'.{number}' if number > 1 else ''}.png", content)
