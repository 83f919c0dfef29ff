"""The Kolmogorov-Smirnov statistic."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.options import BinRule, BinsLike, bin_rule, choice
from kschart.inputs.request import Request
from kschart.metrics.binning import score_text, view_edges
from kschart.metrics.views import Judged, View, read_view
from kschart.parameters import documented
from kschart.stats.arrays import Floats, Interval, Ints
from kschart.stats.cuts import drawn_cuts, every_cut
from kschart.stats.ks_interval import ks_interval
from kschart.stats.rank_ks import rank_reading
from kschart.stats.ranking import Reading
from kschart.stats.separation import first_widest, ks_cut


@dataclass(frozen=True, eq=False, repr=False)
class KSResult(Judged):
    """The KS of one score on one sample.

    Attributes
    ----------
    ks : float
        The largest gap between the cumulative shares of bads and goods; with `bins`, at the
        cuts alone.
    exact_ks : float
        The largest gap over all distinct scores.
    population, threshold : float
        The share of rows at or beyond `threshold` on the risky side, where KS is reached.
    cum_bad, cum_good : float
        The shares of bads and of goods there.
    bins : int or None
        How many bins there are; `None` for the exact KS.
    strategy : str or None
        How they were placed.
    """

    ks: float
    exact_ks: float
    population: float
    threshold: float
    cum_bad: float
    cum_good: float
    bins: int | None
    strategy: str | None
    _exact_cut: int
    _cuts: Ints | None
    _binned: Reading | None

    @cached_property
    def ci(self) -> Interval:
        """A 95% interval, corrected for the upward bias of a maximum."""
        ranking = self._view.ranking
        if self._cuts is None:
            return ks_interval(ranking, self.exact_ks, self._exact_cut)
        return ks_interval(
            ranking, self.ks, ranking.cut_at(self.threshold, self.higher_is), self._cuts
        )

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`population threshold cum_bad cum_good ks`, from the origin."""
        ranking = self._view.ranking
        reading = self._binned or ranking.read(every_cut(ranking.all), self.higher_is)
        columns = {
            name: getattr(reading, name)
            for name in ("population", "threshold", "cum_bad", "cum_good")
        }
        return pd.DataFrame({**columns, "ks": self._gaps(reading)})

    def _gaps(self, reading: Reading) -> Floats:
        return reading.gap if self.strategy == "rank" else np.abs(reading.gap)

    def _drawn(self, *, along_score: bool = False) -> Reading:
        """The curve, thinned where it is long. The maximum is always kept."""
        if self._binned is None:
            cuts = drawn_cuts(self._view.ranking, along_score=along_score)
            return self._view.ranking.read(np.union1d(cuts, [self._exact_cut]), self.higher_is)
        points = np.arange(len(self._binned))
        kept = (points % -(-len(points) // 2000) == 0) | (points == points[-1])
        return self._binned[kept | (self._binned.population == self.population)]

    def __repr__(self) -> str:
        side = ">=" if self.higher_is == "bad" else "<="
        lines = [
            f"KS {self.ks:.4f} (95% CI {self.ci[0]:.4f} to {self.ci[1]:.4f}) at population "
            f"{self.population:.4f}, score {side} {score_text(self.threshold, self._view.scale)}"
        ]
        if self.bins is not None:
            lines.append(f"{self.bins} bins ({self.strategy}); the exact KS is {self.exact_ks:.4f}")
        return self._described(*lines)


@documented
def ks(
    y_true: Any,
    y_score: Any,
    *,
    bins: BinsLike | None = None,
    strategy: str = "quantile",
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: str | None = None,
    estimator: Any = None,
) -> KSResult:
    """The KS statistic: exact by default, or at the cuts of `bins`.

    Returns
    -------
    KSResult

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> round(kc.ks("Class", "int_rate", data=loans).ks, 4)
    0.3759
    """
    rule = ks_rule(bins, strategy)
    request = Request(
        y_true, y_score, data, sample_weight, frequency, pos_label, higher_is, estimator
    )
    return ks_of(read_view(request), rule)


def ks_rule(bins: BinsLike | None, strategy: str) -> BinRule | None:
    if bins is not None:
        return bin_rule(bins, strategy, allow_rank=True)
    if choice("strategy", strategy, ("quantile", "uniform", "rank")) != "quantile":
        raise InputError(
            f"strategy={strategy!r} places bins, so it needs a count, such as bins=100."
        )
    return None


def ks_of(view: View, rule: BinRule | None = None) -> KSResult:
    ranking, higher_is = view.ranking, view.higher_is
    exact_cut = ks_cut(ranking, higher_is)
    peak = ranking.read(np.array([exact_cut]), higher_is)
    exact = found = abs(float(peak.gap[0]))
    cuts = binned = None
    if rule is not None:
        if rule.strategy != "rank":
            cuts = np.unique(ranking.all.bounds(view_edges(view, rule)))
            binned = ranking.read(cuts, higher_is)
        elif ranking.all.weighted:
            raise InputError(
                "strategy='rank' counts rows, so it takes no sample_weight. "
                "Use strategy='quantile', or frequency= for counts."
            )
        else:
            binned = rank_reading(ranking, rule.count, higher_is)
        gaps = binned.gap if cuts is None else np.abs(binned.gap)
        at = first_widest(gaps, weighted=ranking.all.weighted)
        peak, found = binned[at : at + 1], float(gaps[at])
    return KSResult(
        view,
        found,
        exact,
        float(peak.population[0]),
        float(peak.threshold[0]),
        float(peak.cum_bad[0]),
        float(peak.cum_good[0]),
        None if binned is None else len(binned) - 1,
        None if rule is None else rule.strategy,
        exact_cut,
        cuts,
        binned,
    )
