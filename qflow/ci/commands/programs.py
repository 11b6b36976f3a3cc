"""Finds the program behind a command's wrappers, and says what kind it is."""

import posixpath
from fnmatch import fnmatchcase
from pathlib import Path

from qflow.ci.commands import node_tasks
from qflow.ci.commands.plan import RUNNABLE, SETTING_UP, CommandKind, ToolCall, operands, option_values, unquote
from qflow.ci.commands.repo_files import join
from qflow.ci.commands.scope import ELSEWHERE, ShellScope, is_outside
from qflow.ci.commands.tools import (
    FILE_WRITERS,
    LOGGED_AS,
    MANAGERS,
    PUBLISHERS,
    READERS,
    TOOLS,
    WRAPPER_OPTIONS_WITH_VALUE,
    WRAPPERS,
    speaks_of_publishing,
)

NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_LANGUAGES = {"python": "python", **dict.fromkeys(("node", "tsx", "ts-node", "bun", "deno"), "node")}
_INTERPRETER_OPTIONS = "-X -W -r --require --import --loader"
_LOOPBACK = ("localhost:", "localhost/", "127.0.0.1:", "127.0.0.1/")


def program_name(word: str) -> str:
    """`python` for `.venv/bin/python3.12` and `prettier` for `prettier@3`. `./scripts/test` is not `test`."""
    path = unquote(word).partition("==")[0]
    folder, name = posixpath.split(path)
    if folder and not folder.endswith("bin") and "node_modules" not in folder and folder[0] != "@":
        return name if name == "manage.py" else path
    name = name.partition("@")[0]
    if name.rstrip("0123456789.") in ("python", "pip"):
        return name.rstrip("0123456789.")
    return posixpath.splitext(name)[0] if "node_modules" in folder else name


def is_assignment(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def program_position(words: tuple[str, ...]) -> int:
    """Skips variables, wrappers and their options."""
    position, wrapped = 0, False
    while position < len(words):
        word, names = words[position], tuple(map(program_name, words[position : position + 3]))
        if names[:2] in TOOLS:
            break
        if wrapper := next((wrapper for wrapper in WRAPPERS if names[: len(wrapper)] == wrapper), None):
            position, wrapped = position + len(wrapper), True
        elif names[0] in ("python", "node") and (skip := _interpreter_words(words[position:])):
            position += skip
        elif is_assignment(word) or (wrapped and word[0] in "-0123456789"):
            position += 2 if word in WRAPPER_OPTIONS_WITH_VALUE else 1
        else:
            break
    return position


def _interpreter_words(words: tuple[str, ...]) -> int:
    """How many words of `python -m pytest` or `node --flag node_modules/.bin/jest` precede the real program."""
    program = next(iter(operands(list(words[1:]), _INTERPRETER_OPTIONS)), None)
    if program is None:
        return 0
    position = words.index(program, 1)
    return position if words[position - 1] == "-m" or "node_modules/" in program or "manage.py" in program else 0


def identify(words: tuple[str, ...], scope: ShellScope, launcher: tuple[str, ...]) -> ToolCall:
    plain = [program_name(words[0]), *map(unquote, words[1:])]
    length = next((length for length in (3, 2, 1) if tuple(plain[:length]) in TOOLS), 0)
    tool, directory = LOGGED_AS.get(tuple(plain[:length]), plain[0]), scope.directory
    language, kind = TOOLS.get(tuple(plain[:length]), (_LANGUAGES.get(tool, ""), CommandKind.UNKNOWN))
    if (plain[1:] in (["--version"], ["-V"], ["-VV"]) or plain in (["node", "-v"], ["npm", "-v"])) and (
        length or language or tool in (*NODE_MANAGERS, "pip", "uv", "poetry", "git")
    ):
        kind = CommandKind.HARMLESS
    elif tool in NODE_MANAGERS and (installing := _installing(plain)):
        language, kind, length = "node", installing, 1
        directory = join(directory, *option_values(plain, *node_tasks.MOVE))
    elif tool in ("node", "tsx") and "--test" in plain:
        tool, kind = "node-test", CommandKind.TEST
    elif plain[:2] == ["git", "config"] and not {"--global", "--system"} & set(plain):
        kind = CommandKind.HARMLESS
    elif tool == "tsc" and "--noemit" not in map(str.lower, plain):
        kind = CommandKind.BUILD
    elif not length and _may_publish(plain):
        kind = CommandKind.PUBLISH
    elif not length and _is_unknown_use_of_a_manager(plain):
        sets_up = {"install", "config"} & set(plain[1:3]) or is_global(plain)
        kind = CommandKind.MACHINE if sets_up else CommandKind.OUTSIDE
    # There is no telling whether it reads a path or, as pytest does with `--basetemp`, empties it.
    paths = [] if tool in READERS else [".", *plain[1:]]
    if kind is not CommandKind.PUBLISH and not stays_inside(paths, scope, writes=tool in FILE_WRITERS):
        kind = CommandKind.MACHINE if kind in SETTING_UP else CommandKind.OUTSIDE
    elif is_outside(directory) and kind in RUNNABLE:
        kind = CommandKind.UNKNOWN
    return ToolCall(tool, kind, directory, launcher, words[: length or 1], words[length or 1 :], language)


def _may_publish(words: list[str]) -> bool:
    """A script that waits for its own test server sends nothing away."""
    addresses = [word.partition("://")[2] for word in words if "://" in word]
    if words[0] in ("curl", "wget") and addresses and all(address.startswith(_LOOPBACK) for address in addresses):
        return False
    return words[0] in PUBLISHERS or speaks_of_publishing(" ".join(operands(words)))


def _is_unknown_use_of_a_manager(words: list[str]) -> bool:
    # `+nightly` names Rust's toolchain.
    verb = [word for word in operands(words[1:], node_tasks.VALUED) if not word.startswith("+")][:1]
    return words[0] in MANAGERS and (is_global(words) or not set(verb) <= set(MANAGERS[words[0]]))


def stays_inside(words: list[str], scope: ShellScope, writes: bool) -> bool:
    """Whether no word is a path outside the repository. For a program that `writes`, an unknown one may be."""
    for word in words:
        path = word.rpartition("=")[2].replace("${HOME}", "~").replace("$HOME", "~")
        if path.startswith(("$", "`")):
            inside = not writes
        elif path.startswith("~"):
            inside = path.startswith("~/.cache/") or path.partition("/")[0] != "~"
        else:
            place = scope.resolve(path.replace("$", "*"))
            inside = not is_outside(place) or _is_scratch(place) or not (writes or _is_on_this_machine(place))
        if not inside:
            return False
    return True


def _is_scratch(path: str) -> bool:
    """A device, or a temporary file that is named. `/tmp/*` holds other programs' files too."""
    return path.startswith(("/tmp/", "/dev/")) and not path[len("/tmp/") :].startswith("*")


def _is_on_this_machine(path: str) -> bool:
    """Not every word that starts with a slash is a path: `/api` and `/^test:/` are not."""
    top = path.split("/")[1] if path.startswith("/") else ""
    return not top or path == ELSEWHERE or any(fnmatchcase(entry.name, top) for entry in Path("/").iterdir())


def _installing(words: list[str]) -> CommandKind | None:
    verb = next(iter(operands(words[1:], node_tasks.VALUED)), "install" if words[0] == "yarn" else "")
    if TOOLS.get((words[0], verb)) != ("node", CommandKind.INSTALL) or "-v" in words:
        return None
    # Package managers are provided separately, at the version that the project asks for.
    managers = any(program_name(word) in (*NODE_MANAGERS, "corepack") for word in words[2:])
    # Only npm can be given another folder for its global packages.
    return CommandKind.MACHINE if is_global(words) and (managers or words[0] != "npm") else CommandKind.INSTALL


def is_global(words: list[str]) -> bool:
    return any(
        word in ("--global", "--location=global") or ("g" in word and word[1:].isalpha() and word[0] == "-")
        for word in words
    )
