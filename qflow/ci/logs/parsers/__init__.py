"""A parser per tool. Each takes a command's clean output and yields the errors that it recognises."""

from collections.abc import Iterator

from qflow.ci.failure import Error
from qflow.ci.logs.parsers import (
    biome,
    black,
    cargo,
    esbuild,
    eslint,
    gcc,
    go,
    isort,
    java,
    jest,
    mocha,
    mypy,
    node,
    node_packages,
    node_test,
    pre_commit,
    prettier,
    pylint,
    pyright,
    pytest,
    python,
    python_packages,
    ruff,
    tsc,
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
    pytest.parse,
    python.parse_unittest,
    vite.parse,
    webpack.parse,
    esbuild.parse,
    tsc.parse,
    eslint.parse,
    prettier.parse,
    biome.parse,
    ruff.parse,
    black.parse,
    isort.parse,
    pylint.parse,
    mypy.parse,
    pyright.parse,
    go.parse,
    cargo.parse,
    gcc.parse,
    java.parse,
)


def _any_tool(output: ToolOutput) -> Iterator[Error]:
    return (error for parser in _TOOLS for error in parser(output))


def _hooks(output: ToolOutput) -> Iterator[Error]:
    return pre_commit.parse(output, _any_tool)


# Installers and stack traces also appear around another tool's failure, where they add nothing.
TIERS: tuple[tuple[Parser, ...], ...] = (
    (_hooks, *_TOOLS),
    (node_packages.parse, python_packages.parse, java.parse_goal),
    (node.parse, python.parse_crash),
)
