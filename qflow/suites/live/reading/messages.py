"""Compares a text with the whole of the element that shows it."""

from collections.abc import Sequence

from qflow.report.console import clip
from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult, decided, undecided
from qflow.suites.live.labels import ALIKE, contains, key_words, likeness, normal, segments, tidy
from qflow.suites.live.locate import mentions
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.regions import LAYOUT, furniture, texts_in
from qflow.suites.live.screen import CLICK_ROLES, INPUT_ROLES, Node, Screen
from qflow.suites.script.english import WORDS
from qflow.suites.script.targets import ElementKind, Target
from qflow.text.sentences import sentences
from qflow.text.words import content_words, vocabulary, words

_MARKS = {name: vocabulary(listed) for name, listed in LAYOUT["messages"].items()}
_DENIALS, _TROUBLE = vocabulary(LAYOUT["denials"]), vocabulary(LAYOUT["trouble"])
_NOTHING = _DENIALS | {"0", "zero"}
_TONES = ("error", "success", "warning")
_INLINE_ROLES = frozenset({"text", "strong", "emphasis", "code", "mark", "time", "insertion", "deletion"})
_CONTENT_ROLES = frozenset({"heading", "cell", "columnheader", "rowheader"})
_STANDING = ("text", "empty state", "hint", "note", "tooltip", "banner")
_DISMISSING = vocabulary("close dismiss × x")
_LONGEST_MESSAGE = 400


def whole_of(screen: Screen, node: Node) -> Node:
    """The element whose running text the node is a piece of: `Not <b>saved</b>`."""
    siblings = [each for each in screen.siblings(node) if not each.clickable or normal(each.name) not in _DISMISSING]
    is_piece = node.role in _INLINE_ROLES | {"generic"} and any(each.role == "text" for each in siblings)
    is_piece &= len(siblings) > 1 or len(siblings) == len(screen.siblings(node))
    is_running = all(each.role in _INLINE_ROLES | {"generic", "link", "img"} for each in siblings)
    return whole_of(screen, screen.around(node)[0]) if is_piece and is_running and node.ancestors else node


def denies(text: str, wording: str) -> bool:
    """Whether each sentence of the text that holds the wording has a denial of its own."""
    holding = [each for each in sentences(text) if contains(each, wording)] or [text]
    return all(_DENIALS & set(words(each)) - set(words(wording)) for each in holding)


def messages(screen: Screen, among: Sequence[Node]) -> list[Node]:
    """The elements that are marked as a message, without those inside another."""
    around = furniture(screen)
    found = [
        node
        for node in among
        if (node.role in _MARKS["roles"] or node.heads & _MARKS["heads"])
        and 1 < len(node.name) < _LONGEST_MESSAGE
        and node.role not in CLICK_ROLES
        and node.index not in around
        and any(not each.clickable or each.role not in CLICK_ROLES for each in texts_in(screen, node))
        and not any(each.role in INPUT_ROLES for each in (node, *screen.below(node)))
    ]
    indices = {node.index for node in found}
    return [node for node in found if indices.isdisjoint(node.ancestors)]


def _tone(screen: Screen, node: Node) -> str:
    for part in (node, *screen.around(node)[:3], *screen.below(node)):
        if tones := [tone for tone in _TONES if part.hints & _MARKS[tone]]:
            return tones[0] if len(tones) == 1 else ""
    return ""


def _tone_meant(target: Target) -> str:
    said = {LAYOUT["colours"].get(word, word) for word in (*target.noun.split(), *target.about)}
    return "error" if "validation" in said else next((tone for tone in _TONES if tone in said), "")


def check_text(claim: Claim, scene: Scene, among: Sequence[Node]) -> ClaimResult | None:
    """None if the page does not hold the text at all."""
    screen, target = scene.screen, claim.target
    assert target, "a text is named by its target"
    shown = [whole_of(screen, node) for node in mentions(screen, target.label, among)]
    if target.kind is ElementKind.TEXT and target.noun != "text":
        captions = {label for node in screen.nodes if node.role in INPUT_ROLES for label in node.labels}
        shown = [node for node in shown if node.role not in CLICK_ROLES and normal(node.name) not in captions]
    results = [_compared(claim, target, screen, node) for node in shown]
    ranks = (ClaimOutcome.HOLDS, ClaimOutcome.UNKNOWN, ClaimOutcome.REFUTED)
    marked = {each.index for message in messages(screen, among) for each in (message, *screen.below(message))}
    # What the page says in a message counts for more than the same words in a help text.
    said = [each for each in results if each.node and each.node.index in marked and target.kind is ElementKind.TEXT]
    if not said and target.kind is ElementKind.TEXT and target.noun not in _STANDING:
        results = [_unless_standing(each, scene, has_others=bool(marked)) for each in results]
    if marked and not said and target.kind is ElementKind.TEXT and target.noun not in ("text", "empty state"):
        results = [_unless_content(each, target) for each in results]
    return min(said or results, key=lambda result: ranks.index(result.outcome), default=None)


def _unless_standing(result: ClaimResult, scene: Scene, *, has_others: bool) -> ClaimResult:
    """A footer or a list's option is no message. Beside those that are marked, nor is what was there already."""
    if not (node := result.node) or result.outcome is not ClaimOutcome.HOLDS or _tone(scene.screen, node):
        return result
    is_apart = node.role == "option" or node.clickable or node.index in furniture(scene.screen)
    is_old = has_others and normal(node.name) in scene.before.labels
    return result.unknown(f"{result.note}, but not in a message") if is_apart or is_old else result


def _unless_content(result: ClaimResult, target: Target) -> ClaimResult:
    """On a page whose messages say something else, a heading is no error, and unmarked text no toast."""
    is_content = result.node and result.node.role in _CONTENT_ROLES and target.noun != "message"
    # A word or two of a longer text may stand anywhere.
    is_stray = len(words(target.label)) < 3 and result.node and normal(target.label) not in result.node.labels
    is_framed = target.noun.endswith(("toast", "bar", "line"))
    is_other = result.outcome is ClaimOutcome.HOLDS and (is_content or is_stray or is_framed)
    return result.unknown(f"{result.note}, but not in a message") if is_other else result


def _compared(claim: Claim, target: Target, screen: Screen, node: Node) -> ClaimResult:
    note, parts = f"the page says '{clip(node.name, 160)}'", sentences(node.name)
    runs = {normal(" ".join(parts[start:end])) for end in range(len(parts) + 1) for start in range(end)}
    # A field's error is often led by the field's name.
    runs.add(normal(node.name.partition(": ")[2]) if not denies(node.name, target.label) else "")
    is_whole = normal(target.label) in runs | node.labels | (node.short_labels if target.noun == "text" else set())
    if not is_whole and denies(node.name, target.label):
        return ClaimResult(claim, ClaimOutcome.REFUTED, note, node, node.name)
    is_whole |= target.kind is ElementKind.ANY and normal(target.label) in segments(node.name)
    tones = {_tone_meant(target), _tone(screen, node)} - {""}
    if len(tones) > 1 and "success" in tones:
        return undecided(claim, f"{note}, but marks it as {_tone(screen, node)}", node)
    if _tone_meant(target) == "success" and not _tone(screen, node) and _DENIALS & set(words(node.name)):
        return undecided(claim, f"{note}, which tells of no success", node)
    if is_whole or claim.relation == "contains":
        return ClaimResult(claim, ClaimOutcome.HOLDS, note, node, node.name)
    return undecided(claim, f"{target} is only a part of the text: {note}", node)


def said_instead(claim: Claim, scene: Scene) -> ClaimResult | None:
    """For a message that is not there: the one that the page does have."""
    screen, target = scene.screen, claim.target
    assert target, "a text is named by its target"
    old = scene.before.labels if scene.before.url == screen.url else frozenset()
    marked = sorted(messages(screen, screen.nodes), key=lambda node: normal(node.name) in old)
    own = (node for node in screen.nodes if node.text and not node.clickable and node.role not in INPUT_ROLES)
    texts = [whole_of(screen, node) for node in own]
    alike = [node for node in (*marked, *texts) if likeness(target.label, node.name) >= ALIKE]
    new = [node for node in texts if old and normal(node.name) not in old and " " in node.name]
    # A badge has the role of a message too, but stays from step to step.
    told = [node for node in marked if normal(node.name) not in scene.before.labels or _tone(screen, node)]
    node = next(iter(told or alike or marked or new), None)
    if not node:
        return None
    node = next((each for each in alike if each is node or node.index in each.ancestors), node)
    is_opposite = _DENIALS.isdisjoint(words(node.name)) != _DENIALS.isdisjoint(words(target.label))
    is_reworded = node in alike and normal(node.name) not in scene.known and not is_opposite
    outcome = ClaimOutcome.RENAMED if is_reworded else ClaimOutcome.ABSENT
    said = " / ".join(each.name for each in texts_in(screen, node) if each.role not in CLICK_ROLES)
    is_running = node.role == "paragraph" or node in texts
    note = f"{target} is not on the page, which says '{clip(node.name if is_running else said, 160)}'"
    return ClaimResult(claim, outcome, note, node, tidy(node.name))


def check_any_message(claim: Claim, scene: Scene, among: Sequence[Node]) -> ClaimResult:
    """`An error message is shown`."""
    screen, target = scene.screen, claim.target
    assert target, "a text is named by its target"
    tone, every = _tone_meant(target), messages(screen, among)
    if set(target.about) - WORDS["messages"] - set(LAYOUT["colours"]):
        return undecided(claim, f"cannot tell which text is {target}")

    def is_meant(node: Node) -> bool:
        marked = _tone(screen, node) or ("error" if _TROUBLE & set(words(node.name)) else "")
        return marked == tone or not tone

    if found := next(filter(is_meant, every), None):
        return decided(claim, True, f"the page says '{clip(found.name, 160)}'", found.name, found)
    unmarked = any(node.text and not node.clickable and _TROUBLE & set(words(node.text)) for node in among)
    if claim.negated and tone == "error" and not unmarked and all(_tone(screen, node) for node in every):
        return decided(claim, False, "the page shows no error")
    if not claim.negated and every and {tone, *(_tone(screen, node) for node in every)} == {"error", "success"}:
        return decided(claim, False, f"the page says '{clip(every[0].name, 160)}'", every[0].name, every[0])
    return undecided(claim, f"nothing on the page is marked as {target}")


def check_meaning(wording: str, scene: Scene, among: Sequence[Node]) -> ClaimResult:
    """`warns that …` holds if one text has all of its words, and denies no more and no less."""
    claim = Claim(Aspect.PRESENT, Target(wording, ElementKind.TEXT, firm=False))
    wanted, denials = content_words(wording), _NOTHING & set(words(wording))
    opposite = None
    for node in (whole_of(scene.screen, node) for node in among if node.text):
        for sentence in sentences(node.name):
            said, note = _NOTHING & set(words(sentence)), f"the page says '{clip(sentence, 160)}'"
            has_all = wanted and wanted <= content_words(sentence) | key_words(sentence)
            if has_all and denials == said:
                return decided(claim, True, note, sentence, node)
            # In a longer sentence, the denial may be of something else.
            if has_all and bool(denials) != bool(said) and len(content_words(sentence) - said) <= len(wanted) + 1:
                opposite = decided(claim, False, note, "", node)
    return opposite or undecided(claim, "no text on the page has these words")
