"""Claims about the page as a whole: its address, its title, which page it is, and who is signed in."""

from urllib.parse import parse_qsl, unquote, urlsplit

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimResult, decided, undecided
from qflow.suites.live.labels import contains, key_words, normal
from qflow.suites.live.page_faults import not_found_sign
from qflow.suites.live.qualifiers import all_words
from qflow.suites.live.reading.messages import denies
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.screen import Node, Screen
from qflow.suites.script.addresses import has_placeholder, is_sign_in_address
from qflow.suites.script.english import WORDS
from qflow.suites.script.forms import Captures
from qflow.suites.script.targets import ElementKind, Target
from qflow.suites.script.tokens import TokenRun

_HOMES = key_words("home homepage dashboard start landing main index")
_SIGN_IN, _SIGN_OUT, _EDITING = key_words("login"), key_words("logout"), key_words("add edit delete")
_KINDS_OF_PAGE = key_words("details list listing overview results confirmation success thank summary profile")
_STATUSES = {"404": 404, "not found": 404, "403": 403, "forbidden": 403, "access denied": 403, "401": 401, "500": 500}
_BARRING = key_words("login not denied forbidden unavailable")


def is_negated(parts: Captures) -> bool:
    return sum(name in parts for name in ("NOT", "NONE", "GONE", "SIGNED_OUT", "LEFT")) % 2 == 1


def check_health(aspect: Aspect, _: Captures, scene: Scene) -> list[ClaimResult]:
    claim, screen = Claim(aspect), scene.screen
    errors = screen.console_errors if aspect is Aspect.CONSOLE else screen.failed_requests
    if errors:
        return [decided(claim, False, f"the page reports {errors[0]}")]
    if any(each.console_errors if aspect is Aspect.CONSOLE else each.failed_requests for each in scene.earlier):
        return [undecided(claim, "an earlier page of the case reported errors")]
    if aspect is Aspect.NETWORK and (screen.was_refused or screen.status >= 400):
        return [undecided(claim, "a request was refused, which may be intended")]
    return [decided(claim, True, "no errors")]


def statuses_in(parts: Captures) -> list[str]:
    codes = [parts[name].text for name in ("number", "other") if name in parts]
    is_plain = "before" not in parts or WORDS["response"].issuperset(parts["before"].keys)
    return codes if is_plain and all(len(code) == 3 and "100" <= code < "600" for code in codes) else []


def check_status(parts: Captures, scene: Scene) -> list[ClaimResult]:
    codes, status = statuses_in(parts), str(scene.screen.status)
    # A page's status says nothing of the calls that it makes.
    if not codes or {"api", "endpoint"} & set(parts["CODES"].written.lower().split()):
        return []
    claim = Claim(Aspect.STATUS, None, " ".join(codes), parts["CODES"].span)
    return [decided(claim, status in codes, f"the page answers HTTP {status}", status)]


def check_url(parts: Captures, scene: Scene) -> list[ClaimResult]:
    value = parts.get("address") or parts.get("ending") or parts["value"]
    relation = "is" if "address" in parts else "ends" if "ending" in parts else "contains"
    if "value" in parts and (verb := parts.get("CONTAINS", value).keys)[-1] == "with":
        relation = "ends" if verb[0].startswith("end") else "starts"
    if len(value) > 1 or has_placeholder(value.text) or value.keys[0] in WORDS["claims"]:
        return []
    claim = Claim(Aspect.URL, None, scene.expand(value.text), value.span, relation, is_negated(parts))
    url, is_of_query = scene.screen.url, "ADDRESS" in parts and "query" in parts["ADDRESS"].keys
    try:
        is_there = _is_at(f"?{url.partition('?')[2]}" if is_of_query else url, claim)
        return [decided(claim, is_there, f"the address is {url}", url)]
    except ValueError:
        return [undecided(claim, f"{value.text} is not an address")]


def check_unchanged(parts: Captures, scene: Scene) -> list[ClaimResult]:
    url = scene.screen.url
    claim = Claim(Aspect.URL, value=scene.before.url, negated=is_negated(parts))
    return [decided(claim, url == claim.value, f"the address is {url}")] if claim.value else []


def check_loads(_: Captures, scene: Scene) -> list[ClaimResult]:
    screen = scene.screen
    is_page = screen.status < 400 and not not_found_sign(screen) and any(node.named for node in screen.nodes)
    return [decided(Claim(Aspect.STATUS, value="200"), is_page, f"the page answers HTTP {screen.status}")]


def _is_at(url: str, claim: Claim) -> bool:
    url, wanted = unquote(url), unquote(claim.value)
    ours, theirs = urlsplit(wanted), urlsplit(url)
    if claim.relation == "contains":
        return wanted in url
    if claim.relation == "starts":
        return url.startswith(wanted) or theirs.path.startswith(wanted)
    if claim.relation == "ends":
        return any(text.rstrip("/").endswith(wanted.rstrip("/")) for text in (url, theirs.path))
    route = theirs.fragment.lstrip("!").partition("?")[0] if not ours.netloc else ""
    return (
        ours.netloc in ("", theirs.netloc)
        and ours.path.rstrip("/") in (theirs.path.rstrip("/"), route.rstrip("/") or None)
        and set(parse_qsl(ours.query)) <= set(parse_qsl(theirs.query))
        and ours.fragment in ("", theirs.fragment, theirs.fragment.partition("?")[0])
    )


def _titles(screen: Screen) -> list[str]:
    """Sites append their own name to the title of each page."""
    return screen.title.replace(" - ", " | ").replace(" — ", " | ").replace(" · ", " | ").split(" | ")


def check_title(parts: Captures, scene: Scene) -> list[ClaimResult]:
    value, screen = parts["value"], scene.screen
    if not value.is_quote and (value.quotes or not value.text[:1].isupper()):
        return []
    # A page's title may be its heading; a window's cannot.
    heading = None if "WINDOW" in parts else Target(value.text, ElementKind.HEADING, value.span)
    relation = "contains" if "CONTAINS" in parts else "is"
    is_whole = "CONTAINS" not in parts or "with" not in parts["CONTAINS"].keys
    claim = Claim(Aspect.TITLE, heading, scene.expand(value.text), value.span, relation, is_negated(parts), is_whole)

    def reads(text: str) -> bool:
        is_part = relation == "contains" and contains(text, claim.value) and not denies(text, claim.value)
        return is_part or normal(text) == normal(claim.value)

    for node in screen.nodes if heading else ():
        if node.role == "heading" and (reads(node.name) or normal(claim.value) in node.short_labels):
            return [decided(claim, True, f"the heading is '{node.name}'", node.name, node)]
    holds = any(map(reads, (screen.title, *_titles(screen))))
    return [decided(claim, holds, f"the title is '{screen.title}'", _titles(screen)[0])]


def check_page(parts: Captures, scene: Scene) -> list[ClaimResult]:
    name, screen = parts.get("name") or parts["NAMED_PAGE"], scene.screen
    is_page = {"PAGE", "NAMED_PAGE", "SENT"} & parts.keys() or key_words(name.text) <= _HOMES | _SIGN_IN
    if not is_page or name.keys[0] in ("the", "a", "an") or name.keys[-1] in ("page", "screen", "view"):
        return []
    if any(token.is_address for token in name.tokens) or (WORDS["claims"] - {"in", "not", "same"}) & set(name.keys):
        return []
    claim = Claim(Aspect.PAGE, None, scene.expand(name.text), name.span, negated=is_negated(parts))
    wanted, here = key_words(claim.value) - key_words("form error page"), f"the address is {screen.url}"
    if wanted == _SIGN_IN:
        claim = Claim(Aspect.SIGN_IN_PAGE, negated=claim.negated)
        if screen.asks_password != is_sign_in_address(screen.url) and "form" not in name.keys:
            return [undecided(claim, f"cannot tell whether {screen.url} is the sign-in page")]
        return [decided(claim, screen.asks_password, here)]
    if status := next((code for words, code in _STATUSES.items() if contains(claim.value.replace("-", " "), words)), 0):
        is_shown = screen.status == status or (status == 404 and bool(not_found_sign(screen)))
        if not is_shown and any(contains(node.name, str(status)) for node in screen.nodes if node.named):
            return [undecided(claim, f"the page answers HTTP {screen.status}, but mentions {status}")]
        return [decided(claim, is_shown, f"the page answers HTTP {screen.status}, as '{screen.title}'")]
    if screen.status >= 400 and not wanted and "error" in name.keys:
        return [decided(claim, True, f"the page answers HTTP {screen.status}")]
    if name.keys == ("same",):
        return [decided(claim, scene.before.route == screen.route, here)] if scene.before.url else []
    return [_named_page(claim, wanted, parts, scene)]


def is_on(name: TokenRun, scene: Scene) -> bool:
    """Whether the page is the one that a step says to go to."""
    name = name[name.keys[:1] == ("the",) :]
    return any(each.is_proof for each in check_page({"name": name, "PAGE": name}, scene)) if name else False


def _named_page(claim: Claim, wanted: frozenset[str], parts: Captures, scene: Scene) -> ClaimResult:
    screen = scene.screen
    here = f"the page is '{screen.title}' at {screen.url}"
    if screen.status >= 400 or (screen.asks_password and is_sign_in_address(screen.url) and not _signs(screen, wanted)):
        return decided(claim, False, here)
    signs = _signs(screen, wanted) or [None] * _is_home(scene, wanted)
    has_stayed = "SENT" in parts and len(scene.earlier) > 1 and scene.before.url == screen.url
    if signs and not has_stayed:
        return decided(claim, True, here, screen.title, signs[0])
    if has_stayed and wanted <= _HOMES and not signs and not scene.before.passwords:
        return decided(claim, False, here)
    # A page that has a heading has its name somewhere, if only in the link that leads to it.
    is_name = claim.value[:1].isupper() and claim.span[0] and wanted.isdisjoint(_HOMES | _KINDS_OF_PAGE)
    is_unknown = wanted and {word[:4] for word in wanted}.isdisjoint(word[:4] for word in all_words(screen))
    if is_name and is_unknown and not claim.negated and any(node.level == 1 for node in screen.nodes):
        return decided(claim, False, here)
    return undecided(claim, f"cannot tell whether this is “{claim.value}”: {here}")


def _is_home(scene: Scene, wanted: frozenset[str]) -> bool:
    screen = scene.screen
    is_root = screen.route in ("", urlsplit(scene.site).path.strip("/"))
    # Many sites show a visitor their sign-in at the address of a member's dashboard.
    is_barred = wanted == key_words("dashboard") and any(key_words(node.name) == _SIGN_IN for node in screen.nodes)
    return wanted <= _HOMES and not is_barred and (is_root or key_words(screen.route.rpartition("/")[2]) <= _HOMES)


def _signs(screen: Screen, wanted: frozenset[str]) -> list[Node | None]:
    """What calls the page by these words: a heading, or (None) its title or the end of its address."""
    wanted = wanted - key_words("list listing") or wanted

    def names(text: str) -> bool:
        words = key_words(text)
        # Neither 'New issue' nor 'Sign in to see issues' is the page.
        return wanted <= words and not (words - wanted) & (_EDITING | _BARRING) and len(words - wanted) < 3

    headings = [node for node in screen.nodes if node.role == "heading"][:2]
    is_named = names(_titles(screen)[0]) or names(screen.route.rpartition("/")[2])
    return [*(node for node in headings if names(node.name)), *([None] if is_named else [])] if wanted else []


def check_session(parts: Captures, scene: Scene) -> list[ClaimResult]:
    screen, who = scene.screen, parts.get("who")
    claim = Claim(Aspect.SESSION, negated=is_negated(parts))
    controls = [node for node in screen.nodes if node.role in ("link", "button", "menuitem")]
    way_in, way_out = ([node for node in controls if key_words(node.name) == each] for each in (_SIGN_IN, _SIGN_OUT))
    if way_in and not way_out:
        return [decided(claim, False, f"the page offers '{way_in[0].name}'", node=way_in[0])]
    if way_in or screen.asks_password or screen.status >= 400 or not (way_out or scene.user):
        return [undecided(claim, "the page does not show who is signed in")]
    if who and not _is_user(who, scene):
        return [undecided(claim, f"the page does not show that it is {who.text} who is signed in")]
    note = f"the page offers '{way_out[0].name}'" if way_out else "the sign-in was accepted, and no other is asked for"
    return [decided(claim, True, note, node=next(iter(way_out), None))]


def _is_user(who: TokenRun, scene: Scene) -> bool:
    name = scene.expand(who.text).lower()
    return bool(scene.user) and name in (scene.user.lower(), scene.user.lower().partition("@")[0])
