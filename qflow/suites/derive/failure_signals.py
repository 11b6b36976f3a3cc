"""The fix of C-006: names ways in which a case's failure would show."""

from collections.abc import Iterator

from qflow.suites.cases import Case, Column
from qflow.suites.derive.opposites import opposites
from qflow.suites.derive.phrases import split, word_class
from qflow.suites.derive.step_effects import parse
from qflow.suites.derive.step_references import steps_named
from qflow.suites.edits import CellEdit
from qflow.suites.rules.common.vagueness import vague_word
from qflow.suites.rules.completeness.expectations import Expectation, expectations
from qflow.suites.script import Line, script_of
from qflow.suites.script.actions import clauses, is_check
from qflow.suites.script.data import failure_signals
from qflow.suites.script.prose import quotations
from qflow.text.words import content_words

_WANTED = 2
_LONGEST_ACTION = 60
# A signal of so few words says little without the action that it follows.
_SHORT = 3
# A signal with this share of its words in another says nothing new.
_SAME = 0.6


def edits(case: Case) -> Iterator[CellEdit]:
    """Each signal is the opposite of something that the case expects. Its last expectations are its outcome."""
    lacking = _WANTED - len(failure_signals(case))
    if 0 < lacking <= len(signals := [*dict.fromkeys(_new_signals(case))]):
        yield CellEdit.append(case, Column.FAILURE_SIGNALS, "; ".join(signals[-lacking:]), separator="; ")


def _new_signals(case: Case) -> Iterator[str]:
    present = [content_words(signal) for signal in failure_signals(case)]
    for text, line, is_step in filter(_always_holds, expectations(case)):
        if any(label in case[Column.FAILURE_SIGNALS] for label in quotations(text)):
            continue
        where = steps_named(case, [line]) if is_step else line.label
        action = _action_before(case, line) if is_step else ""
        for signal in opposites(text):
            said, size = content_words(signal), len(signal.removeprefix("not ").removeprefix("no ").split())
            if (size > 1 or action) and not any(len(said & other) >= _SAME * len(said) for other in present):
                timed = f"{signal} after “{action}”" if action and size <= _SHORT else signal
                yield f"{timed} ({where})" if where else timed


def _action_before(case: Case, check: Line) -> str:
    """What the check follows, in its own step or in the one above, if that is short enough to quote."""
    steps = script_of(case).steps
    above = steps[steps.index(check) - 1] if check is not steps[0] else check
    is_alone = above is not check and not any(map(is_check, clauses(above.prose))) and len(parse(check.text)) == 1
    action = check.text.rpartition(" > ")[0] or (above.text if is_alone and not above.body else "")
    quotable = (each for each in (action, action.rpartition(" > ")[2]) if len(each) <= _LONGEST_ACTION)
    return next((each for each in quotable if not {",", ";", "@", "/"} & {*each}), "")


def _always_holds(expected: Expectation) -> bool:
    """Whether it is exact and unconditional, and holds no address or account that a copy would spread."""
    text, line, _ = expected
    lead_in = split(line.text.removesuffix(text))
    is_conditional = line.condition or any(word_class(word) == "other" and word.isalpha() for word in lead_in[:1])
    has_literal = "://" in text or "@" in text.replace("@td(", "")
    return not (is_conditional or "if" in lead_in or has_literal or line.body or vague_word(line))
