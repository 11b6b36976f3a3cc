# Every key of version 1.
version: 1
auto-fix-ci:
  attempts: { total: 4, lint: 3, type: 2, build: 2, test: 1 }
  rerun-flakes: false
  rollback: false
  workflows: [CI]
  bots: ["renovate[bot]"]
  commands: { install: [], lint: ruff check ., type-check: mypy, build: make, test: [pytest], fix: ruff format }
  install-env: [NPM_TOKEN]
  packages: { yaml: PyYAML }
  time-budget-minutes: 10
classify-comments:
  plans: ["qa/*.md"]
  template: qa/template.md
  bots: ["coderabbitai[bot]"]
  phrases:
    rule-violation: [against the guide]
    missing-scenario: [no case for]
    structural: [wrong place]
    tier-mismatch: [wrong tier]
    metadata-error: [wrong owner]
    checkbox-fix: [tick it]
    text-removal: [strike it]
    suggestion: [take mine]
    text-replacement: [swap it]
    researchable: [look it up]
    domain-value: [which limit]
    missing-detail: [say more]
    scope-decision: [next release]
    requirement-dispute: [not what was asked]
    approval-needed: [ask the lead]
    ambiguous: [hmm]
  research:
    docs: ["manual/*.md"]
    github: [{ url: "https://git.example.test", api-url: "https://git.example.test/api", token-env: QFLOW_GITHUB_TOKEN }]
    jira:
      - { url: "https://jira.example.test", email: qa@example.test, token-env: QFLOW_JIRA_TOKEN, projects: [SHOP], acceptance-field: Done when }
    upstream: [{ repository: "https://git.example.test/acme/shop", ref: main, files: [api/types.go] }]
    quote-private: true
review-suite:
  manifest: qa/suites.json
  suites: ["qa/**/*.csv"]
  encoding: cp1251
  columns: { Key: ID, Expected: Assertions }
  rules: { C-007: high, TRI-000: "off" }
  waivers: [{ rule: DV-002, case: CART-001, file: qa/cart.csv, reason: the address is the point }]
  stale-after-days: 90
  audit-batch: 2
  references:
    business-logic: qa/logic.md
    edge-cases: qa/edges.md
    graphql-schema: qa/schema.graphql
    site-map: qa/sitemap.md
    test-data: qa/data
    environment: staging
    variables: [.env.qa]
    constants: [shop-1]
    reseeded: [products]
    ticket-projects: [SHOP]
  live:
    base-url: "{{FRONT_URL}}"
    origins: ["https://cdn.example.test"]
    allow-writes: ["https://shop.example.test"]
    read-requests: [/api/*/search]
    env-files: [.env.qa]
    sign-in-url: /login
    accounts: { buyer: { username: "{{BUYER}}", password: "{{BUYER_PASSWORD}}" } }
    graphql-url: /graphql
    token-url: /token
    token-fields: { client_id: qa }
    ignore-console: [favicon]
    browser: chromium
    max-pages: 10
    max-flows: 2
    appear-seconds: 1
    page-seconds: 30
    total-seconds: 100
  triangulate:
    docs: [docs]
    source: [src]
    repositories: { shop: acme/shop }
    undocumented: { "CART-*": internal }
    language: de
model:
  token-budget: 1000
