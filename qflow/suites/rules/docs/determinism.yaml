D-001:
  reason: The tag tells a runner whether to navigate, act, wait or check. Without it, each run decides anew.
  exemptions: Operation bodies, dividers, a number before or after the tag, and legacy cases that use no tags
    at all.
  bad:
    Steps: |-
      1. Go to {{FRONT_URL}}/cart
      2. Wait for the 'Cart' heading
  good:
    Steps: |-
      1. [NAV] Go to {{FRONT_URL}}/cart
      2. [WAIT] Wait for the 'Cart' heading

D-002:
  reason: A page can have several controls that fit a description, so runs end up using different ones.
  exemptions: A label, with or without quotes, a selector, an exact position, or a control that is used again.
  bad:
    Steps: '[ACT] click the submit button'
  good:
    Steps: "[ACT] click the 'Place order' button"

D-003:
  reason: “Verify the totals” passes or fails on what the reader happens to look at.
  exemptions: >-
    Ticking a box, confirming a dialog, and the word as a noun or inside a label. In a team's own file, a check
    that has an expected result.
  bad:
    Steps: '[ASSERT] verify the order summary'
  good:
    Steps: '[ASSERT] verify the order summary lists 2 items'

D-004:
  reason: The next step races the page, so the case passes on a fast day and fails on a slow one.
  exemptions: Focusing, typing, reading and direct API requests. `[PANEL] … opens` counts as a wait.
  bad:
    Steps: |-
      [ACT] click 'Place order'
      [NAV] {{FRONT_URL}}/account/orders
  good:
    Steps: |-
      [ACT] click 'Place order'
      [WAIT] 'Thank you' is visible
      [NAV] {{FRONT_URL}}/account/orders

D-005:
  reason: When such a step fails, the report cannot say which action did, and nothing waits between the two.
  exemptions: “And” inside a label or between nouns, menu paths, and drag and drop.
  bad:
    Steps: "[ACT] type 'lamp' in 'Search' and press Enter"
  good:
    Steps: |-
      [ACT] type 'lamp' in 'Search'
      [KEY] press Enter

D-006:
  reason: Results are reported from Assertions. A verdict that sits in Steps is missed, or is checked twice.
  exemptions: An [ASSERT] that gates a later step.
  bad:
    Steps: |-
      [NAV] {{FRONT_URL}}/cart
      [ASSERT] 'Checkout' is enabled
  good:
    Steps: |-
      [ASSERT] 'Checkout' is enabled
      [ACT] click 'Checkout'
      [WAIT] 'Shipping' is visible
