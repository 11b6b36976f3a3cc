import json

import pytest

from qflow.suites.findings import Severity
from tests.suites.rules.support import operation, table

ID = "3f2b8c1e-9a47-4d05-b6e3-71c0d2a94f58"
ROOT = "ab12cd34ef56ab12cd34ef56ab12cd34"
ALIASES = {
    "LAMP": {"file": "products", "filter": {"id": "1"}, "fields": {"sku": "sku", "name": "name"}},
    "BUYER": {"_inline": True, "email": "ann@shop.test", "password": "Maple-77!"},
    "MAIN_CATALOG": {"_inline": True, "id": ROOT},
}
FILES = {
    ".env.qa": "FRONT_URL=https://shop.acme.test\nADMIN_URL=https://hq.acme.test\nBACK_URL=https://hq.acme.test/\n"
    "USER_EMAIL=bob@shop.test\n",
    "test-data/aliases.json": json.dumps(ALIASES),
    "test-data/products.csv": "id,sku,name,slug\n1,LMP-100,Brass Desk Lamp,brass-desk-lamp\n",
    "docs/sitemap.md": "- `#!/workspace/orders`\n- `#!/workspace/catalog/:id/items`\n",
}


@pytest.fixture
def shop(bench):
    return bench.add(FILES)


@table(
    DV_001="""
        + [ACT] type {{VOUCHER}}
        + [ACT] type @td(LAMP.colour)
        + [ACT] type @td(SOFA.sku)
        + [GQL-OP a] ¶ query { a(at: "{{NOW_MS}}") } ¶ [GQL-EXEC a]
        - [ACT] type {{ message }}, ${OTHER} and {{timestamp}}
        - [ACT] open {{url}} and type @td(products, sku=LMP-100, name)
        - [GQL-CAPTURE a.data.id -> ITEM] ¶ [ACT] open {{ITEM}}
    """,
    DV_002="""
        + [ACT] fill 'Store address': https://shop.acme.test
        + [NAV] https://www.acme-lamps.test/cart
        + [HTTP] GET http://localhost:8080/api/health
        - [HTTP] GET {{BACK_URL}}/api with Origin: https://qa.other.test
        - [ACT] paste https://youtube.com/watch?v=1
        - [NAV] https://example.com
        - [ASSERT] the address starts with https://
    """,
    DV_003="""
        + [ACT] sign in as carl@shop.test
        + [HTTP] POST /token username={{USER_EMAIL}} password=Birch-12!
        + [ACT] log in with {{USER_EMAIL}}, password: 'letmein'
        + [ACT] Enter 'Birch-12!' in the Password field
        - [ACT] fill 'Email': new+{{timestamp}}@shop.test ¶ [ACT] fill 'Password': {{USER_PASSWORD}}
        - [ACT] fill 'Password': 'WrongBirch-12!'
        - [ACT] click the password field, then 'Forgot password'
        - [ACT] invite carl@shop.test
    """,
    DV_004="""
        + [ACT] search for SKU: CHR-220
        + [ACT] add 'Oak Side Table' to the cart
        - [ACT] search for SKU: LMP-100
        - [ACT] add any in-stock product
        - [ACT] create a new product with SKU: CHR-220
    """,
    DV_005="""
        + [NAV] {{ADMIN_URL}}/#!/workspace/invoices
        + [NAV] open #!/workspace/orders/archive
        - [NAV] {{ADMIN_URL}}/#!/workspace/orders/{{ORDER_ID}}?tab=2
        - [NAV] {{BACK_URL}}/#!/workspace/catalog/lamps/items.
        - [HTTP] GET {{ADMIN_URL}}/api/invoices
    """,
    DV_013=f"""
        + [NAV] /expenses/884213
        - [NAV] /reports/2031
        + [ACT] open order {ID}
        + [ACT] open order {ID.replace("-", "").upper()}
        + [HTTP] GET /api/items?productId=48213
        + [NAV] {{{{FRONT_URL}}}}/order/48213
        - [ACT] open order 00000000-0000-0000-0000-000000000001
        - [ACT] filter by category.subtree:{ROOT}
        - [ACT] open the non-existent order {ID}
        - [ASSERT] status=404
    """,
    DV_014="""
        + [NAV] {{FRONT_URL}}/lighting/brass-desk-lamp
        + [NAV] {{FRONT_URL}}/product/oak-side-table
        + [NAV] open Oak Side Table PDP
        + [ACT] type LMP-100
        - [ACT] search for SKU TEST-100
        - [ACT] open any product (e.g. Brass Desk Lamp)
        - [HTTP] GET /api/catalog/products/nonexistent-id
    """,
    DV_015="""
        + [ACT] invite carl@shop.test
        - [ACT] invite carl-{unix_ms}@shop.test and @td(BUYER.email)
        - [ACT] type the invalid address carl@@shop.test
    """,
    DV_017="""
        + [ACT] fill 'Street': '12 Harbour View Road'
        + [ACT] fill 'Card number': 4111 1111 1111 1111
        + [ACT] fill 'Promo code': 'WINTER'
        - [ACT] apply the invalid coupon NOPE123
        - [ACT] apply coupon WINTER5 (one-off, made by the setup above)
        - [ACT] apply the coupon SHOP-412 describes
    """,
    DV_018="""
        + [WAIT] wait for 30s
        + [ACT] set quantity to 37
        - [WAIT] up to 60s for the index to update
        - [ACT] set quantity to 2
        - [ACT] set quantity to 101 (stock is 100)
    """,
    DV_019="""
        + [GQL-OP a] ¶ query { a }
        + [GQL-OP a] ¶ query { a } ¶ [GQL-EXEC a] ¶ [GQL-EXEC a]
        + [GQL-OP a] ¶ query { a } ¶ [GQL-EXEC a] ¶ [GQL-CAPTURE b.data.id → ID]
        + [GQL-OP a] ¶ query { a } ¶ [GQL-VARS b] {} ¶ [GQL-EXEC a]
        + [REST-OP a] ¶ GET /api/a
        - [gql-op a] ¶ query { a } ¶ [gql-exec a]
        - [REST-OP] POST /api/a, then open it
    """,
)
def test_steps(shop, code, text, flagged):
    assert bool(shop.findings(code, Steps=text)) is flagged


@table(
    DV_016="""
        + [DOM] net pay is 2,310.55 EUR
        + [DOM] the total reads USD 14.10
        + [DATA] cart.total.amount = 149.99
        + [DOM] the list shows 48 products
        + [DOM] order number is CO240117-00042
        + [DOM] product title is 'Oak Side Table'
        - [DOM] shipping is $0.00
        - [DOM] the price has the format $1,234.56
        - [DOM] the list shows at least 12 products
        - [MATH] total = 2 × unit price
    """
)
def test_assertions(shop, code, text, flagged):
    assert bool(shop.findings(code, Assertions=text)) is flagged


def test_a_binding_to_a_variable_does_not_define_it(shop):
    assert shop.marked("DV-001", Test_Data="VOUCHER={{VOUCHER}}") == "{{VOUCHER}}"


@pytest.mark.parametrize(("step", "flagged"), [("[ACT] click 'Save'", False), ("[NAV] {{FRONT_URL}}", True)])
def test_cleanup_may_use_the_id_of_what_the_steps_stored(shop, step, flagged):
    assert bool(shop.findings("DV-001", Steps=step, Cleanup="DELETE /api/shelves/{{SHELF_ID}}")) is flagged


@pytest.mark.parametrize(("password", "flagged"), [("Tulip-2030!", True), ("tulip2030", False)])
def test_a_test_of_password_rules_may_spell_out_only_weak_ones(shop, password, flagged):
    steps = f"[ACT] fill 'Password': '{password}'"
    assert bool(shop.findings("DV-003", Title="Password validation", Steps=steps)) is flagged


def test_a_mistyped_variable_gets_the_right_name(shop):
    assert "FRONT_URL" in shop.findings("DV-001", Steps="[NAV] {{FRONT_ULR}}")[0].fix


def test_references_are_said_to_be_unchecked_without_an_alias_file(bench):
    (finding,) = bench.findings("DV-001", Steps="[ACT] type @td(LAMP.sku)")
    assert finding.severity is Severity.INFORMATIONAL and "not checked" in finding.message


def test_an_assertion_must_name_a_declared_operation(shop):
    assert shop.findings("DV-019", Steps=operation("query { a }"), Assertions="[ERRORS label=mian] errors[] empty")


@pytest.mark.parametrize(("host", "is_own"), [("qa-admin.lamps.com", True), ("sandbox-admin.payments.com", False)])
def test_a_host_that_no_variable_holds_is_replaced_only_in_the_teams_own_domain(bench, host, is_own):
    bench.add({".env.qa": "FRONT_URL=https://qa-shop.lamps.com\n"})
    cells = {"Steps": f"[NAV] https://{host}/orders"}
    written, offered = bench.fixed("DV-002", **cells), bench.offered("DV-002", **cells)
    assert (written if is_own else offered)["Steps"] == "[NAV] {{ADMIN_URL}}/orders"
    assert not (offered if is_own else written)


def test_addresses_become_the_variables_that_hold_them(shop):
    steps = (
        "[NAV] https://hq.acme.test/#!/orders\n[HTTP] GET https://hq.acme.test/api/x\n[NAV] https://elsewhere.test/a"
    )
    assert shop.fixed("DV-002", Steps=steps, Test_Data="url=https://shop.acme.test/cart") == {
        "Steps": "[NAV] {{ADMIN_URL}}/#!/orders\n[HTTP] GET {{BACK_URL}}/api/x\n[NAV] https://elsewhere.test/a",
        "Test_Data": "url={{FRONT_URL}}/cart; admin_url={{ADMIN_URL}}; back_url={{BACK_URL}}",
    }


@pytest.mark.parametrize(
    ("account", "password", "expected"),
    [
        ("bob@shop.test", "Birch-12!", "{{USER_EMAIL}} {{USER_PASSWORD}}"),
        ("ann@shop.test", "Maple-77!", "@td(BUYER.email) @td(BUYER.password)"),
        ("ann@shop.test", "Birch-12!", "@td(BUYER.email) Birch-12!"),
        ("carl@shop.test", "Birch-12!", None),
        ("vip@shop.test", "Birch-12!", None),
    ],
)
def test_credentials_are_replaced_only_by_those_of_the_same_account(shop, account, password, expected):
    steps = "[ACT] fill 'Email': {}\n[ACT] fill 'Password': {}"
    fixed = shop.fixed("DV-003", Steps=steps.format(account, password))
    assert fixed.get("Steps") == (expected and steps.format(*expected.split()))


def test_a_negative_case_keeps_its_password(shop):
    steps = "[ACT] fill 'Email': {{USER_EMAIL}}\n[ACT] fill 'Password': Birch-12!"
    assert shop.fixed("DV-003", Title="Sign-in fails", Steps=steps) == {}
    assert shop.fixed("DV-003", Steps=steps, Assertions="[DOM] an error message is shown") == {}


def test_a_password_is_not_repeated_in_the_message(shop):
    (finding,) = shop.findings("DV-003", Steps="[ACT] fill 'Password': Birch-12!")
    assert "Birch" not in finding.message + finding.fix


def test_stored_ids_are_found_in_the_fixtures_in_scope(shop):
    shop.add(
        {
            "test-data/aliases.json": json.dumps({**ALIASES, "SALE": {"_inline": True, "id": ID}}, indent=1),
            "test-data/coupons.csv": f"code,gql_id\nSPRING,{ID}\n",
            "test-data/users.csv": f"name,platform_id,seeded\nAnn,{ID},true\n",
        }
    )

    def files(**options):
        return sorted(finding.file for finding in shop.findings("DV-020", Test_Data="id=@td(SALE.id)", **options))

    assert files() == ["test-data/aliases.json", "test-data/coupons.csv"]
    assert files(everything=False) == ["test-data/aliases.json"]
    shop.options = {"reseeded": ["SALE.id", "gql_id"]}
    assert files() == []


def test_an_account_that_no_variable_holds_is_only_offered_the_standard_one(bench):
    steps = "[ACT] fill 'Email': {}\n[ACT] fill 'Password': Birch-12!"
    assert bench.offered("DV-003", Steps=steps.format("carl@shop.test"))["Steps"] == steps.format("{{USER_EMAIL}}")
