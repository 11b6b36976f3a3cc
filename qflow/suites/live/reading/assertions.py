"""Tries every reading of an assertion on the page. A line holds only if a reading of all its words does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from qflow.suites.live.claim_checks import ClaimOutcome, ClaimResult, undecided
from qflow.suites.live.labels import key_words
from qflow.suites.live.places import Place
from qflow.suites.live.reading import pages
from qflow.suites.live.reading.counts import check_count, count_in, items_of
from qflow.suites.live.reading.messages import check_meaning, messages
from qflow.suites.live.reading.pages import is_negated
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.reading.states import STATES, check_state, check_value
from qflow.suites.live.reading.things import Thing, check_presence, find, holder_kind, missing, things_in
from qflow.suites.live.regions import ITEM_NOUNS, contents
from qflow.suites.live.screen import FIELD_ROLES
from qflow.suites.live.terms import Aspect, Claim
from qflow.suites.script import Line
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import Captures, fit, fits, parses
from qflow.suites.script.targets import ElementKind, Target, noun_of, targets_in, unlabelled
from qflow.suites.script.tokens import LONGEST_LINE, Token, TokenRun
from qflow.text.words import vocabulary
from qflow.text.words import words as words_in

Results = list[ClaimResult]
UNREAD = undecided(Claim(Aspect.UNREAD), "qflow cannot interpret the assertion")
_OTHER_LAYERS = vocabulary(
    "API HTTP GQL DATA ERRORS NULL VAR PERF MATH LOG NOTE EVIDENCE EMAIL DB ROUNDTRIP MANUAL BODY"
)
_LEAD = "[then|and|but] [VERIFY|expected|wait] [for|until|that|:] <claim>"
_VERBS = frozenset({"SHOWN", "GONE", "SHOWS", "STATE", "READS", "AUXILIARY"})
_QUALIFIERS = vocabulary("only after not no never")
_NO_ERRORS = TokenRun.of("no error message is shown; no console errors")
_MOST_TOKENS, _MOST_ITEMS = 48, 50


def claim_of(line: Line) -> TokenRun | None:
    """What a line says of the page, if it says so without a condition."""
    is_readable = not line.condition and not line.body and len(line.text) <= LONGEST_LINE
    return TokenRun.of(line.text) if is_readable and line.tag not in _OTHER_LAYERS else None


def check(claim: TokenRun, scene: Scene) -> Results:
    """Never empty. Raises Unchecked if a variable has no value."""
    whole, asides = claim.without_asides()
    own = TokenRun(claim.written, tuple(token for token in whole.tokens if not _is_look(token)))
    if len(claim) > _MOST_TOKENS:
        return [UNREAD]
    reader = _SentenceReader(scene)
    readings = [reader.read(parts["claim"]) for parts in fits(_LEAD, own) if not _cuts_label(parts)]
    # A ticket's number says nothing more.
    if own != whole or any(len(aside) != 1 or not (aside.text.isupper() and "-" in aside.text) for aside in asides):
        readings = [[result.in_part() for result in results] for results in readings]
        readings += [results for results in [reader.read(claim)] if all(result.is_proof for result in results)]
    results = _best(readings)
    if hedge := next((key for key in claim.keys if key in WORDS["hedges"]), ""):
        return [each.unknown(f"{each.note}, but the line says “{hedge}”") if each.failed else each for each in results]
    return results


def _is_look(token: Token) -> bool:
    """`Green` may open the line, but elsewhere its capital makes it a name."""
    return token.key in WORDS["looks"] and (token.text.islower() or not token.start)


def _cuts_label(parts: Captures) -> bool:
    """`Confirm Password field is shown` does not ask to confirm anything."""
    verb, first = parts.get("VERIFY"), parts["claim"].tokens[0]
    is_plain_verb = not verb or verb.keys[0] in ("verify", "ensure", "assert", "validate", "make")
    return not is_plain_verb and bool(first.key) and first.text[:1].isupper()


def _best(readings: Sequence[Results]) -> Results:
    """The reading that the page bears out best. One that finds its things beats one that holds for lack of them."""

    def rank(results: Results) -> tuple[bool, int, bool, bool, int]:
        met = [each.outcome is ClaimOutcome.REFUTED or (bool(each.node) and not each.failed) for each in results]
        is_proof = all(each.is_proof for each in results)
        is_seen = is_proof and all(each.node or not each.claim.negated for each in results)
        unread = sum(each.claim.aspect is Aspect.UNREAD for each in results)
        return is_seen, sum(met), is_proof, any(each.failed for each in results), -unread

    return max(filter(None, readings), key=rank, default=[UNREAD])


class _SentenceReader:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._read: dict[TokenRun, Results] = {}

    def read(self, words: TokenRun) -> Results:
        if words not in self._read:
            simple = self._clause(words)
            is_settled = all(each.is_proof and (each.node or not each.claim.negated) for each in simple)
            self._read[words] = simple if is_settled else _best([simple, *self._compounds(words)])
        return self._read[words]

    def _clause(self, words: TokenRun) -> Results:
        found = parses("assertions", words)
        return _best([_CHECKS[name](parts, self._scene) for name, parts in found if not _is_garbled(parts)])

    def _compounds(self, words: TokenRun) -> Iterator[Results]:
        for parts in fits("<first> ;|.|,|and|but|while|when [and|but] <second>", words):
            first, second = parts["first"], parts["second"]
            if _is_clause(first) and (left := self._clause(first)) != [UNREAD]:
                yield left + self._continuation(first, second)
            elif words.keys[len(first)] in (";", "."):
                yield [UNREAD, *self.read(second)]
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
        yield from self._parts(words)

    def _continuation(self, first: TokenRun, second: TokenRun) -> Results:
        """A clause of its own, or more about the same subject: `… is visible and enabled`."""
        verbal = (each for _, each in parses("assertions", first) if "IS" in each and each.keys() & _VERBS)
        slots = (each[name] for each in verbal for name in ("things", "holder") if name in each)
        subject = next((slot for slot in slots if slot.tokens[0] is first.tokens[0]), None)
        if subject and fit("IS STATE|SHOWN|GONE|SHOWS [<rest>]", second) is not None:
            return self.read(subject + second)
        return self.read(second) if _is_clause(second) or second.quotes else [UNREAD]

    def _parts(self, words: TokenRun) -> Iterator[Results]:
        """Where the line says more than can be read, what it plainly names must still be there."""
        for parts in fits("<first> SHOWN <rest>", words):
            has_object = fit("SHOWS", parts["SHOWN"]) is not None
            if not has_object and _QUALIFIERS.isdisjoint(parts["rest"].keys):
                yield _in_part(self._clause(words[: -len(parts["rest"])]), _is_named)
        for parts in fits("<first> with <message>", words):
            if parts["message"].quotes and _QUALIFIERS.isdisjoint(parts["first"].keys):
                yield _in_part(self._clause(parts["message"]), _is_message)


def _in_part(results: Results, is_plain: Callable[[Target], bool]) -> Results:
    are_plain = all(each.claim.target and is_plain(each.claim.target) and not each.claim.negated for each in results)
    return [each.in_part() for each in results] if are_plain else []


def _is_named(target: Target) -> bool:
    return target.firm and (target.is_literal or bool(target.noun))


def _is_message(target: Target) -> bool:
    return target.kind is ElementKind.TEXT or target.label.count(" ") > 1


def _is_clause(words: TokenRun) -> bool:
    found = parses("assertions", words)
    return any(each.keys() & _VERBS or name not in ("presence", "value") for name, each in found)


def _is_garbled(parts: Captures) -> bool:
    """A slot that has swallowed a verb or a denial, which are never dropped unread."""
    slots = (parts[name] for name in ("things", "holder") if name in parts)
    loose = (token.text for slot in slots for token in (slot.tokens[0], slot.tokens[-1]) if token.key)
    return any(word in ("is", "are", "not", "be", "should", "does", "longer", "and", "no") for word in loose)


def _everywhere(scene: Scene) -> Place:
    return Place(scene.screen.nodes, is_sure=True)


def _presence(parts: Captures, scene: Scene) -> Results:
    things, holder, noun = parts["things"], parts.get("holder"), parts.get("noun")
    if holder and not noun and holder.span < things.span and holder_kind(holder):
        noun, holder = holder, None
    place = scene.place(holder) if holder else _everywhere(scene)
    if caption := parts.get("caption"):
        place = _under(caption, scene, place)
    if noun and not holder_kind(noun):
        return []
    if counted := _counted(parts, scene, place):
        return counted
    listed = things_in(things, scene, noun, or_too=is_negated(parts))
    if noun and not things.quotes:
        listed = [Thing(each.words, tuple(one for one in each.targets if not one.about)) for each in listed]
    if place and place.is_sure and 0 < len(place.nodes) < len(scene.screen.nodes):
        listed = [*map(_as_data, listed)]
    results = [check_presence(each, _claim_in(parts), scene, place or _everywhere(scene)) for each in listed]
    if holder and not place:
        results = _without_place(holder, results, scene)
    if noun and place and "number" in parts:
        results.append(check_count(parts, parts["number"].tokens[0].number or 0, scene, place))
    if "landmark" in parts:
        results = [_beside(each, parts, scene) for each in results]
    return [] if _may_mean_otherwise(parts, results) else results


def _claim_in(parts: Captures) -> Claim:
    verb = parts.get("CONTAINS")
    is_whole = not verb or "with" not in verb.keys
    return Claim(Aspect.PRESENT, relation="contains" if verb else "is", negated=is_negated(parts), complete=is_whole)


def _counted(parts: Captures, scene: Scene, place: Place | None) -> Results:
    things = parts["things"]
    if not is_negated(parts) and (counted := count_in(things)):
        return [check_count(counted, counted["number"].tokens[0].number or 0, scene, place) if place else UNREAD]
    is_none = "NONE" in parts and is_negated(parts) and things.keys[-1] in ("rows", "results", "items", "entries")
    return [check_count({"noun": things}, 0, scene, place)] if is_none and place else []


def _may_mean_otherwise(parts: Captures, results: Results) -> bool:
    # With no verb, only `'Save' button` and the like say that something is there.
    if not parts.keys() & _VERBS and "noun" not in parts:
        # In `The footer lists 'Help'`, the first words are no description of 'Help'.
        if fit("<holder> SHOWS <quote> [<rest>]", parts["things"]) is not None:
            return True
        targets = [each.claim.target for each in results]
        is_named = all(target and (target.noun or parts["things"].quotes) for target in targets)
        is_listing = "holder" in parts and parts["holder"].span < parts["things"].span
        rests_on_absence = any(each.failed or each.claim.negated for each in results)
        is_quoted = parts["things"].quotes and not any(target and len(target.about) > 1 for target in targets)
        return not is_listing and (not is_named or (rests_on_absence and not is_quoted))
    if _takes_placeholder_for_value(parts, results):
        return True
    # `The list shows 'Date'` may mean the option that is chosen.
    option = results[0].node if len(results) == 1 and "SHOWS" in parts else None
    is_shut = option and option.role == "option" and not option.box.height and "selected" not in option.states
    return bool(is_shut and parts["SHOWS"].keys[0].startswith(("show", "display")))


def _takes_placeholder_for_value(parts: Captures, results: Results) -> bool:
    """An empty field shows its placeholder, but does not contain it."""
    if "holder" not in parts or "SHOWS" not in parts or noun_of(parts["holder"])[1] is not ElementKind.FIELD:
        return False
    fields = [each.node for each in results if each.node and each.node.role in FIELD_ROLES]
    is_shown = parts["SHOWS"].keys[0].startswith(("show", "display")) and not any(node.text for node in fields)
    return (
        bool(fields) and not is_shown and {"placeholder", "label", "hint"}.isdisjoint(words_in(parts["things"].written))
    )


def _as_data(thing: Thing) -> Thing:
    """A number that a row is said to show is one of its values."""
    return Thing(
        thing.words,
        tuple(replace(each, firm=each.firm or each.label.replace(".", "").isdecimal()) for each in thing.targets),
    )


def _under(caption: TokenRun, scene: Scene, place: Place | None) -> Place | None:
    """`as its value`: in the column of that name."""
    column = scene.place(caption)
    return place.within(column) if place and column else None


def _without_place(holder: TokenRun, results: Results, scene: Scene) -> Results:
    """What is nowhere on the page is not in that part of it either. Of what is, nothing more is known."""
    named = [
        each
        for each in scene.expanded(targets_in(holder))
        if each.firm and each.is_literal and (each.noun or holder.quotes)
    ]
    if named and not any(each.claim.negated for each in results):
        gone = missing(Claim(Aspect.PRESENT, named[0]), named[0], scene, _everywhere(scene))
        if gone.failed and gone.outcome is not ClaimOutcome.REFUTED:
            return [gone]
    if not noun_of(holder)[0] and not WORDS["claims"].isdisjoint(holder.keys):
        return []
    why = f"cannot tell which part of the page is “{holder.text}”"
    return [
        each if each.outcome in (ClaimOutcome.ABSENT, ClaimOutcome.RENAMED) else each.unknown(why) for each in results
    ]


def _beside(result: ClaimResult, parts: Captures, scene: Scene) -> ClaimResult:
    """`above the form`"""
    if result.outcome is not ClaimOutcome.HOLDS or not result.node:
        return result if not result.claim.negated or not result.node else result.unknown("cannot tell where it stands")
    landmark, box = parts["landmark"], result.node.box
    named = find(Thing(landmark, tuple(scene.expanded(targets_in(landmark)))), scene, _everywhere(scene))
    place = scene.place(landmark)
    nodes = (
        named.nodes
        if named
        else place.nodes
        if (place and place.is_sure) or (place and noun_of(landmark)[0] == "form")
        else []
    )
    boxes = [
        node.box
        for node in nodes
        if node.box.height and node.index not in result.node.ancestors and node is not result.node
    ]
    is_above = parts["NEAR"].keys[0] in ("above", "over", "on")
    if boxes and all(box.y <= each.y if is_above else box.y >= each.y for each in boxes):
        return result
    return result.unknown(f"{result.note}; whether {parts['NEAR'].text} {landmark.text} is not known")


def _state(parts: Captures, scene: Scene) -> Results:
    state = next(name for name in STATES if name in parts)
    claim = Claim(Aspect.STATE, None, state.lower(), parts["STATE"].span, negated=is_negated(parts))
    place = scene.place(parts["holder"]) if "holder" in parts else _everywhere(scene)
    if "NONE" in parts and parts["NONE"].keys != ("neither",):
        return []
    if state == "EMPTY" and noun_of(parts["things"])[0] in ("table", "list", "grid"):
        inside, rows = scene.place(parts["things"]), TokenRun.of("rows")
        return (
            [check_count({"noun": rows, **({"OVER": rows} if claim.negated else {})}, 0, scene, inside)]
            if inside
            else []
        )
    return [check_state(each, claim, scene, place) for each in things_in(parts["things"], scene)] if place else []


def _value(parts: Captures, scene: Scene) -> Results:
    holder, value = parts["holder"], parts["value"]
    has_verb = parts.keys() & {"AUXILIARY", "BECOMES", "SHOWS"} or ":" in holder.written[holder.span[1] : value.span[0]]
    is_given = value.tokens[0].is_literal or value.text[:1].isupper()
    if not has_verb or (value.quotes and not value.is_quote):
        return []
    claim = replace(_claim_in(parts), aspect=Aspect.VALUE, value=scene.expand(value.text), span=value.span)
    is_prose = (WORDS["claims"] | WORDS["describing"]) & {token.text for token in value.tokens if token.key}
    kind = holder_kind(holder)
    # `The heading reads Orders` names the element by its text.
    if kind and kind.kind is not ElementKind.FIELD and is_given and ("READS" in parts or not is_prose):
        target = replace(kind, label=claim.value, span=value.span, firm=True, is_literal=value.is_quote)
        return [check_presence(Thing(value, (target,)), _claim_in(parts), scene, _everywhere(scene))]
    if is_prose or (not is_given and fit("SHOWN|GONE|STATE|BECOMES [<rest>]", value) is not None):
        return []
    result = check_value(Thing(holder, tuple(scene.expanded(targets_in(holder)))), claim, scene, _everywhere(scene))
    # A row has more values than the one beside its name.
    is_row = not ITEM_NOUNS.isdisjoint(holder.keys)
    if result and result.failed and (is_row or (not is_given and "BECOMES" not in parts)):
        return [result.unknown(result.note)]
    return [result] if result else []


def _each(parts: Captures, scene: Scene) -> Results:
    screen = scene.screen
    items = (
        items_of(screen, parts["item"], _everywhere(scene))
        if not is_negated(parts) and len(parts["item"]) < 3
        else None
    )
    places = [Place((item, *screen.below(item)), is_sure=True) for item in (items or ())[:_MOST_ITEMS]]
    things = things_in(parts["things"], scene)
    is_named = parts["things"].quotes or noun_of(parts["things"])[0] in ("button", "link", "checkbox")
    results = [check_presence(thing, Claim(Aspect.PRESENT), scene, place) for place in places for thing in things]
    results = [each.in_part() for each in results] if items and len(items) > _MOST_ITEMS else results
    # `Each row shows Date and Total` names its values by what they are.
    results = [each if is_named else each.unknown(each.note) if each.failed else each for each in results]
    return [each for each in results if not each.is_proof][:1] or results[: len(things)]


def _only(parts: Captures, scene: Scene) -> Results:
    """The things are listed, and the list has no more items."""
    place = scene.place(parts["holder"]) if "holder" in parts else _everywhere(scene)
    if not place or is_negated(parts) or count_in(parts["things"]):
        return []
    results = _presence({**parts, "SHOWN": parts["things"]}, scene)
    rest = check_count({"noun": TokenRun.of("items")}, len(results), scene, place)
    listed = {item.index for item in items_of(scene.screen, TokenRun.of("items"), place) or ()}
    are_items = all(each.node and listed & {each.node.index, *each.node.ancestors} for each in results)
    # `Only the Save button` speaks of no list, and `only 'bug'` may be a word that several items have.
    return [*results, rest if are_items and not rest.failed else rest.unknown("cannot tell what else is listed")]


def _kept(parts: Captures, scene: Scene) -> Results:
    claim = Claim(Aspect.VALUE, negated=is_negated(parts))
    return [check_value(each, claim, scene, _everywhere(scene)) or UNREAD for each in things_in(parts["things"], scene)]


def _meaning(parts: Captures, scene: Scene) -> Results:
    holder, screen = unlabelled(parts["holder"]), scene.screen
    if holder and holder.kind is ElementKind.TEXT:
        inside = contents(screen, messages(screen, screen.nodes))
        place: Place | None = Place([node for node in screen.nodes if node.index in inside])
    else:
        place = scene.place(parts["holder"])
    return (
        [check_meaning(scene.expand(parts["words"].text), scene, place.nodes)]
        if place and not is_negated(parts)
        else []
    )


_CHECKS: dict[str, Callable[[Captures, Scene], Results]] = {
    "console": partial(pages.check_health, Aspect.CONSOLE),
    "network": partial(pages.check_health, Aspect.NETWORK),
    "status": pages.check_status,
    "url": pages.check_url,
    "unchanged": pages.check_unchanged,
    "loads": pages.check_loads,
    "title": pages.check_title,
    "session": pages.check_session,
    "page": pages.check_page,
    "state": _state,
    "each": _each,
    "only": _only,
    "kept": _kept,
    "meaning": _meaning,
    "presence": _presence,
    "value": _value,
}
