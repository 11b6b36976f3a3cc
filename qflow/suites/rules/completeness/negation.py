"""Turns a simple expectation into the failure that would show that it is not met."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from qflow.suites.script.prose import LINKING, QUOTED
from qflow.text.words import vocabulary, words

_LONGEST = 110
_TOKEN = re.compile(rf"(?:{QUOTED.pattern}|\([^()]*\)|[^\s,;])+|[,;]")
# Denying the verb of a statement with one of these does not deny the statement.
_UNSURE = vocabulary(
    "if when unless until while whether may might could either neither nor any some never without what which that "
    "who whose where yet e.g. i.e. etc most least nothing nobody zero optionally sometimes usually previously"
)
# Beside a statement, or in brackets after it, one of these limits when it holds or offers another outcome.
_LIMITS = vocabulary("or if when unless only except excluding apart otherwise else optional depending may")
# So does a remark that opens with one of these: "(on phones)".
_NARROWING = vocabulary("on for in with after")
# What follows one of these is a further statement, or explains the first.
_ENDS = vocabulary(", — – - and but so because")
_ARTICLES = vocabulary("a an the")
_FILLERS = vocabulary("now still also always")
_QUANTIFIERS = vocabulary("no only all both every each")
_ALSO_NOUNS = vocabulary("changes updates")
_PAIRS = vocabulary("both between of same")
_AUXILIARIES = vocabulary("is are was were does do did can will")
_CONTRACTIONS = {"isn't": "is", "aren't": "are", "doesn't": "does", "don't": "do", "cannot": "can", "can't": "can"}
_VERBS = vocabulary(
    "appear open close show display return contain include load reflect persist succeed update remain complete equal "
    "redirect disappear increase decrease exist render see receive revert stay become match adjust apply fold unfold "
    "expand collapse navigate have retain keep use indicate default reject accept disable enable move change "
    "auto-populate"
)
_LINKING_VERBS = vocabulary("have remain become stay")
_STATES = vocabulary("visible shown hidden present sent absent empty available gone")
_NOT_SUBJECTS = (LINKING - {"of", "for", "in", "on", "with", "from"}) | vocabulary("the a an be been its their new")


def opposites(expectation: str) -> list[str]:
    """One for each statement in it that is simple enough to be sure of."""
    if not {"otherwise", "else"}.isdisjoint(words(expectation)):
        return []
    found = []
    for is_break, group in groupby(_TOKEN.findall(expectation[:400].rstrip(" .")), lambda token: token == ";"):
        sentence = [*group]
        if not is_break and not any(token.startswith("(") and _limits(token) for token in sentence):
            found += _denied_statements([token for token in sentence if token[0] != "(" and token not in _FILLERS])
    # A comma or a semicolon would split the signal in two.
    return [text for text in map(" ".join, found) if 0 < len(text) <= _LONGEST and not {",", ";"} & set(text)]


def _limits(aside: str) -> bool:
    said = words(QUOTED.sub("", aside))
    # A contrast, an example ("e.g.") or a way to look.
    if said[:1] in (["not"], ["e"], ["check"], ["see"]):
        return False
    return not _LIMITS.isdisjoint(said) or not _NARROWING.isdisjoint(said[:1])


def _denied_statements(tokens: list[str]) -> list[list[str]]:
    """The first statement, and a second one that "and" joins to it."""
    # A colon after the statement leads to its details.
    colon = next((at for at, token in enumerate(tokens) if token.endswith(":")), None)
    tokens = tokens if colon is None else [*tokens[:colon], tokens[colon][:-1]]
    lower = [token.lower() for token in tokens]
    end = next((at for at, word in enumerate(lower) if word in _ENDS), len(tokens))
    # Half of "the sum of a and b" is another statement.
    cuts_a_pair = lower[end : end + 1] in (["and"], [","]) and not _PAIRS.isdisjoint(lower[:end])
    is_narrowed = lower[end : end + 1] != ["and"] and not _NARROWING.isdisjoint(lower[end + 1 : end + 2])
    if cuts_a_pair or is_narrowed or not _UNSURE.isdisjoint(lower) or not _LIMITS.isdisjoint(lower[end:]):
        return []
    first = _denied(tokens[:end])
    return [first, *(_denied_statements(tokens[end + 1 :]) if first and lower[end : end + 1] == ["and"] else ())]


def _denied(tokens: Sequence[str]) -> list[str]:
    lower = [token.lower() for token in tokens]
    if lower[:1] == ["http"] and len(lower) > 1 and lower[1].isdecimal():
        return [] if "or" in lower or "/" in lower else ["the HTTP status is not", tokens[1]]
    if tokens and _is_state(lower[-1]) and lower[:-1] in ([], ["not"]):
        return [tokens[-1]] if lower[:-1] else ["not", *tokens]
    at = next((at for at in range(1, len(tokens)) if _is_verb(tokens, at)), 0)
    # In "the message indicates the id is required", the second verb is not the statement's.
    if any(_base(word) not in ("", word) for word in tokens[1 : max(at - 1, 0)] if word not in _ALSO_NOUNS):
        return []
    # Nor is it where a second noun phrase starts with no preposition: "a note says the id is required".
    if any(word in _ARTICLES and before not in LINKING for before, word in pairwise(lower[:at])):
        return []
    if "or" in lower:
        return _neither(tokens, at)
    if not at or not {"no", "not", "only"}.isdisjoint(lower[1:at]) or lower[0] in ("not", "none", "it", "they"):
        return []
    if lower[0] == "only":
        return ["something other than", *tokens[1:]] if lower[at] == "is" else []
    # Two negations in one statement leave it unclear which covers which.
    if lower[0] in _QUANTIFIERS and not {"no", "not", "one", *_CONTRACTIONS}.isdisjoint(lower[1:]):
        return []
    if lower[0] == "no":
        return [*tokens[1:]] if at > 1 and _LIMITS.isdisjoint(lower) else []
    if lower[0] in ("all", "both", "every", "each"):
        return ["not", lower[0].replace("each", "every"), *tokens[1:]]
    predicate = _denied_predicate(lower[at], [*tokens[at + 1 :]])
    return [*tokens[:at], *predicate] if predicate else []


def _neither(tokens: Sequence[str], at: int) -> list[str]:
    """For one verb with two objects or states: "is hidden or disabled"."""
    subject, rest = tokens[: at + 1], tokens[at + 1 :]
    others = [
        word for word in rest if word in _AUXILIARIES or word.lower() in ("no", "not") or _base(word) not in ("", word)
    ]
    if not at or rest.count("or") != 1 or "or" in subject or others or subject[0].lower() in _QUANTIFIERS:
        return []
    is_finite = (subject[-1] in ("is", "are") and len(rest) == 3) or _base(subject[-1])
    return (
        [*subject, "neither", *("nor" if word == "or" else word for word in rest)]
        if is_finite and rest[0] != "or"
        else []
    )


def _denied_predicate(verb: str, rest: list[str]) -> list[str]:
    following = rest[0].lower() if rest else ""
    if verb in _CONTRACTIONS or verb == "not":
        return [_CONTRACTIONS.get(verb, "is"), *rest][verb == "not" :]
    if verb == "non-empty" or (verb in _AUXILIARIES and following.startswith("non-")):
        return ["empty"] if verb == "non-empty" else [verb, rest[0][4:], *rest[1:]]
    if verb in _AUXILIARIES and following == "not":
        return [verb, *rest[1:]]
    if not {"no", "not"}.isdisjoint(map(str.lower, rest)):
        is_over = rest[:2] == ["no", "longer"]
        # In "says no file chosen", the "no" belongs to what is said.
        has_object = following == "no" and not _is_state(rest[-1])
        return [verb, "still", *rest[2:]] if is_over else [verb, *rest[1:]] if has_object else []
    if verb in _AUXILIARIES or verb == "=":
        return ["cannot" if verb == "can" else "is not" if verb == "=" else f"{verb} not", *rest]
    if verb in ("has", "have") and (following == "been" or following.endswith("ed")):
        return [verb, "not", *rest]
    if base := _base(verb):
        return ["do not" if base == verb else "does not", base, *rest]
    return ["not", verb, *rest]


def _is_verb(tokens: Sequence[str], at: int) -> bool:
    """Whether the token is the statement's verb, or the state that stands for one in "dialog closed"."""
    word, before = tokens[at], tokens[at - 1].lower()
    following = tokens[at + 1].lower() if at + 1 < len(tokens) else ""
    if word in _AUXILIARIES or word in _CONTRACTIONS or word == "=":
        return True
    if before in _NOT_SUBJECTS or before in LINKING or not _AUXILIARIES.isdisjoint(tokens[at:]):
        return False
    if word == "not" or word == "non-empty":
        return word == "non-empty" or _is_state(following)
    if base := _base(word):
        # "Updates" and "display" are nouns too, but not after a subject of the other number.
        is_plural = before.endswith("s") and not before.endswith(("ss", "us"))
        has_other_verb = (_is_state(following) and len(tokens) == at + 2) or _base(following) not in ("", following)
        return is_plural == (base == word) and (base in _LINKING_VERBS or not has_other_verb)
    is_last = not following or following in ("in", "on", "to", "from", "with", "as", "for", "at", "after")
    return _is_state(word) and is_last and not any(map(_base, tokens[at:]))


def _is_state(word: str) -> bool:
    return word in _STATES or (word.endswith("ed") and word.isalpha() and word.islower() and len(word) > 4)


def _base(word: str) -> str:
    """A known verb without its ending."""
    forms = (
        word,
        word.removesuffix("s"),
        word.removesuffix("es"),
        word.replace("ies", "y"),
        word.replace("has", "have"),
    )
    return next((form for form in forms if form in _VERBS), "")
