"""What a task runner's command line stands for: the recipes of make and just."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from qflow.ci.commands.plan import UNKNOWN_WORD, operands, option_values, unquote
from qflow.ci.commands.repo_files import RepoFiles, join


@dataclass(frozen=True)
class RunnerTask:
    name: str
    directory: str
    # A shell script, or None where only the name can be known.
    body: str | None = None
    # What starts a program in the task's own environment.
    launcher: tuple[str, ...] = ()


# None means that the command line runs no task, as `pnpm install` does.
TaskReader = Callable[[RepoFiles, str, list[str]], list[RunnerTask] | None]

MAKE_VARIABLE = re.compile(r"^(?:export +)?([\w.-]++)[ \t]*:{0,2}([?+]?)=(.*)$", re.M)
MAKE_RULE = re.compile(
    r"^([\w./$][^:=\n]*)::?(?![:=])(.*)((?:\n(?:(?:[\t #]|ifn?(?:eq|def)|else|endif\b).*)?)*+)", re.M
)
MAKE_INCLUDE = re.compile(r"^-?include +(\S+).*", re.M)
MAKE_REFERENCE = re.compile(r"\$[({]([^(){}]*+)[)}]")
JUST_VARIABLE = re.compile(r"""^(?:export +)?([\w-]++) *:= *("[^"\n]*"|'[^'\n]*') *$""", re.M)
JUST_RECIPE = re.compile(r"^@?([\w-]++)([^:\n]*+):(?!=)([^\n]*)((?:\n(?:[\t ][^\n]*)?)*+)", re.M)
JUST_PARAMETER = re.compile(r"""(?:[^\s"']|"[^"]*+"|'[^']*+')++""")
JUST_EXPRESSION = re.compile(r"\{\{([^{}]*+)\}\}")


def make(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    directory = join(directory, *option_values(words, "-C", "--directory"))
    given = operands(words, "-C --directory -f --file")
    overrides = dict(word.split("=", 1) for word in given if "=" in word)
    rules = make_rules(project, directory, option_values(words, "-f", "--file"), overrides)
    wanted = [word for word in given if "=" not in word and not word.isdigit()] or [""]
    # A tracked file with no rule is only a prerequisite.
    wanted = [name for name in wanted if name in rules or join(directory, name) not in project.paths]
    return [RunnerTask(name, directory, rules.get(name)) for name in wanted]


def make_rules(project: RepoFiles, directory: str, names: list[str], overrides: dict[str, str]) -> dict[str, str]:
    """Each target's recipe as a shell script. The default goal has the empty name."""
    texts = (project.text(join(directory, name)) for name in names or ["GNUmakefile", "makefile", "Makefile"])
    text = next(filter(None, texts), "")
    text = MAKE_INCLUDE.sub(lambda line: project.text(join(directory, line[1])), text, count=20)
    text = text.replace("\r\n", "\n").replace("\\\n", " ")
    variables = {"MAKE": "make", "CURDIR": ".", "PWD": "."}
    for name, operator, value in MAKE_VARIABLE.findall(text):
        before = variables.get(name, "") if operator == "+" else ""
        value = f"{before} {value.partition('#')[0].strip()}".strip()
        variables[name] = variables.get(name, value) if operator == "?" else value
    variables |= overrides
    rules: dict[str, str] = {}
    for targets, needs, recipe in MAKE_RULE.findall(text):
        needs, _, inline = needs.partition("#")[0].partition(";")
        lines = [f"make {needs.replace('|', ' ')}"] if needs.strip() and "=" not in needs else []
        recipe_lines = (line.strip().lstrip("@-+") for line in [inline, *recipe.split("\n")] if line[:1].isspace())
        lines += [f"({line}\n)" for line in recipe_lines if line and not line.startswith("#")]
        body = _expand("\n".join(lines), variables)
        rules |= {target: f"{rules.get(target, '')}\n{body}" for target in _expand(targets, variables).split()}
    first = variables.get(".DEFAULT_GOAL") or next((name for name in rules if name[0] != "."), None)
    return rules | ({"": f"make {first}"} if first else {})


def _expand(text: str, variables: dict[str, str]) -> str:
    def value(reference: re.Match[str]) -> str:
        name, _, argument = reference[1].partition(" ")
        functions = {"shell": f"\0({argument})", "wildcard": argument}
        return functions.get(name, "\0" + UNKNOWN_WORD[1:]) if argument else variables.get(name, "")[:2000]

    # The shell's own dollars are set aside, so that make's references can be told from them.
    for _ in range(6):
        text = text.replace("$$", "\0")
        text = MAKE_REFERENCE.sub(value, text) if len(text) < 100_000 else text
    for automatic in ("$@", "$<", "$^", "$*"):
        text = text.replace(automatic, UNKNOWN_WORD)
    return text.replace("\0", "$")


def just(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    recipes = just_recipes(project, directory)
    # A word that is no recipe may be an alias or an argument, and so counts as unknown.
    return [RunnerTask(name, directory, recipes.get(name)) for name in operands(words) or list(recipes)[:1] or [""]]


def just_recipes(project: RepoFiles, directory: str) -> dict[str, str]:
    text = project.text(project.nearest(directory, "justfile", "Justfile", ".justfile") or "")
    text = text.replace("\r\n", "\n").replace("\\\n", " ")
    variables = {name: unquote(value) for name, value in JUST_VARIABLE.findall(text)}
    recipes: dict[str, str] = {}
    for name, parameters, needs, recipe in JUST_RECIPE.findall(text):
        given = (parameter.lstrip("*+$").partition("=") for parameter in JUST_PARAMETER.findall(parameters))
        values = variables | {parameter: unquote(default) for parameter, _, default in given}
        lines = [f"just {need}" for need in needs.partition("#")[0].replace("&&", " ").split()]
        lines += [line.strip().lstrip("@-") for line in recipe.splitlines()]
        recipes[name] = _fill("\n".join(lines), values)
    return recipes


def _fill(recipe: str, values: dict[str, str]) -> str:
    return JUST_EXPRESSION.sub(lambda match: values.get(match[1].strip(), UNKNOWN_WORD)[:2000], recipe)


RUNNERS: dict[str, TaskReader] = {"make": make, "just": just}
