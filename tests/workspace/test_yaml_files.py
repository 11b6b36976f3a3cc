import pytest

from qflow.errors import QflowError
from qflow.workspace import yaml_files


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12)), "aliases expand"),
        ("&a [*a]", "aliases expand"),
        ("[" * 150 + "]" * 150, "nest"),
        ("a:\n\tb: 1", "f.yml:2"),
        ("a: 2027-13-45", "impossible date"),
        (b"a: caf\xe9", "not UTF-8"),
        ("a: !!bool x", "does not fit"),
        ("a: !!timestamp x", "does not fit"),
        ("a: 0x" + "f" * 5000, "over 1,000 digits"),
        ("- &a0 []\n" + "".join(f"- &a{n} {'[' * 60}*a{n - 1}{']' * 60}\n" for n in (1, 2)), "nested over"),
        (f"[&s {'x' * 100_000}{', *s' * 1000}]", "MB of text"),
    ],
    ids=[
        "aliases",
        "cycle",
        "depth",
        "tab",
        "date",
        "encoding",
        "bool",
        "timestamp",
        "number",
        "alias depth",
        "alias text",
    ],
)
def test_unusable_yaml_is_refused_with_its_cause(content, cause):
    with pytest.raises(QflowError, match=cause):
        yaml_files.load(content, "f.yml")
