from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.text.markdown import text_blocks, without_code_blocks
from qflow.text.passages import passages_of

PAGE = "\ufeff# Shop\r\n## Cart\r\n- Press **Buy**. It pays.\r\n\r\n~~~\r\n# No\r\n~~~\r\n|a|b|\r\n|-|-|\r\n|1|2|\r\n"


def test_blocks_have_their_lines_and_headings():
    blocks = list(text_blocks(PAGE + "## Till\n> Said"))
    assert [block.line for block in blocks] == [1, 2, 3, 8, 10, 11, 12]
    assert blocks[4][:4] == ("row", 10, ("1", "2"), {1: "Shop", 2: "Cart"})
    assert (blocks[-1].headings, blocks[-1].is_quoted) == ({1: "Shop", 2: "Till"}, True)


def test_passages_are_sentences_with_their_emphasis():
    first, second = passages_of("shop.md", PAGE)[:2]
    assert (first.text, second.text, second.reference) == ("Press “Buy”.", "It pays.", "shop.md §Cart")


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["```", "~~~", "# a", "- b", "    c", "", "> d", "|e|", "|-|"])))
def test_lines_keep_their_numbers(lines):
    text = "\n".join(lines)
    assert all(
        kept in ("", line) for kept, line in zip(without_code_blocks(text).split("\n"), text.split("\n"), strict=True)
    )
    assert all(block.text in lines[block.line - 1] for block in text_blocks(text) if "\n" not in block.text)
