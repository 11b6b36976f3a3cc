"""A parser per tool. Each takes a command's clean output and yields the errors that it recognises."""

from collections.abc import Iterator

from qflow.ci.failure import Error
from qflow.ci.logs.parsers import (
    biome,
    cargo,
    eslint,
    formats,
    go,
    jest,
    mocha,
    mypy,
    node,
    node_test,
    npm,
    pre_commit,
    prettier,
    pyflakes,
    pytest,
    python,
    ruff,
    script_tests,
    vite,
    vitest,
    webpack,
)
from qflow.ci.logs.parsers.base import Parser, ToolOutput

__all__ = ["TIERS", "Parser", "ToolOutput"]

# Test runners and bundlers come first, because they quote the tools after them.
_TOOLS: tuple[Parser, ...] = (
    jest.parse,
    vitest.parse,
    mocha.parse,
    node_test.parse,
    script_tests.parse_bun,
    script_tests.parse_ava,
    pytest.parse,
    python.parse_unittest,
    vite.parse,
    webpack.parse,
    *formats.PARSERS,
    eslint.parse,
    prettier.parse,
    biome.parse,
    ruff.parse,
    mypy.parse,
    go.parse,
    cargo.parse,
)


def _any_tool(output: ToolOutput) -> Iterator[Error]:
    found = [error for parser in _TOOLS for error in parser(output)]
    return iter(found) if found else pyflakes.parse(output)


def _hooks(output: ToolOutput) -> Iterator[Error]:
    return pre_commit.parse(output, _any_tool)


# Other linters use Pyflakes' words.
# Installers and stack traces also appear around another tool's failure, where they add nothing.
TIERS: tuple[tuple[Parser, ...], ...] = (
    (_hooks, *_TOOLS),
    (pyflakes.parse,),
    (npm.parse, *formats.INSTALLERS),
    (node.parse, python.parse_crash),
    formats.LAST_RESORTS,
)
