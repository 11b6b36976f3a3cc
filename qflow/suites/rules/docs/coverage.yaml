BL-001:
  reason: The citation is how a change to an invariant finds the cases that must change with it.
  exemptions: Cases that are only about how the interface looks.
  bad:
    Priority: High
    Business_Rule: ''
  good:
    Priority: High
    Business_Rule: BL-CART-001

BL-002:
  reason: The case seems to cover a rule that nobody can read.
  exemptions: '`PROPOSED-BL-…` and ids of other schemes.'
  files: &files
    business-logic.md: |
      ## Cart
      ### BL-CART-001: Stock limit
      ### BL-CART-002: Merge at sign-in
  bad:
    Business_Rule: BL-CART-009
  good:
    Business_Rule: BL-CART-001

BL-003:
  reason: These areas handle money, and their known edge cases are the ones that cost most.
  bad:
    Section: Checkout > Payment
    Edge_Case_Refs: ''
  good:
    Section: Checkout > Payment
    Edge_Case_Refs: ECL-1.1

BL-004:
  reason: Nothing would notice if the invariant stopped holding.
  exemptions: Invariants that another suite of the same domain cites.
  files: *files
  bad:
    Business_Rule: BL-CART-001
  good:
    Business_Rule: BL-CART-001; BL-CART-002

BL-005:
  reason: The library lists it because it has gone wrong before.
  exemptions: Patterns that another suite of the same domain cites.
  files:
    edge-cases.md: |
      ## 1. Cart
      ### 1.1 Two tabs
      ### 1.2 Price changes
  bad:
    file: regression/suites/cart.csv
    Edge_Case_Refs: ECL-1.1
  good:
    file: regression/suites/cart.csv
    Edge_Case_Refs: ECL-1.1; ECL-1.2

REQ-001:
  reason: When the case fails, nobody can tell whether the product or the expectation is wrong.
  exemptions: '`smoke-baseline`. An invariant, an edge-case pattern or another case''s id does not count.'
  bad:
    Priority: High
    References: BL-CART-001
  good:
    Priority: High
    References: SHOP-412
