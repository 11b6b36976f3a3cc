# Linters' fixes that give the same result for every value, each with the operations that it may bring in. `order` lets
# it move code. The fix of any other rule may bring in nothing, unless passing tests run it.

rules:
  # ESLint
  logical-assignment-operators: ["||=", "&&=", "??="]
  operator-assignment: &assignments ["+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "^=", "|="]
  prefer-exponentiation-operator: ["**"]
  prefer-object-has-own: [.hasOwn]
  yoda: &comparisons ["<", "<=", ">", ">="]

  # unicorn. Where a value could tell the two forms apart, as for `isNaN`, these rules only suggest.
  unicorn/consistent-existence-index-check: ["-"]
  unicorn/new-for-builtins: &errors [new Error, new TypeError, new RangeError, new SyntaxError]
  unicorn/no-negated-condition: [order, "=="]
  unicorn/prefer-date-now: [.now]
  unicorn/prefer-number-properties: &numbers [.parseInt, .parseFloat, ".NaN", .POSITIVE_INFINITY, .NEGATIVE_INFINITY]
  unicorn/prefer-string-raw: [String.raw]
  unicorn/prefer-string-replace-all: [.replaceAll]
  unicorn/prefer-string-trim-start-end: [.trimStart, .trimEnd]
  unicorn/prefer-ternary: ["?"]
  unicorn/throw-new-error: *errors

  # These see the values' types.
  "@typescript-eslint/prefer-includes": [.includes]
  "@typescript-eslint/prefer-string-starts-ends-with": [.startsWith, .endsWith]

  # Types are gone when the program runs.
  perfectionist/sort-interfaces: [order]
  perfectionist/sort-object-types: [order]
  perfectionist/sort-union-types: [order]

  # Biome, without the rule's group
  noYodaExpression: *comparisons
  useExponentiationOperator: ["**"]
  useNumberNamespace: *numbers
  useShorthandAssign: *assignments

  # Ruff
  PT001: [fixture()]
  RUF022: [order]
  UP005: [assertEqual(), assertNotEqual(), assertTrue(), assertAlmostEqual(), assertRegex(), assertRaisesRegex()]

# They call the function that they are given, and never with `new`.
callers: >
  Promise addEventListener after afterAll afterEach before beforeAll beforeEach catch describe every filter finally find
  findIndex flatMap forEach it map nextTick on once reduce replace setImmediate setInterval setTimeout some sort test then
