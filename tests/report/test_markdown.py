import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from qflow import secrets
from qflow.report.console import printable
from qflow.report.markdown import Bullets, Document, Fold, Table, code, escape, fenced, link, prose

PIECES = [
    *"\\`*_[]()<>|~&#!-+=.:@$ \n\r1a",
    "```",
    "<!-- qflow:x -->",
    "</details>",
    "&amp;",
    "@team",
    "##[",
    "::",
    "1. ",
]
foreign = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)
parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def html(*blocks):
    return parser.render(Document(blocks).render())


def shown(fragment):
    return unescape(fragment).replace("\u200b", "")


@given(foreign)
def test_escaped_text_shows_as_typed(text):
    paragraph = re.fullmatch(r"<p>([^<]*)</p>\n", html(escape(text)))
    assert shown(paragraph[1]) == " ".join(text.split())
    assert not re.search(r"(?<![a-z0-9])@\w", paragraph[1])


@given(foreign)
def test_a_cell_stays_one_cell(text):
    page = html(Table(["a", "b", "c"], [[escape(text), code(text), "end"]]))
    cells = re.findall(r"<td>(?:<code>)?([^<]*)(?:</code>)?</td>", page)
    assert [shown(cell) for cell in cells] == [" ".join(text.split())] * 2 + ["end"]


@given(foreign)
def test_text_cannot_leave_its_fence_even_in_a_list(text):
    page = html(Bullets([f"item\n\n{fenced(text)}"]), "after")
    assert re.findall(r"<(\w+)", page) == ["ul", "li", "p", "pre", "code", "p"]


@given(foreign)
def test_printed_text_issues_no_workflow_command(text):
    for line in re.split(r"[\r\n]", printable(text)):
        assert not line.lstrip().startswith("::")
        assert "##[" not in line


@given(foreign)
def test_prose_formats_nothing_but_code(text):
    assert set(re.findall(r"<(\w+|!)", html(prose(text)))) <= {"p", "code"}


def test_only_web_addresses_are_linked():
    assert link("x", "javascript:alert(1)") == "x"
    assert link("x", "https://example.test/a b)") == "[x](https://example.test/a%20b%29)"


def test_a_secret_is_masked_before_it_is_escaped_or_cut():
    secrets.register("top_*secret*_value")
    assert "top" not in escape("see top_*secret*_value") + code("see top_*secret*_value", limit=12)


@given(st.integers(300, 6_000))
def test_a_cut_report_fits_and_says_what_is_missing(limit):
    rows = [[number, "é" * 40] for number in range(200)]
    text = Document(["**Verdict**", Table(["n", "text"], rows), Fold("More", [Bullets(["x"] * 500)])]).render(
        limit, "X"
    )
    assert len(text.encode()) <= limit
    assert text.startswith("**Verdict**")
    assert text.endswith("The whole of it is in X._")
    assert text.count("<details>") == text.count("</details>")
    if shown_rows := text.count("é" * 40):
        assert f"_{200 - shown_rows} more rows left out._" in text


def test_a_report_of_many_paragraphs_loses_its_last():
    text = Document([f"paragraph {number}" for number in range(1_000)]).render(500, "X")
    assert len(text) <= 500
    assert f"{1_000 - text.count('paragraph')} more parts left out" in text
