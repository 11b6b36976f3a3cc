from tests.ci.fixers.python.test_python import MYPY

SOURCE = """\
def connect(host: str = "") -> None: ...


connect("a", verify=True, retries=2)
connect(verify=False)
"""


def test_arguments_that_a_function_does_not_take_go_only_with_approval(broken):
    result = broken.make({"shop/__init__.py": SOURCE}, MYPY).repair()
    assert not result.files and len(result.offers) == 3
    assert broken.repair(approved=True).green
    assert broken.read("shop/__init__.py").endswith('connect("a")\nconnect()\n')
