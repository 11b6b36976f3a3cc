"""Turns one clause of a step into actions, by the forms in english.yaml that it fits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from qflow.suites.script.addresses import has_placeholder
from qflow.suites.script.english import ENGLISH, WORDS
from qflow.suites.script.forms import Captures, fit, fits, parses
from qflow.suites.script.imperative import base_form
from qflow.suites.script.step_actions import LOGIN, PASSWORD, UNKNOWN, Action, Verb
from qflow.suites.script.targets import ElementKind, Target, likeliest, noun_of, targets_in
from qflow.suites.script.tokens import Token, TokenKind, TokenRun
from qflow.text.words import vocabulary

# The tag may stand for the verb: [CLICK] 'Save', [KEY] Enter, [NAV] {{URL}}/cart.
_IMPLIED = {"CLICK": "click", "KEY": "press", "NAV": "open", "FILL": "fill"}
_CONDITIONS = vocabulary("if unless whichever")
_REPETITIONS = vocabulary("repeat repeatedly twice times")
_ANONYMOUS = vocabulary("guest anonymous unauthenticated logged-out signed-out visitor")
_PLAINLY = (
    "[directly|again|home|homepage] [page] [in THE [new|fresh] browser|address|tab|window [<sort>]] [PURPOSE|by <why>]"
)
_SITE = (
    "[the] [<name>] home|homepage|index|site|website|storefront|admin|app|application|url|browser [page] [at|on|to] [:]"
)


def read_clause(clause: TokenRun, only: str = "") -> list[Action]:
    own, asides = clause.without_asides()
    own = (fit("<own> PADDING", own) or {}).get("own", own)
    if not only and (optional := fit("<step> [,] IF_SHOWN", own)):
        clicks = read_clause(optional["step"])
        is_click = [each.verb for each in clicks] in ([Verb.CLICK], [Verb.ACCEPT], [Verb.DISMISS])
        return [replace(clicks[0], is_optional=True)] if is_click else [UNKNOWN]
    if not only and not _CONDITIONS.isdisjoint(own.keys):
        return [UNKNOWN]
    if not only and (repeating := _REPETITIONS.intersection(own.keys)):
        return _named_with(repeating, own)
    addresses = [aside for aside in asides if len(aside) == 1 and aside.tokens[0].is_address]
    if addresses and fit("GO <where>", own):
        own = led_by("open", addresses[0])
    if (listed := fit("CLICK|tick|untick|check|uncheck <quote> ,|and [and] <rest>", own)) and listed["rest"][
        :1
    ].is_quote:
        return read_clause(own[:2]) + (read_clause(led_by(own.keys[0], listed["rest"])) or [UNKNOWN])
    is_hedged = any(WORDS["hedges"] & {*aside.keys} for aside in asides)
    found = parses("steps", own)
    for group in dict.fromkeys(name for name, _ in found if only in ("", name)):
        read = _READERS.get(group) or partial(_plain, Verb(group))
        if actions := read([parts for name, parts in found if name == group]):
            signing = [action for aside in asides if fit("SIGN_IN [<who>]", aside) for action in read_clause(aside)]
            actions = [_also_called(each, asides) for each in actions]
            return [*(map(_loosened, actions) if is_hedged else actions), *signing]
    return []


def _also_called(action: Action, asides: Sequence[TokenRun]) -> Action:
    """`the three-dot menu ('More actions')`"""
    if not action.target or action.target.is_literal or len(asides) != 1 or not asides[0].is_quote:
        return action
    named = [replace(action, target=each, readings=()) for each in targets_in(asides[0], action.target.kind)]
    return replace(action, readings=(*named, *action.readings))


def _named_with(words: frozenset[str], clause: TokenRun) -> list[Action]:
    """`Open the ticket Billed twice` repeats nothing, if the page has something of that name."""
    parts = fit("CLICK|open [on] <what>", clause)
    targets = targets_in(parts["what"], ElementKind.CONTROL) if parts and all(map(str.isalpha, clause.keys)) else ()
    named = (each for each in targets if each.label[:1].isupper() and words <= {*each.label.split()[1:]})
    return _one_of([_loosened(Action(Verb.CLICK, each)) for each in named]) or [UNKNOWN]


def in_field(lead: TokenRun, clause: TokenRun) -> list[Action]:
    """`In the Name field, enter Bob`."""
    parts = fit("TYPE|CHOOSE [in] <value>", clause) if noun_of(lead)[1] is ElementKind.FIELD else None
    # `In the Login box, type ann as the user name` names a field of its own.
    if not parts or fit("<value> as|in|into THE <what>", parts["value"]):
        return []
    return (_fill if "TYPE" in parts else _select)([{**parts, "what": lead[1:]}])


def implied(tag: str, clause: TokenRun) -> list[Action]:
    """For a clause that no verb opens."""
    if narrated := fit("[given|when|and|then] PERSON <order>", clause):
        verb, rest = narrated["order"].keys[0], narrated["order"][1:]
        if actions := read_clause(led_by(base_form(verb, True), rest)):
            return actions
    if verb := _IMPLIED.get(tag, "open" if len(clause) == 1 and clause.tokens[0].is_address else ""):
        return read_clause(led_by(verb, clause))
    pair = fit("<what> :|= <given>", clause) if tag in ("", "ACT") else None
    # `Result: …` is no field.
    return [*map(_loosened, _fill([pair]))] if pair and len(pair["what"]) < 4 else []


def led_by(verb: str, phrase: TokenRun) -> TokenRun:
    return TokenRun(phrase.written, (Token(TokenKind.WORD, verb, verb, 0, 0), *phrase.tokens))


def within(place: str, action: Action) -> Action:
    target = action.target and replace(action.target, place=" in ".join(filter(None, (action.target.place, place))))
    return replace(action, target=target, readings=tuple(within(place, each) for each in action.readings))


def referring(action: Action, subject: TokenRun) -> Action:
    """After `Find Bob`: `click it`, `type 'x'`, or `click Edit`, which is his if he has one."""
    if action.verb is Verb.FILL and not action.target:
        fields = targets_in(subject, ElementKind.FIELD) if noun_of(subject)[1] is ElementKind.FIELD else ()
        return (_one_of([replace(action, target=each) for each in fields]) or [action])[0]
    if action.target and action.target.label in ("it", "them"):
        return (_on(action.verb, ElementKind.CONTROL, [{"what": subject}]) or [UNKNOWN])[0]
    if not action.target or action.target.place:
        return action
    return replace(action, readings=(*within(subject.as_written, action).readings, *action.readings))


def _loosened(action: Action) -> Action:
    return replace(action, target=action.target and replace(action.target, firm=False))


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
    if "secret" in parts:
        typing = [
            Action(Verb.FILL, LOGIN, _typed(parts["login"])),
            Action(Verb.FILL, PASSWORD, _typed(parts["secret"])),
        ]
        return typing + [Action(Verb.PRESS, value="Enter")] * ("SIGN_IN" in parts)
    is_right = "RIGHT" in parts and parts["RIGHT"] != parts.get("RIGHT_TOO")
    login = "{{ACCOUNT_LOGIN}}" if is_right or ("RIGHT" in parts and "WRONG" not in parts) else "no-such-user"
    password = "not-the-password" if "WRONG" in parts and "RIGHT_TOO" not in parts else "{{ACCOUNT_PASSWORD}}"
    typed = [(LOGIN, login)] * ("LOGIN" in parts or "BOTH" in parts)
    typed += [(PASSWORD, password)] * ("PASSWORD" in parts or "BOTH" in parts)
    return [Action(Verb.FILL, target, value) for target, value in typed]


def _path(words: TokenRun) -> list[TokenRun]:
    """`Admin > Users`, `Admin and then on Users`"""
    parts = fit("<first> [,] [and] >|→|->|then [on] <rest>", words)
    return [parts["first"], *_path(parts["rest"])] if parts else [words]


def _hover(found: Sequence[Captures]) -> list[Action]:
    return [replace(each, subject=found[0]["what"]) for each in _on(Verb.HOVER, ElementKind.ANY, found)]


def _look(found: Sequence[Captures]) -> list[Action]:
    parts = fit("[for|at|to] <subject>", found[0]["what"]) if "what" in found[0] else None
    return [Action(Verb.WAIT, subject=parts["subject"] if parts and "READING" in found[0] else None)]


def _click(found: Sequence[Captures]) -> list[Action]:
    names = _path(found[0].get("what") or found[0]["quote"])
    clicking = partial(_on, Verb.CLICK, ElementKind.CONTROL)
    if len(names) < 2:
        return clicking(found)
    return [action for name in names for action in clicking([{"what": name}]) or [UNKNOWN]]


def _click_at(found: Sequence[Captures]) -> list[Action]:
    parts, place = found[0], found[0]["place"]
    if not {*WORDS["hedges"], "and", "with", "not"}.isdisjoint(place.keys) or len(place.quotes) > 1:
        return []
    actions = _on(Verb.CLICK, ElementKind.CONTROL, [parts])
    return [within(TokenRun(place.written, (*place.quotes,)).as_written, each) for each in actions]


def _operate(found: Sequence[Captures]) -> list[Action]:
    """`Create the repository` is the control 'Create repository', or else 'Create'."""
    verb, what = found[0]["OPERATE"].keys[0].title(), found[0].get("what")
    words = [token.text for token in what.tokens if token.key not in ("the", "a")] if what else []
    is_bare = not what or (len(words) == 1 and what.keys[0] in ("the", "changes") and not what.tokens[-1].is_literal)
    labels = dict.fromkeys([" ".join([verb, *words]), *[verb] * is_bare])
    targets = [Target(label, ElementKind.CONTROL, firm=False) for label in labels]
    if what and (what.tokens[-1].is_literal or what.text[:1].isupper()) and WORDS["claims"].isdisjoint(what.keys):
        targets.append(Target(verb, ElementKind.CONTROL, place=what.as_written, firm=False))
    return _one_of([Action(Verb.CLICK, target) for target in targets])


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
        actions.insert(0, becoming(after[-len(user["who"]) - 1 :]))
    elif fit("without logging|signing|being [logged|signed] in", after) is not None or fit("while SIGNED_OUT", after):
        return [Action(Verb.SIGN_OUT), *actions]
    # `the cart page at URL/cart` is that page; `any category page on URL` is somewhere behind it.
    is_elsewhere = before and "/" not in address.split("://")[-1].rstrip("/") and fit(_SITE, before) is None
    is_plain = user or fit(_PLAINLY, after) is not None
    return actions if is_plain and not is_elsewhere else [*actions, UNKNOWN]


def becoming(user: TokenRun) -> Action:
    return Action(Verb.SIGN_OUT) if _ANONYMOUS & {*user.keys} else Action(Verb.SIGN_IN, value=user.as_written)


def _follow_menu(where: TokenRun) -> list[Action]:
    """`Catalog > Products`, or one named page: each name is clicked if the page offers it."""
    actions = []
    for name in _path(where):
        parts = fit("<name> page|module|screen|panel|section [from|via|in <place>]", name)
        bare = parts["name"] if parts and parts["name"].keys != ("the",) else name
        (action,) = _on(Verb.CLICK, ElementKind.CONTROL, [{"what": bare}]) or [UNKNOWN]
        action = within(parts["place"].as_written, action) if parts and "place" in parts else action
        is_control = action.target and action.target.noun in ("tab", "link", "button", "menu", "dropdown")
        actions.append(action if is_control else replace(_loosened(action), claim=bare))
    return actions


def _press(found: Sequence[Captures]) -> list[Action]:
    for parts in found:
        *held, key = (parts["key"].text if "key" in parts else "enter").lower().strip("[]").replace(" ", "").split("+")
        letter = key if held and len(key) == 1 else ""
        names = [*map(ENGLISH["modifiers"].get, held), ENGLISH["keys"].get(key, letter)]
        if all(names):
            return [Action(Verb.PRESS, value="+".join(names))]
    return []


def _sign_in(found: Sequence[Captures]) -> list[Action]:
    if not (who := found[0].get("who")):
        return [Action(Verb.SIGN_IN)]
    if "password" in who.keys[:-1] and "{{" not in who.text and WORDS["describing"].isdisjoint(who.keys):
        return []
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
    telling = value.tokens[:1] if is_given or value.text[:1].isupper() else value.tokens
    words = WORDS["describing"] & {token.text for token in telling}
    is_described = (words and (len(value) > 1 or not is_given)) or value.quotes or has_placeholder(value.text)
    return None if is_described else value.text


def _fill(found: Sequence[Captures]) -> list[Action]:
    """Of several fields too: `'City': Ghent, 'Zip' = 9000`."""
    if "NAMING" in found[0]:
        name = Target(found[0]["NAMING"].text, ElementKind.FIELD, firm=False, is_literal=False)
        return [Action(Verb.FILL, name, _typed(found[0]["given"]))]
    for parts in found:
        for more in fits("<first> ,|;|and [and] <rest>", parts.get("given") or parts.get("value") or parts["quote"]):
            pair = fit("<what> :|=|with|to <value>", more["rest"]) or fit("<what> <quote>", more["rest"])
            is_named = pair and len(pair["what"]) < 4 and (more["first"].is_quote or not pair["what"].text.islower())
            is_parted = "given" in parts or more["first"].is_quote or "to" in more["rest"].keys
            if pair and "what" in parts and ((is_named and is_parted) or pair["what"].is_quote):
                rest = read_clause(led_by("fill", more["rest"]))
                return _fill([{**parts, "given": more["first"]}]) + (rest or [UNKNOWN])
        for more in fits("<first> ,|;|and [and] <value> in|into|as <what>", parts.get("what") or parts["quote"]):
            if "value" in parts and (more["value"].tokens[0].is_literal or more["value"].text[:1].isupper()):
                return _fill([{**parts, "what": more["first"]}]) + (_fill([more]) or [UNKNOWN])
    return _one_of([*_fillings(found)])


def _fillings(found: Sequence[Captures]) -> Iterator[Action]:
    for parts in found:
        if "what" not in parts:
            yield Action(Verb.FILL, None, parts["quote"].text)
            return
        what, value = parts["what"], parts.get("given") or parts.get("value") or parts["quote"]
        # With nothing between them, only a literal shows where the field's name ends.
        is_adjacent = what.span < value.span and not what.written[what.span[1] : value.span[0]].strip(" '\"")
        if is_adjacent and (len(value) > 1 or not (value.tokens[0].is_literal or "given" in parts)):
            continue
        if is_adjacent and fit("<quote> in|into <rest>", what):
            continue
        # `Edit the tea 'Assam'` types nothing.
        if is_adjacent and "SET" in parts and parts["SET"].keys == ("edit",):
            continue
        # `Enter 'Hello' as title` names the field last.
        is_value = what.is_quote or value.keys[0] == "the"
        is_reversed = "TYPE" in parts and "given" not in parts and is_value and " as " in what.written
        if is_reversed and what.span < value.span and not value.tokens[0].is_literal:
            continue
        for target in targets_in(what, ElementKind.FIELD):
            yield Action(Verb.FILL, target, _typed(value, is_given="given" in parts))
        if "old" in parts or "quote" in parts:
            return


def _clear(found: Sequence[Captures]) -> list[Action]:
    fillings = _on(Verb.FILL, ElementKind.FIELD, found)
    return [each for each in fillings if found[0]["what"].quotes or (each.target and each.target.noun)]


def _search(found: Sequence[Captures]) -> list[Action]:
    values = [value for parts in found if "for" not in parts["value"].keys and (value := _typed(parts["value"]))]
    box = Target("search", ElementKind.FIELD, firm=False, is_literal=False)
    is_literal = values and "by" not in found[0]["value"].keys
    return [Action(Verb.FILL, box, values[0]), Action(Verb.PRESS, value="Enter")] if is_literal else []


def _select(found: Sequence[Captures]) -> list[Action]:
    """From a named list, or else whichever option or control has the name."""
    if len(_path(found[-1]["value"])) > 1:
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
    "hover": _hover,
    "double-click": partial(_on, Verb.DOUBLE_CLICK, ElementKind.CONTROL),
    "right-click": partial(_on, Verb.RIGHT_CLICK, ElementKind.CONTROL),
    "tick": _tick,
    "credentials": _credentials,
    "home": partial(_plain, Verb.OPEN),
    "untick": partial(_on, Verb.UNTICK, ElementKind.CHECKBOX),
    "click": _click,
    "click-at": _click_at,
    "open": _open,
    "search": _search,
    "select": _select,
    "clear": _clear,
    "form": lambda found: read_clause(led_by("fill", found[0]["pairs"])),
    "fill": _fill,
    "wait": _wait,
    "expect": lambda found: [Action(Verb.EXPECT, claim=found[0]["claim"])],
    "look": _look,
    "operate": _operate,
}
