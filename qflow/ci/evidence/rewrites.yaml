# Linters' fixes that give the same result for every value, each with the operations that it may bring in or take away.
# `order` lets it move code. The fix of any other rule may do none of that, unless passing tests run it.
# A rule that takes a value for a string or an array, because of a method's name, is not exact.

rules:
  # ESLint
  logical-assignment-operators: ["||=", "&&=", "??="]
  no-extra-boolean-cast: [Boolean()]
  no-undef-init: [undefined]
  operator-assignment: &assignments ["+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "^=", "|="]
  prefer-exponentiation-operator: &powers ["**", .pow]
  prefer-object-has-own: [.hasOwn, .hasOwnProperty, .prototype, .call]
  yoda: &comparisons ["<", "<=", ">", ">="]

  # unicorn. Where a value could tell the two forms apart, as for `isNaN`, these rules only suggest.
  unicorn/new-for-builtins: &errors
    [new Error, new TypeError, new RangeError, new SyntaxError, Error(), TypeError(), RangeError(), SyntaxError()]
  unicorn/no-negated-condition: [order, "=="]
  unicorn/prefer-date-now: [.now, .getTime, .valueOf]
  unicorn/prefer-number-properties: &numbers
    [.parseInt, .parseFloat, ".NaN", .POSITIVE_INFINITY, .NEGATIVE_INFINITY, parseInt(), parseFloat()]
  unicorn/prefer-string-raw: [String.raw]
  unicorn/throw-new-error: *errors

  # Types are gone when the program runs.
  perfectionist/sort-interfaces: [order]
  perfectionist/sort-object-types: [order]
  perfectionist/sort-union-types: [order]

  # Biome, without the rule's group
  noYodaExpression: *comparisons
  useExponentiationOperator: *powers
  useNumberNamespace: *numbers
  useShorthandAssign: *assignments

  # Ruff
  PT001: [fixture()]
  RUF010: [str(), repr(), ascii()]
  SIM118: [keys()]
  UP012: [encode()]
  UP018: [str(), bytes(), int(), float(), bool()]
  UP032: [format()]

# They call the function that they are given, and never with `new`.
callers: >
  Promise addEventListener after afterAll afterEach before beforeAll beforeEach catch describe every filter finally find
  findIndex flatMap forEach it map nextTick on once reduce replace setImmediate setInterval setTimeout some sort test then
