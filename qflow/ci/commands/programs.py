"""Finds the program behind a command's wrappers, and says what kind it is."""

import posixpath
from itertools import takewhile

from qflow.ci.commands import node_tasks
from qflow.ci.commands.plan import UNKNOWN_WORD, CommandKind, ToolCall, operands, option_values, unquote
from qflow.ci.commands.repo_files import join
from qflow.ci.commands.scope import ShellScope, is_outside
from qflow.ci.commands.tools import (
    FILE_WRITERS,
    LOGGED_AS,
    PUBLISHERS,
    TOOLS,
    WRAPPER_OPTIONS_WITH_VALUE,
    WRAPPERS,
    speaks_of_publishing,
)

NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_LANGUAGES = {"python": "python", **dict.fromkeys(("node", "tsx", "ts-node", "bun", "deno"), "node")}
_INTERPRETER_OPTIONS = "-X -W -r --require --import --loader"
_LOOPBACK = ("localhost:", "localhost/", "127.0.0.1:", "127.0.0.1/")
_PACKAGE_WRITERS = ("prisma", "patch-package")
_SCRATCH = ("/tmp/", "/dev/")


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
    elif tool in FILE_WRITERS or (tool == "find" and "-delete" in plain):
        kind = kind_of_writing(_written(plain), scope)
    elif not length and _may_publish(plain):
        kind = CommandKind.PUBLISH
    # There is no telling whether it reads the folder or, as pytest does with `--basetemp`, empties it.
    if kind not in (CommandKind.HARMLESS, CommandKind.PUBLISH) and any(map(_is_in_home, plain[1:])):
        kind = CommandKind.MACHINE
    if is_outside(directory) and kind not in (CommandKind.HARMLESS, CommandKind.MACHINE, CommandKind.PUBLISH):
        kind = CommandKind.UNKNOWN
    return ToolCall(tool, kind, directory, launcher, words[: length or 1], words[length or 1 :], language)


def _may_publish(words: list[str]) -> bool:
    """A script that waits for its own test server sends nothing away."""
    addresses = [word.partition("://")[2] for word in words if "://" in word]
    if words[0] in ("curl", "wget") and addresses and all(address.startswith(_LOOPBACK) for address in addresses):
        return False
    return words[0] in PUBLISHERS or speaks_of_publishing(" ".join(operands(words)))


def kind_of_writing(paths: list[str], scope: ShellScope) -> CommandKind:
    """A runner is thrown away after the job. A developer's machine is not."""
    # What `find` gives lies under the folder that it was given.
    paths = [
        path.removesuffix(f"/{UNKNOWN_WORD}") if path.count("$") == 1 and path[0] != "/" else path for path in paths
    ]
    # A variable that only the runner sets is empty here, which makes `"$RUNNER_TEMP"/*` the whole disk.
    placed = all(not is_outside(scope.resolve(path)) or _is_scratch(path, scope) for path in paths)
    return CommandKind.HARMLESS if placed else CommandKind.MACHINE


def _is_scratch(path: str, scope: ShellScope) -> bool:
    """A device, or a temporary file that is named. `/tmp/*` holds other programs' files too."""
    _, *parts = posixpath.normpath(posixpath.join(scope.directory, path)).split("/", 3)
    is_named = len(parts) > 1 and parts[1][0] not in "*$" and not path.startswith(("~", "$"))
    return is_named and posixpath.join(scope.directory, path).startswith(_SCRATCH) and f"/{parts[0]}/" in _SCRATCH


def _is_in_home(word: str) -> bool:
    path = word.rpartition("=")[2].replace("${HOME}", "~").replace("$HOME", "~")
    return f"{path}/".startswith("~/") and not path.startswith("~/.cache/")


def _written(words: list[str]) -> list[str]:
    paths = [word for word in words[1:] if not word.startswith("-")]
    if words[0] == "sed":
        return paths[-1:] if any(word.startswith(("-i", "--in-place")) for word in words) else []
    if words[0] == "find":
        return list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words[1:]))
    return option_values(words, "-t") or paths[-1:] if words[0] in ("cp", "ln") else paths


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


def changes_node_packages(call: ToolCall) -> bool:
    """Whether it may write inside an installed package, though it is no installer."""
    inner = (word.partition("node_modules/")[2] for word in call.words[1:] if call.tool in FILE_WRITERS)
    return call.tool in _PACKAGE_WRITERS or any("/" in path and not path.startswith(".cache") for path in inner)
