"""The bads and goods of one sample in each of a score's bins."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kschart.inputs.spelling import MISSING
from kschart.metrics.bins import Bins
from kschart.metrics.study import Part
from kschart.stats.arrays import Floats, Ints
from kschart.stats.rates import Rates, bad_rates
from kschart.stats.rows import BAD, GOOD, Mass


@dataclass(frozen=True)
class Bands:
    """Riskiest first. Codes, and labelled loans that have no score, come last."""

    labels: list[str]
    cuts: Ints
    bads: Mass
    goods: Mass
    limits: Floats  # the lower and upper end of each bin that holds scores

    @property
    def scored(self) -> int:
        """How many of the bins hold scores."""
        return len(self.cuts) - 1

    def padded(self, values: Floats) -> Floats:
        """A figure of the bins that hold scores, and none for the others."""
        rest = len(self.labels) - self.scored
        return np.append(values, [np.nan] * rest) if rest else values

    def named(self) -> dict[str, Any]:
        lower, upper = map(self.padded, self.limits)
        return {"bin": self.labels, "lower": lower, "upper": upper}


def bands_of(part: Part, bins: Bins | None = None) -> Bands:
    bins, rows = bins or part.profile.bands, part.rows
    cuts = part.ranking.all.bounds(bins.edges)
    order = slice(None, None, -1 if part.profile.higher_is == "bad" else 1)
    bads, goods = (mass[order] for mass in part.ranking.between(cuts))
    labels, coded = bins.labels[: bins.n_numeric][order], rows.categories
    if coded is not None:
        labels += part.profile.categories
        bads, goods = bads.then(coded[BAD]), goods.then(coded[GOOD])
    if rows.missing[BAD].loans or rows.missing[GOOD].loans:
        labels += [MISSING]
        bads, goods = bads.then(rows.missing[BAD]), goods.then(rows.missing[GOOD])
    return Bands(labels, cuts, bads, goods, np.array(bins.limits)[:, order])


def band_rates(part: Part, bands: Bands, *, unscored: bool = False) -> Rates:
    """Of the bins that hold scores, or with `unscored` of all."""
    shown = slice(None if unscored else bands.scored)
    bads, goods = bands.bads[shown], bands.goods[shown]
    repeats = part.rows.by_account if unscored else part.ranking.by_account
    if repeats is None:
        return bad_rates(bads, goods)
    repeats = repeats.labelled if unscored else repeats
    scores = repeats.rows.score
    bins = bands.cuts[1:-1].searchsorted(part.ranking.all.values.searchsorted(scores), "right")
    bins = bands.scored - 1 - bins if part.profile.higher_is == "bad" else bins
    codes = 0 if repeats.categories is None else repeats.categories.astype(np.intp)
    return bad_rates(bads, goods, repeats, np.where(np.isnan(scores), bands.scored + codes, bins))


def count_columns(everyone: Mass, bads: Mass, *, weighted: bool, n: str = "n") -> dict[str, Any]:
    """Counts are of loans in every table; the sums of weights stand beside them."""
    counts: dict[str, Any] = {n: np.int64(everyone.loans), "n_bad": np.int64(bads.loans)}
    return counts | ({"weight": everyone.weight, "weight_bad": bads.weight} if weighted else {})
