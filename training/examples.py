"""The labelled comments, and the variations that are made of them for each pass."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import yaml

from qflow.comments.classification import DECISIONS, CommentRoute
from qflow.comments.classify.features import EncoderInput
from qflow.comments.classify.kinds import KINDS, LEARNED

FOLDER = Path(__file__).with_name("comments")
# The file whose comments each come with a suggestion block.
_WITH_BLOCKS = "blocks"
# Two comments are joined only if the network can read them at once.
_LONGEST_PAIR = 450
_OPENINGS = ("nit: ", "Minor: ", "@sam ", "Hi, ", "Hmm, ", "IMO ", "One more thing: ", "Thanks! ", "General: ", "btw ")
_CLOSINGS = (" Thanks!", " WDYT?", " 🙂", " :)", " (not blocking)", " Same below.", " cc @robin")
_JOINTS = (" ", " Also, ", " But ", " That said, ", " And while I'm here: ", " Separately: ", " Besides that, ")
_PADDING = yaml.safe_load(Path(__file__).with_name("padding.yaml").read_bytes())


@dataclass(frozen=True)
class Example:
    remark: EncoderInput
    # Every kind that is right, the best first.
    kinds: tuple[str, ...]
    topic: str

    @property
    def route(self) -> CommentRoute:
        return KINDS[self.kinds[0]].route

    @property
    def is_decision(self) -> bool:
        return KINDS[self.kinds[0]].category in DECISIONS


def load() -> list[Example]:
    return [example for path in sorted(FOLDER.glob("*.txt")) for example in _read(path)]


def _read(path: Path) -> Iterator[Example]:
    """`@ SECTION LINE` names a place in a plan, and each `KIND[,KIND] TEXT` below it is a comment on that place."""
    section = line = ""
    for number, row in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        label, _, text = row.partition(" ")
        if label == "@":
            section, _, line = text.partition(" ")
        elif section and text and set(label.split(",")) <= set(LEARNED):
            remark = EncoderInput(text, line, section, has_block=path.stem == _WITH_BLOCKS)
            yield Example(remark, tuple(label.split(",")), path.stem)
        else:
            raise ValueError(f"{path}:{number}: expected `@ SECTION LINE` or `KIND TEXT`")


def varied(examples: Sequence[Example], random: Random) -> list[Example]:
    """Each example in a new dress, and comments that say two things."""
    places = defaultdict(list)
    for example in examples:
        places[example.topic, example.remark.line].append(example)
    pairs = (_joined(each, random.choice(places[each.topic, each.remark.line]), random) for each in examples)
    requests = [each for each in examples if each.route is CommentRoute.AUTO_FIX and len(each.remark.text) < 70]
    retracted = [_retracted(each, random) for each in random.sample(requests, len(requests) // 10)]
    # Few comments have a block, and a wrong reading of one writes to the plan, so they are shown twice.
    with_blocks = [each for each in examples if each.remark.has_block]
    jargon = sorted({word for each in examples for word in each.remark.line.split() if _is_long(word)})
    shown = (*examples, *filter(None, pairs), *retracted, *with_blocks)
    return [_dressed(_off_topic(example, jargon, random), random) for example in shown]


def _is_long(word: str) -> bool:
    return word.isalpha() and len(word) > 5


def _off_topic(example: Example, jargon: Sequence[str], random: Random) -> Example:
    """Swaps a few words of a longer comment, so that the network goes by what is asked and not by the subject."""
    words = example.remark.text.split(" ")
    if len(words) < 12 or random.random() < 0.6:
        return example
    swapped = (random.choice(jargon) if _is_long(word) and random.random() < 0.2 else word for word in words)
    return replace(example, remark=replace(example.remark, text=" ".join(swapped)))


def _retracted(example: Example, random: Random) -> Example:
    text = f"{example.remark.text.rstrip('.')}. {random.choice(_PADDING['retractions'])}"
    return replace(example, remark=replace(example.remark, text=text), kinds=("aside",))


def _joined(main: Example, other: Example, random: Random) -> Example | None:
    """A decision outweighs whatever comes with it, and any request outweighs praise. Other requests share the label."""
    outweighs = (main.is_decision and not other.is_decision) or (
        other.route is CommentRoute.SKIPPED and main.route is not CommentRoute.SKIPPED
    )
    if main.remark.has_block and main.route is not other.route:
        # Words that disown a block do so whatever reason is given for it.
        outweighs = main.route is CommentRoute.NEEDS_HUMAN
    fixes_and_asks = (main.route, other.route) == (CommentRoute.AUTO_FIX, CommentRoute.PROPOSE_FIX)
    are_equals = (main.route is other.route or fixes_and_asks) and main.is_decision >= other.is_decision
    if main is other or not (outweighs or are_equals) or len(main.remark.text + other.remark.text) > _LONGEST_PAIR:
        return None
    kinds = main.kinds if outweighs else (*main.kinds, *other.kinds)
    first, second = random.sample([main.remark.text, other.remark.text], 2)
    text = first + ("" if first[-1] in ".?!" else ".") + random.choice(_JOINTS) + second
    return replace(main, remark=replace(main.remark, text=text), kinds=kinds)


def _padded(text: str, random: Random) -> str:
    before, after = (random.choice(_PADDING[side]) if random.random() < 0.15 else "" for side in ("before", "after"))
    return f"{before} {text}{'.' * bool(after and text[-1].isalnum())} {after}".strip()


def _dressed(example: Example, random: Random) -> Example:
    text = example.remark.text
    if text.startswith("**") and random.random() < 0.4:
        # A bot's title says the same as its prose, and either is a comment by itself.
        text = random.choice([part.strip() for part in text.split("**") if part.strip()])
    if random.random() < 0.3:
        text = text.removesuffix(".") if text.endswith(".") else text + "." * text[-1].isalnum()
    if random.random() < 0.15 and len(text) > 15:
        text = random.choice(_OPENINGS) + text if random.random() < 0.6 else text + random.choice(_CLOSINGS)
    if example.route is not CommentRoute.SKIPPED and example.kinds[0] not in ("unclear", "aside") and len(text) < 200:
        text = _padded(text, random)
    # The file that a comment points at is not always at hand.
    remark = EncoderInput(text) if random.random() < 0.15 else replace(example.remark, text=text)
    may_have_block = example.route is CommentRoute.AUTO_FIX or example.is_decision or example.kinds[0] == "aside"
    has_block = example.remark.has_block or (may_have_block and random.random() < 0.15)
    return replace(example, remark=replace(remark, has_block=has_block))
