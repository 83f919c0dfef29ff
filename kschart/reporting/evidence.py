"""The numbers of a report, each worked out once and only if a section asks for it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.features import read_features
from kschart.inputs.options import BinRule
from kschart.inputs.reading import is_lazy
from kschart.inputs.request import Request
from kschart.metrics.bad_rate import BadRateResult, bad_rate_of
from kschart.metrics.binning import score_text
from kschart.metrics.calibration import CalibrationResult, calibration_by_bin
from kschart.metrics.compare import compare_models
from kschart.metrics.csi import csi_of, worst_first
from kschart.metrics.cutoff import chosen_threshold, cutoff_at
from kschart.metrics.ks_table import ks_table_of
from kschart.metrics.model import Model, read_models
from kschart.metrics.reference import PSIRule, psi_rule
from kschart.metrics.summary import WHOLE_SAMPLE, summary_of
from kschart.metrics.trend import TrendResult, trends_of
from kschart.metrics.views import View, judgeable_views, stacked

APPROVAL_RATES = (0.95, 0.9, 0.8, 0.7, 0.6, 0.5)


@dataclass(frozen=True)
class Evidence:
    request: Request
    models: list[Model]
    features: Any
    bins: BinRule
    psi: PSIRule

    @cached_property
    def views(self) -> list[View]:
        return judgeable_views(self.models)

    @cached_property
    def judged(self) -> list[View]:
        return [view for view in self.views if view.judgeable]

    @cached_property
    def summary(self) -> pd.DataFrame:
        return summary_of(self.models, self.psi)

    @cached_property
    def counts(self) -> pd.DataFrame:
        def count(view: View) -> pd.DataFrame:
            sample, ranking = view.sample, view.ranking
            cells = {
                "n_loans": sample.loans,
                "n_unlabelled": sample.n_unlabelled,
                "n_missing_score": sample.n_missing_score,
                "n": ranking.all.loans,
                "n_good": ranking.all.loans - ranking.bad.loans,
                "n_bad": ranking.bad.loans,
            }
            return pd.DataFrame([cells])

        return stacked(self.views, count).assign(bad_rate=self.summary["bad_rate"])

    @cached_property
    def ks_table(self) -> pd.DataFrame:
        return stacked(self.judged, lambda view: ks_table_of(view, self.bins))

    @cached_property
    def bad_rates(self) -> dict[View, BadRateResult]:
        return {view: bad_rate_of(view, self.bins) for view in self.judged}

    @cached_property
    def calibration(self) -> dict[View, CalibrationResult]:
        views = [view for view in self.judged if view.is_probability and view.higher_is == "bad"]
        return {view: calibration_by_bin(view, self.bins) for view in views}

    @cached_property
    def cutoffs(self) -> pd.DataFrame:
        leaders = {view.score_name: view for view in reversed(self.judged)}

        def at_rates(view: View) -> pd.DataFrame:
            thresholds = (
                chosen_threshold(leaders[view.score_name], None, rate) for rate in APPROVAL_RATES
            )
            results = [cutoff_at(view, threshold) for threshold in dict.fromkeys(thresholds)]
            side = "≥" if view.higher_is == "bad" else "≤"
            return pd.DataFrame(
                {
                    "rejected": [
                        f"{side} {score_text(each.threshold, view.scale)}" for each in results
                    ],
                    "approval_rate": [each.approval_rate for each in results],
                    "approved_bad_rate": [each.approved_bad_rate for each in results],
                    "bads_caught": [each.tpr for each in results],
                    "goods_lost": [each.fpr for each in results],
                }
            )

        return stacked(self.judged, at_rates)

    @cached_property
    def trends(self) -> dict[Any, TrendResult]:
        return (
            {} if self.request.period is None else trends_of(self.models, self.psi, segmented=False)
        )

    @property
    def feature_psi(self) -> PSIRule:
        """Given edges are on the score's scale, so the features then keep the default bins."""
        return self.psi if self.bins.edges is None else psi_rule(floor=self.psi.floor)

    @cached_property
    def csi(self) -> pd.DataFrame | None:
        if self.features is None:
            return None
        request = replace(
            self.request, y_true=None, y_score=self.features, score_argument="features"
        )
        by_sample = request.period is None or self.models[0].names_a_sample
        request = (
            replace(request, period=None, freq=None) if by_sample else replace(request, by=None)
        )
        features = read_features(request, text_codes=True)
        return csi_of(features, self.feature_psi, request.baseline, over_time=not by_sample)

    @cached_property
    def feature_peaks(self) -> pd.DataFrame | None:
        """A row for each feature, worst first."""
        if self.csi is None:
            return None
        place = "period" if "period" in self.csi else "sample"
        by_feature, names = self.csi.groupby("feature", sort=False), worst_first(self.csi)
        peaks = self.csi.loc[by_feature["psi"].idxmax()[names]]
        return pd.DataFrame(
            {
                "feature": names,
                "psi_max": peaks["psi"].to_numpy(),
                place: peaks[place].array,
                "psi_critical": peaks["psi_critical"].to_numpy(),
                "n_flagged": by_feature["flagged"].sum()[names].to_numpy(),
                "flagged": by_feature["flagged"].any()[names].to_numpy(),
            }
        )

    @cached_property
    def challengers(self) -> pd.DataFrame | None:
        """Each later score minus the first. `None` where a big table's counts cannot tell."""
        models = self.models
        if len(models) > 1 and is_lazy(self.request.data):
            directions = {model.name: model.higher_is for model in models}
            baseline = self.request.baseline if models[0].names_a_sample else None
            paired = replace(
                self.request,
                paired=True,
                period=None,
                freq=None,
                baseline=baseline,
                higher_is=directions,
            )
            try:
                models = read_models(paired)
            except InputError:  # the rest was read before, so only the size can be at fault
                return None
        champion, by, rows = models[0], models[0].score.context.by, []
        for challenger in models[1:]:
            for at, name in enumerate(champion.samples):
                found = compare_models(challenger, champion, None if by is None else by.codes == at)
                if found is not None and not np.isnan(found.z):
                    sample = WHOLE_SAMPLE if name is None else name
                    figures = (
                        found.auc_diff,
                        *found.auc_ci,
                        found.p_value,
                        found.ks_diff,
                        *found.ks_ci,
                    )
                    rows.append((challenger.name, sample, found.n, *figures))
        names = "score sample n auc_diff auc_diff_low auc_diff_high p_value"
        names += " ks_diff ks_diff_low ks_diff_high"
        return pd.DataFrame(rows, columns=names.split())
