"""Opens the repositories that back each suite, each once."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from qflow.suites.cases import ManifestEntry
from qflow.suites.triangulate.locations import Folder, Locations, LocationUnavailable
from qflow.suites.triangulate.routing import Routing, SuiteRoute
from qflow.suites.triangulate.source.files import SourceRepository
from qflow.suites.triangulate.source.index import SourceIndex


@dataclass
class SourceOpener:
    locations: Locations
    routing: Routing
    config: Mapping[str, Any]
    _repositories: dict[Folder, SourceRepository] = field(default_factory=dict)
    _sources: dict[tuple[Folder, ...], SourceIndex] = field(default_factory=dict)

    def of(self, entry: ManifestEntry) -> tuple[SourceIndex | None, str]:
        """The suite's source and how it was found, or None and why. A part of the surfaces is not enough."""
        try:
            trees, how = self._trees(self.routing.route(entry))
        except LocationUnavailable as reason:
            return None, f"unresolved: {reason}"
        if trees not in self._sources:
            self._sources[trees] = SourceIndex([self._repository(tree) for tree in trees])
        return self._sources[trees], f"{', '.join(tree.name for tree in trees)} (via {how})"

    def _repository(self, tree: Folder) -> SourceRepository:
        if tree not in self._repositories:
            self._repositories[tree] = SourceRepository(tree, self.config.get("language", "en"))
        return self._repositories[tree]

    def _trees(self, route: SuiteRoute) -> tuple[tuple[Folder, ...], str]:
        given = self.locations.open(self.locations.settings.source) if self.locations.settings.source else None
        # A folder of clones is routed into; any other is the source itself.
        if given and not any((given.path / name).is_dir() for name in self.routing.names):
            return (given,), "--source"
        always = () if given else tuple(map(self.locations.open, self.config.get("source", ())))
        if not route.repositories and not always:
            raise LocationUnavailable(f"{route.how}; pass --source, or set triangulate.source")
        if route.unrouted and not always:
            raise LocationUnavailable(
                f"no routing rule matches {', '.join(route.unrouted)}, whose code can write the same state"
            )
        routed = tuple(self._routed(name, given) for name in route.repositories)
        return (*routed, *always), route.how if routed else "triangulate.source"

    def _routed(self, name: str, clones: Folder | None) -> Folder:
        if clones and "/" not in name and name.strip(".") and (clones.path / name).is_dir():
            return Folder(name, clones.path / name)
        if location := self.config.get("repositories", {}).get(name):
            return self.locations.open(location, name)
        if clones or not self.routing.organisation or not os.environ.get("GITHUB_SERVER_URL"):
            raise LocationUnavailable(
                f"{name} is not here: clone it into the --source folder, or set triangulate.repositories"
            )
        return self.locations.fetch(f"{self.routing.organisation}/{name}")
