"""A validator's tests of PDs, where defaults may move together with one normal factor."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from kschart.stats.arrays import Array, Floats
from kschart.stats.rates import Rates

# Even steps, for in a large grade the chance of its defaults jumps from 0 to 1 within a few.
_FACTOR = np.linspace(-9, 9, 4_609)


@dataclass(frozen=True)
class Economies:
    """The PDs of some bins, a row for each value of the factor, with the chance of that value."""

    pds: Floats
    chances: Floats

    def pooled(self, weights: Floats) -> "Economies":
        """Those of all the bins together."""
        means = np.nansum(self.pds * weights, axis=1, keepdims=True) / weights.sum()
        return Economies(means.clip(0, 1), self.chances)

    def expected(self, figure: Callable[[Floats], Array]) -> Floats:
        return np.asarray((figure(self.pds) * self.chances[:, None]).sum(axis=0).clip(0, 1))


def economies(predicted: Floats, correlation: float) -> Economies:
    from scipy.special import ndtr, ndtri

    if not correlation:
        return Economies(predicted[None], np.ones(1))
    thresholds = ndtri(predicted) - np.sqrt(correlation) * _FACTOR[:, None]
    density = np.exp(-(_FACTOR**2) / 2)
    return Economies(ndtr(thresholds / np.sqrt(1 - correlation)), density / density.sum())


def binomial_p(rates: Rates, possible: Economies) -> Floats:
    """The chance of as many defaults or more, among equal, separate loans that are as precise."""
    from scipy.special import betainc

    defaults = np.where(rates.rate > 0, rates.rate * rates.size, np.nan)
    found = possible.expected(lambda pds: betainc(defaults, rates.size - defaults + 1, pds))
    return np.where(rates.rate == 0, 1.0, found)


def herfindahl(sizes: Floats, grades: int) -> float:
    """0 where all the grades hold as much, and 1 where one holds everything."""
    if grades < 2 or not sizes.sum():
        return np.nan
    return max(float(1 + np.log(((sizes / sizes.sum()) ** 2).sum()) / np.log(grades)), 0.0)
