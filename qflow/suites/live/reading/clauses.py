"""Checks one clause as each form of english.yaml that it fits. No results: the page rules that reading out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult
from qflow.suites.live.labels import normal
from qflow.suites.live.reading import pages, states, tables
from qflow.suites.live.reading.absence import missing
from qflow.suites.live.reading.counts import check_count, count_in, items_of
from qflow.suites.live.reading.messages import check_meaning, messages
from qflow.suites.live.reading.pages import is_negated
from qflow.suites.live.reading.places import place_of
from qflow.suites.live.reading.positions import check_position
from qflow.suites.live.reading.presence import UNREAD, check_presence
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.reading.things import Thing, things_in, vouched
from qflow.suites.live.regions import ITEM_NOUNS, LAYOUT, REGION_NOUNS, collections, contents, is_at_top
from qflow.suites.live.screen import FIELD_ROLES
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import Captures, fit, fits, parses
from qflow.suites.script.targets import ElementKind, Target, noun_of, unlabelled
from qflow.suites.script.tokens import TokenRun

_Results = list[ClaimResult]
VERBS = frozenset({"SHOWN", "GONE", "SHOWS", "STATE", "READS", "FAILS", "AUXILIARY"})
_NEVER_DROPPED = ("is", "are", "not", "be", "should", "does", "longer", "and", "no")
_ITEMS, _MOST_ITEMS = TokenRun.of("items"), 50


def readings_of(words: TokenRun, scene: Scene) -> list[_Results]:
    return [_CHECKS[name](parts, scene) for name, parts in parses("assertions", words) if not _is_garbled(parts)]


def _is_garbled(parts: Captures) -> bool:
    """Whether a slot has swallowed a verb or a denial."""
    slots = (parts[name] for name in ("things", "holder") if name in parts)
    ends = (token for slot in slots for token in (slot.tokens[0], slot.tokens[-1]))
    return any(token.key and (token.text if token.start else token.key) in _NEVER_DROPPED for token in ends)


def _place(parts: Captures, scene: Scene) -> Place | None:
    return place_of(scene, parts["holder"]) if "holder" in parts else scene.everywhere


def _kind_of(holder: TokenRun) -> Target | None:
    """A holder that only says what its words are: `Heading reads …`, `Repository tabs: …`."""
    holder = (fit("<holder> SHOWN", holder) or {}).get("holder", holder)
    return unlabelled(holder) if noun_of(holder)[1] is not ElementKind.ANY else None


def _claim_in(parts: Captures) -> Claim:
    verb = parts.get("CONTAINS")
    is_whole = not verb or "with" not in verb.keys
    # A heading that shows something may show more.
    is_heading = "holder" in parts and noun_of(parts["holder"])[1] is ElementKind.HEADING
    is_part = verb or (is_heading and "SHOWS" in parts and "READS" not in parts)
    return Claim(Aspect.PRESENT, relation="contains" if is_part else "is", negated=is_negated(parts), complete=is_whole)


def _presence(parts: Captures, scene: Scene) -> _Results:
    things, holder, noun = parts["things"], parts.get("holder") or parts.get("NTH"), parts.get("noun")
    # `The order box shows …` speaks of a part of the page.
    if holder and not noun and holder.span < things.span and _kind_of(holder) and holder.keys[-1] != "box":
        noun, holder = (fit("<holder> SHOWN", holder) or {}).get("holder", holder), None
    place = place_of(scene, holder) if holder else scene.everywhere
    place = scene.everywhere.called(["error", *parts.get("action", _ITEMS).keys]) if "FAILS" in parts else place
    if (noun and not _kind_of(noun) and "number" not in parts) or _is_of_status(parts):
        return []
    is_none = "NONE" in parts and is_negated(parts) and things.keys[-1].endswith("s") and things.text.islower()
    counted = {"noun": things} if is_none and not things.quotes else None if is_negated(parts) else count_in(things)
    if counted and ((count := check_count(counted, scene, place)).outcome is not ClaimOutcome.UNKNOWN or not is_none):
        return [count]
    listed = things_in(things, scene, noun if noun and _kind_of(noun) else None, or_too=is_negated(parts))
    if kind := noun and _kind_of(noun):
        place = place and place.called(set(kind.about) - WORDS["messages"])
    results = _check_each(listed, _claim_in(parts), scene, place or scene.everywhere)
    if "SHOWN" in parts and parts["SHOWN"].keys[0].startswith(("open", "pop")):
        results = [_unless_opener(each) for each in results]
    if "SHOWN" in parts and parts["SHOWN"].keys == ("added",):
        results = [_unless_old(each, scene) for each in results]
    if "SHOWN" in parts and parts["SHOWN"].keys == ("listed",) and not holder:
        results = [_unless_in_header(each, scene) for each in results]
    if holder and not place:
        results = _without_place(holder, results, scene)
    if noun and "number" in parts:
        results.append(check_count(parts, scene, place))
    return [] if _may_mean_otherwise(parts, results) else results


def _is_of_status(parts: Captures) -> bool:
    """A dialog that is closed is gone, but a ticket that is closed is not."""
    verb = parts.get("SHOWN") or parts.get("GONE")
    opens = {*REGION_NOUNS, "panel", "section", "editor", "tab"}.intersection(parts["things"].keys)
    return bool(verb and verb.keys[0] in ("open", "opened", "closed") and "AUXILIARY" in parts and not opens)


def _unless_opener(result: ClaimResult) -> ClaimResult:
    """The button is there whether its menu is open or not."""
    is_shut = result.node and result.node.clickable and "expanded" not in result.node.states
    return result.unknown(f"{result.note}, but nothing says that it is open") if is_shut else result


def _unless_in_header(result: ClaimResult, scene: Scene) -> ClaimResult:
    """The name of who is signed in does not put them in the list."""
    is_apart = result.is_proof and result.node and is_at_top(scene.screen, result.node) and collections(scene.screen)
    is_data = result.claim.target and not result.claim.target.noun
    return result.unknown(f"{result.note}, but only at its top") if is_apart and is_data else result


def _unless_old(result: ClaimResult, scene: Scene) -> ClaimResult:
    """What was there all along has not been added."""
    if not result.is_proof or not (node := result.node):
        return result
    earlier = [screen for screen in scene.earlier if screen.nodes]
    same = [screen for screen in earlier if screen.route == scene.screen.route][:1] or earlier
    now, *before = (sum(each.name == node.name for each in screen.nodes) for screen in (scene.screen, *same))
    is_new = node.name in scene.typed.values() or any(count < now for count in before)
    return result if is_new else result.unknown(f"{result.note}, but nothing shows that it is new")


def _check_each(things: list[Thing], claim: Claim, scene: Scene, place: Place) -> _Results:
    """A number that a row is said to show is one of its values."""
    is_row = place.is_sure and 0 < len(place.nodes) < len(scene.screen.nodes)
    firmed = (each.firmed() if is_row and each.words.text.replace(".", "").isdecimal() else each for each in things)
    results = ((each, check_presence(each, claim, scene, place)) for each in firmed)
    return [
        result if result.is_proof or claim.negated else _pair(each, scene, place) or result for each, result in results
    ]


def _pair(thing: Thing, scene: Scene, place: Place) -> ClaimResult | None:
    """`Priority High`, `priority: 'High'`, `High as its priority`"""
    for form in ("<holder> [:|of] <value>", "<value> as <holder>"):
        for parts in fits(form, thing.words):
            for result in _value({**parts, "BECOMES": thing.words}, scene):
                if result.is_proof and result.node and result.node.index in place.indices:
                    return vouched(result, scene, place)
    return None


def _may_mean_otherwise(parts: Captures, results: _Results) -> bool:
    things, targets = parts["things"], [each.claim.target for each in results]
    if not parts.keys() & VERBS and "noun" not in parts:
        # With no verb, only `'Save' button`, `Columns: …` and the like say that something is there.
        if "holder" in parts and parts["holder"].span < things.span:
            return False
        is_placed = "holder" in parts and all(target and not target.label.islower() for target in targets)
        is_named = is_placed or all(target and (target.noun or things.quotes) for target in targets)
        is_quoted = things.quotes and not any(target and len(target.about) > 1 for target in targets)
        rests_on_absence = any(each.failed or each.claim.negated for each in results)
        has_verb = fit("<holder> SHOWS <quote> [<rest>]", things) is not None
        is_denied = parts.keys() & {"NONE", "NOT"} and all(target and target.firm for target in targets)
        return has_verb or not is_named or (rests_on_absence and not is_quoted and not is_denied)
    nodes = [each.node for each in results if each.node] if "SHOWS" in parts else []
    shows = bool(nodes) and parts["SHOWS"].keys[0].startswith(("show", "display"))
    # An empty field shows its placeholder, but does not contain it.
    fields = [node for node in nodes if node.role in FIELD_ROLES]
    if fields and "holder" in parts and noun_of(parts["holder"])[1] is ElementKind.FIELD:
        is_shown = shows and not any(node.text for node in fields)
        return not is_shown and {"placeholder", "label", "hint"}.isdisjoint(TokenRun.of(things.written).keys)
    return False


def _without_place(holder: TokenRun, results: _Results, scene: Scene) -> _Results:
    """What is nowhere on the page is not in that part of it either. Of what is, nothing more is known."""
    targets = Thing.of(holder, scene).targets
    named = next((each for each in targets if each.firm and each.is_literal and (each.noun or holder.quotes)), None)
    if named and not any(each.claim.negated for each in results):
        gone = missing(Claim(Aspect.PRESENT, named), named, scene, scene.everywhere)
        if gone.failed and gone.outcome is not ClaimOutcome.REFUTED:
            return [gone]
    why = f"cannot tell which part of the page is “{holder.text}”"
    return [each if _is_nowhere(each) else each.unknown(why) for each in results]


def _is_nowhere(result: ClaimResult) -> bool:
    """Also where the page has it only with other figures."""
    is_recounted = result.claim.target and result.node and not result.claim.negated and not result.observed
    return result.failed and (result.outcome is not ClaimOutcome.REFUTED or bool(is_recounted))


def _titled(parts: Captures, scene: Scene) -> _Results:
    """By a heading, or by the first text of a part that has none."""
    holder, title = parts["holder"], parts["things"]
    place = place_of(scene, holder)
    if not title.is_quote and (title.quotes or not title.text[:1].isupper()):
        return []
    target = Target(scene.expand(title.text), ElementKind.HEADING, title.span)
    # A form's or a table's heading often stands outside it.
    is_dialog = REGION_NOUNS.get(holder.keys[-1]) == "dialog"
    first = next((node for node in place.nodes if node.text), None) if place and is_dialog else None
    target = replace(target, kind=ElementKind.ANY) if first and normal(target.label) in first.labels else target
    within = place if place and is_dialog else scene.everywhere
    result = check_presence(Thing(title, (target,)), _claim_in(parts), scene, within)
    if not result.is_proof and holder.keys[-1] == "page":
        return [
            each for each in pages.check_title({"value": title}, scene) if each.is_proof and not is_negated(parts)
        ] or [result]
    return [result] if place else _without_place(holder, [result], scene)


def _order(parts: Captures, scene: Scene) -> _Results:
    if "holder" in parts:
        return [] if is_negated(parts) else tables.in_order(_presence(parts, scene), scene.screen)
    subject = parts.get("subject", _ITEMS)
    if is_negated(parts) or not WORDS["claims"].isdisjoint(subject.keys):
        return []
    noun = subject if _kind_of(subject) else None
    place = scene.everywhere.called(() if noun else subject.keys)
    results = _check_each(things_in(parts["things"], scene, noun), Claim(Aspect.PRESENT), scene, place)
    return tables.in_order(results, scene.screen)


def _position(parts: Captures, scene: Scene) -> _Results:
    results = _presence({**parts, "SHOWN": parts["things"]}, scene)
    if not results or is_negated(parts):
        return [each.unknown("cannot tell where it stands") if each.node else each for each in results]
    return check_position(results, parts, scene)


def _state(parts: Captures, scene: Scene) -> _Results:
    state, place = next(name for name in states.STATES if name in parts), _place(parts, scene)
    claim = Claim(Aspect.STATE, None, state.lower(), parts["STATE"].span, negated=is_negated(parts))
    if not place or ("NONE" in parts and parts["NONE"].keys != ("neither",)):
        return []
    if state == "EMPTY" and noun_of(parts["things"])[0] in ("table", "list", "grid"):
        counted = {"noun": TokenRun.of("rows"), **({"OVER": _ITEMS} if claim.negated else {})}
        return [check_count(counted, scene, place_of(scene, parts["things"]))]
    return [states.check_state(each, claim, scene, place) for each in things_in(parts["things"], scene)]


def _value(parts: Captures, scene: Scene) -> _Results:
    holder, value = parts["holder"], parts["value"]
    has_colon = ":" in holder.written[holder.span[1] : value.span[0]]
    is_whole = value.is_quote or not value.quotes or (has_colon and "READS" in parts)
    if not is_whole:
        return []
    if not has_colon and not parts.keys() & {"AUXILIARY", "BECOMES", "SHOWS"}:
        # `Priority High` says so only if the page does.
        results = _value({**parts, "BECOMES": holder}, scene) if "NOT" not in parts else []
        return results if all(each.is_proof for each in results) else []
    options = {normal(node.name) for node in scene.screen.nodes if node.role == "option"}
    is_given = value.tokens[0].is_literal or value.text[:1].isupper() or normal(value.text) in options
    is_prose = (WORDS["claims"] | WORDS["describing"]) & {token.text for token in value.tokens if token.key}
    is_verb = fit("SHOWN|GONE|STATE|BECOMES [<rest>]", value) is not None and value.keys not in (("open",), ("closed",))
    claim = replace(_claim_in(parts), aspect=Aspect.VALUE, value=scene.expand(value.text), span=value.span)
    kind = _kind_of(holder)
    # `Column` or `Title` may be the caption of a value.
    is_caption = any(node.name.lower() == f"{holder.text.lower()}:" for node in scene.screen.nodes)
    if (not kind or kind.kind is ElementKind.FIELD or is_caption) and not is_prose and (is_given or not is_verb):
        result = states.check_value(Thing.of(holder, scene), claim, scene)
        # A row has more values than the one beside its name.
        is_loose = not ITEM_NOUNS.isdisjoint(holder.keys) or not (is_given or parts.keys() & {"BECOMES", "READS"})
        if result:
            return [result.unknown(result.note) if result.failed and is_loose else result]
    if not kind and "READS" in parts and (place := place_of(scene, holder)) and place.is_sure:
        kind = Target("", ElementKind.TEXT, noun="text", place=holder.as_written)
    # `The heading reads Orders` names the element by its text.
    if kind and kind.kind is not ElementKind.FIELD and is_given and ("READS" in parts or not is_prose):
        target = replace(kind, label=claim.value, span=value.span, firm=True, is_literal=True)
        return [check_presence(Thing(value, (target,)), _claim_in(parts), scene, scene.everywhere)]
    return []


def _each(parts: Captures, scene: Scene) -> _Results:
    is_plain = not is_negated(parts) and len(parts["item"]) < 3
    items = (items_of(scene.screen, parts["item"], scene.everywhere) if is_plain else None) or ()
    places = [
        scene.place(contents(scene.screen, [item]), is_sure=True).called(parts["item"].keys)
        for item in items[:_MOST_ITEMS]
    ]
    things = things_in(parts["things"], scene)
    results = [check_presence(thing, Claim(Aspect.PRESENT), scene, place) for place in places for thing in things]
    results = [each.in_part() for each in results] if len(items) > _MOST_ITEMS else results
    # `Each row shows Date and Total` names its values by what they are.
    if not parts["things"].quotes and noun_of(parts["things"])[0] not in ("button", "link", "checkbox"):
        results = [each.unknown(each.note) if each.failed else each for each in results]
    return [each for each in results if not each.is_proof][:1] or results[: len(things)]


def _only(parts: Captures, scene: Scene) -> _Results:
    """The things are listed, and the list has no more items."""
    place = _place(parts, scene)
    if not place or is_negated(parts) or count_in(parts["things"]):
        return []
    results = _presence({**parts, "SHOWN": parts["things"]}, scene)
    place = place.called(parts.get("item", _ITEMS).keys)
    items = {item.index for item in items_of(scene.screen, _ITEMS, place) or ()}
    rest = check_count({"noun": _ITEMS, "number": TokenRun.of(str(len(results)))}, scene, place)
    are_items = all(each.node and items & {each.node.index, *each.node.ancestors} for each in results)
    # `Only the Save button` speaks of no list, and `only 'bug'` may be a word that several items have.
    return [*results, rest if are_items and not rest.failed else rest.unknown("cannot tell what else is listed")]


def _kept(parts: Captures, scene: Scene) -> _Results:
    claim = Claim(Aspect.VALUE, negated=is_negated(parts))
    return [states.check_value(each, claim, scene) or UNREAD for each in things_in(parts["things"], scene)]


def _meaning(parts: Captures, scene: Scene) -> _Results:
    holder, screen = unlabelled(parts["holder"]), scene.screen
    if holder and holder.noun in ("note", "text", "hint") and not holder.about:
        place: Place | None = scene.everywhere
    elif holder and holder.kind is ElementKind.TEXT:
        about = tuple(word for word in (*holder.about, holder.noun) if word in ("success", "error", *LAYOUT["colours"]))
        place = scene.place(contents(screen, messages(screen, screen.nodes)), about=about)
    else:
        place = _place(parts, scene)
    if not place or is_negated(parts) or parts["words"].is_quote:
        return []
    return [vouched(check_meaning(scene.expand(parts["words"].text), scene, place.nodes), scene, place)]


_CHECKS: dict[str, Callable[[Captures, Scene], _Results]] = {
    "console": partial(pages.check_health, Aspect.CONSOLE),
    "network": partial(pages.check_health, Aspect.NETWORK),
    "status": pages.check_status,
    "url": pages.check_url,
    "unchanged": pages.check_unchanged,
    "loads": pages.check_loads,
    "title": pages.check_title,
    "titled": _titled,
    "session": pages.check_session,
    "page": pages.check_page,
    "state": _state,
    "each": _each,
    "only": _only,
    "kept": _kept,
    "meaning": _meaning,
    "sorted": tables.check_sorting,
    "order": _order,
    "position": _position,
    "cell": tables.check_cell,
    "presence": _presence,
    "value": _value,
}
