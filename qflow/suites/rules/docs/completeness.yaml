C-001:
  reason: Without a starting state, the result depends on whatever the last run left behind.
  exemptions: Smoke cases that start anonymous.
  bad:
    Preconditions: none
  good:
    Preconditions: Signed in as {{USER_EMAIL}}; the cart is empty

C-002:
  reason: Test_Data is where a reader learns what the case needs before it can run.
  exemptions: Values captured or generated at run time. A variable that the environment defines is only informational.
  bad:
    Steps: "[ACT] fill 'Coupon': {{coupon}}"
  good:
    Steps: "[ACT] fill 'Coupon': {{coupon}}"
    Test_Data: coupon=@td(COUPON.code)

C-003:
  reason: 'One observation can hold by accident: a success message does not show that anything was stored.'
  bad:
    Assertions: "[DOM] 'Cart' heading is visible"
  good:
    Assertions: |-
      [DOM] 'Cart' heading is visible
      [STATE] the cart holds 1 item

C-004:
  reason: >-
    A page can report success for a request that failed. Only another layer shows that the change was stored.
  exemptions: Read-only cases.
  bad:
    Steps: |-
      [GQL-OP add]
        mutation { addItem(command: { productId: "{{ID}}" }) { id } }
      [GQL-EXEC add]
    Cross_Layer_Checks: ''
  good:
    Steps: |-
      [GQL-OP add]
        mutation { addItem(command: { productId: "{{ID}}" }) { id } }
      [GQL-EXEC add]
    Cross_Layer_Checks: '[STOREFRONT] the cart page lists the added item'

C-005:
  reason: GraphQL answers 200 even when a mutation fails, and says so only in errors[].
  exemptions: An [ERRORS] assertion, including one that expects errors. Set-up and tidy-up operations.
  bad:
    Steps: |-
      [GQL-OP add]
        mutation { addItem(command: { productId: "{{ID}}" }) { id } }
      [GQL-EXEC add]
    Assertions: '[DATA label=add] data.addItem.id is non-null'
  good:
    Steps: |-
      [GQL-OP add]
        mutation { addItem(command: { productId: "{{ID}}" }) { id } }
      [GQL-EXEC add]
    Assertions: '[ERRORS label=add] errors[] empty'

C-006:
  reason: Failure signals let a runner stop early and say why. They are separated by commas, semicolons or lines.
  bad:
    Failure_Signals: ''
  good:
    Failure_Signals: "'Cart' heading absent after the page loads; 5xx response from /graphql"

C-007:
  reason: >-
    What one case leaves behind changes the result of the next. An empty cell does not say if it leaves anything.
  exemptions: '`none`.'
  bad:
    Cleanup: ''
  good:
    Cleanup: none

C-008:
  reason: Such a case cannot run alone or in parallel, and it fails whenever the other one does.
  exemptions: '`state from <ID> (the state, spelled out)`, and a mere mention of a case.'
  bad:
    Preconditions: Run CART-004 first
  good:
    Preconditions: state from CART-004 (the cart holds two items)
