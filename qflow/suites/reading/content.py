"""Tells what a text is by what it holds, where its label or heading does not say."""

import re
from collections.abc import Callable, Sequence

from qflow.suites.script.actions import VERBS
from qflow.text.words import vocabulary, words

# Compiled on first use, which a plain CSV never makes.
_ID = r"""(?x)\W*(?:\d[\d.]*[.)]?\ +(?=[^\W\d])|\w+\ (?=(?i:test\ ?case)))?  # a heading's number, or "Negative"
    (?P<id>
      (?P<named>(?i:test(?:[ -]?case)?\ id|(?:test[ -]?)?(?:case|scenario|fall)|teste?|prueba
          |тест(?:-кейс)?|кейс|сценарий|caso(?:\ de\ \w+)?|cas\ de\ test|cen[áa]rio|escenario|skenario
          |(?:测试)?用例|テスト(?:ケース)?
        ):?\ ?[#№]?\ ?\d[\d.]*[a-z]?)                                     # Test case 3
      |[A-ZА-Я][A-ZА-Я\d]{0,11}(?:[-_][A-Z][A-Za-z\d]{0,20}){0,5}[-_ ]?\d[\d._-]*[a-zA-Z]?  # TC01, CART-ADD-001
    )(?:\W+|$)(?P<title>.*)"""
# Of "test case", in several languages.
_INITIALS = vocabulary("TC CT CP TF TK ТК ID MT UAT")
_EXPECTING = vocabulary(
    "verify confirm expect expected ensure check should must assert проверить убедиться verificar validar"
)
_TESTS = ("test", "тест", "prueba", "测试", "テスト", "테스트")
_SEVERAL_CASES = vocabulary("cases tests scenarios casos testes pruebas cenários testfälle кейсы сценарии проверки")
_RUN_MARKS = vocabulary("pass passed fail failed ok nok blocked skipped yes no")


def split_id(text: str) -> tuple[str, str]:
    """The id that opens a heading, if one does, and the title."""
    found = re.match(_ID, text[:500])
    return (found["id"].rstrip(".-_"), found["title"]) if found else ("", text)


def looks_like_case_id(text: str) -> bool:
    """Whether it is an id that says that it is a test's, as TC-7 does and US-7 does not."""
    found = re.fullmatch(_ID, text[:60])
    initials = re.split(r"[-_ \d]+", text)
    return bool(found and not found["title"] and (found["named"] or not _INITIALS.isdisjoint(initials)))


def looks_like_id(text: str) -> bool:
    return len(text) <= 40 and text.count(" ") < 3 and any(map(str.isdigit, text))


def is_ordinal(text: str) -> bool:
    """Whether the text is a number alone, such as "2." or "Step 2"."""
    return len(text) < 9 and text.lower().removeprefix("step").strip(" .):#").isdecimal()


def is_order(text: str) -> bool:
    return text.lstrip("-*•0123456789.) ").partition(" ")[0].lower() in VERBS


def expects(text: str) -> bool:
    return not _EXPECTING.isdisjoint(words(text))


def speaks_of_tests(title: str) -> bool:
    return any(word in title.lower() for word in _TESTS)


def names_several_cases(title: str) -> bool:
    return not _SEVERAL_CASES.isdisjoint(words(title))


def is_run_mark(text: str) -> bool:
    """Whether it is what a tester writes after a run."""
    letters = "".join(filter(str.isalpha, text[:20])).lower()
    return letters in _RUN_MARKS or letters == "notrun" or not any(map(str.isalnum, text[:20]))


def most(values: Sequence[str], fits: Callable[[str], object]) -> bool:
    sample = values[:200]
    return sum(bool(fits(value)) for value in sample) * 2 > len(sample)


def are_phrases(values: Sequence[str]) -> bool:
    """Varied, and of several words. Scripts that have no spaces go by length."""
    distinct = {value for value in values if " " in value or (len(value) > 5 and not value.isascii())}
    return len(distinct) * 2 > len(values)


def are_steps(values: Sequence[str]) -> bool:
    return most(
        values, lambda value: value.lower().removeprefix("step ").startswith(("1.", "1)")) or is_order(value)
    ) and not most(values, is_ordinal)
