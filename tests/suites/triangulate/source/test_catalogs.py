"""Translation keys, followed into each format of catalogue."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source.catalogs import SUFFIXES, Catalog
from qflow.suites.triangulate.source.files import SourceRepository
from tests.suites.builders import write


def texts(root, files, language="en"):
    repository = SourceRepository(Folder("shop", write(root, files)), language)
    return [(each.text, each.definition) for file in repository.files for each in file.phrases if each.key]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("options/locale/locale_en-US.ini", "; pay = Old\n[cart]\npay = `Pay now`\n"),
        ("locales/en.json", '{\n"cart": {\n"pay": "Pay\\u0020now"}}'),
        ("locales/en/cart.json", '{\n\n"pay": "Pay <b>now</b>"}'),
        ("_locales/en/messages.json", '{\n"cart.pay": {\n"message": "Pay now"}}'),
        ("i18n/en.ts", "export default {\n  cart: {\n    pay: 'Pay now' } } as const"),
        ("config/locales/en.yml", "en:\n  cart:\n    pay: Pay now\n"),
        ("i18n/active.en.toml", '[cart.pay]\n\nother = "Pay now"\n'),
        ("resources/messages.properties", "# Cart\n\ncart.pay: Pay now\r\n"),
        ("lang/en/cart.php", "<?php\nreturn [\n    'pay' => 'Pay now',\n];"),
        ("lang/en/shop.php", "<?php return [\n  'cart' => [\n    'pay' => 'Pay now',\n  ],\n];"),
        ("locale/en/site.po", '#: a.html\n\nmsgid "cart.pay"\nmsgstr ""\n"Pay "\n"now"\n'),
        ("Shop.resx", '<root>\n\n<data name="cart.pay">\n<value>Pay now</value></data></root>'),
        ("translations/shop.en.xlf", '\n\n<trans-unit id="cart.pay"><source>x</source><target>Pay now</target>'),
    ],
)
def test_a_key_leads_to_its_text_and_line(path, content, tmp_path):
    files = {"a.html": "<a>{{ t('cart.pay') }}</a>", path: content}
    assert texts(tmp_path, files) == [("Pay now", f"shop/{path}:3")]


CATALOGS = {
    "locales/en/cart.json": '{"title": "Basket", "tea_one": "Tea", "tea_other": "Teas",'
    '"state": {"a": "New", "b": "Paid"}}',
    "locales/en/admin.json": '{"title": "Office"}',
    "locales/de/cart.json": '{"title": "Korb"}',
    "locales/en.yml": "en:\n  orders:\n    list:\n      title: Orders",
}


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        ("a.js", "const { t } = useTranslation('cart'); t('title')", ["Basket"]),
        ("a.js", "t('admin:title')", ["Office"]),
        ("a.js", "t('cart:tea', { count })", ["Tea", "Teas"]),
        ("a.js", "t(`cart:state.${name}`)", ["New", "Paid"]),
        ("a.js", "t('cart:state').paid", ["New", "Paid"]),
        ("a.js", "sortBy('title')", []),
        ("app/views/orders/_list.html.erb", "<%= t('.title') %>", ["Orders"]),
    ],
)
def test_a_key_is_read_in_its_namespace_and_forms(path, code, expected, tmp_path):
    assert [text for text, _ in texts(tmp_path, CATALOGS | {path: code})] == expected


def test_only_the_site_s_language_is_read(tmp_path):
    assert [text for text, _ in texts(tmp_path, CATALOGS | {"a.js": "t('cart:title')"}, "de")] == ["Korb"]


@given(st.text("a.=:[]{}\"'`\n -&*msgid\\", max_size=40), st.sampled_from(sorted(SUFFIXES)))
def test_a_broken_catalogue_is_no_error(text, suffix):
    catalog = Catalog("en")
    catalog.add(f"en{suffix}", text, "shop/en")
    assert list(catalog.translated("a.js", [])) == []
