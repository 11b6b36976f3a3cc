"""What a shell script knows at one point, and the words that its variables expand to."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby

from tree_sitter import Node

from qflow.ci.commands.plan import UNKNOWN_WORD, listed, unquote
from qflow.ci.commands.repo_files import join
from qflow.ci.commands.shell import text_of

# Stands for the repository's root in `$PWD`, `$0` and `${{ github.workspace }}`.
ROOT = "/qflow-workspace"
RUNNER_FILES = ("GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STEP_SUMMARY")
ELSEWHERE = "/elsewhere"
_LONGEST_VALUE = 10_000
_FROM_THE_RUNNER = ("GITHUB_", "RUNNER_", "QFLOW_")
_FROM_THE_SHELL = listed("HOME PATH CI USER SHELL TMPDIR VIRTUAL_ENV")
_ALL_ARGUMENTS = listed('"$@" $@ "${@}" ${@} $* "$*"')
_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "process_substitution", "arithmetic_expansion")
_PARAMETER = re.compile(r"\$\{?(?P<name>\w+)(?:\[[0@*]\])?(?P<operator>:?[-=+?]|%/\*|\}$|$)")


@dataclass(frozen=True)
class Deferred:
    """Shell text whose value is known only once it runs."""

    text: str


Value = tuple[str | Deferred, ...]
UNKNOWN_VALUE: Value = (Deferred(UNKNOWN_WORD),)


class _Quoting(Enum):
    AS_WRITTEN = auto()
    QUOTED = auto()
    SPLIT = auto()


@dataclass
class ShellScope:
    directory: str = ""
    variables: dict[str, Value] = field(default_factory=dict)
    # What a branch that may not be taken would set instead.
    alternatives: dict[str, Value] = field(default_factory=dict)
    exported: set[str] = field(default_factory=set)
    # Variables of the workflow, which a command is given in any case.
    inherited: frozenset[str] = frozenset()
    functions: dict[str, Node] = field(default_factory=dict)
    arguments: tuple[str, ...] = ()
    launcher: tuple[str, ...] = ()
    previous_directory: str = ""

    def copy(self) -> "ShellScope":
        return replace(
            self,
            variables={**self.variables},
            alternatives={**self.alternatives},
            exported={*self.exported},
            functions={**self.functions},
        )

    def otherwise(self) -> "ShellScope":
        return replace(self, variables=self.variables | self.alternatives)

    def assign(self, name: str, value: Value) -> None:
        size = sum(len(piece if isinstance(piece, str) else piece.text) + 1 for piece in value)
        self.variables[name] = value if size <= _LONGEST_VALUE else UNKNOWN_VALUE
        self.alternatives.pop(name, None)

    def merge(self, arm: "ShellScope", before: "ShellScope", default_for: str) -> None:
        """Take in what a branch did since `before`. One that gives an empty variable its default is sure to run."""
        for name, value in arm.variables.items():
            if name in before.variables and value == before.variables[name]:
                continue
            if name == default_for and not any(self.variables.get(name, ())):
                self.assign(name, value)
            elif name in self.variables:
                self.alternatives[name] = value
            elif any(value):
                self.variables[name], self.alternatives[name] = value, ()
        self.alternatives |= {name: value for name, value in arm.alternatives.items() if name not in self.alternatives}
        self.exported |= arm.exported
        self.functions |= arm.functions
        self.directory = arm.directory if arm.directory != before.directory else self.directory

    def export(self, name: str, value: Value) -> None:
        self.assign(name, value)
        self.exported.add(name)

    def resolve(self, path: str) -> str:
        """The path from the repository's root. It starts with `/` or `..` if it is not known to be inside."""
        if "$" in path or path.startswith("~"):
            return ELSEWHERE
        return join(posixpath.relpath(path, ROOT)) if f"{path}/".startswith(f"{ROOT}/") else join(self.directory, path)

    def relative(self, word: str) -> str:
        return word.replace(ROOT, posixpath.relpath(ROOT, absolute(self.directory))) if ROOT in word else word

    def assignment(self, name: str) -> str:
        return self.relative(f"{name}=" + "".join(map(_quoted, self.variables[name])))

    def words(self, node: Node, outputs: Mapping[int, Value]) -> list[str]:
        """What one word of a script expands to, in shell quoting. `outputs` holds each substitution's, by its node."""
        if (text := text_of(node)) in _ALL_ARGUMENTS:
            return list(self.arguments)
        if "$" not in text and "`" not in text and "(" not in text:
            return [text]
        parts: list[str | None] = []
        for piece, quoting in self._pieces(node, outputs, _Quoting.SPLIT):
            if quoting is _Quoting.QUOTED:
                parts.append(_quoted(piece))
            elif isinstance(piece, Deferred) or quoting is _Quoting.AS_WRITTEN:
                parts.append(piece if isinstance(piece, str) else piece.text)
            else:
                fields = piece.replace("\n", " ").replace("\t", " ").split(" ")
                parts += [part for each in fields for part in (None, _keeping_globs(each))][1:]
        words = ("".join(filter(None, group)) for _, group in groupby(parts, lambda part: part is None))
        return [word for word in words if word] or (["''"] if '"' in text else [])

    def value(self, node: Node | None, outputs: Mapping[int, Value]) -> Value:
        pieces = self._pieces(node, outputs, _Quoting.QUOTED) if node else ()
        return tuple(unquote(p) if how is _Quoting.AS_WRITTEN and isinstance(p, str) else p for p, how in pieces)

    def _pieces(
        self, node: Node, outputs: Mapping[int, Value], quoting: _Quoting
    ) -> Iterator[tuple[str | Deferred, _Quoting]]:
        if node.type in _EXPANSIONS:
            value = self._parameter(node, outputs) if node.type in _EXPANSIONS[:2] else outputs.get(node.id)
            yield from ((piece, quoting) for piece in (UNKNOWN_VALUE if value is None else value))
        elif node.type in ("string", "concatenation", "command_name", "array"):
            source, edge = node.text or b"", int(node.type in ("string", "array"))
            position = edge
            for child in (child for child in node.named_children if child.type != "string_content"):
                # The grammar counts the space before an expansion in a string as part of it.
                start = child.end_byte - node.start_byte - len((child.text or b"").lstrip())
                yield _literal(source[position:start]), _Quoting.QUOTED
                yield from self._pieces(child, outputs, _Quoting.QUOTED if node.type == "string" else quoting)
                position = child.end_byte - node.start_byte
            yield _literal(source[position : len(source) - edge]), _Quoting.QUOTED
        else:
            yield text_of(node), _Quoting.AS_WRITTEN

    def _parameter(self, node: Node, outputs: Mapping[int, Value]) -> Value:
        text = text_of(node).lstrip()
        found = _PARAMETER.match(text)
        if not found:
            return (" ".join(map(unquote, self.arguments)),) if text in _ALL_ARGUMENTS else UNKNOWN_VALUE
        value, operator = self._lookup(found["name"]), found["operator"].lstrip(":")
        if operator == "%/*":
            path = "".join(piece if isinstance(piece, str) else "$" for piece in value)
            return UNKNOWN_VALUE if "$" in path else (path.rpartition("/")[0],)
        if operator not in ("-", "=", "+") or (operator != "+" and any(value)):
            return value
        other = tuple(piece for child in node.named_children[1:] for piece in self.value(child, outputs))
        return () if operator == "+" and not any(value) else other

    def _lookup(self, name: str) -> Value:
        if name in ("PWD", "GITHUB_WORKSPACE"):
            return (absolute(self.directory if name == "PWD" else ""),)
        if (name := "0" if name == "BASH_SOURCE" else name) in self.variables:
            return self.variables[name]
        if name in listed("1 2 3 4 5 6 7 8 9"):
            given = "".join(self.arguments[int(name) - 1 : int(name)])
            return UNKNOWN_VALUE if "$" in given else (unquote(given),)
        if name in RUNNER_FILES:
            return ("/dev/null",)
        if name in _FROM_THE_SHELL:
            return (Deferred(f"${name}"),)
        return UNKNOWN_VALUE if name.startswith(_FROM_THE_RUNNER) else ()


def absolute(path: str) -> str:
    return posixpath.normpath(posixpath.join(ROOT, path))


def is_outside(path: str) -> bool:
    return path.startswith(("/", "../")) or path == ".."


def _quoted(piece: str | Deferred) -> str:
    return f'"{piece.text}"' if isinstance(piece, Deferred) else piece and shlex.quote(piece)


def _keeping_globs(word: str) -> str:
    plain = word.translate(str.maketrans("*?", "aa"))
    return word if not word or shlex.quote(plain) == plain else shlex.quote(word)


def _literal(source: bytes) -> str:
    text = source.decode(errors="replace").replace("\\\n", "")
    return text.replace('\\"', '"').replace("\\$", "$").replace("\\`", "`").replace("\\\\", "\\")
