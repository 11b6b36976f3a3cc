"""What is known about programs, from `tools.toml`."""

import re
import tomllib
from importlib.resources import files

from qflow.ci.commands.plan import CommandKind

_KNOWN = tomllib.loads(files(__package__).joinpath("tools.toml").read_text(encoding="utf-8"))


def _entries(listing: str) -> tuple[str, ...]:
    return tuple(map(str.strip, listing.split(",")))


READERS, FILE_WRITERS = _entries(_KNOWN["readers"]), _entries(_KNOWN["file-writers"])
PUBLISHERS, _PUBLISHING_WORDS = _entries(_KNOWN["publishers"]), _entries(_KNOWN["publishing-words"])
WRAPPERS = tuple(tuple(entry.split()) for entry in _entries(_KNOWN["wrappers"]))
WRAPPER_OPTIONS_WITH_VALUE = _entries(_KNOWN["wrapper-options-with-value"])
LOGGED_AS: dict[tuple[str, ...], str] = {tuple(entry.split()): name for entry, name in _KNOWN["logged-as"].items()}
GENERATORS: dict[str, str] = _KNOWN["generators"]
#: The program and any subcommand, to its language and kind.
TOOLS: dict[tuple[str, ...], tuple[str, CommandKind]] = {
    tuple(entry.split()): (language.removeprefix("any"), CommandKind(kind))
    for language, kinds in _KNOWN["tools"].items()
    for kind, listing in kinds.items()
    for entry in _entries(listing)
}
TOOLS |= {(name,): ("", CommandKind.HARMLESS) for name in (*READERS, *FILE_WRITERS)}
#: The subcommands that may be run, beside those in TOOLS.
MANAGERS = {
    name: (*_entries(own), *shared)
    for table, shared in (("package-managers", _entries(_KNOWN["local-subcommands"])), ("other-managers", ()))
    for names, own in _KNOWN[table].items()
    for name in _entries(names)
}
NODE_PROGRAMS = {words[0] for words, (language, _) in TOOLS.items() if language == "node"}.difference(MANAGERS)
NODE_PROGRAMS |= set(_entries(_KNOWN["node-programs"]))


def words_of(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+(?:2e)?|[A-Z]+", name)}


def speaks_of_publishing(text: str) -> bool:
    """A name is reason enough to leave a command alone, though never to run one."""
    # `Release` by itself is the name of a build's configuration.
    return not words_of(f" {text} ".replace(" Release ", " ")).isdisjoint(_PUBLISHING_WORDS)
