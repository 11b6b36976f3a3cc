"""What a task runner's command line stands for: the recipes of make and just, and shell scripts."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from qflow.ci.commands.plan import option_values, unquote
from qflow.ci.commands.repo_files import RepoFiles, join


@dataclass(frozen=True)
class RunnerTask:
    name: str
    directory: str
    # Empty where only the name can be known.
    body: str = ""
    # What starts a program in the task's own environment.
    launcher: tuple[str, ...] = ()


# None means that the command line runs no task, as `pnpm install` does.
TaskReader = Callable[[RepoFiles, str, list[str]], list[RunnerTask] | None]

MAKE_VARIABLE = re.compile(r"^(?:export +)?(\w+)[ \t]*[:?+]{0,2}=(.*)$", re.M)
MAKE_RULE = re.compile(r"^([\w./][^:=\n]*)::?(?!=)([^\n]*)((?:\n(?:[\t #][^\n]*)?)*+)", re.M)
MAKE_REFERENCE = re.compile(r"\$[({](\w+)[)}]")
JUST_VARIABLE = re.compile(r"""^(?:export +)?([\w-]++) *:= *("[^"\n]*"|'[^'\n]*') *$""", re.M)
JUST_RECIPE = re.compile(r"^@?([\w-]++)([^:\n]*+):(?!=)([^\n]*)((?:\n(?:[\t ][^\n]*)?)*+)", re.M)
JUST_PARAMETER = re.compile(r"""(?:[^\s"']|"[^"]*+"|'[^']*+')++""")
JUST_EXPRESSION = re.compile(r"\{\{([^{}]*+)\}\}")


def operands(words: list[str], options_with_value: str = "") -> list[str]:
    """The words before any `--` that are neither options nor their values."""
    words = words[: words.index("--")] if "--" in words else words
    valued = options_with_value.split()
    pairs = zip(["", *words], words, strict=False)
    return [word for previous, word in pairs if not word.startswith("-") and previous not in valued]


def make(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    directory = join(directory, *option_values(words, "-C", "--directory"))
    names = option_values(words, "-f", "--file") or ["GNUmakefile", "makefile", "Makefile"]
    texts = (project.text(join(directory, name)) for name in names)
    text = next(filter(None, texts), "").replace("\r\n", "\n").replace("\\\n", " ")
    given = operands(words, "-C --directory -f --file")
    variables = {name: value.strip() for name, value in MAKE_VARIABLE.findall(text)}
    variables |= {"MAKE": "make", "CURDIR": "."} | dict(word.split("=", 1) for word in given if "=" in word)
    rules: dict[str, str] = {}
    for targets, needs, recipe in MAKE_RULE.findall(text):
        needs, _, inline = needs.partition("#")[0].partition(";")
        lines = [f"make {needs}"] if needs.strip() else []
        lines += [f"({line})" for raw in [inline, *recipe.splitlines()] if (line := raw.strip().lstrip("@-+"))]
        body = _expand("\n".join(line for line in lines if not line.startswith("(#")), variables)
        rules |= {target: f"{rules.get(target, '')}\n{body}" for target in _expand(targets, variables).split()}
    wanted = [word for word in given if "=" not in word and not word.isdigit()]
    wanted = wanted or [variables.get("DEFAULT_GOAL") or next((name for name in rules if name[0] != "."), "")]
    return [
        RunnerTask(name, directory, rules.get(name, ""))
        for name in wanted
        if join(directory, name) not in project.paths
    ]


def _expand(text: str, variables: dict[str, str]) -> str:
    for _ in range(4):
        if len(text) < 100_000:
            text = MAKE_REFERENCE.sub(lambda match: variables.get(match[1], "")[:2000], text)
    return text.replace("$$", "$")


def just(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    text = project.text(project.nearest(directory, "justfile", "Justfile", ".justfile") or "")
    text = text.replace("\r\n", "\n").replace("\\\n", " ")
    variables = {name: unquote(value) for name, value in JUST_VARIABLE.findall(text)}
    recipes: dict[str, str] = {}
    for name, parameters, needs, recipe in JUST_RECIPE.findall(text):
        given = (parameter.lstrip("*+$").partition("=") for parameter in JUST_PARAMETER.findall(parameters))
        values = variables | {parameter: unquote(default) for parameter, _, default in given}
        lines = [f"just {need}" for need in re.findall(r"[\w-]+", needs.partition("#")[0])]
        lines += [line.strip().lstrip("@-") for line in recipe.splitlines()]
        recipes[name] = _fill("\n".join(lines), values)
    # A word that is no recipe may be an alias or an argument. Either way, it is judged by its name.
    return [RunnerTask(name, directory, recipes.get(name, "")) for name in operands(words) or list(recipes)[:1] or [""]]


def _fill(recipe: str, values: dict[str, str]) -> str:
    """What only just can evaluate becomes a shell variable, so that the command is not run by itself."""
    return JUST_EXPRESSION.sub(lambda match: values.get(match[1].strip(), "$JUST")[:2000], recipe)


def shell_script(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    if inline := option_values(words, "-c", "-ec"):
        return [RunnerTask("", directory, inline[0])]
    name = next(iter(operands(words)), "")
    return [RunnerTask(name.rpartition("/")[2], directory, project.text(join(directory, name)))]


RUNNERS: dict[str, TaskReader] = {"make": make, "just": just, "bash": shell_script, "sh": shell_script}
