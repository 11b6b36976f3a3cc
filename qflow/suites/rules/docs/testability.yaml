T-001:
  reason: “Correctly”, “properly”, “works” and “as expected” leave the expected result to the reader.
  exemptions: >-
    Quoted text, and a line that goes on to give the criterion. In a team's own format, also a line that says anything
    else that can be checked, and an event that either happens or does not, such as “signs in correctly”.
  bad:
    Assertions: '[STATE] the discount is applied correctly'
  good:
    Assertions: '[STATE] the discount is 10% of the subtotal'

T-002:
  reason: A runner has to know where to look, and what it should find there.
  bad:
    Assertions: '[DOM] the page is updated'
  good:
    Assertions: '[DOM] the cart badge shows 2'

T-003:
  reason: Without the calculation, any number can pass.
  exemptions: A comparison or an equality in words.
  bad:
    Assertions: '[MATH] the total reflects the discount'
  good:
    Assertions: '[MATH] total = subtotal - discount'

T-004:
  reason: A runner sees the page, API responses, the console and the network, and nothing else.
  exemptions: '[EMAIL] and [DB] assertions, and mail in a case that says where to read it.'
  bad:
    Assertions: '[STATE] the order is stored in the database'
  good:
    Assertions: '[STATE] GET /api/orders returns the order'

T-005:
  reason: The runner cannot evaluate it, so it never fails.
  exemptions: Kinds other than ERRORS, DATA, NULL, COUNT, VAR and PERF, which are notes.
  bad:
    Steps: |-
      [GQL-OP cart]
        query { cart { id } }
      [GQL-EXEC cart]
    Assertions: '[DATA label=cart] the cart has an id'
  good:
    Steps: |-
      [GQL-OP cart]
        query { cart { id } }
      [GQL-EXEC cart]
    Assertions: '[DATA label=cart] data.cart.id is non-null'
