"""The word lists of `words.yaml`, which the config can replace one by one."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import yaml

from qflow.errors import QflowError, suggest
from qflow.text.phrases import Phrases


def word_lists(replaced: Mapping[str, Sequence[str]]) -> dict[str, Phrases]:
    for name in replaced:
        if name not in _shipped():
            raise QflowError(f"the config names a word list `{name}` that no rule has", suggest(name, _shipped()))
    return _shipped() | {name: Phrases(phrases) for name, phrases in replaced.items()}


@cache
def _shipped() -> dict[str, Phrases]:
    lists = yaml.load(Path(__file__).with_name("words.yaml").read_bytes(), yaml.CBaseLoader)
    return {name: Phrases(phrases) for name, phrases in lists.items()}
