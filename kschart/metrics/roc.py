"""The ROC curve and the area under it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from kschart.inputs.request import Request
from kschart.metrics.views import Judged, View, read_view
from kschart.parameters import documented
from kschart.stats.arrays import Interval
from kschart.stats.cuts import every_cut
from kschart.stats.separation import auc, auc_interval


@dataclass(frozen=True, eq=False, repr=False)
class ROCResult(Judged):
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
    def ci(self) -> Interval:
        """DeLong's 95% interval for the AUC."""
        return auc_interval(self._view.ranking, self.auc, self.higher_is)

    @cached_property
    def curve(self) -> pd.DataFrame:
        """`fpr tpr threshold`, from the origin."""
        reading = self._view.ranking.read(every_cut(self._view.ranking.all), self.higher_is)
        return pd.DataFrame(
            {"fpr": reading.cum_good, "tpr": reading.cum_bad, "threshold": reading.threshold}
        )

    def __repr__(self) -> str:
        low, high = self.ci
        return self._described(
            f"AUC {self.auc:.4f} (95% CI {low:.4f} to {high:.4f}), Gini {self.gini:.4f}"
        )


@documented
def roc(
    y_true: Any,
    y_score: Any,
    *,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: str | None = None,
    estimator: Any = None,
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
    request = Request(
        y_true, y_score, data, sample_weight, frequency, pos_label, higher_is, estimator
    )
    return roc_of(read_view(request))


def roc_of(view: View) -> ROCResult:
    return ROCResult(view, auc(view.ranking, view.higher_is))
