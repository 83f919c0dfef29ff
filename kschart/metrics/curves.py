"""Gains, lift and precision against recall."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from kschart.metrics.views import Judged, View
from kschart.stats.cuts import drawn_cuts, every_cut
from kschart.stats.ranking import Reading
from kschart.stats.separation import auc, average_precision


@dataclass(frozen=True, eq=False, repr=False)
class GainsResult(Judged):
    """How many of the bads the riskiest loans hold."""

    @property
    def bad_rate(self) -> float:
        """The bad rate of the whole sample, which is a lift of 1."""
        return self._view.ranking.bad.weight / self._view.ranking.all.weight

    @cached_property
    def accuracy_ratio(self) -> float:
        """The area above the diagonal, as a share of the perfect model's. It equals the Gini."""
        return 2 * auc(self._view.ranking, self.higher_is) - 1

    @cached_property
    def average_precision(self) -> float:
        """The mean precision at the score of each bad, as in scikit-learn."""
        return average_precision(self._view.ranking, self.higher_is)

    def lift_at(self, population: float) -> float:
        """The lift of the riskiest share of loans. Equal scores are taken in proportion."""
        scores = self._view.ranking.all
        entry = scores.entry_at(
            np.array([population * scores.weight]), from_top=self.higher_is == "bad"
        )
        reading = self._view.ranking.read(np.concatenate(scores.run_around(entry)), self.higher_is)
        return float(np.interp(population, reading.population, reading.cum_bad)) / population

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`population threshold cum_bad lift precision`, from the origin. Recall is `cum_bad`."""
        reading = self._view.ranking.read(every_cut(self._view.ranking.all), self.higher_is)
        names = ("population", "threshold", "cum_bad", "lift", "precision")
        return pd.DataFrame({name: getattr(reading, name) for name in names})

    def __repr__(self) -> str:
        return self._described(
            f"Accuracy ratio {self.accuracy_ratio:.4f}, lift {self.lift_at(0.1):.2f} in the "
            f"riskiest 10%, average precision {self.average_precision:.4f}"
        )


def drawn_reading(view: View, *kept_cuts: int) -> Reading:
    cuts = np.union1d(drawn_cuts(view.ranking), np.array(kept_cuts, dtype=np.intp))
    return view.ranking.read(cuts, view.higher_is)
