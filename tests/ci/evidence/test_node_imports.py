import pytest

from qflow.ci.evidence.kinds import EvidenceKind, Remedy

INERT = EvidenceKind.INERT_IMPORT
PROJECT = {
    "sizes.js": "export const sizes = new Map();\nexport function grow() {\n  sizes.set(1, 2);\n}\n",
    "names.js": "exports.first = 'a';\n",
    "boot.js": "globalThis.ready = true;\nexport const booted = true;\n",
    "vars.js": "import dotenv from 'dotenv';\nexport const vars = dotenv.config();\n",
    "card.js": "import './card.css';\nexport const Card = 1;\n",
    "card.css": "",
    "data.json": "{}",
}
VERBATIM = {"tsconfig.json": {"compilerOptions": {"verbatimModuleSyntax": True}}}


@pytest.mark.parametrize(
    ("path", "statement", "body", "others", "expected"),
    [
        ("a.js", "import fs from 'node:fs';", "", {}, INERT),
        ("a.js", "const { join } = require('path');", "", {}, INERT),
        ("a.js", "import { z } from 'zod';", "", {}, INERT),
        ("a.js", "import { grow } from './sizes.js';", "", {}, INERT),
        ("a.js", "import data from './data.json';", "", {}, INERT),
        ("a.ts", "import { booted } from './boot.js';", "", {}, INERT),
        ("a.ts", "import type { Boot } from './boot.js';", "", VERBATIM, INERT),
        ("a.ts", "import { booted } from './boot.js';", "", VERBATIM, Remedy.APPROVAL),
        ("a.ts", "import './boot.js';", "", {}, Remedy.APPROVAL),
        ("a.js", "import * as boot from './boot.js';", "", {}, Remedy.APPROVAL),
        ("a.js", "import { Card } from './card.js';", "", {}, Remedy.APPROVAL),
        ("a.js", "const colors = require('colors');", "", {}, Remedy.THOROUGH_TESTS),
        ("a.jsx", "import React from 'react';", "<p />;", {}, Remedy.THOROUGH_TESTS),
        ("a.tsx", "import React from 'react';", "<p />;", {"tsconfig.json": '{"jsx": "react-jsx"}'}, INERT),
        (
            "a.tsx",
            "import { el } from 'tiny';",
            "<p />;",
            {"tsconfig.json": '{"jsxFactory": "el"}'},
            Remedy.THOROUGH_TESTS,
        ),
        ("a.tsx", "import { el } from 'tiny';", "/** @jsx el */\n<p />;", {}, Remedy.APPROVAL),
        ("a.js", "import { Url } from 'node:url';", "/** @type {Url} */\nlet a;", {}, Remedy.APPROVAL),
        ("a.ts", "export { grow } from './sizes.js';", "", {}, Remedy.APPROVAL),
        ("a.jsx", "import { Tile } from './sizes.js';", "<Tile.Top />;", {}, Remedy.NOTHING),
    ],
)
def test_dropping_an_import(assess, path, statement, body, others, expected):
    assert assess(path, f"{statement}\n{body}", body, PROJECT | others) is expected


@pytest.mark.parametrize(("decorator", "expected"), [("", INERT), ("@Service()", Remedy.APPROVAL)])
def test_an_import_becomes_one_of_types_unless_a_decorator_may_need_it(assess, decorator, expected):
    source = "import {} {{ Store }} from './store';\n{}\nclass Till {{ constructor(store: Store) {{}} }}"
    assert assess("a.ts", source.format("", decorator), source.format("type", decorator)) is expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("import { sizes as a } from './sizes.js';", "import { first as b } from './names.js';", INERT),
        ("import a from 'kiln';", "import b from 'anvil';", INERT),
        ("import { booted as a } from './boot.js';", "import b from 'node:os';", INERT),
        ("import { booted as a } from './boot.js';", "import type { B } from './sizes.js';", INERT),
        ("export * from './sizes.js';", "export { first } from './names.js';", INERT),
        ("import { booted as a } from './boot.js';", "import { sizes as b } from './sizes.js';", Remedy.TESTS),
        ("import { vars as a } from './vars.js';", "import b from 'anvil';", Remedy.TESTS),
        ("import 'reflect-metadata';", "import b from 'anvil';", Remedy.APPROVAL),
        ("import './card.css';", "import { sizes as b } from './sizes.js';", Remedy.APPROVAL),
        ("require('dotenv').config();", "import b from 'anvil';", Remedy.APPROVAL),
    ],
)
def test_moving_an_import(assess, first, second, expected):
    assert assess("a.ts", f"{first}\n{second}\nuse(a, b);", f"{second}\n{first}\nuse(a, b);", PROJECT) is expected


@pytest.mark.parametrize(("module", "expected"), [("./sizes.js", INERT), ("./names.js", Remedy.THOROUGH_TESTS)])
def test_a_module_may_be_spelt_in_another_way(assess, module, expected):
    source = "import * as all from '{}';\nuse(all);"
    assert assess("a.ts", source.format("./sizes"), source.format(module), PROJECT) is expected


@pytest.mark.parametrize("statement", ["globalThis.loads++;", "delete process.env.PROXY;"])
def test_a_module_that_changes_a_shared_object_is_not_inert(assess, statement):
    others = {"setup.js": f"{statement}\nexport const done = true;\n"}
    assert assess("a.js", 'import { done } from "./setup.js";\nrun();\n', "run();\n", others) is Remedy.APPROVAL


@pytest.mark.parametrize(("module", "expected"), [("node:assert", INERT), ("assert/strict", Remedy.THOROUGH_TESTS)])
def test_a_built_in_module_may_be_respelt_but_not_exchanged(assess, module, expected):
    source = "import assert from '{}';\nassert.equal(1, '1');\n"
    assert assess("a.js", source.format("assert"), source.format(module)) is expected


def test_a_built_in_module_that_a_bundler_replaces_keeps_its_bare_name(assess):
    source, manifest = "import bus from '{}';\nbus.on();\n", '{"browser": {"events": "./bus.js"}}'
    finding = assess("a.js", source.format("events"), source.format("node:events"), {"package.json": manifest})
    assert finding is Remedy.THOROUGH_TESTS


def test_a_method_of_the_repository_s_own_may_register_something(assess):
    others = {"health.js": "import { Route } from './route.js';\nexport const up = Route.get('/');\n", "route.js": ""}
    assert assess("a.js", "import { up } from './health.js';\ngo();\n", "go();\n", others) is Remedy.APPROVAL
