"""A throw-away home folder. Of the real one, commands get only toolchains, caches and registries' addresses."""

import os
from contextlib import suppress
from pathlib import Path

from qflow.workspace.shell import CREDENTIAL_IN_URL, names_secret

# The variable that names each folder, and its usual places on Linux and macOS.
_TOOLCHAINS = {
    "PYENV_ROOT": [".pyenv"],
    "ASDF_DATA_DIR": [".asdf"],
    "MISE_DATA_DIR": [".local/share/mise"],
    "VOLTA_HOME": [".volta"],
    "RUSTUP_HOME": [".rustup"],
    "PLAYWRIGHT_BROWSERS_PATH": [".cache/ms-playwright", "Library/Caches/ms-playwright"],
    "PUPPETEER_CACHE_DIR": [".cache/puppeteer"],
}
_CACHES = {
    "PIP_CACHE_DIR": [".cache/pip", "Library/Caches/pip"],
    "UV_CACHE_DIR": [".cache/uv"],
    "UV_PYTHON_INSTALL_DIR": [".local/share/uv/python"],
    "PRE_COMMIT_HOME": [".cache/pre-commit"],
    "PREK_HOME": [".cache/prek"],
    "npm_config_cache": [".npm"],
    "PNPM_HOME": [".local/share/pnpm", "Library/pnpm"],
    "YARN_GLOBAL_FOLDER": [".yarn/berry"],
    "COREPACK_HOME": [".cache/node/corepack"],
    "BUN_INSTALL_CACHE_DIR": [".bun/install/cache"],
    "DENO_DIR": [".cache/deno", "Library/Caches/deno"],
    "CYPRESS_CACHE_FOLDER": [".cache/Cypress", "Library/Caches/Cypress"],
    "GOMODCACHE": ["go/pkg/mod"],
    "GOCACHE": [".cache/go-build", "Library/Caches/go-build"],
    "GRADLE_USER_HOME": [".gradle"],
}
# Java finds the real home whatever HOME says.
_MAVEN_CACHE = ".m2/repository"
# What `pip install --user` installed. No variable names it for every version of Python.
_USER_PACKAGES = (".local/lib", "Library/Python")
_SETTINGS = (
    *(".npmrc", ".yarnrc", ".yarnrc.yml", ".bunfig.toml", ".config/pnpm/rc", ".cargo/config.toml", ".config/go/env"),
    *(".pip/pip.conf", ".config/pip/pip.conf", ".config/uv/uv.toml"),
    *(".tool-versions", ".config/mise/config.toml"),
)
_MOVED_BY = {".cache": "XDG_CACHE_HOME", ".config": "XDG_CONFIG_HOME", ".local/share": "XDG_DATA_HOME"}
# They would lead back to the real home, where there are credentials too.
LEADING_HOME = (*_MOVED_BY.values(), "XDG_STATE_HOME", "CARGO_HOME", "GOPATH", "BUN_INSTALL", "NPM_CONFIG_USERCONFIG")


class ThrowAwayHome:
    def __init__(self, folder: Path) -> None:
        home, with_credentials = folder / "home", folder / "home-for-installs"
        caches = {name: _found(name, places) or home / places[0] for name, places in _CACHES.items()}
        toolchains = {name: found for name, places in _TOOLCHAINS.items() if (found := _found(name, places))}
        for cache in caches.values():
            # The kernel can open only a folder that exists to writes.
            with suppress(OSError):
                cache.mkdir(parents=True, exist_ok=True)
        self.caches = [*caches.values(), _real(_MAVEN_CACHE)]
        self.variables = {name: str(path) for name, path in {"HOME": home, **caches, **toolchains}.items()}
        # A hard link would let a write to an installed file reach the cache, and all that was installed from it.
        self.variables |= {"UV_LINK_MODE": "copy", "npm_config_package_import_method": "clone-or-copy"}
        self.for_installing = {"HOME": str(with_credentials)}
        for each, edit in ((home, _without_credentials), (with_credentials, str)):
            for name in (*_SETTINGS, *_USER_PACKAGES):
                (each / name).parent.mkdir(parents=True, exist_ok=True)
                with suppress(OSError):
                    if name in _SETTINGS:
                        (each / name).write_text(edit(_real(name).read_text(errors="replace")))
                    else:
                        (each / name).symlink_to(_real(name).resolve(strict=True))


def _without_credentials(settings: str) -> str:
    """An address stays, or packages of the same names would come from the public registry."""
    lines = CREDENTIAL_IN_URL.sub("://", settings).splitlines(keepends=True)
    return "".join(
        line for line in lines if not any("://" not in w and names_secret(w) for w in line.replace("=", " ").split())
    )


def _real(name: str) -> Path:
    for usual, variable in _MOVED_BY.items():
        if Path(name).is_relative_to(usual) and (moved := os.environ.get(variable)):
            return moved / Path(name).relative_to(usual)
    return Path.home() / name


def _found(variable: str, places: list[str]) -> Path | None:
    if named := os.environ.get(variable) or os.environ.get(variable.upper()):
        return Path(named)
    return next(filter(os.path.isdir, map(_real, places)), None)
