"""The editors, and the judgements that need no tool."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.python import requirements
from qflow.ci.fixers.python.imports import WantedImport, addition, removal
from qflow.ci.fixers.python.syntax import PythonFile, binding
from qflow.ci.fixers.spelling import is_slip
from tests.ci.broken import write

IMPORTS = [
    *(
        "import os",
        "import sys, re  # why",
        "from a import (\n    b,\n    c as d,\n)",
        "from . import e, f",
        "import g; import h",
    ),
    *("import requests", "", "# é comment", "from shop import cart"),
]
SOURCES = st.builds(
    lambda start, lines, body, newline: "\n".join([start, *lines, body, ""]).replace("\n", newline).encode(),
    st.sampled_from(["", "\ufeff", "#!/usr/bin/env python", '"""Größe."""', "from __future__ import annotations"]),
    st.lists(st.sampled_from(IMPORTS), unique=True),
    st.sampled_from(["x = 'é'", "@wrap\ndef f():\n    pass"]),
    st.sampled_from(["\n", "\r\n"]),
)


def parts(content):
    module = PythonFile(content)
    code = [ast.dump(node) for node in module.tree.body if node not in module.imports]
    return {binding(alias) for statement in module.imports for alias in statement.names}, code


@given(
    SOURCES,
    st.sampled_from(
        [
            WantedImport("json"),
            WantedImport("a", "new"),
            WantedImport("shop.tax", "Rate"),
            WantedImport("numpy", alias="np"),
        ]
    ),
)
def test_adding_an_import_changes_nothing_else(content, wanted):
    (names, code), edited = parts(content), apply(content, [addition(PythonFile(content), wanted, {"shop"})])
    assert parts(edited) == (names | {wanted.alias or wanted.member or wanted.module}, code)
    assert compile(edited, "edited.py", "exec") and edited.count(b"\r") in (0, edited.count(b"\n"))
    assert edited.startswith(b"#!") == content.startswith(b"#!")


@given(SOURCES)
def test_removing_an_import_changes_nothing_else(content):
    module, (names, code) = PythonFile(content), parts(content)
    for statement in module.imports:
        for alias in statement.names:
            assert parts(apply(content, [removal(module, statement, alias)])) == (names - {binding(alias)}, code)


@pytest.mark.parametrize(
    "pair",
    [
        "lenght length",
        "maxAtempts maxAttempts",
        "userid userId",
        "user_name username",
        "recieve receive",
        "toUppercase toUpperCase",
    ],
)
def test_slips(pair):
    assert is_slip(*pair.split())


@pytest.mark.parametrize(
    "pair",
    [
        "minDelay maxDelay",
        "row1 row2",
        "getName setName",
        "isValid isInvalid",
        "offsetX offsetY",
        "encode decode",
        "unlock lock",
    ],
)
def test_other_words_are_no_slips(pair):
    assert not is_slip(*pair.split())


@pytest.mark.parametrize(
    ("path", "extras", "before", "after"),
    [
        (
            "pyproject.toml",
            [],
            '[project]\ndependencies = [\n    "a",  # why\n]\n',
            '[project]\ndependencies = [\n    "a",  # why\n    "new",\n]\n',
        ),
        (
            "pyproject.toml",
            ["dev"],
            '[project.optional-dependencies]\ndev = ["a"]\n',
            '[project.optional-dependencies]\ndev = ["a", "new"]\n',
        ),
        ("setup.py", [], 'setup(install_requires=["a"])\n', 'setup(install_requires=["a", "new"])\n'),
    ],
)
def test_a_dependency_is_added_in_the_manifests_own_style(tmp_path, path, extras, before, after):
    write(tmp_path, {path: before})
    assert requirements.add_to_project(RepoFiles(tmp_path, frozenset({path})), path, "new", extras) == {
        path: after.encode()
    }
