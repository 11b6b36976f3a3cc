DV-001:
  reason: The case would run with `{{NAME}}` or `@td(…)` itself as the value.
  exemptions: >-
    Names from the committed .env layers and templates, the sixteen standard names, keys of Test_Data, and values
    that are captured or generated at run time. In Cross_Layer_Checks and Cleanup, the id of what the steps stored.
  files:
    test-data/aliases.json: '{"LAMP": {"_inline": true, "sku": "LMP-100"}}'
  bad:
    Steps: '[NAV] {{SHOP_ADDRESS}}/product/@td(LAMP.slug)'
  good:
    Steps: '[NAV] {{FRONT_URL}}/product/@td(LAMP.sku)'

DV-002:
  reason: The case runs against that one host, whichever environment was asked for.
  exemptions: Foreign and dummy addresses used as input.
  files:
    .env.qa: |
      FRONT_URL=https://qa.shop.test
  bad:
    Steps: '[NAV] https://qa.shop.test/cart'
  good:
    Steps: '[NAV] {{FRONT_URL}}/cart'

DV-003:
  reason: It puts a secret in the repository, and the case breaks when the password is changed.
  exemptions: Identities made unique at run time, and input that is wrong on purpose.
  bad:
    Steps: |-
      [ACT] fill 'Email': {{USER_EMAIL}}
      [ACT] fill 'Password': Tulip-2030!
  good:
    Steps: |-
      [ACT] fill 'Email': {{USER_EMAIL}}
      [ACT] fill 'Password': {{USER_PASSWORD}}

DV-004:
  reason: Nothing guarantees that the product exists, so the case fails when the catalogue changes.
  exemptions: “Any in-stock product”, and products that the case creates.
  files: &products
    test-data/products.csv: |
      id,sku,name
      1,LMP-100,Brass Desk Lamp
    test-data/aliases.json: '{"LAMP": {"file": "products", "filter": {"id": "1"}, "fields": {"sku": "sku"}}}'
  bad:
    Steps: '[ACT] search for SKU CHR-220'
  good:
    Steps: '[ACT] search for SKU @td(LAMP.sku)'

DV-005:
  reason: The case fails at its first step, for a reason that has nothing to do with what it tests.
  exemptions: API paths.
  files:
    sitemap.md: |
      - Orders: `#!/workspace/orders`
  bad:
    Steps: '[NAV] {{ADMIN_URL}}/#!/workspace/order-list'
  good:
    Steps: '[NAV] {{ADMIN_URL}}/#!/workspace/orders'

DV-006:
  reason: The server refuses the whole request, as it does one that does not parse.
  exemptions: An operation that is wrong on purpose. Types that a Markdown reference does not list.
  files: &schema
    schema.graphql: |
      type Query { cart(storeId: String!): Cart }
      type Mutation { addItem(command: AddItem!): Cart }
      input AddItem { productId: String!, quantity: Int! }
      type Cart { id: ID!, itemsCount: Int!, total: Money! }
      type Money { amount: Float!, currency: Currency! }
      type Currency { code: String! }
  bad:
    Steps: |-
      [GQL-OP main]
        query { basket(storeId: "{{STORE_ID}}") { id itemsCount total { amount currency { code } } } }
      [GQL-EXEC main]
  good:
    Steps: |-
      [GQL-OP main]
        query { cart(storeId: "{{STORE_ID}}") { id itemsCount total { amount currency { code } } } }
      [GQL-EXEC main]

DV-007:
  reason: The mutation takes one argument, `command`, and refuses any other.
  exemptions: An operation that is wrong on purpose. Types that a Markdown reference does not list.
  files: *schema
  bad:
    Steps: |-
      [GQL-OP main]
        mutation { addItem(productId: "{{ID}}" quantity: 1) { id } }
      [GQL-EXEC main]
  good:
    Steps: |-
      [GQL-OP main]
        mutation { addItem(command: { productId: "{{ID}}" quantity: 1 }) { id } }
      [GQL-EXEC main]

DV-008:
  reason: The server refuses the request before it runs anything.
  exemptions: An operation that is wrong on purpose. Types that a Markdown reference does not list.
  files: *schema
  bad:
    Steps: |-
      [GQL-OP main]
        query { cart(storeID: "{{STORE_ID}}") { id itemsCount total { amount currency { code } } } }
      [GQL-EXEC main]
  good:
    Steps: |-
      [GQL-OP main]
        query { cart(storeId: "{{STORE_ID}}") { id itemsCount total { amount currency { code } } } }
      [GQL-EXEC main]

DV-009:
  reason: The server refuses such a selection, and an assertion on a field that was not selected reads nothing.
  exemptions: An operation that is wrong on purpose. Types that a Markdown reference does not list.
  files: *schema
  bad:
    Steps: |-
      [GQL-OP main]
        query { cart(storeId: "{{STORE_ID}}") { id itemCount total { amount currency { code } } } }
      [GQL-EXEC main]
  good:
    Steps: |-
      [GQL-OP main]
        query { cart(storeId: "{{STORE_ID}}") { id itemsCount total { amount currency { code } } } }
      [GQL-EXEC main]

DV-010:
  reason: The server refuses the input, so the case never reaches what it is meant to test.
  exemptions: An operation that is wrong on purpose. Types that a Markdown reference does not list.
  files: *schema
  bad:
    Steps: |-
      [GQL-OP main]
        mutation { addItem(command: { productId: "{{ID}}" quantitiy: 1 }) { id } }
      [GQL-EXEC main]
  good:
    Steps: |-
      [GQL-OP main]
        mutation { addItem(command: { productId: "{{ID}}" quantity: 1 }) { id } }
      [GQL-EXEC main]

DV-011:
  reason: 'A money value holds its currency as an object: `currency { code }`.'
  exemptions: An operation that is wrong on purpose. Types that a Markdown reference does not list.
  files: *schema
  bad:
    Steps: |-
      [GQL-OP main]
        query { cart(storeId: "{{STORE_ID}}") { id itemsCount total { amount currencyCode } } }
      [GQL-EXEC main]
  good:
    Steps: |-
      [GQL-OP main]
        query { cart(storeId: "{{STORE_ID}}") { id itemsCount total { amount currency { code } } } }
      [GQL-EXEC main]

DV-012:
  reason: A resolver runs only when its field is selected, so most of the type goes untested.
  exemptions: Negative cases, counter probes, read-backs, set-up, and a selection that a comment explains.
  bad:
    Steps: |-
      [GQL-OP product]
        query { product(id: "1") { id } }
      [GQL-EXEC product]
  good:
    Steps: |-
      [GQL-OP product]
        query { product(id: "1") { id name slug price { amount } } }
      [GQL-EXEC product]

DV-013:
  reason: The id means nothing in another environment, or in this one after it is seeded again.
  exemptions: >-
    All-zero and other made-up ids. Constants: those in catalog.md, store-settings.md or the config, and the id
    of an inline alias for a catalogue or store.
  bad:
    Steps: '[NAV] {{FRONT_URL}}/order/7c9e6679-7425-40de-944b-e07fc1f90ae7'
  good:
    Steps: '[NAV] {{FRONT_URL}}/order/{{ORDER_ID}}'

DV-014:
  reason: Catalogues differ between environments. A reference is corrected once, and a literal in every case.
  exemptions: '`{{TEST_SKU}}`, `@td()`, seeded `TEST-*` products, examples, and products that the case creates.'
  files: *products
  bad:
    Steps: "[ACT] click 'Brass Desk Lamp'"
  good:
    Steps: "[ACT] click '@td(LAMP.name)'"

DV-015:
  reason: The account exists in one environment only, and runs in parallel get in each other's way.
  exemptions: Variables, fixture references, addresses generated at run time, and those that are wrong on purpose.
  bad:
    Steps: "[ACT] fill 'Invite': buyer@shop.test"
  good:
    Steps: "[ACT] fill 'Invite': buyer+{{TIMESTAMP}}@shop.test"

DV-016:
  reason: Prices, order numbers, slugs, titles and counts change with the data, though nothing is broken.
  exemptions: >-
    Identities, orderings, patterns, zero, captured values, and text that the case itself enters. A price is Medium
    when Test_Data sets it.
  bad:
    Assertions: "[DOM] 'Total' shows $149.99"
  good:
    Assertions: '[MATH] total = unit price × quantity'

DV-017:
  reason: When the value expires or stops validating, it has to be found in every case that copied it.
  exemptions: A one-off with its reason noted, and input that is wrong on purpose.
  bad:
    Steps: '[ACT] apply coupon code SPRING10'
  good:
    Steps: '[ACT] apply coupon code @td(COUPON.code)'

DV-018:
  reason: The next editor cannot tell whether the number matters.
  exemptions: Patterns, formulas, small quantities, and numbers that the title, Preconditions or Test_Data give.
  bad:
    Steps: '[WAIT] wait 45 seconds'
  good:
    Steps: '[WAIT] up to 45 seconds for the search index to update'

DV-019:
  reason: The runner stops before it sends anything, so the case never runs.
  exemptions: Cases with no labelled operation.
  bad:
    Steps: |-
      [GQL-OP cart]
        query { cart { id } }
      [GQL-EXEC basket]
  good:
    Steps: |-
      [GQL-OP cart]
        query { cart { id } }
      [GQL-EXEC cart]

DV-020:
  reason: A stored id goes stale at the next reseeding, and every case that uses it fails at once.
  exemptions: >-
    Ids that the seeder rewrites: tables with a `seeded` column, and names listed under `reseeded` in the config.
    Unless all suites are reviewed, fixtures that the reviewed ones do not use.
  files:
    test-data/promotions.csv: |
      name,code
      Spring,SPRING10
  bad_files:
    test-data/promotions.csv: |
      name,id
      Spring,7c9e6679-7425-40de-944b-e07fc1f90ae7
  bad:
    Test_Data: promotion=@td(promotions, name=Spring, id)
  good:
    Test_Data: promotion=@td(promotions, name=Spring, code)
