from tests.suites.live.conftest import chromium, shop, stranger

__all__ = ["chromium", "shop", "stranger"]
