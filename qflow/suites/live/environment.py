"""The values of `{{VAR}}` and `@td()` in a live run."""

import os
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from string import punctuation
from urllib.parse import quote, quote_plus

from qflow import secrets
from qflow.errors import QflowError
from qflow.settings import Settings
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.labels import normal, tidy
from qflow.suites.references import References
from qflow.suites.references.aliases import Aliases, Unresolved
from qflow.suites.references.reading import read_text
from qflow.suites.references.variables import parse_layer
from qflow.suites.script.prose import FIXTURE_REFERENCE
from qflow.workspace.files import find

_IDENTIFIER_NAME = re.compile(r"(?:ID|SKU|SLUG|NAME|PATH)$")
# A long word with a digit, or an address with a password in it.
_SECRET_VALUE = re.compile(r"(?=\D*\d)[\w+/=.-]{24,}|[\w+]+://[^/@:]*:[^/@]+@.*")
_SHORTEST_SPELLING = 8
REFERENCE = re.compile(
    rf"\$?\{{\{{\s*(?P<name>[A-Za-z_]\w*)\s*\}}\}}|\$\{{(?P<shell>[A-Z_]\w*)\}}|{FIXTURE_REFERENCE.pattern}"
)
_DEEPEST = 5
_LONGEST = 1_000_000


class Unchecked(Exception):
    """A step or an assertion cannot be checked. It is reported as unchecked, never as a finding."""


@dataclass(frozen=True)
class Values:
    process: Mapping[str, str]
    layers: Mapping[str, str]
    aliases: Aliases | None
    # One case's Test_Data, and what its steps captured.
    bindings: Mapping[str, str]
    captured: Mapping[str, str]
    hides_secrets: bool = False

    @classmethod
    def read(cls, settings: Settings, config: LiveConfig, references: References) -> "Values":
        layers = {"TIMESTAMP": str(int(time.time())), "timestamp": str(int(time.time()))}
        for name in config.env_files:
            if not (path := find(settings.root, name)):
                raise QflowError(f"live.env-files names {name}, which is not a file", "correct the path, or remove it")
            layers |= parse_layer(read_text(settings.root, path))
        process = {name: value for name, value in os.environ.items() if value}
        return cls(process, layers, references.aliases, {}, {})

    def within(self, bindings: Mapping[str, str], captured: Mapping[str, str] | None = None) -> "Values":
        return replace(self, bindings=bindings, captured={} if captured is None else captured)

    def expand(self, text: str, escape: Callable[[str], str] = str, depth: int = 0) -> str:
        """Raises Unchecked if a reference has no value."""

        def value_of(found: re.Match[str]) -> str:
            name = found["name"] or found["shell"]
            value = self._variable(name, depth) if name else self._fixture(found[3], depth)
            if self._is_secret(name or found[3], value):
                protect(value)
                value = secrets.MASK if self.hides_secrets else value
            # A base address is written with or without its last slash.
            return escape(value.rstrip("/") if text.startswith("/", found.end()) else value)

        if depth > _DEEPEST or len(expanded := REFERENCE.sub(value_of, text)) > _LONGEST:
            raise Unchecked("its variables are defined in terms of themselves")
        return expanded

    def get(self, text: str) -> str:
        """Like `expand`, but empty if a reference has no value."""
        try:
            return self.expand(text)
        except Unchecked:
            return ""

    def holds_secret(self, text: str) -> bool:
        """By the names that it refers to: a weak password may well be a word of the address."""
        return self.get(text) != replace(self, hides_secrets=True).get(text)

    def _is_secret(self, name: str, value: str) -> bool:
        may_be_key = name in self.process and not _IDENTIFIER_NAME.search(name)
        is_access = name.upper() == "PASS" or any(word in name.upper() for word in ("WEBHOOK", "CREDENTIAL"))
        return secrets.is_secret_name(name) or is_access or bool(may_be_key and _SECRET_VALUE.fullmatch(value))

    def _variable(self, name: str, depth: int) -> str:
        if secrets.is_reserved(name):
            raise Unchecked(f"{{{{{name}}}}} belongs to the runner, and is never expanded")
        for plain in (self.captured, self.process, self.layers):
            if plain.get(name):
                return plain[name]
        if name in self.bindings and self.bindings[name] != f"{{{{{name}}}}}":
            return self.expand(self.bindings[name], depth=depth + 1)
        raise Unchecked(f"{{{{{name}}}}} is not set")

    def _fixture(self, reference: str, depth: int) -> str:
        if not self.aliases:
            raise Unchecked(f"there is no alias file for @td({reference})")
        try:
            return self.expand(self.aliases.resolve(reference), depth=depth + 1)
        except Unresolved as error:
            raise Unchecked(f"@td({reference}) has no value: {error.reason}") from error


def protect(secret: str) -> None:
    """Masks a secret, also as a form or a browser encodes it and as a report quotes a label."""
    secrets.register(secret)
    for spelling in (quote_plus(secret), quote(secret, safe=punctuation), tidy(secret), normal(secret)):
        if len(spelling) >= _SHORTEST_SPELLING:
            secrets.register(spelling)


def names_in(text: str) -> list[str]:
    return [name for found in REFERENCE.finditer(text) if (name := found["name"] or found["shell"])]
