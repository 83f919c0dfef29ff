"""Bad rates and what chance can do to them."""

from dataclasses import dataclass

import numpy as np

from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.rows import Mass


@dataclass(frozen=True)
class Rates:
    """Bad rates, each with the number of equally weighted loans that is as precise."""

    rate: Floats
    size: Floats

    def __getitem__(self, index: Array | slice) -> "Rates":
        return Rates(self.rate[index], self.size[index])

    def interval(self) -> tuple[Floats, Floats]:
        """Jeffreys' 95% interval."""
        from scipy.special import betaincinv

        low, high = betaincinv(*self._posterior(), [[0.025], [0.975]])
        return np.where(self.rate == 0, 0.0, low), np.where(self.rate == 1, 1.0, high)

    def p_value(self, predicted: Floats) -> Floats:
        """Jeffreys' test: small where the prediction is too low."""
        from scipy.special import betainc

        return np.asarray(betainc(*self._posterior(), predicted))

    def reversals(self) -> Array:
        """With rates riskiest first, which are above the one before by more than chance.

        The level is shared among the steps, so that a score with no true reversal shows
        one in at most one chart of twenty.
        """
        from scipy.special import ndtri

        filled = np.flatnonzero(~np.isnan(self.rate))
        found = np.zeros(len(self.rate), dtype=bool)
        if len(filled) > 1:
            before, after = self[filled[:-1]], self[filled[1:]]
            both = (before.rate * before.size + after.rate * after.size) / (
                before.size + after.size
            )
            inverse = 1 / before.size + 1 / after.size
            z = ratio(after.rate - before.rate - inverse / 2, np.sqrt(both * (1 - both) * inverse))
            found[filled[1:]] = z > -ndtri(0.05 / len(z))
        return found

    def _posterior(self) -> tuple[Floats, Floats]:
        return self.rate * self.size + 0.5, (1 - self.rate) * self.size + 0.5


def bad_rates(bads: Mass, goods: Mass) -> Rates:
    both = bads + goods
    rate = np.atleast_1d(ratio(bads.weight, both.weight))
    # Weights often differ by class (sampled goods), which Kish's size alone would miss.
    variance = ratio(bads.square * (1 - rate) ** 2 + goods.square * rate**2, both.weight**2)
    mixed = (rate > 0) & (rate < 1)
    return Rates(rate, np.where(mixed, ratio(rate * (1 - rate), variance), both.effective))
