"""Whether a label on the page came from a file that has since given it up, or from one that still has it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from qflow.suites.triangulate.source.index import Occurrence
from qflow.suites.triangulate.source.losses import Loss
from qflow.suites.triangulate.source.phrases import HOLE
from qflow.suites.triangulate.source.surroundings import Surroundings


@dataclass(frozen=True)
class Succession:
    losses: Sequence[Loss]
    around: Surroundings
    # The places that still have the label, those that can be this kind of element, and those taken to render it.
    sites: Sequence[Occurrence]
    fitting: Sequence[Occurrence]
    anchors: Sequence[Occurrence]
    fits: Callable[[Occurrence], bool]
    is_own_markup: Callable[[Occurrence], bool]

    def proven(self) -> Loss | None:
        return next((loss for loss in self.losses if not self._has_moved(loss) and self._rendered(loss)), None)

    def heirs(self) -> list[Occurrence]:
        """The new texts that may be waiting to replace the label."""
        return [loss.heir for loss in self.losses if loss.heir and self._is_pending(loss.heir)]

    def _is_pending(self, heir: Occurrence) -> bool:
        """If the page shows the new text too, that change is deployed, and the label comes from elsewhere."""
        return self.fits(heir) and not self.around.is_on_page(heir)

    def _has_moved(self, loss: Loss) -> bool:
        return loss.homes is not None and not {site.file for site in self._literal(self.sites, loss)} <= loss.homes

    def _literal(self, sites: Sequence[Occurrence], loss: Loss) -> list[Occurrence]:
        """A text with a hole, such as `%s settings`, can spell a fixed label by chance."""
        return [site for site in sites if HOLE in loss.text or HOLE not in site.phrase.text or site in self.anchors]

    def _rendered(self, loss: Loss) -> bool:
        keepers = self._literal(self.anchors or self.fitting, loss)
        if heir := loss.heir:
            return self._is_pending(heir) and all(self._yields(site, heir) for site in keepers)
        standing = self.around.standing
        return not self.anchors and all(standing(site.file) < standing(loss.file) for site in keepers)

    def _yields(self, keeper: Occurrence, heir: Occurrence) -> bool:
        is_better_named = not heir.phrase.role and self.around.naming(keeper) > self.around.naming(heir)
        return self._rank(keeper) < self._rank(heir) and not (is_better_named and keeper in self.anchors)

    def _rank(self, site: Occurrence) -> tuple[bool, float]:
        return self.is_own_markup(site), self.around.support(site) + self.around.standing(site.file)
