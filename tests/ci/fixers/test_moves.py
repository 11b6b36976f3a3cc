"""An import is redirected unasked only where something shows that the file or name moved."""

import pytest

from qflow.ci.evidence.kinds import EvidenceKind
from tests.ci.broken import write

COMMIT = "git add -A && git -c user.name=t -c user.email=t@example.test commit -qm change"
RATES = "CURRENCY = 'EUR'\nDIGITS = 2\nRATE = {}\n"
SHOP = {"shop/__init__.py": "", "shop/cart.py": "from shop.rates import RATE\n"}
LOAD = "python -m shop.cart"


def change(broken, removed, files):
    write(broken.root, files)
    broken.shell(f"git rm -q --ignore-unmatch {removed}; {COMMIT}")
    return broken.repair()


def test_a_file_that_moved_and_changed_is_followed_anywhere(broken):
    broken.make({**SHOP, "shop/rates.py": RATES.format(2)}, LOAD)
    result = change(broken, "shop/rates.py", {"shop/legacy/rates.py": RATES.format(3)})
    assert result.green and broken.read("shop/cart.py") == "from shop.legacy.rates import RATE\n"


def test_a_likeness_that_stood_beside_the_deleted_file_is_offered(broken):
    broken.make({**SHOP, "shop/rates.py": RATES.format(2), "shop/lib/rates.py": RATES.format(1)}, LOAD)
    result = change(broken, "shop/rates.py", {})
    assert not result.files and "moved to shop/lib/rates.py" in result.offers[0].reason
    assert broken.repair(approved=True).green


@pytest.mark.parametrize(("folder", "written"), [("src/money", True), ("src/before_2020", False), ("tools", False)])
def test_without_history_a_file_of_the_importer_s_own_tree_will_do(broken, folder, written):
    files = {"src/main.js": 'import { rate } from "./rates.js";\n', f"{folder}/rates.js": "export const rate = 1;\n"}
    result = broken.node(files, "node src/main.js").repair()
    assert (result.green, len(result.offers)) == (written, not written)


def test_a_namesake_that_is_older_than_the_import_has_not_moved(broken):
    broken.make({"shop/__init__.py": "", "shop/lib/rates.py": RATES.format(1)}, LOAD)
    result = change(broken, "none", SHOP)
    assert not result.files and "moved to shop/lib/rates.py" in result.offers[0].reason


def test_without_history_passing_tests_bear_a_namesake_out(broken):
    test = "import unittest\nimport shop.cart\n\n\nclass Test(unittest.TestCase):\n    def test(self): ...\n"
    files = {**SHOP, "shop/legacy/rates.py": RATES.format(2), "test_cart.py": test}
    (fix,) = broken.make(files, LOAD, "python -m unittest -q").repair().fixes
    assert fix.evidence is EvidenceKind.EXERCISED


@pytest.mark.parametrize("was_there", [False, True])
def test_a_name_is_followed_only_to_where_it_is_new(broken, was_there):
    broken.make({**SHOP, "shop/rates.py": "RATE = 2\n", "shop/tips.py": "RATE = 9\n" * was_there}, LOAD)
    result = change(broken, "none", {"shop/rates.py": "", "shop/tips.py": "RATE = 9\n"})
    assert (result.green, len(result.offers)) == (not was_there, was_there)


@pytest.mark.parametrize("neighbour", ["", "import billing.prices\n\nprint(billing)\n"])
def test_an_unknown_name_comes_only_from_a_tree_that_is_in_use(broken, neighbour):
    files = {"shop/__init__.py": neighbour, "shop/cart.py": "TOTAL = TAX_RATE\n", "billing/prices.py": "TAX_RATE = 7\n"}
    result = broken.make(files, "ruff check --select F .").repair()
    assert (result.green, len(result.offers)) == (bool(neighbour), not neighbour)
