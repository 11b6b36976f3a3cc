"""The author's own words in a line, apart from labels, variables and addresses."""

import re
from collections.abc import Callable
from string import punctuation
from sys import intern

from qflow.text.words import vocabulary

QUOTED = re.compile(
    r"""'(?<![\w']')(?:[^'\n]|(?<=\w)'(?=\w)){0,300}'(?!\w)|"[^"\n]{0,300}"|“[^”\n]{0,300}”|‘[^’\n]{0,300}’|`[^`\n]{0,300}`"""
)
VARIABLE = re.compile(r"\{\{([A-Za-z_]\w*)\}\}")
FIXTURE_REFERENCE = re.compile(r"@td\(([^()\n]*)\)")
_VALUE = re.compile(r"(?:\$\{\w+\}|\{\{?\w+\}\}?|@td\([^()\n]*\)|https?://)[^\s,;)]*")
_ASIDE = re.compile(r" ?\([^()]*\)")

# A word in front of an article is a verb, unless it is one of these.
LINKING = vocabulary(
    "about above across after against all along also among and around as at before behind below beneath beside "
    "between both but by either else except for from given half how if in inside into is just like near neither nor "
    "not of off on once only onto or otherwise outside over past per plus since so such than that then through to "
    "toward under unless until up upon via vs what when where whether which while with within without"
)

LABEL = "§"
VALUE = "¤"


def prose_of(text: str) -> str:
    """`text` with LABEL for each quotation and VALUE for each variable, fixture or address."""
    if "'" in text or '"' in text or "`" in text or not text.isascii():
        text = QUOTED.sub(LABEL, text)
    return _VALUE.sub(VALUE, text) if "{" in text or "@" in text or "://" in text else text


def splitter(separators: str) -> Callable[[str], list[str]]:
    """A function that splits text at white space and at each of the ASCII `separators`."""
    table = bytes.maketrans(separators.encode(), b" " * len(separators))
    # Every line of every case comes through here, and bytes translate several times faster than text.
    return lambda text: text.encode(errors="replace").translate(table).decode().split()


_split_words = splitter(punctuation.replace("'", "").replace("-", "").replace("_", ""))


def words_of(prose: str) -> tuple[str, ...]:
    # A suite has few distinct words, and every line keeps its own.
    return tuple(map(intern, _split_words(prose.lower())))


def quotations(text: str) -> list[str]:
    """What stands between quotes in `text`, in order."""
    return [found[1:-1] for found in QUOTED.findall(text)]


def without_asides(prose: str) -> str:
    return _ASIDE.sub("", prose) if "(" in prose else prose
