"""The Kolmogorov-Smirnov statistic."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.options import bin_rule
from kschart.metrics.results import Result
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Floats, Interval, Ints
from kschart.stats.cuts import drawn_cuts, every_cut
from kschart.stats.ks_interval import ks_interval
from kschart.stats.rank_ks import rank_reading
from kschart.stats.ranking import Reading
from kschart.stats.separation import first_widest, ks_cut
from kschart.wording import printed


@dataclass(frozen=True, eq=False, repr=False)
class KSResult(Result):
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
        ranking = self._part.ranking
        if self._cuts is None:
            return ks_interval(ranking, self.exact_ks, self._exact_cut)
        return ks_interval(
            ranking, self.ks, ranking.cut_at(self.threshold, self.higher_is), self._cuts
        )

    @cached_property
    def threshold_text(self) -> str:
        """The threshold, with no more digits than it takes to select the same loans."""
        return self._cut_text(self.threshold)

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`population threshold cum_bad cum_good ks`, from the origin."""
        ranking = self._part.ranking
        reading = self._binned or ranking.read(every_cut(ranking.all), self.higher_is)
        columns = {
            name: getattr(reading, name)
            for name in ("population", "threshold", "cum_bad", "cum_good")
        }
        columns["threshold"] = self._part.profile.thresholds(reading.threshold)
        return pd.DataFrame({**columns, "ks": self.gaps(reading)})

    def gaps(self, reading: Reading) -> Floats:
        """The KS curve along a reading."""
        return reading.gap if self.strategy == "rank" else np.abs(reading.gap)

    def drawn(self, *, along_score: bool = False) -> Reading:
        """The curve, thinned where it is long. The maximum is always kept."""
        if self._binned is None:
            cuts = drawn_cuts(self._part.ranking, along_score=along_score)
            return self._part.ranking.read(np.union1d(cuts, [self._exact_cut]), self.higher_is)
        points = np.arange(len(self._binned))
        kept = (points % -(-len(points) // 2000) == 0) | (points == points[-1])
        return self._binned[kept | (self._binned.population == self.population)]

    def __repr__(self) -> str:
        (low, high), where = self.ci, {"side": self._risky_side, "score": self.threshold_text}
        lines = [printed("ks", ks=self.ks, low=low, high=high, population=self.population, **where)]
        if self.strategy is not None:
            strategy = printed(self.strategy)
            lines.append(
                printed("binned_ks", bins=self.bins, strategy=strategy, exact=self.exact_ks)
            )
        return self._described(*lines)


@documented
def ks(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.KSStrategy = "quantile",
    right: bool = True,
    baseline: Baseline | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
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
    return ks_of(read_ks_study(locals()).only_part(), binned=bins is not None)


def read_ks_study(arguments: Mapping[str, Any], *, several: bool = False) -> Study:
    strategy = bin_rule(arguments, allow_rank=True).strategy
    if arguments["bins"] is None and strategy != "quantile":
        raise InputError(
            f"strategy={strategy!r} places bins, so it needs a count, such as bins=100."
        )
    return read_study(arguments, allow_rank=True, several=several)


def ks_of(part: Part, *, binned: bool = False) -> KSResult:
    ranking, higher_is = part.ranking, part.profile.higher_is
    rule = part.profile.rule if binned else None
    exact_cut = ks_cut(ranking, higher_is)
    peak = ranking.read(np.array([exact_cut]), higher_is)
    exact = found = abs(float(peak.gap[0]))
    cuts = steps = None
    if rule is not None:
        if rule.strategy != "rank":
            cuts = np.unique(ranking.all.bounds(part.profile.bands.edges))
            steps = ranking.read(cuts, higher_is)
        elif ranking.all.weighted:
            raise InputError(
                "strategy='rank' counts rows, so it takes no sample_weight. "
                "Use strategy='quantile', or frequency= for counts."
            )
        else:
            steps = rank_reading(ranking, rule.count, higher_is)
        gaps = steps.gap if cuts is None else np.abs(steps.gap)
        at = first_widest(gaps, weighted=ranking.all.weighted)
        peak, found = steps[at : at + 1], float(gaps[at])
    return KSResult(
        part,
        found,
        exact,
        float(peak.population[0]),
        float(part.profile.thresholds(peak.threshold)[0]),
        float(peak.cum_bad[0]),
        float(peak.cum_good[0]),
        None if steps is None else len(steps) - 1,
        None if rule is None else rule.strategy,
        exact_cut,
        cuts,
        steps,
    )
