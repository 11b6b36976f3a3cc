"""Cuts an assertion into clauses in every way that it can. A line holds only if a reading of all its words does."""

from collections.abc import Iterator, Sequence

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult
from qflow.suites.live.labels import key_words
from qflow.suites.live.reading.clauses import VERBS, readings_of
from qflow.suites.live.reading.free_form import check_free_form, row_of
from qflow.suites.live.reading.names import with_names_quoted
from qflow.suites.live.reading.pages import statuses_in
from qflow.suites.live.reading.paraphrases import paraphrases_of, traced
from qflow.suites.live.reading.places import place_of
from qflow.suites.live.reading.presence import UNREAD, check_presence
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.reading.things import things_in, vouched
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
_QUALIFIERS = WORDS["denying"] | {"only", "after"}
_MOST_TOKENS, _MOST_PARAPHRASES = 48, 4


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
        # An aside that is a clause or a list can be checked like any other.
        said = [each if _is_clause(each) else TokenRun.of(f"I see {each.as_written}") for each in asides]
        more = [traced(result, each, claim) for each in said for result in reader.read(each)]
        is_shown = _is_seen(more) and all(_is_clause(each) or "," in each.keys for each in asides)
        readings = [[*results, *more] if is_shown else [each.in_part() for each in results] for results in readings]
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


def _unless_denied(results: _Results, words: TokenRun) -> _Results:
    """A reading that misses a thing may have missed the word that denies it."""
    labels = [each.claim.target.span for each in results if each.claim.target]
    rest = (token.key for token in words.tokens if not any(start <= token.start < end for start, end in labels))
    is_misread = any(each.failed and each.claim.aspect is Aspect.PRESENT and not each.claim.negated for each in results)
    return [] if is_misread and not WORDS["denying"].isdisjoint(rest) else results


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
        self._depth = 0

    def read(self, words: TokenRun) -> _Results:
        if words not in self._read:
            # A paraphrase may lead back to these words.
            self._read[words] = [UNREAD]
            self._read[words] = self._paraphrased(words) or self._as_written(words)
        return self._read[words]

    def _paraphrased(self, words: TokenRun) -> _Results:
        readings = []
        for each in paraphrases_of(words) if self._depth < _MOST_PARAPHRASES else ():
            self._depth += 1
            results = self.read(with_names_quoted(each, self._scene))
            self._depth -= 1
            readings.append([traced(result, each, words) for result in results])
        best = _best(readings)
        return best if any(each.node or each.outcome is not ClaimOutcome.UNKNOWN for each in best) else []

    def _as_written(self, words: TokenRun) -> _Results:
        simple = self._clause(words)
        best = simple if _is_seen(simple) else _best([simple, *self._compounds(words)])
        # A reading that has found its element has reasons for its doubts, which a looser one would miss.
        doubts = [each for each in best if each.outcome is not ClaimOutcome.HOLDS]
        is_open = all(each.outcome is ClaimOutcome.UNKNOWN and not each.node for each in doubts)
        is_open &= not all(each.is_proof for each in best)
        return (_unless_denied(check_free_form(words, self._scene), words) if is_open else []) or best

    def _clause(self, words: TokenRun) -> _Results:
        return _best([_unless_denied(each, words) for each in readings_of(words, self._scene)])

    def _compounds(self, words: TokenRun) -> Iterator[_Results]:
        for parts in fits("<first> ;|.|,|and|but|while|when [and|but] <second>", words):
            first, second = parts["first"], parts["second"]
            if _is_clause(first) and (left := self._paraphrased(first) or self._clause(first)) != [UNREAD]:
                yield left + self._continuation(first, second)
            elif words.keys[len(first)] in (";", "."):
                yield [UNREAD, *self.read(second)]
            elif (left := self._clause(first))[-1].claim.aspect in (Aspect.VALUE, Aspect.PAGE) and _is_seen(left):
                yield left + self.read(second)
        for form in ("<holder> IS TELLS [that] <first>", "IN <holder> , <first>"):
            yield from (self._within(parts) for parts in fits(form, words) if _is_clause(parts["first"]))
        events = (
            "<first> [,] after|once|upon|following|because|since <event>",
            "after|once|upon|because|since <event> , <first>",
        )
        for parts in (parts for form in events for parts in fits(form, words)):
            # What the steps did has happened.
            is_done = key_words(parts["event"].text) <= self._scene.done | key_words("clicking submit page load it")
            results = self.read(parts["first"])
            yield results if is_done else [each.unknown("the steps may not lead to this") for each in results]
        # Where the line says more than can be read, what it plainly names must still be there.
        for parts in fits("<first> SHOWN <rest>", words):
            if fit("SHOWS", parts["SHOWN"]) is None and _QUALIFIERS.isdisjoint(parts["rest"].keys):
                yield _in_part(self._clause(words[: -len(parts["rest"])]))

    def _within(self, parts: Captures) -> _Results:
        """`The summary says that there are 3 orders`"""
        place, results = place_of(self._scene, parts["holder"]), self.read(parts["first"])
        is_there = place and all(each.node and each.node.index in place.indices for each in results)
        return (
            [vouched(each, self._scene, place) for each in results] if place and is_there and _is_seen(results) else []
        )

    def _continuation(self, first: TokenRun, second: TokenRun) -> _Results:
        """A clause of its own, or more about the same subject: `… is visible and enabled`."""
        verbal = (each for _, each in parses("assertions", first) if "IS" in each and each.keys() & VERBS)
        slots = (each[name] for each in verbal for name in ("things", "holder") if name in each)
        subject = next((slot for slot in slots if slot.tokens[0] is first.tokens[0]), None)
        second = second[bool(subject) and second.keys[0] in ("it", "they") :]
        if subject and fit("IS STATE|SHOWN|GONE|SHOWS|RELATED|BECOMES|clicked [<rest>]", second) is not None:
            joined = TokenRun.of(f"{subject.as_written} {second.as_written}")
            return [traced(each, joined, first) for each in self.read(with_names_quoted(joined, self._scene))]
        if _is_clause(second):
            return self.read(second)
        # `Assam is listed, origin India` says more of its row.
        if (row := row_of(self._clause(first), self._scene)) and subject and "and" not in second.written.split():
            more = [
                check_presence(each, Claim(Aspect.PRESENT), self._scene, row) for each in things_in(second, self._scene)
            ]
            if _is_seen(more):
                return more
        results = self.read(second) if second.quotes else [UNREAD]
        # In `The menu has 'A' and 'B'`, B must be in the menu too, which only the whole line says.
        goes_on = any("holder" in parts and parts.keys() & VERBS for _, parts in parses("assertions", first))
        return [UNREAD] if goes_on and any(each.claim.aspect is Aspect.PRESENT for each in results) else results


def _in_part(results: _Results) -> _Results:
    targets = (None if each.claim.negated else each.claim.target for each in results)
    are_named = all(target and target.firm and (target.is_literal or target.noun) for target in targets)
    return [each.in_part() for each in results] if are_named else []


def _is_clause(words: TokenRun) -> bool:
    found = ((name, each) for name, each in parses("assertions", words) if name != "status" or statuses_in(each))
    is_plain = any(each.keys() & VERBS or name not in ("presence", "value", "cell") for name, each in found)
    return is_plain or any(paraphrases_of(words))
