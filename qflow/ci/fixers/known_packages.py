"""Packages so widely used that an import of their name can only mean them."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

UNVOUCHED = "neither the lock file, the config nor qflow's list of well-known packages vouches for this name"


def doubt(name: str, importer: str, paths: Iterable[str], vouched: bool) -> str:
    """Why adding the package of this name needs approval, if it does."""
    endings = ("py", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts")
    own = tuple(f"/{name}{inner}.{ending}" for inner in ("", "/index", "/__init__") for ending in endings)
    if namesake := min((path for path in paths if path != importer and f"/{path}".endswith(own)), default=""):
        return f"the import may mean {namesake}"
    return "" if vouched else UNVOUCHED


@cache
def well_known(registry: str) -> dict[str, str]:
    """From the name that code imports to the package. An entry is `name`, or `name=package` where they differ."""
    entries = files(__package__).joinpath(f"known_{registry}.txt").read_text(encoding="utf-8").split()
    return {entry.partition("=")[0]: entry.rpartition("=")[2] for entry in entries}
