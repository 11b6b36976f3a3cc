"""The words and forms in english.yaml."""

from pathlib import Path
from typing import Any

import yaml

from qflow.text.words import vocabulary

ENGLISH: dict[str, Any] = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
WORDS = {name: vocabulary(words) for name, words in ENGLISH["words"].items()}
