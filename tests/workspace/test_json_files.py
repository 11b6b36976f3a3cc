import pytest

from qflow.errors import QflowError
from qflow.workspace import json_files


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"a": 1,\n}', "not valid JSON"),
        (b'"caf\xe9"', "not UTF-8"),
        ('{"file": "\\ud800.csv"}', "half of a character"),
        ("9" * 5000, "thousands of digits"),
        ("[" * 150 + "]" * 150, "nested over 100"),
        ("[" * 100_000, "nested over 100"),
    ],
    ids=["comma", "encoding", "surrogate", "number", "deep", "deeper"],
)
def test_unusable_json_is_refused_with_its_cause(content, cause):
    with pytest.raises(QflowError, match=cause):
        json_files.load(content, "f.json")


def test_a_byte_order_mark_and_whole_escaped_characters_are_read():
    assert json_files.load(b'\xef\xbb\xbf["\\ud83d\\ude00"]', "f.json") == ["😀"]
