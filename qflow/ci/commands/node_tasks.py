"""The package scripts that npm, pnpm, Yarn, Bun, Deno, Node and the workspace task runners would run."""

import posixpath
import shlex
from fnmatch import fnmatchcase
from functools import partial
from itertools import takewhile

from qflow.ci.commands.plan import operands, option_values
from qflow.ci.commands.repo_files import RepoFiles, items, join, table
from qflow.ci.commands.tasks import RunnerTask, TaskReader

SELECT = ("-w", "--workspace", "--filter", "-F", "--scope")
MOVE = ("--prefix", "-C", "--dir", "--cwd")
VALUED = "--workspace --filter -F --scope --prefix -C --dir --cwd --concurrency --base --head --parallel --since"
EVERYWHERE = {"--workspaces", "-ws", "--ws", "-r", "--recursive", "workspaces"}


def scripts_of(project: RepoFiles, directory: str) -> dict[str, str]:
    scripts = table(project.json(join(directory, "package.json")), "scripts")
    targets = table(project.json(join(directory, "project.json")), "targets")
    commands = {
        name: table(target).get("command") or table(target, "options").get("command")
        for name, target in targets.items()
    }
    return {name: str(body or "") for name, body in (scripts | commands).items()}


def _script(project: RepoFiles, directory: str, name: str, extra: str = "") -> list[RunnerTask]:
    scripts = scripts_of(project, directory)
    if name not in scripts:
        return []
    lines = [scripts.get(f"pre{name}", ""), f"{scripts[name]} {extra}", scripts.get(f"post{name}", "")]
    launcher = ("yarn", "exec") if project.nearest(directory, ".yarnrc.yml") else ()
    return [RunnerTask(name, directory, "\n".join(f"({line}\n)" for line in lines if line.strip()), launcher)]


def _members(project: RepoFiles, directory: str, filters: list[str]) -> list[str]:
    """The workspace packages that the filters name. A filter that only the tool understands selects them all."""
    members = project.workspaces(directory) or [path for path in project.packages if path != directory]

    def named(patterns: list[str]) -> list[str]:
        names = {path: (path, project.packages[path], posixpath.basename(path)) for path in members}
        return [p for p in members if any(fnmatchcase(n, each.strip("!.^/")) for n in names[p] for each in patterns)]

    chosen = named([pattern for pattern in filters if not pattern.startswith("!")])
    left_out = named([pattern for pattern in filters if pattern.startswith("!")])
    chosen = chosen if chosen and not any("..." in pattern for pattern in filters) else members
    return [path for path in chosen if path not in left_out]


def manager(name: str, project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask] | None:
    directory = join(directory, *option_values(words, *MOVE))
    directory = posixpath.dirname(project.nearest(directory, "package.json") or join(directory, "package.json"))
    verbs = operands(words, f"{VALUED} -w" if name == "npm" else VALUED)
    filters = option_values(words, *(SELECT if name == "npm" else SELECT[2:]))
    if verbs[:1] == ["workspace"]:
        filters, verbs = verbs[1:2], verbs[2:]
    everywhere = filters or EVERYWHERE & set(words)
    explicit = bool({"run", "run-script"} & set(verbs))
    verbs = [verb for verb in verbs if verb not in ("workspaces", "foreach", "run", "run-script")]
    own = ("install", "i", "ci", *(("test", "build") if name == "bun" else ()))
    if not verbs or (verbs[0] in own and not explicit):
        return None
    script = "test" if verbs[0] == "t" else verbs[0]
    passed = words[words.index(verbs[0]) + 1 :] if name != "npm" or "--" in words else []
    extra = shlex.join(passed[passed.index("--") + 1 :] if "--" in passed else passed)
    places = _members(project, directory, filters) if everywhere else [directory]
    if script == "exec" and not explicit:
        return [RunnerTask("", place, extra, (name, "exec")) for place in places] if extra else None
    tasks = [
        task
        for place in places
        for each in _named(project, place, script)
        for task in _script(project, place, each, extra)
    ]
    return tasks if tasks or "--if-present" in words else None


def _named(project: RepoFiles, directory: str, script: str) -> list[str]:
    """pnpm takes a regular expression between slashes. Its literal start selects at least the same scripts."""
    if not (script.startswith("/") and script.endswith("/")):
        return [script]
    start = "" if "|" in script else "".join(takewhile(lambda c: c.isalnum() or c in ":-_", script.lstrip("/^")))
    return [name for name in scripts_of(project, directory) if start in name]


def node(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask] | None:
    names = option_values(words, "--run")
    directory = posixpath.dirname(project.nearest(directory, "package.json") or "")
    return _without_hooks(scripts_of(project, directory), directory, names[0], words) if names else None


def deno_tasks(project: RepoFiles, directory: str) -> dict[str, str]:
    declared = table(project.json(project.nearest(directory, "deno.json", "deno.jsonc") or ""), "tasks")
    scripts = {}
    for name, task in declared.items():
        needs = (f"deno task {need}" for need in items(table(task).get("dependencies")))
        scripts[name] = "\n".join([*needs, str(task.get("command", "") if isinstance(task, dict) else task)])
    return scripts


def deno(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask] | None:
    verb, name, *_ = [*operands(words), "", ""]
    scripts = scripts_of(project, directory) | deno_tasks(project, directory)
    return _without_hooks(scripts, directory, name, words) if verb in ("task", "run") else None


def _without_hooks(scripts: dict[str, str], directory: str, name: str, words: list[str]) -> list[RunnerTask] | None:
    extra = shlex.join(words[words.index("--") + 1 :] if "--" in words else [])
    return [RunnerTask(name, directory, f"{scripts[name]} {extra}")] if name in scripts else None


def _across(project: RepoFiles, directory: str, names: list[str], filters: list[str]) -> list[RunnerTask]:
    places = _members(project, directory, filters)
    found = {name: [task for place in places for task in _script(project, place, name)] for name in names}
    return [task for name, tasks in found.items() for task in tasks or [RunnerTask(name, directory)]]


def _with_prerequisites(names: list[str], definitions: dict[str, object]) -> list[str]:
    """Tasks that others depend on run too, so they must be as safe."""
    names = list(names)
    for name in names:
        tasks = (table(task) for key, task in definitions.items() if key.rpartition("#")[2] == name)
        needs = (need for task in tasks for need in items(task.get("dependsOn")) if isinstance(need, str))
        names += [short for need in needs if (short := need.lstrip("^").rpartition("#")[2]) not in names]
    return list(dict.fromkeys(reversed(names)))


def turbo(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    config = project.json(join(directory, "turbo.json"))
    names = [word for word in operands(words, VALUED.replace("--parallel", "")) if word != "run"]
    names = _with_prerequisites(names, table(config, "tasks") or table(config, "pipeline"))
    return _across(project, directory, names, option_values(words, *SELECT))


def nx(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    verb, *rest = operands(words, VALUED) or [""]
    if verb == "run" and rest:
        filters, names = rest[0].split(":")[:1], rest[0].split(":")[1:2]
    elif verb in ("run-many", "affected"):
        filters = option_values(words, "-p", "--projects")
        listed = [*option_values(words, "-t", "--target", "--targets"), *(word for word in rest if word not in filters)]
        names = [name for word in listed for name in word.split(",")]
    else:
        filters, names = rest, [verb]
    defaults = table(project.json(join(directory, "nx.json")), "targetDefaults")
    return _across(project, directory, _with_prerequisites(names, defaults), filters)


def run_all(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    scripts = scripts_of(project, directory)
    given = [
        (pattern, extra.removeprefix("-- ")) for pattern, _, extra in (word.partition(" ") for word in operands(words))
    ]
    chosen = [(name, extra) for pattern, extra in given for name in scripts if fnmatchcase(name, pattern)]
    return [task for name, extra in chosen for task in _script(project, directory, name, extra)]


def concurrently(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    commands = operands(words, "-n --names -c --prefix-colors -p --prefix -m --max-processes")
    bodies = (f"run-s {shlex.quote(line[4:])}" if line.startswith("npm:") else line for line in commands)
    return [RunnerTask("", directory, body) for body in bodies]


RUNNERS: dict[str, TaskReader] = {
    **{name: partial(manager, name) for name in ("npm", "pnpm", "yarn", "bun")},
    **dict.fromkeys(("npm-run-all", "npm-run-all2", "run-s", "run-p"), run_all),
    "node": node,
    "deno": deno,
    "turbo": turbo,
    "lerna": turbo,
    "nx": nx,
    "concurrently": concurrently,
}
