"""JavaScript and TypeScript repositories, repaired with the real tools."""

import pytest

from tests.ci.broken import tsconfig

TSC = "tsc --noEmit"
ESLINT_CONFIG = (
    'export default [{ rules: { "no-undef": "error", "no-unused-vars": "error", "prefer-const": "error" } }];\n'
)
VITEST_IMPORTS = 'import { expect, test, vi } from "vitest";\n'


def test_imports_values_types_and_built_ins_and_formats_what_it_wrote(broken):
    files = {
        "tsconfig.json": tsconfig(verbatimModuleSyntax=True, types=["node"]),
        ".prettierrc": {"singleQuote": True},
        "src/money.ts": "export type Cents = number;\nexport const round = (n: number): Cents => Math.round(n);\n",
        "src/index.ts": "export * from './money.js';\n",
        "src/bill.ts": "// Größe 🧾\nexport const file = (n: Cents) => join(tmpdir(), `${round(n)}`);\n",
    }
    result = broken.node(files, "prettier --check src", TSC).repair()
    assert result.green and set(result.files) == {"src/bill.ts"}
    assert "import { round, type Cents } from './money.js';" in broken.read("src/bill.ts")
    assert "path';" in broken.read("src/bill.ts")
    assert {fix.type for fix in result.fixes} == {"type-error"}


def test_cures_typos_coercions_annotations_and_type_only_imports_in_one_file(broken):
    source = """\ufeff// Größe 🧾\r
import { Options, unused } from "./options.js";\r
\r
export const wait = (options: Options) => options.timeuot;\r
export const path = (all: boolean) => encodeURI(all);\r
export const row = (id: number): { id: string } => ({ id });\r
function double(n) {\r
  return n * 2;\r
}\r
export const four = double(2);\r
"""
    files = {
        "tsconfig.json": tsconfig(verbatimModuleSyntax=True, noUnusedLocals=True),
        "src/options.ts": "export interface Options { timeout: number }\nexport const unused = 1;\n",
        "src/main.ts": source.encode(),
    }
    assert broken.node(files, TSC).repair(approved=True).green
    fixed = broken.read("src/main.ts")
    assert "type" in fixed.splitlines()[1] and "unused" not in fixed
    for old, new in [
        ("timeuot", "timeout"),
        ("URI(all)", "URI(String(all))"),
        ("({ id })", "({ id: String(id) })"),
        ("double(n)", "double(n: number)"),
    ]:
        source = source.replace(old, new)
    assert fixed.split("\r\n")[2:] == source.split("\r\n")[2:] and fixed.startswith("\ufeff// Größe")


def test_changes_nothing_where_the_meaning_is_in_doubt(broken):
    files = {
        "tsconfig.json": tsconfig(),
        "src/near.ts": "export const f = (o: { maxRetryDelay: number }) => o.minRetryDelay;\n",
        "src/tie.ts": "export const f = (o: { starts: number; started: number }) => o.starte;\n",
        "src/lossy.ts": "export const f = (text: string): number => text;\n",
        "src/maybe.ts": "export const f = (n?: number): string => n;\n",
        "src/swapped.ts": "const f = (a: string, b: number) => a + b;\n"
        "export const g = (a: string, b: number) => f(b, a);\n",
        "src/field.ts": "const send = (email: string) => email;\n"
        "export const f = (user: { id: number; email: string }) => send(user.id);\n",
        "src/flag.ts": "const show = (on: string) => (on ? 1 : 0);\nexport const f = (on: boolean) => show(on);\n",
        "src/form.ts": "export const f = (o: { employee: string }) => o.employer;\n",
        "src/word.ts": "export const f = (o: { mailServer: string }) => o.mailSender;\n",
        "src/vague.ts": "export function f(anything) {\n  return anything;\n}\n",
    }
    result = broken.node(files, TSC).repair()
    assert not result.files and len(result.remaining) == 10
    offered = {f"src/{name}.ts" for name in ("near", "tie", "lossy", "field", "flag", "form", "word", "swapped")}
    assert {fix.errors[0].file for fix in result.offers} == offered


def test_plain_javascript_gets_imports_and_loses_unused_ones(broken):
    files = {
        "eslint.config.js": ESLINT_CONFIG,
        "src/sum.js": "export const sum = (a, b) => a + b;\nexport const zero = 0;\nexport default 1;\n",
        "src/main.js": 'import one, { zero } from "./sum.js";\n\nlet total = sum(one, 2);\nexport { total };\n',
    }
    assert broken.node(files, "eslint src").repair().green
    assert (
        broken.read("src/main.js")
        == 'import one, { sum } from "./sum.js";\n\nconst total = sum(one, 2);\nexport { total };\n'
    )


@pytest.mark.parametrize("check", ["mocha test/*.js", "esbuild src/main.js --bundle --outdir=dist"])
def test_follows_moved_recased_and_unsuffixed_files(broken, check):
    files = {
        "src/main.js": """
            import { a } from "./Alpha.js";
            import { b } from "./beta.js";
            export const total = a + b;
        """,
        "src/alpha.js": 'export { a } from "./gamma";\n',
        "src/gamma.js": "export const a = 1;\n",
        "src/lib/beta.js": "export const b = 2;\n",
        "test/fixtures/beta.js": "export const b = 0;\n",
        "test/main.test.js": 'import "../src/main.js";\n',
    }
    assert broken.node(files, check).repair().green
    assert '"./alpha.js"' in broken.read("src/main.js") and '"./lib/beta.js"' in broken.read("src/main.js")
    assert ("./gamma.js" in broken.read("src/alpha.js")) == ("esbuild" not in check)


def test_commonjs_requires_built_ins_but_not_for_what_looks_like_a_forgotten_variable(broken):
    files = {
        "package.json": {"name": "app"},
        "eslint.config.mjs": 'export default [{languageOptions: {sourceType: "commonjs"}, rules: {"no-undef": 2}}];',
        "src/a.js": "'use strict';\nmodule.exports = (file) => fs.existsSync(path.basename(file));\n",
        "src/b.js": "module.exports = () => [path.trim(), version, format(1)];\n",
    }
    result = broken.node(files, "eslint src").repair()
    assert set(result.files) == {"src/a.js"} and len(result.remaining) == 3
    assert broken.shell("node -e 'require(`./src/a.js`)(`x`)'").returncode == 0


def test_a_guess_that_builds_but_fails_the_test_is_dropped(broken):
    files = {
        "tsconfig.json": tsconfig(outDir="dist", noEmitOnError=True),
        "src/a.ts": "export const size = (box: { width: number }) => box.widht;\n",
        "a.test.js": 'import { size } from "./dist/a.js";\nif (size({ width: 1 }) !== 2) throw new Error("wrong");\n',
    }
    result = broken.node(files, "tsc", "node --test").repair()
    assert not result.files and "node --test" in result.held[0].reason


def test_a_moved_file_or_export_keeps_its_alias_and_two_namesakes_are_not_guessed_between(broken):
    files = {
        "tsconfig.json": """{
            // Comments and trailing commas are allowed here.
            "compilerOptions": {"module": "preserve", "types": [], "lib": ["es5"], "paths": {"@/*": ["./src/*"]},},
        }""",
        "src/one.ts": 'export { slug } from "@/utils/slug";\n',
        "src/text/slug.ts": "export const slug = 1;\n",
        "src/updated.ts": 'export * from "./text/slug";\n',
        "src/two.ts": 'export { rate } from "./rates";\n',
        "src/eu/rates.ts": "export const rate = 1;\n",
        "src/us/rates.ts": "export const rate = 2;\n",
        "src/log.ts": "export function log() {}\n",
        "src/app.ts": "export default class App {}\n",
        "src/three.ts": 'import log from "./log";\nimport { App } from "./app";\n',
        "src/four.ts": 'import { log, slug } from "@/log";\n',
    }
    result = broken.node(files, TSC).repair()
    assert result.files == {
        "src/one.ts": b'export { slug } from "@/text/slug";\n',
        "src/three.ts": b'import { log } from "./log";\nimport App from "./app";\n',
        "src/four.ts": b'import { log } from "@/log";\nimport { slug } from "@/text/slug";\n',
    }
    assert len(result.offers) == 2


def test_biome_fixes_safely_and_the_unused_import_goes_too(broken):
    files = {
        "biome.json": {"linter": {"rules": {"correctness": {"noUnusedImports": "error"}}}},
        "src/b.js": "export const b = 1;\nexport const c = 2;\n",
        "src/a.js": "import {c, b} from './b.js'\nexport const a = b\n",
    }
    assert broken.node(files, "biome ci src").repair().green
    assert broken.read("src/a.js").startswith('import { b } from "./b.js";\n')


def test_each_workspace_is_fixed_in_its_own_directory(broken):
    scripts = {"lint": "prettier --check src"}
    files = {
        "package.json": {"name": "app", "workspaces": ["packages/*"]},
        "packages/a/package.json": {"name": "a", "scripts": scripts},
        "packages/a/src/index.js": "export const a = 1;\n",
        "packages/b/package.json": {"name": "b", "scripts": scripts},
        "packages/b/src/index.js": "export const b   = 1\n",
    }
    result = broken.node(files, "npm run lint --workspaces").repair()
    assert result.green and result.files == {"packages/b/src/index.js": b"export const b = 1;\n"}
    assert result.cured == set(broken.logged.errors)


def test_snapshots_and_mocks_wait_for_approval(broken):
    files = {
        "src/mail.js": "export const send = () => 1;\nexport const log = () => 2;\n",
        "src/signup.js": 'import { log, send } from "./mail.js";\n'
        "export const signup = () => [send(), log()].length;\n",
        "signup.test.js": VITEST_IMPORTS
        + 'import { signup } from "./src/signup.js";\nvi.mock("./src/mail.js", () => ({ send: vi.fn() }));\n'
        + 'test("signs up", () => expect(signup()).toBe(2));\n',
        "view.test.js": VITEST_IMPORTS + 'test("view", () => expect("new").toMatchSnapshot());\n',
        "__snapshots__/view.test.js.snap": '// Vitest Snapshot v1\n\nexports[`view 1`] = `"old"`;\n',
    }
    waiting = broken.node(files, "vitest run --no-cache").repair()
    assert not waiting.files and len(waiting.offers) == 2
    result = broken.repair(broken.logged, approved=True)
    assert result.green and set(result.files) == {"signup.test.js", "__snapshots__/view.test.js.snap"}
    assert "({ log: vi.fn(), send: vi.fn() })" in broken.read("signup.test.js")


def test_what_typescript_guesses_at_is_offered(broken):
    source = "export const user: { name: string; tags: string[] } = { name: 'a' };\n"
    result = broken.node({"tsconfig.json": tsconfig(), "src/a.ts": source}, TSC).repair()
    assert not result.files and "tags: []" in result.offers[0].diff
