import pytest

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.fixers.node.resolve import is_local, specifier_for
from tests.ci.broken import write


@pytest.mark.parametrize(
    ("files", "local"),
    [
        ({"tsconfig.json": {"compilerOptions": {"paths": {"config/*": ["settings/*"]}}}}, True),
        ({"vite.config.js": "export default { resolve: { alias: { config: '/settings' } } };"}, True),
        ({"package.json": {"jest": {"moduleNameMapper": {"^config$": "./settings"}}}}, True),
        ({"src/config/index.js": ""}, True),
        ({"docs/config.js": ""}, False),
    ],
)
def test_a_bare_name_may_be_the_repository_s_own(tmp_path, files, local):
    write(tmp_path, files)
    assert is_local(RepoFiles(tmp_path, frozenset([*files, "src/a.js"])), "src/a.js", "config") is local


@pytest.mark.parametrize(
    ("file", "ending", "specifier"),
    [("lib/b.ts", ".js", "../lib/b.js"), ("src/b/index.ts", "", "./b"), ("src/b.css", ".css", "./b.css")],
)
def test_a_new_specifier_ends_like_the_old(tmp_path, file, ending, specifier):
    assert (
        specifier_for(RepoFiles(tmp_path, frozenset([file])), "src/a.ts", file, f"./old{ending}", ending) == specifier
    )
