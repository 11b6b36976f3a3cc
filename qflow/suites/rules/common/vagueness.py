"""Tells a statement that can be checked from one that leaves the verdict to taste."""

import re
from itertools import pairwise

from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.script import Line
from qflow.suites.script.prose import LABEL, LINKING, words_of
from qflow.text.words import stem, vocabulary, words

_MANNER = vocabulary(
    "correctly properly appropriately gracefully accurately smoothly normally adequately nicely seamlessly sensibly "
    "accordingly works work working functional fine good okay well quickly promptly satisfactorily neatly"
)
_QUALITY = vocabulary(
    "correct proper appropriate accurate reasonable acceptable adequate suitable sensible meaningful user-friendly "
    "intuitive graceful smooth seamless usable responsive actionable helpful nice neat plausible optimal timely "
    "satisfactory decent sane tidy reliable"
)
_VAGUE = _MANNER | _QUALITY
_TRIGGERS = _VAGUE | vocabulary(
    "expected intended designed should ok right alright sense issue issues problems nothing broken"
)
_CANDIDATE = re.compile(
    r"\bas (?:expected|intended|designed|it should|well)\b|\b(?:is|are|looks?|seems?) (?:ok|(?:al)?right)\W*$"
    r"|\bmakes? sense\b|\bwithout (?:any )?(?:issues?|problems)\b|\b(?:isn't|is not|aren't|are not) broken$"
    r"|(?<! on )\bthe right (?!and |or |click|side|edge|of|corner|hand|arrow|pane|sidebar|column\b)(?=[a-z])"
    r"|\bnothing (?:unusual|odd|strange|unexpected|breaks)\b|[\w-]+",
    re.IGNORECASE,
)
# "Correct credentials" are an input, and "responsive layout" is a kind of layout.
_NOT_A_JUDGEMENT = vocabulary(
    "credential credentials password login the it layout design breakpoint day days hours filled"
)
_EMPTY_VERBS = vocabulary(
    "displayed displays shown shows rendered renders handled handles applied applies set sized updated updates "
    "formatted calculated populated aligned configured positioned styled saved loaded loads processed generated"
)
# Verbs that can be done well or badly.
_OPEN_ENDED = frozenset(
    map(stem, _EMPTY_VERBS | vocabulary("adjust appear behave convert function look operate perform read respond run"))
)
_UNSPECIFIC = vocabulary(
    "data details information content items result results value values output response status message messages "
    "error errors validation behavior behaviour format layout ui page screen state"
)
_PART_BREAK = re.compile(r"[.;,:] | (?:and|but|with|if|when|since|because|so|as long as) | (?=without )")
_REFERENCE = re.compile(r"\((?:see |per )?[A-Z]+-[^()]*\)|\b[A-Z]{2,}(?:-[A-Z0-9]+)*-\d[\d.]*|^Step \d+:")
_CRITERION = re.compile(
    r"[§¤\d=<>≤≥→(]|[:—–] ?\w| - \w|\b(?:match\w*|equals?|same as|identical|i\.e|e\.g|such as|as an?|as [a-z]+ or)\b"
)
_ALLOWS = vocabulary("may either also or equal same empty null absence")
_SPELLED_OUT = re.compile(
    r" (?:and )?(?:without|with (?:no|the same|original)|to|from|as|by|into) \w+ \w| ?[,;] (?:no|not|i\.e)\b"
)
_SOURCED = re.compile(r" (?:\w+ ){1,2}(?:from|per|according to) (?!both|each|all)\w")
# What was kept is compared with what it was, and the end of a journey is named.
_COMPARED = re.compile(r"\b(?:persist|preserv|retain|restor)\w+ $|\b(?:navigat|redirect)\w+ to (?:\w+ ){1,3}$")

_COMPARISON = Fragments("=, ≤, ≥, match")
_STATES = vocabulary(
    "is are was were has have had does do did can cannot can't doesn't isn't must should will be not no none never "
    "only still now again visible hidden present absent shown empty non-empty null non-null true false off active "
    "inactive available unavailable open gone set sent reset kept unchanged identical same different equal equals "
    "match matches contain contains include includes show shows display displays appear appears disappear disappears "
    "opens closes loads renders returns reverts updates remains remain stays persists persist succeeds succeed fails "
    "fail completes clears reflects reflect exists exist redirects increases decreases adjusts sees see receives "
    "accepts rejects prevents allows moves becomes shrinks grows narrows triggers fires starts stops expands "
    "collapses switches refreshes reloads uploads applies sorts uses takes requires retains keeps points leads "
    "navigates recalculates resets restores differs differ auto-populates clickable accessible editable readable "
    "selectable retrievable searchable success ascending descending chronological alphabetical required optional zero "
    "revert expandable scrollable folds unfolds drops rises falls turns grays greys "
    "one two three without expect expecting that whether if"
)
SEEN_STATES = vocabulary("present absent visible hidden enabled disabled checked unchecked selected empty non-empty")
_OBJECT_STARTS = vocabulary("the a an their its")
_PLURALS = vocabulary(
    "changes values prices names types images pages files codes roles rules notes messages languages stores dates "
    "sizes templates variables attributes responses features modules resources pictures titles taxes statuses "
    "boxes cookies rates ranges lines tables services profiles quotes invoices badges references sources phones"
)
_PLACES = re.compile(
    r"\b(?:in|on|from) (?:the )?(?:\w+ )?(?:list|dropdown|grid|cart|table|feed|log|inbox|header|url|sidebar|menu)\b"
)
_DEFINITE = re.compile(
    r"[§\d=≤≥<{$(]|[:—–] ?\S|\w, \w|for (?:[\w-]+ ){0,2}(?:errors|warnings)"
    r"|(?:error|warning)s? (?:\w+ )?(?:on|for|about) "
)


def vague_word(line: Line) -> str:
    """The word that stands where a criterion should, as it is written; empty if there is none."""
    if _TRIGGERS.isdisjoint(line.words):
        return ""
    prose = _REFERENCE.sub("", line.prose)
    for found in _CANDIDATE.finditer(prose):
        word = found[0].lower()
        judges = word in _VAGUE or (" " in word and word != "as well")
        if judges and not _has_criterion(word, prose[: found.start()], prose[found.end() :]):
            return found[0].strip()
    return ""


def is_only_vague(line: Line) -> bool:
    """Whether a person has nothing else to go by: no part of the line states an outcome by itself."""
    return not any(map(_can_be_checked, _PART_BREAK.split(line.prose)))


def _can_be_checked(part: str) -> bool:
    found = words_of(part)
    judging = _TRIGGERS.intersection(found) - {"should"}
    if not judging:
        return len(found) > 3 or (len(found) > 1 and states_an_outcome(part))
    if judging <= {"work", "works"}:
        # Anyone can tell that an old password no longer works, and "the work phone" judges nothing.
        is_noun = any(before in LINKING and word == "work" for before, word in pairwise(found) if before != "and")
        return is_noun or not {"no", "not", "doesn't", "don't"}.isdisjoint(found)
    if judging == {"correct"}:
        # "The correct quantity" is the one that the tester gave, while "correct data" may be anything.
        following = found[found.index("correct") + 1 :]
        return bool(following) and following[0] not in LINKING and _UNSPECIFIC.isdisjoint(following[:2])
    # To sign in correctly is to sign in, while a total that is shown correctly may be any total.
    is_manner = all(word.endswith("ly") and word in _MANNER for word in judging)
    return is_manner and _OPEN_ENDED.isdisjoint(map(stem, found))


def _has_criterion(word: str, before: str, after: str) -> bool:
    after = after[:200]
    if (after[1:2].islower() and after[0].isspace() and words(after)[0] in _NOT_A_JUDGEMENT) or _CRITERION.search(
        after.partition(";")[0]
    ):
        return True
    if _COMPARISON.found_in(before[-80:].rpartition(";")[2]):
        return True
    head, dash, _ = before.rpartition(" — ")
    if dash and not _STATES.isdisjoint(words_of(head)) and _VAGUE.isdisjoint(words_of(head)):
        # What follows the dash only explains a statement that stands by itself.
        return True
    if word == "correctly" and _COMPARED.search(before[-40:]):
        return True
    if word == "acceptable" and not after[:2].strip(" .);,").isalpha():
        # "Either value is acceptable" allows something, and judges nothing.
        return before.endswith("(") or not _ALLOWS.isdisjoint(words(before))
    if word in _QUALITY:
        return LABEL in before[-3:] or bool(_SOURCED.match(after))
    following = words_of(after.partition(";")[0])
    # "correctly excludes the hidden section" says what happens, and the adverb adds nothing.
    leads_a_fact = len(following) > 2 and following[0].endswith(("s", "ed")) and following[0] not in _EMPTY_VERBS
    return word.endswith("ly") and (leads_a_fact or bool(_SPELLED_OUT.match(after)))


def states_an_outcome(prose: str) -> bool:
    """Whether `prose` says what to expect, and not only what to look at."""
    found = words_of(prose)
    if not _VAGUE.isdisjoint(found) or "as expected" in prose:
        # In "is present and works", the first half can still be checked.
        first, joint, _ = prose.partition(" and ")
        stands_alone = joint and _VAGUE.isdisjoint(words_of(first)) and not SEEN_STATES.isdisjoint(words_of(first))
        return bool(stands_alone or _DEFINITE.search(prose) or _COMPARED.search(prose.removesuffix("correctly")))
    if not _STATES.isdisjoint(found) or _DEFINITE.search(prose) or _PLACES.search(prose) or "ON" in prose:
        return True
    if len(found) == 1:
        return found[0].endswith("ed")
    return any(map(_looks_like_verb, found[1:])) or any(map(_stands_as_verb, found, found[1:], found[2:]))


def _stands_as_verb(before: str, word: str, after: str) -> bool:
    """As "keep" does in "lines keep their status", and "descend" in "rows descend by date"."""
    if word in LINKING or before in LINKING:
        return False
    plural_subject = before.endswith("s") and not before.endswith(("ss", "us", "'s")) and not word.endswith("s")
    return after in _OBJECT_STARTS or (plural_subject and after in ("by", "to", "into"))


def _looks_like_verb(word: str) -> bool:
    return word.endswith("ed") or (word.endswith("es") and word not in _PLURALS and not word.endswith(("ies", "sses")))
