import pytest


@pytest.fixture(autouse=True)
def quick_start(forked):
    pass
