"""Print docs/configuration.md, from action.yml and the config schema."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from qflow.report.markdown import Document, Table, code
from qflow.validation import schema

ROOT = Path(__file__).parents[1]
INTRODUCTION = """\
Config is optional, and lives in `.github/qflow.yml`. A wrong key or value stops the run, with its line and the nearest
right one. For completion in an editor, start the file with:

```yaml
# yaml-language-server: $schema=https://raw.githubusercontent.com/org/qflow-action/v1/qflow/schemas/config.schema.json
```

On a pull request the config comes from the base branch, so a change to it takes effect once it is merged. Keys marked †
only describe files, and are read from the pull request itself. Keys marked ‡ grant credentials or origins, and in the
action are read only from the default branch. `[]` stands for each item of a list.

The file may be up to 1 MB. Any YAML that qflow reads may nest 100 levels deep, and hold 2,000,000 values once its
aliases are written out."""
RESULTS = """\
The files are in `qflow-results/`, which git ignores; a later step of the same mode replaces them. Each mode's JSON is
described by `MODE.result.schema.json` in [qflow/schemas](../qflow/schemas). With nothing to do, the file holds empty
lists and `skipped`, the reason. After a failure it holds `error` and `help`."""
COMMAND_LINE = """\
`qflow MODE --help` lists the flags, named like the inputs. Under `qflow action`, an input is the variable `INPUT_NAME`,
with hyphens or underscores.

In a subfolder of a repository that has `.github/qflow.yml`, qflow works on the whole repository. Otherwise it works on
the current folder, or the one that `--root` names.

| Exit status | Meaning |
|---|---|
| 0 | Done |
| 1 | The gate failed, or errors remain |
| 2 | A wrong call or unusable input, with one line of cause and one of help |
| 3 | A fault in qflow |"""
TYPES = {"array": "list", "boolean": "true or false", "integer": "number", "object": "map", "string": "text"}


def page() -> str:
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    inputs = [[code(name), code(it.get("default", "")), it["description"]] for name, it in action["inputs"].items()]
    outputs = [[code(name), it["description"]] for name, it in action["outputs"].items()]
    blocks: list[str | Table] = [
        "# Inputs, outputs and config",
        "<!-- Made by scripts/docs. -->",
        *("## Inputs", Table(["Input", "Default", "Meaning"], inputs)),
        *("## Outputs", Table(["Output", "Meaning"], outputs), RESULTS),
        *("## Command line", COMMAND_LINE),
        *("## Config", INTRODUCTION),
    ]
    for name, rules in schema("config.schema.json")["properties"].items():
        section, file = resolve(rules, "config.schema.json")
        keys = Table(["Key", "Value", "Default", "Meaning"], list(rows(section, file, "")))
        blocks += [f"### `{name}`", keys if keys.rows else section["description"]]
    return Document(blocks).render() + "\n"


def rows(rules: Mapping[str, Any], file: str, prefix: str, inherited: str = "") -> Iterator[list[str]]:
    for name, given in rules.get("properties", {}).items():
        key, home = resolve(given, file)
        default = code(json.dumps(key["default"]).strip('"')) if "default" in key else ""
        mark = inherited or " †" * ("x-from-head" in key) or " ‡" * ("x-from-default-branch" in key)
        if "properties" not in key:
            yield [code(prefix + name) + mark, value(key), default, key["description"]]
        yield from rows(key, home, f"{prefix}{name}.", mark)
        yield from rows(*resolve(key.get("items", {}), home), f"{prefix}{name}[].", mark)


def resolve(rules: Mapping[str, Any], file: str) -> tuple[Mapping[str, Any], str]:
    if "$ref" not in rules:
        return rules, file
    name, _, pointer = rules["$ref"].partition("#")
    target = schema(name or file)
    for step in filter(None, pointer.split("/")):
        target = target[step]
    return resolve({**target, **{key: value for key, value in rules.items() if key != "$ref"}}, name or file)


def value(rules: Mapping[str, Any]) -> str:
    if "enum" in rules:
        return ", ".join(map(code, rules["enum"]))
    kinds = rules.get("type", [])
    return " or ".join(TYPES.get(kind, kind) for kind in ([kinds] if isinstance(kinds, str) else kinds))


if __name__ == "__main__":
    print(page(), end="")
