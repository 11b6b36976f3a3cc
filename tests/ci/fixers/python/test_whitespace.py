import ast

from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.python.whitespace import laid_out

CRAMPED = '''\
import os, sys
def total( prices,tax = 0 ):
    """Adds up.\x20\x20
\x20\x20\x20\x20
    Tax is extra.
    """
    net=sum(prices);#no rounding
    if not prices: return os.EX_OK
    return max(net + tax,
        sys.maxsize)



'''
TIDY = '''\
import os
import sys


def total(prices, tax=0):
    """Adds up.

    Tax is extra.
    """
    net = sum(prices)  # no rounding
    if not prices:
        return os.EX_OK
    return max(net + tax,
               sys.maxsize)
'''


def test_layout_rules_are_cured_where_the_project_has_no_formatter(broken):
    result = broken.make({"cart.py": CRAMPED.encode()}, "flake8").repair()
    assert broken.read("cart.py") == TIDY
    assert not result.offers


def test_only_reported_rules_and_lines_change(broken):
    source = "\ufeffA=1\r\nB=2  # noqa: E225\r\nC = [1,2]\r\n"
    result = broken.make({"a.py": source.encode()}, "flake8 --extend-ignore E231").repair()
    assert broken.read("a.py") == "\ufeffA = 1\r\nB=2  # noqa: E225\r\nC = [1,2]\r\n"
    assert [fix.evidence for fix in result.fixes] == [EvidenceKind.SAME_PROGRAM]


def test_long_code_is_broken_at_the_projects_limit(broken):
    broken.make({"a.py": "SIZES = dict(small=10, medium=20, large=30)\n"}, "flake8 --max-line-length 40").repair()
    assert broken.shell("flake8 --max-line-length 40").returncode == 0


def test_spaces_inside_a_string_are_data(broken):
    result = broken.make({"a.py": b'SIGNATURE = """\n-- \nShop\n"""\n'}, "flake8").repair()
    assert not broken.changed()
    assert len(result.offers) == 1


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["", " ", "   "]), min_size=9, max_size=9))
def test_any_spacing_keeps_its_meaning(gaps):
    source = "def f({}a,{}b{}={}1):{}\n    return{} [a{}+{}b,{}'x  ,y']\n".format(*gaps).encode()
    errors = tuple(Error(ErrorType.LINT, "flake8", "", "a.py", 1, code=code) for code in ("E2", "W291"))
    assert ast.dump(ast.parse(laid_out(source, errors))) == ast.dump(ast.parse(source))
