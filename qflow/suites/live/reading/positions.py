"""Whether things stand above, below or beside a landmark."""

from collections.abc import Sequence

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult
from qflow.suites.live.locate import KIND_ROLES
from qflow.suites.live.reading.presence import check_presence
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.reading.tables import in_order
from qflow.suites.live.reading.things import Thing
from qflow.suites.live.regions import collections, furniture
from qflow.suites.live.screen import FIELD_ROLES, Node
from qflow.suites.script.forms import Captures
from qflow.suites.script.targets import unlabelled
from qflow.suites.script.tokens import TokenRun

_CLOSE = 150


def check_position(results: list[ClaimResult], parts: Captures, scene: Scene) -> list[ClaimResult]:
    """`results` are those of the things. Only the order of a list's items can be refuted."""
    landmark, is_first = parts["landmark"], "BEFORE" in parts
    other = check_presence(Thing.of(landmark, scene), Claim(Aspect.PRESENT), scene, scene.everywhere)
    if other.failed and landmark.quotes:
        return [*results, other]
    *_, order = ordered = in_order([*results, other] if is_first else [other, *results], scene.screen)
    is_level = len({each.node.box.y for each in ordered if each.node}) == 1
    is_of_order = "BESIDE" not in parts and (not is_level or parts["NEAR"].text in ("before", "after"))
    if (
        len(results) == 1
        and is_of_order
        and order.claim.aspect is Aspect.ORDER
        and order.outcome is not ClaimOutcome.UNKNOWN
    ):
        return ordered
    marks = [other.node] if other.is_proof and other.node else _described(landmark, scene)
    why = f"whether {parts['NEAR'].text} {landmark.text} is not known"

    def is_placed(node: Node) -> bool:
        if "BESIDE" in parts:
            return any(_is_beside(node, mark) for mark in marks)
        # A form's error often stands inside it, above its fields.
        fields = (each for mark in marks if mark.index in node.ancestors for each in scene.screen.below(mark))
        tops = [mark.box.y for mark in [each for each in fields if each.role in FIELD_ROLES] or marks]
        return bool(tops) and (node.box.y < min(tops) if is_first else node.box.y > min(tops))

    return [
        each.unknown(f"{each.note}; {why}") if each.is_proof and each.node and not is_placed(each.node) else each
        for each in results
    ]


def _described(landmark: TokenRun, scene: Scene) -> Sequence[Node]:
    """`the heading`, `the fields`, `the results`"""
    screen, target = scene.screen, unlabelled(landmark)
    if target and not target.about and target.kind in KIND_ROLES:
        roles = KIND_ROLES[target.kind]
        return [
            node
            for node in screen.nodes
            if node.role in roles and node.box.height and node.index not in furniture(screen)
        ]
    is_list = len(landmark) < 3 and landmark.keys[-1] in ("grid", "list", "listing", "results", "gallery")
    return [part for part, _ in collections(screen)[:1] if is_list]


def _is_beside(one: Node, other: Node) -> bool:
    """On one line, or as a field's error is, just under it."""
    across = max(one.box.x, other.box.x) - min(one.box.x + one.box.width, other.box.x + other.box.width)
    down = max(one.box.y, other.box.y) - min(one.box.y + one.box.height, other.box.y + other.box.height)
    return one is not other and across < _CLOSE and down < _CLOSE / 5
