"""The config file, `.github/qflow.yml`."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from qflow.errors import QflowError
from qflow.settings import CONFIG_PATH, Settings
from qflow.workspace.files import MEGABYTE, inside, read_bytes

LIMIT = MEGABYTE

Config = Mapping[str, Any]


def from_disk(settings: Settings) -> Settings:
    path = inside(settings.root, settings.config_path)
    return configure(settings, parse(read_bytes(path, LIMIT) if path.exists() else None, settings.config_path))


def configure(settings: Settings, config: Config) -> Settings:
    model = config.get("model", {})
    budget = model.get("token-budget", settings.model_budget)
    return replace(
        settings, config=config.get(settings.mode, {}), model_budget=budget, model_effort=model.get("effort")
    )


def parse(content: bytes | None, path: str, where: str = "") -> Config:
    """The validated file. None stands for a missing one, and `where` says which commit it is from."""
    if content is None:
        if path != CONFIG_PATH:
            raise QflowError(f"the config file {path} does not exist{where}", "correct the path, or leave `config` out")
        return {}
    from qflow.validation import Invalid, validate
    from qflow.workspace import yaml_files

    data = yaml_files.load(content, path, LIMIT)
    lines = yaml_files.lines_by_place(content, path)
    try:
        data = _tidy({} if data is None else data)
        validate(data, "config.schema.json")
    except Invalid as error:
        raise QflowError(f"{path}:{lines.get(error.place, 1)}{where}: {error.cause}", error.help) from error
    return dict(data)


def keys_marked(mode: str, mark: str) -> list[str]:
    """The keys of a mode's section to which its schema gives this mark, such as where they are read from."""
    from qflow.validation import schema

    return [key for key, rules in schema(f"{mode}.config.schema.json")["properties"].items() if rules.get(mark)]


def _tidy(data: Any, place: tuple[str | int, ...] = ()) -> Any:
    """A key whose entries are all commented out means the same as no key."""
    from qflow.validation import Invalid

    # A schema lets these through, but no path, command or limit can hold them.
    if (isinstance(data, str) and "\0" in data) or (isinstance(data, float) and not math.isfinite(data)):
        raise Invalid("a value is not a finite number, or holds a null character", "correct it", place)
    if isinstance(data, dict):
        return {str(key): _tidy(value, (*place, str(key))) for key, value in data.items() if value is not None}
    return [_tidy(item, (*place, at)) for at, item in enumerate(data)] if isinstance(data, list) else data
