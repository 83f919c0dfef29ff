"""The bads and goods of one sample in each of a score's bins."""

from dataclasses import dataclass

from kschart.inputs.spelling import MISSING
from kschart.metrics.bins import Bins
from kschart.metrics.study import Part
from kschart.stats.arrays import Ints
from kschart.stats.rows import BAD, GOOD, Mass


@dataclass(frozen=True)
class Bands:
    """Riskiest first. Labelled loans that have no score come last."""

    labels: list[str]
    cuts: Ints
    bads: Mass
    goods: Mass

    @property
    def scored(self) -> int:
        """How many of the bins hold scores."""
        return len(self.cuts) - 1


def bands_of(part: Part, bins: Bins | None = None) -> Bands:
    bins = bins or part.profile.bands
    cuts = part.ranking.all.bounds(bins.edges)
    order = slice(None, None, -1 if part.profile.higher_is == "bad" else 1)
    bads, goods = (mass[order] for mass in part.ranking.between(cuts))
    labels, unscored = bins.labels[: bins.n_numeric][order], part.rows.unscored
    if not part.rows.n_missing_score:
        return Bands(labels, cuts, bads, goods)
    return Bands([*labels, MISSING], cuts, bads.then(unscored[BAD]), goods.then(unscored[GOOD]))
