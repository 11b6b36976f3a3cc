"""The commands that tox would run, from its INI or TOML configuration."""

import re
import shlex
from itertools import islice, product
from typing import Any

from qflow.ci.commands.plan import UNKNOWN_WORD, option_values
from qflow.ci.commands.repo_files import RepoFiles, items, join, table
from qflow.ci.commands.tasks import RunnerTask

_KEYS = ("commands_pre", "commands", "commands_post")
_MOST_ENVIRONMENTS = 200
_BRACES = re.compile(r"\{([^{}]*+)\}")
_NAME = re.compile(r"(?:[^\s,{]|\{[^{}]*+\})++")
_SUBSTITUTIONS = {"toxinidir": ".", "toxroot": ".", "envpython": "python", "/": "/", "packages": ""}


def tox(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    """Where the command names no environment, one of each kind stands for those that differ only by Python version."""
    sections = environments(project, directory)
    own, posargs = (words[: words.index("--")], words[words.index("--") + 1 :]) if "--" in words else (words, [])
    listed = table(sections, "tox").get("envlist") or table(sections, "tox").get("env_list") or "py"
    attached = [word[2:] for word in own if word.startswith("-e")]
    given = " ".join([*option_values(own, "-e"), *attached]).strip() or " ".join(option_values(own, "--toxenv"))
    if not sections or "$" in given or {"-m", "-f", "-c", "--conf"} & set(own):
        return [RunnerTask("tox", directory)]
    everything = " ".join(map(str, items(listed)))
    if given == "ALL":
        given = " ".join([everything, *(name.partition(":")[2] for name in sections)])
    tasks: dict[str, RunnerTask] = {}
    for name in _names(given or everything):
        settings = table(sections, "testenv") | table(sections, f"testenv:{name}")
        body = "\n".join(line for key in _KEYS for line in _lines(settings.get(key), name, sections, posargs))
        if place := settings.get("changedir") or settings.get("change_dir"):
            body = f"cd {_substitute(str(place), sections, [])}\n{body}"
        name = "py" if not given and name[2:].replace(".", "").isdigit() else name
        tasks.setdefault(body, RunnerTask(name, directory, body, ("tox", "exec", "-qe", shlex.quote(name), "--")))
    return list(tasks.values())


def environments(project: RepoFiles, directory: str) -> dict[str, Any]:
    """The configuration by INI section, whichever file holds it."""
    for name in ("tox.ini", "setup.cfg"):
        config = project.ini(join(directory, name))
        if any(section.startswith("testenv") for section in config):
            named = {f"testenv:{each}": config[key] for key in config for each in _names(key.partition("testenv:")[2])}
            return {"tox": table(config, "tox:tox"), **config, **named}
    native = project.toml(join(directory, "tox.toml"))
    native = native or table(project.toml(join(directory, "pyproject.toml")), "tool", "tox")
    named = {f"testenv:{name}": settings for name, settings in table(native, "env").items()}
    base = table(native, "env_run_base")
    return {"tox": native, "testenv": base, **named} if base or named else {}


def _names(text: str) -> list[str]:
    """`py{311,312}-cov` names two environments."""
    names: list[str] = []
    for name in _NAME.findall(text):
        choices = (part.split(",") if position % 2 else [part] for position, part in enumerate(_BRACES.split(name)))
        names += ("".join(map(str.strip, parts)) for parts in islice(product(*choices), _MOST_ENVIRONMENTS))
    return list(dict.fromkeys(names))[:_MOST_ENVIRONMENTS]


def _lines(commands: Any, name: str, sections: dict[str, Any], posargs: list[str]) -> list[str]:
    if not isinstance(commands, str):
        return [" ".join(_word(word, sections, posargs) for word in items(line)) for line in items(commands)]
    lines = []
    for line in _substitute(commands, sections, posargs).replace("\\\n", " ").split("\n"):
        condition, _, rest = line.partition(": ")
        if not rest or " " in condition:
            lines.append(line.lstrip("-! "))
        elif any(_holds(factors, name) for factors in _names(condition)):
            lines.append(rest.lstrip("-! "))
    return lines


def _holds(factors: str, name: str) -> bool:
    return all((factor.lstrip("!") in name.split("-")) != factor.startswith("!") for factor in factors.split("-"))


def _word(word: Any, sections: dict[str, Any], posargs: list[str]) -> str:
    if isinstance(word, str):
        return shlex.quote(_substitute(word, sections, posargs))
    is_posargs = table(word).get("replace") == "posargs"
    return shlex.join(posargs or map(str, items(word.get("default")))) if is_posargs else UNKNOWN_WORD


def _substitute(text: str, sections: dict[str, Any], posargs: list[str]) -> str:
    def value(braces: re.Match[str]) -> str:
        kind, _, default = braces[1].partition(":")
        if kind == "posargs":
            return shlex.join(posargs) or default
        if braces[1].startswith("["):
            section, _, key = braces[1][1:].partition("]")
            return str(table(sections, section).get(key, "\0"))[:2000]
        if kind == "env" and ":" in default:
            return default.partition(":")[2]
        # A list of factors is left for its condition.
        return braces[0] if "," in kind else _SUBSTITUTIONS.get(kind.replace("_", ""), "\0")

    for _ in range(3):
        text = _BRACES.sub(value, text) if len(text) < 100_000 else text
    return text.replace("\0", UNKNOWN_WORD)
