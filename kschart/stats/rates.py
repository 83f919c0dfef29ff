"""Bad rates and what chance can do to them.

The weight of each class is given a gamma distribution, after Fay and Feuer (1997), and the rate is
the bads' share of the two. With equal weights that is Jeffreys' beta distribution exactly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kschart.stats.arrays import Array, Floats, Ints, ratio
from kschart.stats.ranking import Ranking
from kschart.stats.repeats import Repeats, joined
from kschart.stats.rows import Mass, side_by_side


@dataclass(frozen=True)
class Gamma:
    """What the weight of a class could have been: `shape` loans that weigh `scale` each."""

    shape: Floats
    scale: Floats


@dataclass(frozen=True)
class Rates:
    """The bad rate of each bin. No bin's figures depend on another's."""

    bads: Mass
    goods: Mass
    effects: Floats  # how many times repeated accounts multiply each rate's variance
    overlap: float = 1.0  # above 1, the bins share accounts, and err together

    def __getitem__(self, index: Array | slice) -> "Rates":
        return Rates(self.bads[index], self.goods[index], self.effects[index], self.overlap)

    @cached_property
    def rate(self) -> Floats:
        return ratio(self.bads.weight, self.bads.weight + self.goods.weight)

    @cached_property
    def size(self) -> Floats:
        """The number of equally weighted loans that is as precise."""
        (_, goods), (bads, _) = self._sides
        typical = bads.scale * (1 - self.rate) + goods.scale * self.rate
        return ratio(self.bads.weight + self.goods.weight, typical * self.effects)

    def interval(self) -> tuple[Floats, Floats]:
        """The 95% interval."""
        low, high = _quantile(*self._sides[0], 0.025), _quantile(*self._sides[1], 0.975)
        return np.where(self.rate == 0, 0.0, low), np.where(self.rate == 1, 1.0, high)

    def p_value(self, predicted: Floats) -> Floats:
        """Jeffreys' test: near 0 where the prediction is too low, and near 1 where too high."""
        too_low, not_too_high = (_chance_below(*side, predicted) for side in self._sides)
        # Each tail is read from its own side. With equal weights the divisor is 1.
        return ratio(too_low, too_low + (1 - not_too_high))

    def reversals(self) -> Array:
        """With rates riskiest first, which are above the one before by more than chance.

        The level is shared among the steps, so that a score with no true reversal shows
        one in at most one chart of twenty.
        """
        filled, chances = self.rises()
        found = np.zeros(len(self.rate), dtype=bool)
        found[filled[1:]] = chances * len(chances) < 0.05
        return found

    def rises(self) -> tuple[Array, Floats]:
        """The bins with loans, and a one-sided p-value for each step up from one to the next."""
        from scipy.special import ndtr

        filled = np.flatnonzero(~np.isnan(self.rate))
        rate, size = self.rate[filled], self.size[filled]
        both = (rate[:-1] * size[:-1] + rate[1:] * size[1:]) / (size[:-1] + size[1:])
        inverse = 1 / size[:-1] + 1 / size[1:]
        z = ratio(np.diff(rate) - inverse / 2, np.sqrt(both * (1 - both) * inverse))
        return filled, np.nan_to_num(ndtr(-z), nan=1.0)

    def hosmer_lemeshow(self, predicted: Floats) -> tuple[float, float]:
        """The statistic and its p-value, with a degree of freedom for each bin that has loans."""
        from scipy.special import chdtrc

        filled = ~np.isnan(self.rate)
        miss = (self.size * (self.rate - predicted) ** 2)[filled]
        # A prediction of 0 or 1 is either exact or impossible.
        with np.errstate(divide="ignore"):
            terms = miss[miss > 0] / (predicted * (1 - predicted))[filled][miss > 0]
        return float(terms.sum()), float(
            chdtrc(*np.divide([filled.sum(), terms.sum()], self.overlap))
        )

    def cautious(self) -> "Rates":
        """For far tails: each class with weights at least as uneven as those of all its bin.

        A rate that is low by chance is one whose bads lack heavy loans, and so look precise.
        """

        def widened(mass: Mass) -> Mass:
            least = ratio(mass.weight**2 * self._unevenness, mass.loans)
            return Mass(mass.loans, mass.weight, np.fmax(mass.square, least))

        return Rates(widened(self.bads), widened(self.goods), self.effects, self.overlap)

    @cached_property
    def _unevenness(self) -> Floats:
        """1 + the weights' squared coefficient of variation, taken within each class.

        That goods were sampled and bads were not makes no weight uncertain.
        """
        bads, goods = self.bads, self.goods
        within = sum(np.nan_to_num(ratio(each.loans**2, each.effective)) for each in (bads, goods))
        return np.maximum(ratio(within, bads.loans + goods.loans), 1)

    @cached_property
    def _sides(self) -> tuple[tuple[Gamma, Gamma], tuple[Gamma, Gamma]]:
        """The bads and goods behind the lower limit, and those behind the upper."""
        bads, goods = (
            Mass(*np.divide(each.parts, self.effects)) for each in (self.bads, self.goods)
        )
        unevenness = self._unevenness
        bads_seen, bads_at_most = _gammas(bads, goods, unevenness)
        goods_seen, goods_at_most = _gammas(goods, bads, unevenness)
        return (bads_seen, goods_at_most), (bads_at_most, goods_seen)


def bad_rates(
    bads: Mass, goods: Mass, repeats: Repeats | None = None, bins: Ints | None = None
) -> Rates:
    """`repeats` are the same loans with their accounts, and `bins` has the bin of each."""
    bads, goods = _by_bin(bads), _by_bin(goods)
    if repeats is None or bins is None or not repeats.recur:
        return Rates(bads, goods, np.ones(len(bads.loans)))
    return Rates(bads, goods, *repeats.rate_effects(bins, len(bads.loans)))


def rates_of(rankings: Sequence[Ranking]) -> Rates:
    """With each of these for a bin."""
    bads = side_by_side(each.bad.total for each in rankings)
    goods = side_by_side(each.good_total for each in rankings)
    rows = {at: each.by_account for at, each in enumerate(rankings) if each.by_account is not None}
    if not rows:
        return bad_rates(bads, goods)
    bins = np.repeat(list(rows), [len(each.accounts) for each in rows.values()])
    return bad_rates(bads, goods, joined(list(rows.values())), bins)


def _by_bin(mass: Mass) -> Mass:
    """As arrays of floats, without the rounding error that subtraction leaves in an empty bin."""
    parts = np.array([mass.loans, mass.weight, mass.square], dtype=np.float64).reshape(3, -1)
    return Mass(*np.where((parts[0] > 0) & (parts[1] > 0), parts, 0.0))


def _gammas(own: Mass, other: Mass, unevenness: Floats) -> tuple[Gamma, Gamma]:
    """A class with Jeffreys' half a loan more, and with a heavy loan that it may have missed.

    A few bads seldom include one of the heavy loans that carry much of the true rate. Fay and
    Feuer add the heaviest loan. Sums do not tell its weight, so this adds the mean weight by
    weight: half a loan of it where weights are equal, and up to a whole one as they differ.
    """
    seen = ratio(own.square, own.weight)
    # The less even the weights, the less a class's own mean says, and the more the other's does.
    borrowed = np.where(own.loans > 0, unevenness - 1, 1) * (other.loans > 0)
    others_mean = np.nan_to_num(ratio(other.weight, other.loans))
    mean = ratio(own.weight + borrowed * others_mean, own.loans + borrowed)
    heavy = np.fmax(mean * unevenness, seen)
    return (
        _with_more(own, 0.5, np.where(seen > 0, seen, heavy)),
        _with_more(own, 1 - 0.5 / unevenness, heavy),
    )


def _with_more(mass: Mass, loans: Floats | float, weight: Floats) -> Gamma:
    mean, variance = mass.weight + loans * weight, mass.square + loans * weight**2
    scale = ratio(variance, mean)
    return Gamma(ratio(mean, scale), scale)


def _quantile(bads: Gamma, goods: Gamma, level: float) -> Floats:
    from scipy.special import betaincinv

    share = betaincinv(bads.shape, goods.shape, level)
    return ratio(share * bads.scale, share * bads.scale + (1 - share) * goods.scale)


def _chance_below(bads: Gamma, goods: Gamma, rate: Floats) -> Floats:
    from scipy.special import betainc

    share = ratio(rate * goods.scale, rate * goods.scale + (1 - rate) * bads.scale)
    return np.asarray(betainc(bads.shape, goods.shape, share))
