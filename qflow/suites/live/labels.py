"""When two labels are the same, and how alike they are when they are not."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz

from qflow.suites.script.english import ENGLISH
from qflow.text.words import overlap, stem, words

ALIKE = 0.5
_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "\u200b": "", "\xad": ""})
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?\)?", re.DOTALL)
_COUNT = re.compile(r" (?:\(\d+\)|\((?:required|optional)\))$")
_LOOSE_MARK = re.compile(r"""["]|(?<!\w)'|'(?!\w)|\s+(?=["'\s]*[.,;:!?)](?:\s|$))|(?<=\()\s+""")
_BADGE = re.compile(r"^#?\d[\d,.]*[k+]? | #?\d[\d,.]*[k+]?$")
_JOINT = re.compile(r" [-–—>›»·•|/] |: |[()“”\"]")
_FIGURE = re.compile(r"(?:(?<!\S)-)?\d+(?:[.,]\d+)*|[$€£¥%]|^/")
_LONGEST_LABEL = 200
_MINOR = frozenset({"a", "an", "the", "and", "or", "to", "of", "for", "my", "your", "this", "is", "as", "by", "please"})
_SAME_MEANING = [(re.compile(rf"\b(?:{each})\b"), each.partition("|")[0]) for each in ENGLISH["synonyms"]]


def tidy(label: str) -> str:
    """A label as a tester would write it: without icons, a counter, or the colon or asterisk after it."""
    text = " ".join(unicodedata.normalize("NFKC", label).translate(_MARKS).split())
    core = _CORE.search(text)
    return _COUNT.sub("", core[0]) if core else text


@lru_cache(maxsize=65_536)
def normal(label: str) -> str:
    # Markup in a sentence reaches us with spaces around it, and sites quote names in their own ways.
    return " ".join(_LOOSE_MARK.sub("", tidy(label)).split()).casefold()


@lru_cache(maxsize=65_536)
def short_forms(label: str) -> frozenset[str]:
    """What a label is without its count or remark: 'Closed' of '1 Closed', 'Notify' of 'Notify (by email)'."""
    text = normal(label) if len(label) < _LONGEST_LABEL else ""
    bare = normal(_BADGE.sub("", text))
    forms = {bare * any(map(str.isalpha, bare)), normal(text.partition(" (")[0]), text.replace(" / ", "/")}
    return frozenset(forms - {text, ""})


@lru_cache(maxsize=65_536)
def segments(text: str) -> frozenset[str]:
    """What marks set apart in a line, such as the title in `#2: Lid is loose (open)`."""
    return frozenset(map(normal, _JOINT.split(text))) - {""} if len(text) < _LONGEST_LABEL else frozenset()


def keeps_figures(label: str, text: str) -> bool:
    """Whether the text has the label's numbers, currency and leading slash, which `normal` may drop."""
    return set(_FIGURE.findall(label)) <= set(_FIGURE.findall(text))


def contains(text: str, label: str) -> bool:
    """Whether `label` stands in `text` as whole words."""
    wanted = normal(label)
    return bool(wanted and wanted in normal(text) and re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", normal(text)))


@lru_cache(maxsize=65_536)
def key_words(label: str) -> frozenset[str]:
    """The words that carry a label's meaning, each in one spelling."""
    text = normal(label).replace("'s ", " ").removesuffix("'s")
    for spellings, word in _SAME_MEANING:
        text = spellings.sub(word, text)
    return frozenset(stem(word) for word in words(text) if word not in _MINOR)


def likeness(one: str, other: str) -> float:
    """From 0 to 1. From ALIKE up, one may be a rewording of the other."""
    ours, theirs = key_words(one), key_words(other)
    if not ours or not theirs or "".join(ours & theirs).isdecimal():
        return 0
    shared = overlap(ours, theirs)
    spelling = fuzz.ratio(normal(one), normal(other)) / 100
    is_respelt = spelling >= 0.85 and (len(ours) == len(theirs) or spelling >= 0.9)
    score = max(shared, spelling * is_respelt)
    return 0 if score and _are_opposed(ours - theirs, theirs - ours) else score


def _are_opposed(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    both = ours | theirs
    negated = any(prefix + word in both for word in both for prefix in ("un", "de", "dis", "in"))
    numbered = any(word.isdigit() for word in ours) and any(word.isdigit() for word in theirs)
    paired = any(
        ours & (pair := set(map(stem, each.split()))) and theirs & pair for each in ENGLISH["opposites"].split(", ")
    )
    return negated or numbered or paired or "not" in both
