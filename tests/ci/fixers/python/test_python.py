"""Python repositories, repaired with the real ruff, flake8, black, isort, mypy and pytest."""

from qflow.ci.repair.result import Hold

RUFF = "ruff check --no-cache --select F,I ."
PYTEST = "python -m pytest -q -p no:cacheprovider"
MYPY = "mypy --strict shop"
PRICES = {
    "shop/__init__.py": "",
    "shop/money/__init__.py": "",
    "shop/money/prices.py": "def net(gross):\n    return gross - 1\n",
}


IMPORTS = {
    "json.dumps(1)": "import json",
    "datetime.now()": "from datetime import datetime",
    "datetime.timedelta(1)": "import datetime",
    "urllib.parse.quote('')": "import urllib.parse",
    "[lambda json: json, json.loads]": "import json",
    "time.monotonic()": "import time",
    "Path('.')": "from pathlib import Path",
    "defaultdict(list)": "from collections import defaultdict",
    "Counter()": "from collections import Counter",
    "Iterable[int]": "from collections.abc import Iterable",
    "itemgetter(1)": "from operator import itemgetter",
    "await sleep(1)": "from asyncio import sleep",
    "copy('a', 'b')": "from shutil import copy",
    "net(2)": "from shop.money.prices import net",
    "prices.net(2)": "from shop.money import prices",
}


def test_imports_the_one_thing_that_a_name_can_mean(broken):
    source = '"""A cart."""\n\n{}\nasync def total():\n    return {}\n'
    files = {f"shop/cart{number}.py": source.format("", use) for number, use in enumerate(IMPORTS)}
    assert broken.make(PRICES | files, RUFF).repair().green
    assert list(map(broken.read, files)) == [source.format(f"{added}\n\n", use) for use, added in IMPORTS.items()]


def test_leaves_a_name_that_looks_like_a_forgotten_variable_or_is_used_as_no_library_allows(broken):
    uses = ["date", "date.year", "count + 1", "log(1)", "string.strip()", "json.parse('')", "item", "Container(1)"]
    files = {f"cart{number}.py": f"def total(items):\n    return {use}\n" for number, use in enumerate(uses)}
    result = broken.make(files, RUFF).repair()
    assert len(result.remaining) == len(uses) and not result.files and not result.offers


def test_a_name_that_two_libraries_have_is_not_guessed(broken):
    files = {
        "run.py": "def command(name):\n    return quote(name)\n",
        "toml.py": "from tomlkit.container import OutOfOrderTableProxy\n\nKINDS = OutOfOrderTableProxy, Container\n",
    }
    result = broken.make(files, "ruff check --no-cache --select F821 .").repair()
    assert not result.files and len(result.offers) == 4


def test_corrects_the_typos_that_only_a_failing_test_shows(broken):
    source = """\
import json


class Account:
    def __init__(self):
        self.balance = 0

    def deposit(self, amount):
        return json.dupms(self.balence + amuont).uper()
"""
    test = "from bank import Account\n\n\ndef test_deposit():\n    assert Account().deposit(1) == '1'\n"
    assert broken.make({"bank.py": source, "test_bank.py": test}, PYTEST).repair().green
    assert "json.dumps(self.balance + amount).upper()" in broken.read("bank.py")


def test_never_makes_an_import_cycle(broken):
    files = {"a.py": "def one():\n    return two()\n", "b.py": "from a import one\n\n\ndef two():\n    return one\n"}
    assert not broken.make(files, RUFF).repair().files


def test_two_candidates_wait_for_approval_and_the_tests_refute_one(broken):
    files = {
        "eu.py": "def first(text):\n    return 'day'\n",
        "us.py": "def first(text):\n    return 'month'\n",
        "due.py": "def due():\n    return first('1/2')\n",
        "test_due.py": "from due import due\n\n\ndef test_due():\n    assert due() == 'month'\n",
    }
    waiting = broken.make(files, RUFF, PYTEST).repair()
    assert not waiting.files and [fix.hold for fix in waiting.held] == [Hold.HARMFUL, Hold.NEEDS_APPROVAL]
    assert broken.repair(broken.logged, approved=True).green
    assert broken.read("due.py").startswith("from us import first\n")


def test_corrects_a_slip_before_its_import_is_taken_for_unused(broken):
    source = "from decimal import Decimal\n\n\ndef zero():\n    return Decmial(0)\n"
    waiting = broken.make({"cart.py": source}, RUFF).repair()
    assert not waiting.files and [fix.description for fix in waiting.offers] == [
        "Correct `Decmial` to `Decimal` in cart.py"
    ]
    assert broken.repair(approved=True).green
    assert broken.read("cart.py") == source.replace("Decmial", "Decimal")


def test_follows_moved_and_recased_modules_and_moved_names(broken):
    files = {
        **PRICES,
        "shop/tax.py": "RATE = 2\n",
        "shop/stock.py": "def level():\n    return 3\n",
        "shop/cart.py": """
            import shop.Tax
            from .prices import net
            from shop.tax import RATE, level

            TOTAL = net(shop.Tax.RATE) + RATE + level()
        """,
        "tests/test_cart.py": "from shop.cart import TOTAL\n\n\ndef test_total():\n    assert TOTAL == 6\n",
    }
    assert broken.make(files, PYTEST).repair().green
    assert broken.read("shop/cart.py").splitlines()[:4] == [
        "import shop.tax",
        "from .money.prices import net",
        "from shop.stock import level",
        "from shop.tax import RATE",
    ]


def test_takes_mypys_suggestions_and_adds_evident_types(broken):
    source = """\
from dataclasses import dataclass


@dataclass
class Line:
    quantity: int


def label(text: str, suffix: str = None) -> str:
    return text + (suffix or "")


def reset(line: Line):  # keeps the line
    line.quantity = 0


def describe(line: Line, count: int):
    return f"{label(count)} {line.quantiy} {Line(quantty=1)}"


SEEN = []
SIZES: dict[str, str] = {"small": 1}


def note(name: str) -> None:
    SEEN.append(name)
"""
    result = broken.make({"shop/__init__.py": "", "shop/cart.py": source}, MYPY).repair()
    assert {fix.description.split()[0] for fix in result.fixes} == {"Annotate"} and len(result.offers) == 4
    assert broken.repair(approved=True).green
    for old, new in [
        ("str = None", "str | None = None"),
        ("Line):", "Line) -> None:"),
        ("int):", "int) -> str:"),
        ("label(count)", "label(str(count))"),
        ("quantiy", "quantity"),
        ("quantty", "quantity"),
        ('"small": 1', '"small": str(1)'),
        ("SEEN =", "SEEN: list[str] ="),
    ]:
        source = source.replace(old, new)
    assert broken.read("shop/cart.py") == source


def test_holds_the_type_fixes_that_would_change_what_the_code_does(broken):
    source = """
        from dataclasses import dataclass


        @dataclass
        class User:
            id: int
            email: str
            seen = []


        def send(email: str, copy: str = None) -> None: ...


        def greet(user: User) -> None:
            send(user.id)
            seen = user.seen
            seen.append("hello")
    """
    files = {"shop/__init__.py": "", "shop/mail.py": source, "pyproject.toml": '[project]\nrequires-python = ">=3.9"\n'}
    result = broken.make(files, MYPY).repair()
    assert not result.files and len(result.remaining) == 3
    assert sorted(fix.reason.split()[:2] for fix in result.offers) == [["Python", "3.9"], ["it", "changes"]]


def test_flake8_is_cured_by_the_projects_formatters_and_our_own_import_removal(broken):
    files = {
        "requirements.txt": "black\nisort\n",
        "cart.py": b"import sys\r\nimport os, json\r\ndef total( a ):\r\n    return os.sep,sys.argv\r\n".replace(
            b"os, json", b"json\r\nimport os"
        ),
        "bystander.py": "NAME = 'single quotes'\n",
    }
    result = broken.make(files, "flake8 .", "isort --check-only .").repair()
    assert result.green and set(result.files) == {"cart.py"}
    assert (
        broken.read("cart.py") == "import os\r\nimport sys\r\n\r\n\r\ndef total(a):\r\n    return os.sep, sys.argv\r\n"
    )


def test_an_import_that_acts_when_loaded_needs_approval_even_with_no_test_to_miss_it(broken):
    files = {
        "plugins.py": "import atexit\n\nNAME = 1\natexit.register(print)\n",
        "app.py": "import os\n\nimport plugins\n",
        "cli.py": "from plugins import NAME\n",
    }
    result = broken.make(files, "ruff check --no-cache --select F .").repair()
    assert result.files == {"app.py": b"import plugins\n"}
    assert {fix.hold for fix in result.held} == {Hold.NEEDS_APPROVAL}


def test_unsafe_linter_fixes_wait_for_approval(broken):
    broken.make({"app.py": "def is_on(row):\n    return row == None\n"}, "ruff check --no-cache --select E711 .")
    assert "+    return row is None" in broken.repair().offers[0].diff
    assert broken.repair(approved=True).green


def test_a_script_is_not_started_for_the_sake_of_a_name(broken):
    files = {
        "seed.py": "print('emptying the tables')\ntotal = 0\n",
        "store.py": "print('connected')\npool = []\n",
        "serve.py": "import store\n",
        "mean.py": "def mean(rows):\n    return total / len(rows)\n",
        "size.py": "def size():\n    return len(pool)\n",
    }
    result = broken.make(files, "ruff check --no-cache --select F821 .").repair()
    assert list(result.files) == ["size.py"]
    assert [offer.reason for offer in result.offers] == [
        "nothing else imports seed.py, and loading it would run seed.py:1"
    ]


def package_under(folder, source):
    files = {"__init__.py": "", "rates.py": "RATE = 2\n", "tax/__init__.py": "", "tax/due.py": source}
    return {f"{folder}/shop/{name}": text for name, text in files.items()}


def test_a_name_is_imported_relatively_in_what_may_be_a_namespace_package(broken):
    assert broken.make(package_under("src/acme", "DUE = RATE\n"), RUFF).repair().green
    assert broken.read("src/acme/shop/tax/due.py").startswith("from ..rates import RATE\n")
