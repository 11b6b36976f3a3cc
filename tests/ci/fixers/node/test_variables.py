from tests.ci.broken import tsconfig

JSX = "files: ['*.js', '*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } }"
ESLINT = {"eslint.config.js": f"export default [{{ {JSX}, rules: {{ 'no-unused-vars': 'error' }} }}];\n"}


def test_dead_values_go_and_their_calls_stay(broken):
    source = """\
        /** How often. */
        const RETRIES = { count: 3 };
        export async function save(store) {
          let one = 1, two = 2;
          const reply = await store.put(one);
          try {
            store.close();
          } catch (error) {
            return false;
          }
        }
        """
    bare = "export const a = go\n{};[a].map(go)\n"
    files = {"a.js": source, "b.js": bare.format("const b = 1\n"), **ESLINT}
    result = broken.node(files, "npx eslint a.js b.js").repair()
    assert broken.read("b.js") == bare.format("")
    assert broken.read("a.js") == (
        "export async function save(store) {\n  let one = 1;\n  await store.put(one);\n"
        "  try {\n    store.close();\n  } catch {\n    return false;\n  }\n}\n"
    )
    assert not result.offers


def test_what_may_matter_is_offered_and_goes_on_approval(broken):
    before_and_after = {
        "helper.js": ("function helper() {}\nexport const a = 1;\n", "export const a = 1;\n"),
        "arrow.js": ("const helper = () => go();\nexport const a = 1;\n", "export const a = 1;\n"),
        "handler.js": ("export const h = (error, index) => error;\n", "export const h = (error) => error;\n"),
        "lone.js": ("export const h = error => 1;\n", "export const h = () => 1;\n"),
        "only.js": ("export function h(error) {}\n", "export function h() {}\n"),
        "script.js": ("var VERSION = 3;\ngo();\n", "go();\n"),
        "getter.js": ("const b = queue.next;\nexport const a = 1;\n", "export const a = 1;\n"),
        "keys.js": ("const { a, b } = go();\nexport { a };\n", "const { a } = go();\nexport { a };\n"),
        "pair.js": ("const [b, c] = go();\nexport { b };\n", "const [b] = go();\nexport { b };\n"),
        "page.js": ("var A = 3;\nif (go) module.exports = 1;\n", "if (go) module.exports = 1;\n"),
        "licensed.js": ("/** @license MIT */\nfunction f() {}\nexport {};\n", "/** @license MIT */\nexport {};\n"),
        "render.jsx": (
            "export const a = () => {\n  const h = 1;\n  return <p />;\n};\n",
            "export const a = () => {\n  return <p />;\n};\n",
        ),
        "factory.jsx": ("const h = 1;\nexport const a = <p />;\n", "export const a = <p />;\n"),
    }
    files = {name: before for name, (before, _) in before_and_after.items()}
    result = broken.node(files | ESLINT, "npx eslint .").repair()
    assert not broken.changed()
    assert {path for offer in result.offers for path in offer.files} == set(files)
    broken.repair(approved=True)
    assert {name: broken.read(name) for name in files} == {name: pair[1] for name, pair in before_and_after.items()}


def test_jsx_hides_no_use_of_an_ordinary_name(broken):
    source = (
        "const LIMIT = 3;\nconst [a, setA] = useState();\nconst [b, setB] = go();\nexport default <p>{a}{setB}</p>;\n"
    )
    assert broken.node({"a.jsx": source, **ESLINT}, "npx eslint a.jsx").repair().green
    assert broken.read("a.jsx").startswith("const [a] = useState();\nconst [, setB] = go();\n")


def test_a_name_that_works_by_being_there_stays(broken):
    source = "export function show(user) {\n  const { password, ...shown } = user;\n  return shown;\n}\n"
    source += "export const onError = (error, request, reply, next) => reply.end();\n"
    broken.node({"a.js": source, **ESLINT}, "npx eslint a.js").repair(approved=True)
    assert not broken.changed()


def test_the_compiler_takes_an_underscore_for_a_parameter(broken):
    source = "interface Old {\n  id: string;\n}\nexport const second = (first: number, next: number) => next;\n"
    options = tsconfig(noUnusedLocals=True, noUnusedParameters=True, noEmit=True)
    broken.node({"src/a.ts": source, "tsconfig.json": options}, "npx tsc").repair()
    assert broken.read("src/a.ts") == "export const second = (_first: number, next: number) => next;\n"
