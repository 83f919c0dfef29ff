"""The ROC curve and the area under it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

import kschart.typing as kt
from kschart.metrics.ks import KSResult, ks_of
from kschart.metrics.results import Result
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.study import Part, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Interval
from kschart.stats.auc_interval import ROUNDING, auc_interval, auc_standard_error
from kschart.stats.cuts import every_cut
from kschart.stats.ranking import Reading
from kschart.stats.separation import auc
from kschart.wording import printed


class AUCTest(NamedTuple):
    """The ECB's test of whether an AUC has fallen, which takes the baseline's as known."""

    baseline_auc: float
    auc: float
    auc_se: float
    p_value: float


@dataclass(frozen=True, eq=False, repr=False)
class ROCResult(Result):
    """The ROC curve of one score on one sample.

    Attributes
    ----------
    auc : float
        The chance that a bad is riskier than a good, ties counting a half.
    """

    auc: float

    @property
    def gini(self) -> float:
        """2 * AUC - 1."""
        return 2 * self.auc - 1

    @cached_property
    def auc_se(self) -> float:
        """DeLong's standard error of the AUC."""
        return auc_standard_error(self._part.ranking, self.auc, self.higher_is)

    @cached_property
    def ci(self) -> Interval:
        """The AUC's 95% interval: DeLong's, or Wilson's with under 40 bads or goods."""
        return auc_interval(self._part.ranking, self.auc, self.higher_is)

    @cached_property
    def auc_test(self) -> AUCTest | None:
        """`baseline_auc auc auc_se p_value`; `None` unless there is a baseline of other loans.

        The p-value is 1 − Φ((baseline_auc − auc) / auc_se), and NaN where `auc_se` is 0.
        """
        part = self._part
        if part.reference.sample in (None, part.sample) or part.label or part.segment:
            return None
        if math.isnan(initial := part.profile.figures.auc):
            return None
        z = (initial - self.auc) / self.auc_se if self.auc_se > ROUNDING else math.nan
        return AUCTest(initial, self.auc, self.auc_se, math.erfc(z / math.sqrt(2)) / 2)

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`fpr tpr threshold`, from the origin."""
        reading = self._part.ranking.read(every_cut(self._part.ranking.all), self.higher_is)
        return pd.DataFrame(
            {
                "fpr": reading.cum_good,
                "tpr": reading.cum_bad,
                "threshold": self._part.profile.thresholds(reading.threshold),
            }
        )

    @cached_property
    def peak(self) -> KSResult:
        """The KS, which is the curve's greatest height above the diagonal."""
        return ks_of(self._part)

    def drawn(self) -> Reading:
        """The curve, thinned where it is long. The KS point is always kept."""
        return self.peak.drawn()

    def __repr__(self) -> str:
        low, high = self.ci
        return self._described(printed("roc", auc=self.auc, low=low, high=high, gini=self.gini))


@documented
def roc(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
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
) -> ROCResult:
    """The AUC with its interval, the Gini and the ROC curve.

    Returns
    -------
    ROCResult

    Examples
    --------
    >>> kc.roc([0, 0, 1, 1], [700, 650, 600, 500]).auc
    1.0
    """
    return roc_of(read_study(locals()).only_part())


def roc_of(part: Part) -> ROCResult:
    return ROCResult(part, auc(part.ranking, part.profile.higher_is))
