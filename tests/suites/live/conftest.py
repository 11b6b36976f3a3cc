import shutil

import pytest

from tests import needs
from tests.suites.live.shop.site import serving


@pytest.fixture(scope="session")
def chromium():
    return needs.require(shutil.which("chromium-headless-shell") or shutil.which("chromium"), "Chromium")


@pytest.fixture
def shop():
    with serving() as site:
        yield site


@pytest.fixture
def stranger():
    """A second site of our own, which no run is allowed to visit."""
    with serving() as site:
        yield site
