"""C-006: a case names at least two ways in which its failure would show."""

from collections.abc import Iterator

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.rules.base import RuleContext
from qflow.suites.rules.common.vagueness import vague_word
from qflow.suites.rules.completeness.expectations import expectations
from qflow.suites.rules.completeness.negation import opposites
from qflow.suites.rules.completeness.step_references import steps_named
from qflow.suites.script.data import failure_signals
from qflow.suites.script.prose import quotations
from qflow.text.words import content_words

_WANTED = 2
_LONGEST_ACTION = 60
# A signal with this share of its words in another says nothing new.
_SAME = 0.6


def add_signals(case: Case, _: RuleContext) -> Iterator[CellEdit]:
    """Each signal is the opposite of something that the case expects. Its last expectations are its outcome."""
    lacking = _WANTED - len(failure_signals(case))
    if 0 < lacking <= len(signals := _new_signals(case)):
        yield CellEdit.append(case, Column.FAILURE_SIGNALS, "; ".join(signals[-lacking:]), separator="; ")


def _new_signals(case: Case) -> list[str]:
    present = [content_words(signal) for signal in failure_signals(case)]
    signals = []
    for text, line, is_step in expectations(case):
        is_conditional = line.condition or "if" in line.words[:1]
        if vague_word(line) or is_conditional or line.body or "://" in text or "@" in text.replace("@td(", ""):
            continue
        if any(label in case[Column.FAILURE_SIGNALS] for label in quotations(text)):
            continue
        where = steps_named(case, [line]) if is_step else line.label
        for signal in ["errors[] non-empty"] if text in ("errors[] empty", "errors[] is empty") else opposites(text):
            said = content_words(signal)
            if len(signal.removeprefix("not ").split()) == 1:
                # "Not removed" says nothing without the action that it follows.
                action = line.text.rpartition(" > ")[0]
                if not is_step or not 0 < len(action) <= _LONGEST_ACTION or {",", ";"} & set(action):
                    continue
                signal = f"{signal} after “{action}”"
            if not any(len(said & other) >= _SAME * len(said) for other in present):
                signals.append(f"{signal} ({where})" if where else signal)
    return list(dict.fromkeys(signals))
