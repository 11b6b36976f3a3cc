"""What the learned model is shown: a comment's word pieces, and facts about the line it points at."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from qflow.comments.classification import UNKNOWN_SECTION
from qflow.comments.sections import SECTION_KEYS

PAIR_ROWS = 16381
_LONGEST_WORD = 30
_LINE_FACTS = {
    "priority": r"priority|\bp[0-3]\b",
    "tier": r"\btier\b|\bt[1-3]\b",
    "unchecked": r"\[ \]",
    "checked": r"\[x\]",
    "heading": r"^#",
    "table": r"^\|",
    "placeholder": r"\btbd\b|\btodo\b|\[(?:name|add|link|list|version|describe|define)|<\w{1,20}>|<!--",
    "version": r"\d\.\d",
    "link": r"https?:",
    "dismissed": r"n/a|not applicable|\bnone\b",
    "scenario": r"scenario|\bverify\b|\bvalidate\b",
    "story": r"\bas an? ",
    "criterion": r"acceptance.criteria",
    "sign-off": r"sign-off|agreement",
    "upgrade": r"upgrade",
    "dependency": r"dependenc",
    "tools": r"tools?\b|framework",
    "risk": r"risk|mitigation",
}
FACTS = (*SECTION_KEYS, UNKNOWN_SECTION, "yaml", *_LINE_FACTS)


@dataclass(frozen=True)
class EncoderInput:
    """A reviewer's words, and the place that they are about."""

    text: str
    line: str = ""
    section: str = UNKNOWN_SECTION
    has_block: bool = False

    @property
    def opener(self) -> str:
        """The first word piece. It tells the model whether the words come with a suggestion or a diff."""
        return "[MASK]" if self.has_block else "[CLS]"


def facts(remark: EncoderInput) -> list[bool]:
    """Whether each of `FACTS` holds."""
    is_key_path = remark.section not in (*SECTION_KEYS, UNKNOWN_SECTION)
    line = f"{remark.section.rpartition('.')[2] if is_key_path else ''} {remark.line}".strip().lower()
    found = {name for name, pattern in _LINE_FACTS.items() if re.search(pattern, line)}
    found.add("yaml" if is_key_path else remark.section)
    return [fact in found for fact in FACTS]


def pieces(text: str, vocabulary: Mapping[str, int]) -> list[int]:
    """WordPiece, as BERT reads text, but with emoji spelt out and addresses reduced to a word."""
    text = re.sub(r"https?://[^\s)>]+", "http", text.replace("**", "").replace("→", "->").replace("=>", "->"))
    plain = "".join(map(_plain, unicodedata.normalize("NFKD", text))).lower()
    return [piece for word in re.findall(r"[^\W_]+|\S", plain) for piece in _split(word[:_LONGEST_WORD], vocabulary)]


def pairs(ids: Sequence[int]) -> list[int]:
    """Each piece and each pair of neighbours, hashed to a row of the linear model's table."""
    return [key % PAIR_ROWS for key in (*ids, *(first * 30011 + second + 1 for first, second in pairwise(ids)))]


def _plain(character: str) -> str:
    match unicodedata.category(character):
        case "So":
            return f" {unicodedata.name(character, '')} "
        case "Mn" | "Cf" | "Sk" if character not in "`^":
            return ""
        case "Pi" | "Pf":
            return "'" if character in "‘’" else '"'
    return character


def _split(word: str, vocabulary: Mapping[str, int]) -> Iterator[int]:
    prefix = ""
    while word:
        size = next((size for size in range(len(word), 0, -1) if prefix + word[:size] in vocabulary), 0)
        yield vocabulary[prefix + word[:size] if size else "[UNK]"]
        word, prefix = word[size or len(word) :], "##"
