"""Cuts an assertion into clauses in every way that it can. A line holds only if a reading of all its words does."""

from collections.abc import Iterator, Sequence

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult
from qflow.suites.live.labels import key_words
from qflow.suites.live.reading.clauses import VERBS, readings_of
from qflow.suites.live.reading.free_form import check_free_form, row_of, with_names_quoted
from qflow.suites.live.reading.presence import UNREAD, check_presence
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.reading.things import things_in
from qflow.suites.script import Line
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import Captures, fit, fits, parses
from qflow.suites.script.tokens import LONGEST_LINE, TokenRun
from qflow.text.words import vocabulary

_Results = list[ClaimResult]
_OTHER_LAYERS = vocabulary(
    "API HTTP GQL DATA ERRORS NULL VAR PERF MATH LOG NOTE EVIDENCE EMAIL DB ROUNDTRIP MANUAL BODY"
)
_LEAD = "[then|and|but] [LEAD_IN [,]] [VERIFY|expected|wait] [for|until|that|:] <claim>"
_QUALIFIERS = vocabulary("only after not no never")
_NO_ERRORS = TokenRun.of("no error message is shown; no console errors")
_MOST_TOKENS = 48


def claim_of(line: Line) -> TokenRun | None:
    """What a line says of the page, if it says so without a condition."""
    is_readable = not line.condition and not line.body and len(line.text) <= LONGEST_LINE
    return TokenRun.of(line.text) if is_readable and line.tag not in _OTHER_LAYERS else None


def check(claim: TokenRun, scene: Scene) -> _Results:
    """Never empty. Raises Unchecked if a variable has no value."""
    if len(claim) > _MOST_TOKENS:
        return [UNREAD]
    reader, quoted = _SentenceReader(scene), with_names_quoted(claim, scene)
    results = _check(quoted, reader)
    if quoted != claim and not all(each.is_proof for each in results):
        plain = _check(claim, reader)
        results = results if any(_splits_name(each, quoted) for each in plain) else _best([plain, results])
    if hedge := next((key for key in quoted.keys if key in WORDS["hedges"]), ""):
        return [
            each.unknown(f"{each.note}, but the line says “{hedge}”") if _is_lack(each) else each for each in results
        ]
    return results


def _splits_name(result: ClaimResult, quoted: TokenRun) -> bool:
    start, end = result.claim.target.span if result.claim.target else (0, 0)
    return any(name.start < at < name.end for name in quoted.quotes for at in (start, end))


def _check(claim: TokenRun, reader: "_SentenceReader") -> _Results:
    own, asides = claim.without_asides()
    readings = [reader.read(parts["claim"]) for parts in fits(_LEAD, own) if not _cuts_label(parts)]
    # A ticket's number says nothing more.
    if any(len(aside) != 1 or not (aside.text.isupper() and "-" in aside.text) for aside in asides):
        readings = [[result.in_part() for result in results] for results in readings]
        readings += [results for results in [reader.read(claim)] if all(result.is_proof for result in results)]
    return _best(readings)


def _is_lack(result: ClaimResult) -> bool:
    """`A comes before B` has a hedge word, but says nothing less for it."""
    return result.failed and (result.claim.aspect is not Aspect.ORDER)


def _cuts_label(parts: Captures) -> bool:
    """`Confirm Password field is shown` does not ask to confirm anything."""
    verb, first = parts.get("VERIFY"), parts["claim"].tokens[0]
    is_plain_verb = not verb or verb.keys[0] in ("verify", "ensure", "assert", "validate", "make")
    return not is_plain_verb and bool(first.key) and first.text[:1].isupper()


def _is_seen(results: _Results) -> bool:
    unseen = (each for each in results if each.claim.negated and not each.node and each.claim.aspect is not Aspect.URL)
    return all(each.is_proof for each in results) and not any(unseen)


def _best(readings: Sequence[_Results]) -> _Results:
    """The reading that the page bears out best. One that finds its things beats one that holds for lack of them."""

    def rank(results: _Results) -> tuple[bool, int, bool, bool, int]:
        met = sum(each.outcome is ClaimOutcome.REFUTED or (bool(each.node) and not each.failed) for each in results)
        unread = sum(each.claim.aspect is Aspect.UNREAD for each in results)
        is_proof = all(each.is_proof for each in results)
        return _is_seen(results), met, is_proof, any(each.failed for each in results), -unread

    return max(filter(None, readings), key=rank, default=[UNREAD])


class _SentenceReader:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._read: dict[TokenRun, _Results] = {}

    def read(self, words: TokenRun) -> _Results:
        if words not in self._read:
            simple = self._clause(words)
            best = simple if _is_seen(simple) else _best([simple, *self._compounds(words)])
            # A reading that has found its element has reasons for its doubts, which a looser one would miss.
            is_open = all(each.outcome is ClaimOutcome.UNKNOWN and not each.node for each in best if not each.is_proof)
            is_open = is_open and not all(each.is_proof for each in best)
            self._read[words] = (check_free_form(words, self._scene) if is_open else []) or best
        return self._read[words]

    def _clause(self, words: TokenRun) -> _Results:
        return _best(readings_of(words, self._scene))

    def _compounds(self, words: TokenRun) -> Iterator[_Results]:
        for parts in fits("<first> ;|.|,|and|but|while|when [and|but] <second>", words):
            first, second = parts["first"], parts["second"]
            if _is_clause(first) and (left := self._clause(first)) != [UNREAD]:
                yield left + self._continuation(first, second)
            elif words.keys[len(first)] in (";", "."):
                yield [UNREAD, *self.read(second)]
            elif (left := self._clause(first))[-1].claim.aspect in (Aspect.VALUE, Aspect.PAGE) and _is_seen(left):
                yield left + self.read(second)
        for parts in fits("<first> ASIDE", words):
            yield self.read(parts["first"])
        for parts in fits("<first> FLAWLESS", words):
            yield self.read(parts["first"]) + self.read(_NO_ERRORS)
        events = ("<first> after|once|upon|following <event>", "after|once|upon <event> , <first>")
        for parts in (parts for form in events for parts in fits(form, words)):
            # What the steps did has happened.
            is_done = key_words(parts["event"].text) <= self._scene.done | key_words("clicking submit page load it")
            results = self.read(parts["first"])
            yield results if is_done else [each.unknown("the steps may not lead to this") for each in results]
        # Where the line says more than can be read, what it plainly names must still be there.
        for parts in fits("<first> SHOWN <rest>", words):
            if fit("SHOWS", parts["SHOWN"]) is None and _QUALIFIERS.isdisjoint(parts["rest"].keys):
                yield _in_part(self._clause(words[: -len(parts["rest"])]))

    def _continuation(self, first: TokenRun, second: TokenRun) -> _Results:
        """A clause of its own, or more about the same subject: `… is visible and enabled`."""
        verbal = (each for _, each in parses("assertions", first) if "IS" in each and each.keys() & VERBS)
        slots = (each[name] for each in verbal for name in ("things", "holder") if name in each)
        subject = next((slot for slot in slots if slot.tokens[0] is first.tokens[0]), None)
        if subject and fit("IS STATE|SHOWN|GONE|SHOWS [<rest>]", second) is not None:
            return self.read(subject + second)
        if _is_clause(second):
            return self.read(second)
        # `Assam is listed, origin India` says more of its row.
        if (row := row_of(self._clause(first), self._scene)) and subject and "and" not in second.written.split():
            more = [check_presence(each, Claim(Aspect.PRESENT), self._scene, row) for each in things_in(second, self._scene)]
            if _is_seen(more):
                return more
        return self.read(second) if second.quotes else [UNREAD]


def _in_part(results: _Results) -> _Results:
    targets = (None if each.claim.negated else each.claim.target for each in results)
    are_named = all(target and target.firm and (target.is_literal or target.noun) for target in targets)
    return [each.in_part() for each in results] if are_named else []


def _is_clause(words: TokenRun) -> bool:
    found = parses("assertions", words)
    return any(each.keys() & VERBS or name not in ("presence", "value", "cell") for name, each in found)
