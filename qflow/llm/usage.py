"""What one run has asked of a model."""

from dataclasses import dataclass, field
from typing import Any

from qflow.errors import QflowError
from qflow.report.console import count


@dataclass
class ModelUsage:
    requests: int = 0
    tokens: int = 0
    #: Replies by a digest of their question, None where there was none.
    replies: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    #: Why answers are missing, each reason once.
    setbacks: list[str] = field(default_factory=list)
    unavailable: bool = False
    #: False once the server has refused a limit that leaves room for reasoning.
    takes_long_replies: bool = True
    #: A wrong key, name or address. The front reports it once the rest of the work is done.
    error: QflowError | None = None

    def describe(self, model: str) -> str:
        spent = f"Model {model}: {count(self.requests, 'request')}, {count(self.tokens, 'token')}."
        if not self.setbacks:
            return spent
        return f"{spent} Some results are as they would be with no model, because {' and '.join(self.setbacks)}."
