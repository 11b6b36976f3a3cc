J-tier:
  reason: The tier decides where a test runs and who writes it.
  exemptions: none. The tiers are those of `AGENTS.md` and the template, or else 1 to 3.
  bad: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1 / Tier 2] Verify an export has one row for each order
      - *Priority:* P0
  good: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0

J-low-tier:
  reason: Tier 1 is for one operation of one feature.
  files:
    AGENTS.md: '- Tier 2: end-to-end workflows and upgrades'
  bad: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify exports survive an upgrade
      - *Priority:* P0
  good: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 2] Verify exports survive an upgrade
      - *Priority:* P0

P-priority:
  reason: The priority decides what blocks the release.
  bad: |
    ## Testing Goals

    - Verify an export has one row for each order
  good: |
    ## Testing Goals

    - **[P0]** Verify an export has one row for each order

P-order:
  reason: What blocks the release is read first.
  files:
    AGENTS.md: '- Goals are ordered by priority'
  bad: |
    ## Testing Goals

    - **[P1]** Verify an empty shop cannot start an export
    - **[P0]** Verify an export has one row for each order
  good: |
    ## Testing Goals

    - **[P0]** Verify an export has one row for each order
    - **[P1]** Verify an empty shop cannot start an export

K-priority:
  reason: One test cannot both block the release and be optional.
  bad: |
    ## Testing Goals

    - **[P0]** Verify an export has one row for each order

    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P2
  good: |
    ## Testing Goals

    - **[P0]** Verify an export has one row for each order

    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0

K-requirement-id:
  reason: Without the id, nobody can tell which requirements are covered.
  exemptions: a table's row that continues the one above.
  bad: |
    ## Test Scenarios

    - As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0
  good: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0

K-untraced-goal:
  reason: Only scenarios are carried out.
  exemptions: regression goals, and a goal that shares most of its words with the scenarios.
  bad: |
    ## Testing Goals

    - **[P0]** Verify refunds appear as negative amounts

    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0
  good: |
    ## Testing Goals

    - **[P0]** Verify an export has one row for each order

    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0

K-excluded-goal:
  reason: One of the two is stale, and the approvers cannot tell which.
  bad: |
    ## Testing Goals

    - **[P0]** Verify scheduled Excel exports arrive

    ## Out of Scope

    - **Scheduled Excel exports**
  good: |
    ## Testing Goals

    - **[P0]** Verify an export has one row for each order

    ## Out of Scope

    - **Scheduled Excel exports**

K-regression:
  reason: The scenarios are the new tests. Regression belongs to the strategy.
  bad: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Run the existing checkout regression suite
      - *Priority:* P0
  good: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0

K-no-negative:
  reason: Data is lost on the paths that nobody tried.
  exemptions: a plan with a single scenario.
  files:
    AGENTS.md: '- Negative and edge-case scenarios are considered'
  bad: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order
      - *Priority:* P0
      - *Test Scenario:* [Tier 1] Verify an export keeps the order of the shop
      - *Priority:* P1
  good: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an empty shop cannot start an export
      - *Priority:* P0

K-totals:
  reason: Reports are made from a description's totals, and results are filed by id.
  path: stps/example-std.yaml
  bad: |
    total_scenarios: 2
    scenarios:
      - test_id: TS-1
  good: |
    total_scenarios: 1
    scenarios:
      - test_id: TS-1
