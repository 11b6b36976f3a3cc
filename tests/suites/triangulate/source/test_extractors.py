"""The texts that each family of languages gives."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.triangulate.source.extractors import SUFFIXES, phrases_of
from qflow.suites.triangulate.source.phrases import HOLE


def shown(text, suffix):
    found = (each for each in phrases_of(text, suffix) if each.is_shown)
    return [(each.text.replace(HOLE, "…"), each.line, *sorted(each.roles)) for each in found]


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        (".html", "<h1>\n  Tea &amp; cake</h1>", [("Tea & cake", 2, "heading")]),
        (".html", "<a>{% if a %}Pay{% else %}\nWait{% endif %}</a>", [("Pay", 1, "control"), ("Wait", 2, "control")]),
        (".html", "{# Old #}<!-- Old -->\n<th>{% trans 'Sum' %}</th>", [("Sum", 2, "column")]),
        (
            ".html",
            "<p>Hello {{\nname }}, welcome</p>\n<b>Bye</b>",
            [("Hello … , welcome", 1, "text"), ("Bye", 3, "text")],
        ),
        (".html", '<input placeholder="Find" class="Wide">', [("Find", 1, "field")]),
        (".html", "<style>a { content: 'No' }</style>\n<script>\nalert('Done')</script>", [("Done", 3)]),
        (".html", '{% if a == "Paid" %}{% field form.name "Full name" %}', [("Full name", 1, "unknown")]),
        (".html", "<p>Tea</p><![wrong[ x ]]>", [("Tea", 1, "text")]),
        (".tmpl", '<a href="{{Url "x"}}">{{/* Old */}}{{.L.Tr "nav.home"}}</a>', [("nav.home", 1, "control")]),
        (".vue", "<shop-button :label=\"$t('pay')\" />", [("pay", 1, "control")]),
        (".pt", '<p tal:content="structure string:$m">Saved</p>', [("Saved", 1, "text")]),
        (".cshtml", '<button>@Localizer["Pay"]</button>', [("Pay", 1, "control")]),
        (".php", "<label><?= __('Name') ?></label><?php // 'Old'\n ?>", [("Name", 1, "field")]),
        (".erb", "<%# Old %><h2><%= t('.title') %></h2>", [(".title", 1, "heading")]),
        (
            ".tsx",
            "const a = <Menu.Item>\n<Icon /> Pay {n}</Menu.Item>",
            [("Pay …", 2, "control"), ("Pay", 2, "control")],
        ),
        (".tsx", "<Card title={on ? 'Hide' : 'Show'} />", [("Hide", 1, "unknown"), ("Show", 1, "unknown")]),
        (".jsx", '<b><FormattedMessage id="pay" /></b>', [("pay", 1, "unknown")]),
        (".ts", "// label: 'Old'\nconst a = <T>(b) => ({ label: `Top ${n}`, id: 'Inner' })", [("Top …", 2)]),
        (".js", "html`<ul>${a.map(b => `\n<a>${t('go')}</a>`)}</ul>`", [("go", 2, "control")]),
        (
            ".py",
            '"""Old"""\nname = Field(_("full "\n"name"), help_text=f"Up to {n}")',
            [("full name", 2), ("Up to …", 3)],
        ),
        (".py", 'print "x"\nLABEL = {"title": _("Cart")}', [("Cart", 2)]),
        (".py", 'COLUMNS = {"title": "Cart", **more}', [("Cart", 1)]),
        (".go", '// Tr("old")\nctx.Flash.Error(ctx.Tr("form.taken"))', [("form.taken", 2)]),
        (".cs", '/* Title = "Old" */ Title = "Cart";', [("Cart", 1)]),
        (".rb", "# title: 'Old'\nlink title: 'It\\'s here'", [("It's here", 2)]),
    ],
)
def test_shown_texts_come_with_their_line_and_kind_of_element(suffix, text, expected):
    assert shown(text, suffix) == expected


def test_code_that_is_nested_too_deeply_has_no_texts():
    assert phrases_of("t(" * 5000 + "'Pay'" + ")" * 5000, ".js") == []


FRAGMENTS = [
    *("<a", ">", "</a>", "'", '"', "`", "${", "}", "{{", "}}", "{%", "%}", "t(", ")", "Save", "\n", " ", "<!--"),
    *("//", "/*", '"""', "<script>", "</script>", " title=", "\ue002", "\ue003", "9", "²", "\0", "<![", "&#"),
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), st.sampled_from(sorted(SUFFIXES)))
def test_any_file_is_read_and_its_texts_lie_within_it(text, suffix):
    assert all(1 <= phrase.line <= text.count("\n") + 1 for phrase in phrases_of(text, suffix))
