"""Puts a roundabout line into the plain words that the forms of assertions know."""

from collections.abc import Iterator
from dataclasses import replace

from qflow.suites.live.claim_checks import ClaimResult, Span
from qflow.suites.script.english import ENGLISH, WORDS
from qflow.suites.script.forms import fit
from qflow.suites.script.tokens import TokenRun

_COMMON = WORDS["claims"] | WORDS["neutral"]


class _Slots(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""


def paraphrases_of(words: TokenRun) -> Iterator[TokenRun]:
    for form, plain in ENGLISH["paraphrases"].items():
        if (parts := fit(form, words)) is not None:
            yield TokenRun.of(
                " ".join(plain.format_map(_Slots({name: _moved(each) for name, each in parts.items()})).split())
            )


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
