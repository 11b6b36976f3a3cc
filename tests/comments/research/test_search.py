import pytest

from qflow.comments.research.evidence import ResearchSource, ResearchSourceKind
from qflow.comments.research.questions import knowledge, questions_in
from qflow.comments.research.search import matches

DESIGN = """\
# Order export

Large shops gain most from a nightly export. See [the worker](#worker).

## Non-goals

- Exporting archived orders

## Worker

- export-threads
  - How many threads each export uses.
  - Default: 4

```
RetryPause = 30
```
"""


def best(question, text=DESIGN):
    found = matches(questions_in(question, ""), [ResearchSource(ResearchSourceKind.DOCS, "design.md", text)])
    return found[0] if found and found[0].answers else None


@pytest.mark.parametrize("kind", knowledge()["kinds"])
def test_each_kind_of_question_needs_its_kind_of_answer(kind):
    rules = knowledge()["kinds"][kind]
    question, answer = rules["example"]
    assert questions_in(question, "")[0].kind.shape.pattern == rules["shape"]
    assert best(question, answer).is_direct == ("loose" not in rules)
    assert not best(question, "Orders, files, disks, compression, billing service docs and formats of the export.")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Do big shops gain from it?", "Large shops gain most from a nightly export."),
        ("Are archived orders exported?", "Not a goal: Exporting archived orders"),
        ("How many threads by default?", "export-threads: Default: 4"),
        ("What is the number for the retry pause?", "`RetryPause = 30`"),
        ("Is the nightly export encrypted?", None),
        ("How long does a nightly export take?", None),
    ],
)
def test_a_passage_is_read_by_meaning_and_in_its_context(question, expected):
    match = best(question)
    assert (match and match.passage.text) == expected


@pytest.mark.parametrize(
    ("text", "is_direct"),
    [
        ("The default export format is `csv`.", True),
        ("## Example\n\nThe default export format is `csv`.", False),
        ("If the shop is large, the default export format is `csv`.", False),
        ("```\n# The default export format is\nformat = 'csv'\n```", False),
        ("The export format only serves as a default value, like the name.", None),
    ],
)
def test_a_direct_answer_gives_the_value_and_is_no_example(text, is_direct):
    match = best("What is the default export format?", text)
    assert (match and match.is_direct) is is_direct


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (
            "What is the export's timeout?",
            "A full export times out after 30 minutes. A daily export times out in 5 min.",
        ),
        ("How many shops?", "Shops get the export in phase 2."),
    ],
)
def test_a_figure_that_may_be_of_something_else_is_no_direct_answer(question, text):
    assert not best(question, text).is_direct


def test_a_sentence_comes_with_the_one_that_completes_it():
    text = "Owners may try to delete a running export. In such cases, the request is refused. Files are kept."
    assert best("Can owners delete a running export?", text).passage.text == text.removesuffix(" Files are kept.")
