"""Puts a roundabout line into the plain words that the forms of assertions know."""

from collections.abc import Iterator
from dataclasses import replace

from qflow.suites.live.claim_checks import ClaimResult, Span
from qflow.suites.script.english import ENGLISH, WORDS
from qflow.suites.script.forms import Captures, fit
from qflow.suites.script.tokens import TokenRun

_COMMON = WORDS["claims"] | WORDS["neutral"]


class _Slots(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""


def paraphrases_of(words: TokenRun) -> Iterator[TokenRun]:
    for form, plain in ENGLISH["paraphrases"].items():
        if (parts := fit(form, words)) is not None and _loses_nothing(parts, plain):
            yield TokenRun.of(
                " ".join(plain.format_map(_Slots({name: _moved(each) for name, each in parts.items()})).split())
            )


def _loses_nothing(parts: Captures, plain: str) -> bool:
    """What `An error indicating that it is taken` goes on to say is the claim. After a name, it only explains."""
    if "NOT" in parts and "{IS}" not in plain and "{NOT}" not in plain:
        return False
    kept = (part for name, part in parts.items() if f"{{{name}}}" in plain)
    return "why" not in parts or (any(map(_has_name, kept)) and not _has_name(parts["why"]))


def _has_name(part: TokenRun) -> bool:
    return any(token.is_literal or (token.start and token.text[:1].isupper()) for token in part.tokens)


def _moved(part: TokenRun) -> str:
    """In the middle of a line, a capital would make a common word the start of a name."""
    text = part.as_written
    return text[0].lower() + text[1:] if part and part.keys[0] in _COMMON and not part.span[0] else text


def traced(result: ClaimResult, paraphrase: TokenRun, original: TokenRun) -> ClaimResult:
    """With the places that its label and value have in the line as it was written, so that an edit finds them."""

    def place(span: Span) -> Span:
        text = paraphrase.written[slice(*span)]
        start = original.written.find(text)
        return (start, start + len(text)) if text and original.written.count(text) == 1 else (0, 0)

    claim = result.claim
    target = claim.target and replace(claim.target, span=place(claim.target.span))
    return replace(result, claim=replace(claim, target=target, span=place(claim.span)))
