"""What a mode hands to the fronts, and its rendering in each format."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol, runtime_checkable

from qflow.report.console import printable
from qflow.secrets import mask_data, may_be_in_json

if TYPE_CHECKING:
    from qflow.report.markdown import Document


@dataclass(frozen=True)
class Annotation:
    level: Literal["error", "warning", "notice"]
    message: str
    title: str = ""
    file: str | None = None
    line: int | None = None


class Result(Protocol):
    @property
    def failed(self) -> bool:
        """Whether the front exits with status 1."""

    def data(self) -> Mapping[str, Any]:
        """The JSON result."""

    def text(self) -> str:
        """Plain text for a terminal, with no colour codes."""

    def document(self) -> "Document": ...

    def annotations(self) -> Sequence[Annotation]:
        """Most important first: GitHub shows only ten of each level."""

    def outputs(self) -> Mapping[str, object]: ...


@runtime_checkable
class HasSarif(Protocol):
    def sarif(self) -> Mapping[str, Any]: ...


def render(result: Result, format: str) -> str:
    if format == "json":
        return to_json(result.data())
    if format == "sarif" and isinstance(result, HasSarif):
        return to_json(result.sarif())
    return printable(result.document().render() if format == "markdown" else result.text()).rstrip("\n")


def to_json(data: Mapping[str, Any]) -> str:
    text = json.dumps(data, check_circular=False)
    # Walking the data is slow, and only needed where there is a secret.
    if may_be_in_json(text):
        text = json.dumps(mask_data(data))
    # The same JSON, but harmless when a workflow prints it.
    return text.replace("##[", "##\\u005b")
