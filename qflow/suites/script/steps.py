"""What a step does, as a sequence of the fixed actions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, partial

from qflow.suites.script.actions import clauses
from qflow.suites.script.addresses import has_placeholder
from qflow.suites.script.english import ENGLISH, WORDS
from qflow.suites.script.forms import Captures, fit, fits, parses
from qflow.suites.script.imperative import base_form
from qflow.suites.script.lines import Line
from qflow.suites.script.prose import prose_of, words_of
from qflow.suites.script.targets import ElementKind, Target, likeliest, noun_of, targets_in
from qflow.suites.script.tokens import LONGEST_LINE, Token, TokenKind, TokenRun
from qflow.text.words import vocabulary


class Verb(StrEnum):
    OPEN = "open"
    CLICK = "click"
    HOVER = "hover"
    FILL = "fill"
    SELECT = "select"
    TICK = "tick"
    UNTICK = "untick"
    PRESS = "press"
    SUBMIT = "submit"
    ACCEPT = "accept"
    DISMISS = "dismiss"
    BACK = "back"
    RELOAD = "reload"
    SIGN_IN = "sign-in"
    SIGN_OUT = "sign-out"
    WAIT = "wait"
    EXPECT = "expect"
    UNKNOWN = "unknown"


INTERACTIONS = frozenset(map(Verb, vocabulary("click hover fill select tick untick press submit accept dismiss")))


@dataclass(frozen=True)
class Action:
    verb: Verb
    target: Target | None = None
    # The address, text, option, key, user or seconds. None: the step does not say what to type.
    value: str | None = ""
    # What a step checks or waits for; or the page that a click should lead to.
    claim: TokenRun | None = None
    # Every reading of the words, this one among them. The page decides.
    readings: tuple["Action", ...] = ()
    # In `Click Save and add another`, the label if the next action's words are a part of it.
    joined: Target | None = None


UNKNOWN = Action(Verb.UNKNOWN)
LOGIN, PASSWORD = (Target(name, ElementKind.FIELD, firm=False, noun="credential") for name in ("login", "password"))
_PASSIVE_TAGS = vocabulary("SCROLL LOG NOTE READ EVIDENCE MATH CAPTURE VAR")
# The tag may stand for the verb: [CLICK] 'Save', [KEY] Enter, [NAV] {{URL}}/cart.
_IMPLIED = {"CLICK": "click", "KEY": "press", "NAV": "open", "FILL": "fill"}
_CONDITIONS = vocabulary("if unless repeat repeatedly twice times whichever")
_JOINTS = vocabulary("and then , ; . > → -> — – - & :")
_ADVERBS = "[please|then|now|first|finally|next|also|given|when|and] [attempt|try to]"
_ANONYMOUS = vocabulary("guest anonymous unauthenticated logged-out signed-out visitor")
_SITE = (
    "[the] [<name>] home|homepage|index|site|website|storefront|admin|app|application|url|browser [page] [at|on|to] [:]"
)


@lru_cache(maxsize=16_384)
def actions_of(step: Line) -> tuple[Action, ...]:
    """Never empty. The first UNKNOWN among them is where interpretation ended."""
    if step.condition or step.tag.startswith(("MANUAL", "LOOP", "ALT")) or len(step.text) > LONGEST_LINE:
        return (UNKNOWN,)
    if step.tag == "PRE":
        return (preflight(step.argument),)
    if step.tag == "AUTH" and step.role:
        return (Action(Verb.SIGN_IN, value=step.role),)
    whole = TokenRun.of(step.text)
    if step.tag in ("ASSERT", "DOM", "STATE"):
        return (Action(Verb.EXPECT, claim=whole),)
    if step.tag == "WAIT":
        return (*(_read(whole if whole.keys[:1] == ("wait",) else _led_by("wait", whole), only="wait")),)
    if step.tag in _PASSIVE_TAGS and len(clauses(step.prose)) < 2:
        return (Action(Verb.WAIT),)
    lead, parts = _clauses_of(step, whole)
    actions: list[Action] = []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        read = _in_field(lead, part) or _read(part) or _implied(step.tag, part) or [UNKNOWN]
        if following and len(part) > 1 and read[-1].verb is Verb.CLICK and not part.quotes:
            joined = TokenRun(step.text, whole.tokens[whole.tokens.index(part.tokens[1]) :])
            read[-1] = replace(read[-1], joined=Target(joined.text, ElementKind.CONTROL, joined.span))
        actions += read
    return (*_after(lead, actions), *([UNKNOWN] if step.body else []))


def preflight(argument: str) -> Action:
    """A `[PRE:…]` instruction."""
    name, _, user = argument.partition(":")
    if name in ("SIGNIN_AS", "VERIFY_AUTH"):
        return Action(Verb.SIGN_IN, value=user.strip())
    if name in ("SIGNOUT", "CLEAR_SESSION"):
        return Action(Verb.SIGN_OUT)
    return Action(Verb.WAIT) if name == "CLEAR_CACHE" else UNKNOWN


def _clauses_of(step: Line, whole: TokenRun) -> tuple[TokenRun, list[TokenRun]]:
    """What stands before the first verb, and the clauses that the static rules see, with their places kept."""
    tokens, keys, at = list(whole.tokens), whole.keys, 0
    starts: list[int] = []
    for clause in clauses(step.prose):
        verbs = (index for index in range(at, len(keys)) if base_form(keys[index], True) == clause.verb)
        index = next((index for index in verbs if not clause.joint or _JOINTS & {*keys[:index][-2:]}), None)
        # What follows a colon is a value, and what follows an arrow may be the next entry of a menu.
        if index is None or (starts and clause.joint in (":", "-")):
            continue
        if clause.joint in (">", "→", "->") and not fit("CLICK|CHOOSE|VERIFY|fill|enter <rest>", whole[index:]):
            continue
        tokens[index], at = tokens[index]._replace(key=clause.verb), index + 1
        starts.append(index)
    ordered = TokenRun(step.text, tuple(tokens))
    if not starts and (unpunctuated := fit("in|on|from|under <place> CLICK|CHOOSE|TYPING <rest>", whole)):
        starts = [len(unpunctuated["place"]) + 1]
    lead = _trimmed(ordered[: starts[0] if starts else 0])
    is_narrated = step.words[:1] != words_of(prose_of(step.text))[:1]
    if is_narrated or fit(_ADVERBS, lead) is not None:
        lead = lead[:0]
    elif not fit("IN|as <rest>", lead):
        lead, starts = lead[:0], [0, *starts]
    starts = starts or [0]
    return lead, [_trimmed(ordered[start:end]) for start, end in zip(starts, [*starts[1:], len(keys)], strict=True)]


def _trimmed(phrase: TokenRun) -> TokenRun:
    return _trimmed(phrase[:-1]) if phrase and phrase.keys[-1] in _JOINTS else phrase


def _after(lead: TokenRun, actions: list[Action]) -> list[Action]:
    """`In the 'Assam' row, …` and `As a guest, …`."""
    if not lead or noun_of(lead)[1] is ElementKind.FIELD:
        return actions
    if lead.keys[0] == "as":
        return [_becoming(lead), *actions]

    place = lead.split(",")[-1][1:].as_written

    def placed(action: Action) -> Action:
        target = action.target and replace(action.target, place=action.target.place or place)
        return replace(action, target=target, readings=tuple(map(placed, action.readings)))

    return [*map(placed, actions)]


def _in_field(lead: TokenRun, clause: TokenRun) -> list[Action]:
    """`In the Name field, enter Bob`."""
    parts = fit("TYPE|CHOOSE [in] <value>", clause) if noun_of(lead)[1] is ElementKind.FIELD else None
    return (_fill if "TYPE" in parts else _select)([{**parts, "what": lead[1:]}]) if parts else []


def _led_by(verb: str, phrase: TokenRun) -> TokenRun:
    return TokenRun(phrase.written, (Token(TokenKind.WORD, verb, verb, 0, 0), *phrase.tokens))


def _implied(tag: str, clause: TokenRun) -> list[Action]:
    """For a clause that no verb opens."""
    if narrated := fit("[given|when|and|then] PERSON <order>", clause):
        verb, rest = narrated["order"].keys[0], narrated["order"][1:]
        if actions := _read(_led_by(base_form(verb, True), rest)):
            return actions
    if verb := _IMPLIED.get(tag, "open" if len(clause) == 1 and clause.tokens[0].is_address else ""):
        return _read(_led_by(verb, clause))
    pair = fit("<what> :|= <given>", clause) if tag in ("", "ACT") else None
    # `Result: …` is no field.
    return [*map(_loosened, _fill([pair]))] if pair and len(pair["what"]) < 4 else []


def _loosened(action: Action) -> Action:
    return replace(action, target=action.target and replace(action.target, firm=False))


def _read(clause: TokenRun, only: str = "") -> list[Action]:
    own, asides = clause.without_asides()
    if not only and not _CONDITIONS.isdisjoint(own.keys):
        return [UNKNOWN]
    addresses = [aside for aside in asides if len(aside) == 1 and aside.tokens[0].is_address]
    if addresses and fit("GO <where>", own):
        own = _led_by("open", addresses[0])
    is_hedged = any(WORDS["hedges"] & {*aside.keys} for aside in asides)
    found = parses("steps", own)
    for group in dict.fromkeys(name for name, _ in found if only in ("", name)):
        read = _READERS.get(group) or partial(_plain, Verb(group))
        if actions := read([parts for name, parts in found if name == group]):
            signing = [action for aside in asides if fit("SIGN_IN [<who>]", aside) for action in _read(aside)]
            return [*(map(_loosened, actions) if is_hedged else actions), *signing]
    return []


def _plain(verb: Verb, _: Sequence[Captures]) -> list[Action]:
    return [Action(verb)]


def _one_of(readings: Sequence[Action]) -> list[Action]:
    targets = tuple(each.target for each in readings if each.target)
    if not targets:
        return [*readings[:1]]
    meant = likeliest(targets)
    return [replace(next(each for each in readings if each.target == meant), readings=tuple(readings))]


def _on(verb: Verb, kind: ElementKind, found: Sequence[Captures]) -> list[Action]:
    phrases = (parts.get("what") or parts["quote"] for parts in found)
    return _one_of([Action(verb, target) for phrase in phrases for target in targets_in(phrase, kind)])


def _tick(found: Sequence[Captures]) -> list[Action]:
    named = [parts for parts in found if "what" in parts or "quote" in parts]
    rows = [parts["row"].as_written for parts in found if "row" in parts]
    boxes = [Target("checkbox", ElementKind.CHECKBOX, place=row, firm=False, is_literal=False) for row in rows]
    labelled = [each for action in _on(Verb.TICK, ElementKind.CHECKBOX, named) for each in action.readings]
    if named or boxes:
        return _one_of([*labelled, *(Action(Verb.TICK, box) for box in boxes)])
    # `Check Remember me` ticks, and `Check Total is 5` looks.
    name = found[0]["name"]
    is_label = name.text[:1].isupper() and WORDS["claims"].isdisjoint(name.keys) and not name.quotes
    return [*map(_loosened, _on(Verb.TICK, ElementKind.CHECKBOX, [{"what": name}]))] if is_label else []


def _credentials(found: Sequence[Captures]) -> list[Action]:
    """The sign-in form's own fields, whatever their labels."""
    parts = found[0]
    is_right = "RIGHT" in parts and parts["RIGHT"] != parts.get("RIGHT_TOO")
    login = "{{ACCOUNT_LOGIN}}" if is_right or ("RIGHT" in parts and "WRONG" not in parts) else "no-such-user"
    password = "not-the-password" if "WRONG" in parts and "RIGHT_TOO" not in parts else "{{ACCOUNT_PASSWORD}}"
    typed = [(LOGIN, login)] * ("LOGIN" in parts or "BOTH" in parts)
    typed += [(PASSWORD, password)] * ("PASSWORD" in parts or "BOTH" in parts)
    return [Action(Verb.FILL, target, value) for target, value in typed]


def _click(found: Sequence[Captures]) -> list[Action]:
    names = found[0]["what"].split((">", "→", "->"))
    clicking = partial(_on, Verb.CLICK, ElementKind.CONTROL)
    if len(names) < 2:
        return clicking(found)
    return [action for name in names for action in clicking([{"what": name}]) or [UNKNOWN]]


def _operate(found: Sequence[Captures]) -> list[Action]:
    """`Create the repository` is the control 'Create repository', or else 'Create'."""
    verb, what = found[0]["OPERATE"].keys[0].title(), found[0].get("what")
    words = [token.text for token in what.tokens if token.key not in ("the", "a")] if what else []
    is_bare = not what or (len(words) == 1 and what.keys[0] in ("the", "changes") and not what.tokens[-1].is_literal)
    labels = dict.fromkeys([" ".join([verb, *words]), *[verb] * is_bare])
    return _one_of([Action(Verb.CLICK, Target(label, ElementKind.CONTROL, firm=False)) for label in labels])


def _open(found: Sequence[Captures]) -> list[Action]:
    where = found[0]["where"]
    if where.keys[-1] == "browser" and len(where) < 4:
        return []
    parts = fit("[<before>] <address> [<after>]", where)
    if not parts:
        return _follow_menu(where)
    address, before, after = parts["address"].text, parts.get("before"), parts.get("after", where[:0])
    if has_placeholder(address) or (before and before.tokens[0].text in ("GET", "POST", "PUT", "PATCH", "DELETE")):
        return [UNKNOWN]
    actions = [Action(Verb.OPEN, value=address)]
    if user := fit("[logged|signed in] as <who>", after):
        actions.insert(0, _becoming(after[-len(user["who"]) - 1 :]))
    elif fit("without logging|signing|being [logged|signed] in", after) is not None or fit("while SIGNED_OUT", after):
        return [Action(Verb.SIGN_OUT), *actions]
    # `the cart page at URL/cart` is that page; `any category page on URL` is somewhere behind it.
    is_elsewhere = before and "/" not in address.split("://")[-1].rstrip("/") and fit(_SITE, before) is None
    is_plain = (
        user
        or fit("[directly|again|home|homepage] [page] [in THE [new] browser|address|tab|window [bar|tab]]", after)
        is not None
    )
    return actions if is_plain and not is_elsewhere else [*actions, UNKNOWN]


def _becoming(user: TokenRun) -> Action:
    return Action(Verb.SIGN_OUT) if _ANONYMOUS & {*user.keys} else Action(Verb.SIGN_IN, value=user.as_written)


def _follow_menu(where: TokenRun) -> list[Action]:
    """`Catalog > Products`, or one named page: each name is clicked if the page offers it."""
    actions = []
    for name in where.split((">", "→", "->")):
        bare = name[:-1] if len(name) > 1 and name.keys[-1] in ("page", "module", "screen", "panel") else name
        (action,) = _on(Verb.CLICK, ElementKind.CONTROL, [{"what": bare}]) or [UNKNOWN]
        is_control = action.target and action.target.noun in ("tab", "link", "button", "menu", "dropdown")
        actions.append(action if is_control else replace(_loosened(action), claim=bare))
    return actions


def _press(found: Sequence[Captures]) -> list[Action]:
    for parts in found:
        *held, key = parts["key"].text.lower().strip("[]").replace(" ", "").split("+")
        names = [
            *(ENGLISH["modifiers"].get(each) for each in held),
            ENGLISH["keys"].get(key, key * (len(key) == 1 <= len(held))),
        ]
        if all(names):
            return [Action(Verb.PRESS, value="+".join(names))]
    return []


def _sign_in(found: Sequence[Captures]) -> list[Action]:
    if not (who := found[0].get("who")):
        return [Action(Verb.SIGN_IN)]
    if vocabulary("wrong invalid incorrect new old expired without") & {*who.keys}:
        return [UNKNOWN]
    address = next((token.text for token in who.tokens if token.is_address and token.text != "/"), "")
    signing = Action(Verb.SIGN_IN, value=who.as_written.replace(address, "").strip())
    return [signing, Action(Verb.OPEN, value=address)] if address else [signing]


def _typed(value: TokenRun, *, is_given: bool = False) -> str | None:
    """What to type, or None where the step only describes it: `a long name`."""
    named = fit("[THE] [<noun>] <quote>", value)
    if named and WORDS["claims"].isdisjoint(value.keys) and not named.get("noun", value[:0]).quotes:
        return named["quote"].text
    words = WORDS["describing"] & {
        token.text for token in value.tokens[: 1 if is_given or value.text[:1].isupper() else None]
    }
    is_described = (words and (len(value) > 1 or not is_given)) or value.quotes or has_placeholder(value.text)
    return None if is_described else value.text


def _fill(found: Sequence[Captures]) -> list[Action]:
    """Of several fields too: `'City': Ghent, 'Zip' = 9000`."""
    for parts in found:
        for more in fits("<first> ,|;|and [and] <rest>", parts.get("given") or parts.get("value") or parts["quote"]):
            pair = fit("<what> :|=|with <value>", more["rest"])
            is_named = pair and ("given" in parts and len(pair["what"]) < 4 and not pair["what"].text.islower())
            if pair and (is_named or pair["what"].is_quote):
                return _fill([{**parts, "given": more["first"]}]) + (_read(_led_by("fill", more["rest"])) or [UNKNOWN])
        for more in fits("<first> ,|;|and [and] <value> in|into|as <what>", parts.get("what") or parts["quote"]):
            if "value" in parts and more["value"].tokens[0].is_literal:
                return _fill([{**parts, "what": more["first"]}]) + (_fill([more]) or [UNKNOWN])
    return _one_of([*_fillings(found)])


def _fillings(found: Sequence[Captures]) -> Iterator[Action]:
    for parts in found:
        if "what" not in parts:
            yield Action(Verb.FILL, None, parts["quote"].text)
            return
        what, value = parts["what"], parts.get("given") or parts["value"]
        # With nothing between them, only a literal shows where the field's name ends.
        is_adjacent = what.span < value.span and not what.written[what.span[1] : value.span[0]].strip(" '\"")
        if is_adjacent and (len(value) > 1 or not value.tokens[0].is_literal):
            continue
        # `Enter 'Hello' as title` names the field last.
        if (
            what.span < value.span
            and "TYPE" in parts
            and "given" not in parts
            and what.is_quote
            and not value.tokens[0].is_literal
            and " as " in what.written
        ):
            continue
        for target in targets_in(what, ElementKind.FIELD):
            yield Action(Verb.FILL, target, _typed(value, is_given="given" in parts))


def _clear(found: Sequence[Captures]) -> list[Action]:
    what = found[0]["what"]
    return [
        each for each in _on(Verb.FILL, ElementKind.FIELD, found) if what.quotes or (each.target and each.target.noun)
    ]


def _search(found: Sequence[Captures]) -> list[Action]:
    values = [value for parts in found if "for" not in parts["value"].keys and (value := _typed(parts["value"]))]
    box = Target("search", ElementKind.FIELD, firm=False, is_literal=False)
    is_literal = values and "by" not in found[0]["value"].keys
    return [Action(Verb.FILL, box, values[0]), Action(Verb.PRESS, value="Enter")] if is_literal else []


def _select(found: Sequence[Captures]) -> list[Action]:
    """From a named list, or else whichever option or control has the name."""
    if len(found[-1]["value"].split((">", "→", "->"))) > 1:
        return _click([{"what": found[-1]["value"]}])
    readings = []
    for parts in found:
        options = targets_in(parts["value"], ElementKind.OPTION)
        if "what" not in parts:
            is_firm = "CHOOSE" in parts
            readings += [Action(Verb.SELECT, replace(each, firm=each.firm and is_firm)) for each in options]
        elif value := _typed(parts["value"]) or (options and likeliest(options).firm and likeliest(options).label):
            readings += [Action(Verb.SELECT, each, value) for each in targets_in(parts["what"], ElementKind.FIELD)]
    return _one_of(readings)


def _wait(found: Sequence[Captures]) -> list[Action]:
    seconds = found[0]["number"].tokens[0].number if "number" in found[0] else ""
    return [Action(Verb.WAIT, value=str(seconds), claim=found[0].get("claim"))]


_READERS: dict[str, Callable[[Sequence[Captures]], list[Action]]] = {
    "sign-in": _sign_in,
    "press": _press,
    "hover": partial(_on, Verb.HOVER, ElementKind.ANY),
    "tick": _tick,
    "credentials": _credentials,
    "home": partial(_plain, Verb.OPEN),
    "untick": partial(_on, Verb.UNTICK, ElementKind.CHECKBOX),
    "click": _click,
    "open": _open,
    "search": _search,
    "select": _select,
    "clear": _clear,
    "fill": _fill,
    "wait": _wait,
    "expect": lambda found: [Action(Verb.EXPECT, claim=found[0]["claim"])],
    "look": partial(_plain, Verb.WAIT),
    "operate": _operate,
}
