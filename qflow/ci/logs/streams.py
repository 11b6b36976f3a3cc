"""Separates the interleaved, prefixed output of task runners into one stream per task."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from qflow.ci.logs.clean import without_commands

_MAX_NESTING = 3


@dataclass(frozen=True)
class _Prefix:
    """`line` captures a task's label. Where other text can look the same, `proof` must capture that label too."""

    line: re.Pattern[str]
    proof: re.Pattern[str] | None = None


def _prefix(line: str, proof: str | None = None) -> _Prefix:
    return _Prefix(re.compile(rf"^{line}(?: |$)", re.M), re.compile(proof, re.M) if proof else None)


_PREFIXES = {
    "docker build": _prefix(r"(#\d+) \d+\.\d+"),
    "docker build's recap": _prefix(r"()\d+\.\d{1,3}", r"^ > \[.*()$"),
    "compose": _prefix(r"([a-zA-Z][\w.-]*) +\|"),
    "turbo": _prefix(r"((?:[@\w][\w./-]*|//):[a-z][\w:-]*):"),
    "pnpm": _prefix(r"([\w@.][\w@./-]* [\w:-]+):", r"^(\S+ [\w:-]+)(?:\$ |: Failed$)"),
    "nx and lerna": _prefix(
        r"([\w@][\w./-]*):", r"^(?:> nx run )?([\w@][\w./-]*)(?:: [>$] |:[a-z][\w:-]*(?: +\[.*)?$)"
    ),
    "concurrently, npm-run-all and Yarn": _prefix(
        r"(?:➤ YN0000: )?\[([\w@][\w:@/. -]*?) *\]:?",
        r"^(?:➤ YN0000: )?\[([\w@][\w:@/. -]*?) *\]:? (?:[>$] |Process (?:started|exited)|.* exited with code)",
    ),
}
_SCRIPT = re.compile(r"(?<=\n\n)(?=> \S)")
# npm, Turborepo and pnpm name a package's directory. The workspace has been taken off it by now.
_RAN_IN = re.compile(
    r'(?:^npm (?:error|ERR!) (?:path|location) |command \(|^> \S+@\S* \S+ |recursive run" failed in )'
    r"(?!/|\w:)([^\s()]+)(?:$|\) .* exited)",
    re.M,
)


@dataclass(frozen=True)
class TaskOutput:
    text: str
    directory: str = ""


def split(text: str, directory: str = "", depth: int = 0) -> Iterator[TaskOutput]:
    """Each task's own lines, then the lines that had no prefix."""
    for runner, prefix in _PREFIXES.items() if depth < _MAX_NESTING else ():
        tasks, text = _separate(text, prefix)
        for label, output in tasks.items():
            yield from split(without_commands(output), label.split()[0] if runner == "pnpm" else directory, depth + 1)
    # Packages that ran one after another have no prefix, but each script announces itself.
    scripts = _SCRIPT.split(text) if len(set(_RAN_IN.findall(text))) > 1 else [text]
    yield from (TaskOutput(script, _directory(script) or directory) for script in scripts)


def _separate(text: str, prefix: _Prefix) -> tuple[dict[str, str], str]:
    labels = set(prefix.line.findall(text))
    if labels and prefix.proof:
        labels &= set(prefix.proof.findall(text))
    if not labels:
        return {}, text
    tasks: dict[str, list[str]] = defaultdict(list)
    rest = []
    for line in text.split("\n"):
        found = prefix.line.match(line)
        if found and found[1] in labels:
            tasks[found[1]].append(line[found.end() :])
        else:
            rest.append(line)
    return {label: "\n".join(lines) for label, lines in tasks.items()}, "\n".join(rest)


def _directory(text: str) -> str:
    found = _RAN_IN.search(text)
    return found[1].replace("\\", "/") if found else ""
