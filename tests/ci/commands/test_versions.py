import pytest

from tests.ci.broken import workflow
from tests.ci.commands.repos import CI, plan_of

RUNTIME = {"devEngines": {"runtime": [{"name": "bun", "version": "1.2"}, {"name": "Node", "version": "^22"}]}}


@pytest.mark.parametrize(
    ("tool", "name", "content", "version"),
    [
        ("node", ".nvmrc", "# pinned\nv20.1.0 # why\n", "v20.1.0"),
        ("node", ".tool-versions", "ruby 3.3\nnodejs 22.1.0 20.0.0\n", "22.1.0"),
        ("node", "mise.toml", "[tools]\nnode = { version = '24' }\n", "24"),
        ("node", "package.json", {**RUNTIME, "engines": {"node": ">=18"}}, "^22"),
        ("node", "web/package.json", {"volta": {"extends": "../base.json"}}, "21"),
        ("python", "Pipfile", "[requires]\npython_version = '3.11'\n", "3.11"),
        ("python", "pyproject.toml", "[tool.poetry.dependencies]\npython = '^3.10'\n", "^3.10"),
        ("python", "pyproject.toml", "[project]\nrequires-python = '>=3.12'\n", ">=3.12"),
    ],
)
def test_version_files_are_read_as_the_set_up_actions_read_them(tmp_path, tool, name, content, version):
    setup = {"uses": f"actions/setup-{tool}@v6", "with": {f"{tool}-version-file": name}}
    files = {CI: workflow(setup), name: content, "base.json": {"volta": {"node": "21"}}}
    assert plan_of(tmp_path, files)[0].versions == {tool: version}


@pytest.mark.parametrize(
    ("action", "versions"),
    [
        ("pnpm/setup@v1", {"pnpm": "12.1.0", "node": "^22", "bun": "1.2"}),
        ("jdx/mise-action@v3", {"python": "3.13"}),
        ("oven-sh/setup-bun@v2", {"bun": "1.2"}),
    ],
)
def test_an_action_with_no_inputs_reads_the_manifests(tmp_path, action, versions):
    manifest = {**RUNTIME, "packageManager": "pnpm@12.1.0+sha512.ab"}
    files = {CI: workflow({"uses": action}), "package.json": manifest, "mise.toml": "tools.python = ['3.13']"}
    assert plan_of(tmp_path, files)[0].versions == versions
