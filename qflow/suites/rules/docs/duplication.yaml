DUP-001:
  reason: The second case costs time on every run and finds nothing new. Over 80% of the steps must be shared.
  exemptions: Cases that differ in role, setting, data or expected result.
  bad:
    - Title: Checkout opens from the cart
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
    - Title: Cart leads to checkout
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
  good:
    - Title: Checkout opens from the cart
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
    - Title: Cart leads to checkout
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
      Preconditions: A guest, not signed in

DUP-002:
  reason: The two copies drift apart, and one ends up testing what the product no longer does.
  exemptions: As for DUP-001. Unless all suites are reviewed, only those of the same domain are compared.
  bad:
    - Title: Checkout opens from the cart
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
    - Title: Cart leads to checkout
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
      file: regression/suites/other.csv
  good:
    - Title: Checkout opens from the cart
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
    - Title: Cart leads to checkout
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
      Preconditions: A guest, not signed in
      file: regression/suites/other.csv

DUP-003:
  reason: Testing a feature in the storefront, the admin and the API is expected, so this is never reported.

DUP-004:
  reason: When the first 70% of the steps are a copy, a change to that flow has to be made in both cases.
  exemptions: Runner-native cases, whose scaffolding has to be repeated.
  bad:
    - Title: Checkout opens from the cart
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
    - Title: Choose pickup
      Assertions: "[DOM] 'Pickup' is selected"
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
        [ACT] select 'Pickup'
  good:
    - Title: Checkout opens from the cart
      Steps: |-
        [NAV] {{FRONT_URL}}/cart
        [ACT] click 'Checkout'
        [WAIT] 'Shipping' is visible
    - Title: Choose pickup
      Assertions: "[DOM] 'Pickup' is selected"
      Preconditions: state from EX-001 (checkout is open)
      Steps: "[ACT] select 'Pickup'"
