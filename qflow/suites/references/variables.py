"""The names that `{{VAR}}` may use, from the committed `.env` layers and templates."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from qflow.suites.references.reading import read_text
from qflow.text.words import vocabulary

# Every suite may use these, whatever the repository defines.
STANDARD = vocabulary(
    "FRONT_URL BACK_URL ADMIN_URL USER_EMAIL USER_PASSWORD ORG_USER_EMAIL ORG_USER_PASSWORD ADMIN_EMAIL ADMIN_PASSWORD "
    "TEST_CARD_NUMBER TEST_CARD_EXP TEST_CARD_CVV TEST_SKU STORE_ID CULTURE_NAME CURRENCY_CODE"
)
_ASSIGNMENT = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?([A-Za-z_]\w*)[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\r\n]*))""", re.MULTILINE
)


def parse_layer(text: str) -> dict[str, str]:
    """The names and values of one `.env` file."""
    return {
        name: double or single or bare.partition(" #")[0].strip()
        for name, double, single, bare in _ASSIGNMENT.findall(text)
    }


class Variables(NamedTuple):
    names: frozenset[str]
    # Each name and value that some layer pairs.
    settings: tuple[tuple[str, str], ...]

    @classmethod
    def read(cls, root: Path, extra_names: Iterable[str]) -> "Variables":
        # Private layers are left out, so that a review gives the same result on every machine.
        layers = [path for path in sorted(root.glob(".env.*")) if path.suffix != ".local"]
        templates = sorted(root.glob("templates/.env*"))
        in_templates = _settings(root, templates)
        settings = tuple(dict.fromkeys(_settings(root, layers) + in_templates))
        stems = Counter(name.rpartition("_")[0] for name in {name for name, _ in in_templates})
        shared_stems = {stem for stem, count in stems.items() if stem and count > 1}
        return cls(STANDARD.union(extra_names, shared_stems, (name for name, _ in settings)), settings)

    def holding(self, value: str) -> list[str]:
        """The variables that some layer sets to `value`."""
        wanted = value.rstrip("/").lower()
        return [name for name, setting in self.settings if wanted and setting.rstrip("/").lower() == wanted]


def _settings(root: Path, paths: list[Path]) -> list[tuple[str, str]]:
    files = [path for path in paths if path.is_file() and not path.is_symlink()]
    return [pair for path in files for pair in parse_layer(read_text(root, path)).items()]
