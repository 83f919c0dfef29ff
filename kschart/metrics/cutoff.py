"""What a cut-off approves, and what it costs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.options import share
from kschart.inputs.spelling import quoted, token
from kschart.metrics.binning import score_text
from kschart.metrics.views import Judged, View
from kschart.stats.arrays import Direction
from kschart.stats.cuts import WEIGHT_NOISE, every_cut
from kschart.stats.ranking import Ranking, Reading
from kschart.stats.separation import ks_cut


@dataclass(frozen=True, eq=False, repr=False)
class CutoffResult(Judged):
    """Loans at or beyond `threshold`, on the risky side, are rejected.

    Attributes
    ----------
    threshold, approval_rate, approved_bad_rate : float
    tp, fp, fn, tn : float
        Rejected bads and goods, then approved bads and goods; sums of weights, if any.
    tpr, fpr, precision : float
        The shares of bads caught and of goods lost, and the bad rate of the rejected.
    """

    threshold: float
    approval_rate: float
    approved_bad_rate: float
    tp: float
    fp: float
    fn: float
    tn: float
    tpr: float
    fpr: float
    precision: float

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`threshold approval_rate approved_bad_rate bads_caught goods_lost`, for every cut-off."""
        return cutoff_table(
            self._view.ranking.read(every_cut(self._view.ranking.all), self.higher_is)
        )

    def __repr__(self) -> str:
        side = ">=" if self.higher_is == "bad" else "<="
        return self._described(
            f"Reject scores {side} {score_text(self.threshold, self._view.scale)}: "
            f"{self.approval_rate:.1%} approved, of which {self.approved_bad_rate:.2%} bad",
            f"{self.tpr:.1%} of bads caught, {self.fpr:.1%} of goods lost",
        )


def cutoff_table(reading: Reading) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "threshold": reading.threshold,
            "approval_rate": 1 - reading.population,
            "approved_bad_rate": reading.approved_bad_rate,
            "bads_caught": reading.cum_bad,
            "goods_lost": reading.cum_good,
        }
    )


def cutoff_at(view: View, threshold: float) -> CutoffResult:
    """A threshold of NaN rejects nobody."""
    scores = view.ranking.all
    nobody = len(scores) if view.higher_is == "bad" else 0
    cut = nobody if np.isnan(threshold) else view.ranking.cut_at(threshold, view.higher_is)
    at = view.ranking.read(np.array([cut]), view.higher_is)
    tp, fp = float(at.bad[0]), float(at.good[0])
    return CutoffResult(
        view,
        float(at.threshold[0]) if np.isnan(threshold) else threshold,
        1 - float(at.population[0]),
        float(at.approved_bad_rate[0]),
        tp,
        fp,
        at.all_bad - tp,
        at.all_good - fp,
        float(at.cum_bad[0]),
        float(at.cum_good[0]),
        float(at.precision[0]),
    )


def chosen_threshold(
    view: View, cutoff: Any = None, approval_rate: Any = None, bad_rate: Any = None
) -> float:
    """The threshold that meets the target on the baseline; with no target, that of its KS."""
    if sum(target is not None for target in (cutoff, approval_rate, bad_rate)) > 1:
        raise InputError(
            "cutoff, approval_rate and bad_rate each set the cut-off. Pass one of them."
        )
    if cutoff is not None:
        return _given_cutoff(view, cutoff)
    ranking = view.baseline.ranking if view.baseline.ranking.has_both_classes else view.ranking
    if approval_rate is not None:
        return threshold_approving(ranking, view.higher_is, share("approval_rate", approval_rate))
    if bad_rate is None:
        return float(
            ranking.read(np.array([ks_cut(ranking, view.higher_is)]), view.higher_is).threshold[0]
        )
    reading = ranking.read(every_cut(ranking.all), view.higher_is)
    rates = reading.approved_bad_rate
    meeting = np.flatnonzero(rates <= share("bad_rate", bad_rate) + WEIGHT_NOISE)
    if not len(meeting):
        raise InputError(
            f"bad_rate={bad_rate} cannot be met: the lowest approved bad rate of any cut-off is "
            f"{np.nanmin(rates):.4f}. Pass that or more."
        )
    return float(reading.threshold[meeting[0]]) if meeting[0] else np.nan


def threshold_approving(ranking: Ranking, higher_is: Direction, approval_rate: float) -> float:
    if approval_rate == 1:
        return np.nan
    rejected = (1 - approval_rate - WEIGHT_NOISE) * ranking.all.weight
    entry = ranking.all.entry_at(np.array([rejected]), from_top=higher_is == "bad")
    return float(ranking.all.values[entry[0]])


def _given_cutoff(view: View, cutoff: Any) -> float:
    wanted, grades = token(cutoff), view.scale.grades
    if grades is not None and wanted in map(token, grades):
        return float([token(grade) for grade in grades].index(wanted))
    if grades is None and isinstance(wanted, float):
        return float(view.scale.held(np.array([wanted]))[0])
    needed = "a number on the score's scale" if grades is None else f"one of {quoted(grades, 12)}"
    raise InputError(f"cutoff={cutoff!r} must be {needed}.")
