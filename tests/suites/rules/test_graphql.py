import json

import pytest
from graphql import build_schema, introspection_from_schema

from tests.suites.rules.support import operation

SDL = """
type Query { cart(storeId: String): CartType, products(query: String): ProductConnection, me: User }
type Mutation { addItem(command: InputAddItemType): CartType }
input InputAddItemType { productId: String, quantity: Int, address: InputAddressType }
input InputAddressType { city: String }
type CartType { id: ID, itemsCount: Int, total: MoneyType, items: [LineItemType] }
type LineItemType { id: ID, sku: String, currencyCode: String }
type MoneyType { amount: Float, currency: CurrencyType }
type CurrencyType { code: String }
type ProductConnection { totalCount: Int, items: [Product] }
type Product { id: ID, name: String }
type User { id: ID }
"""
MARKDOWN = """
Search takes `query`, not `keyword`.
## Queries
```
cart(storeId: String)
products(query: String)
me()
```
## Mutations
| Mutation | Command Type |
|---|---|
| `addItem` | `InputAddItemType` |
## Types
### CartType
Fields: `id`, `itemsCount`, `total`, `items`
### LineItemType
Fields: `id`, `sku`, `currencyCode`
### MoneyType
Fields: `amount`, `currency`
### ProductConnection
Fields: `totalCount`, `items`
### Product
Fields: `id`, `name`
### InputAddItemType
Fields: `productId: String (required)`, `quantity: Int`, `address: InputAddressType`
### InputAddressType
Fields: `city: String`
"""
REFERENCES = {
    "api/schema.graphql": SDL,
    "introspection.json": json.dumps({"data": introspection_from_schema(build_schema(SDL))}),
    ".notes/api/graphql-schema.md": MARKDOWN,
}
CODES = ["DV-006", "DV-007", "DV-008", "DV-009", "DV-010", "DV-011"]


@pytest.fixture(params=REFERENCES)
def api(bench, request):
    return bench.add({request.param: REFERENCES[request.param]})


def faults(api, **cells):
    return {code: api.marked(code, **cells) for code in CODES if api.findings(code, **cells)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("query { cart(storeId: {{STORE}}) { __typename items { currencyCode } total { amount } } }", {}),
        ("mutation($a: InputAddItemType) { addItem(command: $a) { n: itemsCount } }", {}),
        ("mutation { createCart { id } }", {"DV-006": "createCart"}),
        ("query { addItem { id } }", {"DV-006": "addItem"}),
        ('query { cart(storeId: ""a"") { id } }', {"DV-006": "[GQL-OP main]"}),
        ("mutation { addItem(quantity: 1) { id } }", {"DV-007": "quantity: 1"}),
        ('query { products(keyword: "a") { totalCount } }', {"DV-008": "keyword"}),
        ("query { cart { id totals { amount } } }", {"DV-009": "totals"}),
        ("query { products { items { id title } } }", {"DV-009": "title"}),
        ("query { cart { ...F } } fragment F on CartType { size }", {"DV-009": "size"}),
        ('mutation { addItem(command: { address: { town: "a" } }) { id } }', {"DV-010": "town"}),
        ("query { cart { total { amount currencyCode } } }", {"DV-011": "currencyCode"}),
    ],
)
def test_every_kind_of_reference_gives_the_same_findings(api, text, expected):
    assert faults(api, Steps=operation(text)) == expected


def test_graphql_quoted_in_prose_is_checked_unless_it_is_abridged(api):
    assert faults(api, Steps="1. Run:\n   query { cart(shop: <id>) { id } } in the explorer") == {"DV-008": "shop"}
    assert faults(api, Steps="1. Run query { cart(shop: …) { … } }") == {}


def test_a_type_that_the_markdown_does_not_list_proves_nothing(bench):
    bench.add({"graphql-schema.md": MARKDOWN})
    assert faults(bench, Steps=operation("query { me { nickname product { a b c } } }")) == {}


def test_an_operation_that_is_wrong_on_purpose_is_neither_reported_nor_fixed(api):
    cells = {"Steps": operation("query { cart { itemCount } }"), "Assertions": "[ERRORS label=main] errors[] non-empty"}
    assert faults(api, Title="Unknown field is refused", **cells) == {}
    assert faults(api, Title="A guest is refused", **cells) == {"DV-009": "itemCount"}
    assert api.fixed("DV-009", Title="A guest is refused", **cells) == {}


def test_an_assertion_on_a_field_that_is_not_selected(api):
    assertions = "[COUNT label=main] data.cart.items.length > 0\n[DATA label=main] cart.items[?id=1].sku = A"
    cells = {"Steps": operation("query { cart { items { id } } }"), "Assertions": assertions}
    assert faults(api, **cells) == {"DV-009": "cart.items[?id=1].sku"}


def test_a_corrected_field_is_followed_into_assertions_and_captures(api):
    def cells(selection, path):
        return {
            "Steps": operation(f"query {{ cart {{ total {{ amount {selection} }} }} }}")
            + f"\n[GQL-CAPTURE main.data.cart.total.{path} → CODE]",
            "Assertions": f"[DATA label=main] data.cart.total.{path} = USD",
        }

    assert api.fixed("DV-011", **cells("currencyCode", "currencyCode")) == cells("currency { code }", "currency.code")


@pytest.mark.parametrize(
    ("code", "wrong", "right"),
    [
        ("DV-007", "mutation { addItem(quantity: 1) { id } }", "mutation { addItem(command: { quantity: 1 }) { id } }"),
        ("DV-007", "mutation { addItem(input: {}) { id } }", "mutation { addItem(command: {}) { id } }"),
        ("DV-009", "query { cart { itemsCuont } }", "query { cart { itemsCount } }"),
        ("DV-009", "query { cart { id subTotal } }", None),
        ("DV-010", "mutation { addItem(command: { productSku: 1 }) { id } }", None),
    ],
)
def test_only_a_certain_correction_is_written(api, code, wrong, right):
    assert api.fixed(code, Steps=operation(wrong)).get("Steps") == (right and operation(right))


def test_a_rename_that_the_reference_spells_out_is_applied(bench):
    bench.add({"graphql-schema.md": MARKDOWN})
    steps = operation('query { products(keyword: "a") { totalCount } }')
    assert bench.fixed("DV-008", Steps=steps) == {"Steps": steps.replace("keyword", "query")}


@pytest.mark.parametrize(
    ("steps", "thin"),
    [
        (operation("query { products { items { id name } } }"), True),
        (operation("query { products { totalCount } }"), False),
        (operation("query { cart { id } } # enough to find it"), False),
        (operation("query { me { id } }", "setup") + "\n" + operation("query { cart { a b c } }"), False),
        (operation("query { cart { ...All } } fragment All on CartType { a b c }"), False),
    ],
)
def test_thin_selections(bench, steps, thin):
    assert bool(bench.findings("DV-012", Steps=steps)) is thin
