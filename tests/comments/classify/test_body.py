import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.comments.classification import CommentSeverity
from qflow.comments.classify.body import CommentBody, read_body

REVIEW_BOT = """\
_🛠️ Refactor suggestion_ | _🟠 Major_

**LOW: The title is long.**

Shorten it.

Also applies to: 12-14, 20

<details>
<summary>Proposed fix</summary>

```diff
-long
+short
```

</details>

<details>
<summary>🤖 Prompt for AI Agents</summary>

```suggestion
not a fix
```

</details>

<!-- generated

by a bot -->
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_bots_request_is_freed_of_its_boilerplate(line_end):
    assert read_body(REVIEW_BOT.replace("\n", line_end)) == CommentBody(
        prose="**The title is long.**\n\nShorten it.",
        diffs=("-long\n+short\n",),
        also=((12, 14), (20, 20)),
        severity=CommentSeverity.MINOR,
        has_fix_fold=True,
    )


@pytest.mark.parametrize(
    "text", ["![high](https://example.test/high.svg)\n\nFix it", "**issue (typo):** Fix it", "[nitpick] Fix it"]
)
def test_badges_and_prefixes_go(text):
    assert read_body(text).prose == "Fix it"


def test_an_answer_right_under_a_quotation_is_prose():
    assert read_body("> old\n> words\nremove") == CommentBody("remove", quotes=("old\nwords",))


def test_a_quoted_suggestion_is_not_the_reviewers_own():
    assert read_body("> ```suggestion\n> x\n> ```\n\nNo.") == CommentBody("No.")


def test_a_longer_fence_holds_a_shorter_one():
    assert read_body("````suggestion\n```sh\nls\n```\n````").suggestions == ("```sh\nls\n```\n",)


@pytest.mark.parametrize("text", ["a --> b", "remove the `<!-- hint -->` and `<details>` here", "- one\n\n- two"])
def test_text_that_only_looks_like_markup_stays(text):
    assert read_body(text).prose == text


@given(st.lists(st.sampled_from(["<details>", "</details>", "<summary>", "<!--", "-->", "> ", "```", "\n", "x"])))
def test_no_markup_before_it_leaks_a_hidden_comment(parts):
    assert "hidden" not in read_body("".join(parts) + "\n\n<!-- hidden -->").prose
