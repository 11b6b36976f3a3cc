import pytest

from qflow.ci.evidence.kinds import EvidenceKind, Remedy

INERT = EvidenceKind.INERT_IMPORT
PROJECT = {
    "mill/__init__.py": "",
    "mill/grain.py": "import re, dataclasses\nKIND = re.compile('')\n@dataclasses.dataclass\nclass Sack: ...\n",
    "mill/flour.py": "def grind(): ...\nif __name__ == '__main__':\n    grind()\n",
    "mill/power.py": "import os\nos.environ['POWER'] = 'wind'\nON = True\n",
    "mill/dotenv.py": "from dotenv import load_dotenv\nFOUND = load_dotenv()\n",
    "mill/routes.py": "from mill.flour import grind\n@grind.get('/')\ndef home(): ...\n",
    "mill/tables.py": "from orm import Base\nclass Row(Base): ...\n",
    "mill/indirect.py": "from mill.power import ON\nSTATE = ON\n",
    "mill/wheel.py": "class Wheel: ...\nWHEEL = Wheel()\n",
    "mill/back.py": "from mill.main import run\nAGAIN = run\n",
    "mill/pages.py": "from mill.flour import grind\n@grind.get('/{any}')\ndef page(): ...\n",
    "mill/memo.py": "def cache(function): ...\nKEPT = []\n",
    "mill/cached.py": "from mill.memo import cache\n@cache\ndef weigh(): ...\n",
    "mill/grown.py": "from mill.memo import KEPT\nKEPT += ['rye']\nRYE = 1\n",
    "mill/optional.py": "try:\n    from mill.power import ON\nexcept ImportError:\n    ON = False\nHAS = ON\n",
    "mill/later.py": "def start():\n    from mill.power import ON\n    return ON\n",
    "mill/frozen.py": "import time\ntime.sleep = print\nFROZEN = True\n",
    "checks/aids.py": "import pytest\n@pytest.fixture(autouse=True)\ndef clean(): ...\ndef helper(): ...\n",
}
BODY = "def run(): ...\n"


@pytest.mark.parametrize(
    ("statement", "body", "expected"),
    [
        ("import json", BODY + "KIND = 'application/json'  # json\n", INERT),
        ("import numpy as np", BODY, INERT),
        ("from mill.grain import Sack", BODY, INERT),
        ("from mill import flour", BODY, INERT),
        ("from mill.power import ON", "import mill.power\n" + BODY, INERT),
        ("from lathe import Spindle", "from lathe import turn\n" + BODY, INERT),
        ("from lathe import plugins", "from lathe import turn\n" + BODY, Remedy.THOROUGH_TESTS),
        ("import heif_codec", BODY, Remedy.THOROUGH_TESTS),
        ("import readline", BODY, Remedy.THOROUGH_TESTS),
        ("from __future__ import annotations", BODY, Remedy.THOROUGH_TESTS),
        ("from mill import power", "def run(power): return power\n", Remedy.APPROVAL),
        ("from mill import dotenv", BODY, Remedy.APPROVAL),
        ("from mill import routes", BODY, Remedy.APPROVAL),
        ("from mill.tables import Row", BODY, Remedy.APPROVAL),
        ("from mill.indirect import STATE", BODY, Remedy.APPROVAL),
        ("from mill.cached import weigh", BODY, Remedy.APPROVAL),
        ("from mill.grown import RYE", BODY, Remedy.APPROVAL),
        ("from mill.optional import HAS", BODY, Remedy.APPROVAL),
        ("from mill.later import start", BODY, INERT),
        ("import xml.sax as sax", "import xml\nxml.sax.parse\n", Remedy.APPROVAL),
        ("from xml import sax", "import xml\nxml.sax.parse\n", Remedy.APPROVAL),
        ("from xml.sax import parse", "import xml\nxml.sax.parse\n", Remedy.APPROVAL),
        ("from xml.sax import parse", "import xml.sax\nxml.sax.parse\n", INERT),
        ("from mill import grain", "import mill\nmill.grain.Sack\n", Remedy.APPROVAL),
        ("from os.path import join", "import os\nos.path.join\n", INERT),
        ("from json import dumps", "import json\njson.dumps\n", INERT),
        ("from math import pi", "def run(text): return eval(text)\n", Remedy.THOROUGH_TESTS),
        ("from mill.grain import Sack", "", Remedy.APPROVAL),
        ("from fractions import Fraction", 'def run():\n    """\n    >>> Fraction(1)\n    """\n', Remedy.NOTHING),
        ("from typing import List", "SACKS = []  # type: List[int]\n", Remedy.NOTHING),
    ],
)
def test_dropping_an_import(assess, statement, body, expected):
    assert assess("mill/main.py", f"{statement}\n{body}", body, PROJECT) is expected


@pytest.mark.parametrize(
    ("statement", "user", "text"),
    [
        ("from math import tau", "other.py", "from mill.main import tau"),
        ("from math import tau", "other.py", "from mill.main import *\nprint(tau)"),
        ("import time", "test_other.py", "patch('mill.main.time.sleep')"),
        ("from mill.flour import grind", "pyproject.toml", "scripts.grind = 'mill.main:grind'"),
        ("import time", "other.py", "from mill import main as core\ncore.time.sleep"),
        ("import time", "test_other.py", "from mill import main\npatch.object(main, 'time')"),
        ("import xml.sax", "other.py", "import xml\nxml.sax.parse"),
    ],
)
def test_a_name_that_another_file_takes_is_in_use(assess, statement, user, text):
    assert assess("mill/main.py", f"{statement}\n{BODY}", BODY, PROJECT | {user: text}) is Remedy.NOTHING


@pytest.mark.parametrize(
    ("path", "statement", "body", "expected"),
    [
        ("checks/test_a.py", "from checks.aids import sacks", "def test_a(sacks): ...\n", Remedy.NOTHING),
        ("checks/test_a.py", "from checks.aids import clean", BODY, Remedy.APPROVAL),
        ("checks/test_a.py", "from shared import TestCommon", BODY, Remedy.APPROVAL),
        ("checks/test_a.py", "import pytest", BODY, INERT),
        ("mill/sub/__init__.py", "from mill.grain import Sack", BODY, Remedy.APPROVAL),
        ("mill/compat.py", "from shlex import quote", "", Remedy.APPROVAL),
        ("mill/sub/__init__.py", "from typing import Any", BODY, INERT),
        ("mill/settings.py", "from mill.grain import KIND", BODY, Remedy.APPROVAL),
    ],
)
def test_some_files_are_read_for_their_names(assess, path, statement, body, expected):
    assert assess(path, f"{statement}\n{body}", body, PROJECT) is expected


def test_an_import_that_probes_for_a_package_waits(assess):
    probe = "try:\n    {}\nexcept ImportError:\n    FAST = False\n"
    assert assess("a.py", probe.format("import numpy"), probe.format("pass")) is Remedy.APPROVAL


def test_a_type_is_never_loaded(assess):
    types = "if TYPE_CHECKING:\n    from lathe import Spindle\n{}" + BODY
    assert assess("a.py", types.format("    from drill import Bit\n"), types.format("")) is INERT


@pytest.mark.parametrize(("use", "expected"), [("lathe.turn()\n", INERT), ("", Remedy.THOROUGH_TESTS)])
def test_an_import_whose_last_use_was_removed_was_there_for_its_name(assess, use, expected):
    assert assess("a.py", f"import lathe\n{BODY}", BODY, earlier=[f"import lathe\n{use}"]) is expected


@pytest.mark.parametrize(
    ("first", "second", "used", "expected"),
    [
        ("import sys", "import os", "", INERT),
        ("from mill.power import ON", "import os", "ON, os", INERT),
        ("from mill.routes import home", "from mill.grain import Sack", "home, Sack", INERT),
        ("from mill.routes import home", "from mill.pages import page", "home, page", Remedy.APPROVAL),
        ("from mill.frozen import FROZEN", "from time import sleep", "FROZEN, sleep", Remedy.TESTS),
        ("from mill.frozen import FROZEN", "from math import pi", "FROZEN, pi", INERT),
        ("import torch", "import numpy", "torch, numpy", INERT),
        ("import lathe", "import drill", "lathe, drill", Remedy.TESTS),
        ("from mill.wheel import WHEEL", "import numpy", "WHEEL, numpy", Remedy.TESTS),
        ("from mill.indirect import STATE", "from mill.power import ON", "STATE, ON", INERT),
        ("from mill.grain import *", "from mill.flour import *", "", INERT),
        ("from mill.power import ON", "from mill.grain import Sack", "ON, Sack", Remedy.TESTS),
        ("from mill.dotenv import FOUND", "import numpy", "FOUND, numpy", Remedy.TESTS),
        ("from mill.grain import Sack", "from mill.back import AGAIN", "Sack, AGAIN", Remedy.TESTS),
        ("import mill.power", "import mill.grain", "mill.grain.Sack", Remedy.APPROVAL),
        ("import patcher", "import socket", "socket", Remedy.APPROVAL),
        ("from lathe import *", "from drill import *", "", Remedy.APPROVAL),
        ("from lathe import turn", "from drill import turn", "turn", Remedy.APPROVAL),
        ("sys.path.append('x')", "import lathe", "lathe", Remedy.APPROVAL),
        ("sys.path.append('x')", "from time import sleep", "sleep", Remedy.APPROVAL),
        ("SIZE = 3", "import lathe", "lathe", INERT),
    ],
)
def test_moving_an_import(assess, first, second, used, expected):
    assert assess("mill/main.py", f"{first}\n{second}\n{used}\n", f"{second}\n{first}\n{used}\n", PROJECT) is expected


@pytest.mark.parametrize(("module", "expected"), [("collections.abc", INERT), ("lathe", Remedy.THOROUGH_TESTS)])
def test_a_name_may_move_only_within_the_standard_library(assess, module, expected):
    source = "from {} import Iterable\nx: Iterable\n"
    assert assess("a.py", source.format("typing"), source.format(module)) is expected


def test_namesakes_in_the_standard_library_are_not_one_thing(assess):
    source = "from {} import loads\nx = loads\n"
    assert assess("a.py", source.format("json"), source.format("pickle")) is Remedy.THOROUGH_TESTS


@pytest.mark.parametrize(("package", "expected"), [("", Remedy.APPROVAL), ("from mill import routes\n", INERT)])
def test_a_module_that_registers_stays_loaded_though_its_last_use_was_removed(assess, package, expected):
    old = "from mill.routes import home\n"
    others = {"mill/__init__.py": package, "mill/routes.py": "from web import app\n\n@app.get\ndef home(): ...\n"}
    assert assess("mill/main.py", old + BODY, BODY, others, earlier=[f"{old}home()\n"]) is expected


@pytest.mark.parametrize(("text", "expected"), [("main.Sack", Remedy.THOROUGH_TESTS), ("no Sack left", INERT)])
def test_a_string_that_is_not_prose_may_reach_a_name(assess, text, expected):
    body = f"FACTORY = {text!r}\n"
    assert assess("mill/main.py", f"from mill.grain import Sack\n{body}", body, PROJECT) is expected


@pytest.mark.parametrize(("key", "expected"), [("__name__", Remedy.THOROUGH_TESTS), ("'lathe'", INERT)])
def test_only_a_module_s_own_entry_in_sys_modules_reaches_its_names(assess, key, expected):
    body = f"import sys\nMODULE = sys.modules[{key}]\n"
    assert assess("a.py", f"from copy import deepcopy\n{body}", body) is expected


@pytest.mark.parametrize(
    ("folder", "others", "expected"),
    [("src", {}, INERT), ("src/acme", {}, Remedy.TESTS), ("backend", {"backend/run.py": "import shop\n"}, INERT)],
)
def test_a_relative_import_is_spelt_out_only_if_the_package_s_name_is_known(assess, folder, others, expected):
    package = {f"{folder}/shop/__init__.py": "", f"{folder}/shop/rates.py": "RATE = 2\n"}
    source = "from {}.rates import RATE\nDUE = RATE\n"
    assert assess(f"{folder}/shop/due.py", source.format(""), source.format("shop"), package | others) is expected
