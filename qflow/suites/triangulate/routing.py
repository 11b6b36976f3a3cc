"""Which repositories back a suite: by its modules, the module map and the routing rules. Never by a guess."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from qflow.errors import QflowError
from qflow.settings import Settings
from qflow.suites.cases import ManifestEntry
from qflow.suites.references import References
from qflow.suites.references.reading import read_json, read_text
from qflow.suites.rules.base import RuleContext
from qflow.text.markdown import text_blocks

_ROUTING_FILE = "fix-repos.json"
_MODULE_MAP = "module-suite-map.md"
_SUITE_TOKEN = re.compile(r"(\d+)\s*[-–]\s*(\d+)|(\d+)(\w*)")


@dataclass(frozen=True)
class SuiteModule:
    name: str
    suites: str = ""
    admin_section: str = ""
    api: str = ""

    def covers(self, suite_id: str) -> bool:
        """A token is an id, a family (`050` covers `050a`) or a range."""
        if not (own := re.fullmatch(r"(\d+)(\w*)", suite_id)):
            return suite_id in re.split(r"[,\s]+", self.suites)
        return any(
            int(first) <= int(own[1]) <= int(last) if first else number == own[1] and own[2].startswith(variant)
            for first, last, number, variant in _SUITE_TOKEN.findall(self.suites)
        )


@dataclass(frozen=True)
class SuiteRoute:
    repositories: tuple[str, ...] = ()
    # How they were found, or why there are none.
    how: str = ""
    # Modules of the suite that no rule routes anywhere.
    unrouted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Routing:
    organisation: str
    rules: tuple[tuple[str, re.Pattern[str]], ...]
    # The storefront and the platform, which can write the state of every module.
    shared: tuple[str, ...]
    modules: tuple[SuiteModule, ...]

    @property
    def names(self) -> set[str]:
        return {*self.shared, *(name for name, _ in self.rules)}

    def route(self, entry: ManifestEntry) -> SuiteRoute:
        if not self.rules:
            return SuiteRoute(how=f"there is no {_ROUTING_FILE} with routing rules")
        modules = [*map(self._named, entry.requires_modules)] or [
            each for each in self.modules if each.covers(entry.id)
        ]
        if not modules:
            return SuiteRoute(how="neither requiresModules nor the module map gives the suite a module")
        routed = {module.name: self._repository_of(module) for module in modules}
        if not any(routed.values()):
            return SuiteRoute(how=f"no routing rule matches {', '.join(routed)}")
        how = f"{'requiresModules' if entry.requires_modules else 'module map'} → {', '.join(routed)} → routing"
        repositories = dict.fromkeys([*filter(None, routed.values()), *self.shared])
        return SuiteRoute(
            tuple(repositories), how, tuple(name for name, repository in routed.items() if not repository)
        )

    def _named(self, name: str) -> SuiteModule:
        return next((module for module in self.modules if _plain(module.name) == _plain(name)), SuiteModule(name))

    def _repository_of(self, module: SuiteModule) -> str:
        parent, arrow, pages = module.admin_section.partition("→")
        is_anothers_menu = arrow and any(_plain(parent) == _plain(each.name) for each in self.modules if each != module)
        section = pages if is_anothers_menu else module.admin_section
        texts = (module.name, f"{module.name} {module.api}", f"{module.name} {section}")
        return next((name for text in texts for name, pattern in self.rules if pattern.search(text)), "")


def is_resolvable(entry: ManifestEntry, settings: Settings, context: RuleContext) -> bool:
    given = settings.source or context.config.triangulate.get("source")
    return bool(given or read_routing(context.references).route(entry).repositories)


@lru_cache(maxsize=1)
def read_routing(references: References) -> Routing:
    routing_file, map_file = references.find(_ROUTING_FILE), references.find(_MODULE_MAP)
    data = read_json(references.root, routing_file) if routing_file else {}
    modules = tuple(_modules(read_text(references.root, map_file))) if map_file else ()
    try:
        allow = data.get("allow", {})
        rules = [(rule["name"], re.compile(rule["match"], re.IGNORECASE)) for rule in data.get("routing", ())]
        shared = [each["name"] for each in allow.get("explicit", ()) if each.get("kind") in ("frontend", "platform")]
        allowed = tuple(rule for rule in rules if _is_allowed(rule[0], allow))
    except (KeyError, TypeError, AttributeError, re.error) as error:
        help = "give each routing rule a `name` and a `match` that is a regular expression"
        raise QflowError(f"{_ROUTING_FILE} cannot be used: {error!r}", help) from error
    return Routing(str(data.get("org", "")), allowed, tuple(shared), modules)


def _is_allowed(name: str, allow: Mapping[str, Any]) -> bool:
    def matches(key: str) -> bool:
        return any(re.search(pattern, name, re.IGNORECASE) for pattern in allow.get(key, ()))

    is_listed = any(each["name"] == name for each in allow.get("explicit", ()))
    return is_listed or ((matches("patterns") or not allow.get("patterns")) and not matches("deny"))


def _modules(markdown: str) -> Iterator[SuiteModule]:
    titles: tuple[str, ...] = ()
    for block in text_blocks(markdown):
        if block.kind == "header":
            titles = tuple(map(str.lower, block.cells))
        if block.kind != "row" or "module map" not in map(str.lower, block.headings.values()):
            continue
        row = [cell.strip(" *`") for cell in block.cells]
        cells = list(zip(titles, row, strict=False))
        suites, admin, api = (
            " ".join(cell for title, cell in cells if word in title) for word in ("suite", "admin", "api")
        )
        yield SuiteModule(row[0], suites, admin, api)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
