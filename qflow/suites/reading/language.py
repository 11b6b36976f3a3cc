"""Whether a suite is written in English, which the rules on wording need."""

from collections.abc import Sequence

from qflow.suites.cases import Case, Column, SuiteFormat
from qflow.suites.script.actions import VERBS
from qflow.suites.script.prose import prose_of, words_of
from qflow.text.words import STOP_WORDS, vocabulary

# Left out: words that other languages have too, or borrow.
_ENGLISH = (STOP_WORDS | VERBS | vocabulary("page user shown displayed visible error message button")) - vocabulary(
    "a an as do i in me no on so to was will also login logout click test query reset upload download filter log"
)
_FOREIGN = vocabulary(
    "der die das und wird auf mit ein eine nicht de la el en los se con que del para por em na da um uma com deve "
    "le les est et sur une il di che het een van op wordt się nie dan yang ke dengan ve bir khong nhap voi va"
)
_SAMPLE = 6
# Of so many words or more, English has at least this share of known ones.
_ENOUGH, _LEAST_ENGLISH = 20, 0.1


def is_english(cases: Sequence[Case]) -> bool:
    """Whether a sample of the cases has enough English words, or too few words to tell."""
    sample = cases[:: len(cases) // _SAMPLE + 1]
    text = "\n".join(
        case[column][:200] for case in sample for column in (Column.TITLE, Column.STEPS, Column.ASSERTIONS)
    )
    found = [word for word in words_of(prose_of(text)) if word.isalpha()]
    english = sum(word in _ENGLISH for word in found)
    foreign = sum(word in _FOREIGN or not word.isascii() for word in found)
    # Queries and other code have few English words too.
    is_prose = len(found) >= _ENOUGH and "{" not in text and cases[0].format is SuiteFormat.OWN
    return foreign <= max(english, 2) and not (is_prose and english < _LEAST_ENGLISH * len(found))
