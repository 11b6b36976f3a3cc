"""Turns a simple expectation into the failure that would show that it is not met."""

import re

from qflow.suites.script.prose import prose_of

_LONGEST = 90
_ASIDE = re.compile(r"(?<!@td) \([^()]*\)| [—–] .*|; .*|, (?:not|with|and|but|no) .*")
# Denying the verb of such a statement does not deny the statement. A comma would also split the signal.
_COMPOUND = re.compile(
    r"[,:{]|\b(?:and|or|but|when|only|all|each|every|any|some|either|neither|both|no|none|never|still|what|that|which"
    r"|whether|may|might|should|must|indicates|at least|at most|unless|until|while|always|yet|can|it)\b",
    re.IGNORECASE,
)
_VERBS = (
    "appear|open|close|show|display|return|contain|include|load|reflect|persist|succeed|update|remain|complete|list"
    "|equal|redirect|disappear|increase|decrease|exist|render|see|receive|auto-populate|revert|stay|become|read"
)
# The first that fits is used. Each needs a subject in front of it.
_DENIALS = (
    (r"(?<=\S) (?:is |are )?non-empty$", " is empty"),
    (r"(?<=\S) (is|are) (?:not |non-)", r" \1 "),
    (r"(?<=\S) not (?=\w+ed\b|shown|visible|present|sent)", " "),
    (r"^(errors\[\]) (?:is )?empty$", r"\1 non-empty"),
    (r"(?<=\S) (is|are) ", r" \1 not "),
    (r"(?<=\S) matches ", " does not match "),
    (r"(?<=\S) has ", " does not have "),
    (rf"(?<=[\w'\"]) ({_VERBS})s\b(?! (?:\w+ed|visible|shown|of|list|blade|page|tab)\b)", r" does not \1"),
    (r"(?<=\S) = ", " is not "),
    (r"(?<=[\w'\"]) (?=(?:visible|shown|hidden|present|sent|\w{3,}ed)(?:$| (?:in|on|to|from|with|after)\b))", " not "),
)
_DENIED_ALREADY = re.compile(r"\b(?:not|cannot|without)\b|n't\b", re.IGNORECASE)
_NOT_BEFORE_A_VERB = re.compile(r"\b(?:the|an?|in|on|of|to|for|with|as|by|from|becomes|remains|stays)$", re.IGNORECASE)


def opposite(expectation: str) -> str:
    """Empty unless the statement is simple enough to be sure of."""
    text = _ASIDE.sub("", expectation[:400]).strip(" .")
    prose = prose_of(text)
    if len(text) > _LONGEST or _COMPOUND.search(prose) or re.search("[,;]", text):
        return ""
    # The first three denials take a "not" away; the others would make it two.
    for pattern, replacement in _DENIALS[: 3 if _DENIED_ALREADY.search(prose) else None]:
        found = re.search(pattern, prose, re.IGNORECASE)
        # A second match may be inside a quotation, or be the real verb.
        if found and len(re.findall(pattern, text, re.IGNORECASE)) == 1:
            is_verb = not _NOT_BEFORE_A_VERB.search(prose[: found.start()])
            return re.sub(pattern, replacement, text, flags=re.IGNORECASE) if is_verb else ""
    return ""
